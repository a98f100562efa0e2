components:
  checkbox:
    look: true
    root:
      type: panel
      children:
        - type: panel
          part: box
          # An `if` would need layout, and `visible` a new drawing order for the whole screen.
          children: [{type: panel, part: mark, opacity: "${None if value else 0}"}]
        - {type: text, part: label, if: text, text: "${text}"}

styles:
  checkbox: {flex_direction: row, align_items: center, gap: $space_sm, min_height: $space_xl, cursor: pointer}
  checkbox::box:
    width: $mark_size
    height: $mark_size
    flex_shrink: 0
    align_items: center
    justify_content: center
    background: $field
    border: $line_width $border_strong
    border_radius: $radius_sm
  checkbox::mark:  # two sides of a box, tilted
    width: 6
    height: 10
    border_width: [0, 2, 2, 0]
    border_color: $on_accent
    rotate: 45
    translate: [0, -1]
  checkbox:hover::box: {border_color: $text_muted}
  checkbox:pressed::box: {background: $control}
  checkbox:checked::box: {background: $accent, border_color: transparent}
  checkbox:checked:hover::box: {background: $accent_hover}
  checkbox:checked:pressed::box: {background: $accent_pressed}
  checkbox:focus-visible: {outline_width: 0}
  checkbox:focus-visible::box: {outline: $focus_width $focus, outline_offset: $focus_offset}
  checkbox:disabled: {opacity: $disabled_opacity}
