# Beside its props, the look can read:
#   places, folder   the folders at its side, each with `label`, `icon` and `path`; the one in view
#   entries          what that holds, each with `name`, `is_folder`, `size` and `modified`
#   file_kinds       the labels of the filters, and "" for all files
#   problem          null, or the `name` of a file with the `key` and `text` of what is wrong
#   replacing        the name of the file that the user is asked about replacing
#   shows_hidden, is_loading, is_naming
# The class reads and sets the values of the parts `location`, `search`, `files`, `name`, `kind`
# and `new_name`, and hears the buttons.
components:
  file_dialog:
    look: true
    root:
      type: panel
      children:
        - type: dialog
          part: dialog
          open: ${open}
          title: ${title or t('files.title_' + mode, default={'open':'Open', 'save':'Save as', 'folder':'Choose a folder'}[mode])}
          children:
            - type: panel
              part: toolbar
              children:
                - {type: button, part: up, icon: arrow-up, tooltip: "${t('files.up', default='Up one folder')}"}
                - {type: text_input, part: location, aria_label: "${t('files.location', default='Location')}"}
                - {type: text_input, part: search, icon: search, placeholder: "${t('files.search', default='Search')}"}
                - type: button
                  part: hidden
                  icon: ${'eye' if shows_hidden else 'eye-off'}
                  tooltip: ${t('files.hide', default='Hide hidden files') if shows_hidden else t('files.show', default='Show hidden files')}
                - {type: button, part: new_folder, if: mode != 'open', icon: folder-plus, tooltip: "${t('files.new_folder', default='New folder')}"}
            - type: panel
              part: browser
              children:
                - type: scroll
                  part: places
                  orientation: vertical
                  children:
                    - type: button
                      part: place
                      for: place in places
                      key: place.path
                      class: ghost
                      background: ${'$selected' if place.path == folder else null}
                      icon: ${place.icon}
                      text: ${place.label if place.icon == 'folder-open' else t('files.' + lower(place.label), default=place.label)}
                - type: panel
                  part: view
                  children:
                    - type: table
                      part: files
                      aria_label: ${t('files.files', default='Files')}
                      selection: ${'multiple' if multiple and mode == 'open' else 'single'}
                      sort_by: name
                      sorts: false
                      columns:
                        - {field: name, title: "${t('files.name', default='Name')}", min_width: 112}
                        - {field: size, title: "${t('files.size', default='Size')}", width: 90, align: end}
                        - {field: modified, title: "${t('files.modified', default='Modified')}", width: 192}
                      children:
                        - type: panel
                          for: entry in entries
                          key: entry.name
                          children:
                            - type: panel
                              part: entry
                              children:
                                - type: icon
                                  name: ${'folder' if entry.is_folder else 'file'}
                                  color: ${'$accent_text' if entry.is_folder else '$text_muted'}
                                - {type: text, part: entry_name, text: "${entry.name}"}
                            - {type: text, part: detail, text: "${entry.size}", text_align: end}
                            - {type: text, part: detail, text: "${entry.modified}"}
                    - type: text
                      part: notice
                      if: not len(entries) and not problem
                      text: ${t('files.loading', default='Reading…') if is_loading else t('files.empty', default='Nothing here')}
            - type: panel
              part: answer
              children:
                - {type: text_input, part: name, autofocus: true, placeholder: "${t('files.name', default='Name')}"}
                - type: dropdown
                  part: kind
                  if: filters and mode != 'folder'
                  aria_label: ${t('files.kind', default='Kind of file')}
                  options: "${[{'label': label or t('files.all', default='All files'), 'value': i} for i, label in enumerate(file_kinds)]}"
            - type: panel
              part: problem
              slot: footer
              children:
                - type: text
                  if: problem and not is_naming
                  text: "${problem.name}: ${t('files.' + problem.key, default=problem.text)}"
            - {type: button, part: cancel, slot: footer, text: "${t('files.cancel', default='Cancel')}"}
            - type: button
              part: accept
              slot: footer
              class: primary
              text: ${t('files.' + mode, default={'open':'Open', 'save':'Save', 'folder':'Choose'}[mode])}
            - type: dialog
              part: question
              if: replacing
              title: ${t('files.replace_title', default='Replace this file?')}
              children:
                - {type: text, font_weight: 600, text: "${replacing}"}
                - {type: text, class: muted, text: "${t('files.replace_text', default='It already exists, and what it holds will be lost.')}"}
                - {type: button, part: keep, slot: footer, autofocus: true, text: "${t('files.cancel', default='Cancel')}"}
                - {type: button, part: replace, slot: footer, class: danger, text: "${t('files.replace', default='Replace')}"}
            - type: dialog
              part: naming
              if: is_naming
              title: ${t('files.new_folder', default='New folder')}
              children:
                - {type: text_input, part: new_name, autofocus: true, placeholder: "${t('files.name', default='Name')}"}
                - {type: text, part: naming_problem, if: problem, text: "${t('files.' + problem.key, default=problem.text)}"}
                - {type: button, part: no_folder, slot: footer, text: "${t('files.cancel', default='Cancel')}"}
                - {type: button, part: create, slot: footer, class: primary, text: "${t('files.create', default='Create')}"}

styles:
  file_dialog:open: {exit: fade_out $duration_fast}  # so that it outlasts the exit of its dialog
  file_dialog::dialog: {width: 820, height: 580}
  file_dialog::toolbar, file_dialog::answer: {flex_direction: row, flex_shrink: 0, gap: $space_sm}
  file_dialog::location, file_dialog::name: {flex: 1 1 0, min_width: 80, direction: ltr}
  file_dialog::search: {flex: 0 1 170px, min_width: 60}
  file_dialog::kind: {width: "min(220px, 40%)", min_width: 0}
  file_dialog::browser: {flex_direction: row, flex_grow: 1, gap: $space_sm, min_height: 110}
  file_dialog::places: {width: "min(160px, 24%)", gap: 2}
  file_dialog::place: {justify_content: start, padding: [0, $space_sm], font_weight: 400, text_wrap: nowrap, text_overflow: ellipsis}
  file_dialog::place:focus-visible: {outline_offset: -2}
  file_dialog::view: {flex: 1 1 0, min_width: 0}
  file_dialog::entry: {flex_direction: row, align_items: center, gap: $space_sm}
  file_dialog::entry_name: {min_width: 0}
  file_dialog::detail: {color: $text_muted}
  file_dialog::notice: {position: absolute, inset: [45%, 0, auto, 0], text_align: center, color: $text_muted, pointer_events: none}
  file_dialog::problem: {flex: 1 1 0, min_width: 0, align_self: center}
  file_dialog::problem, file_dialog::naming_problem: {color: $danger_text}
