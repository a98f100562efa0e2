# Beside its props, the look can read `entries` for the legend, `readout` while the cursor is on a
# point, `is_moved` and `is_boxing`. The plot paints each `plot_layer` by its part's name.
components:
  plot:
    look: true
    root:
      type: panel
      children:
        - {type: text, part: title, if: title, text: "${title}"}
        - type: panel
          part: legend
          if: entries
          children:
            - type: panel
              part: entry
              for: place, entry in enumerate(entries)
              key: place
              class: ${'' if entry.is_visible else 'off'}
              focusable: true
              children:
                - {type: plot_layer, part: swatch, entry: "${entry}", color: "${entry.color}"}
                - {type: text, part: label, text: "${entry.label}"}
        - type: panel
          part: chart
          children:
            - {type: plot_layer, part: grid}
            - {type: plot_layer, part: axes}
            - {type: plot_layer, part: marks}
            - {type: plot_layer, part: ticks}
            - {type: plot_layer, part: titles}
            - {type: plot_layer, part: cursor}
            - {type: panel, part: box, if: is_boxing}
            - type: button
              part: reset
              if: is_moved
              class: small
              icon: shrink
              aria_label: ${t("plot.reset", default="Reset the view")}
              focusable: false
            - type: panel
              part: readout
              if: readout
              children:
                - {type: text, part: heading, text: "${readout.x}"}
                - type: panel
                  part: row
                  for: place, row in enumerate(readout.rows)
                  key: place
                  class: ${'chosen' if row.is_chosen else ''}
                  children:
                    - {type: panel, part: dot, background_color: "${row.color}"}
                    - {type: text, part: name, if: row.label, text: "${row.label}"}
                    - {type: text, part: value, text: "${row.value}"}

styles:
  plot: {gap: $space_xs, min_width: 0, min_height: 0, font_size: $font_sm, border_radius: $radius_sm}
  plot::title: {flex_shrink: 0, font_size: $font_md, font_weight: 600}
  plot::legend: {flex_direction: row, flex_wrap: wrap, flex_shrink: 0, justify_content: end}
  plot::entry:
    flex_direction: row
    align_items: center
    gap: 6
    min_height: $space_xl
    padding: [0, $space_sm]
    border_radius: $radius_sm
    cursor: pointer
  plot::entry:hover: {background: $hover}
  plot::entry:focus-visible: {outline_offset: -2}
  plot::entry.off: {color: $text_disabled, text_decoration: line-through}
  plot::entry.off > plot_layer: {opacity: 0.3}
  plot::swatch: {width: 16, height: 10}
  plot::chart: {flex: 1 1 auto, width: 400, min_width: 100%, max_width: 100%, height: 220, min_height: 0, direction: ltr}
  plot:state(panning)::chart: {cursor: grabbing}
  plot::grid, plot::axes, plot::marks, plot::ticks, plot::titles, plot::cursor:
    {position: absolute, inset: 0, pointer_events: none}
  plot::grid: {color: $plot_grid}
  plot::axes: {color: $border_strong}
  plot::marks: {stroke_width: $plot_line_width}
  plot::ticks: {color: $text_muted, font_size: $font_xs}
  plot::titles: {color: $text_muted}
  plot::cursor: {color: $border_strong}
  plot::box: {position: absolute, background: $accent_soft, border: $line_width $accent, pointer_events: none}
  plot::reset: {position: absolute, top: $space_xs, right: $space_xs}
  plot::readout:
    position: absolute
    top: 0
    left: 0
    gap: 2
    padding: [6, $space_sm]
    background: $surface_raised
    border: $line_width $border
    border_radius: $radius
    box_shadow: $shadow_control
    color: $text
    font_variant_numeric: tabular-nums
    pointer_events: none
  plot::heading: {color: $text_muted}
  plot::row: {flex_direction: row, align_items: center, gap: 6}
  plot::dot: {width: 8, height: 8, border_radius: $radius_full}
  plot::name: {flex_grow: 1, margin_right: $space_sm, color: $text_muted}
  plot::row.chosen > text: {color: $text}
  plot::value: {font_weight: 600}
