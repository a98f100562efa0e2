import: [field.yaml]

components:
  text_input:
    look: true
    root:
      type: panel
      children:
        - {type: icon, part: icon, if: icon, name: "${icon}"}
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

styles:
  text_input::icon: {color: $placeholder}
  text_input:editing::icon: {color: $text_muted}
