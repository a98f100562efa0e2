components:
  lists_page:
    state:
      draft: ""
      chat:
        - [Wren, Anyone near the mill?]
        - [Alder, "On my way. The bridge is out, so I am going round by the marsh."]
        - [Wren, Bring a lantern]
      ores:
        - {ore: Copper, seam: North face, sacks: 12400, purity: 0.62, sold: true}
        - {ore: Tin, seam: Old shaft, sacks: 860, purity: 0.485, sold: false}
        - {ore: Silver, seam: null, sacks: 35, purity: 0.91, sold: false}
        - {ore: Iron, seam: River bed, sacks: 48250, purity: null, sold: true}
      quests: [Find the mill, Mend the bridge, Light the beacon, Cross the marsh, Ring the bell]
      places:
        - text: Lowlands
          icon: wheat
          open: true
          children:
            - {text: The old mill, icon: house, open: true, children: [{text: Cellar, icon: key-round}, {text: Loft, icon: feather}]}
            - {text: Fern Hollow, icon: leaf}
            - {text: The marsh, icon: droplets}
        - {text: Highlands, icon: mountain, open: true, children: [{text: Crow's Pass, icon: bird}, {text: The tower, icon: castle}]}
        - {text: The coast, icon: anchor, children: [{text: Harbour, icon: sailboat}]}
    root:
      type: gallery_page
      children:
        - type: section
          heading: A tree and a table
          note: Drag a place, or rename it from its menu. Click a heading to sort.
          flex: 1 0 300
          children:
            - type: split
              aria_label: Divider
              flex: 1
              value: 0.28
              gap: 4
              children:
                - {type: tree, class: well, aria_label: Places, nodes: "${places}", reorderable: true, renamable: true}
                - type: table
                  id: market
                  aria_label: Market
                  key_field: 0
                  columns:
                    - {title: Lot, width: 72}
                    - {title: Item, min_width: 150}
                    - {title: Seller}
                    - {title: Weight, width: 96, align: end, format: .1f}
                    - {title: Price, width: 96, align: end, format: ","}
                  rows: >-
                    ${[[n + 1,
                    ["Oak", "Ember", "Silver", "Worn", "Moonlit", "Marsh", "Royal"][n % 7] + " " + ["shield", "blade", "ring", "cloak", "bow"][n % 5],
                    ["Wren", "Alder", "Juniper", "Moss"][n * n % 7 % 4], (n * 37 % 90 + 3) / 10, n * 7919 % 4800 + 120]
                    for n in range(500)]}
        - type: panel
          class: band
          flex_grow: 0
          children:
            - type: section
              heading: Cells to edit
              note: Type, copy, paste and undo
              flex_grow: 2
              children:
                - {type: table, id: ores, aria_label: Ores, rows: "${ores}", editable: true, max_height: 240}
            - type: section
              heading: A list to reorder
              note: Drag, or Alt and an arrow
              children:
                - type: list
                  id: quests
                  class: well
                  aria_label: Quests
                  reorderable: true
                  renamable: true
                  padding: $space_xs
                  children:
                    - type: panel
                      for: quest in quests
                      class: row
                      children:
                        - {type: icon, name: grip-vertical, color: $text_muted}
                        - {type: text, text: "${quest}"}
        - type: panel
          class: band
          flex_grow: 0
          children:
            - type: section
              heading: A million rows
              min_height: 260
              children:
                - type: list
                  id: million
                  class: well
                  aria_label: Ranks
                  selection: single
                  padding: $space_xs
                  children:
                    - type: panel
                      for: n in range(1000000)
                      class: row
                      justify_content: space-between
                      children:
                        - {type: text, text: "Rank ${n + 1:,}"}
                        - {type: text, class: figure, text: "${(1000000 - n) * 9:,}"}
            - type: section
              heading: A grid
              min_height: 260
              children:
                - type: list
                  class: well
                  aria_label: Treasures
                  selection: single
                  columns: auto
                  padding: $space_xs
                  gap: $space_xs
                  children:
                    - type: panel
                      for: n in range(10000)
                      class: centred
                      min_width: 48
                      height: 48
                      children:
                        - type: icon
                          size: 24
                          name: ${["gem", "sword", "apple", "leaf", "crown", "shield", "feather"][n % 7]}
                          color: hsl(${n * 47 % 360} 60% 54%)
            - type: section
              heading: A chat log
              note: Drag to select
              min_height: 260
              children:
                - type: list
                  class: well
                  aria_label: Chat
                  follow: true
                  selectable: true
                  padding: $space_sm
                  gap: 6
                  children:
                    - {type: text, for: "who, words in chat", markup: true, text: "[b][color=$accent_text]${who}[/color][/b]  ${words}"}
                - type: text_input
                  placeholder: Say something
                  bind: draft
                  on_submit: ['append(chat, ["Juniper", draft or "…"])', draft = ""]
