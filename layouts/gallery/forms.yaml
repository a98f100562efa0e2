components:
  forms_page:
    state:
      hero: Juniper
      mail: juniper@grove
      secret: acorn-and-oak
      search: ""
      story: |-
        Raised by the ferryman of Fern Hollow, she knows every path between the mill and the marsh.

        She does not trust lanterns.
      stats: {Strength: 4, Agility: 8, Wit: 6}
      weight: 12.5
      cloak: "#3dbb7e"
      camp: [12.5, -3.0, 40.0]
      born: "2004-05-17"
      portrait: art/fox.svg
      sight: 30.0
      lantern:
        name: Miller's lantern
        power: 60
        tint: "#ffb347"
        lit: true
        flicker: {speed: 1.5, style: Candle}
        fuels: [Tallow, Whale oil]
    root:
      type: gallery_page
      children:
        - type: panel
          class: band
          children:
            - type: section
              heading: Text
              justify_content: space-between
              children:
                - type: labelled
                  label: Name, of up to 16 letters
                  children: [{type: text_input, id: name, aria_label: Name, bind: hero, max_length: 16, required: true}]
                - type: labelled
                  label: Email, checked by a pattern
                  children: [{type: text_input, aria_label: Email, icon: mail, bind: mail, pattern: '[^@ ]+@[^@ ]+\.\w+'}]
                - type: labelled
                  label: Password
                  children: [{type: text_input, aria_label: Password, icon: lock, password: true, bind: secret}]
                - type: labelled
                  label: With a hint
                  children: [{type: text_input, icon: search, placeholder: Search the bestiary, bind: search}]
                - type: labelled
                  label: Read only
                  children: [{type: text_input, aria_label: Seed, value: OAK-7741-FERN, read_only: true}]
            - type: section
              heading: Numbers
              note: ${20 - sum(values(stats))} points left
              justify_content: space-between
              children:
                - type: labelled
                  for: stat in keys(stats)
                  label: ${stat}
                  children: [{type: number_input, aria_label: "${stat}", bind: "stats[stat]", min: 1, max: 10, step: 1}]
                - type: labelled
                  label: Pack, in halves
                  children: [{type: number_input, aria_label: Pack, bind: weight, min: 0, max: 40, step: 0.5, unit: kg}]
                - type: labelled
                  label: Disabled
                  children: [{type: number_input, aria_label: Luck, value: 7, disabled: true}]
            - type: section
              heading: Bound to the fields
              justify_content: space-between
              children:
                - type: panel
                  class: centred
                  flex_grow: 1
                  gap: $space_sm
                  children:
                    - {type: image, src: art/fox.svg, width: 96, border_radius: $radius_full}
                    - {type: text, id: named, class: title, max_width: 100%, text_overflow: ellipsis, text: "${hero or 'Nameless'}"}
                    - {type: text, class: caption, text: "Carrying ${weight or 0} kg"}
                - {type: meter, for: stat in keys(stats), label: "${stat}", value: "${stats[stat] or 0}", most: 10}
        - type: panel
          class: band
          children:
            - type: section
              heading: Editors
              children:
                - type: labelled
                  label: Cloak
                  children:
                    - {type: color_input, aria_label: Cloak, bind: cloak,
                       swatches: [$accent, $success, $warning, $danger, teal, orchid, white, black]}
                - type: labelled
                  label: Camp. Drag a number, or click it
                  children: [{type: vector_input, aria_label: Camp, bind: camp}]
                - type: labelled
                  label: Born
                  children: [{type: date_input, aria_label: Born, bind: born}]
                - type: labelled
                  label: Portrait
                  children: [{type: path_input, aria_label: Portrait, bind: portrait, filters: ["*.svg", "*.png"]}]
                - type: labelled
                  label: Sees ${sight:g} m, on a logarithmic scale
                  children: [{type: slider, aria_label: Sight, bind: sight, min: 1, max: 10000, logarithmic: true}]
            - type: section
              heading: Form
              note: Made from a mapping
              children:
                - type: form
                  of: ${lantern}
                  fields:
                    power: {min: 0, max: 100, unit: W}
                    flicker: {open: false, fields: {speed: {min: 0, max: 5}, style: {options: [Steady, Candle, Storm]}}}
            - type: section
              heading: Text area
              note: ${len(story)} characters
              children:
                - {type: text_area, aria_label: Story, bind: story, rows: 5, flex_grow: 1, placeholder: Tell her story}
                - type: disclosure
                  text: What can be undone?
                  children: [{type: text, class: caption, text: "Every edit on this page, except for the password."}]
                - type: panel
                  class: row
                  children:
                    - {type: button, icon: undo-2, text: Undo, flex_grow: 1, disabled: "${not can_undo()}", on_click: undo}
                    - {type: button, icon: redo-2, text: Redo, flex_grow: 1, disabled: "${not can_redo()}", on_click: redo}
