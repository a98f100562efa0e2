# The gallery that `grove-ui demo` opens. Its actions are in grove_ui/cli/gallery.py.
import:
  - parts.yaml
  - overview.yaml
  - controls.yaml
  - forms.yaml
  - lists.yaml
  - popups.yaml
  - layout.yaml
  - languages.yaml
  - skins.yaml
  - motion.yaml
  - effects.yaml
  - charts.yaml
  - nodes.yaml
  - game.yaml
  - tool.yaml

state:
  theme: dark
  greetings: 0
  page: 0
  pages:
    - {name: overview, icon: house, about: "Every screen here is a YAML file."}
    - {name: controls, icon: sliders-horizontal, about: "For mouse, touch, keyboard and pad."}
    - {name: forms, icon: text-cursor-input, about: "Selection, undo, validation and input methods."}
    - {name: lists, icon: table-2, about: "Only the rows in view are built."}
    - {name: popups, icon: app-window, about: "Above everything, and always on screen."}
    - {name: layout, icon: layout-dashboard, about: "Flexbox and grid, as a browser does them."}
    - {name: languages, icon: languages, about: "Any script, in either direction."}
    - {name: skins, icon: palette, about: "Gradients, shadows, art and shaders."}
    - {name: motion, icon: orbit, about: "Transitions, springs and keyframes."}
    - {name: effects, icon: sparkles, about: "Glass, shapes and light, all from style properties."}
    - {name: charts, icon: chart-line, about: "Plots that follow your data."}
    - {name: nodes, icon: workflow, about: "Drag a node by its title, or a dot onto another node's input."}
    - {name: game, icon: gamepad-2, about: "Controls that games need, for a pad as well as a mouse."}
    - {name: tool, icon: wrench, about: "Drag a tab to split, stack or float its pane."}

styles:
  .sidebar:
    width: 208
    flex_shrink: 0
    padding: [20, $space_md, $space_md]
    gap: $space_lg
    background: $surface
  button.nav: {justify_content: start, gap: $space_md, min_height: 36, color: $text_muted}
  button.nav:hover: {color: $text}
  button.nav.here: {background: $accent_soft, color: $accent_text, font_weight: 600}
  "@media (max-width: 900px)":
    .sidebar: {width: 64}
    .wide, button.nav::label: {display: none}
    button.nav: {justify_content: center, padding: 0}

root:
  type: panel
  flex_direction: row
  background: $background
  children:
    - type: panel
      class: sidebar
      children:
        - type: panel
          class: row
          gap: 10
          padding: [0, 4]
          children:
            - {type: image, src: art/logo.svg, width: 32, height: 32}
            - {type: text, class: heading wide, text: Grove UI}
        - type: scroll
          bars: false
          gap: 2
          margin: -4
          padding: 4
          children:
            - type: button
              for: i, each in enumerate(pages)
              id: go_${each.name}
              class: ghost nav ${"here" if i == page else ""}
              icon: ${each.icon}
              text: ${t("page." + each.name)}
              on_click: page = i
        - type: panel
          class: row
          flex_wrap: wrap
          justify_content: space-between
          gap: 0
          children:
            - {type: page_turn, keys: [f1, pad_lb], icon_name: chevron-up, by: -1, aria_label: Previous page}
            - {type: page_turn, keys: [f2, pad_rb], icon_name: chevron-down, by: 1, aria_label: Next page}
    - {type: panel, class: divider}

    - type: panel
      flex: 1
      min_width: 0
      children:
        - type: panel
          class: row
          flex_wrap: wrap
          flex_shrink: 0
          padding: [$space_lg, $space_xl, $space_sm]
          children:
            - type: panel
              flex: 1 1 180
              children:
                - {type: text, id: heading, class: title, text: "${t('page.' + pages[page].name)}"}
                - {type: text, class: muted, text: "${pages[page].about}"}
            - type: radio_group
              id: themes
              class: segmented
              aria_label: Theme
              bind: theme
              on_change: set_theme(event.value)
              options:
                - {label: Dark, value: dark}
                - {label: Light, value: light}
                - {label: Contrast, value: high-contrast}
                - {label: Pixel, value: pixel}
        - type: overview_page
          if: page == 0
          children:
            - {type: button, id: hello, class: primary, icon: hand, text: Say hello, on_click: hello}
            - type: text
              id: greeting
              if: greetings
              text: Python has said hello ${"once" if greetings == 1 else str(greetings) + " times"}.
              enter: fade_in
        - {type: controls_page, if: page == 1}
        - {type: forms_page, if: page == 2}
        - {type: lists_page, if: page == 3}
        - {type: popups_page, if: page == 4}
        - {type: layout_page, if: page == 5}
        - {type: languages_page, if: page == 6}
        - {type: skins_page, if: page == 7}
        - {type: motion_page, if: page == 8}
        - {type: effects_page, if: page == 9}
        - {type: charts_page, if: page == 10}
        - {type: nodes_page, if: page == 11}
        - {type: game_page, if: page == 12}
        - {type: tool_page, if: page == 13}
