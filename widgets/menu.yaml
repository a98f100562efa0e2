# Beside its props, the look can read `has_marks`: whether any option has an icon or a tick. Each
# option also has `separator`, and `hint`, which is its shortcut as text.
components:
  menu:
    look: true
    root:
      type: panel
      children:
        - type: scroll
          part: scroll
          if: open
          orientation: vertical
          children:
            - type: panel
              part: item
              for: i, option in enumerate(options)
              key: i
              class: ${"separator" if option.separator else "danger" if option.danger else ""}
              disabled: ${option.disabled}
              focusable: true
              children:
                - type: icon
                  part: icon
                  if: has_marks and not option.separator
                  name: ${"check" if option.checked else option.icon}
                - {type: text, part: label, if: option.label, text: "${option.label}"}
                - {type: text, part: hint, if: option.hint, text: "${option.hint}"}
                - {type: icon, part: arrow, if: option.options, name: chevron-right}
                - type: menu
                  part: submenu
                  if: option.options
                  options: ${option.options}
                  placement: end-start
                  distance: 2
            - {type: slot}

styles:
  menu:
    min_width: 180
    max_width: 100%
    padding: $space_xs
    background: $surface_raised
    border: $line_width $border
    border_radius: $radius
    box_shadow: $shadow_popup
    color: $text
    font_size: $font_md
    font_weight: 400
    text_align: start
    cursor: default
    pointer_events: auto
  menu:open: {enter: menu_in $duration_fast ease-out, exit: fade_out $duration_fast}
  menu::item:
    flex_direction: row
    align_items: center
    gap: $space_sm
    min_height: $row_height
    padding: [0, $space_sm]
    border_radius: $radius_sm
    cursor: pointer
  menu::label: {flex_grow: 1, text_wrap: nowrap, text_overflow: ellipsis}
  menu::hint: {padding: [0, $space_xs], font_size: $font_sm, text_wrap: nowrap, direction: ltr}
  menu::hint, menu::icon, menu::arrow: {opacity: 0.75}
  menu:state(rtl)::arrow: {scale: [-1, 1]}
  menu::item.danger: {color: $danger_text}
  menu::item:state(expanded): {background: $pressed}
  menu::item:focus: {background: $accent, color: $on_accent, outline_width: 0}
  menu::item.danger:focus: {background: $danger, color: $on_danger}
  menu::item:disabled: {color: $text_disabled}
  menu::item.separator: {min_height: $line_width, margin: [$space_xs, 0], background: $border}

animations:
  menu_in: {from: {opacity: 0, translate: [0, -4]}}
