import: [field.yaml]

components:
  number_input:
    look: true
    root:
      type: panel
      children:
        - {type: text, part: label, if: label, text: "${label}"}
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
        - {type: text, part: unit, if: unit, text: "${unit}"}
        - type: panel
          part: steppers
          if: steppers and not read_only
          children:
            - {type: panel, part: decrease, children: [{type: icon, name: minus}]}
            - {type: panel, part: increase, children: [{type: icon, name: plus}]}

styles:
  number_input: {font_variant_numeric: tabular-nums}
  number_input::view: {width: 64}
  number_input:state(scrubs), number_input:state(scrubbing): {cursor: ew-resize}
  number_input:state(scrubs):editing: {cursor: text}
  number_input:state(scrubbing): {border_color: $focus}
  number_input::label: {flex_shrink: 0, color: $text_muted, text_wrap: nowrap, cursor: ew-resize, pointer_events: all}
  number_input:state(read-only)::label: {cursor: default}
  number_input::unit: {flex_shrink: 0, color: $text_muted}
  number_input::steppers: {flex_direction: row, flex_shrink: 0, margin: [0, -8, 0, 0]}
  number_input:state(rtl)::steppers: {margin: [0, 0, 0, -8]}
  number_input::decrease, number_input::increase:
    width: $space_xl
    height: $space_xl
    align_items: center
    justify_content: center
    border_radius: $radius_sm
    color: $text_muted
    font_size: $font_sm
    cursor: pointer
    pointer_events: all
  number_input::decrease:hover, number_input::increase:hover: {background: $hover, color: $text}
  number_input::decrease:pressed, number_input::increase:pressed: {background: $pressed}
  number_input:state(at-min)::decrease, number_input:state(at-max)::increase:
    background: transparent
    color: $text_disabled
    cursor: default
