# What text_input, text_area and number_input look like. Beside their props, their looks can read:
#   empty, active            whether there is no text, and whether there is a caret
#   caret, blink             its x, y and height from the corner of the part `text`; and 1 or 0
#   selection, underlines    lists of x, y, width and height, from the same corner
styles:
  text_input, text_area, number_input:
    text_transform: none
    background: $field
    border: $line_width $field_border
    border_radius: $radius
    color: $text
    text_align: start
    cursor: text
  text_input, number_input:
    flex_direction: row
    align_items: center
    gap: $space_sm
    min_height: $control_height
    padding: [0, $control_padding]
  text_input:hover, text_area:hover, number_input:hover: {border_color: $field_border_hover}
  text_input:state(read-only), text_area:state(read-only), number_input:state(read-only):
    background: transparent
    border_color: $control_border
  text_input:editing, text_area:editing, number_input:editing:
    border_color: $focus
    outline: $line_width $focus
    outline_offset: 0
  text_input:invalid, text_area:invalid, number_input:invalid: {border_color: $danger_text}
  text_input:invalid:editing, text_area:invalid:editing, number_input:invalid:editing:
    outline: $line_width $danger_text
  text_input:disabled, text_area:disabled, number_input:disabled: {opacity: $disabled_opacity}

  # The clip is a little larger than the line, to leave room for the caret and for tall letters.
  text_input::view, number_input::view: {flex_grow: 1, min_width: 0, overflow: hidden, margin: [-4, -2], padding: [4, 2]}
  text_input::placeholder, number_input::placeholder: {left: 2, right: 2, top: 4, text_wrap: nowrap, text_overflow: ellipsis}
  text_area::view: {min_width: 0}
  text_input::placeholder, text_area::placeholder, number_input::placeholder: {position: absolute, color: $placeholder}
  text_input::selection, text_area::selection, number_input::selection: {position: absolute, background: $selection}
  text_input::underline, text_area::underline, number_input::underline:
    position: absolute
    border_bottom_width: $line_width
    border_color: $caret
  text_input::caret, text_area::caret, number_input::caret: {position: absolute, left: 0, top: 0, width: $line_width, background: $caret}
