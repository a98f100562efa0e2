# The inspector's own look, whatever the theme of the UI that it shows.
tokens:
  background: "#17191f"
  surface: "#1e2128"
  mat: "#0a0b0e"
  font_md: 12
  font_sm: 11
  code_size: 11.5
  control_height: 24
  control_padding: 8
  row_height: 20
  mark_size: 14
  radius: 4
  focus_width: 1
  focus_offset: 1

  code_type: "#7cb8ff"
  code_id: "#f5b97f"
  code_class: "#b9a3f7"
  code_name: "#7fd4e0"
  code_string: "#9fd89a"
  code_faint: "#8890a1"
  unset: "#7b8395"  # a value that is not written here

  # The canvas, and what is drawn over it.
  canvas: "#2d3039"
  pick: "#4c9aff"
  pick_soft: "#4c9affb0"
  guide: "#ff5cc8"

  # The box model, in the colours that browsers use.
  margin: "#f6b26b"
  border_band: "#ffe599"
  padding: "#93c47d"
  content: "#6fa8dc"

  pass_bindings: "#f3c368"
  pass_style: "#b9a3f7"
  pass_layout: "#6f9bff"
  pass_paint: "#62d69e"
  pass_render: "#f28b9b"

styles:
  .code: {font_family: $font_mono, font_size: $code_size}
  .line: {flex_direction: row, align_items: center, flex_shrink: 0}
  .clipped: {min_width: 0, text_wrap: nowrap, text_overflow: ellipsis}
  .fixed: {flex_shrink: 0, text_wrap: nowrap}
  .faint: {color: $code_faint}
  .spacer: {flex_grow: 1}
  .bar:
    flex_direction: row
    align_items: center
    flex_shrink: 0
    gap: $space_sm
    padding: [$space_xs, $space_sm]
    border_width: [0, 0, 1, 0]
    border_color: $border
  button.tool: {background: transparent, border_color: transparent, box_shadow: none, color: $text_muted, font_size: 13, padding: [0, 4]}
  button.tool:hover: {background: $hover, color: $text}
  button.tool.on: {background: $accent_soft, color: $accent_text}
  tree::arrow: {width: 16}
  tree::row: {border_radius: 0}
  tree: {padding: [$space_xs, 0]}
