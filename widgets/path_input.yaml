import: [editor_field.yaml]

components:
  path_input:
    look: true
    root:
      type: panel
      children:
        - {type: text_input, part: field, bind: spelling, placeholder: "${placeholder}", read_only: "${read_only}",
           invalid: "${invalid}", aria_label: "${aria_label}"}
        - {type: button, part: button, icon: folder-open, disabled: "${read_only}",
           aria_label: "${t('path.browse', default='Browse')}"}

styles:
  path_input::field: {width: 200}
