theme:
  tokens: {glass: "#0c0f17c4", line: "#ffffff1f"}
state:
  paints: ["#ffdc8f", "#f9c1a4", "#dce0e6", "#2baca0", "#3b6fe0", "#c8324b", "#26262b"]
styles:
  .plate: {height: 26, min_height: 0, padding: [0, 10], gap: 6, border_radius: 13, font_size: 13,
           background: $glass, border: 1 $line, translate: [0, -24]}
  .plate.chosen: {border: "1 $accent", background: $accent}
  "#view::option": {padding: [4, 0], flex_grow: 1, font_size: 13}
  slider: {flex: 1, min_width: 0}
  .heading: {font_size: 11, font_weight: 600, letter_spacing: 1, color: $text_muted, margin_top: 4}
  .swatch: {width: 28, height: 28, min_width: 0, min_height: 0, padding: 0, border_radius: 14}
  .swatch.chosen: {outline: 2 white, outline_offset: 2}
components:
  setting:
    props: {label: "", shown: ""}
    root:
      type: panel
      class: row
      children:
        - {type: text, text: "${label}", width: 80, flex_shrink: 0}
        - {type: slot}
        - {type: text, class: muted, text: "${shown}", width: 36, text_align: right,
           font_variant_numeric: tabular-nums}
root:
  type: panel
  padding: 20
  flex_direction: row
  justify_content: space-between
  align_items: start
  children:
    - type: button
      for: part in room.exhibits
      id: plate_${part.name}
      class: plate ${'chosen' if part is room.chosen else ''}
      anchor: ${part.top}
      text: ${part.name}
      on_click: room.chosen = part

    - {type: text, class: muted, align_self: end, pointer_events: none, padding: [6, 12],
       background: $glass, border_radius: 15,
       text: "Drag to look around. Scroll to come closer. The terminal works."}

    - type: panel
      width: 320
      padding: 18
      gap: 8
      background: $glass
      backdrop_filter: blur(14px)
      border: 1 $line
      border_radius: 16
      children:
        - type: panel
          class: row
          align_items: baseline
          children:
            - {type: text, class: title, text: "${room.chosen.name}"}
            - {type: text, class: muted, text: "${room.chosen.material.name}"}
        - type: panel
          flex_direction: row
          justify_content: space-between
          margin: [2, 2, 6]
          children:
            - type: button
              for: paint in paints
              class: swatch ${'chosen' if paint == room.chosen.material.paint else ''}
              aria_label: ${paint}
              background: ${paint}
              on_click: room.chosen.material.paint = paint
        - type: setting
          label: Metallic
          shown: ${room.chosen.material.metallic:.2f}
          children: [{type: slider, aria_label: Metallic, bind: room.chosen.material.metallic}]
        - type: setting
          label: Roughness
          shown: ${room.chosen.material.roughness:.2f}
          children:
            - {type: slider, id: roughness, aria_label: Roughness, bind: room.chosen.material.roughness}

        - {type: text, class: heading, text: LIGHTS}
        - type: setting
          label: Sun
          shown: ${room.lights.sun:.1f}
          children: [{type: slider, aria_label: Sun, max: 5, bind: room.lights.sun}]
        - type: setting
          label: Direction
          shown: ${room.lights.sun_angle:.0f}°
          children:
            - {type: slider, aria_label: Direction, min: -80, max: 80, bind: room.lights.sun_angle}
        - type: setting
          label: Lamps
          shown: ${room.lights.count}
          children: [{type: slider, aria_label: Lamps, max: 64, step: 1, bind: room.lights.count}]
        - type: setting
          label: Glow
          shown: ${room.lights.glow:.1f}
          children: [{type: slider, aria_label: Glow, max: 2, bind: room.lights.glow}]
        - type: setting
          label: Exposure
          shown: ${room.lights.exposure:.1f}
          children:
            - {type: slider, aria_label: Exposure, min: 0.2, max: 3, bind: room.lights.exposure}
        - {type: switch, text: Lamps circle the room, bind: room.lights.moving}

        - {type: text, class: heading, text: G-BUFFER}
        - {type: radio_group, id: view, class: segmented, aria_label: G-buffer, options: "${views}", bind: room.view}
