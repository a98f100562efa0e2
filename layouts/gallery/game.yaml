components:
  game_page:
    state:
      hero: Wren
      weapon: Sword
      burnt: 0
      place: Fern Hollow
      places:
        - [Fern Hollow, house, 24, 70]
        - [Old mill, wind, 220, 16]
        - [Marsh, waves, 250, 126]
        - [Watchtower, castle, 450, 62]
        - [Deep wood, trees, 560, 250]
        - [High pass, mountain, 820, 30]
        - [Harbour, anchor, 900, 360]
    root:
      type: gallery_page
      children:
        - type: panel
          class: band
          children:
            - type: section
              class: double
              heading: Map
              note: Drag to pan, and turn the wheel to zoom
              children:
                - type: scroll
                  class: well
                  min_height: 160
                  min_zoom: 0.6
                  max_zoom: 3
                  drag_to_pan: true
                  bars: false
                  children:
                    - type: panel
                      width: 1200
                      height: 560
                      children:
                        - type: path
                          position: absolute
                          d: >-
                            M 90 86 Q 160 26 270 32 T 510 78 T 870 46
                            M 90 86 Q 170 150 295 142 T 620 266 T 950 376 M 295 142 L 510 78
                          stroke: $border_strong
                          stroke_width: 3
                          stroke_linecap: round
                          stroke_dasharray: 1 8
                        - type: button
                          for: name, picture, x, y in places
                          class: ${"primary" if name == place else ""}
                          position: absolute
                          left: ${x}
                          top: ${y}
                          icon: ${picture}
                          text: ${name}
                          on_click: place = name
            - type: section
              heading: Radial menu
              note: Or hold Q
              children:
                - type: panel
                  class: centred
                  flex_grow: 1
                  gap: $space_md
                  children:
                    - {type: text, class: title, text: "${weapon}"}
                    - type: button
                      id: arm
                      icon: swords
                      text: Choose a weapon
                      children:
                        - type: radial_menu
                          id: wheel
                          title: Weapons
                          bind: weapon
                          keys: [q]
                          options:
                            - {label: Sword, icon: sword}
                            - {label: Bow, icon: bow-arrow}
                            - {label: Axe, icon: axe}
                            - {label: Hammer, icon: hammer}
                            - {label: Shield, icon: shield}
                            - {label: Spells, icon: wand, options: [Fire, Frost, Storm]}
        - type: panel
          class: band
          flex_grow: 0
          children:
            - type: section
              class: double
              heading: Keyboard
              note: It opens by itself when a pad edits a field
              children:
                - {type: text_input, aria_label: Name, icon: user, bind: hero, max_length: 16}
                - {type: keyboard, align_self: center}
            - type: section
              heading: Held button
              note: For what cannot be undone
              children:
                - type: panel
                  class: centred
                  flex_grow: 1
                  gap: $space_md
                  children:
                    - {type: text, id: bridges, class: muted, text: "Bridges burnt: ${burnt}"}
                    - {type: button, id: burn, class: danger large, icon: flame, text: Hold to burn one, hold: 1, on_click: burnt += 1}
