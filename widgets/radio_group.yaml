# Each `option` part gets the states `checked` and `current`, which is where the ring shows.
components:
  radio_group:
    look: true
    root:
      type: panel
      children:
        - {type: text, part: caption, if: text, text: "${text}"}
        - type: panel
          part: options
          children:
            - type: panel
              part: option
              for: i, option in enumerate(options)
              key: i
              disabled: ${option.disabled}
              children:
                - {type: panel, part: mark}
                - {type: text, part: label, text: "${option.label}"}

styles:
  radio_group: {gap: $space_xs}
  radio_group::caption: {font_size: $font_sm, color: $text_muted}
  radio_group::options: {gap: [$space_xs, $space_lg]}
  radio_group:state(horizontal)::options: {flex_direction: row, flex_wrap: wrap}
  radio_group::option: {flex_direction: row, align_items: center, gap: $space_sm, min_height: $space_xl, cursor: pointer}
  radio_group::mark:
    width: $mark_size
    height: $mark_size
    flex_shrink: 0
    background: $field
    border: $line_width $border_strong
    border_radius: $radius_full
  radio_group::option:hover > panel: {border_color: $text_muted}
  radio_group::option:checked > panel: {background: $on_accent, border: 5 $accent}
  radio_group::option:checked:hover > panel: {border_color: $accent_hover}
  radio_group:focus-visible: {outline_width: 0}
  radio_group:focus-visible::option:state(current) > panel:
    outline: $focus_width $focus
    outline_offset: $focus_offset
  radio_group::option:disabled, radio_group:disabled::caption: {opacity: $disabled_opacity}

  radio_group.segmented::options:
    flex_direction: row
    gap: 2
    min_height: $control_height
    padding: 2
    background: $field
    border: $line_width $field_border
    border_radius: $radius
  radio_group.segmented::mark: {display: none}
  radio_group.segmented::option:
    flex_grow: 1
    justify_content: center
    padding: [0, $control_padding]
    border_radius: $radius_sm
    color: $text_muted
    font_weight: 500
  radio_group.segmented::option:hover: {background: $hover, color: $text}
  radio_group.segmented::option:checked: {background: $accent, color: $on_accent}
  radio_group.segmented:focus-visible::option:state(current): {outline: $focus_width $focus, outline_offset: 1}
