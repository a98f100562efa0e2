# Bound straight to the game's components: no Python tells the HUD that anything has changed.
theme: theme.yaml
import: [parts.yaml, plates.yaml]

state:
  found: []  # the last item that was picked up, while its notice shows
  choosing: false  # the wheel of spells is open

components:
  ability:
    props: {action: "", icon: "", cooldown: 0.0, count: {type: any}}
    root:
      type: panel
      width: 60
      align_items: center
      gap: 8
      children:
        - type: panel
          part: face
          class: ${"spent" if cooldown or count == 0 else ""}
          children:
            - {type: icon, name: "${icon}", size: 28}
            - {type: image, part: shade, progress: "${cooldown}", clockwise: false, tint: "#000000a0"}
            - {type: text, part: count, class: figure, if: count is not null, text: "${count}"}
        - {type: prompt, action: "${action}"}

  # It takes no focus, since the sticks and arrows belong to the hero.
  opener:
    props: {action: ""}
    root:
      type: button
      class: ghost
      focusable: false
      padding: [0, 10]
      shortcut: ${input_actions[action]}
      on_click: push(action + ".yaml")
      children:
        - {type: prompt, action: "${action}", text: "${t('action.' + action)}", font_size: 14}

styles:
  .corner: {position: absolute, text_shadow: 0 1 3 black}
  ability::face:
    width: 60
    height: 60
    align_items: center
    justify_content: center
    background: linear-gradient(to bottom, $control_hover, $surface)
    border: 2 $accent
    border_radius: 50%
    box_shadow: 0 4 12 black
    color: $accent_text
    transition: border_color 0.15s
  ability::face.spent: {border_color: $control_border, color: $text_muted}
  ability::shade: {position: absolute, inset: 0, border_radius: 50%}
  ability::count:
    position: absolute
    top: -6
    right: -6
    min_width: 22
    padding: 3
    background: $text
    border_radius: 11
    color: $on_accent
    font_size: 13
    text_align: center
    text_shadow: none
  "#health": {width: 260, height: 16, background: $glass, border: 1 $trim, border_radius: 4}
  "#health::fill": {background: "linear-gradient(to bottom, #ff7a66, #c42b35)", transition: flex_grow 0.2s}

animations:
  announce: {from: {opacity: 0, scale: 1.15}, "12%, 75%": {opacity: 1, scale: 1}, to: {opacity: 0}}

root:
  type: panel
  children:
    - {type: plates}
    - type: panel  # the edges redden as health runs out
      position: absolute
      inset: 0
      pointer_events: none
      if: world.health.share < 0.4
      opacity: ${1 - world.health.share * 2}
      background: "radial-gradient(transparent 55%, #b0182060)"

    - type: panel
      class: corner row
      left: 28
      top: 24
      gap: 14
      children:
        - {type: image, src: ../art/hero.svg, width: 64, padding: 5, background: $glass, border: 2 $accent, border_radius: 50%}
        - type: panel
          gap: 6
          children:
            - type: panel
              class: spread
              children:
                - {type: text, class: heading, text: "${hero_name}"}
                - {type: text, id: hit_points, class: figure, text: "${world.health.current} / ${world.health.most}"}
            - {type: progress, id: health, value: "${world.health.share}"}

    - type: panel
      class: corner
      if: world.wave
      top: 0
      width: 190
      padding: [14, 0, 10]
      align_self: center
      align_items: center
      background: $glass
      border: 1 $trim
      border_top_width: 0
      border_radius: [0, 0, 14, 14]
      enter: fade_in
      children:
        - {type: text, class: heading, text: "${t('hud.wave', number=world.wave)}"}
        - type: text
          class: caption
          text: ${t("hud.remaining" if world.remaining else "hud.cleared", number=world.remaining)}

    - type: panel
      class: corner
      top: 26
      right: 32
      align_items: end
      children:
        - {type: text, class: eyebrow, text: "${t('hud.score')}"}
        - {type: text, id: score, class: title, text: "${world.score}"}

    - type: panel
      class: corner row
      bottom: 22
      align_self: center
      gap: 22
      children:
        - {type: ability, action: bolt, icon: "${world.hero.spell.icon}", cooldown: "${world.hero.bolt.share}"}
        - {type: ability, action: dash, icon: wind, cooldown: "${world.hero.dash.share}"}
        - {type: ability, action: nova, icon: sun, cooldown: "${world.hero.nova.share}"}
        - {type: ability, action: potion, icon: flask-round, count: "${len(world.inventory.potions)}"}

    - type: panel
      class: corner row
      right: 22
      bottom: 16
      children:
        - {type: opener, action: skills}
        - {type: opener, action: inventory}
        - {type: opener, action: pause}

    - {type: prompt, class: corner, action: spells, text: "${t('action.spells')}", left: 30, top: 104, font_size: 14}
    - type: radial_menu
      id: wheel
      title: ${t("action.spells")}
      keys: ${input_actions.spells}
      open: ${choosing}
      bind: world.hero.spell_name
      options: '${[{"value": name, "label": t("spell." + name), "icon": spell.icon} for name, spell in items(spells)]}'

    # A new key makes a new widget, and so plays its animation again.
    - type: panel
      class: corner
      for: wave in [world.wave]
      if: wave
      key: wave
      top: 130
      width: 380
      align_self: center
      pointer_events: none
      animation: announce 2.2s both
      children:
        - {type: text, class: display, text_align: center, text: "${t('hud.wave', number=wave)}"}
        - {type: ornament}

    - {type: listener, topic: loot, on_message: "found = [event.value]"}
    - type: panel
      class: corner row
      for: item in found
      left: 28
      bottom: 24
      padding: [6, 18, 6, 10]
      background: $glass
      border: 1 $trim
      border_radius: 10
      animation: announce 3s both
      on_animation_end: found = []
      children:
        - {type: image, src: "${item.icon}", width: 40}
        - {type: text, text: "${t('item.' + item.name + '.name')}"}
