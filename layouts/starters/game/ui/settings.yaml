# yaml-language-server: $schema=../schemas/layout.schema.json
theme: theme.yaml
root:
  type: panel
  class: shade
  on_back: pop
  children:
    - type: panel
      class: card sheet
      children:
        - {type: text, class: title, text: Settings}
        - {type: text, class: caption, text: Your name}
        - {type: text_input, id: name, aria_label: Your name, bind: settings.name, max_length: 20}
        - {type: text, class: caption, text: The fireflies are}
        - type: radio_group
          id: pace
          class: segmented
          aria_label: Pace
          options: [Gentle, Lively, Wild]
          bind: settings.pace
        - {type: switch, text: Full screen, bind: settings.fullscreen, on_change: set_fullscreen(event.value)}
        - {type: button, id: done, class: primary, text: Done, margin_top: 8, autofocus: true, on_click: pop}
