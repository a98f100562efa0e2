# The default theme, and the base of every other: stock controls are drawn from these tokens.
tokens:
  # Surfaces, from the furthest back to the nearest.
  background: "#111318"
  surface: "#1a1d24"
  surface_raised: "#242832"   # popups, dialogs, windows
  surface_sunken: "#0d0f13"   # wells, such as a list's or a table's body
  overlay: "#05060aa8"        # dims what is behind a dialog
  border: "#333947"           # dividers and the edges of surfaces
  border_strong: "#747c8f"    # edges that identify a control

  text: "#eceef3"
  text_muted: "#a3abbb"
  text_disabled: "#69707f"
  placeholder: "#8e96a7"
  link: $accent_text

  # Each colour is a fill, with `on_` for what is drawn on it and `_text` for use on a surface.
  accent: "#4a66e8"
  accent_hover: "#4e6aee"
  accent_pressed: "#3d56cf"
  accent_soft: "#6b85ff30"
  accent_text: "#9db0ff"
  on_accent: "#ffffff"
  danger: "#cc3541"
  danger_hover: "#d43b47"
  danger_pressed: "#b22b36"
  danger_text: "#ff929a"
  on_danger: "#ffffff"
  success: "#3dbb7e"
  success_text: "#62d69e"
  on_success: "#06200f"
  warning: "#eeb040"
  warning_text: "#f3c368"
  on_warning: "#261900"

  # Buttons and drop-downs.
  control: "#2c313d"
  control_hover: "#373d4c"
  control_pressed: "#232732"
  control_disabled: "#21242c"
  control_border: "#3e4555"
  # Text fields and unticked boxes.
  field: "#12141a"
  field_border: "#4a5162"
  field_border_hover: $border_strong
  caret: $text
  selection: "#4a66e880"      # behind selected text
  # Rows, menu items and tabs.
  hover: "#ffffff10"
  pressed: "#ffffff1c"
  selected: $accent_soft
  stripe: "#ffffff06"
  # Sliders, switches, progress and scroll bars.
  track: "#3a4050"
  thumb: "#ffffff"
  scrollbar: "#ffffff38"
  scrollbar_hover: "#ffffff66"
  tooltip: "#353b49"
  on_tooltip: $text
  focus: "#9db0ff"
  # Plots. The series differ in lightness as well as in hue, for those who are colour-blind.
  series_1: "#4c85e3"
  series_2: "#dd8b18"
  series_3: "#21c997"
  series_4: "#d94159"
  series_5: "#c9aaff"
  series_6: "#e6cf4d"
  series_7: "#b4d4dc"
  series_8: "#8a8d9a"
  plot_grid: "#8088982e"
  plot_line_width: 1.5

  shadow_control: "0 1 2 #00000040"
  shadow_popup: "0 8 24 #00000070, 0 2 6 #00000050"
  shadow_dialog: "0 24 64 #00000090, 0 4 12 #00000050"

  font: Inter
  font_mono: monospace
  font_xs: 11
  font_sm: 12
  font_md: 14
  font_lg: 18
  font_xl: 24
  font_2xl: 32

  space_xs: 4
  space_sm: 8
  space_md: 12
  space_lg: 16
  space_xl: 24
  space_2xl: 32

  radius_sm: 4
  radius: 6
  radius_lg: 10
  radius_full: 999

  control_height: 32
  control_padding: 12
  row_height: 28
  mark_size: 18               # check boxes, radio buttons and sliders' thumbs
  icon_size: 16
  scrollbar_size: 8
  line_width: 1               # borders and dividers
  focus_width: 2
  focus_offset: 2
  disabled_opacity: 0.45

  duration_fast: 0.1
  duration: 0.18
  duration_slow: 0.32

# Weaker than the stock controls' own rules, so that each can put the ring where it belongs.
defaults:
  ":focus-visible": {outline: $focus_width $focus, outline_offset: $focus_offset}

styles:
  ":root": {color: $text, font_family: $font, font_size: $font_md}

  .display: {font_size: $font_2xl, font_weight: 700, letter_spacing: -0.6}
  .title: {font_size: $font_xl, font_weight: 650, letter_spacing: -0.4}
  .heading: {font_size: $font_lg, font_weight: 600, letter_spacing: -0.2}
  .caption: {font_size: $font_sm, color: $text_muted}
  .muted: {color: $text_muted}
  .mono: {font_family: $font_mono}

  .card:
    background: $surface
    border: $line_width $border
    border_radius: $radius_lg
    padding: $space_lg
    gap: $space_md
  .row: {flex_direction: row, align_items: center, gap: $space_sm}
  .divider: {background: $border, min_width: $line_width, min_height: $line_width, align_self: stretch}

animations:
  fade_in: {from: {opacity: 0}}
  fade_out: {to: {opacity: 0}}
  pop_in: {from: {opacity: 0, scale: 0.92}}
  pop_out: {to: {opacity: 0, scale: 0.92}}
  slide_in: {from: {opacity: 0, translate: [0, 12]}}
  slide_out: {to: {opacity: 0, translate: [0, 12]}}
  spin: {from: {rotate: 0}, to: {rotate: 360}}
  pulse: {50%: {opacity: 0.45}}
  shake: {"20%, 60%": {translate: -6}, "40%, 80%": {translate: 6}}
