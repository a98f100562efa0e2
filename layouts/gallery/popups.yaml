components:
  popups_page:
    state: {asking: false, journal: false, filters: false, grid: true, calling: Ranger, room: null, last: nothing}
    root:
      type: gallery_page
      children:
        - type: panel
          class: band
          children:
            - type: section
              heading: Dropdowns
              justify_content: space-between
              children:
                - type: labelled
                  label: Calling
                  children:
                    - type: dropdown
                      aria_label: Calling
                      bind: calling
                      options: [Bard, Druid, Knight, {label: Necromancer, disabled: true}, Ranger, Rogue]
                - type: labelled
                  label: Type to search 1,000 rooms
                  children:
                    - type: dropdown
                      bind: room
                      placeholder: Choose a room
                      options: ${[side + " " + str(n) for side in ["East", "North", "South", "West"] for n in range(1, 251)]}
                - type: labelled
                  label: Disabled
                  children: [{type: dropdown, aria_label: Realm, options: [Underworld], value: Underworld, disabled: true}]
            - type: section
              class: double
              heading: Menus
              note: You chose ${last}
              children:
                - type: panel
                  class: wrap
                  children:
                    - type: button
                      id: game
                      icon: menu
                      text: Game
                      children:
                        - type: menu
                          on_change: last = event.value
                          options:
                            - {label: New game, icon: file-plus, shortcut: mod+n}
                            - {label: Save, icon: save, shortcut: mod+s}
                            - {label: Load, icon: folder-open, options: [The old mill, Fern hollow, {label: Older, options: [Prologue, Tutorial]}]}
                            - {label: Share, icon: share-2, disabled: true}
                            - "-"
                            - {label: Delete save, icon: trash-2, danger: true}
                    - type: button
                      icon: eye
                      text: View
                      children:
                        - type: menu
                          on_change: [last = event.value, grid = grid != (event.value == "Border")]
                          options: [{label: Border, checked: "${grid}"}, "-", Zoom in, Zoom out]
                    - type: button
                      icon: funnel
                      text: Filters
                      on_click: filters = true
                      children:
                        - type: popup
                          aria_label: Filters
                          open: ${filters}
                          children:
                            - {type: checkbox, text: Weapons, value: true}
                            - {type: checkbox, text: Potions}
                            - {type: slider, text: Price, value: 0.4}
                - type: panel
                  id: field
                  class: well centred
                  flex_grow: 1
                  min_height: 110
                  gap: $space_sm
                  border_color: ${"$border" if grid else "transparent"}
                  color: $text_muted
                  focusable: true
                  aria_label: Field with a context menu
                  children:
                    - {type: icon, name: mouse-pointer-click, size: 24}
                    - {type: prompt, action: context_menu, text: "or right-click, or hold a finger here"}
                    - type: menu
                      on_change: last = event.value
                      options:
                        - {label: Walk here, icon: footprints}
                        - {label: Dig, icon: shovel, shortcut: d}
                        - {label: Build, icon: hammer, options: [Fence, Well, Tower]}
        - type: panel
          class: band
          children:
            - type: section
              heading: Dialogs and windows
              children:
                - {type: text, class: muted note, text: "A dialog holds the focus until it closes. A window moves, resizes and lets play go on."}
                - {type: button, id: ask, icon: message-square-warning, text: Open a dialog, on_click: asking = true}
                - {type: button, id: read, icon: app-window, text: Open a window, on_click: journal = true}
            - type: section
              heading: Toasts
              children:
                - {type: text, class: muted note, text: "They stack, wait while you read them, and leave by themselves."}
                - type: panel
                  display: grid
                  grid_template_columns: 1fr 1fr
                  gap: $space_sm
                  children:
                    - {type: button, text: Info, on_click: 'toast("Wren has joined the party.")'}
                    - {type: button, text: Success, on_click: 'toast("The old mill", title="Quest complete", tone="success")'}
                    - {type: button, text: Warning, on_click: 'toast("Your bag is nearly full.", tone="warning")'}
                    - {type: button, text: Danger, on_click: 'toast("Connection lost.", tone="danger", action="Retry")'}
            - type: section
              heading: Tooltips
              children:
                - {type: text, class: muted note, text: "Rest the pointer or the focus. One may be a line of text, or any widgets."}
                - {type: button, icon: info, text: Plain, tooltip: Any widget takes a tooltip}
                - type: button
                  id: blade
                  icon: sword
                  text: Ember blade
                  children:
                    - type: tooltip
                      class: card
                      width: 240
                      color: $text
                      delay: 0.15
                      children:
                        - {type: text, class: heading, color: $warning_text, text: Ember blade}
                        - {type: text, class: caption, text: Legendary sword}
                        - {type: panel, class: divider, margin: [4, 0]}
                        - {type: text, markup: true, text: "[icon=swords] [b]42[/b] damage[br][icon=flame] Burns for [b]3[/b] turns"}

        - type: dialog
          title: Abandon this quest?
          text: The miller will not wait for ever. You keep what you have found, but the trail will go cold.
          open: ${asking}
          children:
            - {type: checkbox, text: Do not ask again}
            - {type: button, slot: footer, text: Keep going, autofocus: true, on_click: asking = false}
            - {type: button, slot: footer, class: danger, text: Abandon, on_click: [asking = false, 'toast("Quest abandoned.")']}
        - type: window
          title: Journal
          width: 340
          top: 150
          right: 60
          open: ${journal}
          children:
            - {type: text, class: muted, text: "Drag the bar or an edge. With keys or a pad, accept on the bar moves it, and again resizes it."}
            - {type: checkbox, text: Find the miller, value: true}
            - {type: checkbox, text: Light the lantern}

styles:
  .note: {flex_grow: 1, line_height: 1.45}
