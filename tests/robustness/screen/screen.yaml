# Most controls, with all that a player can change kept in the state.
import: [parts.yaml]
state:
  name: Ada
  about: "Two lines,\nand the second is long enough to wrap."
  weight: 70
  volume: 40
  subtitles: true
  vsync: false
  quality: High
  watch: Wren
  page: 0
  share: 0.5
  chosen: null
  chord: null
  asking: false
  shown: true
  clicks: 0
  items: [{id: 1, name: Rope, done: false}, {id: 2, name: Lamp, done: true}, {id: 3, name: Map, done: false}]
styles:
  .column: {flex: 1, min_width: 0, gap: 6, padding: 8}
  .odd text: {color: $danger, letter_spacing: 1}
  .bar: {height: 8, background: $accent, transition: [width 0.2s, background 0.2s]}
  .odd > .bar: {background: $danger}
  "button:hover": {scale: 1.05, transition: scale spring}
  "@media (max-width: 600px)":
    .column: {padding: 2, font_size: 12}
root:
  type: panel
  flex_direction: row
  children:
    - type: panel
      class: column ${"odd" if clicks % 2 else ""}
      children:
        - {type: text, markup: true, text: "${t('greeting', name=name)} [icon=heart]"}
        - {type: text_input, bind: name, placeholder: Name, max_length: 12}
        - {type: text_area, id: about, bind: about, rows: 2, max_rows: 4}
        - {type: number_input, bind: weight, min: 30, max: 300, unit: kg}
        - {type: slider, text: Volume, bind: volume, max: 100, step: 5}
        - {type: panel, class: bar, width: "${volume}%"}
        - {type: progress, value: "${volume}", max: 100}
        - {type: checkbox, text: Subtitles, bind: subtitles, tooltip: Words on screen}
        - {type: switch, text: V-sync, bind: vsync, disabled: "${not subtitles}"}
        - {type: radio_group, class: segmented, options: [Low, High], bind: quality, visible: "${shown}"}
        - {type: dropdown, bind: watch, options: [Alder, Juniper, Wren]}
    - type: split
      bind: share
      flex: 2
      min_width: 0
      children:
        - type: tabs
          bind: page
          children:
            - type: list
              id: bag
              title: Bag
              bind: chosen
              children:
                - type: panel
                  for: item in items
                  key: item.id
                  class: row
                  children:
                    - {type: checkbox, bind: item.done}
                    - {type: text, text: "${item.name}", font_weight: "${700 if item.done else 400}"}
            - {type: table, id: stock, title: Stock, rows: "${items}", columns: [id, name], selection: none}
            - {type: tree, id: places, title: Map, nodes: "${items}", text_field: name, selection: none}
        - type: scroll
          id: cards
          gap: 6
          padding: 4
          children:
            - type: button
              text: ${t("play")} ${clicks}
              icon: play
              on_click: clicks += 1
            - {type: button, text: Leave, on_click: asking = true}
            - type: button
              text: More
              children:
                - {type: menu, on_change: shown = not shown, options: [Hide, {label: Rest, options: [Now]}]}
            - {type: key_capture, bind: chord}
            - {type: image, src: face.png, if: shown, width: "${weight // 2}", enter: fade_in, exit: fade_out}
            - type: panel
              display: grid
              grid_template_columns: repeat(auto-fill, minmax(70px, 1fr))
              gap: 4
              children:
                - type: card
                  for: item in items
                  key: item.id
                  if: item.id < 12
                  caption: ${item.name}
                  z_index: ${item.id % 2}
                  opacity: ${0.5 if item.done else 1}
                  exit: pop_out 0.2s
                  children: [{type: text, text: "${watch}", text_wrap: nowrap, text_overflow: ellipsis}]
    - type: dialog
      title: Leave?
      text: ${about}
      open: ${asking}
      children:
        - {type: button, id: stay, slot: footer, text: Stay, on_click: asking = false}
