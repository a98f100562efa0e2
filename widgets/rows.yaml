# What list, table and tree look like while their rows are moved or edited. Their looks can read:
#   mark      null, or where rows will land: `level`, `upright` or `into`, then x, y, width and height
#   notice    null, or why an edit was refused, then its left, top and bottom
styles:
  list > :state(lifted), table > :state(lifted), tree > :state(lifted): {opacity: 0.45}
  list:drop-target > :state(option):hover, table:drop-target > :state(option):hover: {background: transparent}
  tree:drop-target::row:state(option):hover: {background: transparent}
  list::mark, table::mark, tree::mark: {position: absolute, z_index: 1, pointer_events: none}
  list::mark_line, table::mark_line, tree::mark_line:
    position: absolute
    inset: [-1, 0]
    background: $accent_text
    border_radius: $radius_sm
  list::mark_dot, table::mark_dot, tree::mark_dot:
    position: absolute
    left: 0
    top: -3
    width: 6
    height: 6
    background: $accent_text
    border_radius: $radius_sm
  list:state(rtl)::mark_dot, table:state(rtl)::mark_dot, tree:state(rtl)::mark_dot: {left: auto, right: 0}
  list::mark.upright > *: {inset: [0, -1], width: auto, height: auto}
  tree::mark.into: {border: $focus_width $accent_text, border_radius: $radius_sm, background: $accent_soft}
  tree::mark.into > *: {display: none}

  list > :state(in-place), table > :state(in-place), tree > :state(in-place):
    z_index: 1
    padding: [0, 4]
    border_radius: $radius_sm
    outline_width: 0
  list::notice, table::notice, tree::notice:
    position: absolute
    z_index: 2
    max_width: 320
    margin: [$space_xs, $space_xs, $space_xs, 0]
    padding: [$space_xs, $space_sm]
    background: $danger
    color: $on_danger
    border_radius: $radius_sm
    box_shadow: $shadow_popup
    font_size: $font_sm
    pointer_events: none
