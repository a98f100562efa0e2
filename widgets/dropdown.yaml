# Beside its props, the look can read `chosen` and `current` (indices of options), `longest` (a
# label) and `span` (the dropdown's width).
components:
  dropdown:
    look: true
    root:
      type: panel
      children:
        - {type: text, part: caption, if: text, text: "${text}"}
        - type: text
          part: label
          text: ${placeholder if chosen is null else get(get(options, chosen), "label")}
        - {type: icon, part: arrow, name: chevron-down}
        - type: popup
          part: popup
          if: open
          open: ${open}
          placement: ${placement}
          min_width: ${span}
          focusable: true
          children:
            # A list asks for no width, so this unseen line does.
            - {type: text, part: ruler, text: "${longest}", visible: false}
            - type: list
              part: list
              selection: none
              focusable: false
              children:
                - type: panel
                  part: option
                  for: i, option in enumerate(options)
                  key: i
                  class: ${["current" if i == current else "", "chosen" if i == chosen else ""]}
                  disabled: ${option.disabled}
                  children:
                    - {type: text, part: option_label, text: "${option.label}"}
                    - {type: icon, part: mark, if: i == chosen, name: check}

styles:
  dropdown:
    flex_direction: row
    align_items: center
    gap: $space_sm
    min_width: 140
    min_height: $control_height
    padding: [2, $control_padding]
    background: $control
    border: $line_width $control_border
    border_radius: $radius
    box_shadow: $shadow_control
    color: $text
    cursor: pointer
  dropdown:hover, dropdown:open: {background: $control_hover}
  dropdown:pressed: {background: $control_pressed}
  dropdown:disabled: {opacity: $disabled_opacity, box_shadow: none}
  dropdown::label, dropdown::option_label: {flex_grow: 1, text_wrap: nowrap, text_overflow: ellipsis}
  dropdown:state(empty)::label: {color: $text_muted}
  dropdown::caption: {flex_shrink: 0, color: $text_muted, text_wrap: nowrap}
  dropdown::arrow: {color: $text_muted}
  dropdown:open::arrow: {rotate: 180}

  dropdown::popup: {padding: $space_xs, border_radius: $radius}
  dropdown::popup > panel: {gap: 0}
  dropdown::ruler: {height: 0, padding: [0, $space_2xl], text_wrap: nowrap, text_overflow: ellipsis}
  dropdown::list: {max_height: 300}
  dropdown::option:
    flex_direction: row
    align_items: center
    gap: $space_sm
    min_height: $row_height
    padding: [0, $space_sm]
    border_radius: $radius_sm
    cursor: pointer
  dropdown::mark: {color: $accent_text}
  dropdown::option.current: {background: $accent, color: $on_accent}
  dropdown::option.current > icon: {color: $on_accent}
  dropdown::option:disabled: {color: $text_disabled}
