root:
  type: panel
  align_items: center
  justify_content: center
  children:
    - {type: button, id: hello, class: primary, text: Say hello, on_click: hello}
