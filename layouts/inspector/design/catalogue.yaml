# The library's stock widgets. `node` is what a drop writes. Its picture shows that with `shown`
# laid over it; or `shown` itself, if that has a type; or, if it is null, only the icon.
state:
  widgets:
    - title: Column
      icon: rows-3
      hint: A panel whose children go down
      node: {type: panel, gap: 8}
      shown: {width: 44, gap: 3, children: [{type: panel, for: n in range(3), height: 9, border_radius: 2, background: $border_strong}]}
    - title: Row
      icon: columns-3
      hint: A panel whose children go across
      node: {type: panel, class: row}
      shown: {gap: 3, children: [{type: panel, for: n in range(3), width: 13, height: 30, border_radius: 2, background: $border_strong}]}
    - title: Card
      icon: square
      hint: A panel with a surface, a border and padding
      node: {type: panel, class: card}
      shown:
        width: 100
        gap: 6
        padding: 12
        children:
          - {type: panel, width: 40, height: 8, border_radius: 3, background: $text_muted}
          - {type: panel, for: n in range(2), height: 6, border_radius: 3, background: $track}
    - {title: Text, icon: type, hint: "Text, which may show data", node: {type: text, text: Text}}
    - {title: Title, icon: heading, hint: Large text, node: {type: text, class: title, text: Title}}
    - {title: Button, icon: square-mouse-pointer, hint: Runs a handler when it is clicked, node: {type: button, text: Button}}
    - {title: Icon, icon: star, hint: The Icons shelf has them all, node: {type: icon, name: star}, shown: {size: 24}}
    - {title: Progress, icon: loader, hint: A bar that fills, node: {type: progress, value: 0.6}, shown: {width: 72}}
    - {title: Slider, icon: sliders-horizontal, hint: A number in a range, node: {type: slider, text: Slider}, shown: {text: "", value: 0.6, width: 84}}
    - {title: Checkbox, icon: square-check, hint: On or off, node: {type: checkbox, text: Checkbox}, shown: {text: "", value: true}}
    - {title: Switch, icon: toggle-right, hint: "On or off, at once", node: {type: switch, text: Switch}, shown: {text: "", value: true}}
    - {title: Text input, icon: text-cursor-input, hint: One line of text, node: {type: text_input, placeholder: Name}, shown: {width: 92}}
    - {title: Dropdown, icon: chevrons-up-down, hint: One of many options, node: {type: dropdown, options: [One, Two, Three], value: One}, shown: {width: 92, min_width: 0}}
    - {title: Radio group, icon: circle-dot, hint: One of a few options, node: {type: radio_group, options: [One, Two], value: One}}
    - {title: Number, icon: hash, hint: "A number, typed or stepped", node: {type: number_input, value: 1}, shown: {width: 110}}
    - {title: Text area, icon: text, hint: Many lines of text, node: {type: text_area, placeholder: Notes}, shown: {width: 100, rows: 2}}
    - title: Grid
      icon: layout-grid
      hint: A panel whose children fill columns and rows
      node: {type: panel, display: grid, grid_template_columns: 1fr 1fr, gap: 8}
      shown: {width: 44, gap: 3, children: [{type: panel, for: n in range(4), height: 14, border_radius: 2, background: $border_strong}]}
    - {title: Divider, icon: minus, hint: A line, node: {type: panel, class: divider}, shown: {width: 52, background: $border_strong}}
    - {title: Spacer, icon: move-horizontal, hint: Takes the room that is left, node: {type: panel, flex: 1}, shown: null}
    - title: Scroll
      icon: scroll
      hint: Content that may not fit
      node: {type: scroll, height: 160, gap: 8}
      shown: {width: 72, height: 48, gap: 4, children: [{type: panel, for: n in range(9), width: 56, height: 8, border_radius: 2, background: $track}]}
    - title: List
      icon: list
      hint: "One row for each item, however many"
      node: {type: list, height: 160, children: [{type: text, for: n in range(20), text: "Row ${n + 1}", padding: 6}]}
      shown: {width: 110, height: 76, value: 1, children: [{type: text, for: n in range(20), text: "Row ${n + 1}", padding: 4}]}
    - title: Table
      icon: table
      hint: Records in columns that sort
      node: {type: table, height: 160, columns: [name, price], rows: [{name: Rope, price: 4}, {name: Lamp, price: 9}]}
      shown: {width: 160, height: 96}
    - title: Tree
      icon: list-tree
      hint: Nested data
      node: {type: tree, height: 160, nodes: [{text: Tools, open: true, children: [Rope, Lamp]}]}
      shown: {width: 120, height: 92}
    - title: Tabs
      icon: panels-top-left
      hint: "Pages, of which one shows"
      node: {type: tabs, children: [{type: panel, title: One, gap: 8}, {type: panel, title: Two, gap: 8}]}
    - title: Split
      icon: columns-2
      hint: Two panes and a divider
      node: {type: split, height: 160, children: [{type: panel, padding: 8}, {type: panel, padding: 8}]}
      shown: {width: 64, height: 38, children: [{type: panel, for: n in range(2), background: $track}]}
    - {title: Disclosure, icon: list-collapse, hint: A section that folds, node: {type: disclosure, title: More}}
    - {title: Dialog, icon: message-square, hint: It covers the screen while it is open, node: {type: dialog, title: Dialog, gap: 8}, shown: null}
    - {title: Window, icon: app-window, hint: The player can move and resize it, node: {type: window, title: Window, left: 24, top: 24, width: 260}, shown: null}
    - {title: Popup, icon: message-square-more, hint: A panel beside its parent, node: {type: popup, gap: 8}, shown: null}
    - {title: Menu, icon: menu, hint: A button that opens a list of commands, node: {type: button, text: Menu, children: [{type: menu, options: [One, Two]}]}}
    - {title: Menu bar, icon: panel-top, hint: A tool's menus, node: {type: menu_bar, options: [{label: File, options: [Open, Save]}, {label: Edit, options: [Undo]}]}}
    - {title: Dock, icon: layout-dashboard, hint: Panes that the user arranges, node: {type: dock, children: [{type: panel, title: One}, {type: panel, title: Two}]}, shown: null}
    - {title: Plot, icon: chart-line, hint: "Lines, bars and points", node: {type: plot, height: 200, series: [{y: [1, 3, 2, 5, 4]}]}, shown: {width: 200, height: 130}}
    - {title: Colour, icon: palette, hint: Picks a colour, node: {type: color_input, value: "#e8a33d"}, shown: {width: 124}}
    - {title: Vector, icon: move-3d, hint: A few numbers side by side, node: {type: vector_input, value: [0, 0]}, shown: {width: 130}}
    - {title: Date, icon: calendar, hint: Picks a date, node: {type: date_input}, shown: null}
    - {title: Path input, icon: folder-open, hint: Picks a file, node: {type: path_input}, shown: null}
    - {title: Key capture, icon: keyboard, hint: Rebinds a key or a button, node: {type: key_capture, value: space}}
    - {title: Prompt, icon: gamepad-2, hint: Shows an action's key or button, node: {type: prompt, action: accept, text: Select}}
    - {title: Path, icon: spline, hint: A shape, node: {type: path, d: M 2 2 C 30 2 30 38 58 38, stroke: $accent, stroke_width: 3}}
    - {title: Canvas, icon: brush, hint: The program draws shapes in it, node: {type: canvas, width: 200, height: 120}, shown: null}
    - {title: Viewport, icon: box, hint: The program draws in it with OpenGL, node: {type: viewport, width: 200, height: 120}, shown: null}
    - {title: Slot, icon: square-dashed, hint: Where a component shows its caller's children, node: {type: slot}, shown: null}
