# Beside its props, the look can read `fraction`. The pointer is measured against `track`.
components:
  slider:
    look: true
    root:
      type: panel
      children:
        - {type: text, part: label, if: text, text: "${text}"}
        - type: panel
          part: track
          children:
            - {type: panel, part: fill, flex_grow: "${fraction}"}
            - type: panel
              part: pivot
              children: [{type: panel, part: thumb}]

styles:
  slider: {flex_direction: row, align_items: center, gap: $space_sm, min_height: $space_xl, cursor: pointer}
  slider::label: {flex_shrink: 0, cursor: default}
  slider::track:
    flex_direction: row
    flex_grow: 1
    width: 140
    min_width: 0
    height: 4
    margin: [0, 9]
    background: $track
    border_radius: $radius_full
  slider::fill: {background: $accent, border_radius: $radius_full}
  slider::pivot: {width: 0, height: 0, align_self: center, align_items: center, justify_content: center}
  slider::thumb:
    width: $mark_size
    height: $mark_size
    flex_shrink: 0
    background: $thumb
    border: 4 $accent
    border_radius: $radius_full
    box_shadow: $shadow_control
  slider:hover::thumb: {border: 3 $accent_hover}
  slider:pressed::thumb: {border: 5 $accent_pressed}
  slider:state(vertical): {flex_direction: column-reverse, min_width: $space_xl}
  slider:state(vertical)::track: {flex_direction: column-reverse, width: 4, height: 120, min_height: 0, margin: [9, 0]}
  slider:focus-visible: {outline_width: 0}
  slider:focus-visible::thumb: {outline: $focus_width $focus, outline_offset: $focus_offset}
  slider:disabled: {opacity: $disabled_opacity}
