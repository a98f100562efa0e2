# Beside its props, the look can read `columns`; `current`, the index under the pad's cursor; `shift`, which
# is 1 for one letter and 2 when locked; and `keys`. Each key has `text`, `icon`, `span`, `disabled`, and if
# it does more than type, its `command`, its `name` and the pad's `button` for it.
components:
  keyboard:
    look: true
    root:
      type: panel
      focusable: false
      children:
        - type: panel
          part: keys
          grid_template_columns: repeat(${columns}, minmax(0, 1fr))
          children:
            - type: panel
              part: key
              for: i, key in enumerate(keys)
              key: i
              class: ${[key.command and "command", key.command, "current" if i == current else "", "on" if shift and key.command == "shift" else ""]}
              grid_column: span ${key.span}
              disabled: ${key.disabled}
              aria_label: ${t("keyboard." + key.command, default=key.name) if key.command else key.text}
              children:
                - {type: prompt, part: hint, if: key.button, keys: "${key.button and 'pad_' + key.button}"}
                - type: icon
                  part: icon
                  if: key.icon
                  name: ${"arrow-big-up-dash" if shift == 2 and key.command == "shift" else key.icon}
                - {type: text, part: label, if: key.text, text: "${key.text}"}

styles:
  keyboard:
    width: 720
    max_width: 100%
    min_height: 0
    padding: $space_sm
    background: $surface
    border: $line_width $border
    border_radius: $radius_lg
    color: $text
    font_size: $font_lg
    font_weight: 400
    text_align: center
    direction: ltr
    pointer_events: all
  keyboard:state(number): {width: 300}
  keyboard::keys: {display: grid, grid_auto_rows: "minmax(20px, 42px)", gap: $space_xs, min_height: 0}
  keyboard::key:
    align_items: center
    justify_content: center
    background: $control
    border: $line_width $control_border
    border_radius: $radius
    cursor: pointer
  keyboard::key.command: {background: $control_pressed, font_size: $font_md}
  keyboard::key:hover: {background: $control_hover}
  keyboard::key:pressed: {background: $pressed}
  keyboard::key.on: {background: $accent_soft, border_color: $accent, color: $accent_text}
  keyboard::key.done: {color: $accent_text}
  keyboard::key.current: {background: $accent, border_color: $accent, color: $on_accent}
  keyboard::key:disabled: {opacity: $disabled_opacity}
  keyboard::icon: {font_size: $icon_size}
  keyboard::label: {text_wrap: nowrap}
  keyboard::hint: {display: none, position: absolute, top: 1, left: 4}
  keyboard prompt::cap.pad: {min_width: 0, min_height: 0, padding: 0, background: none, border_width: 0, color: $text_muted}
  keyboard::key.current prompt::cap.pad: {color: $on_accent}
  keyboard:state(pad)::hint: {display: flex}
  # It holds a keyboard that has opened by itself.
  .keyboard-dock: {max_width: 98%, enter: fade_in $duration_fast}
  .keyboard-dock > keyboard: {flex_shrink: 1, background: $surface_raised, box_shadow: $shadow_popup}
