root:
  type: panel
  align_items: center
  justify_content: center
  children:
    - type: panel
      width: 280
      gap: 12
      children:
        - {type: text, class: display, text: My Game, text_align: center, margin_bottom: 20}
        - {type: button, class: primary large, icon: play, text: Play, autofocus: true, on_click: play}
        - {type: button, class: large, text: Settings, on_click: open_settings}
        - {type: button, class: large, text: Quit, on_click: quit}
