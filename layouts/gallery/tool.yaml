components:
  tool_page:
    state:
      arrangement: null
      grid: true
      fox: {size: 160, angle: 0, round: true}
      log: [Opened valley.scene]
    root:
      type: gallery_page
      children:
        - type: panel
          class: well
          flex: 1 0 420
          overflow: hidden
          children:
            - type: menu_bar
              id: menus
              on_change:
                - append(log, "Chose " + event.value)
                - grid = grid != (event.value == "Grid")
                - arrangement = null if event.value == "Reset the panes" else arrangement
              options:
                - label: File
                  options:
                    - {label: New, icon: file}
                    - {label: Open, icon: folder-open, options: [valley.scene, marsh.scene]}
                    - {label: Save, icon: save, shortcut: mod+s}
                - label: View
                  options: [{label: Grid, checked: "${grid}", shortcut: mod+g}, "-", Reset the panes]
            - type: dock
              id: desk
              bind: arrangement
              initial:
                row:
                  - {tabs: [outline, notes], size: 220}
                  - column: [scene, {tabs: [log], size: 130}]
                  - {tabs: [properties], size: 280}
              children:
                - type: tree
                  id: outline
                  title: Outline
                  nodes:
                    - {text: Valley, icon: mountain, open: true, children: [Sky, Hills, River]}
                    - {text: Creatures, icon: paw-print, open: true, children: [Fox, Owl]}
                    - {text: Camera, icon: video}
                - {type: text_area, id: notes, title: Notes, placeholder: A pane keeps its text when it moves}
                - type: panel
                  id: scene
                  title: Scene
                  class: centred stage ${"ruled" if grid else ""}
                  children:
                    - type: image
                      src: art/fox.svg
                      width: ${fox.size}
                      rotate: ${fox.angle}
                      border_radius: ${"50%" if fox.round else 0}
                - type: list
                  id: log
                  title: Log
                  follow: true
                  selectable: true
                  padding: $space_sm
                  children: [{type: text, for: line in log, class: mono muted, text: "${line}"}]
                - type: scroll
                  id: properties
                  title: Properties
                  orientation: vertical
                  padding: $space_md
                  children:
                    - type: form
                      of: ${fox}
                      fields: {size: {min: 32, max: 320}, angle: {min: -180, max: 180}}

styles:
  .stage: {background: $surface_sunken}
  .stage.ruled:
    background:
      - repeating-linear-gradient(to right, $border 0 1px, transparent 1px 32px)
      - repeating-linear-gradient(to bottom, $border 0 1px, transparent 1px 32px)
      - $surface_sunken
