# A pad that starts editing the field gets a keyboard: nothing here asks for it.
theme: theme.yaml
import: parts.yaml

root:
  type: panel
  class: veil frosted
  justify_content: start
  padding_top: 110
  on_back: pop
  children:
    - type: panel
      class: sheet
      width: 460
      gap: 16
      children:
        - {type: text, class: title, text_align: center, text: "${t('naming.title')}"}
        - {type: ornament, margin: [0, 40]}
        - type: text_input
          id: name
          aria_label: ${t("naming.title")}
          bind: hero_name
          required: true
          max_length: 12
          autofocus: true
          height: 48
          font_size: 22
          on_submit: start_game
        - {type: choice, text: "${t('naming.begin')}", disabled: "${not hero_name}", on_click: start_game}
    - type: panel
      class: hints
      children:
        - {type: prompt, action: accept, text: "${t('hint.select')}"}
        - {type: prompt, action: back, text: "${t('hint.back')}"}
