# The same UI serves every host. Save a change while one of them runs.
state:
  name: ""
  sky: 0.5
  shots: 0
root:
  type: panel
  padding: 24
  align_items: start
  children:
    - type: panel
      width: 280
      padding: 16
      gap: 12
      border_radius: 10
      background: $surface
      children:
        - {type: text, text: "${name or 'Nobody'} has fired ${shots} shots", font_weight: 600}
        - {type: text, text: Click the sky to fire.}
        - {type: text_input, id: name, bind: name, placeholder: Your name}
        - {type: slider, id: sky, bind: sky, min: 0, max: 1}
        - {type: button, id: reset, text: Reset, on_click: shots = 0}
