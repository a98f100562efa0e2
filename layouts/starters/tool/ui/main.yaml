# yaml-language-server: $schema=../schemas/layout.schema.json
theme: light
import: item_form.yaml
state: {search: ""}
styles:
  .bar: {padding: [10, 16], flex_shrink: 0, background: $surface}
root:
  type: panel
  children:
    - type: panel
      class: row bar
      children:
        - {type: icon, name: package, size: 22, color: $accent_text}
        - {type: text, class: heading, text: Items, margin_right: 16}
        - {type: text_input, id: search, icon: search, placeholder: Search, width: 240, bind: search}
        - {type: button, id: add, icon: plus, text: New, margin_left: auto, shortcut: mod+n, on_click: add}
        - {type: button, id: save, class: primary, icon: save, text: Save, shortcut: mod+s, on_click: save}
    - {type: panel, class: divider}

    - type: split
      aria_label: Divider
      flex: 1
      value: 0.62
      padding: 16
      gap: 16
      children:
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
          class: card
          children:
            - {type: item_form, id: form, if: editor.chosen, item: "${editor.chosen}", on_delete: delete}
            - {type: text, if: not editor.chosen, class: muted, margin: auto, text: Choose an item to edit it}

    - {type: panel, class: divider}
    - type: panel
      class: row bar
      justify_content: space-between
      children:
        - {type: text, id: status, class: muted, text: "${len(editor.items)} items in ${editor.name}"}
        - {type: switch, text: Dark, on_change: set_theme("dark" if event.value else "light")}
