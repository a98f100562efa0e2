theme: theme.yaml

styles:
  .stem: {position: absolute, stroke: $control_border, stroke_width: 3, transition: stroke 0.4s}
  .stem.learnt: {stroke: $accent, stroke_width: 5}
  button.skill, .root:
    position: absolute
    width: 64
    height: 64
    translate: [-50%, -50%]
    padding: 0
    background: $surface
    border: 2 $control_border
    border_radius: 50%
    color: $border_strong
    font_size: 28
  button.skill:focus-visible: {outline: 3 white, outline_offset: 4}
  button.skill::icon: {font_size: 28}
  button.skill.open: {background: $control, border_color: $accent, color: $accent_text}
  button.skill.learnt: {background: $accent, border_color: $accent_text, box_shadow: 0 0 24 $trim, color: $on_accent}
  button.skill > .hold-gauge: {border_radius: 50%, background: none}
  button.skill .hold-gauge > .hold-fill: {background: $accent_pressed, border_width: 0}
  .root: {width: 96, height: 96, padding: 10, border_color: $accent, box_shadow: 0 0 48 $trim}
  tooltip: {padding: [10, 14], background: $surface_raised, border: 1 $trim, font_size: 15}

root:
  type: panel
  class: frosted
  background: $overlay
  on_back: pop
  children:
    - type: scroll
      id: map
      min_zoom: 0.5
      max_zoom: 2
      drag_to_pan: true
      bars: false
      scroll_x: 260
      scroll_y: 360
      children:
        - type: panel
          width: 1800
          height: 1400
          children:
            - type: path
              for: skill in world.tree.skills
              class: stem ${"learnt" if skill.is_learnt else ""}
              points: ${skill.stem}
            - {type: image, class: root, src: ../art/hero.svg, left: 900, top: 760}
            - type: button
              for: i, skill in enumerate(world.tree.skills)
              class: skill ${"learnt" if skill.is_learnt else "open" if skill.is_open else ""}
              left: ${skill.x}
              top: ${skill.y}
              icon: ${skill.icon}
              aria_label: +${skill.bonus} ${t("stat." + skill.stat)}
              autofocus: ${i == 0}
              hold: ${0.6 if skill.is_open and world.tree.points else 0}
              on_click: learn_skill(skill)
              children:
                - type: tooltip
                  interactive: true
                  delay: 0.25
                  placement: end
                  distance: 12
                  children:
                    - type: text
                      markup: true
                      text: "[b]+${skill.bonus}[/b] [tip=${skill.stat}]${t('stat.' + skill.stat)}[/tip]"

    # Any word that is tagged with one of these terms opens it, in another tooltip too.
    - type: tooltip
      for: term in ["power", "haste", "speed", "spell"]
      term: ${term}
      children: [{type: text, markup: true, text: "${t('term.' + term)}"}]

    - type: panel
      position: absolute
      left: 40
      top: 32
      pointer_events: none
      children:
        - {type: text, class: title, text: "${t('action.skills')}"}
        - {type: text, id: points, class: eyebrow, text: "${t('skills.points', number=world.tree.points)}"}
    - type: panel
      class: hints
      position: absolute
      bottom: 24
      align_self: center
      padding: [8, 20]
      background: $glass
      border_radius: 20
      children:
        - {type: prompt, action: accept, text: "${t('skills.learn')}"}
        - {type: prompt, action: context_menu, text: "${t('skills.explain')}"}
        - {type: prompt, keys: ["=", pad_rt], text: "${t('skills.zoom')}"}
        - {type: prompt, action: back, text: "${t('hint.back')}"}
