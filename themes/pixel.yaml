# Nine-slice art at two logical pixels to one. tools/draw_pixel_theme.py draws it.
extends: dark
pixel_art: true

fonts:
  Galmuri7: {src: pixel/Galmuri7.ttf, smooth: false}               # sharp at multiples of 8
  Galmuri9: {src: pixel/Galmuri9.ttf, smooth: false}               # of 10
  Galmuri11: {src: pixel/Galmuri11-Bold.ttf, smooth: false, weight: 700}  # of 12

tokens:
  background: "#1d1830"
  surface: "#2a2444"
  surface_raised: "#332c54"
  surface_sunken: "#16122a"
  overlay: "#0f0b1ac0"
  ink: "#0f0b1a"
  border: "#4d4479"
  border_strong: "#8d82c4"

  text: "#f6efdc"
  text_muted: "#c3badf"
  text_disabled: "#776e9f"
  placeholder: "#958bc0"

  accent: "#f2b63c"
  accent_hover: "#ffcb5c"
  accent_pressed: "#dc9c30"
  accent_soft: "#f2b63c30"
  accent_text: "#ffd166"
  on_accent: "#2a1708"
  danger: "#b83450"
  danger_hover: "#c63b59"
  danger_pressed: "#9c2b46"
  danger_text: "#ff8a9b"
  success: "#6cc75a"
  success_text: "#8fe07a"
  warning: "#f28c3c"
  warning_text: "#ffab66"

  control: "#4b4280"
  control_hover: "#5b5199"
  control_pressed: "#3d356c"
  control_disabled: "#2a2444"
  control_border: $ink
  field: "#16122a"
  field_border: "#5a4f8a"
  caret: $accent
  selection: "#5b5199"
  hover: "#b4a8ff20"
  pressed: "#b4a8ff2c"
  stripe: "#b4a8ff0c"
  track: "#4d4479"
  thumb: "#e4dcf2"
  scrollbar: "#5b5199"
  scrollbar_hover: "#948ad2"
  tooltip: "#f6efdc"
  on_tooltip: "#2a1708"
  focus: "#ffffff"
  plot_grid: "#b4a8ff24"
  plot_line_width: 2

  shadow_control: none
  shadow_popup: none
  shadow_dialog: none

  font: Galmuri7
  font_xs: 16
  font_sm: 16
  font_md: 16
  font_lg: 24
  font_xl: 24
  font_2xl: 32
  radius_sm: 0
  radius: 0
  radius_lg: 0
  radius_full: 0
  control_height: 36
  row_height: 28
  mark_size: 20
  line_width: 2

  art_button: &small {image: pixel/button.png, slice: 3, scale: 2}
  art_button_hover: {<<: *small, image: pixel/button_hover.png}
  art_button_pressed: {<<: *small, image: pixel/button_pressed.png}
  art_accent: {<<: *small, image: pixel/accent.png}
  art_accent_hover: {<<: *small, image: pixel/accent_hover.png}
  art_accent_pressed: {<<: *small, image: pixel/accent_pressed.png}
  art_danger: {<<: *small, image: pixel/danger.png}
  art_danger_hover: {<<: *small, image: pixel/danger_hover.png}
  art_danger_pressed: {<<: *small, image: pixel/danger_pressed.png}
  art_field: {<<: *small, image: pixel/field.png}
  art_field_hover: {<<: *small, image: pixel/field_hover.png}
  art_field_focus: {<<: *small, image: pixel/field_focus.png}
  art_field_invalid: {<<: *small, image: pixel/field_invalid.png}
  art_knob: {<<: *small, image: pixel/knob.png}
  art_track: &bar {image: pixel/track.png, slice: 2, scale: 2}
  art_fill: {<<: *bar, image: pixel/fill.png}
  art_bar: {<<: *bar, image: pixel/bar.png}
  art_panel: &panel {image: pixel/panel.png, slice: 4, scale: 2}
  art_popup: {<<: *panel, image: pixel/popup.png}
  art_tooltip: {<<: *panel, image: pixel/tooltip.png}
  art_frame: {image: pixel/frame.png, slice: 6, scale: 2}

