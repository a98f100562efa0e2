# yaml-language-server: $schema=../schemas/theme.schema.json
# Change a colour and save: every screen follows.
extends: dark
tokens:
  background: "#0a1226"
  surface: "#0f2029"
  surface_raised: "#142a34"
  border: "#2b4a52"
  field: "#0a171e"
  surface_sunken: "#0a171e"
  control: "#1d3842"
  control_hover: "#274753"
  control_border: "#33555e"
  accent: "#f2c14e"
  accent_hover: "#ffd166"
  accent_pressed: "#d9a935"
  accent_text: "#ffd98a"
  accent_soft: "#f2c14e30"
  on_accent: "#241a02"
  focus: "#ffd98a"
  text_muted: "#a9c4c6"
  font_sm: 14
  font_md: 16
  control_height: 40
  radius: 10
  radius_lg: 16
styles:
  .shade: {align_items: center, justify_content: center, background: $overlay}
  .sheet: {width: 380, padding: 28, gap: 14, box_shadow: $shadow_dialog}
