theme: theme.yaml

root:
  type: panel
  justify_content: end
  align_items: center
  padding: 32
  background: linear-gradient(to top, $background 8%, transparent 60%)
  on_back: pop
  children:
    - type: panel
      class: sheet
      width: 880
      flex_direction: row
      gap: 28
      padding: [0, 32, 0, 24]
      children:
        - {type: image, src: ../art/keeper.svg, width: 216, margin_top: -48, align_self: end}
        - type: panel
          flex: 1
          padding: [22, 0, 18]
          gap: 8
          children:
            - {type: text, class: heading, color: $accent_text, text: "${t('dialogue.keeper')}"}
            - type: text
              id: speech
              markup: true
              text: ${t("dialogue.welcome", name=hero_name)}
              typewriter: 55
              line_clamp: 2  # lines on a page
              height: 60
              font_size: 20
              line_height: 1.45
              autofocus: true
              outline_width: 0
              on_next: pop
            - type: panel
              class: hints
              justify_content: end
              children:
                - {type: prompt, action: back, text: "${t('hint.skip')}"}
                - {type: prompt, action: accept, text: "${t('hint.continue')}"}
