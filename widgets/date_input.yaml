# Beside its props and `spelling`, the look can read `days` (each with `number`, `classes` and `disabled`), `weekdays`
# (a number and a name each), `month`, `month_name`, `year`, `rtl`, and whether `today` is allowed. Writing `turn` goes
# so many months on, and writing `today` chooses it.
import: [editor_field.yaml]

components:
  date_input:
    look: true
    root:
      type: panel
      children:
        - {type: text_input, part: field, bind: spelling, placeholder: "${placeholder or 'YYYY-MM-DD'}",
           read_only: "${read_only}", invalid: "${invalid}", aria_label: "${aria_label}"}
        - {type: button, part: button, icon: calendar, disabled: "${read_only}",
           aria_label: "${t('date.choose', default='Choose a date')}"}
        - type: popup
          part: popup
          if: open
          open: ${open}
          placement: bottom-end
          aria_label: ${t('date.choose', default='Choose a date')}
          children:
            - type: panel
              part: bar
              children:
                - type: text
                  part: month
                  text: ${t(f'date.month_{month}', default=month_name)} ${year}
                - {type: button, part: turn, class: ghost, on_click: turn = -12, icon: "chevrons-${'right' if rtl else 'left'}",
                   aria_label: "${t('date.previous_year', default='Previous year')}"}
                - {type: button, part: turn, class: ghost, on_click: turn = -1, icon: "chevron-${'right' if rtl else 'left'}",
                   aria_label: "${t('date.previous_month', default='Previous month')}"}
                - {type: button, part: turn, class: ghost, on_click: turn = 1, icon: "chevron-${'left' if rtl else 'right'}",
                   aria_label: "${t('date.next_month', default='Next month')}"}
                - {type: button, part: turn, class: ghost, on_click: turn = 12, icon: "chevrons-${'left' if rtl else 'right'}",
                   aria_label: "${t('date.next_year', default='Next year')}"}
            - type: panel
              part: weekdays
              children:
                - {type: text, part: weekday, for: "n, name in weekdays", key: n, text: "${t(f'date.weekday_{n}', default=name)}"}
            - type: panel
              part: days
              focusable: true
              autofocus: true
              children:
                - type: panel
                  part: day
                  for: i, day in enumerate(days)
                  key: i
                  class: ${day.classes}
                  disabled: ${day.disabled}
                  children: [{type: text, text: "${day.number}"}]
            - {type: button, part: today, class: ghost small, disabled: "${not today}", on_click: today = true,
               text: "${t('date.today', default='Today')}"}

styles:
  date_input::field: {font_variant_numeric: tabular-nums}
  date_input::popup: {width: 20.5em, gap: $space_xs}
  date_input::bar: {flex_direction: row, align_items: center}
  date_input::month: {flex: 1 1 0, min_width: 0, padding: [0, $space_xs], font_weight: 600, text_wrap: nowrap, text_overflow: ellipsis}
  date_input::turn: {width: 26, min_height: 28, padding: 0, color: $text_muted}
  date_input::weekdays, date_input::days: {display: grid, grid_template_columns: "repeat(7, minmax(0, 1fr))", gap: 2}
  date_input::weekday: {text_align: center, font_size: $font_sm, color: $text_muted, text_wrap: nowrap, text_overflow: ellipsis}
  date_input::day:
    height: $control_height
    align_items: center
    justify_content: center
    border: $line_width transparent
    border_radius: $radius
    font_variant_numeric: tabular-nums
    cursor: pointer
    pointer_events: all
  date_input::day:hover: {background: $hover}
  date_input::day.outside: {color: $placeholder}
  date_input::day.today: {border_color: $accent_text, color: $accent_text}
  date_input::day.chosen: {background: $accent, border_color: transparent, color: $on_accent}
  date_input::day:disabled: {opacity: 0.7, color: $text_disabled, cursor: default}
  date_input::days:focus-visible: {outline_width: 0}
  date_input::days:focus-visible > ::day.current: {outline: $focus_width $focus, outline_offset: 0}
  date_input::today: {color: $accent_text}
