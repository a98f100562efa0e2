# A named value with its editor, for the Properties and Theme panes. A `row` is a FieldRow, and
# `field(event, row, "name")` calls `on_name` of the pane that it is from.
components:
  field_text:
    props:
      row: {type: any}
    root:
      type: panel
      class: field-text
      children:
        - type: text_input
          id: typed
          class: ${"bound" if "{" in row.text and "$" in row.text else "token" if startswith(row.text, "$") else ""}
          aria_label: ${row.name}
          value: ${tried[1] if tried[0] == row.key else row.text}
          placeholder: ${row.hint}
          read_only: ${row.is_locked}
          on_change: field(event, row, "type")
          on_click: field(event, row, "click")
          on_key: field(event, row, "key")
          on_submit: field(event, row, "submit")
          on_blur: field(event, row, "leave")
        - type: popup
          class: completions
          if: completing == row.key
          open: true
          modal: false
          placement: bottom-end
          on_close: field(event, row, "dismiss")
          children:
            - type: list
              id: completions
              selection: none
              focusable: false
              height: ${22 * min(len(completions), 9)}
              children:
                - type: panel
                  class: line option ${"current" if i == completion else ""}
                  for: i, option in enumerate(completions)
                  key: i
                  focusable: false
                  on_click: field(event, row, "take", i)
                  children:
                    - {type: panel, class: dab, if: option.swatch, background: "${option.swatch}"}
                    - {type: icon, if: option.icon, name: "${option.icon}"}
                    - {type: text, class: fixed, text: "${option.label}"}
                    - {type: text, class: clipped detail, text: "${option.detail}"}

  field_row:
    props:
      row: {type: any}
    root:
      type: panel
      class: line ${"set" if row.is_set else ""} ${"beaten" if row.is_beaten else ""}
      children:
        - type: panel
          class: line field-name ${"scrubs" if row.numbers and not row.is_locked else ""}
          tooltip: "${row.name}${': ' + row.help if row.help else ''}"
          on_press: field(event, row, "grab")
          on_pointer_move: field(event, row, "drag")
          on_release: field(event, row, "drop")
          children:
            - {type: text, class: clipped, text: "${row.name}", flex: 1}
            - type: button
              class: field-tool bind
              icon: link
              if: row.can_bind and not row.is_locked
              aria_label: Bind ${row.name}
              tooltip: Bind it to the state
              focusable: false
              on_click: field(event, row, "bind")
        - type: color_input
          if: row.editor == "color"
          aria_label: Pick ${row.name}
          value: ${row.swatch or null}
          swatches: ${palette}
          disabled: ${row.is_locked}
          tab_index: -1
          on_change: field(event, row, "tint")
          on_commit: field(event, row, "paint")
          on_close: field(event, row, "give_up")
        - {type: field_text, if: 'row.editor in ["text", "color"]', row: "${row}"}
        - type: checkbox
          if: row.editor == "switch"
          aria_label: ${row.name}
          value: ${(row.text or row.hint) == "true"}
          disabled: ${row.is_locked}
          on_change: field(event, row, "choose")
        - type: dropdown
          if: row.editor == "choice"
          aria_label: ${row.name}
          options: ${row.options}
          value: ${row.text or null}
          placeholder: ${row.hint}
          disabled: ${row.is_locked}
          on_change: field(event, row, "choose")
        - type: panel
          class: segments
          if: row.editor == "segments"
          disabled: ${row.is_locked}
          children:
            - type: button
              class: ${"on" if each.value == row.text else "usual" if each.value == row.hint and not row.text else ""}
              for: each in row.options
              key: each.value
              icon: ${each.icon}
              text: ${"" if each.icon else each.value}
              tooltip: ${each.value if each.icon else ""}
              aria_label: ${row.name} ${each.value}
              on_click: field(event, row, "press", each.value)
        - type: button
          class: field-tool
          icon: rotate-ccw
          aria_label: Reset ${row.name}
          tooltip: Reset
          tab_index: -1
          visible: ${row.is_set and not row.is_locked}
          on_click: field(event, row, "reset")

styles:
  field_row: {height: 26, padding: [0, 10, 0, 8], gap: 3, border_left: 2 transparent}
  field_row.set: {border_left_color: $accent_text}
  .field-name: {width: 36%, max_width: 160, height: 100%, color: $text_muted, pointer_events: all}
  .field-name.scrubs: {cursor: ew-resize}
  field_row.set .field-name: {color: $text}
  field_row.beaten .field-name: {text_decoration: line-through, color: $warning_text}
  .field-text, field_row dropdown, field_row checkbox, .segments: {flex: 1 1 0, min_width: 0}
  .field-text text_input, field_row dropdown, .segments:
    min_height: 22
    padding: [0, 6]
    background: $field
    border: 1 $border
    box_shadow: none
  .field-text text_input:hover, field_row dropdown:hover: {border_color: $field_border}
  .field-text text_input:editing: {border_color: $focus, outline_width: 0}
  .field-text text_input::placeholder, field_row dropdown:state(empty)::label: {color: $unset}
  .field-text text_input.token: {color: $code_class}
  .field-text text_input.bound: {color: $code_id}
  field_row color_input::field: {display: none}
  field_row color_input::button: {width: 22, min_height: 22, padding: 2, background: $field, border_color: $border, box_shadow: none}
  field_row color_input::swatches: {grid_template_columns: "repeat(12, 1fr)", gap: 0}
  field_row color_input::swatch: {height: 20, padding: 1}

  .segments: {flex_direction: row, padding: 1, gap: 1, border_radius: $radius}
  .segments button:
    flex: 1 1 auto
    min_width: 0
    min_height: 18
    padding: 0
    background: transparent
    border_width: 0
    border_radius: 3
    box_shadow: none
    color: $code_faint
    font_size: $font_sm
    font_weight: 400
  .segments button:state(icon-only): {font_size: 13}
  .segments button:hover: {background: $hover, color: $text}
  .segments button.usual: {background: $control, color: $text_muted}
  .segments button.on: {background: $accent, color: $on_accent}

  .field-tool: {width: 17, min_height: 20, flex_shrink: 0, padding: 0, background: transparent, border_width: 0, box_shadow: none, color: $code_faint, font_size: 10}
  .field-tool.bind: {display: none}
  field_row:hover .field-tool.bind: {display: flex}
  .field-tool:hover: {background: $hover, color: $text}

  .completions: {width: 250, padding: 3, border_radius: $radius, font_size: $font_md, text_align: start}
  .completions .option: {height: 22, padding: [0, 12, 0, 6], gap: 6, border_radius: 3, cursor: pointer, pointer_events: all}
  .completions .option:hover: {background: $hover}
  .completions .option.current: {background: $accent, color: $on_accent}
  .completions .detail: {flex: 1, text_align: end, opacity: 0.6, font_size: $font_sm}
  .dab: {width: 12, height: 12, flex_shrink: 0, border: 1 $border_strong, border_radius: 2}

  .field-group: {gap: 0, flex_shrink: 0, border_bottom: 1 $border}
  .field-group::toggle: {margin: 0, padding: [0, 8], min_height: 28, border_radius: 0}
  .field-group::body: {gap: 0, padding_bottom: 6}
  .field-group .count: {margin_right: 14, color: $accent_text, font_size: $font_sm}
