theme:
  tokens: {accent: "#5eead4", font_md: 16}
styles:
  .log text: {font_family: monospace}
  .typed: {color: "#5eead4"}
  .said: {color: "#c5d3e0"}
  .error: {color: "#fda4af"}
root:
  type: panel
  background: "linear-gradient(#0b1b26, #071019)"
  padding: [14, 18]
  gap: 10
  children:
    - type: panel
      class: row
      children:
        - {type: icon, name: square-terminal, color: $accent}
        - {type: text, text: Gallery control, font_weight: 600, flex: 1}
        - {type: button, id: list, class: small, text: List, on_click: "run('ls')"}
        - {type: button, class: small, text: Clear, on_click: "run('clear')"}
    - type: scroll
      class: log
      follow: true
      flex: 1
      children:
        - {type: text, for: entry in console.log, class: "${entry.kind}", text: "${entry.text}"}
    - type: text_input
      id: line
      icon: chevron-right
      placeholder: Click here and type a command
      bind: console.line
      on_submit: run(event.value)
