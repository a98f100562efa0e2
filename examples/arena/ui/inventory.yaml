theme: theme.yaml
import: parts.yaml

state:
  inspected: null  # the item in the preview

components:
  item_slot:
    props:
      place: {type: any}
    root:
      type: panel
      class: ${place.item.rarity if place.item else "empty"}
      drag: ${place.item}
      accepts: ${place.takes or true}
      on_drop: move_item(event.value, place)
      on_click: use_item(place)
      on_right_click: discard_item(place)
      on_focus: inspected = place.item or inspected
      on_pointer_enter: inspected = place.item or inspected
      children:
        - {type: image, if: place.item, src: "${place.item.icon}", width: 60}
        - type: icon
          if: place.takes and not place.item
          name: '${get({"staff": "wand", "ring": "circle-dot", "gem": "gem"}, place.takes)}'
          size: 28

  statistic:
    props: {name: "", amount: 0}
    root:
      type: panel
      flex: 1
      align_items: center
      children:
        - {type: text, class: title, text: "${amount}"}
        - {type: text, class: caption, text: "${t('stat.' + name)}"}

styles:
  item_slot:
    width: 80
    height: 80
    align_items: center
    justify_content: center
    background: $surface_sunken
    border: 1 $field_border
    border_radius: 10
    color: $control_border
    transition: scale 0.1s
  item_slot.common: {background: "radial-gradient($control_hover, $surface)", border_color: $control_border}
  item_slot.rare: {background: "radial-gradient(#1f4668, $surface)", border_color: "#5cb8ff80"}
  item_slot.epic: {background: "radial-gradient(#472d6b, $surface)", border_color: "#c78bff80"}
  item_slot:not(.empty):hover: {border_color: $text_muted, cursor: grab}
  item_slot:dragging: {opacity: 0.35}
  item_slot:drop-target: {border_color: $accent, background: $accent_soft, scale: 1.06}
  text.common: {color: $text_muted}
  text.rare: {color: $rare}
  text.epic: {color: $epic}
  .column: {gap: 12}

root:
  type: panel
  class: veil
  on_back: pop
  children:
    - type: panel
      class: sheet
      children:
        - type: panel
          class: spread
          children:
            - {type: text, class: title, text: "${t('action.inventory')}"}
            - type: button
              class: ghost
              icon: x
              aria_label: ${t("hint.back")}
              focusable: false
              shortcut: ${input_actions.inventory}
              on_click: pop
        - type: panel
          flex_direction: row
          gap: 32
          children:
            - type: panel
              gap: 24
              children:
                - type: panel
                  flex_direction: row
                  gap: 32
                  children:
                    - type: panel
                      class: column
                      children:
                        - {type: text, class: eyebrow, text: "${t('inventory.worn')}"}
                        - type: item_slot
                          for: place in world.inventory.worn
                          id: worn_${place.takes}
                          place: ${place}
                    - type: panel
                      class: column
                      children:
                        - {type: text, class: eyebrow, text: "${t('inventory.bag')}"}
                        - type: panel
                          display: grid
                          grid_template_columns: repeat(4, auto)
                          gap: 12
                          children:
                            - type: item_slot
                              for: i, place in enumerate(world.inventory.bag)
                              key: i
                              id: bag_${i}
                              place: ${place}
                              autofocus: ${i == 0}
                - {type: panel, class: divider}
                - type: panel
                  flex_direction: row
                  children:
                    - {type: statistic, name: health, amount: "${world.health.current}"}
                    - type: statistic
                      for: stat, amount in items(world.inventory.stats)
                      key: stat
                      name: ${stat}
                      amount: ${amount}
            - type: panel
              width: 300
              padding: [8, 24, 20]
              gap: 6
              background: radial-gradient(circle at 50% 28%, $control_hover, $surface_sunken 55%)
              border: 1 $border
              border_radius: 12
              children:
                - type: panel
                  if: inspected
                  gap: 6
                  text_align: center
                  children:
                    - {type: viewport, id: preview, height: 224, resolution: 2, on_render: draw_item(inspected)}
                    - {type: text, class: heading, text: "${t('item.' + inspected.name + '.name')}"}
                    - {type: text, class: "caption ${inspected.rarity}", text: "${t('rarity.' + inspected.rarity)}"}
                    - {type: ornament, margin: [4, 32]}
                    - type: text
                      for: stat, amount in items(inspected.bonuses)
                      color: $success_text
                      font_weight: 600
                      text: +${amount} ${t("stat." + stat)}
                    - type: text
                      class: caption
                      font_style: italic
                      text_wrap: balance
                      text: ${t("item." + inspected.name + ".lore")}
    - type: panel
      class: hints
      children:
        - {type: prompt, action: accept, text: "${t('hint.use')}"}
        - {type: prompt, action: pick_up, text: "${t('hint.move')}"}
        - {type: prompt, keys: [mouse_right, pad_y], text: "${t('hint.discard')}"}
        - {type: prompt, action: back, text: "${t('hint.back')}"}
