# Beside its props, the look can read `angle`. The lit ticks have the knob's `color`.
components:
  knob:
    root:
      type: panel
      children:
        - type: panel
          part: dial
          rotate: ${angle}
          children: [{type: panel, part: mark}]

styles:
  knob: {align_self: center, color: $accent, border_radius: 50%, cursor: pointer}
  knob::dial:
    position: absolute
    inset: 18%
    align_items: center
    background: $control
    border: $line_width $control_border
    border_radius: 50%
  knob::mark: {width: 3, height: 32%, margin_top: 3, background: $text, border_radius: $radius_full}
  knob:hover::dial: {background: $control_hover}
  knob:pressed::dial: {background: $control_pressed}
  knob:focus-visible: {outline_width: 0}
  knob:focus-visible::dial: {outline: $focus_width $focus}
  knob:disabled: {opacity: $disabled_opacity}
