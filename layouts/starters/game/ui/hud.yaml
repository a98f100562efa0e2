# yaml-language-server: $schema=../schemas/layout.schema.json
theme: theme.yaml
import: parts.yaml
root:
  type: panel
  id: hud
  padding: 20
  justify_content: space-between
  children:
    - type: panel
      class: row
      children:
        - {type: badge, id: score, symbol: sparkles, text: "${game.score}"}
        - {type: badge, symbol: timer, text: "${ceil(game.seconds)}"}
        - type: button
          icon: pause
          aria_label: Pause
          margin_left: auto
          focusable: false # so that the arrows stay with the game
          shortcut: [escape, pad_start]
          on_click: push("pause.yaml", modal=true)
    - {type: text, class: muted, text_align: center, text: Steer the lantern with the arrows or a stick}
    - type: dialog
      id: result
      open: ${game.seconds == 0}
      closable: false
      title: Dawn breaks
      text: You caught ${game.score}. Your best is ${best}.
      children:
        - {type: button, slot: footer, text: Title screen, on_click: replace("title.yaml")}
        - {type: button, slot: footer, class: primary, text: Again, autofocus: true, on_click: play}
