# The inspector. `grove_ui.inspector` fills its state, and draws the inspected UI in #hole.
theme: theme.yaml
import: [stage.yaml, widgets.yaml, properties.yaml, activity.yaml]

state:
  share: 0.66
  page: styles
  picking: false
  can_design: false
  can_undo: false
  can_redo: false
  status: ""
  is_failure: false
  problems: 0
  problem: ""
  widgets: []
  # The stage.
  previewing: false
  size: null
  scale: null
  theme: null
  locale: null
  themes: []
  locales: []
  fit: 100
  mat: [0, 0, 0, 0]
  marks: null
  # The pages.
  sections: []
  states: []
  forced: []
  computed: []
  box: null
  filter: ""
  defaults: false
  data: []
  events: []
  motion: false
  graph: null

styles:
  "#dock": {min_width: 320, max_width: 720, background: $background, pointer_events: auto}
  split::divider: {pointer_events: all}
  "#pages": {gap: 0}
  "#pages::bar": {background: $surface, padding: [0, $space_xs], flex_wrap: nowrap}
  tabs::tab: {padding: [6, 7], border_radius: 0}
  "#status": {border_width: [1, 0, 0, 0], background: $surface, color: $code_faint}
  "#status.success": {color: $success_text}
  "#status.failure": {color: $danger_text}

root:
  type: split
  bind: share
  gap: 0
  pointer_events: none
  children:
    - {type: stage, id: stage}
    - type: panel
      id: dock
      children:
        - type: panel
          class: bar
          gap: 2
          background: $surface
          children:
            - type: button
              id: pick
              class: tool ${"on" if picking else ""}
              icon: square-dashed-mouse-pointer
              tooltip: Pick a widget (Ctrl+Shift+C)
              on_click: pick
            - type: button
              id: preview
              class: tool ${"on" if previewing else ""}
              icon: monitor-smartphone
              tooltip: Preview sizes, scales, themes and locales
              on_click: toggle_preview
            - {type: button, id: design, class: tool, if: can_design, icon: pencil-ruler, tooltip: Open the editor, on_click: design(true)}
            - {type: text, text: Inspector, font_weight: 600, margin: [0, 6], flex_grow: 1}
            - type: panel
              class: line
              if: problems
              gap: 4
              margin_right: 6
              color: $danger_text
              tooltip: ${problem}
              children: [{type: icon, name: circle-alert}, {type: text, text: "${problems}"}]
            - {type: button, id: undo, class: tool, icon: undo-2, tooltip: Undo (Ctrl+Z), disabled: "${not can_undo}", on_click: undo}
            - {type: button, id: redo, class: tool, icon: redo-2, tooltip: Redo (Ctrl+Shift+Z), disabled: "${not can_redo}", on_click: redo}
            - {type: button, id: close, class: tool, icon: x, tooltip: Close (F12), on_click: close}
        - type: split
          orientation: vertical
          value: 0.33
          children:
            - {type: widget_tree, id: widgets}
            - type: tabs
              id: pages
              bind: page
              children:
                - {type: styles_page, id: styles, title: Styles}
                - {type: property_pane, id: properties, title: Properties}
                - {type: computed_page, id: computed, title: Computed}
                - {type: state_page, id: state, title: State}
                - {type: events_page, id: events, title: Events}
                - {type: frames_page, id: frames, title: Frames}
        - type: panel
          id: status
          class: bar ${"failure" if is_failure else "success" if status else ""}
          children:
            - {type: icon, if: status, name: "${'circle-alert' if is_failure else 'check'}"}
            - type: text
              text: ${status or ("Click a widget to inspect it" if picking else "Enter writes a value to its file")}
              flex: 1
              min_width: 0
              overflow_wrap: anywhere
              line_clamp: 4
