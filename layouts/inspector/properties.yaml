# The Properties, Styles and Computed pages.
import: [fields.yaml]

components:
  # One band of the box model that can be edited, with the next inside it.
  field_ring:
    props:
      caption: ""
      sides: {type: any}
    root:
      type: panel
      children:
        - {type: text, class: legend, text: "${caption}"}
        - {type: field_text, row: "${sides[0]}"}
        - type: panel
          class: line
          align_self: stretch
          children:
            - {type: field_text, row: "${sides[3]}"}
            - {type: slot}
            - {type: field_text, row: "${sides[1]}"}
        - {type: field_text, row: "${sides[2]}"}

  property_pane:
    root:
      type: panel
      min_height: 0
      children:
        - type: panel
          class: property-head
          if: property_head
          children:
            - type: panel
              class: line
              gap: 6
              children:
                - type: dropdown
                  aria_label: What to edit
                  tooltip: Edits go to ${property_head.file}
                  options: ${property_head.targets}
                  value: ${property_head.target}
                  on_change: edit_target(event.value)
                - {type: text_input, icon: search, placeholder: Search, bind: property_search, undoable: false}
                - type: button
                  class: tool ${"on" if only_set else ""}
                  icon: list-filter
                  tooltip: Show only what is set
                  on_click: only_set = not only_set
            - type: panel
              class: segments
              flex: none
              children:
                - type: button
                  class: ${("on" if name else "usual") if name == property_head.state else ""}
                  for: name in property_head.states
                  text: ${":" + name if name else "normal"}
                  on_click: edit_state(name)
            - {type: text, class: lock, if: property_head.lock, text: "${property_head.lock}"}
        - type: scroll
          orientation: vertical
          flex: 1
          children:
            - type: disclosure
              class: field-group
              for: group in property_groups
              key: group.title
              text: ${group.title}
              open: ${bool(group.is_open)}
              on_show: fold_group(group.title, true)
              on_close: fold_group(group.title, false)
              children:
                - {type: text, class: count, slot: header, if: group.set_count and not group.is_open, text: "${group.set_count} set"}
                - type: field_ring
                  class: margin-ring
                  if: group.box
                  caption: margin
                  sides: ${group.box.margin}
                  children:
                    - type: field_ring
                      class: border-ring
                      caption: border
                      sides: ${group.box.border_width}
                      children:
                        - type: field_ring
                          class: padding-ring
                          caption: padding
                          sides: ${group.box.padding}
                          children:
                            - {type: text, class: content-size clipped, text: "${group.box.content}"}
                - {type: field_row, for: row in group.rows, key: row.key, row: "${row}"}
                - type: button
                  class: tool more
                  if: group.hidden or group.shows_all
                  text: ${"Fewer" if group.shows_all else str(group.hidden) + " more"}
                  on_click: show_all(group.title)
            - type: text
              class: faint
              if: not property_groups
              text: ${"No property matches" if property_head else "A slot has no properties"}
              padding: 16
              text_align: center

  # A value, which Enter writes to its file. `section` is null on the Computed page.
  value_field:
    props:
      row: {type: any}
      section: {type: any}
    root:
      type: panel
      class: line
      flex: 1
      min_width: 0
      children:
        - {type: panel, class: swatch, if: row.swatch, background: "${row.swatch}"}
        - {type: text, class: clipped, if: row.is_locked, text: "${row.text}", margin_left: 4}
        - type: text_input
          if: not row.is_locked
          aria_label: ${row.name}
          value: ${row.text}
          on_submit: write(event, row.name, section)
          on_blur: restore(event, row.text)
          on_back: restore(event, row.text)
        - {type: text, class: clipped faint note, if: row.note, text: "${row.note}"}

  styles_page:
    root:
      type: scroll
      class: code
      orientation: vertical
      children:
        - type: panel
          id: states
          class: bar
          children:
            - type: button
              class: chip ${"on" if name in states else ""} ${"forced" if name in forced else ""}
              for: name in ["hover", "pressed", "focus", "focus-visible"]
              text: :${name}
              tooltip: Hold this state
              on_click: force(name)
            - type: text
              class: chip on
              for: name in states
              if: name not in ["hover", "pressed", "focus", "focus-visible"]
              text: :${name}
        - type: panel
          for: section in sections
          key: section.key
          children:
            - type: text
              class: heir clipped
              if: section.inherited_from
              text: Inherited from ${section.inherited_from}
            - type: panel
              class: section
              children:
                - type: panel
                  class: line
                  gap: 6
                  height: 20
                  children:
                    - {type: text, class: clipped, text: "${section.title}", color: $code_id}
                    - {type: panel, class: spacer}
                    - {type: icon, class: faint, if: section.is_locked and section.place, name: lock, size: 10}
                    - {type: text, class: place fixed, text: "${section.place}", tooltip: "${section.path}"}
                - type: panel
                  class: line property ${"beaten" if row.is_beaten else ""}
                  for: row in section.rows
                  key: row.name
                  children:
                    - {type: text, class: name fixed, text: "${row.name}:", tooltip: "${row.place}"}
                    - {type: value_field, row: "${row}", section: "${section.number}"}
                - type: text_input
                  class: adder
                  if: not section.is_locked
                  aria_label: Add a property
                  placeholder: "+ name: value"
                  on_submit: add(event, section.number)

  # One band of the box model, with the next inside it.
  ring:
    props:
      caption: ""
      sides: {type: any}
    root:
      type: panel
      class: ring
      children:
        - {type: text, class: legend, text: "${caption}"}
        - {type: text, text: "${sides[0]}"}
        - type: panel
          class: line
          children:
            - {type: text, class: side, text: "${sides[3]}"}
            - {type: slot}
            - {type: text, class: side, text: "${sides[1]}"}
        - {type: text, text: "${sides[2]}"}

  computed_page:
    root:
      type: scroll
      orientation: vertical
      children:
        - type: panel
          id: diagram
          children:
            - type: ring
              if: box
              caption: margin
              sides: ${box.margin}
              background: $margin
              children:
                - type: ring
                  caption: border
                  sides: ${box.border}
                  background: $border_band
                  children:
                    - type: ring
                      caption: padding
                      sides: ${box.padding}
                      background: $padding
                      children:
                        - {type: text, class: content, text: "${box.content}"}
            - {type: text, class: faint code, if: box, text: "${box.at}"}
        - type: panel
          class: bar
          padding_right: 14
          children:
            - {type: text_input, id: filter, icon: search, placeholder: Filter, flex: 1, bind: filter}
            - {type: checkbox, id: defaults, text: Defaults, bind: defaults}
        - type: panel
          class: code
          padding: [4, 0]
          children:
            - type: panel
              class: line property listed
              for: row in computed
              key: row.name
              children:
                - {type: text, class: name clipped, text: "${row.name}", width: 44%, flex_shrink: 0}
                - {type: value_field, row: "${row}", section: null}
                - {type: text, class: place fixed, text: "${row.place}"}

