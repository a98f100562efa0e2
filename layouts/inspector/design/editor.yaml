# The editor. `grove_ui.inspector.design` fills its state, beside that of ../main.yaml.
theme: ../theme.yaml
import: [../stage.yaml, ../widgets.yaml, ../properties.yaml, ../activity.yaml, canvas.yaml, panes.yaml, tokens.yaml, dialogs.yaml]

state:
  arrangement: null
  room: [1360, 840]  # the window, when the editor opened
  pane_options: []
  is_alone: false
  playing: false
  file_name: ""
  folder: .
  crumbs: []
  # The canvas.
  artboard: [0, 0, 0, 0]
  page_picture: null
  page_size: ""
  zoom: 100
  overlay: []
  ghost: null
  canvas_cursor: default
  in_place: null
  is_empty: false
  # The panes.
  shelf: widgets
  sought: ""
  entries: []
  outline: []
  values: []
  sampling: true
  lines: []
  marked_lines: [0, -1]
  code_file: ""
  problem_rows: []
  # The dialogs.
  question: null
  starting: false
  templates: []
  template: empty
  new_name: ""

  # A menu's values are the names of actions.
  clipboard_options:
    - {label: Cut, value: cut, icon: scissors, shortcut: mod+x}
    - {label: Copy as YAML, value: copy, icon: copy, shortcut: mod+c}
    - {label: Paste, value: paste, icon: clipboard-paste, shortcut: mod+v}
    - {label: Duplicate, value: duplicate, icon: copy-plus, shortcut: mod+d}
    - {label: Rename…, value: rename, icon: hash, shortcut: f2}
    - {label: Delete, value: delete, icon: trash-2, shortcut: [delete, backspace]}
  arrange_options:
    - {label: Wrap in a row, value: wrap_in_row, icon: columns-3, shortcut: mod+r}
    - {label: Wrap in a column, value: wrap_in_column, icon: rows-3, shortcut: mod+g}
    - {label: Wrap in a card, value: wrap_in_card, icon: square}
    - {label: Wrap in a scroll, value: wrap_in_scroll, icon: scroll}
    - {label: Unwrap, value: unwrap, icon: ungroup, shortcut: mod+shift+g}
    - "-"
    - {label: Move earlier, value: move_earlier, icon: arrow-up, shortcut: "mod+["}
    - {label: Move later, value: move_later, icon: arrow-down, shortcut: "mod+]"}
    - {label: Position freely or in the flow, value: toggle_absolute, icon: move, shortcut: mod+shift+a}
    - "-"
    - {label: Extract a class…, value: extract_class, icon: paintbrush}
    - {label: Extract a component…, value: extract_component, icon: component}
  view_options:
    - {label: Zoom in, value: zoom_in, icon: zoom-in, shortcut: mod+=}
    - {label: Zoom out, value: zoom_out, icon: zoom-out, shortcut: mod+-}
    - {label: Fit the screen, value: zoom_fit, icon: scan, shortcut: mod+0}
    - {label: Actual size, value: zoom_actual, shortcut: mod+1}
    - {label: Fit the selection, value: zoom_to_selection, shortcut: mod+2}

styles:
  "#menus": {background: $surface, min_height: 34, padding: [0, $space_sm], border_width: [0, 0, 1, 0], border_color: $border}
  "#desk::close": {display: none}  # each pane has a menu that closes it
  "#play": {min_width: 64, margin_left: 6}
  "#status": {height: 26, padding: [0, $space_sm], border_width: [1, 0, 0, 0], background: $surface, color: $code_faint, font_size: $font_sm}
  "#status button.tool": {min_height: 20, font_size: $font_sm, font_weight: 400}
  "#said.failure, #status #count.failure": {color: $danger_text}

