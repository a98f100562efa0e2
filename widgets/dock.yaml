# Beside its props, the look can read:
#   groups    for each group that shows: `key`, `floating`, `maximized` and `tabs`,
#             each with `name`, `title`, `shown` and `closable`
#   dividers  how many there are
#   panes     a menu's option for each pane, `checked` while that is open
#   carried   the titles of the panes that are being moved; and their `targets`: `side` and `is_edge`
#   landing   the `side` that they are aimed at, and the `title` of the pane there, if any
#   mode      "dock", "move" or "resize" while arrows do that
#   subject   of the menu: `floating`, `maximized` and `closable`
# The class places each group, divider and target, and lays each pane over its group's `body`.
components:
  dock:
    look: true
    root:
      type: panel
      children:
        - type: panel
          part: area
          children:
            - type: panel
              part: empty
              if: not [group for group in groups if not group.floating]
              children:
                - {type: button, part: reopen, for: pane in panes, key: pane.value, text: "${pane.label}"}
            - type: panel
              part: group
              for: group in groups
              key: group.key
              children:
                - type: panel
                  part: bar
                  focusable: false
                  children:
                    - type: panel
                      part: tabs
                      children:
                        - type: panel
                          part: tab
                          for: tab in group.tabs
                          key: tab.name
                          aria_label: ${tab.title}
                          children:
                            - {type: panel, part: ring, focusable: "${tab.shown}"}
                            - {type: text, part: label, text: "${tab.title}"}
                            - {type: icon, part: close, if: tab.closable, name: x}
                    - type: icon
                      part: more
                      name: ${'minimize-2' if group.maximized else 'ellipsis'}
                - {type: panel, part: body}
                - type: panel
                  part: edge
                  for: sides in ["left", "right", "top", "bottom", "top left", "top right", "bottom left", "bottom right"]
                  if: group.floating
                  class: ${sides}
                  focusable: false
            - type: panel
              part: divider
              for: i in range(dividers)
              key: i
              focusable: false
              children: [{type: panel, part: grip}, {type: panel, part: line}]
            - {type: slot}
            - type: panel
              part: shield
              if: carried or mode
              focusable: false
              children:
                - type: panel
                  part: preview
                  if: carried
                  children: [{type: text, part: preview_title, text: "${carried}"}]
                - type: panel
                  part: target
                  for: i, target in enumerate(targets)
                  key: i
                  children:
                    - type: icon
                      part: target_icon
                      size: ${16 if target.is_edge else 24}
                      name: ${'app-window' if target.side == 'center' else 'panel-' + target.side}
                - type: panel
                  part: hints
                  if: mode
                  children:
                    - {type: icon, name: "${'scaling' if mode == 'resize' else 'move'}"}
                    - type: text
                      if: landing
                      text: "${t('dock.at_' + landing.side, default=get({'center': 'With', 'before': 'Before'}, landing.side, capitalize(landing.side)))}${': ' + landing.title if landing.title else ''}"
                    - {type: prompt, action: accept, text: "${t('dock.done', default='Done')}"}
                    - {type: prompt, action: back, text: "${t('dock.cancel', default='Cancel')}"}
        - type: menu
          part: menu
          if: subject
          opens_on: none
          options:
            - {label: "${t('dock.move', default='Move')}", value: move, icon: move}
            - {label: "${t('dock.resize', default='Resize')}", value: resize, icon: scaling, disabled: "${subject.maximized}"}
            - label: ${t('dock.dock', default='Dock') if subject.floating else t('dock.float', default='Float')}
              value: ${'dock' if subject.floating else 'float'}
              icon: ${'panel-left' if subject.floating else 'picture-in-picture-2'}
            - label: ${t('dock.restore', default='Restore') if subject.maximized else t('dock.maximize', default='Maximize')}
              value: maximize
              icon: ${'minimize-2' if subject.maximized else 'maximize-2'}
              disabled: ${subject.floating}
            - {label: "${t('dock.close', default='Close')}", value: close, icon: x, disabled: "${not subject.closable}"}
            - "-"
            - label: ${t('dock.show', default='Show')}
              options: "${[{'label': pane.label, 'value': 'show ' + pane.value, 'checked': pane.checked} for pane in panes]}"
            - {label: "${t('dock.reset', default='Reset layout')}", value: reset}

