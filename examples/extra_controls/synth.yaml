state:
  patch: {name: Warm pad, cutoff: 65, resonance: 30, drive: 0}
  presets: [Acid bass, Bell, Brass stab, Glass keys, Pluck, Soft lead, Sub bass, Warm pad]

root:
  type: panel
  align_items: center
  justify_content: center
  background: $background
  children:
    - type: panel
      class: card
      gap: $space_xl
      children:
        - {type: combo_box, id: preset, bind: patch.name, options: "${presets}", placeholder: Preset}
        - type: panel
          flex_direction: row
          gap: $space_xl
          children:
            - type: panel
              for: name in ["cutoff", "resonance", "drive"]
              align_items: center
              gap: $space_xs
              children:
                - {type: knob, id: "${name}", bind: "patch[name]", max: 100, step: 1, aria_label: "${name}"}
                - {type: text, class: caption, text: "${name} ${patch[name]}"}
