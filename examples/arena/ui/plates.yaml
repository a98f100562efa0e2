# What follows the fight: a nameplate over each monster, and the numbers that fly from blows.
components:
  plates:
    root:
      type: panel
      pointer_events: none
      children:
        - type: panel
          class: plate
          for: entity, (body, monster, health) in world.monsters
          if: options.nameplates
          key: entity
          anchor: ${body.position}
          translate: [0, "${-16 - monster.species.radius * 2.5}"]
          enter: fade_in 0.3s
          children:
            - {type: text, text: "${t('monster.' + monster.species.name)}"}
            - {type: progress, class: danger, value: "${health.share}"}
        - type: text
          class: number ${number.kind}
          for: entity, (body, number) in world.numbers
          key: entity
          anchor: ${body.position}
          text: ${"+" if number.kind == "healing" else ""}${number.amount}

styles:
  .plate: {align_items: center, gap: 2, font_size: 12, font_weight: 600, text_shadow: 0 1 2 black}
  .plate progress: {width: 48, height: 6, background: $glass, border: 1 $background}
  .number:
    font_size: 20
    font_weight: 800
    text_outline: 2 $background
    animation: float_up 0.8s ease-out both
  .number.critical: {font_size: 30, color: $accent_hover}
  .number.wound: {font_size: 24, color: "#ff6b6b"}
  .number.healing: {font_size: 24, color: $success_text}

animations:
  float_up:
    from: {translate: [0, -40], scale: 0.5}
    20%: {scale: 1.15}
    65%: {opacity: 1}
    to: {translate: [0, -110], scale: 1, opacity: 0}
