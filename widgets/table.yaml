# The class makes the header and each row a grid with a track for each column. A row, your own too,
# has the state `row`; one that can be selected also has `option`, and the one that keys act on
# has `current`. Beside its props, the look can read `first_column` and `last_column`, between which
# `own_row` needs cells, and `tracks` for those cells after one for all that are skipped. `columns`
# has what is inferred from the rows. `cursor` and `cell_range` are null, or x, y, width and height;
# the cursor's is followed by its class.
import: [scrollbar.yaml, rows.yaml]

components:
  table:
    look: true
    root:
      type: panel
      children:
        - {type: panel, part: cell_range, if: cell_range,
           left: "${cell_range[0]}", top: "${cell_range[1]}", width: "${cell_range[2]}", height: "${cell_range[3]}"}
        - {type: panel, part: cursor, if: cursor, class: "${cursor[4]}",
           left: "${cursor[0]}", top: "${cursor[1]}", width: "${cursor[2]}", height: "${cursor[3]}"}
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
        - {type: panel, part: mark, if: mark, class: "${mark[0]}",
           left: "${mark[1]}", top: "${mark[2]}", width: "${mark[3]}", height: "${mark[4]}",
           children: [{type: panel, part: mark_line}, {type: panel, part: mark_dot}]}
        - {type: panel, part: notice, if: notice, left: "${notice[1]}", top: "${notice[2]}", bottom: "${notice[3]}",
           children: [{type: text, text: "${notice[0]}"}]}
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
              text: ${format(get(row, column.field), column.format, column.missing)}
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
    z_index: 2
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

  table:state(cells) > :state(option):selected: {background: $hover}
  table:state(cells):focus-visible > :state(current): {outline_width: 0}
  table::cursor, table::cell_range: {position: absolute, pointer_events: none}
  table::cell_range: {background: $selected, border: $line_width $accent}
  table::cursor: {border: $line_width $border_strong}
  table::cursor.focused: {border: $focus_width $focus}
  table > :state(in-place): {padding: [0, $control_padding], border_radius: 0}
