# yaml-language-server: $schema=../schemas/layout.schema.json
components:
  labelled:
    doc: A caption over its children.
    props: {label: ""}
    root:
      type: panel
      gap: 4
      children:
        - {type: text, class: caption, text: "${label}"}
        - {type: slot}

  item_form:
    doc: The fields of one item. Each writes to it as the user types.
    props:
      item: {type: any}
    events: [delete]
    root:
      type: panel
      flex_grow: 1
      gap: 14
      children:
        - type: labelled
          label: Name
          children: [{type: text_input, id: name, aria_label: Name, bind: item.name, required: true}]
        - type: labelled
          label: Kind
          children: [{type: dropdown, aria_label: Kind, bind: item.kind, options: [Weapon, Armour, Tool, Food]}]
        - type: labelled
          label: Price
          children: [{type: number_input, aria_label: Price, bind: item.price, min: 0, step: 1, unit: gold}]
        - type: labelled
          label: Notes
          children: [{type: text_area, aria_label: Notes, bind: item.notes}]
        - {type: checkbox, text: Rare, bind: item.rare}
        - type: button
          id: delete
          icon: trash-2
          text: Delete
          align_self: end
          margin_top: auto
          on_click: emit("delete")
