theme: theme.yaml
import: parts.yaml

state: {new_best: false}

components:
  result:
    props: {label: "", amount: 0}
    root:
      type: panel
      width: 170
      align_items: center
      children:
        - {type: text, class: eyebrow, text: "${label}"}
        - {type: text, class: display, font_size: 48, text: "${amount}"}

  # It waits for its own fade, so that a player who is still hammering a button skips nothing.
  late_panel:
    state: {waiting: true}
    root:
      type: panel
      disabled: ${waiting}
      animation: fade_in 0.3s 1s backwards
      on_animation_end: waiting = false
      children: [{type: slot}]

root:
  type: panel
  class: veil
  background: "radial-gradient(#1c0a0ed8, #04080cf8 80%)"
  children:
    - type: text
      class: display
      font_size: 64
      text: ${t("game_over.title")}
      text_shadow: 0 0 32 $danger
      animation: pop_in 0.8s ease-out
    - {type: ornament, width: 460}
    - type: panel
      class: row
      margin_top: 12
      children:
        - {type: result, label: "${t('game_over.wave')}", amount: "${world.wave}"}
        - {type: result, label: "${t('hud.score')}", amount: "${world.score}"}
        - {type: result, label: "${t('game_over.best')}", amount: "${best}"}
    - type: panel
      class: row
      visible: ${new_best}
      color: $accent_text
      animation: pulse 1.6s infinite
      children:
        - {type: icon, name: trophy}
        - {type: text, font_weight: 600, text: "${t('game_over.new_best')}"}
    - type: late_panel
      width: 320
      margin_top: 12
      gap: 4
      children:
        - {type: choice, id: again, text: "${t('game_over.again')}", autofocus: true, on_click: restart_game}
        - {type: choice, text: "${t('menu.return')}", on_click: leave_game}
