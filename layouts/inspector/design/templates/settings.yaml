state: {volume: 0.7, subtitles: true, quality: High}
root:
  type: panel
  align_items: center
  justify_content: center
  children:
    - type: panel
      class: card
      width: 420
      children:
        - {type: text, class: title, text: Settings}
        - {type: slider, text: Volume, bind: volume}
        - {type: switch, text: Subtitles, bind: subtitles}
        - {type: radio_group, class: segmented, aria_label: Quality, options: [Low, Medium, High], bind: quality}
        - {type: button, class: primary, text: Done, on_click: pop}
