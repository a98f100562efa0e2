# For low vision: all text is at least 7:1 against what is behind it, and every edge is drawn.
extends: dark
tokens:
  background: "#000000"
  surface: "#000000"
  surface_raised: "#0c0c0c"
  surface_sunken: "#000000"
  overlay: "#000000cc"
  border: "#a6a6a6"
  border_strong: "#ffffff"

  text: "#ffffff"
  text_muted: "#e0e0e0"
  text_disabled: "#9c9c9c"
  placeholder: "#c8c8c8"

  accent: "#ffdd33"
  accent_hover: "#ffec8a"
  accent_pressed: "#e6c200"
  accent_soft: "#ffdd3342"
  accent_text: "#ffe566"
  on_accent: "#000000"
  danger: "#ff8f8f"
  danger_hover: "#ffb3b3"
  danger_pressed: "#ff7a7a"
  danger_text: "#ffadad"
  on_danger: "#000000"
  success: "#5df29b"
  success_text: "#5df29b"
  on_success: "#000000"
  warning: "#ffb84d"
  warning_text: "#ffc46b"
  on_warning: "#000000"

  control: "#000000"
  control_hover: "#333333"
  control_pressed: "#4a4a4a"
  control_disabled: "#000000"
  control_border: "#ffffff"
  field: "#000000"
  field_border: "#ffffff"
  field_border_hover: $accent
  selection: "#0b47c4"
  hover: "#ffffff30"
  pressed: "#ffffff3c"
  stripe: "#ffffff14"
  track: "#6e6e6e"
  scrollbar: "#c8c8c8"
  scrollbar_hover: "#ffffff"
  tooltip: "#ffffff"
  on_tooltip: "#000000"
  focus: "#3de8ff"
  series_1: "#45a4fa"
  series_2: "#f19e06"
  series_3: "#1cf0b1"
  series_4: "#ff5c6d"
  series_5: "#c5c8f7"
  series_6: "#ffe938"
  series_7: "#f8ffff"
  series_8: "#a09ba6"
  plot_grid: "#4a4a4a"
  plot_line_width: 2.5

  shadow_control: none
  shadow_popup: none
  shadow_dialog: none

  font_xs: 13
  font_sm: 14
  font_md: 16
  font_lg: 20
  font_xl: 26
  control_height: 36
  row_height: 32
  mark_size: 20
  icon_size: 18
  scrollbar_size: 10
  focus_width: 3
  disabled_opacity: 0.6

styles:
  ":root": {font_weight: 500}
