components:
  effects_page:
    root:
      type: gallery_page
      children:
        - type: panel
          class: band
          children:
            - type: section
              class: double
              heading: A title screen
              note: backdrop_filter, clip_path, a gradient as color
              children: [{type: title_screen}]
            - type: section
              heading: Abilities
              note: Click to cast
              children: [{type: ability_bar}]
        - type: panel
          class: band
          children:
            - type: section
              class: double
              heading: A skill tree
              note: Paths, as connectors and as buttons
              children: [{type: skill_tree}]
            - type: section
              heading: Cards
              note: filter, transform, blends
              children:
                - type: panel
                  class: row centred
                  flex_grow: 1
                  gap: 0
                  children:
                    - {type: loot_card, class: lean_left locked, name: Locked, icon_name: lock, hue: 250}
                    - {type: loot_card, class: foil, name: Phoenix, icon_name: flame, hue: 18}
                    - {type: loot_card, class: lean_right, name: Tide, icon_name: waves, hue: 200}

  title_screen:
    root:
      type: panel
      class: title_screen
      children:
        - {type: image, class: scenery, src: art/valley.svg, object_fit: cover}
        - type: panel
          gap: 6
          align_items: start
          children:
            - {type: text, class: game_title, text: Emberfall}
            - type: button
              for: i, label in enumerate(["Continue", "New game", "Options"])
              class: slanted ${"lead" if i == 0 else ""}
              margin_left: ${24 - 12 * i}
              text: ${label}
        - type: panel
          class: frosted
          children:
            - {type: text, class: eyebrow, text: Chapter two}
            - {type: text, text: The Old Mill, font_size: $font_lg, font_weight: 700}
            - {type: text, text: Light the lantern before the moon sets., color: "#ffffffd0"}
            - type: path
              d: M 0 0 H 1
              view_box: 0 -1 1 2
              object_fit: fill
              height: 10
              stroke: "#ffe08a"
              stroke_width: 4
              stroke_linecap: round
              path_length: 5
              stroke_dasharray: 0.75 0.3 0.75 0.3 0.75 9

  ability_bar:
    state: {health: 72}
    root:
      type: panel
      flex_grow: 1
      justify_content: space-evenly
      gap: $space_md
      children:
        - type: panel
          class: row
          gap: $space_lg
          children:
            - type: panel
              class: centred gauge
              children:
                - {type: ring, stroke: $track}
                - {type: ring, stroke: $success, stroke_dasharray: "${health / 100} 1"}
                - {type: text, text: "${round(health)}", font_size: $font_xl, font_weight: 700}
            - type: panel
              flex: 1
              gap: 6
              children:
                - {type: slanted_bar, share: "${health}", dark: "#1f9d63", light: "#8fe0a8"}
                - {type: slanted_bar, share: 45, dark: "#3d56cf", light: "#8fc7ff", margin_right: 24}
                - {type: slider, aria_label: Health, bind: health, max: 100}
        - type: panel
          class: row centred
          gap: 6
          children:
            - {type: ability, name: Fireball, icon_name: flame, hue: 18}
            - {type: ability, name: Frost, icon_name: snowflake, hue: 205, held: 30}
            - {type: ability, name: Storm, icon_name: zap, hue: 262, held: 65}
            - {type: ability, name: Mend, icon_name: leaf, hue: 145}

  ring:
    root:
      type: path
      position: absolute
      inset: 0
      d: M 12 1.5 A 10.5 10.5 0 0 1 12 22.5 A 10.5 10.5 0 0 1 12 1.5
      view_box: 0 0 24 24
      path_length: 1
      stroke_width: 2.4
      stroke_linecap: round
      transition: stroke_dasharray $duration

  slanted_bar:
    props: {share: 0, dark: "", light: ""}
    root:
      type: panel
      height: 14
      background: $track
      transform: skewX(-24deg)
      children:
        - type: panel
          width: ${share}%
          height: 100%
          background: linear-gradient(to right, ${dark}, ${light})
          mask_image: repeating-linear-gradient(to right, black 0 15px, transparent 15px 18px)

  ability:
    doc: A hexagonal button. `held` is how much of its cooldown shows until it is first cast.
    props: {name: "", icon_name: "", hue: 0, held: 0}
    state: {casts: 0}
    root:
      type: button
      class: hexagon
      aria_label: ${name}
      on_click: casts = casts + 1
      children:
        - type: panel
          class: centred face
          background: radial-gradient(circle at 50% 25%, hsl(${hue} 95% 66%), hsl(${hue} 70% 28%))
          children:
            - {type: icon, name: "${icon_name}", size: 26, color: white}
            - type: panel
              class: scenery
              if: held and not casts
              background: conic-gradient(transparent ${100 - held}%, rgb(8 9 20 / 75%) 0)
            - {type: panel, for: "cast in range(max(casts - 1, 0), casts)", class: scenery, animation: recharge 3s linear}

  skill_tree:
    state:
      learned: [0, 1, 2, 4]
      skills:
        - {name: Spark, icon: sparkles, x: 8, y: 50, after: 0}
        - {name: Blade, icon: sword, x: 30, y: 27, after: 0}
        - {name: Ward, icon: shield, x: 30, y: 73, after: 0}
        - {name: Flurry, icon: swords, x: 54, y: 15, after: 1}
        - {name: Aim, icon: crosshair, x: 54, y: 50, after: 1}
        - {name: Vigour, icon: heart, x: 54, y: 85, after: 2}
        - {name: Fury, icon: flame, x: 76, y: 27, after: 3}
        - {name: Hawk, icon: eye, x: 76, y: 73, after: 4}
        - {name: Crown, icon: crown, x: 93, y: 50, after: 6}
    root:
      type: panel
      class: well
      flex_grow: 1
      min_height: 200
      children:
        - type: connector
          for: i, skill in enumerate(skills)
          if: i
          class: ${"learned" if i in learned else "open" if skill.after in learned else ""}
          start: ${skills[skill.after]}
          end: ${skill}
        - type: path
          for: i, skill in enumerate(skills)
          class: centred skill ${"learned" if i in learned else "open" if skill.after in learned else ""}
          left: ${skill.x}%
          top: ${skill.y}%
          view_box: 0 0 44 50
          focusable: true
          tooltip: ${skill.name}
          aria_label: ${skill.name}
          on_click: learned = learned + [i] if skill.after in learned and i not in learned else learned
          children: [{type: icon, name: "${skill.icon}", size: 20}]

  connector:
    doc: A curve between two points, which are percentages of its parent.
    props: {start: {type: any}, end: {type: any}}
    root:
      type: path
      d: M ${start.x} ${start.y} C ${(start.x + end.x) / 2} ${start.y} ${(start.x + end.x) / 2} ${end.y} ${end.x} ${end.y}
      view_box: 0 0 100 100
      object_fit: fill

  loot_card:
    props: {name: "", icon_name: "", hue: 0}
    root:
      type: panel
      background: linear-gradient(160deg, hsl(${hue} 90% 62%), hsl(${hue + 25} 65% 22%))
      children:
        - {type: panel, class: scenery sheen}
        - {type: icon, name: "${icon_name}", size: 40, filter: drop-shadow(0 2px 4px black)}
        - {type: text, text: "${name}", font_weight: 700, text_wrap: nowrap, text_shadow: 0 1 3 black}

