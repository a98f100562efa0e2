# What color_input, date_input and path_input share: a field beside a button. Beside their props, their looks
# can read `spelling`, the value as text, and bind a field to it.
styles:
  color_input, date_input, path_input: {flex_direction: row, gap: $space_xs}
  color_input::field, date_input::field, path_input::field: {flex: 1 1 auto, width: 128, min_width: 0}
  color_input::button, date_input::button, path_input::button: {width: $control_height, padding: 0}
