# The State, Events and Frames pages.
components:
  state_page:
    root:
      type: panel
      children:
        - {type: text, class: empty, if: not data, text: This layout has no state.}
        - type: tree
          id: data
          class: code
          aria_label: State
          nodes: ${data}
          key_field: key
          selection: none
          indent: 12
          children:
            - type: panel
              slot: label
              class: line datum ${get(node, "kind", "")}
              children:
                - {type: text, class: name fixed, text: "${get(node, 'name', '')}"}
                - {type: text, class: value clipped, text: "${get(node, 'text', '')}"}

  events_page:
    root:
      type: panel
      children:
        - type: panel
          class: bar
          children:
            - {type: button, id: clear, class: tool, icon: ban, tooltip: Clear, on_click: clear_events}
            - {type: checkbox, id: motion, text: Pointer motion, bind: motion}
            - {type: panel, class: spacer}
            - {type: text, class: faint, text: "${len(events)} events"}
        - {type: text, class: empty, if: not events, text: "Use the UI, and its events appear here."}
        - type: list
          id: log
          class: code
          aria_label: Events
          follow: true
          children:
            - type: panel
              class: line entry
              for: entry in events
              key: entry.key
              children:
                - {type: text, class: faint fixed, text: "${entry.time}", min_width: 44, text_align: end}
                - {type: text, class: clipped, text: "${entry.name}", width: 84, flex_shrink: 0, color: $code_name}
                - {type: text, class: clipped, text: "${entry.target}", flex: 1, color: $code_type}
                - {type: text, class: clipped, text: "${entry.detail}", max_width: 35%, flex_shrink: 0, color: $text_muted}

  frames_page:
    root:
      type: scroll
      orientation: vertical
      children:
        - type: panel
          if: graph
          padding: [10, 14, 10, 10]
          gap: 10
          font_variant_numeric: tabular-nums
          children:
            - type: panel
              id: graph
              children:
                - {type: panel, position: absolute, inset: [50%, 0, auto, 0], height: 1, background: $border}
                - type: panel
                  class: frame
                  for: i, bar in enumerate(graph.bars)
                  key: i
                  children:
                    - {type: panel, class: bindings, height: "${bar[0]}%"}
                    - {type: panel, class: style, height: "${bar[1]}%"}
                    - {type: panel, class: layout, height: "${bar[2]}%"}
                    - {type: panel, class: paint, height: "${bar[3]}%"}
                    - {type: panel, class: render, height: "${bar[4]}%"}
                - {type: text, class: faint, text: "${graph.ceiling}", position: absolute, left: 6, top: 4, font_size: $font_sm}
            - type: panel
              children:
                - type: panel
                  class: line figures faint
                  children:
                    - {type: text, text: Milliseconds, flex: 1}
                    - {type: text, class: figure, for: "title in ['last', 'mean', 'worst']", text: "${title}"}
                - type: panel
                  class: line figures
                  for: row in graph.passes
                  key: row[0]
                  children:
                    - {type: panel, class: "key ${row[0]}"}
                    - {type: text, text: "${row[0]}", flex: 1}
                    - {type: text, class: figure, for: "i in [1, 2, 3]", text: "${row[i]}"}
            - type: panel
              class: line
              gap: 6
              children:
                - type: panel
                  class: count
                  for: count in graph.counts
                  key: count[0]
                  children:
                    - {type: text, class: clipped, text: "${count[1]}", font_size: 14, font_weight: 600}
                    - {type: text, class: clipped faint, text: "${count[0]}", font_size: $font_sm}

styles:
  .empty: {padding: 24, color: $code_faint, text_align: center}
  .datum: {flex: 1, min_width: 0, gap: 8}
  .datum .name: {color: $code_name}
  .datum.group .name: {color: $text_muted, font_family: $font, font_weight: 600}
  .datum.string .value: {color: $code_string}
  .datum.number .value: {color: $code_id}
  .datum.container .value: {color: $code_faint}
  .entry: {height: 20, gap: 8, padding: [0, 12, 0, 4], border_width: [0, 0, 1, 0], border_color: $stripe}

  "#graph":
    flex_direction: row
    height: 110
    gap: 1
    padding: [0, 2]
    background: $surface_sunken
    border: 1 $border
    border_radius: $radius
    overflow: hidden
  .frame: {flex: 1, flex_direction: column-reverse}
  .frame > *: {flex_shrink: 0}
  .frame > .bindings, .key.bindings: {background: $pass_bindings}
  .frame > .style, .key.style: {background: $pass_style}
  .frame > .layout, .key.layout: {background: $pass_layout}
  .frame > .paint, .key.paint: {background: $pass_paint}
  .frame > .render, .key.render: {background: $pass_render}
  .key: {width: 8, height: 8, border_radius: 2}
  .figures: {height: 22, gap: 8, border_width: [0, 0, 1, 0], border_color: $stripe}
  .figure: {width: 52, text_align: end}
  .count: {flex: 1, min_width: 0, padding: [6, 8], background: $surface, border_radius: $radius}
