# The library, the outline, the data, the file's text and the problems.
import: canvas.yaml

components:
  library_pane:
    root:
      type: panel
      min_width: 120
      children:
        - type: panel
          padding: [8, 8, 4, 8]
          gap: 6
          flex_shrink: 0
          children:
            - type: radio_group
              id: shelves
              class: segmented
              aria_label: Shelf
              bind: shelf
              options: [{label: Widgets, value: widgets}, {label: Project, value: project}, {label: Icons, value: icons}]
            - {type: text_input, id: search, icon: search, placeholder: Search, bind: sought}
        - type: list
          id: tiles
          class: ${shelf}
          aria_label: Library
          columns: auto
          gap: 2
          padding: [2, 8, 8, 8]
          on_activate: library_add(event.item)
          children:
            - type: panel
              class: tile
              for: entry in entries
              min_width: ${34 if shelf == "icons" else 82}
              drag: ${entry}
              aria_label: ${entry.title}
              tooltip: ${entry.hint}
              on_drag_start: carry(entry)
              on_drag_end: carry()
              children:
                - type: panel
                  class: picture
                  children:
                    - {type: image, if: entry.has_picture, src: "${entry.picture}", width: 100%, height: 100%}
                    - {type: icon, if: not entry.has_picture, name: "${entry.icon}", size: 20}
                - {type: text, class: clipped, if: shelf != "icons", text: "${entry.title}"}
            - type: text
              class: empty
              if: not entries
              text: ${"Nothing has that name." if sought else "The components that this file can use, and the images in its folder, appear here."}

  outline_pane:
    root:
      type: tree
      aria_label: Outline
      min_width: 120
      nodes: ${outline}
      selection: multiple
      indent: 12
      reorderable: true
      renamable: true
      writes: false
      accepts: widget
      on_change: outline_select(event.value)
      on_move_request: outline_may_move
      on_move: outline_move
      on_rename: outline_rename
      on_drop: outline_drop
      children:
        - type: panel
          slot: label
          class: line written
          opacity: ${0.5 if node.label.is_faint else 1}
          children:
            - {type: icon, class: "${'own' if node.label.icon == 'component' else 'faint'}", name: "${node.label.icon}", size: 13}
            - {type: text, class: fixed, text: "${node.label.name}", font_weight: "${600 if node.label.is_component else 400}"}
            - {type: text, class: fixed, text: "${node.label.selectors}", color: $code_id, margin_left: -5}
            - {type: text, class: clause clipped, for: clause in node.label.clauses, text: "${clause}"}
            - {type: text, class: clipped faint, text: "${node.label.caption}", flex: 1}
        - {type: selection_menu}

  data_pane:
    root:
      type: panel
      children:
        - type: panel
          class: bar
          if: is_alone
          padding: [6, 10]
          children:
            - type: switch
              id: samples
              text: Make up what the program would provide
              bind: sampling
        - type: tree
          id: values
          class: code
          aria_label: Data
          nodes: ${values}
          key_field: key
          selection: none
          indent: 12
          children:
            - type: panel
              slot: label
              class: line datum property ${get(node, "kind", "")}
              padding: 0
              children:
                - {type: text, class: name fixed, text: "${get(node, 'name', '')}"}
                - {type: text, class: value clipped, if: "get(node, 'typed') is null", text: "${get(node, 'text', '')}", flex: 1}
                - type: text_input
                  class: value
                  if: get(node, "typed") is not null
                  aria_label: ${node.name}
                  value: ${node.typed}
                  on_submit: data_write(event, node.key)
                  on_blur: restore(event, node.typed)
                  on_back: restore(event, node.typed)
                - type: button
                  class: chip on
                  if: get(node, "origin") == "sample"
                  text: sample
                  tooltip: This is made up. Click to write it to the file
                  on_click: data_keep(node.name)
                - {type: text, class: chip, if: "get(node, 'origin') == 'program'", text: program}
        - type: text_input
          class: code
          aria_label: Add to the state
          placeholder: "+ name: value"
          margin: 8
          on_submit: data_add

  code_pane:
    root:
      type: panel
      children:
        - type: list
          id: lines
          class: code
          aria_label: ${code_file}
          padding: [4, 0]
          children:
            - type: panel
              class: line source ${"marked" if marked_lines[0] <= line.number <= marked_lines[1] else ""}
              for: i, line in enumerate(lines)
              key: i
              focusable: false
              on_click: code_select(line.number)
              children:
                - {type: text, class: number fixed, text: "${line.number}"}
                - {type: text, markup: true, text: "${markup(line.coloured)}", flex: 1, min_width: 0, overflow_wrap: anywhere}
        - {type: text, class: place, text: "${code_file}", position: absolute, top: 2, right: 12, padding: [2, 6], background: $surface, border_radius: 3}

  problems_pane:
    root:
      type: list
      aria_label: Problems
      padding: [4, 0]
      children:
        - type: panel
          class: line problem
          for: row in problem_rows
          key: row.number
          on_click: go_to_problem(row.number)
          children:
            - {type: icon, name: circle-alert, color: "${'$code_faint' if row.is_doubtful else '$danger_text'}"}
            - {type: text, class: faint fixed, if: row.is_doubtful, text: "With sample data:"}
            - {type: text, text: "${row.message}", flex: 1, min_width: 0, overflow_wrap: anywhere}
            - {type: text, class: place fixed, text: "${row.place}"}
        - {type: text, class: empty, if: not problem_rows, text: No problems.}

styles:
  "#shelves::option": {flex: 1, justify_content: center}
  .tile: {align_items: center, gap: 3, padding: 3, border_radius: 6, cursor: grab, color: $text_muted, font_size: $font_sm}
  .tile:hover: {background: $hover, color: $text}
  .tile > text: {max_width: 100%}
  .tile > .picture: {width: 78, height: 52, align_items: center, justify_content: center, overflow: hidden, background: $surface_sunken, border: 1 $border, border_radius: 5}
  .icons > .tile: {color: $text}
  .icons > .tile > .picture: {width: 28, height: 28, background: transparent, border_width: 0}

  outline_pane::row: {min_height: 22}
  .written: {flex: 1, min_width: 0, overflow: hidden, gap: 5}
  .written > .own: {color: $code_class}
  .clause: {padding: [0, 4], border_radius: 3, background: "#b9a3f724", color: $code_class, font_size: 10.5}

  .source: {align_items: start, line_height: 17px, padding_right: 12, border_width: [0, 0, 0, 2], border_color: transparent}
  .source:hover: {background: $stripe}
  .source.marked: {background: "#4c9aff12", border_color: $pick}
  .source > .number: {width: 40, margin_right: 14, text_align: end, color: $text_disabled}

  .problem: {gap: 8, padding: [4, 14, 4, 10], cursor: pointer}
  .problem:hover: {background: $hover}
