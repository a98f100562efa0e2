# yaml-language-server: $schema=../schemas/layout.schema.json
theme: theme.yaml
import: parts.yaml
root:
  type: panel
  class: shade
  on_back: pop
  children:
    - type: panel
      class: card sheet
      children:
        - {type: text, class: title, text: Paused}
        - {type: menu_button, id: resume, class: primary, icon: play, text: Resume, autofocus: true, on_click: pop}
        - type: menu_button
          icon: settings
          text: Settings
          on_click: push("settings.yaml", modal=true)
        - type: menu_button
          id: leave
          icon: house
          text: Title screen
          on_click: [pop, replace("title.yaml")]
