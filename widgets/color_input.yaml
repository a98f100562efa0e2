# Beside its props and `spelling`, the look can read the colours `shown`, `opaque` and `pure` (the hue alone),
# `saturation` and `brightness` (0 to 1), `has_alpha`, and `toward` (left or right). It can also write `hue` (degrees),
# `cover` (alpha in percent), `channels` (three of 0 to 255) and `swatch` (an index).
import: [editor_field.yaml]

components:
  color_input:
    look: true
    root:
      type: panel
      children:
        - type: button
          part: button
          aria_label: ${t('color.choose', default='Choose a colour')}
          children:
            - {type: panel, part: checks, children: [{type: panel, part: sample, background: "${shown}"}]}
        - {type: text_input, part: field, bind: spelling, placeholder: "${placeholder}", read_only: "${read_only}",
           invalid: "${invalid}", aria_label: "${aria_label}"}
        - type: popup
          part: popup
          if: open
          open: ${open}
          placement: bottom-start
          aria_label: ${t('color.choose', default='Choose a colour')}
          children:
            - type: panel
              part: square
              focusable: true
              background: ${pure}
              aria_label: ${t('color.square', default='Saturation and brightness')}
              children:
                - {type: panel, part: shades, class: "${toward}"}
                - type: panel
                  part: pivot
                  left: ${100 * (saturation if toward == 'right' else 1 - saturation)}%
                  top: ${100 - 100 * brightness}%
                  children: [{type: panel, part: marker, background: "${opaque}"}]
            - type: panel
              part: scale
              children:
                - {type: panel, part: spectrum, class: "${toward}"}
                - {type: slider, part: hue, class: color-track, bind: hue, max: 360,
                   aria_label: "${t('color.hue', default='Hue')}"}
            - type: panel
              part: scale
              if: has_alpha
              children:
                - type: panel
                  part: ramp
                  children:
                    - {type: panel, part: fade, class: "${toward}", background: "${opaque}"}
                - {type: slider, part: cover, class: color-track, bind: cover, max: 100, step: 1,
                   aria_label: "${t('color.alpha', default='Opacity')}"}
            - {type: vector_input, part: channels, bind: channels, labels: [R, G, B], min: 0, max: 255, decimals: 0}
            - type: panel
              part: swatches
              if: swatches
              children:
                - type: button
                  part: swatch
                  for: i, each in enumerate(swatches)
                  key: i
                  class: ${'chosen' if i == swatch else ''}
                  tooltip: ${each.label}
                  disabled: ${each.disabled}
                  on_click: swatch = i
                  children:
                    - {type: panel, part: checks, children: [{type: panel, part: sample, background: "${each.value}"}]}

styles:
  color_input::button: {padding: 3, align_items: stretch}
  color_input::checks, color_input::ramp:
    background: "conic-gradient(#c4c4c4 25%, white 0 50%, #c4c4c4 0 75%, white 0)"
    background_size: 12 12
    background_repeat: repeat
  color_input::checks: {flex_grow: 1, border_radius: $radius_sm}
  color_input::sample: {position: absolute, inset: -0.5, border_radius: $radius_sm, border: "1 #80808050"}
  color_input:state(empty)::button > ::checks: {opacity: 0.25}

  color_input::popup: {width: 264, gap: $space_sm}
  color_input::square: {height: 150, margin_bottom: $space_xs, border_radius: $radius_sm, cursor: crosshair}
  color_input::square:state(engaged): {outline_color: $accent}
  color_input::shades:
    position: absolute
    inset: 0
    border_radius: $radius_sm
    background: "linear-gradient(to top, black, #0000), linear-gradient(to right, white, #fff0)"
  color_input::shades.left: {background: "linear-gradient(to top, black, #0000), linear-gradient(to left, white, #fff0)"}
  color_input::pivot: {position: absolute, width: 0, height: 0, align_items: center, justify_content: center}
  color_input::marker, slider.color-track::thumb, slider.color-track:hover::thumb, slider.color-track:pressed::thumb:
    width: 16
    height: 16
    flex_shrink: 0
    border: 2 white
    border_radius: $radius_full
    box_shadow: "0 0 0 1 #00000090"
  slider.color-track::thumb: {background: transparent}
  slider.color-track::track: {height: 12, margin: [0, 6]}
  color_input::spectrum: {background: "linear-gradient(to right, red, yellow, lime, cyan, blue, magenta, red)"}
  color_input::spectrum.left: {background: "linear-gradient(to left, red, yellow, lime, cyan, blue, magenta, red)"}
  color_input::scale: {justify_content: center}
  color_input::spectrum, color_input::ramp: {position: absolute, left: 6, right: 6, height: 12, border_radius: $radius_full}
  color_input::fade: {flex_grow: 1, border_radius: $radius_full, mask_image: "linear-gradient(to right, transparent, black)"}
  color_input::fade.left: {mask_image: "linear-gradient(to left, transparent, black)"}
  color_input::swatches: {display: grid, grid_template_columns: "repeat(8, 1fr)", gap: $space_xs, margin_top: $space_xs}
  color_input::swatch: {height: 26, min_height: 0, padding: 2, align_items: stretch, background: none, border_color: transparent, box_shadow: none}
  color_input::swatch:hover: {border_color: $border_strong}
  color_input::swatch.chosen: {border_color: $text}
