# Its side margins are its distance from the window's edges, and the top one that from the next toast.
components:
  toast:
    look: true
    root:
      type: panel
      children:
        - type: icon
          part: icon
          if: open
          name: '${icon or get({"success": "circle-check", "warning": "triangle-alert", "danger": "circle-alert"}, tone, "info")}'
        - type: panel
          part: body
          if: open
          children:
            - {type: text, part: title, if: title, text: "${title}"}
            - {type: text, part: label, if: text, text: "${text}"}
            - {type: slot}
        - {type: button, part: action, if: open and action, class: small, text: "${action}"}

styles:
  toast:
    flex_direction: row
    align_items: center
    gap: $space_md
    width: 320
    max_width: 90%
    margin: [$space_sm, $space_lg]
    padding: [$space_md, $space_lg]
    background: $surface_raised
    border: $line_width $border
    border_radius: $radius_lg
    box_shadow: $shadow_popup
    color: $text
    font_size: $font_md
    font_weight: 400
    text_align: start
    cursor: pointer
    pointer_events: auto
  toast:open: {enter: slide_in $duration ease-out, exit: fade_out $duration}
  toast::icon: {font_size: $font_lg, color: $accent_text}
  toast:state(success)::icon: {color: $success_text}
  toast:state(warning)::icon: {color: $warning_text}
  toast:state(danger)::icon: {color: $danger_text}
  toast::body: {flex: 1, min_width: 0, gap: 2, overflow_wrap: anywhere}
  toast::title: {font_weight: 600}
