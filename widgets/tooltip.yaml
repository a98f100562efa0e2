components:
  tooltip:
    look: true
    root:
      type: panel
      pointer_events: none
      children:
        - type: panel
          part: body
          if: open
          children:
            - {type: text, part: label, if: text, text: "${text}"}
            - {type: slot}

styles:
  tooltip:
    max_width: 280
    padding: [$space_xs, $space_sm]
    background: $tooltip
    border_radius: $radius
    box_shadow: $shadow_popup
    color: $on_tooltip
    font_size: $font_sm
    font_weight: 400
    text_align: start
    overflow_wrap: break-word
  tooltip:open: {enter: fade_in $duration_fast, exit: fade_out $duration_fast}
  tooltip::body: {gap: $space_xs}
  tooltip text:focus-visible: {outline_width: 0}  # its chosen word is lit
