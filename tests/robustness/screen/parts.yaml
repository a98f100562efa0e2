styles:
  card: {background: $surface, border_radius: 6, padding: 4, overflow: hidden}
components:
  card:
    props: {caption: ""}
    root:
      type: panel
      children:
        - {type: text, text: "${caption}", font_weight: 600}
        - {type: slot}
