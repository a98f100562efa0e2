# Beside its props, the look can read `fraction`.
components:
  progress:
    look: true
    root:
      type: panel
      children:
        - type: panel
          part: track
          if: shape == "bar"
          children: [{type: panel, part: fill, flex_grow: "${fraction}"}]
        - {type: image, part: ring, if: shape == "radial", src: ring.svg}
        - {type: image, part: arc, if: shape == "radial", src: ring.svg, progress: "${fraction}"}
        - {type: panel, part: strut, if: shape == "bar"}  # its size when nothing stretches it
        - {type: text, part: label, if: text, text: "${text}"}
        - {type: slot}

styles:
  progress:
    align_items: center
    justify_content: center
    height: 8
    background: $track
    border_radius: $radius_full
    overflow: hidden
  progress:state(labelled):
    height: 22
    font_size: $font_xs
    font_weight: 600
    font_variant_numeric: tabular-nums
  progress::strut: {width: 120, max_width: 100%}
  progress::track: {position: absolute, inset: 0, flex_direction: row}
  progress::fill: {background: $accent}
  # The label lies across two colours, so it brings its own ground.
  progress::label: {padding: [0, 6], background: $surface, border_radius: $radius_full, text_wrap: nowrap}
  progress:state(radial)::label: {padding: 0, background: transparent}
  progress:state(vertical): {width: 8, height: 120}
  progress:state(vertical)::track: {flex_direction: column-reverse}
  progress:state(radial): {width: 48, height: 48, background: transparent, overflow: visible}
  progress::ring, progress::arc: {position: absolute, left: 0, top: 0, width: 100%, height: 100%, color: $track}
  progress::arc: {color: $accent}
  progress.success::fill: {background: $success}
  progress.warning::fill: {background: $warning}
  progress.danger::fill: {background: $danger}
  progress.success::arc: {color: $success}
  progress.warning::arc: {color: $warning}
  progress.danger::arc: {color: $danger}
  progress:state(indeterminate)::fill: {animation: progress_sweep 1.4s ease-in-out infinite}
  progress:state(indeterminate):state(vertical)::fill: {animation: pulse 1.4s infinite}
  progress:state(indeterminate)::arc: {animation: spin 1s linear infinite}
  progress:disabled: {opacity: $disabled_opacity}

animations:
  progress_sweep: {from: {translate: -340%}, to: {translate: 340%}}
