components:
  switch:
    look: true
    root:
      type: panel
      children:
        - type: panel
          part: track
          children:
            - {type: panel, part: lead}  # grows to push the thumb along, in either direction
            - {type: panel, part: thumb}
        - {type: text, part: label, if: text, text: "${text}"}

styles:
  switch: {flex_direction: row, align_items: center, gap: $space_sm, min_height: $space_xl, cursor: pointer}
  switch::track:
    flex_direction: row
    flex_shrink: 0
    width: 36
    height: 20
    padding: 2
    background: $track
    border_radius: $radius_full
    transition: background $duration_fast
  switch::lead: {transition: flex_grow $duration ease-out}
  switch::thumb: {width: 16, background: $thumb, border_radius: $radius_full, box_shadow: $shadow_control}
  switch:hover::track: {background: $border_strong}
  switch:checked::track: {background: $accent}
  switch:checked:hover::track: {background: $accent_hover}
  switch:checked:pressed::track: {background: $accent_pressed}
  switch:checked::lead: {flex_grow: 1}
  switch:checked::thumb: {background: $on_accent}
  switch:focus-visible: {outline_width: 0}
  switch:focus-visible::track: {outline: $focus_width $focus, outline_offset: $focus_offset}
  switch:disabled: {opacity: $disabled_opacity}
