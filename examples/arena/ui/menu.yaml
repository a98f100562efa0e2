# The first screen. Its state is every screen's; `game/app.py` lists the keys that are saved.
theme: theme.yaml
import: parts.yaml

state:
  best: 0
  hero_name: Wren
  options: {language: en, shake: true, nameplates: true}
  input_actions:
    move_up: [w, pad_up]
    move_left: [a, pad_left]
    move_down: [s, pad_down]
    move_right: [d, pad_right]
    bolt: [space, pad_a]
    dash: [left_shift, pad_b]
    nova: [e, pad_x]
    potion: [q, pad_y]
    spells: [r, pad_lb]
    skills: [k, pad_rb]
    inventory: [tab, pad_back]
    pause: [escape, pad_start]

styles:
  "#choices > button": {justify_content: start, font_size: 24, min_height: 54, border_width: [0, 0, 0, 3], border_radius: 0}
  "#choices > button:focus":
    border_color: $accent
    background: linear-gradient(to right, $accent_soft, transparent)

root:
  type: panel
  padding: [0, 96]
  justify_content: center
  background: linear-gradient(to right, $background 22%, $glass 44%, transparent 68%)
  children:
    - type: text
      class: eyebrow
      text: ${t("menu.tagline")}
    - type: text
      class: display
      text: "Ember\nArena"
      margin: [14, 0, 36]
      font_size: 100
      line_height: 0.95
      text_shadow: 0 0 32 $trim
    - type: panel
      id: choices
      width: 360
      gap: 4
      children:
        - {type: choice, id: play, text: "${t('menu.play')}", autofocus: true, on_click: 'push("naming.yaml")'}
        - {type: choice, text: "${t('settings.title')}", on_click: 'push("settings.yaml")'}
        - {type: choice, text: "${t('menu.quit')}", on_click: quit}
    - type: panel
      class: spread
      position: absolute
      inset: [auto, 96, 40]
      children:
        - type: panel
          class: hints
          children:
            - {type: prompt, action: accept, text: "${t('hint.select')}"}
        - type: panel
          class: row
          if: best
          color: $accent_text
          children:
            - {type: icon, name: trophy}
            - {type: text, class: heading, text: "${t('menu.best', score=best)}"}
