# Starting a file, and asking for a name.
components:
  start_dialog:
    root:
      type: dialog
      title: Start a screen
      open: ${starting}
      closable: ${bool(file_name)}
      width: 684
      gap: 14
      children:
        - type: panel
          class: line
          gap: 8
          children:
            - type: panel
              class: template ${"chosen" if each.name == template else ""}
              for: each in templates
              aria_label: ${each.title}
              on_click: template = each.name
              on_double_click: create_file(each.name, new_name)
              children:
                - {type: image, src: "${each.picture}", width: 144, height: 90, border_radius: 3}
                - {type: text, text: "${each.title}"}
        - type: panel
          class: line
          gap: 8
          children:
            - {type: text, class: faint, text: File}
            - {type: text_input, id: new_name, aria_label: File, flex: 1, bind: new_name, autofocus: true, on_submit: "create_file(template, new_name)"}
        - {type: text, if: is_failure, text: "${status}", color: $danger_text}
        - {type: button, slot: footer, text: Open a file…, on_click: open_file}
        - {type: button, slot: footer, id: create, class: primary, text: Create, on_click: "create_file(template, new_name)"}

  question_dialog:
    root:
      type: dialog
      title: ${get(question, "title", "")}
      open: ${question is not null}
      width: 340
      gap: 8
      on_close: question = null
      children:
        - type: text_input
          id: answer
          if: question
          aria_label: Name
          bind: question.value
          autofocus: true
          on_submit: answer(event.value)
          on_back: question = null
        - {type: text, if: is_failure, text: "${status}", color: $danger_text}
        - {type: button, slot: footer, text: Cancel, on_click: question = null}
        - {type: button, slot: footer, class: primary, text: OK, on_click: answer(question.value)}

styles:
  .template: {align_items: center, gap: 6, padding: [3, 3, 6, 3], border: 1 $border, border_radius: 6, cursor: pointer, color: $text_muted}
  .template:hover: {border_color: $border_strong}
  .template.chosen: {border_color: $pick, background: $accent_soft, color: $text}
