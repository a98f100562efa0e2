# The row is repeated for every node that shows, and can read `depth`, `is_branch` and `is_open`.
import: [scrollbar.yaml, rows.yaml]

components:
  tree:
    look: true
    root:
      type: panel
      children:
        - {type: scrollbar, part: bar_x}
        - {type: scrollbar, part: bar_y}
        - {type: panel, part: mark, if: mark, class: "${mark[0]}",
           left: "${mark[1]}", top: "${mark[2]}", width: "${mark[3]}", height: "${mark[4]}",
           children: [{type: panel, part: mark_line}, {type: panel, part: mark_dot}]}
        - {type: panel, part: notice, if: notice, left: "${notice[1]}", top: "${notice[2]}", bottom: "${notice[3]}",
           children: [{type: text, text: "${notice[0]}"}]}
        - type: panel
          part: row
          for: node in nodes
          children:
            - {type: panel, part: indent, width: "${depth * indent}"}
            - type: panel
              part: arrow
              visible: ${is_branch}
              children:
                - {type: icon, name: "${'chevron-down' if is_open else 'chevron-right'}"}
            - type: slot
              name: label
              children:
                - {type: icon, part: icon, if: "get(node, 'icon')", name: "${get(node, 'icon')}"}
                - {type: text, part: label, text: "${get(node, text_field, node)}"}

styles:
  tree: {overflow: hidden, padding: $space_xs}
  tree:state(has-current):focus-visible: {outline_width: 0}
  tree::row:
    flex_direction: row
    align_items: center
    min_height: $row_height
    padding: [0, $space_sm, 0, 0]
    border_radius: $radius_sm
  tree:state(rtl)::row: {padding: [0, 0, 0, $space_sm]}
  tree::row:state(option):hover: {background: $hover}
  tree::row:state(option):selected: {background: $selected}
  tree:focus-visible > :state(current): {outline: $focus_width $focus, outline_offset: -2}
  tree::indent: {flex_shrink: 0}
  tree::arrow:
    flex_shrink: 0
    width: $space_xl
    align_self: stretch
    align_items: center
    justify_content: center
    color: $text_muted
    cursor: pointer
  tree::arrow:hover: {color: $text}
  tree:state(rtl)::arrow: {scale: [-1, 1]}
  tree::icon: {margin_right: $space_sm, color: $text_muted}
  tree:state(rtl)::icon: {margin_left: $space_sm, margin_right: 0}
  tree::row:selected > icon: {color: $accent_text}
  tree::label: {flex_grow: 1, min_width: 0, text_wrap: nowrap, text_overflow: ellipsis}