styles:
  .property-head: {flex_shrink: 0, gap: 6, padding: [8, 10], border_bottom: 1 $border}
  .property-head dropdown: {flex: 5 1 0, min_width: 0}
  .property-head text_input: {flex: 4 1 0, min_width: 0, gap: 4, padding: [0, 6]}
  .property-head .lock: {color: $warning_text, font_size: $font_sm}
  .field-group button.more: {align_self: start, min_height: 20, margin_left: 6, color: $unset, font_size: $font_sm, font_weight: 400}
  field_ring: {flex: 1 1 auto, min_width: 0, align_items: center, border_radius: 3}
  field_ring .legend: {position: absolute, left: 5, top: 3, font_size: 10}
  field_ring .field-text: {flex: none, width: 34}
  field_ring > .field-text: {width: 72}
  field_ring .field-text text_input: {min_height: 19, padding: [0, 1], background: transparent, border_color: transparent, font_size: $font_sm, text_align: center}
  field_ring .field-text text_input:editing: {background: $field}
  .margin-ring: {flex: none, margin: [2, 14, 6, 10], background: "#f6b26b14", border: "1 dashed #f6b26b60", color: $margin}
  .border-ring: {background: "#ffe59914", border: "1 #ffe59950", color: $border_band}
  .padding-ring: {background: "#93c47d20", border: "1 dashed #93c47d60", color: $padding}
  .content-size: {flex: 1, padding: [3, 0], background: "#6fa8dc30", border_radius: 2, color: $content, font_size: $font_sm, text_align: center}

  .section: {padding: [4, 14, 4, 10], border_width: [0, 0, 1, 0], border_color: $border}
  .heir: {padding: [4, 10], background: $surface, color: $text_muted, font_family: $font, font_size: $font_sm}
  .place: {color: $code_faint, font_family: $font, font_size: $font_sm}
  "#states": {gap: 3, flex_wrap: wrap}
  .chip: {min_height: 0, padding: [1, 5], border_width: 0, border_radius: 3, box_shadow: none, background: transparent, color: $code_faint, font_size: 10.5, font_weight: 400}
  button.chip:hover: {background: $hover}
  .chip.on: {background: $accent_soft, color: $accent_text}
  button.chip.forced: {background: $accent, color: $on_accent}
  .property: {height: 18, padding_left: 12, gap: 2}
  .property.listed: {height: 20, padding: [0, 14, 0, 10]}
  .property:hover: {background: $stripe}
  .property .name: {color: $code_name}
  .property.beaten: {text_decoration: line-through, opacity: 0.55}
  .note: {max_width: 40%, margin_left: 6, flex_shrink: 0}
  .swatch: {width: 10, height: 10, flex_shrink: 0, margin_left: 4, border: 1 $border_strong, border_radius: 2}
  .property text_input, .adder:
    flex: 1 1 auto
    min_width: 0
    min_height: 18
    padding: [0, 3]
    background: transparent
    border_color: transparent
    border_radius: 3
  .property text_input: {flex_basis: 0}
  .property text_input:hover, .adder:hover: {border_color: $control_border}
  .property text_input:editing, .adder:editing: {background: $field, border_color: $focus, outline_width: 0, text_decoration: none}
  .adder: {margin_left: 8, opacity: 0.55}
  .adder:hover, .adder:editing: {opacity: 1}

  "#diagram": {align_items: center, gap: 6, padding: [12, 0, 8, 0], border_width: [0, 0, 1, 0], border_color: $border}
  .ring:
    align_items: center
    padding: [2, 0]
    gap: 2
    border: "1 #00000066"
    border_radius: 2
    color: "#16181d"
    font_size: $font_sm
    text_wrap: nowrap
  .ring .legend: {position: absolute, left: 4, top: 2, font_size: 10, color: "#16181dbb"}
  .ring .side: {min_width: 30, padding: [0, 4], text_align: center}
  .ring .content: {min_width: 84, padding: [3, 8], text_align: center, background: $content, border: "1 #00000066"}
