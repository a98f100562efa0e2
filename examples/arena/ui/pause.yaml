theme: theme.yaml
import: parts.yaml

root:
  type: panel
  class: veil frosted
  on_back: pop
  children:
    - type: panel
      class: sheet
      width: 400
      gap: 4
      children:
        - {type: text, class: title, text_align: center, text: "${t('pause.title')}"}
        - {type: ornament, margin: [6, 40, 18]}
        - type: choice
          text: ${t("pause.resume")}
          autofocus: true
          shortcut: ${input_actions.pause}
          on_click: pop
        - {type: choice, text: "${t('settings.title')}", on_click: 'push("settings.yaml")'}
        - {type: choice, text: "${t('menu.return')}", hold: 0.8, on_click: leave_game}
    - type: panel
      class: hints
      children:
        - {type: prompt, action: accept, text: "${t('hint.select')}"}
        - {type: prompt, action: back, text: "${t('hint.back')}"}
