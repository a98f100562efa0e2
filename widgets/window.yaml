# Beside its props, the look can read `mode`: "move" or "resize" while arrows do that, or else "".
# An `edge` drags the sides that its classes name.
components:
  window:
    look: true
    root:
      type: panel
      children:
        - type: panel
          part: bar
          if: open
          focusable: true
          children:
            - {type: text, part: title, text: "${title}"}
            - {type: icon, part: mode, if: mode, name: "${'move' if mode == 'move' else 'scaling'}"}
            - {type: button, part: close, if: closable, class: ghost small, icon: x, aria_label: Close, focusable: false}
        - type: scroll
          part: scroll
          if: open
          children:
            - type: panel
              part: body
              children: [{type: slot}]
        - type: panel
          part: edge
          for: sides in ["left", "right", "top", "bottom", "top left", "top right", "bottom left", "bottom right"]
          if: open and resizable
          class: ${sides}

styles:
  window:
    min_width: 160
    min_height: 80
    max_width: 100%
    max_height: 100%
    background: $surface_raised
    border: $line_width $border
    border_radius: $radius_lg
    box_shadow: $shadow_popup
    color: $text
    font_size: $font_md
    font_weight: 400
    text_align: start
    cursor: default
    pointer_events: auto
  window:open: {enter: pop_in $duration_fast ease-out, exit: pop_out $duration_fast ease-in}
  window:state(adjusting): {outline: $focus_width $focus}
  window::bar:
    flex_direction: row
    align_items: center
    flex_shrink: 0
    gap: $space_sm
    min_height: $control_height
    padding: [$space_xs, $space_sm]
    border_width: [0, 0, $line_width, 0]
    border_color: $border
    border_radius: [$radius_lg, $radius_lg, 0, 0]
    color: $text_muted
  window::bar:focus-visible: {outline_offset: -2}
  window:state(focus-within)::bar: {color: $text}
  window::title: {flex_grow: 1, padding: [0, $space_xs], font_weight: 600, text_wrap: nowrap, text_overflow: ellipsis}
  window::close: {color: $text_muted}
  window::body: {flex_grow: 1, gap: $space_sm, padding: $space_md}

  window::edge: {position: absolute, inset: 0, pointer_events: all}
  window::edge.left: {left: -4, right: auto, width: 8, cursor: ew-resize}
  window::edge.right: {right: -4, left: auto, width: 8, cursor: ew-resize}
  window::edge.top: {top: -4, bottom: auto, height: 8, cursor: ns-resize}
  window::edge.bottom: {bottom: -4, top: auto, height: 8, cursor: ns-resize}
  window::edge.top.left, window::edge.bottom.right: {width: 14, height: 14, cursor: nwse-resize}
  window::edge.top.right, window::edge.bottom.left: {width: 14, height: 14, cursor: nesw-resize}
