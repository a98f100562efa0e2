# What the pages share.
components:
  gallery_page:
    doc: Scrolls, and sets its sections in as many columns as fit.
    root:
      type: scroll
      orientation: vertical
      flex_basis: 0
      padding: [$space_sm, $space_xl, $space_xl]
      gap: $space_lg
      enter: page_in $duration ease-out
      children: [{type: slot}]

  section:
    doc: A card with a heading.
    props: {heading: "", note: ""}
    root:
      type: panel
      class: card
      children:
        - type: panel
          class: row
          justify_content: space-between
          children:
            - {type: text, text: "${heading}", font_weight: 600, flex_shrink: 0}
            - {type: text, class: caption, if: note, text: "${note}", text_wrap: nowrap, text_overflow: ellipsis}
        - {type: slot}

  labelled:
    doc: A caption above something.
    props: {label: ""}
    root:
      type: panel
      gap: 6
      min_width: 0
      children:
        - {type: text, class: caption, text: "${label}"}
        - {type: slot}

  page_turn:
    props: {keys: {type: list}, icon_name: "", by: 1}
    root:
      type: button
      class: ghost small
      focusable: false
      color: $text_muted
      icon: ${icon_name}
      shortcut: ${keys}
      on_click: page = (page + by) % len(pages)
      children: [{type: prompt, class: wide, keys: "${keys}"}]

styles:
  # A band of sections, which wraps in a narrow window.
  .band: {flex_direction: row, flex_wrap: wrap, flex_grow: 1, gap: $space_lg}
  .band > section: {flex: 1 1 280, min_width: 0}
  .band > section.double: {flex: 2 1 576}
  .wrap: {flex_direction: row, flex_wrap: wrap, align_items: center, gap: $space_sm}
  .well: {background: $surface_sunken, border: $line_width $border, border_radius: $radius}
  .centred: {align_items: center, justify_content: center}
  .figure: {font_variant_numeric: tabular-nums, color: $text_muted, text_align: end}

animations:
  page_in: {from: {opacity: 0, translate: [0, 8]}}
