# yaml-language-server: $schema=../schemas/layout.schema.json
theme: light
state: {search: "", layout: null}
root:
  type: panel
  children:
    - type: menu_bar
      on_change: command(event.value)
      options:
        - label: File
          options:
            - {label: Open…, value: open, icon: folder-open, shortcut: mod+o}
            - {label: Save, value: save, icon: save, shortcut: mod+s}
            - {label: Save as…, value: save_as, shortcut: mod+shift+s}
            - "-"
            - {label: Quit, value: quit, shortcut: mod+q}
        - label: Edit
          options:
            - {label: Undo, value: undo, icon: undo-2, shortcut: mod+z, disabled: "${not can_undo()}"}
            - {label: Redo, value: redo, icon: redo-2, shortcut: mod+shift+z, disabled: "${not can_redo()}"}
            - "-"
            - {label: New item, value: add, icon: plus, shortcut: mod+n}
            - {label: Delete item, value: delete, icon: trash-2, disabled: "${not editor.chosen}"}
        - {label: View, dock: desk}

    - type: dock
      id: desk
      bind: layout
      initial: {row: [list, {tabs: [details], size: 360}]}
      children:
        - type: panel
          id: list
          title: Items
          min_width: 320
          padding: 12
          gap: 12
          children:
            - type: panel
              class: row
              flex_shrink: 0
              children:
                - {type: text_input, id: search, icon: search, placeholder: Search, flex: 1, min_width: 0, bind: search, undoable: false}
                - {type: button, id: delete, icon: trash-2, text: Delete, disabled: "${not editor.chosen}", on_click: delete}
                - {type: button, id: add, class: primary, icon: plus, text: New, on_click: add}
            - type: table
              id: table
              aria_label: Items
              rows: ${[item for item in editor.items if lower(search) in lower(item.name)]}
              bind: editor.chosen
              columns:
                - {field: name, title: Name}
                - {field: kind, title: Kind, width: 130}
                - {field: price, title: Price, width: 110, align: end, format: ","}
        - type: scroll
          id: details
          title: Details
          min_width: 220
          padding: 12
          children:
            - {type: form, id: form, if: editor.chosen, of: "${editor.chosen}"}
            - {type: text, if: not editor.chosen, class: muted, margin: auto, text: Choose an item to edit it}

    - type: panel
      class: row
      flex_shrink: 0
      justify_content: space-between
      padding: [6, 12]
      border_top: 1 $border
      children:
        - type: text
          id: status
          class: muted
          text: ${len(editor.items)} items in ${editor.name}${', not saved' if editor.is_modified else ''}
        - {type: switch, text: Dark, on_change: set_theme("dark" if event.value else "light")}
