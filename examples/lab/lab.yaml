# yaml-language-server: $schema=../../schemas/layout.schema.json
state: {layout: null}
root:
  type: panel
  children:
    - type: menu_bar
      on_change: command(event.value)
      options:
        - label: File
          options:
            - {label: Export the means…, value: export, icon: download, shortcut: mod+e}
            - "-"
            - {label: Quit, value: quit, shortcut: mod+q}
        - label: Edit
          options:
            - {label: Undo, value: undo, icon: undo-2, shortcut: mod+z, disabled: "${not can_undo()}"}
            - {label: Redo, value: redo, icon: redo-2, shortcut: mod+shift+z, disabled: "${not can_redo()}"}
        - label: Reaction
          options:
            - {label: Running, value: toggle, shortcut: mod+p, checked: "${lab.running}"}
            - {label: Restart, value: restart, shortcut: mod+r}
            - {label: Presets, options: [Coral, Mitosis, Waves]}
        - {label: View, dock: desk}
      children:
        - {type: text, class: muted, font_variant_numeric: tabular-nums, text: "Step ${lab.time:,}"}
        - {type: button, class: small, icon: rotate-ccw, text: Restart, on_click: restart}
        - type: button
          id: run
          class: small primary
          min_width: 76
          icon: ${'pause' if lab.running else 'play'}
          text: ${'Pause' if lab.running else 'Run'}
          on_click: toggle

    - type: dock
      id: desk
      bind: layout
      initial:
        row:
          - {tabs: [parameters], size: 330}
          - column: [dish, {tabs: [probes], size: 180}]
            share: 1.45
          - column: [means, section]
      children:
        - type: scroll
          id: parameters
          title: Parameters
          min_width: 220
          padding: 12
          gap: 12
          children:
            - {type: form, id: params, of: "${lab.params}"}
            - {type: text, class: caption, text: Presets, margin_top: 8}
            - type: panel
              class: row
              flex_wrap: wrap
              children:
                - {type: button, for: "name in ['Coral', 'Mitosis', 'Waves']", id: "${name}", text: "${name}", on_click: use_preset(name)}

        - type: panel
          id: dish
          title: Dish
          flex_direction: row
          padding: 12
          gap: 12
          children:
            - type: image
              id: heat
              aria_label: The concentration of V
              src: ${lab.v}
              colormap: magma
              value_range: [0, 0.45]
              object_fit: contain
              flex: 1
              min_width: 0
              height: 100%
              cursor: crosshair
              on_press: paint
              on_pointer_move: paint
            - {type: color_bar, image: heat, label: V}

        - type: table
          id: probes
          title: Probes
          border_width: 0
          border_radius: 0
          rows: ${lab.probes}
          bind: lab.chosen
          editable: true
          columns:
            - name
            - {field: x, title: Column, align: end}
            - {field: y, title: Row, align: end}
            - {field: u, title: U, align: end, format: .3f, editable: false}
            - {field: v, title: V, align: end, format: .3f, editable: false}

        - type: plot
          id: means
          title: Means
          x_label: Step
          y_label: U
          y2_label: V
          series:
            - {x: "${lab.times}", y: "${lab.mean_u}", label: U}
            - {x: "${lab.times}", y: "${lab.mean_v}", label: V, axis: y2}

        - type: plot
          id: section
          title: Section at the probe
          x_label: Column
          y_range: [0, 1]
          series:
            - {y: "${lab.u[lab.chosen.y % len(lab.u) if lab.chosen else 0]}", label: U}
            - {y: "${lab.v[lab.chosen.y % len(lab.v) if lab.chosen else 0]}", label: V, kind: area}
