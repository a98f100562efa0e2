# Beside its props, the look can read `commands`, the options of the menu that is open; `letters`,
# which has each label in three pieces, with its Alt key in the middle; and `shows_letters`.
components:
  menu_bar:
    look: true
    root:
      type: panel
      children:
        - type: panel
          part: item
          for: i, pieces in enumerate(letters)
          key: i
          disabled: ${get(get(options, i), 'disabled', false)}
          focusable: false
          children:
            - {type: text, part: label, if: not shows_letters, text: "${join(pieces, '')}"}
            - {type: text, part: label, if: shows_letters, markup: true, text: "${pieces[0]}[u]${pieces[1]}[/u]${pieces[2]}"}
        - type: panel
          part: extras
          children:
            - {type: slot}
            - {type: menu, part: menu, options: "${commands}", opens_on: none, distance: 2}

styles:
  menu_bar:
    flex_direction: row
    flex_wrap: wrap
    align_items: center
    padding: $space_xs
    background: $surface
    border_width: [0, 0, $line_width, 0]
    border_color: $border
  menu_bar::item:
    justify_content: center
    min_height: $row_height
    padding: [0, 10]
    border_radius: $radius_sm
    text_wrap: nowrap
    pointer_events: all
  menu_bar::item:hover: {background: $hover}
  menu_bar::item:state(expanded): {background: $pressed}
  menu_bar::item:disabled: {color: $text_disabled}
  menu_bar::extras: {flex_direction: row, flex_grow: 1, align_items: center, justify_content: end, gap: $space_sm, padding: [0, $space_xs]}
