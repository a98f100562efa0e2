# Signals flow from left to right. A node's `inputs` are the places of other nodes in the list.
components:
  nodes_page:
    state:
      zoom: 1
      nodes:
        - {name: Slow wave, icon: audio-waveform, stage: 0, x: 28, y: 24, amount: 0.1, inputs: []}
        - {name: Fast wave, icon: audio-waveform, stage: 0, x: 28, y: 214, amount: 0.8, inputs: []}
        - {name: Noise, icon: shuffle, stage: 0, x: 28, y: 404, amount: 0.4, inputs: []}
        - {name: Multiply, icon: x, stage: 1, x: 380, y: 56, amount: 1, inputs: [0, 1]}
        - {name: Mix, icon: blend, stage: 1, x: 380, y: 320, amount: 0.5, inputs: [0, 2]}
        - {name: Output, icon: speaker, stage: 2, x: 750, y: 180, amount: 0.3, inputs: [3, 4]}
    root:
      type: gallery_page
      children:
        - type: scroll
          id: graph
          class: well
          flex: 1 1 320
          bars: false
          drag_to_pan: true
          min_zoom: 0.4
          max_zoom: 2.5
          on_zoom: zoom = event.value
          children:
            - type: signal_graph
              nodes: ${nodes}
              zoom: ${zoom}
              sources:
                - ${[sin(n * (0.03 + nodes[0].amount / 2)) for n in range(160)]}
                - ${[sin(n * (0.03 + nodes[1].amount / 2)) for n in range(160)]}
                - ${[nodes[2].amount * sin(n * n * 7.3) for n in range(160)]}

  signal_graph:
    doc: Works out the middle stage from the sources.
    props: {nodes: {type: list}, sources: {type: list}, zoom: 1.0}
    root:
      type: wired_nodes
      nodes: ${nodes}
      zoom: ${zoom}
      signals: >-
        ${sources + [
        [nodes[3].amount * a * b for a, b in zip(sources[nodes[3].inputs[0]], sources[nodes[3].inputs[1]])],
        [a + nodes[4].amount * (b - a) for a, b in zip(sources[nodes[4].inputs[0]], sources[nodes[4].inputs[1]])]]}

  wired_nodes:
    props: {nodes: {type: list}, signals: {type: list}, zoom: 1.0}
    state: {carried: 0}  # the stage of the node whose wire is being dragged
    root:
      type: panel
      class: drawing_board
      children:
        - type: wire
          for: end, port, start in [[end, port, start] for end in nodes for port, start in enumerate(end.inputs)]
          key: "[end.name, port]"
          stroke: ${"$series_" + str(start + 1)}
          from_x: ${nodes[start].x + 210}
          from_y: ${nodes[start].y + 17}
          to_x: ${end.x}
          to_y: ${end.y + 48 + 26 * port}
        - type: panel
          for: place, node in enumerate(nodes)
          class: graph_node
          left: ${node.x}
          top: ${node.y}
          children:
            - type: panel
              class: row node_title
              on_press: hold_pointer
              on_pointer_move:
                - node.x = clamp(node.x + bool(event.button) * event.dx / zoom, 8, 1380)
                - node.y = clamp(node.y + bool(event.button) * event.dy / zoom, 8, 660)
              children:
                - {type: icon, name: "${node.icon}", color: "${'$series_' + str(place + 1)}"}
                - {type: text, text: "${node.name}", font_weight: 600}
            - type: panel
              if: node.stage < 2
              class: port outlet
              aria_label: Wire from ${node.name}
              background_color: ${"$series_" + str(place + 1)}
              drag: ${place + 1}
              on_drag_start: carried = node.stage
            - type: panel
              for: port, start in enumerate(node.inputs)
              key: port
              class: inlet
              aria_label: ${node.name}, from ${nodes[start].name}
              accepts: ${carried < node.stage}
              on_drop: node.inputs[port] = event.value - 1
              children:
                - {type: panel, class: port, background_color: "${'$series_' + str(start + 1)}"}
                - {type: text, class: caption, text: "${nodes[start].name}"}
            - type: plot
              height: 64
              margin: [$space_sm, $space_md]
              axes: false
              focusable: false
              interactive: false
              y_range: [-1.1, 1.1]
              series:
                - y: >-
                    ${signals[place] if node.stage < 2 else
                    [a + node.amount * (b - a) for a, b in zip(signals[node.inputs[0]], signals[node.inputs[1]])]}
                  color: ${"$series_" + str(place + 1)}
            - {type: slider, aria_label: "${node.name}", bind: node.amount, margin: [0, $space_sm, $space_sm]}

  wire:
    props: {from_x: 0.0, from_y: 0.0, to_x: 0.0, to_y: 0.0}
    root:
      type: path
      position: absolute
      bezier: true
      points: ${[[from_x, from_y], [from_x + 80, from_y], [to_x - 80, to_y], [to_x, to_y]]}
      stroke_width: 2.5
      pointer_events: none

styles:
  .drawing_board:
    width: 1600
    height: 900
    flex_shrink: 0
    background: radial-gradient(circle, $border 1px, transparent 1.5px)
    background_size: 24 24
  .graph_node:
    position: absolute
    width: 210
    background: $surface_raised
    border: $line_width $border
    border_radius: $radius_lg
    box_shadow: $shadow_control
  .node_title: {height: 34, padding: [0, $space_md], border_bottom: $line_width $border, cursor: grab}
  .port: {width: 14, height: 14, border: 2 $surface_raised, border_radius: $radius_full}
  .outlet: {position: absolute, top: 9, right: -8, cursor: crosshair}
  .outlet:hover: {scale: 1.3}
  .inlet: {flex_direction: row, align_items: center, gap: 6, height: 26, margin_left: -8, border_radius: $radius}
  .inlet:drop-target: {background: $accent_soft}
