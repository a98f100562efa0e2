components:
  dialog:
    look: true
    root:
      type: panel
      children:
        - {type: popup, part: backdrop, if: open, open: true, modal: false}
        - type: panel
          part: header
          if: open and title
          children:
            - {type: text, part: title, class: heading, text: "${title}"}
            - {type: button, part: close, if: closable, class: ghost small, icon: x, aria_label: Close, focusable: false}
        - type: scroll
          part: scroll
          if: open
          children:
            - type: panel
              part: body
              children:
                - {type: text, part: message, if: text, text: "${text}"}
                - {type: slot}
        - type: panel
          part: footer
          if: open
          children: [{type: slot, name: footer}]

styles:
  dialog:
    width: min-content  # and at least 420, which its class sees to
    max_width: 94%
    max_height: 94%
    padding: $space_xl
    background: $surface_raised
    border: $line_width $border
    border_radius: $radius_lg
    box_shadow: $shadow_dialog
    color: $text
    font_size: $font_md
    font_weight: 400
    text_align: start
    cursor: default
    pointer_events: auto
  dialog:open: {enter: dialog_in $duration ease-out, exit: dialog_out $duration_fast ease-in}
  dialog::backdrop:
    inset: 0
    background: $overlay
    border_width: 0
    border_radius: 0
    box_shadow: none
  dialog::backdrop:open: {enter: fade_in $duration, exit: fade_out $duration_fast}
  dialog::header: {flex_direction: row, align_items: center, flex_shrink: 0, gap: $space_sm, margin_bottom: $space_md}
  dialog::title: {flex_grow: 1}
  dialog::close: {color: $text_muted}
  # The body reaches a little into the padding, so that focus rings are not cut off.
  dialog::scroll: {margin: -6}
  dialog::body: {flex_grow: 1, gap: $space_md, padding: 6}
  dialog::message: {color: $text_muted, line_height: 1.45}
  dialog::footer: {flex_direction: row, flex_wrap: wrap, justify_content: end, flex_shrink: 0, column_gap: $space_sm}
  dialog::footer > *: {margin_top: $space_xl}

animations:
  dialog_in: {from: {opacity: 0, scale: 0.95}}
  dialog_out: {to: {opacity: 0, scale: 0.97}}