root:
  type: panel
  background: $background
  children:
    - type: menu_bar
      id: menus
      on_change: command(event.value)
      options:
        - label: File
          options:
            - {label: New screen…, value: new_file, icon: file-plus, shortcut: mod+n, disabled: "${not is_alone}"}
            - {label: Open…, value: open_file, icon: folder-open, shortcut: mod+o, disabled: "${not is_alone}"}
            - {label: Save, value: save, icon: save, shortcut: mod+s}
            - "-"
            - {label: "${'Quit' if is_alone else 'Close the editor'}", value: "${'quit' if is_alone else 'close'}"}
        - label: Edit
          options: >-
            ${[
              {"label": "Undo", "value": "undo", "icon": "undo-2", "shortcut": "mod+z", "disabled": not can_undo},
              {"label": "Redo", "value": "redo", "icon": "redo-2", "shortcut": ["mod+shift+z", "mod+y"], "disabled": not can_redo},
              "-"
            ] + clipboard_options + [
              "-",
              {"label": "Edit the text", "value": "edit_text", "icon": "text-cursor"},
              {"label": "Select the parent", "value": "select_parent"},
              {"label": "Select all beside it", "value": "select_all", "shortcut": "mod+a"}
            ]}
        - {label: Arrange, options: "${arrange_options}"}
        - label: View
          options: '${view_options + ["-"] + pane_options + ["-", {"label": "Reset the panes", "value": "reset_panes"}]}'
      children:
        - type: panel
          class: line
          flex: 1
          gap: 2
          children:
            - {type: text, class: clipped, text: "${file_name}", flex: 1, text_align: center, color: $text_muted}
            - {type: button, id: undo, class: tool, icon: undo-2, tooltip: Undo (Ctrl+Z), focusable: false, disabled: "${not can_undo}", on_click: undo}
            - {type: button, id: redo, class: tool, icon: redo-2, tooltip: Redo (Ctrl+Shift+Z), focusable: false, disabled: "${not can_redo}", on_click: redo}
            - {type: button, id: leave, class: tool, if: not is_alone, icon: panel-right, tooltip: Back to the side panel, on_click: design(false)}
            - type: button
              id: play
              class: ${"danger" if playing else "primary"}
              icon: ${"square" if playing else "play"}
              text: ${"Stop" if playing else "Play"}
              tooltip: Use the screen as a player would (Ctrl+P)
              focusable: false
              on_click: play
    - type: dock
      id: desk
      bind: arrangement
      closable: [library, outline, widgets, code, problem_list, events, frames, properties, styles, computed, sample, theme]
      initial:
        row:
          - {column: [{tabs: [library]}, {tabs: [outline, widgets]}], size: "${min(272, 0.22 * room[0])}"}
          - column: [canvas, {tabs: [code, problem_list, events, frames], size: "${min(190, 0.23 * room[1])}"}]
          - {tabs: [properties, theme, styles, computed, sample], size: "${min(340, 0.3 * room[0])}"}
        closed: [widgets, events, frames]
      children:
        - {type: library_pane, id: library, title: Library}
        - {type: outline_pane, id: outline, title: Outline}
        - {type: widget_tree, id: widgets, title: Live widgets}
        - {type: canvas_pane, id: canvas, title: Canvas}
        - {type: code_pane, id: code, title: Text}
        - {type: problems_pane, id: problem_list, title: Problems}
        - {type: events_page, id: events, title: Events}
        - {type: frames_page, id: frames, title: Frames}
        - {type: property_pane, id: properties, title: Properties}
        - {type: token_pane, id: theme, title: Theme}
        - {type: styles_page, id: styles, title: Styles}
        - {type: computed_page, id: computed, title: Computed}
        - {type: data_pane, id: sample, title: Data}
    - type: panel
      id: status
      class: bar
      children:
        - type: panel
          id: crumbs
          class: line
          children:
            - type: panel
              class: line
              for: i, crumb in enumerate(crumbs)
              key: i
              children:
                - {type: icon, if: i, name: chevron-right, size: 11}
                - {type: button, class: tool, text: "${crumb}", focusable: false, on_click: select_crumb(i)}
        - type: text
          id: said
          class: clipped ${"failure" if is_failure else ""}
          text: ${status}
          tooltip: ${status if is_failure else ""}
          flex: 1
          text_align: end
        - type: button
          id: count
          class: tool ${"failure" if problems else ""}
          icon: ${"circle-alert" if problems else "circle-check"}
          text: ${problems or "No"} ${"problem" if problems == 1 else "problems"}
          focusable: false
          on_click: show_pane("problem_list")
    - {type: start_dialog, id: start}
    - {type: question_dialog, id: asking}
    - type: file_dialog
      id: file_chooser
      title: Open a layout
      start: ${folder}
      filters: {Layouts: ["*.yaml", "*.yml", "*.json"]}
      on_change: open_path(event.value)
