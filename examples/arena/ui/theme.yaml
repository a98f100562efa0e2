extends: dark

fonts:
  Cinzel: {src: ../fonts/Cinzel-Bold.ttf, weight: 700}

sounds:
  click: ../sounds/click.wav
  change: ../sounds/focus.wav
  focus: ../sounds/focus.wav
  back: ../sounds/back.wav

tokens:
  background: "#080e14"
  surface: "#111b25"
  surface_raised: "#182531"
  surface_sunken: "#0a121a"
  overlay: "#04080cc8"
  border: "#263645"
  border_strong: "#6d8194"
  text: "#f3ecdd"
  text_muted: "#9cadbb"
  accent: "#f2b14c"
  accent_hover: "#ffc566"
  accent_pressed: "#d9962f"
  accent_soft: "#f2b14c24"
  accent_text: "#ffcf7d"
  on_accent: "#24160a"
  danger: "#e5484d"
  control: "#1d2c3a"
  control_hover: "#283b4d"
  control_pressed: "#16222d"
  control_border: "#354a5e"
  field: "#0a121a"
  field_border: "#2c3e4f"
  track: "#2c3e4f"
  thumb: "#fff4dc"
  focus: "#ffe2a8"
  font_xs: 12
  font_sm: 13
  font_md: 16
  control_height: 36
  control_padding: 18

  # The game's own.
  trim: "#f2b14c48"
  glass: "#080e14c0"
  rare: "#5cb8ff"
  epic: "#c78bff"

styles:
  .display, .title, .heading: {font_family: Cinzel, font_weight: 700, letter_spacing: 1}
  .display: {font_size: 56}
  .title: {font_size: 30}
  .heading: {font_size: 20}
  .eyebrow: {font_family: Cinzel, font_weight: 700, font_size: 14, letter_spacing: 2, color: $accent_text}
  .figure: {font_variant_numeric: tabular-nums, font_weight: 700}

  .veil: {background: $overlay, align_items: center, justify_content: center, gap: 20}
  .frosted: {backdrop_filter: blur(14px) saturate(1.3)}
  .veil.frosted: {background: "#04080c78"}
  .sheet:
    padding: [24, 32, 32]
    gap: 20
    background: linear-gradient(to bottom, $surface_raised, $surface 45%)
    border: 1 $trim
    border_radius: 14
    box_shadow: 0 24 64 black
  .spread: {flex_direction: row, align_items: center, justify_content: space-between, gap: 24}
  .hints: {flex_direction: row, gap: 24, color: $text_muted, font_size: 14}

  button: {transition: background 0.1s}
  button.primary: {font_weight: 650}
  button.choice:
    min_height: 48
    background: transparent
    border_color: transparent
    box_shadow: none
    color: $text_muted
    font_family: Cinzel
    font_weight: 700
    font_size: 21
    letter_spacing: 1
    outline_width: 0
  button.choice:focus: {background: $accent_soft, border_color: $trim, color: $accent_text}
  prompt::cap: {min_width: 24, min_height: 24}
  prompt icon: {font_size: 15}
  switch:checked::thumb: {background: $thumb}
