components:
  layout_page:
    state: {flow: row, justify: space-between, align: center, spacing: 12, count: 5, least: 90}
    root:
      type: gallery_page
      children:
        - type: panel
          class: band
          children:
            - type: section
              heading: Flexbox
              justify_content: space-between
              children:
                - {type: radio_group, class: segmented, aria_label: Direction, options: [row, column], bind: flow}
                - type: labelled
                  label: justify_content
                  children:
                    - {type: dropdown, aria_label: Justify, bind: justify, options: [start, center, end, space-between, space-around, space-evenly]}
                - type: labelled
                  label: align_items
                  children: [{type: dropdown, aria_label: Align, bind: align, options: [start, center, end, stretch]}]
                - {type: level, label: gap, bind: spacing, most: 40}
                - {type: level, label: boxes, bind: count, most: 12}
            - type: section
              class: double
              heading: The result
              note: It wraps when it must
              children:
                - type: panel
                  class: well
                  flex: 1 1 200
                  min_height: 0
                  overflow: hidden
                  padding: $space_md
                  flex_wrap: wrap
                  flex_direction: ${flow}
                  justify_content: ${justify}
                  align_items: ${align}
                  gap: ${spacing}
                  children:
                    - type: tile
                      for: n in range(count)
                      label: ${n + 1}
                      hue: ${225 + n * 22}
                      min_width: ${64 + n * 37 % 48}
                      min_height: ${52 + n * 29 % 56}
        - type: panel
          class: band
          children:
            - type: section
              heading: Grid
              note: Tracks and spans
              children:
                - type: panel
                  display: grid
                  flex_grow: 1
                  grid_template_columns: 1fr 1fr 1fr
                  grid_template_rows: 36px minmax(70px, 1fr) 36px
                  gap: 6
                  children:
                    - {type: tile, label: Status, hue: 225, grid_column: 1 / -1}
                    - {type: tile, label: Party, hue: 265, grid_row: span 2}
                    - {type: tile, label: World, hue: 170, grid_column: span 2}
                    - {type: tile, label: Chat, hue: 320}
                    - {type: tile, label: Map, hue: 20}
            - type: section
              class: double
              heading: Columns that fit
              note: repeat(auto-fill, minmax(${least}px, 1fr))
              children:
                - {type: slider, text: Least width, bind: least, min: 50, max: 200, step: 5}
                - type: panel
                  display: grid
                  flex_grow: 1
                  grid_template_columns: repeat(auto-fill, minmax(${least}px, 1fr))
                  grid_auto_rows: minmax(40px, 1fr)
                  gap: 6
                  children:
                    - {type: tile, for: n in range(12), label: "${n + 1}", hue: "${165 + n * 9}"}

  tile:
    props: {label: "", hue: 0}
    root:
      type: panel
      class: centred
      border_radius: $radius
      background: linear-gradient(to bottom right, hsl(${hue} 58% 46%), hsl(${hue + 20} 58% 34%))
      color: white
      font_weight: 600
      children: [{type: text, text: "${label}"}]
