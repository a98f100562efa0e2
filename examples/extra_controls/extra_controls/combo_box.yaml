# Beside its props, the look can read `suggestions`, `current` (an index of those) and `span`
# (the control's width).
components:
  combo_box:
    root:
      type: panel
      children:
        - type: text_input
          part: field
          bind: value
          placeholder: ${placeholder}
          aria_label: ${aria_label}
        - type: panel
          part: arrow
          focusable: false
          children: [{type: icon, name: chevron-down}]
        - type: popup
          part: popup
          if: open
          open: ${open}
          modal: false
          width: ${span}
          children:
            - type: list
              part: list
              selection: none
              focusable: false
              children:
                - type: text
                  part: option
                  for: i, label in enumerate(suggestions)
                  key: i
                  class: ${"current" if i == current else ""}
                  text: ${label}

styles:
  combo_box: {min_width: 160}
  combo_box::field: {padding_right: $control_height}
  combo_box::arrow:
    position: absolute
    inset: [0, 0, 0, auto]
    width: $control_height
    align_items: center
    justify_content: center
    color: $text_muted
    pointer_events: all
    cursor: pointer
  combo_box::arrow:hover: {color: $text}
  combo_box:open::arrow > icon: {rotate: 180}
  combo_box:disabled::arrow: {opacity: $disabled_opacity}
  combo_box::popup: {padding: $space_xs, border_radius: $radius}
  combo_box::list: {max_height: 220}
  combo_box::option:
    padding: [6, $space_sm]
    border_radius: $radius_sm
    text_wrap: nowrap
    text_overflow: ellipsis
    cursor: pointer
  combo_box::option.current: {background: $accent, color: $on_accent}
