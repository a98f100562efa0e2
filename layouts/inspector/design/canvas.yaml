# The canvas: a picture of the page, with marks over it. Boxes are x, y, width and height.
components:
  selection_menu:
    root:
      type: menu
      options: ${clipboard_options + ["-"] + arrange_options}
      on_change: command(event.value)

  canvas_pane:
    root:
      type: panel
      min_width: 200
      min_height: 120
      children:
        - type: preview_bar
          justify_content: start
          flex_wrap: nowrap
          overflow: hidden
        - type: panel
          class: well
          children:
            - type: panel
              id: surface
              class: ${"playing" if playing else ""}
              aria_label: Canvas
              focusable: true
              cursor: ${canvas_cursor}
              accepts: widget
              on_key: canvas_key
              children: [{type: selection_menu}]
            - type: panel
              class: over
              children:
                - type: panel
                  class: artboard ${"playing" if playing else ""}
                  left: ${artboard[0]}
                  top: ${artboard[1]}
                  width: ${artboard[2]}
                  height: ${artboard[3]}
                  children:
                    - {type: image, class: page, if: page_picture, src: "${page_picture}", object_fit: fill}
                    - {type: text, class: size fixed, text: "${page_size}"}
                    - type: panel
                      class: hint
                      if: is_empty and not playing
                      children:
                        - {type: icon, name: mouse-pointer-click, size: 28}
                        - {type: text, text: Drag a widget here from the library}
                - type: panel
                  class: carried
                  if: ghost
                  translate: ${ghost[:2]}
                  width: ${ghost[2]}
                  height: ${ghost[3]}
                  children:
                    - type: image
                      src: ${page_picture}
                      position: absolute
                      left: ${artboard[0] - ghost[4]}
                      top: ${artboard[1] - ghost[5]}
                      width: ${artboard[2]}
                      height: ${artboard[3]}
                - type: panel
                  class: mark ${mark.kind}
                  for: i, mark in enumerate(overlay)
                  key: i
                  left: ${mark.box[0]}
                  top: ${mark.box[1]}
                  width: ${mark.box[2]}
                  height: ${mark.box[3]}
                  children:
                    - {type: text, class: tag, if: mark.text, text: "${mark.text}", top: "${max(-35 if 'raised' in mark.kind else -22, 2 - mark.box[1])}", left: "${max(0, 2 - mark.box[0])}"}
            - type: panel
              class: in_place
              if: in_place
              left: ${in_place.box[0] - 6}
              top: ${in_place.box[1] - 4}
              min_width: ${max(in_place.box[2] + 12, 120)}
              height: ${in_place.box[3] + 8}
              font_size: ${in_place.size}
              font_weight: ${in_place.weight}
              children:
                - type: text_input
                  id: line_in_place
                  if: not in_place.has_lines
                  aria_label: Text
                  background: ${in_place.background}
                  color: ${in_place.color}
                  on_submit: finish_text(event.value)
                  on_blur: finish_text(event.target.value)
                  on_back: drop_text
                - type: text_area
                  id: lines_in_place
                  if: in_place.has_lines
                  aria_label: Text
                  rows: 2
                  max_rows: 12
                  on_submit: finish_text(event.value)
                  on_blur: finish_text(event.target.value)
                  on_back: drop_text
            - type: button
              id: zoom
              text: ${zoom}%
              tooltip: Zoom (Ctrl and the wheel)
              focusable: false
              children:
                - {type: icon, name: chevron-up}
                - {type: menu, placement: top-end, options: "${view_options}", on_change: command(event.value)}

styles:
  "@media (max-width: 1240px)":
    canvas_pane setting > text: {display: none}
    canvas_pane setting > icon: {display: flex}
  "#zoom": {position: absolute, right: 8, bottom: 8, gap: 4, background: $surface, border_color: $border, color: $text_muted}
  .well: {flex: 1, min_height: 0, overflow: hidden, background: $canvas}
  "#surface": {position: absolute, inset: 0, outline_width: 0}
  .well > .over: {position: absolute, inset: 0, pointer_events: none}
  .artboard: {position: absolute, outline: "1 #00000080", outline_offset: 0}
  .artboard.playing: {outline: 2 $success}
  .artboard > .page: {width: 100%, height: 100%}
  .artboard > .size: {position: absolute, right: 0, top: -18, color: $text_muted, font_size: $font_sm}
  .artboard > .hint: {position: absolute, inset: 0, align_items: center, justify_content: center, gap: 10, color: $code_faint, font_size: 14}
  .carried: {position: absolute, left: 0, top: 0, overflow: hidden, opacity: 0.5}
  .in_place: {position: absolute, justify_content: center}
  .in_place > text_input: {padding: [2, 5], min_height: 0, flex_shrink: 0}

  .mark: {position: absolute}
  .mark.chosen: {outline: 1.5 $pick, outline_offset: 0}
  .mark.pointed: {outline: 1 $pick_soft, outline_offset: 0}
  .mark.twin: {border: 1 dashed $pick_soft}
  .mark.cell: {border: "1 dashed #ff5cc870"}
  .mark.vacant: {border: 1 dashed $border_strong, background: "#8890a114"}
  .mark.corner: {background: white, border: 1.5 $pick, border_radius: 2}
  .mark.marquee: {background: "#4c9aff20", border: 1 $pick}
  .mark.lifted: {background: "#0a0b0e88", border: 1 dashed $pick_soft}
  .mark.taker: {outline: 1 $pick, outline_offset: 0, background: "#4c9aff0c"}
  .mark.landing: {box_shadow: 0 0 0 1.5 $pick, min_width: 1, min_height: 1, background: $pick, border_radius: 1}
  .mark.landing.area: {box_shadow: none, background: "#4c9aff1c", border: 1 dashed $pick, border_radius: 3}
  .mark.guide: {min_width: 1, min_height: 1, background: $guide}
  .mark.band.padding: {background: "#93c47d55"}
  .mark.band.margin: {background: "#f6b26b55"}
  .mark.band.gap: {background: "#ff5cc855"}
  .mark.grip: {border_color: transparent}
  .mark.grip.flat: {scale: [0.9, 0.4], border_radius: 3}
  .mark.grip.tall: {scale: [0.4, 0.9], border_radius: 3}
  .mark.grip.padding: {background: $padding}
  .mark.grip.margin: {background: $margin}
  .mark.grip.gap: {background: $guide}
  .mark > .tag:
    position: absolute
    padding: [2, 6]
    background: $accent
    color: $on_accent
    border_radius: 3
    font_size: $font_sm
    font_weight: 500
    text_wrap: nowrap
