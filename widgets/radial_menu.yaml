# Beside its props, the look can read `current`, the index that is pointed at, and `sectors`. Each of
# those has its `option`, whether it is `chosen`, and in a box of 100 by 100 its outline `d` and its middle `x`, `y`.
components:
  radial_menu:
    look: true
    root:
      type: panel
      children:
        - type: panel
          part: ring
          if: open
          children:
            - type: path
              part: sector
              for: i, sector in enumerate(sectors)
              key: i
              class: &classes ${[i == current and "current" or "", sector.chosen and "chosen" or "", sector.option.danger and "danger" or ""]}
              view_box: 0 0 100 100
              d: ${sector.d}
            - type: panel
              part: item
              for: i, sector in enumerate(sectors)
              key: i
              class: *classes
              disabled: ${sector.option.disabled}
              left: ${sector.x}%
              top: ${sector.y}%
              children:
                - {type: icon, part: icon, if: sector.option.icon, name: "${sector.option.icon}"}
                - type: text
                  part: label
                  if: not sector.option.icon or len(sectors) <= 8
                  text: ${sector.option.label}
            - type: panel
              part: hub
              children:
                - {type: text, part: title, text: "${title if current is null else sectors[current].option.label}"}
                - {type: slot}

styles:
  radial_menu:
    width: min(360px, 94vmin)
    aspect_ratio: 1
    border_radius: 50%
    outline_width: 0
    color: $text
    font_size: $font_sm
    font_weight: 500
    text_align: center
    cursor: default
    pointer_events: all
  radial_menu:open: {enter: pop_in $duration_fast ease-out, exit: pop_out $duration_fast ease-in}
  radial_menu::ring: {position: absolute, inset: 0}
  radial_menu::sector:
    position: absolute
    width: 100%
    height: 100%
    fill: $surface_raised
    stroke: $control_border
    stroke_width: 0.3
    stroke_linejoin: round
    cursor: pointer
  radial_menu::sector.chosen: {stroke: $accent_text, stroke_width: 0.55}
  radial_menu::sector.current: {fill: $accent, stroke: $accent}
  radial_menu::sector.current.danger: {fill: $danger, stroke: $danger}
  radial_menu::item:
    position: absolute
    width: 24%
    translate: [-50%, -50%]
    align_items: center
    gap: $space_xs
    cursor: pointer
  radial_menu::item.chosen: {color: $accent_text}
  radial_menu::item.danger: {color: $danger_text}
  radial_menu::item.current: {color: $on_accent}
  radial_menu::item.current.danger: {color: $on_danger}
  radial_menu::item:disabled: {color: $text_disabled}
  radial_menu::icon: {font_size: 24}
  radial_menu::label, radial_menu::title: {max_width: 100%, line_clamp: 2, text_overflow: ellipsis}
  radial_menu::hub:
    position: absolute
    inset: 30.5%
    align_items: center
    justify_content: center
    padding: $space_sm
    background: $surface
    border: $line_width $border
    border_radius: 50%
  radial_menu::title: {font_size: $font_md, font_weight: 600}
