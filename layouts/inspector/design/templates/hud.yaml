state: {health: 70, score: 1250}
root:
  type: panel
  children:
    - type: panel
      class: row
      position: absolute
      left: 24
      top: 24
      children:
        - {type: icon, name: heart, size: 24, color: $danger_text}
        - {type: progress, class: danger, aria_label: Health, value: "${health}", max: 100, width: 200}
    - {type: text, class: title, text: "${score:,}", position: absolute, right: 24, top: 20}
    - type: panel
      class: row
      position: absolute
      left: 0
      right: 0
      bottom: 24
      justify_content: center
      children:
        - {type: button, class: large, icon: sword, aria_label: Attack, focusable: false}
        - {type: button, class: large, icon: shield, aria_label: Block, focusable: false}
        - {type: button, class: large, icon: flask-round, aria_label: Drink, focusable: false}
