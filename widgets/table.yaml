# The class makes the header and each row a grid with a track for each column. A row, your own too,
# has the state `row`; one that can be selected also has `option`, and the one that keys act on
# has `current`. Beside its props, the look can read `first_column` and `last_column`, between which
# `own_row` needs cells, and `tracks` for those cells after one for all that are skipped.
import: [scrollbar.yaml]

components:
  table:
    look: true
    root:
      type: panel
      children:
        - type: panel
          part: header
          children:
            - type: panel
              part: heading
              for: i, column in enumerate(columns)
              key: i
              class: ${'sorted' if column.field == sort_by else ''}
              focusable: true
              tab_index: -1
              cursor: ${'pointer' if column.sortable else 'default'}
              justify_content: ${column.align}
              children:
                - {type: text, part: title, text: "${column.title}"}
                - type: icon
                  part: order
                  if: column.field == sort_by
                  name: ${'arrow-down' if descending else 'arrow-up'}
                - type: panel
                  part: grip
                  if: column.resizable
                  focusable: false
                  children: [{type: panel, part: grip_line, visible: "${i + 1 < len(columns)}"}]
        - {type: scrollbar, part: bar_x}
        - {type: scrollbar, part: bar_y}
        - type: panel
          part: own_row
          for: row in rows
          grid_template_columns: ${tracks}
          children:
            - {type: panel, part: skipped, if: first_column}
            - type: text
              part: cell
              for: column in columns[first_column:last_column]
              key: column.field
              text: ${format(get(row, column.field), column.format)}
              text_align: ${column.align}

styles:
  table:
    overflow: hidden
    background: $surface_sunken
    border: $line_width $border
    border_radius: $radius
  table:state(has-current):focus-visible: {outline_width: 0}

  table::header:
    display: grid
    position: absolute
    z_index: 1
    background: $surface
    border_width: [0, 0, $line_width, 0]
    border_color: $border
  table::heading:
    flex_direction: row
    align_items: center
    gap: $space_xs
    min_width: 0
    min_height: $control_height
    padding: [0, $control_padding]
    color: $text_muted
    font_size: $font_sm
    font_weight: 600
  table::heading:hover: {background: $hover, color: $text}
  table::header > .sorted: {color: $text}
  table::heading:focus-visible: {outline_offset: -2, border_radius: $radius_sm}
  table::title: {min_width: 0, text_wrap: nowrap, text_overflow: ellipsis}
  table::order: {color: $accent_text}
  table::grip:
    position: absolute
    inset: [0, 0, 0, auto]
    width: $space_sm
    padding: [$space_sm, 0]
    align_items: end
    pointer_events: all
    cursor: col-resize
  table:state(rtl)::grip: {left: 0, right: auto}
  table::grip_line: {width: $line_width, flex_grow: 1, background: $border}
  table::grip:hover > *: {width: $focus_width, background: $accent}

  table > :state(row):
    display: grid
    align_items: center
    min_height: $control_height
    border_width: [0, 0, $line_width, 0]
    border_color: $stripe
    font_variant_numeric: tabular-nums
    text_wrap: nowrap
    text_overflow: ellipsis
  table > :state(row) > *: {min_width: 0, margin: [0, $control_padding]}
  table > :state(option):hover: {background: $hover}
  table > :state(option):selected: {background: $selected}
  table:focus-visible > :state(current):
    outline: $focus_width $focus
    outline_offset: -2
    border_radius: $radius_sm
