theme: theme.yaml

components:
  setting:
    props: {label: ""}
    root:
      type: panel
      class: spread
      children:
        - {type: text, flex: 1, text: "${label}"}
        - {type: slot}

  toggle:
    props: {label: "", value: false}
    root:
      type: setting
      label: ${label}
      children:
        - {type: switch, bind: value, aria_label: "${label}"}

  volume:
    props: {label: "", value: 1.0}
    root:
      type: setting
      label: ${label}
      children:
        - {type: slider, width: 260, step: 0.05, bind: value, aria_label: "${label}"}
        - {type: text, class: figure muted, width: 48, text_align: end, text: "${value:.0%}"}

styles:
  setting: {min_height: 48, padding: [0, 16], border_radius: 8, gap: 12}
  setting:focus-within: {background: $hover}
  tabs::tab: {font_family: Cinzel, font_weight: 700, font_size: 17}
  .keys setting: {min_height: 38}
  key_capture: {width: 160, min_height: 32, padding: 0, font_size: $font_sm}

root:
  type: panel
  class: veil
  on_back: pop
  children:
    - type: panel
      class: sheet
      width: 720
      height: 616
      padding_bottom: 24
      gap: 12
      children:
        - {type: text, class: title, text: "${t('settings.title')}"}
        - type: tabs
          flex: 1
          children:
            - type: panel
              title: ${t("settings.general")}
              gap: 4
              children:
                - type: setting
                  label: ${t("settings.language")}
                  children:
                    - type: radio_group
                      id: language
                      class: segmented
                      autofocus: true
                      options: [{label: English, value: en}, {label: Français, value: fr}]
                      bind: options.language
                      on_change: set_locale(event.value)
                - {type: toggle, label: "${t('settings.fullscreen')}", bind: window.fullscreen}
                - {type: toggle, label: "${t('settings.shake')}", bind: options.shake}
                - {type: toggle, label: "${t('settings.nameplates')}", bind: options.nameplates}
                - {type: panel, class: divider, margin: [10, 16]}
                - {type: volume, label: "${t('settings.master')}", bind: sound.master_volume}
                - {type: volume, label: "${t('settings.music')}", bind: sound.music_volume}
                - {type: volume, label: "${t('settings.effects')}", bind: sound.effects_volume}
            - type: panel
              title: ${t("settings.controls")}
              class: keys
              children:
                - type: setting
                  for: action in keys(input_actions)
                  key: action
                  label: ${t("action." + action)}
                  children:
                    - type: key_capture
                      for: device in ["keyboard", "pad"]
                      id: ${action}_${device}
                      action: ${action}
                      device: ${device}
                      swap: true
                      placeholder: ${t("settings.unset")}
                      waiting_text: ${t("settings.press." + device)}
        - type: panel
          class: spread
          children:
            - type: button
              class: ghost
              id: reset
              icon: rotate-ccw
              text: ${t("settings.reset")}
              on_click: [reset_settings, set_locale(options.language)]
            - {type: button, class: primary, text: "${t('settings.done')}", on_click: pop}
    - type: panel
      class: hints
      children:
        - {type: prompt, action: accept, text: "${t('hint.select')}"}
        - {type: prompt, action: next_tab, text: "${t('hint.page')}"}
        - {type: prompt, action: back, text: "${t('hint.back')}"}
