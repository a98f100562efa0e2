# It paints itself, with its numbers in its `color` and font.
components:
  color_bar:
    look: true
    root: {type: panel}

styles:
  color_bar: {color: $text_muted, font_size: $font_xs, direction: ltr}
