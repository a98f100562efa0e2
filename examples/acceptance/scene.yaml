root:
  type: panel
  children:
    - type: panel
      id: banner
      position: absolute
      left: 360
      top: 280
      padding: [24, 40]
      border_radius: 12
      background: rgba(20, 40, 90, 0.6)
      children:
        - {type: text, id: message, text: Base Avancée OK!, font_size: 40, color: white}
