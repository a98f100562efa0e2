# Beside its props, the look can read `listening`.
components:
  key_capture:
    look: true
    root:
      type: panel
      children:
        - {type: text, part: caption, if: text, text: "${text}"}
        - {type: prompt, part: keys, if: value and not listening, keys: "${value}"}
        - type: text
          part: label
          if: listening or not value
          text: ${waiting_text if listening else placeholder}

styles:
  key_capture:
    flex_direction: row
    align_items: center
    justify_content: center
    min_width: 120
    min_height: $control_height
    padding: [0, $control_padding]
    background: $field
    border: $line_width $field_border
    border_radius: $radius
    color: $placeholder
    cursor: pointer
  key_capture::caption: {flex_grow: 1, margin_right: $space_lg, color: $text}
  key_capture:hover: {border_color: $field_border_hover}
  key_capture:editing: {background: $accent_soft, border_color: $accent, color: $accent_text}
  key_capture:disabled: {opacity: $disabled_opacity}
