import: [scrollbar.yaml]

components:
  scroll:
    look: true
    root:
      type: panel
      children:
        # It takes the scroll's padding, gap and flex or grid properties.
        - type: panel
          part: content
          position: absolute
          inset: 0
          children: [{type: slot}]
        - {type: scrollbar, part: bar_x}
        - {type: scrollbar, part: bar_y}

styles:
  scroll: {overflow: hidden}
  scroll::content > *: {flex_shrink: 0}
