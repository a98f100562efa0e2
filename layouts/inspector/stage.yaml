# The side of the inspector where the inspected UI shows through.
components:
  setting:
    props: {caption: "", icon: ""}
    root:
      type: panel
      class: line
      gap: 6
      children:
        - {type: icon, class: faint, name: "${icon}", tooltip: "${caption}"}
        - {type: text, class: faint, text: "${caption}"}
        - {type: slot}

  preview_bar:
    root:
      type: panel
      class: bar
      children:
        - type: setting
          caption: Size
          icon: monitor-smartphone
          children:
            - type: text_input
              id: size
              aria_label: Size
              width: 96
              placeholder: As it is
              value: ${size or ""}
              on_submit: preview("size", event.value)
            - type: button
              id: sizes
              class: tool
              icon: chevron-down
              aria_label: Common sizes
              margin_left: -4
              children:
                - type: menu
                  options:
                    - {label: As it is, value: ""}
                    - "-"
                    - {label: Phone  390 × 844, value: 390x844}
                    - {label: Small  800 × 600, value: 800x600}
                    - {label: Handheld  1280 × 800, value: 1280x800}
                    - {label: Full HD  1920 × 1080, value: 1920x1080}
                    - {label: Ultrawide  3440 × 1440, value: 3440x1440}
                    - {label: 4K  3840 × 2160, value: 3840x2160}
                  on_change: preview("size", event.value)
        - type: setting
          caption: Scale
          icon: a-large-small
          children:
            - type: dropdown
              id: scale
              aria_label: Scale
              options:
                - {label: As it is, value: null}
                - {label: 75%, value: 0.75}
                - {label: 100%, value: 1}
                - {label: 125%, value: 1.25}
                - {label: 150%, value: 1.5}
                - {label: 200%, value: 2}
                - {label: 300%, value: 3}
              value: ${scale}
              on_change: preview("scale", event.value)
        - type: setting
          caption: Theme
          icon: palette
          children:
            - type: dropdown
              id: theme
              aria_label: Theme
              options: '${[{"label": "As it is", "value": null}] + themes}'
              value: ${theme}
              on_change: preview("theme", event.value)
        - type: setting
          caption: Locale
          icon: languages
          children:
            - type: dropdown
              id: locale
              aria_label: Locale
              options: '${[{"label": "As it is", "value": null}] + locales}'
              value: ${locale}
              on_change: preview("locale", event.value)
        - {type: slot}

  stage:
    root:
      type: panel
      children:
        - type: preview_bar
          if: previewing
          children:
            - {type: text, class: faint, if: fit < 100, text: "Shown at ${fit}%"}
        - type: panel
          id: hole
          flex: 1
          min_height: 0
          border_width: ${mat}
          border_color: $mat
          overflow: hidden
          children:
            - type: panel
              id: marks
              if: marks
              class: ${"pointed" if marks.is_pointed else ""}
              position: absolute
              left: ${marks.box[0]}
              top: ${marks.box[1]}
              width: ${marks.box[2]}
              height: ${marks.box[3]}
              border_width: ${marks.margin}
              children:
                - type: panel
                  class: band edge
                  border_width: ${marks.border}
                  children:
                    - type: panel
                      class: band pad
                      border_width: ${marks.padding}
                      children: [{type: panel, class: band inside}]
            - type: panel
              id: tag
              class: line code
              if: marks and marks.is_pointed
              position: absolute
              inset: ${[marks.tag[1], 4, "auto", 0]}
              children:
                - {type: panel, flex_basis: "${marks.tag[0]}", min_width: 4}
                - type: panel
                  class: line name
                  children:
                    - {type: text, class: fixed, text: "${marks.name}", color: $code_type}
                    - {type: text, class: fixed, text: "${marks.size}", color: $text_muted}

styles:
  setting > icon: {display: none}  # it stands in for the caption where room is short
  preview_bar.bar: {background: $surface, pointer_events: auto, justify_content: center, flex_wrap: wrap, gap: [4, 14]}
  preview_bar dropdown: {min_width: 84}
  # The selected widget is ringed; the one under the pointer shows its whole box model.
  "#marks, #marks .band": {border_color: transparent}
  .band: {flex_grow: 1, min_height: 0}
  "#marks .edge": {outline: 1 $code_type}
  "#marks.pointed": {border_color: "#f6b26b99"}
  "#marks.pointed .edge": {border_color: "#ffe599aa", outline_width: 0}
  "#marks.pointed .pad": {border_color: "#93c47d88"}
  "#marks.pointed .inside": {background: "#6fa8dc88"}
  "#tag .name":
    gap: $space_sm
    height: 22
    padding: [0, $space_sm]
    background: $surface_raised
    border: 1 $control_border
    border_radius: $radius
    box_shadow: $shadow_popup
