components:
  disclosure:
    look: true
    root:
      type: panel
      children:
        - type: panel
          part: header
          children:
            - type: panel
              part: toggle
              focusable: true
              children:
                - {type: icon, part: arrow, name: chevron-down}
                - {type: text, part: label, text: "${text or title}"}
            - {type: slot, name: header}
        - {type: panel, part: body, if: open, children: [{type: slot}]}

styles:
  disclosure: {gap: $space_sm}
  disclosure::header: {flex_direction: row, align_items: center, gap: $space_xs}
  disclosure::toggle:
    flex: 1 1 auto
    flex_direction: row
    align_items: center
    gap: $space_xs
    min_width: 0
    min_height: $row_height
    margin: [0, -4]
    padding: [0, 4]
    border_radius: $radius_sm
    font_weight: 600
    cursor: pointer
  disclosure::toggle:hover: {background: $hover}
  disclosure::toggle:pressed: {background: $pressed}
  disclosure::toggle:focus-visible: {outline_offset: -2}
  disclosure::toggle:disabled: {opacity: $disabled_opacity}
  disclosure::label: {text_wrap: nowrap, text_overflow: ellipsis}
  disclosure::arrow: {flex_shrink: 0, color: $text_muted, rotate: -90, transition: rotate $duration_fast}
  disclosure:state(rtl)::arrow: {rotate: 90}
  disclosure:open::arrow: {rotate: 0}
