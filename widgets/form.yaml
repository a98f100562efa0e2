# Beside its props, the look can read `rows`, each a FormRow of grove_ui/controls/forms/form_row.py; `is_list`, whether
# rows can be moved and removed; `can_add`; `unshown`, a count of further rows; and `whole.error`.
# The form records its own steps for undo, so its editors do not.
# They bind through `rows[i]`, since a keyed `row` would count as the same record when `of` is another object.
components:
  form:
    look: true
    root:
      type: panel
      children:
        - type: panel
          part: row
          for: i, row in enumerate(rows)
          key: row.number
          children:
            - type: panel
              part: line
              if: row.editor != 'form'
              class: ${'item' if is_list else ''}
              children:
                - {type: text, part: label, text: "${row.label}"}
                - type: panel
                  part: content
                  children:
                    - type: panel
                      part: editors
                      children:
                        - type: slider
                          part: slider
                          if: row.has_slider
                          focusable: false   # the number beside it takes the keys for both
                          <<: &sliding
                            <<: &chosen
                              bind: rows[i].cell.value
                              undoable: false
                              aria_label: ${row.label}
                              disabled: ${row.locked}
                            min: ${row.min}
                            max: ${row.max}
                            step: ${row.step}
                            logarithmic: ${row.logarithmic}
                        - type: number_input
                          part: editor
                          if: row.editor == 'number_input'
                          class: ${'readout' if row.has_slider else ''}
                          <<: &numeric
                            <<: &typed
                              bind: rows[i].cell.value
                              undoable: false
                              aria_label: ${row.label}
                              read_only: ${row.locked}
                            min: ${row.min}
                            max: ${row.max}
                            step: ${row.step}
                            decimals: ${row.decimals}
                            unit: ${row.unit}
                          placeholder: ${row.placeholder}
                          steppers: ${not row.has_slider}
                          scrub: true
                        - {type: text_input, part: editor, if: row.editor == 'text_input', <<: *typed, bind: "rows[i].cell.text",
                           placeholder: "${row.placeholder}", password: "${row.password}"}
                        - {type: checkbox, part: editor, if: row.editor == 'checkbox', <<: *chosen}
                        - {type: dropdown, part: editor, if: row.editor == 'dropdown', <<: *chosen, options: "${row.options}"}
                        - type: panel   # one test keeps most rows from building any of these
                          part: editors
                          if: row.editor not in ('number_input', 'text_input', 'checkbox', 'dropdown')
                          children:
                            - {type: slider, part: editor, if: row.editor == 'slider', <<: *sliding}
                            - {type: vector_input, part: editor, if: row.editor == 'vector_input', <<: *numeric, labels: "${row.labels}"}
                            - {type: text_area, part: editor, if: row.editor == 'text_area', <<: *typed, bind: "rows[i].cell.text",
                               placeholder: "${row.placeholder}", rows: 3, max_rows: 10}
                            - {type: color_input, part: editor, if: row.editor == 'color_input', <<: *typed,
                               placeholder: "${row.placeholder}", swatches: "${row.swatches}", alpha: "${row.alpha}"}
                            - {type: date_input, part: editor, if: row.editor == 'date_input', <<: *typed,
                               placeholder: "${row.placeholder}", min: "${row.min}", max: "${row.max}"}
                            - {type: path_input, part: editor, if: row.editor == 'path_input', <<: *typed,
                               placeholder: "${row.placeholder}", mode: "${row.mode}", filters: "${row.filters}"}
                            - {type: switch, part: editor, if: row.editor == 'switch', <<: *chosen}
                            - {type: radio_group, part: editor, if: row.editor == 'radio_group', <<: *chosen, class: segmented,
                               options: "${row.options}"}
                            - {type: text, part: note, if: not row.editor, text: "${row.note}  ${row.cell.summary}"}
                            - {type: button, part: create, if: row.can_create, class: ghost small, icon: plus,
                               text: "${t('form.create', default='Create')}"}
                        - &tools
                          type: panel
                          part: tools
                          if: is_list or row.can_clear
                          children:
                            - {type: button, part: clear, if: row.can_clear and not is_list, class: ghost small, icon: x,
                               aria_label: "${t('form.clear', default='Clear')} ${row.label}"}
                            - {type: button, part: up, if: is_list, class: ghost small, icon: arrow-up, disabled: "${i == 0}",
                               aria_label: "${t('form.up', default='Move up')} ${row.label}"}
                            - {type: button, part: down, if: is_list, class: ghost small, icon: arrow-down,
                               disabled: "${i == len(rows) + unshown - 1}",
                               aria_label: "${t('form.down', default='Move down')} ${row.label}"}
                            - {type: button, part: remove, if: is_list, class: ghost small, icon: x,
                               aria_label: "${t('form.remove', default='Remove')} ${row.label}"}
                    - {type: panel, part: error, if: row.cell.error, children: [{type: text, text: "${row.cell.error}"}]}
                    - {type: text, part: description, if: row.description, text: "${row.description}"}
            - type: disclosure
              part: group
              if: row.editor == 'form'
              text: ${(is_list and row.cell.title) or row.label}
              open: ${row.cell.open}
              children:
                - {type: text, part: summary, slot: header, if: not is_list, text: "${row.cell.summary}"}
                - {<<: *tools, slot: header}
                - {type: text, part: description, if: row.description, text: "${row.description}"}
                - {type: form, part: editor, class: nested, of: "${row.cell}", fields: "${row.fields}",
                   read_only: "${row.locked}", aria_label: "${row.label}"}
        - {type: panel, part: error, if: whole and whole.error, children: [{type: text, text: "${whole.error}"}]}
        - {type: button, part: more, if: unshown, class: ghost small,
           text: "${t('form.more', default='Show more')} (${unshown:,})"}
        - {type: button, part: add, if: can_add, class: ghost small, icon: plus, text: "${t('form.add', default='Add')}"}