styles:
  .display: {font_family: Galmuri11, font_size: 36, letter_spacing: 0, text_shadow: 0 3 $ink}
  .title: {font_family: Galmuri11, letter_spacing: 0, text_shadow: 0 2 $ink}
  .heading: {font_family: Galmuri9, font_size: 20, font_weight: 400, letter_spacing: 0, color: $accent_text}
  .card: {background: $art_panel, border_width: 0}

  button, dropdown: {background: $art_button, border_width: 0, padding_top: 2, padding_bottom: 4}
  button:hover, dropdown:hover, dropdown:open: {background: $art_button_hover}
  button:pressed, dropdown:pressed: {background: $art_button_pressed, padding_top: 6, padding_bottom: 0}
  button.primary: {background: $art_accent}
  button.primary:hover: {background: $art_accent_hover}
  button.primary:pressed: {background: $art_accent_pressed}
  button.danger: {background: $art_danger}
  button.danger:hover: {background: $art_danger_hover}
  button.danger:pressed: {background: $art_danger_pressed}
  button.ghost: {background: none}
  button.ghost:hover: {background: $hover}
  button.ghost:pressed: {background: $pressed}
  button.small: {min_height: 28}
  button.large: {min_height: 48}

  checkbox::box, key_capture, radio_group.segmented::options: {background: $art_field, border_width: 0}
  checkbox:hover::box, key_capture:hover: {background: $art_field_hover}
  key_capture:editing: {background: $art_field_focus}
  checkbox:checked::box: {background: pixel/ticked.png}
  checkbox::mark: {display: none}
  radio_group::mark: {background: pixel/radio.png, border_width: 0}
  radio_group::option:checked > ::mark: {background: pixel/radio_chosen.png}
  radio_group.segmented::option:checked: {background: $art_accent}

  switch::track: {background: $art_field, width: 40, padding: 0}
  switch:hover::track: {background: $art_field_hover}
  switch:checked::track: {background: $art_fill}
  switch::thumb: {background: $art_knob, width: 20}
  slider::track, progress: {background: $art_track}
  slider::fill, progress::fill: {background: $art_fill}
  slider::track: {height: 10}
  slider:state(vertical)::track: {width: 10, height: 120}
  slider::thumb: {background: $art_knob, border_width: 0, width: 14, height: 22}
  slider:state(vertical)::thumb: {width: 22, height: 14}
  progress: {height: 14}
  progress:state(labelled): {height: 28}
  progress:state(vertical): {width: 14, height: 120}
  progress:state(radial): {width: 48, height: 48, background: none}
  progress::label: {background: none, font_weight: 400, text_outline: 2 $ink}
  progress.success::fill: {background: {<<: *bar, image: pixel/fill_success.png}}
  progress.warning::fill: {background: {<<: *bar, image: pixel/fill_warning.png}}
  progress.danger::fill: {background: {<<: *bar, image: pixel/fill_danger.png}}
  prompt::cap: {background: $art_button, border_width: 0, min_width: 28, min_height: 28, padding: [0, 6, 2, 8], font_weight: 400}
  tabs::tab: {margin_bottom: -2}
  scrollbar::thumb: {background: $art_bar, scale: 1, min_width: 10, min_height: 10}

  popup, menu, toast, window: {background: $art_popup, border_width: 0}
  menu, dropdown::popup: {padding: 6}
  window::bar: {margin: [4, 4, 0, 4]}
  window::scroll: {margin: [0, 4, 4, 4]}
  dialog: {background: $art_frame, border_width: 0}
  dropdown: {padding_left: 14, padding_right: 14}
  dialog::backdrop: {background: $overlay}
  tooltip: {background: $art_tooltip, padding: [8, 12]}
  toast::title, window::title: {font_weight: 400, color: $accent_text}

  text_input, text_area, number_input: {background: $art_field, border_color: transparent}
  text_input:hover, text_area:hover, number_input:hover: {background: $art_field_hover}
  text_input:state(read-only), text_area:state(read-only), number_input:state(read-only):
    background: none
    border_color: $border
  text_input:editing, text_area:editing, number_input:editing: {background: $art_field_focus, outline_width: 0}
  text_input:invalid, text_area:invalid, number_input:invalid: {background: $art_field_invalid}
  table::heading, plot::value: {font_weight: 400}
  plot::readout: {background: $art_popup, border_width: 0, padding: [10, 12]}

  keyboard, .keyboard-dock > keyboard: {background: $art_popup, border_width: 0, padding: 10, font_size: 16}
  keyboard::key: {background: $art_button, border_width: 0, padding_bottom: 2}
  keyboard::key.command, keyboard::key:pressed: {background: $art_button_pressed}
  keyboard::key:hover, keyboard::key.on: {background: $art_button_hover}
  keyboard::key.current: {background: $art_accent}
  keyboard prompt::cap.pad: {background: none, min_width: 0, min_height: 0, padding: [2, 0, 0, 1], font_size: 8}
  button > .hold-gauge: {inset: 2}
  radial_menu: {width: "min(420px, 94vmin)", font_weight: 400}
  radial_menu::sector: {stroke_width: 0.5, stroke_linejoin: miter}
  radial_menu::title: {font_weight: 400}
