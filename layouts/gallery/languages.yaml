components:
  languages_page:
    state:
      line: 0
      script:
        - "Evening, traveller.[pause=0.4] The mill has been [b]dark[/b] for three nights now."
        - "Take this [color=$warning_text][icon=key-round] key[/color],[pause=0.3] and mind the cellar stairs."
      samples:
        - [Greek, Καλώς ήρθες στο άλσος]
        - [Russian, Добро пожаловать в рощу]
        - [Chinese, 欢迎来到小树林]
        - [Japanese, 木立へようこそ]
        - [Korean, 숲에 오신 것을 환영합니다]
        - [Arabic, مرحبًا بك في البستان]
        - [Hebrew, ברוכים הבאים לחורשה]
        - [Hindi, उपवन में आपका स्वागत है]
        - [Tamil, சோலைக்கு வரவேற்கிறோம்]
        - [Thai, ยินดีต้อนรับสู่ป่า]
    root:
      type: gallery_page
      children:
        - type: panel
          class: band
          children:
            - type: section
              heading: Translation
              note: Arabic mirrors the screen
              children:
                - type: radio_group
                  id: locales
                  class: segmented
                  aria_label: Language
                  value: ${locale()}
                  on_change: set_locale(event.value)
                  options:
                    - {label: English, value: en}
                    - {label: Deutsch, value: de}
                    - {label: 日本語, value: ja}
                    - {label: العربية, value: ar}
                - type: panel
                  class: well
                  flex_direction: row
                  flex_grow: 1
                  padding: $space_lg
                  gap: $space_lg
                  children:
                    - {type: image, src: art/fox.svg, width: 96, height: 96, border_radius: $radius_lg}
                    - type: panel
                      flex: 1
                      gap: $space_sm
                      children:
                        - {type: text, class: heading, text: "${t('quest.name')}"}
                        - {type: text, class: muted note, font_size: 16, markup: true, text: "${t('quest.story', name='Juniper')}"}
                        - {type: progress, aria_label: Quest, value: 0.4}
                        - type: panel
                          class: wrap
                          margin_top: $space_sm
                          children:
                            - {type: button, class: primary, text: "${t('quest.accept')}"}
                            - {type: button, text: "${t('quest.later')}"}
            - type: section
              heading: Scripts
              note: Fonts are found for each cluster
              gap: $space_xs
              justify_content: space-between
              children:
                - type: panel
                  for: name, sample in samples
                  class: row
                  justify_content: space-between
                  children:
                    - {type: text, class: caption, text: "${name}"}
                    - {type: text, text: "${sample}", font_size: 16, line_height: 22px}
        - type: panel
          class: band
          children:
            - type: section
              heading: Directions and emoji
              justify_content: space-between
              children:
                - {type: text, text: "The sign says שלום עולם, then 42."}
                - {type: text, text: "حصلت على 250 XP في Grove UI!", direction: rtl}
                - {type: text, text: "👋🏽 🦊 🌲 ❤️ 👨‍👩‍👧 🇯🇵 🎮", font_size: 26}
            - type: section
              heading: Rich text
              children:
                - type: text
                  markup: true
                  line_height: 1.7
                  font_size: 16
                  on_link: toast("You followed the link to the " + event.value + ".")
                  text: >-
                    [b]Bold[/b], [i]italic[/i], [u]underlined[/u] and [s]struck[/s];
                    [color=$success_text]in colour[/color], [size=24]large[/size], with
                    [color=$warning_text][icon=coins][/color] icons, [img=art/logo.svg] pictures and a [link=map]link[/link].
            - type: section
              heading: Typewriter
              note: Click for more
              children:
                - type: text
                  class: well
                  flex_grow: 1
                  padding: $space_md
                  line_height: 1.45
                  markup: true
                  text: ${markup(script[line])}
                  typewriter: 40
                  on_next: line = (line + 1) % len(script)
