# The rows are the list's own children. Each has the state `row`; one that can be selected also has
# `option`, and the one that keys act on has `current`.
import: [scrollbar.yaml, rows.yaml]

components:
  list:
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

styles:
  list: {overflow: hidden}
  list:state(has-current):focus-visible: {outline_width: 0}
  list > :state(option): {padding: [$space_xs, $control_padding], border_radius: $radius_sm}
  list > :state(option):hover: {background: $hover}
  list > :state(option):selected: {background: $selected}
  list:state(grid) > :selected: {outline: $focus_width $accent, outline_offset: -2}
  list:state(grid):focus-visible > :state(current), list:focus-visible > :state(current):
    outline: $focus_width $focus
    outline_offset: -2
