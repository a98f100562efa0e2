components:
  controls_page:
    state: {clicks: 0, amount: 60, stars: 3, difficulty: Normal, view: Map, hints: true, saves: true, jump: space, dash: pad_x}
    root:
      type: gallery_page
      children:
        - type: panel
          class: band
          children:
            - type: section
              heading: Buttons
              note: ${clicks} clicks
              on_click: clicks += 1
              focusable: false
              justify_content: space-between
              children:
                - type: panel
                  class: wrap
                  children:
                    - {type: button, class: primary, text: Play}
                    - {type: button, text: Options}
                    - {type: button, class: danger, text: Delete}
                - type: panel
                  class: wrap
                  children:
                    - {type: button, icon: save, text: Save}
                    - {type: button, icon: settings, tooltip: Settings}
                    - {type: button, class: ghost, text: Skip}
                - type: panel
                  class: wrap
                  children:
                    - {type: button, class: small, text: Small}
                    - {type: button, class: small, icon: plus, text: Add}
                    - {type: button, class: small, text: Disabled, disabled: true}
                - {type: button, class: primary large, icon: play, text: New game}
            - type: section
              heading: Choices
              justify_content: space-between
              children:
                - type: panel
                  flex_direction: row
                  gap: $space_md
                  children:
                    - type: panel
                      flex: 1
                      gap: $space_xs
                      children:
                        - {type: checkbox, text: Hints, bind: hints}
                        - {type: checkbox, text: Minimap}
                        - {type: checkbox, text: Cheats, disabled: true}
                    - {type: radio_group, flex: 1, aria_label: Difficulty, options: [Story, Normal, Brutal], bind: difficulty}
                - {type: panel, class: divider}
                - {type: switch, text: Save as I go, bind: saves}
                - {type: switch, text: Invert the camera}
                - {type: radio_group, class: segmented, aria_label: View, options: [Map, Quests, Lore], bind: view}
            - type: section
              heading: Sliders
              children:
                - type: panel
                  flex_direction: row
                  flex_grow: 1
                  gap: $space_lg
                  children:
                    - type: panel
                      flex: 1
                      min_width: 0
                      justify_content: space-between
                      gap: $space_md
                      children:
                        - type: labelled
                          label: "Smooth: ${amount:.0f}"
                          children: [{type: slider, aria_label: Amount, bind: amount, max: 100}]
                        - type: labelled
                          label: "In steps: ${stars} of 5"
                          children: [{type: slider, aria_label: Stars, bind: stars, max: 5, step: 1}]
                        - type: labelled
                          label: Disabled
                          children: [{type: slider, aria_label: Locked, value: 0.3, disabled: true}]
                    - {type: slider, aria_label: Amount, orientation: vertical, bind: amount, max: 100}
        - type: panel
          class: band
          children:
            - type: section
              heading: Progress
              note: Follows the slider
              justify_content: space-between
              children:
                - {type: progress, aria_label: Loading, value: "${amount}", max: 100}
                - {type: progress, class: success, value: "${amount}", max: 100, text: "${amount:.0f}%"}
                - {type: progress, aria_label: Waiting, value: null}
                - type: panel
                  class: row
                  justify_content: space-between
                  children:
                    - type: progress
                      for: tone in ["", "success", "warning", "danger"]
                      class: ${tone}
                      shape: radial
                      value: ${100 - amount if tone in ["warning", "danger"] else amount}
                      max: 100
                      text: ${100 - amount if tone in ["warning", "danger"] else amount:.0f}
            - type: section
              heading: Tabs
              children:
                - type: tabs
                  aria_label: Journal
                  line_height: 1.45
                  children:
                    - type: panel
                      title: Quest
                      gap: $space_xs
                      children:
                        - {type: text, class: muted, margin_bottom: $space_sm, text: The lantern of the old mill has gone out.}
                        - {type: checkbox, text: Cross the river, value: true}
                        - {type: checkbox, text: Find the miller}
                        - {type: checkbox, text: Light the lantern}
                    - {type: text, title: Notes, class: muted, text: The ferryman takes apples as well as coins.}
                    - {type: text, title: Secrets, disabled: true, text: None yet.}
            - type: section
              heading: Rebinding
              note: Keys or pad buttons
              children:
                - type: panel
                  class: row
                  justify_content: space-between
                  children: [{type: text, text: Jump}, {type: key_capture, aria_label: Jump, bind: jump}]
                - type: panel
                  class: row
                  justify_content: space-between
                  children: [{type: text, text: Dash}, {type: key_capture, aria_label: Dash, bind: dash}]
                - {type: panel, class: divider, margin_top: auto}
                - {type: text, class: caption, text: Prompts follow the device in hand.}
                - type: panel
                  class: wrap
                  gap: $space_lg
                  children:
                    - {type: prompt, action: accept, text: Select}
                    - {type: prompt, action: back, text: Back}
