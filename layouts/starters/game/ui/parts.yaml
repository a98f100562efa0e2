# yaml-language-server: $schema=../schemas/layout.schema.json
components:
  menu_button:
    doc: A button of a menu, which the mouse and a pad select alike.
    root: {type: button, class: entry, focus_on_hover: true}

  badge:
    doc: An icon and a value.
    props: {symbol: star, text: ""}
    root:
      type: panel
      class: row
      padding: [8, 16]
      background: "#0a1226b0"
      border: 1 $border
      border_radius: $radius_full
      children:
        - {type: icon, name: "${symbol}", color: $accent}
        - {type: text, text: "${text}", font_weight: 600, font_variant_numeric: tabular-nums}

styles:
  button.entry: {justify_content: start, gap: 12, padding: [0, 16], transition: translate spring}
  button.entry:focus: {translate: [6, 0]}
