# The Theme pane.
import: [../properties.yaml]

components:
  token_pane:
    root:
      type: panel
      min_height: 0
      children:
        - type: panel
          class: property-head
          children:
            - type: panel
              class: line
              gap: 8
              children:
                - {type: text_input, icon: search, placeholder: Search, bind: token_search, undoable: false}
                - {type: text, class: clipped place, if: not token_lock, text: "Saved in ${token_note}", max_width: 55%}
            - {type: text, class: lock, if: token_lock, text: "${token_lock}"}
        - type: scroll
          orientation: vertical
          flex: 1
          children:
            - type: disclosure
              class: field-group tokens
              for: group in token_groups
              key: group.title
              text: ${group.title}
              open: ${bool(group.is_open)}
              on_show: fold_tokens(group.title, true)
              on_close: fold_tokens(group.title, false)
              children:
                - {type: text, class: count, slot: header, if: group.set_count and not group.is_open, text: "${group.set_count} set"}
                - {type: field_row, for: row in group.rows, key: row.key, row: "${row}"}
        - type: panel
          class: bar
          if: not token_lock
          border_width: [1, 0, 0, 0]
          children:
            - {type: text_input, icon: plus, flex: 1, aria_label: Add a token, placeholder: "name: value", on_submit: add_token}

styles:
  .tokens .field-name: {width: 42%}