styles:
  dock: {gap: $line_width}
  dock::area: {flex_grow: 1, min_height: 0, overflow: hidden, background: $border}
  dock::area > :state(afloat): {border_radius: [0, 0, $radius, $radius]}
  dock::area > plot, dock::area > form: {padding: [$space_sm, $space_md]}
  dock::area > plot::title: {display: none}   # its tab has it
  dock::empty:
    position: absolute
    inset: 0
    flex_direction: row
    flex_wrap: wrap
    align_content: center
    justify_content: center
    gap: $space_sm
    background: $background

  dock::group: {background: $surface}
  dock::group:state(floating): {border: $line_width $border_strong, border_radius: $radius, box_shadow: $shadow_popup}
  dock::bar:
    flex_direction: row
    flex_shrink: 0
    height: $control_height
    background: $background
    color: $text_muted
  dock::group:state(floating) > ::bar: {border_radius: [$radius, $radius, 0, 0], overflow: hidden}
  dock::tabs: {flex_direction: row, flex_grow: 1, min_width: 0, overflow: hidden}
  dock::tab:
    flex_direction: row
    align_items: center
    flex_shrink: 0
    gap: $space_xs
    max_width: "min(240px, 100%)"
    padding: [0, $control_padding, 2, $control_padding]
    border_width: [2, 0, 0, 0]
    border_color: transparent
    font_weight: 500
    cursor: pointer
  dock::tab:hover: {color: $text, background: $hover}
  dock::tab:selected: {color: $text, background: $surface, border_color: $border}
  dock::group:state(current) ::tab:selected: {border_color: $accent}
  dock::tab:dragging: {color: $text_disabled}
  dock::tab:state(drop-before), dock:state(rtl)::tab:state(drop-after): {box_shadow: inset 3 0 0 $accent_text}
  dock::tab:state(drop-after), dock:state(rtl)::tab:state(drop-before): {box_shadow: inset -3 0 0 $accent_text}
  dock::ring: {position: absolute, inset: [-2, 0, 0, 0], pointer_events: none}
  dock::ring:focus-visible: {outline_offset: calc(0px - $focus_width)}
  dock::label: {min_width: 0, text_wrap: nowrap, text_overflow: ellipsis}
  dock::close: {padding: 2, margin_right: -6, border_radius: $radius_sm, color: $text_muted, opacity: 0, pointer_events: none}
  dock:state(rtl)::close: {margin_right: 0, margin_left: -6}
  dock::tab:hover > ::close, dock::tab:selected > ::close: {opacity: 1, pointer_events: all}
  dock::more: {align_self: center, margin: [0, $space_xs], padding: $space_xs, border_radius: $radius_sm, pointer_events: all, cursor: pointer}
  dock::close:hover, dock::more:hover: {background: $pressed, color: $text}
  dock::body: {flex_grow: 1}

  dock::grip: {position: absolute, inset: [0, -4], pointer_events: all}
  dock::line: {position: absolute, inset: [0, -1], pointer_events: none}
  dock::divider: {cursor: col-resize}
  dock::divider:state(vertical): {cursor: row-resize}
  dock::divider:state(vertical) > ::grip: {inset: [-4, 0]}
  dock::divider:state(vertical) > ::line: {inset: [-1, 0]}
  dock::divider:hover > ::line: {background: $border_strong}
  dock::divider:pressed > ::line: {background: $accent}

  dock::edge: {position: absolute, inset: 0, pointer_events: all}
  dock::edge.left: {left: -7, right: auto, width: 8, cursor: ew-resize}
  dock::edge.right: {right: -7, left: auto, width: 8, cursor: ew-resize}
  dock::edge.top: {top: -7, bottom: auto, height: 8, cursor: ns-resize}
  dock::edge.bottom: {bottom: -7, top: auto, height: 8, cursor: ns-resize}
  dock::edge.top.left, dock::edge.bottom.right: {width: 16, height: 16, cursor: nwse-resize}
  dock::edge.top.right, dock::edge.bottom.left: {width: 16, height: 16, cursor: nesw-resize}

  dock::shield: {position: absolute, inset: 0, z_index: 100000, align_items: center, justify_content: end, pointer_events: all}
  dock::preview: {align_items: start, overflow: hidden, background: $accent_soft, border: 2 $accent}
  dock::preview:state(floating): {border_radius: $radius}
  dock::preview_title: {padding: [$space_xs, $control_padding], background: $accent, color: $on_accent, font_weight: 500, text_wrap: nowrap}
  dock::target:
    align_items: center
    justify_content: center
    scale: 0.9
    background: $surface_raised
    border: $line_width $border_strong
    border_radius: $radius
    box_shadow: $shadow_control
    color: $text
  dock::target:selected: {background: $accent, border_color: $accent, color: $on_accent}
  dock::hints:
    flex_direction: row
    align_items: center
    gap: $space_lg
    margin_bottom: 40
    padding: [$space_sm, $space_lg]
    background: $surface_raised
    border: $line_width $border
    border_radius: $radius_lg
    box_shadow: $shadow_popup
