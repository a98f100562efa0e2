components:
  motion_page:
    state: {away: false, calm: false, loot: [0, 1, 2], found: 3}
    root:
      type: gallery_page
      children:
        - type: panel
          class: band
          children:
            - type: section
              class: double
              heading: Easings
              note: One transition, five ways
              justify_content: space-between
              children:
                - type: panel
                  for: i, easing in enumerate(["linear", "ease-out", "ease-in-out", "steps(6)", "spring(120, 14)"])
                  class: row
                  direction: ltr
                  children:
                    - {type: text, class: caption, width: 130, text: "${easing}"}
                    - type: panel
                      class: well
                      flex: 1
                      height: 28
                      padding: [0, 64, 0, 4]
                      justify_content: center
                      border_radius: $radius_full
                      children:
                        - type: panel
                          translate: ${"100%" if away else "0%"}
                          transition: translate 1s ${easing}
                          children:
                            - {type: panel, width: 20, height: 20, border_radius: $radius_full, background: "hsl(${225 + i * 30} 75% 62%)"}
                - type: panel
                  class: wrap
                  justify_content: space-between
                  children:
                    - {type: button, id: race, class: primary, icon: play, text: Race, on_click: away = not away}
                    - {type: switch, text: Reduce motion, bind: calm, on_change: reduce_motion(event.value)}
            - type: section
              heading: Keyframes
              children:
                - type: panel
                  class: swatches
                  children:
                    - {type: actor, picture: loader-circle, hue: "#5b8def", plays: spin 1.2s linear infinite}
                    - {type: actor, picture: heart, hue: "#e5537a", plays: beat 1.1s infinite}
                    - {type: actor, picture: ghost, hue: "#a371f7", plays: bob 0.9s ease-in-out infinite alternate}
                    - {type: actor, picture: bell, hue: "#c9972f", plays: ring 2s infinite}
                    - {type: actor, picture: sparkles, hue: "#22a6b8", plays: pulse 1.4s infinite}
                    - {type: actor, picture: leaf, hue: "#2fae72", plays: turn 2.4s ease-in-out infinite}
        - type: panel
          class: band
          children:
            - type: section
              class: double
              heading: Coming and going
              note: Click a find to drop it
              children:
                - type: panel
                  class: well wrap
                  flex_grow: 1
                  min_height: 96
                  align_content: start
                  padding: $space_md
                  children:
                    - type: button
                      for: n in loot
                      key: n
                      icon: ${["gem", "apple", "feather", "key-round", "leaf"][n % 5]}
                      text: ${["Moonstone", "Apple", "Quill", "Key", "Silverleaf"][n % 5]}
                      enter: drop_in spring
                      exit: pop_out 0.15s
                      on_click: discard(loot, n)
                - type: button
                  id: find
                  align_self: start
                  icon: plus
                  text: Find something
                  on_click: ["append(loot, found)", found += 1]
            - type: section
              heading: Springs
              note: Hover or focus
              children:
                - type: panel
                  class: row centred
                  flex_grow: 1
                  min_height: 130
                  gap: 0
                  direction: ltr
                  children:
                    - type: panel
                      for: i, suit in enumerate(["sword", "shield", "flame"])
                      class: playing_card centred card_${i}
                      focusable: true
                      aria_label: ${suit}
                      background: linear-gradient(to bottom, hsl(${230 + i * 55} 60% 52%), hsl(${245 + i * 55} 60% 28%))
                      children: [{type: icon, name: "${suit}", size: 32, color: white}]

  actor:
    props: {picture: "", hue: "", plays: ""}
    root:
      type: panel
      class: centred
      background: ${hue}26
      children: [{type: icon, name: "${picture}", size: 32, color: "${hue}", animation: "${plays}"}]

styles:
  .playing_card:
    width: 78
    height: 110
    margin: [0, -6]
    border: "2 #ffffffd0"
    border_radius: $radius_lg
    box_shadow: "0 6 14 #00000060"
    transition: [translate spring, rotate spring, scale spring]
  .card_0: {rotate: -10, translate: [0, 6]}
  .card_2: {rotate: 10, translate: [0, 6]}
  .playing_card:hover, .playing_card:focus-visible: {translate: [0, -14], rotate: 0, scale: 1.12, z_index: 1}

animations:
  beat: {"15%, 45%": {scale: 1.25}, "30%, 70%": {scale: 1}}
  bob: {from: {translate: [0, 5]}, to: {translate: [0, -5]}}
  ring: {"10%, 30%": {rotate: 18}, "20%, 40%": {rotate: -18}, 50%: {rotate: 0}}
  turn: {50%: {scale: [-1, 1]}}
  drop_in: {from: {opacity: 0, scale: 0.5, translate: [0, -20]}}
