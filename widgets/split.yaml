# The divider lies over the gap between the children, and is wider than its line so that it is easy
# to grab. It has the state `held` while arrows move it.
components:
  split:
    look: true
    root:
      type: panel
      children:
        - type: slot
        - type: panel
          part: divider
          focusable: true
          children: [{type: panel, part: line}]

styles:
  split: {flex_direction: row, gap: $line_width}
  split:state(vertical): {flex_direction: column}
  split > *: {min_width: 0, min_height: 0, overflow: hidden}
  split::divider:
    position: absolute
    inset: [0, auto, 0, 0]
    width: $space_sm
    align_items: center
    overflow: visible
    cursor: col-resize
  split:state(vertical)::divider:
    inset: [0, 0, auto, 0]
    width: auto
    height: $space_sm
    flex_direction: row
    cursor: row-resize
  split::line: {flex_grow: 1, min_width: $line_width, min_height: $line_width, background: $border}
  split::divider:hover > *: {min_width: 3, min_height: 3, background: $border_strong}
  split::divider:focus-visible: {outline_width: 0}
  split::divider:focus-visible > *: {min_width: 3, min_height: 3, background: $focus}
  split::divider:pressed > *: {min_width: 3, min_height: 3, background: $accent}
  split::divider:focus-visible:state(held) > *: {min_width: 5, min_height: 5, background: $accent}
