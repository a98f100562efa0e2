# Beside its props, the look can read `tabs`: a `title`, `disabled` and `closable` for each, in the
# order of the bar. `subject` is the tab that the menu is for: its `place`, and `closable`.
components:
  tabs:
    look: true
    root:
      type: panel
      children:
        - type: panel
          part: bar
          focusable: true
          children:
            - type: panel
              part: tab
              for: i, tab in enumerate(tabs)
              key: i
              disabled: ${tab.disabled}
              class: ${'closable-tab' if tab.closable else ''}
              children:
                - {type: text, part: label, text: "${tab.title}"}
                - {type: icon, part: close, if: tab.closable, name: x}
        - type: panel
          part: pages
          children: [{type: slot}]
        - type: menu
          part: menu
          if: subject
          opens_on: none
          options:
            - {label: "${t('tabs.close', default='Close')}", value: close, disabled: "${not subject.closable}"}
            - {label: "${t('tabs.earlier', default='Move earlier')}", value: -1, disabled: "${not reorderable or subject.place == 0}"}
            - {label: "${t('tabs.later', default='Move later')}", value: 1, disabled: "${not reorderable or subject.place + 1 >= len(tabs)}"}

styles:
  tabs: {gap: $space_lg, min_width: 0, min_height: 0}
  tabs:state(filling): {flex_grow: 1, flex_shrink: 1}  # a page holds a scroll or list with no height
  tabs::bar:
    flex_direction: row
    flex_wrap: wrap
    flex_shrink: 0
    border_width: [0, 0, $line_width, 0]
    border_color: $border
  tabs::bar:focus-visible: {outline_width: 0}
  tabs::tab:
    justify_content: center
    padding: [$space_sm, $control_padding]
    margin_bottom: -1
    border_width: [0, 0, 2, 0]
    border_color: transparent
    border_radius: [$radius, $radius, 0, 0]
    color: $text_muted
    font_weight: 500
    cursor: pointer
  tabs::tab:hover: {background: $hover, color: $text}
  tabs::tab:pressed: {background: $pressed}
  tabs::tab:selected: {color: $text, border_color: $accent}
  tabs::tab:disabled: {opacity: $disabled_opacity}
  tabs::tab:dragging: {color: $text_disabled}
  tabs::tab:state(drop-before), tabs:state(rtl)::tab:state(drop-after): {box_shadow: inset 3 0 0 $accent_text}
  tabs::tab:state(drop-after), tabs:state(rtl)::tab:state(drop-before): {box_shadow: inset -3 0 0 $accent_text}
  tabs::tab:state(drop-before), tabs::tab:state(drop-after): {border_radius: 0}
  tabs::tab.closable-tab: {flex_direction: row, align_items: center, justify_content: space-between, gap: $space_xs}
  tabs::close: {padding: 2, margin: [-2, -4, -2, 0], border_radius: $radius_sm, color: $text_muted, pointer_events: all}
  tabs:state(rtl)::close: {margin: [-2, 0, -2, -4]}
  tabs::close:hover: {background: $pressed, color: $text}
  tabs::bar:focus-visible > :selected: {outline: $focus_width $focus, outline_offset: -2}
  tabs::pages: {flex_grow: 1, min_width: 0, min_height: 0}
  tabs::pages > *: {flex_grow: 1, min_height: 0}
  tabs::pages > plot::title: {display: none}   # its tab has it

  tabs:state(vertical): {flex_direction: row, max_height: 100%}
  tabs:state(vertical)::bar:
    flex_direction: column
    flex_wrap: nowrap
    gap: 2
    border_width: 0
    overflow: hidden
  tabs:state(vertical)::tab: {margin: 0, border_width: 0, border_radius: $radius}
  tabs:state(vertical)::tab:selected: {background: $selected}
  tabs:state(vertical)::tab:state(drop-before): {box_shadow: inset 0 3 0 $accent_text}
  tabs:state(vertical)::tab:state(drop-after): {box_shadow: inset 0 -3 0 $accent_text}
  tabs:state(vertical)::pages: {flex_basis: 0}
