# Beside its props, the look can read `caps`: a `text`, an `icon` and `classes` for each key.
components:
  prompt:
    look: true
    root:
      type: panel
      children:
        - type: panel
          part: keys
          if: caps
          children:
            - type: panel
              part: cap
              for: i, cap in enumerate(caps)
              key: i
              class: ${cap.classes}
              children:
                - {type: icon, if: cap.icon, name: "${cap.icon}"}
                - {type: text, if: not cap.icon, text: "${t('keys.' + cap.text, default=cap.text)}"}
        - {type: text, part: label, if: text, text: "${text}"}

styles:
  prompt: {flex_direction: row, align_items: center, gap: $space_sm}
  prompt::keys: {flex_direction: row, flex_shrink: 0, gap: $space_xs, direction: ltr}
  prompt::cap:
    align_items: center
    justify_content: center
    min_width: 22
    min_height: 22
    padding: [0, 5]
    background: $control
    border_width: [$line_width, $line_width, 2, $line_width]
    border_color: $control_border
    border_radius: $radius_sm
    color: $text
    font_size: $font_xs
    font_weight: 600
    text_wrap: nowrap
  prompt::cap.pad: {border_width: $line_width, border_radius: $radius_full, padding: [0, 7]}
  prompt::cap.face: {padding: 0, font_weight: 700}
  prompt::cap.green: {color: $success_text}
  prompt::cap.red: {color: $danger_text}
  prompt::cap.blue: {color: $accent_text}
  prompt::cap.yellow: {color: $warning_text}
