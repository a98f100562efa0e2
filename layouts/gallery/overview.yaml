components:
  overview_page:
    state:
      music: 70
      effects: 45
      subtitles: true
      shake: false
      quality: High
      display: Borderless
      hp: 164
      bag:
        - {name: Ember blade, icon: sword, hue: "#f0883e", count: 1}
        - {name: Oak shield, icon: shield, hue: "#5b8def", count: 1}
        - {name: Healing draught, icon: flask-conical, hue: "#e5537a", count: 5}
        - {name: Moonstone, icon: gem, hue: "#a371f7", count: 12}
        - {name: Old map, icon: map, hue: "#c9972f", count: 1}
        - {name: Cellar key, icon: key-round, hue: "#c9972f", count: 1}
        - {name: Silverleaf, icon: leaf, hue: "#2fae72", count: 24}
        - {name: Apple, icon: apple, hue: "#e5537a", count: 3}
        - {name: Quill, icon: feather, hue: "#22a6b8", count: 1}
        - {name: Lost crown, icon: crown, hue: "#f0883e", count: 1}
        - {name: "", icon: "", hue: "", count: 0}
        - {name: "", icon: "", hue: "", count: 0}
    root:
      type: gallery_page
      children:
        - type: panel
          class: hero
          children:
            - {type: image, class: scenery, src: art/valley.svg, object_fit: cover}
            - {type: panel, class: scenery shade}
            - {type: text, class: display, text: "Game UI, written as data"}
            - type: text
              width: 70%
              max_width: 430
              line_height: 1.45
              color: "#e6e3fa"
              text: Describe a screen in YAML, bind it to your Python objects, and watch it change as you save.
            - type: panel
              class: wrap
              gap: $space_md
              margin_top: $space_sm
              children: [{type: slot}]

        - type: panel
          class: band
          flex_grow: 0
          children:
            - type: section
              heading: Party
              note: Use an ability
              justify_content: space-between
              children:
                - type: panel
                  class: row
                  gap: $space_md
                  children:
                    - {type: image, src: art/fox.svg, width: 60, height: 60, border_radius: $radius_lg}
                    - type: panel
                      flex: 1
                      gap: 2
                      children:
                        - {type: text, class: heading, text: Juniper}
                        - {type: text, class: muted, text: Level 14 ranger}
                    - {type: progress, shape: radial, class: warning, value: 0.68, text: XP, aria_label: Experience}
                - {type: meter, label: Health, value: "${hp}", most: 200, tone: success}
                - {type: meter, label: Focus, value: 48, most: 80}
                - type: panel
                  class: row
                  children:
                    - {type: button, flex: 1, icon: swords, tooltip: Strike, on_click: "hp = max(0, hp - 23)"}
                    - {type: button, flex: 1, icon: heart, tooltip: Mend, on_click: "hp = min(200, hp + 30)"}
                    - {type: button, flex: 1, icon: flame, tooltip: Flare, on_click: "hp = max(0, hp - 50)"}
                    - {type: button, flex: 1, icon: lock, tooltip: Unlocks at level 20, disabled: true}

            - type: section
              heading: Inventory
              note: Drag to rearrange
              children:
                - type: panel
                  display: grid
                  flex_grow: 1
                  grid_template_columns: repeat(4, 1fr)
                  grid_auto_rows: minmax(64px, 1fr)
                  gap: $space_sm
                  children:
                    - type: panel
                      for: i, item in enumerate(bag)
                      class: bag_slot well centred
                      tooltip: ${item.name}
                      aria_label: ${item.name or "Empty slot"}
                      drag: ${i if item.count else null}
                      on_drop: swap(bag, i, event.value)
                      children:
                        - type: panel
                          if: item.count
                          class: scenery
                          border_radius: $radius
                          background: radial-gradient(circle at bottom, ${item.hue}55, ${item.hue}0c)
                        - {type: icon, if: item.count, name: "${item.icon}", size: 28, color: "${item.hue}"}
                        - {type: text, if: item.count > 1, class: count, text: "${item.count}"}

            - type: section
              heading: Settings
              justify_content: space-between
              children:
                - {type: level, label: Music, bind: music}
                - {type: level, label: Effects, bind: effects}
                - {type: radio_group, class: segmented, aria_label: Quality, options: [Low, Medium, High], bind: quality}
                - {type: dropdown, aria_label: Display, options: [Windowed, Borderless, Full screen], bind: display}
                - type: panel
                  class: wrap
                  justify_content: space-between
                  children:
                    - {type: switch, text: Subtitles, bind: subtitles}
                    - {type: checkbox, text: Shake, bind: shake}

  meter:
    props: {label: "", value: 0, most: 1, tone: ""}
    root:
      type: panel
      gap: 6
      children:
        - type: panel
          class: row
          justify_content: space-between
          children:
            - {type: text, class: caption, text: "${label}"}
            - {type: text, class: caption figure, text: "${value} / ${most}"}
        - {type: progress, class: "${tone}", aria_label: "${label}", value: "${value}", max: "${most}"}

  level:
    props: {label: "", value: 0, most: 100}
    root:
      type: panel
      class: row
      children:
        - {type: text, text: "${label}", min_width: 60}
        - {type: slider, flex: 1, min_width: 0, aria_label: "${label}", bind: value, max: "${most}", step: 1}
        - {type: text, class: figure, min_width: 28, text: "${value}"}

styles:
  .hero:
    flex_grow: 1
    justify_content: center
    gap: $space_sm
    min_height: 210
    padding: [$space_xl, 36]
    border_radius: $radius_lg
    overflow: hidden
    color: white
  .scenery: {position: absolute, left: 0, top: 0, width: 100%, height: 100%}
  .shade: {background: "linear-gradient(to right, #0e1233e6, #0e123380 40%, #0e123300 68%)"}
  .bag_slot: {cursor: grab, transition: scale spring}
  .bag_slot:hover: {border_color: $border_strong}
  .bag_slot:drop-target: {border_color: $accent, scale: 1.06}
  .bag_slot:dragging: {opacity: 0.4}
  .count: {position: absolute, right: 6, bottom: 3, font_size: $font_xs, font_weight: 600}
  meter progress::fill: {transition: flex_grow 0.3s ease-out}