styles:
  .title_screen:
    flex_direction: row
    flex_wrap: wrap
    flex_grow: 1
    align_items: center
    align_content: center
    justify_content: space-between
    gap: $space_lg
    padding: [$space_md, $space_xl]
    overflow: hidden
    border_radius: $radius
    color: white
  .game_title:
    font_size: 48
    font_weight: 900
    line_height: 1.2
    letter_spacing: 1
    text_transform: uppercase
    color: "linear-gradient(#fffbe8 25%, #ffc861 55%, #f0683e 85%)"
    text_shadow: "0 3 0 #3a1230, 0 6 14 #000000a0"
  button.slanted:
    width: 176
    min_height: 32
    padding: 0
    border_width: 0
    border_radius: 0
    box_shadow: none
    clip_path: polygon(10px 0, 100% 0, calc(100% - 10px) 100%, 0 100%)
    background: "#0c0e26d0"
    color: white
    font_weight: 600
    transition: [translate $duration, background $duration]
  button.slanted.lead: {background: "linear-gradient(to right, #ffe08a, #f79a4a)", color: "#2a1420"}
  button.slanted:hover, button.slanted:focus-visible: {translate: [8, 0]}
  .frosted:
    width: 216
    gap: $space_xs
    padding: $space_lg
    backdrop_filter: blur(10px) saturate(1.3)
    background: "linear-gradient(135deg, #5a308078, #1c1450a0)"
    border: "1 #ffffff50"
    border_radius: $radius_lg
    box_shadow: "0 8 24 #00000060"
  .eyebrow: {font_size: $font_xs, font_weight: 600, letter_spacing: 1, text_transform: uppercase, color: "#ffe08a"}

  .gauge: {width: 84, height: 84, flex_shrink: 0}
  button.hexagon, button.hexagon > .face:
    clip_path: polygon(50% 0, 100% 25%, 100% 75%, 50% 100%, 0 75%, 0 25%)
  button.hexagon:
    width: 58
    height: 66
    padding: 0
    border_width: 0
    background: "linear-gradient(#fff0c0, #a86a20)"
    transition: [scale spring, filter $duration]
  button.hexagon:hover: {scale: 1.1, filter: brightness(1.15)}
  button.hexagon > .face: {position: absolute, inset: 3}

  connector: {position: absolute, inset: 0, stroke: $track, stroke_width: 3, stroke_linecap: round, transition: stroke $duration_slow}
  connector.open: {stroke: $accent_text, stroke_dasharray: 1 7, animation: march 0.6s linear infinite}
  connector.learned: {stroke: $warning, stroke_width: 4}
  .skill:
    d: M 22 1 L 43 13 V 37 L 22 49 L 1 37 V 13 Z
    position: absolute
    width: 44
    height: 50
    translate: [-50%, -50%]
    fill: $surface
    stroke: $track
    stroke_width: 2
    stroke_linejoin: round
    color: $text_disabled
    transition: [scale spring, fill $duration_slow, stroke $duration_slow]
  .skill.open: {stroke: $accent_text, color: $accent_text, cursor: pointer}
  .skill.open:hover: {scale: 1.15}
  .skill.learned: {fill: $warning, stroke: $warning, color: $on_warning, filter: "drop-shadow(0 0 8px #eeb04080)"}

  loot_card:
    width: 104
    height: 150
    flex_shrink: 0
    align_items: center
    justify_content: center
    gap: $space_md
    border: "2 #ffffff90"
    border_radius: $radius_lg
    box_shadow: "0 10 20 #00000070"
    color: white
    transition: [transform $duration_slow, filter $duration_slow]
  loot_card.lean_left: {margin_right: -16, transform: perspective(300px) rotateY(35deg) scale(0.9)}
  loot_card.lean_right: {margin_left: -16, transform: perspective(300px) rotateY(-35deg) scale(0.9)}
  loot_card.locked: {filter: grayscale(1) brightness(0.8)}
  loot_card.foil: {z_index: 1}
  loot_card:hover: {z_index: 2, transform: perspective(300px) rotateY(0deg) scale(1.1)}
  loot_card.foil > .sheen:
    border_radius: $radius_lg
    mix_blend_mode: color-dodge
    background: "linear-gradient(115deg, transparent 5%, #4a3080 22%, #206070 32%, transparent 48% 72%, #504020 84%, transparent 95%)"

animations:
  march: {to: {stroke_dashoffset: -8}}
  recharge:
    from: {background: "conic-gradient(transparent 0%, rgb(8 9 20 / 75%) 0%)"}
    to: {background: "conic-gradient(transparent 100%, rgb(8 9 20 / 75%) 100%)"}
