# Components that several screens use.
components:
  choice:
    root:
      type: button
      class: choice
      focus_on_hover: true

  ornament:
    root:
      type: panel
      class: row
      children:
        - {type: panel, flex: 1, height: 1, background: "linear-gradient(to left, $accent, transparent)"}
        - {type: panel, width: 7, height: 7, rotate: 45, background: $accent}
        - {type: panel, flex: 1, height: 1, background: "linear-gradient(to right, $accent, transparent)"}
