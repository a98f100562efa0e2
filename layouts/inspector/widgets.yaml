# The tree of live widgets.
components:
  widget_tree:
    root:
      type: tree
      class: code
      aria_label: Widgets
      nodes: ${widgets}
      indent: 12
      on_change: select(event.value)
      children:
        - type: panel
          slot: label
          class: line
          flex: 1
          min_width: 0
          overflow: hidden
          opacity: ${0.5 if node.is_faint else 1}
          children:
            - {type: text, class: fixed, text: "${node.type}", color: $code_type}
            - {type: text, class: fixed, text: "${node.id}", color: $code_id}
            - {type: text, class: fixed, text: "${node.classes}", color: $code_class}
            - {type: text, class: clipped faint, text: "${node.text}", margin_left: 8}
