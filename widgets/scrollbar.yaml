# The bars of everything that scrolls. They lie over the content, and their owner sizes the thumb.
components:
  scrollbar:
    look: true
    doc: A track with a thumb. A control finds it as its part `bar_x` or `bar_y`.
    root:
      type: panel
      visible: false
      focusable: false
      children:
        - {type: panel, part: thumb}

styles:
  scrollbar:
    position: absolute
    z_index: 2
    padding: 2
    pointer_events: all
    cursor: default
  scrollbar:state(vertical): {top: 0, bottom: 0, right: 0}
  scrollbar:state(vertical):state(rtl): {left: 0, right: auto}
  scrollbar:state(horizontal): {left: 0, right: 0, bottom: 0, flex_direction: row}
  scrollbar::thumb:
    flex_shrink: 0
    min_width: $scrollbar_size
    min_height: $scrollbar_size
    border_radius: $radius_full
    background: $scrollbar
  scrollbar:state(vertical)::thumb: {scale: [0.75, 1]}
  scrollbar:state(horizontal)::thumb: {scale: [1, 0.75]}
  scrollbar:hover::thumb, scrollbar:state(held)::thumb: {background: $scrollbar_hover, scale: 1}