styles:
  form: {gap: 6}
  form.nested: {margin_left: 7, padding_left: $space_md, border_left: $line_width $border}
  form.nested:state(rtl): {margin: [0, 7, 0, 0], padding: [0, $space_md, 0, 0], border_left_width: 0, border_right: $line_width $border}
  form::line: {flex_direction: row, align_items: start, gap: [$space_xs, $space_sm]}
  form:state(narrow)::line: {flex_direction: column, align_items: stretch}
  form:state(narrow)::line.item: {flex_direction: row}
  form::label:
    width: clamp(72px, 32%, 180px)
    flex_shrink: 0
    padding_top: calc(($control_height * 1px - 1.25em) / 2)
    line_height: 1.25
    color: $text_muted
  form:state(narrow)::label: {width: auto, padding_top: $space_xs}
  form::line.item > ::label: {width: auto, min_width: 1.2em, font_variant_numeric: tabular-nums}
  form::content: {flex: 1 1 auto, width: 160, min_width: 0, gap: $space_xs}
  # It keeps its `width`, or a form that is sized by its content would grow out of being narrow.
  form:state(narrow)::content: {min_width: 100%, max_width: 100%}
  form:state(narrow)::line.item > ::content: {min_width: 0}
  form::editors: {flex_direction: row, align_items: center, gap: $space_xs, min_height: $control_height}
  form::editors > ::editor, form::editors > ::editors, form::slider, form::note: {flex: 1 1 0, min_width: 0}
  form::editors > ::editor.readout: {flex: 0 1 5.5em, padding: [0, $space_sm], gap: $space_xs}
  form::note, form::summary: {color: $text_muted, text_wrap: nowrap, text_overflow: ellipsis}
  form::summary: {max_width: 50%, font_size: $font_sm}
  form::description: {font_size: $font_sm, color: $text_muted, margin_bottom: 2}
  form::error: {font_size: $font_sm, color: $danger_text}
  form::tools: {flex_direction: row, flex_shrink: 0}
  form::clear, form::up, form::down, form::remove: {width: $space_xl, padding: 0, color: $text_muted}
  form::add, form::more, form::create: {color: $accent_text}
  form::add, form::more: {align_self: start}
  form::group: {gap: $space_xs}
