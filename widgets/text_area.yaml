import: [field.yaml, scrollbar.yaml]

components:
  text_area:
    look: true
    root:
      type: panel
      children:
        - type: panel
          part: view
          children:
            - type: panel
              if: active
              children:
                - {type: panel, part: selection, for: "i, box in enumerate(selection)", key: i,
                   left: "${box[0]}", top: "${box[1]}", width: "${box[2]}", height: "${box[3]}"}
                - {type: panel, part: underline, for: "i, box in enumerate(underlines)", key: i,
                   left: "${box[0]}", top: "${box[1]}", width: "${box[2]}", height: "${box[3]}"}
                - {type: panel, part: caret, translate: "${caret[:2]}", height: "${caret[2]}", opacity: "${blink}"}
            - {type: text, part: placeholder, if: empty and placeholder, text: "${placeholder}"}
            - {type: text_view, part: text}
        - {type: scrollbar, part: bar_x}
        - {type: scrollbar, part: bar_y}

styles:
  text_area: {padding: [6, $control_padding], overflow: hidden, line_height: 1.4}
  text_area::view: {flex_grow: 1, min_height: 0}
  text_area::text: {flex_grow: 1, min_height: 0}
  text_area::placeholder: {left: 0, right: 0, top: 0}
