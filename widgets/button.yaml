components:
  button:
    look: true
    root:
      type: panel
      children:
        - {type: icon, part: icon, if: icon, name: "${icon}"}
        - {type: text, part: label, if: text, text: "${text}"}
        - {type: slot}

styles:
  button:
    flex_direction: row
    align_items: center
    justify_content: center
    gap: $space_sm
    min_height: $control_height
    padding: [2, $control_padding]
    background: $control
    border: $line_width $control_border
    border_radius: $radius
    box_shadow: $shadow_control
    color: $text
    font_weight: 500
    text_align: center
    cursor: pointer
  button:hover: {background: $control_hover}
  button:pressed: {background: $control_pressed, box_shadow: none}
  button.primary: {background: $accent, border_color: transparent, color: $on_accent}
  button.primary:hover: {background: $accent_hover}
  button.primary:pressed: {background: $accent_pressed}
  button.danger: {background: $danger, border_color: transparent, color: $on_danger}
  button.danger:hover: {background: $danger_hover}
  button.danger:pressed: {background: $danger_pressed}
  button.ghost: {background: transparent, border_color: transparent, box_shadow: none}
  button.ghost:hover: {background: $hover}
  button.ghost:pressed: {background: $pressed}
  button.small: {min_height: $space_xl, padding: [0, $space_sm], gap: $space_xs, font_size: $font_sm}
  button.large: {padding: [$space_md, $space_xl], font_size: $font_lg}
  button:state(icon-only): {padding: [0, $space_sm]}
  button:disabled: {opacity: $disabled_opacity, box_shadow: none}
  # A button with `hold` adds these two panels to itself, so that other buttons pay nothing for them.
  button > .hold-gauge:
    z_index: -1
    position: absolute
    inset: 0
    overflow: hidden
    border_radius: calc($radius - 1px)
    background: "linear-gradient(to top, #80808070 3px, transparent 3px)"
  .hold-gauge > .hold-fill: {width: 0, height: 100%, background: "#a0a0a050", border_bottom: 3 currentcolor}
  button.primary > .hold-gauge > *, button.danger > .hold-gauge > *: {background: "#ffffff40"}
