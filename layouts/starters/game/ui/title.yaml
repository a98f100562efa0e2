# yaml-language-server: $schema=../schemas/layout.schema.json
theme: theme.yaml
import: parts.yaml
state:
  best: 0
  settings: {name: Ada, pace: Lively, fullscreen: false}
root:
  type: panel
  justify_content: center
  align_items: start
  padding: [0, 88]
  gap: 32
  children:
    - type: panel
      children:
        - {type: text, text: Fireflies, font_size: 68, font_weight: 800, letter_spacing: -2}
        - type: text
          id: greeting
          class: muted
          text: Good evening, ${settings.name or "stranger"}. Your best catch is ${best}.
    - type: panel
      width: 240
      gap: 10
      children:
        - {type: menu_button, id: play, class: primary, icon: play, text: Play, autofocus: true, on_click: play}
        - type: menu_button
          id: settings
          icon: settings
          text: Settings
          on_click: push("settings.yaml", modal=true)
        - {type: menu_button, id: quit, icon: log-out, text: Quit, on_click: quit}
    - {type: prompt, action: accept, text: Select, position: absolute, left: 88, bottom: 28}
