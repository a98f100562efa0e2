components:
  skins_page:
    state: {stretch: 100, cooldown: 65, ripple: 50}
    root:
      type: gallery_page
      children:
        - type: panel
          class: band
          children:
            - type: section
              heading: Gradients and corners
              children:
                - type: panel
                  class: swatches
                  children:
                    - {type: panel, background: "linear-gradient(135deg, #ffb37e, #e5537a 50%, #54468f)"}
                    - {type: panel, border_radius: [32, 4, 32, 4], background: "linear-gradient(to top, #1f7a66, #8fe0a8)"}
                    - {type: panel, border_radius: 50%, background: "radial-gradient(circle at 32% 28%, #ffffff, #7aa2ff 30%, #232a6b)"}
                    - {type: panel, border: 3 $warning, border_radius: [4, 4, 36, 36], background: "linear-gradient(to right, #b83450 50%, #f6efdc 50%)"}
                    - {type: image, src: art/valley.svg, object_fit: cover, border_radius: 50%}
                    - {type: panel, background: "radial-gradient(circle at bottom, #ffe08a, #f0683e 40%, #2a1420)"}
            - type: section
              heading: Shadows
              children:
                - type: panel
                  class: swatches
                  children:
                    - {type: panel, background: "#e9ebf5", box_shadow: "0 10 18 #00000080"}
                    - {type: panel, background: "#4a66e8", box_shadow: "0 0 22 2 #6b85ffb0"}
                    - {type: panel, background: "#f2b63c", box_shadow: "6 6 0 #b83450"}
                    - {type: panel, background: "#3a4050", box_shadow: "inset 0 4 12 #000000c0"}
                    - {type: panel, background: "#2fae72", box_shadow: "inset 0 3 0 #ffffff70, inset 0 -6 0 #00000050"}
                    - {type: panel, border_radius: 50%, background: "#1c1030", box_shadow: "0 0 0 2 #e879f9, 0 0 16 #e879f9, inset 0 0 16 #e879f9"}
            - type: section
              heading: Nine-slice
              note: Fixed corners
              children:
                - type: panel
                  class: centred
                  flex_grow: 1
                  children:
                    - type: panel
                      class: centred
                      width: ${stretch}%
                      height: ${50 + stretch}
                      gap: $space_xs
                      background: {image: art/frame.png, slice: 28, scale: 0.75}
                      children:
                        - {type: image, src: art/coin.png, frames: 8, fps: 10, width: 48, image_rendering: pixelated}
                        - {type: text, text: Victory, color: "#ffe08a", font_size: 24, font_weight: 800, text_outline: "2 #4a2a08", text_shadow: 0 3 4 black}
                - {type: slider, text: Size, bind: stretch, min: 55, max: 100}
        - type: panel
          class: band
          children:
            - type: section
              heading: SVG
              note: Drawn at its final size
              children:
                - type: panel
                  class: row centred
                  flex_grow: 1
                  gap: $space_md
                  children:
                    - type: image
                      for: side in [24, 40, 64, 112]
                      src: art/fox.svg
                      width: ${side}
                      flex_shrink: 1
                      min_width: 0
                      border_radius: ${side / 5}
            - type: section
              heading: Radial progress
              children:
                - type: panel
                  class: row centred
                  flex_grow: 1
                  gap: $space_md
                  children:
                    - type: panel
                      for: i, spell in enumerate([["flame", "#e2602c"], ["snowflake", "#2f8fd6"], ["zap", "#8b5cf6"]])
                      class: centred
                      width: 76
                      height: 76
                      border_radius: ${[14, 38, 14][i]}
                      background: ${spell[1]}
                      children:
                        - {type: icon, name: "${spell[0]}", size: 36, color: white}
                        - type: image
                          class: scenery
                          border_radius: ${[14, 38, 14][i]}
                          tint: "#0a0b18b8"
                          progress: ${cooldown / 100 / (i + 1)}
                          clockwise: false
                - {type: slider, text: Cooldown, bind: cooldown, max: 100}
            - type: section
              heading: A shader
              note: lake.frag
              children:
                - type: panel
                  flex_grow: 1
                  min_height: 110
                  children:
                    - type: image
                      class: scenery
                      src: art/valley.svg
                      object_fit: fill
                      border_radius: $radius
                      shader: {src: lake.frag, uniforms: {ripple: "${ripple / 100}"}}
                - {type: slider, text: Ripple, bind: ripple, max: 100}

styles:
  .swatches:
    display: grid
    flex_grow: 1
    grid_template_columns: repeat(3, 72px)
    justify_content: space-around
    align_content: space-around
    gap: [$space_lg, $space_sm]
  .swatches > *: {width: 72, height: 72, border_radius: 14}
