# yaml-language-server: $schema=../schemas/layout.schema.json
theme:
  tokens: {font_md: 16, radius: 12, glass: "#06121fd0"}
styles:
  .glass: {background: $glass, border: "1 #ffffff24", border_radius: 14, padding: [12, 16], gap: 8}
root:
  type: panel
  padding: 20
  justify_content: space-between
  children:
    - type: panel
      flex_direction: row
      align_items: start
      justify_content: space-between
      children:
        - type: panel
          class: glass
          width: 240
          children:
            - type: panel
              class: row
              children:
                - {type: icon, name: wind, color: $success_text}
                - {type: text, text: Air, font_weight: 600, flex: 1}
                - {type: text, class: muted, text: "${game.air:.0f}%", font_variant_numeric: tabular-nums}
            - type: progress
              aria_label: Air
              class: ${"danger" if game.air < 25 else "success"}
              value: ${game.air}
              max: 100
        - type: panel
          class: glass
          align_items: end
          gap: 0
          children:
            - {type: text, class: caption, text: Score}
            - {type: text, id: score, class: display, text: "${game.score:,}"}

    - type: panel
      class: row glass
      align_self: center
      gap: 12
      children:
        - {type: progress, aria_label: Charge, shape: radial, width: 32, height: 32, value: "${game.charge}"}
        - type: button
          id: shockwave
          class: primary
          icon: zap
          text: Shockwave
          disabled: ${game.charge < 1}
          focusable: false # so that keys stay with the game
          shortcut: [space, pad_x]
          on_click: shockwave
        - type: button
          icon: pause
          aria_label: Pause
          tooltip: Pause
          focusable: false
          shortcut: [escape, pad_start]
          on_click: game.paused = true

    - type: dialog
      title: Paused
      open: ${game.paused}
      children:
        - {type: slider, id: speed, text: Speed, bind: game.speed, min: 0.5, max: 3}
        - {type: button, slot: footer, text: Quit, on_click: quit}
        - {type: button, slot: footer, class: primary, text: Resume, autofocus: true, on_click: game.paused = false}
