components:
  popup:
    look: true
    root:
      type: panel
      children:
        - type: panel
          part: body
          if: open
          children: [{type: slot}]

styles:
  popup:
    max_width: 100%
    padding: $space_md
    background: $surface_raised
    border: $line_width $border
    border_radius: $radius_lg
    box_shadow: $shadow_popup
    color: $text
    font_weight: 400
    text_align: start
    cursor: default
    pointer_events: auto
  popup:open: {enter: popup_in $duration_fast ease-out, exit: fade_out $duration_fast}
  popup:focus-visible: {outline_width: 0}
  popup::body: {gap: $space_sm, min_height: 0, flex_grow: 1}

animations:
  popup_in: {from: {opacity: 0, translate: [0, -4]}}
