# Written by tools/write_types.py. Do not edit.
# ruff: noqa
# fmt: off

from collections.abc import Sized
from enum import Enum
from typing import Any, Literal, SupportsFloat

from grove_ui.core.event import Event
from grove_ui.core.handler_prop import HandlerProp
from grove_ui.core.style_prop import StyleProp

class CommonMembers:
    __slots__ = ()

    display: StyleProp[str, Literal["flex", "grid", "none"] | Enum]
    """How children are laid out; `none` hides the widget and frees its space."""
    position: StyleProp[str, Literal["relative", "absolute"] | Enum]
    """`absolute` leaves the flow, to be placed within the parent."""
    overflow: StyleProp[str, Literal["visible", "hidden"] | Enum]
    """`hidden` clips children to the padding box."""
    direction: StyleProp[str, Literal["ltr", "rtl"] | Enum]
    """`rtl` mirrors rows, grids and text."""
    width: StyleProp[Any, str | SupportsFloat | Enum]
    """The width, with padding and borders."""
    min_width: StyleProp[Any, str | SupportsFloat | Enum]
    """The least width."""
    max_width: StyleProp[Any, str | SupportsFloat | Enum]
    """The greatest width."""
    height: StyleProp[Any, str | SupportsFloat | Enum]
    """The height, with padding and borders."""
    min_height: StyleProp[Any, str | SupportsFloat | Enum]
    """The least height."""
    max_height: StyleProp[Any, str | SupportsFloat | Enum]
    """The greatest height."""
    aspect_ratio: StyleProp[Any, str | SupportsFloat | Enum]
    """Width over height, when one is free."""
    top: StyleProp[Any, str | SupportsFloat | Enum]
    """The distance from the parent's top edge, or a relative shift."""
    margin_top: StyleProp[Any, str | SupportsFloat | Enum]
    """Space outside the top border."""
    padding_top: StyleProp[Any, str | SupportsFloat | Enum]
    """Space inside the top border."""
    border_top_width: StyleProp[Any, str | SupportsFloat | Enum]
    """The top border's thickness."""
    right: StyleProp[Any, str | SupportsFloat | Enum]
    """The distance from the parent's right edge, or a relative shift."""
    margin_right: StyleProp[Any, str | SupportsFloat | Enum]
    """Space outside the right border."""
    padding_right: StyleProp[Any, str | SupportsFloat | Enum]
    """Space inside the right border."""
    border_right_width: StyleProp[Any, str | SupportsFloat | Enum]
    """The right border's thickness."""
    bottom: StyleProp[Any, str | SupportsFloat | Enum]
    """The distance from the parent's bottom edge, or a relative shift."""
    margin_bottom: StyleProp[Any, str | SupportsFloat | Enum]
    """Space outside the bottom border."""
    padding_bottom: StyleProp[Any, str | SupportsFloat | Enum]
    """Space inside the bottom border."""
    border_bottom_width: StyleProp[Any, str | SupportsFloat | Enum]
    """The bottom border's thickness."""
    left: StyleProp[Any, str | SupportsFloat | Enum]
    """The distance from the parent's left edge, or a relative shift."""
    margin_left: StyleProp[Any, str | SupportsFloat | Enum]
    """Space outside the left border."""
    padding_left: StyleProp[Any, str | SupportsFloat | Enum]
    """Space inside the left border."""
    border_left_width: StyleProp[Any, str | SupportsFloat | Enum]
    """The left border's thickness."""
    inset: StyleProp[Any, str | Sized | SupportsFloat | Enum]
    """`top`, `right`, `bottom` and `left` at once."""
    margin: StyleProp[Any, str | Sized | SupportsFloat | Enum]
    """Space outside."""
    padding: StyleProp[Any, str | Sized | SupportsFloat | Enum]
    """Space inside."""
    border_width: StyleProp[Any, str | Sized | SupportsFloat | Enum]
    """The borders' thickness."""
    flex_direction: StyleProp[str, Literal["column", "row", "column-reverse", "row-reverse"] | Enum]
    """The axis along which children follow each other."""
    flex_wrap: StyleProp[str, Literal["nowrap", "wrap", "wrap-reverse"] | Enum]
    """Whether children that do not fit start a new line."""
    flex_grow: StyleProp[Any, str | SupportsFloat | Enum]
    """This widget's share of spare room."""
    flex_shrink: StyleProp[Any, str | SupportsFloat | Enum]
    """This widget's share of a shortfall."""
    flex_basis: StyleProp[Any, str | SupportsFloat | Enum]
    """The size before growing or shrinking."""
    flex: StyleProp[Any, str | Sized | SupportsFloat | Enum]
    """`1` takes an equal share of the parent."""
    justify_content: StyleProp[str, Literal["normal", "start", "end", "flex-start", "flex-end", "center", "stretch", "space-between", "space-around", "space-evenly"] | Enum]
    """Where children go along the main axis."""
    align_items: StyleProp[str, Literal["normal", "start", "end", "flex-start", "flex-end", "center", "stretch", "baseline"] | Enum]
    """Where children go across the main axis."""
    align_self: StyleProp[str, Literal["auto", "normal", "start", "end", "flex-start", "flex-end", "center", "stretch", "baseline"] | Enum]
    """Overrides the parent's `align_items`."""
    align_content: StyleProp[str, Literal["normal", "start", "end", "flex-start", "flex-end", "center", "stretch", "space-between", "space-around", "space-evenly"] | Enum]
    """Where wrapped lines, or a grid's rows, go."""
    row_gap: StyleProp[Any, str | SupportsFloat | Enum]
    """Space between rows."""
    column_gap: StyleProp[Any, str | SupportsFloat | Enum]
    """Space between columns."""
    gap: StyleProp[Any, str | Sized | SupportsFloat | Enum]
    """Space between children."""
    grid_template_columns: StyleProp[Any, str | Sized | SupportsFloat | Enum]
    """The columns, as in `80 repeat(3, 1fr)`."""
    grid_auto_columns: StyleProp[Any, str | Sized | SupportsFloat | Enum]
    """The size of columns beyond the template."""
    grid_column_start: StyleProp[Any, str | SupportsFloat | Enum]
    """The column line where this widget starts."""
    grid_column_end: StyleProp[Any, str | SupportsFloat | Enum]
    """The column line where this widget ends."""
    grid_column: StyleProp[Any, str | Sized | SupportsFloat | Enum]
    """This widget's columns, as in `2`, `1 / 3` or `span 2`."""
    grid_template_rows: StyleProp[Any, str | Sized | SupportsFloat | Enum]
    """The rows, as in `80 repeat(3, 1fr)`."""
    grid_auto_rows: StyleProp[Any, str | Sized | SupportsFloat | Enum]
    """The size of rows beyond the template."""
    grid_row_start: StyleProp[Any, str | SupportsFloat | Enum]
    """The row line where this widget starts."""
    grid_row_end: StyleProp[Any, str | SupportsFloat | Enum]
    """The row line where this widget ends."""
    grid_row: StyleProp[Any, str | Sized | SupportsFloat | Enum]
    """This widget's rows, as in `2`, `1 / 3` or `span 2`."""
    grid_template_areas: StyleProp[Any, str | Sized | Enum]
    """Names the cells, a row at a time, as in `[head head, side main]`."""
    grid_area: StyleProp[Any, str | Sized | SupportsFloat | Enum]
    """An area's name, or lines: `row / column / row end / column end`."""
    grid_auto_flow: StyleProp[str, Literal["row", "column", "row dense", "column dense", "dense"] | Enum]
    """The order in which unplaced children fill cells."""
    justify_items: StyleProp[str, Literal["normal", "start", "end", "flex-start", "flex-end", "center", "stretch"] | Enum]
    """Where children go across their cells."""
    justify_self: StyleProp[str, Literal["auto", "normal", "start", "end", "flex-start", "flex-end", "center", "stretch"] | Enum]
    """Overrides the parent's `justify_items`."""
    background_color: StyleProp[Any, str | Sized | Enum]
    """The colour behind the widget."""
    background_image: StyleProp[Any, Any]
    """The layers over that colour, the first on top."""
    background_size: StyleProp[Any, str | Sized | SupportsFloat | Enum]
    """The size of each layer's picture, as in `cover` or `32px auto`."""
    background_position: StyleProp[Any, str | Sized | SupportsFloat | Enum]
    """Where each layer's picture lies in the border box, as in `center` or `right 8px top`."""
    background_repeat: StyleProp[Any, str | Sized | SupportsFloat | Enum]
    """How each layer's picture fills the rest."""
    background: StyleProp[Any, Any]
    """A colour, gradients, images, or a nine-slice: `{image: frame.png, slice: 8}`."""
    border_color: StyleProp[Any, str | Sized | Enum]
    """The borders' colours; by default, `color`."""
    border_top_style: StyleProp[str, Literal["solid", "dashed", "dotted", "double", "groove", "ridge", "inset", "outset", "none", "hidden"] | Enum]
    """The top border's line."""
    border_top_color: StyleProp[Any, str | Sized | Enum]
    """The top border's colour; by default, `border_color`."""
    border_top: StyleProp[Any, Any]
    """The top border's width, style and colour at once."""
    border_right_style: StyleProp[str, Literal["solid", "dashed", "dotted", "double", "groove", "ridge", "inset", "outset", "none", "hidden"] | Enum]
    """The right border's line."""
    border_right_color: StyleProp[Any, str | Sized | Enum]
    """The right border's colour; by default, `border_color`."""
    border_right: StyleProp[Any, Any]
    """The right border's width, style and colour at once."""
    border_bottom_style: StyleProp[str, Literal["solid", "dashed", "dotted", "double", "groove", "ridge", "inset", "outset", "none", "hidden"] | Enum]
    """The bottom border's line."""
    border_bottom_color: StyleProp[Any, str | Sized | Enum]
    """The bottom border's colour; by default, `border_color`."""
    border_bottom: StyleProp[Any, Any]
    """The bottom border's width, style and colour at once."""
    border_left_style: StyleProp[str, Literal["solid", "dashed", "dotted", "double", "groove", "ridge", "inset", "outset", "none", "hidden"] | Enum]
    """The left border's line."""
    border_left_color: StyleProp[Any, str | Sized | Enum]
    """The left border's colour; by default, `border_color`."""
    border_left: StyleProp[Any, Any]
    """The left border's width, style and colour at once."""
    border_style: StyleProp[Any, str | Sized | Enum]
    """The borders' lines."""
    border: StyleProp[Any, Any]
    """`border_width`, `border_style` and `border_color` at once."""
    border_top_left_radius: StyleProp[Any, str | Sized | SupportsFloat | Enum]
    """Rounds the top left corner. Two radii make an ellipse."""
    border_top_right_radius: StyleProp[Any, str | Sized | SupportsFloat | Enum]
    """Rounds the top right corner. Two radii make an ellipse."""
    border_bottom_right_radius: StyleProp[Any, str | Sized | SupportsFloat | Enum]
    """Rounds the bottom right corner. Two radii make an ellipse."""
    border_bottom_left_radius: StyleProp[Any, str | Sized | SupportsFloat | Enum]
    """Rounds the bottom left corner. Two radii make an ellipse."""
    border_radius: StyleProp[Any, str | Sized | SupportsFloat | Enum]
    """Rounds corners, from the top left. Radii after a slash are the vertical ones of ellipses."""
    box_shadow: StyleProp[Any, Any]
    """Shadows, each `[inset] x y blur spread color`, the first on top."""
    outline_width: StyleProp[Any, str | SupportsFloat | Enum]
    """The thickness of a ring that takes no space."""
    outline_color: StyleProp[Any, str | Sized | Enum]
    """The ring's colour; by default, `color`."""
    outline_offset: StyleProp[Any, str | SupportsFloat | Enum]
    """The gap between border and ring."""
    outline: StyleProp[Any, Any]
    """`outline_width` and `outline_color` at once."""
    opacity: StyleProp[Any, str | SupportsFloat | Enum]
    """From 0 to 1. The widget and all in it fade as one picture."""
    z_index: StyleProp[Any, str | SupportsFloat | Enum]
    """Orders the widget, with its subtree, among its siblings."""
    shader: StyleProp[Any, Any]
    """A fragment shader of your own, for the box or for all that is in it."""
    image_rendering: StyleProp[str, Literal["auto", "pixelated"] | Enum]
    """`pixelated` scales images without smoothing."""
    cursor: StyleProp[Any, str | Enum]
    """The pointer's shape over the widget."""
    pointer_events: StyleProp[str, Literal["auto", "none", "all"] | Enum]
    """`none` lets the pointer through; `all` stops it even where nothing is painted."""
    d: StyleProp[Any, str | Enum]
    """What a `path` draws, as SVG path data. Those with the same commands can be animated."""
    fill: StyleProp[Any, str | Sized | Enum]
    """The colour inside a path; by default `color`, or none if it has a `stroke`."""
    fill_rule: StyleProp[str, Literal["nonzero", "evenodd"] | Enum]
    """What is inside a path that crosses itself."""
    stroke: StyleProp[Any, str | Sized | Enum]
    """The colour of a path's line."""
    stroke_width: StyleProp[Any, str | SupportsFloat | Enum]
    """The thickness of that line."""
    stroke_linecap: StyleProp[str, Literal["butt", "round", "square"] | Enum]
    """The ends of lines and dashes."""
    stroke_linejoin: StyleProp[str, Literal["miter", "round", "bevel"] | Enum]
    """The corners of lines."""
    stroke_miterlimit: StyleProp[Any, str | SupportsFloat | Enum]
    """A miter that is longer than so many widths is bevelled."""
    stroke_dasharray: StyleProp[Any, str | Sized | SupportsFloat | Enum]
    """The lengths of a dash, a gap, and so on."""
    stroke_dashoffset: StyleProp[Any, str | SupportsFloat | Enum]
    """How far into the dashes a line starts."""
    filter: StyleProp[Any, str | Sized | Enum]
    """Alters the widget and all in it, as in `blur(4px) grayscale(1) drop-shadow(0 2px 4px)`."""
    backdrop_filter: StyleProp[Any, str | Sized | Enum]
    """The same for what is behind it, the game too."""
    mix_blend_mode: StyleProp[str, Literal["normal", "multiply", "screen", "overlay", "darken", "lighten", "color-dodge", "color-burn", "hard-light", "soft-light", "difference", "exclusion", "hue", "saturation", "color", "luminosity", "plus-lighter"] | Enum]
    """How it mixes with what is behind it."""
    mask_image: StyleProp[Any, Any]
    """Gradients or images: it shows only where they are opaque."""
    clip_path: StyleProp[Any, str | Enum]
    """Its shape, for the pointer and the focus ring too: `circle()`, `ellipse()`, `inset()`, `rect()`, `xywh()`, `polygon()` or `path()`."""
    transform: StyleProp[Any, str | Sized | Enum]
    """Transforms it after layout, as in `skewX(-12deg)` or `perspective(600px) rotateY(30deg)`."""
    transform_origin: StyleProp[Any, str | Sized | SupportsFloat | Enum]
    """The point that `transform`, `scale` and `rotate` keep still."""
    translate: StyleProp[Any, str | Sized | SupportsFloat | Enum]
    """Moves the widget after layout. Percentages are of its own size."""
    scale: StyleProp[Any, str | Sized | SupportsFloat | Enum]
    """Scales about `transform_origin`."""
    rotate: StyleProp[Any, str | SupportsFloat | Enum]
    """Turns clockwise about `transform_origin`, in degrees."""
    transition: StyleProp[Any, Any]
    """Which changes are gradual, as in `opacity 0.2s ease, scale spring`."""
    animation: StyleProp[Any, Any]
    """Keyframes to play, as in `pulse 1s infinite`."""
    enter: StyleProp[Any, Any]
    """Keyframes to play when the widget appears."""
    exit: StyleProp[Any, Any]
    """Keyframes to play before it is removed."""
    color: StyleProp[Any, str | Sized | Enum]
    """The colour of text and icons. A gradient spans each one's box."""
    font_family: StyleProp[Any, str | Sized | Enum]
    """Families or font files, in order of preference."""
    font_size: StyleProp[Any, str | SupportsFloat | Enum]
    """The size of the font's em."""
    font_weight: StyleProp[Any, str | SupportsFloat | Enum]
    """400 is normal and 700 bold."""
    font_style: StyleProp[str, Literal["normal", "italic"] | Enum]
    """Upright or slanted."""
    font_variant_numeric: StyleProp[str, Literal["normal", "tabular-nums"] | Enum]
    """`tabular-nums` gives all digits one width."""
    line_height: StyleProp[Any, str | SupportsFloat | Enum]
    """A multiple of the font size, or a length in `px`."""
    letter_spacing: StyleProp[Any, str | SupportsFloat | Enum]
    """Space added to letters."""
    text_align: StyleProp[str, Literal["start", "end", "left", "right", "center", "justify"] | Enum]
    """Where each line goes."""
    text_wrap: StyleProp[str, Literal["wrap", "nowrap", "balance"] | Enum]
    """Whether long lines break."""
    overflow_wrap: StyleProp[str, Literal["normal", "break-word", "anywhere"] | Enum]
    """Whether a word that is too long for a line may break."""
    font_smooth: StyleProp[str, Literal["auto", "never"] | Enum]
    """`never` draws pixel fonts with hard edges."""
    text_overflow: StyleProp[str, Literal["clip", "ellipsis"] | Enum]
    """How text that does not fit ends."""
    line_clamp: StyleProp[Any, str | SupportsFloat | Enum]
    """The most lines to show."""
    min_font_size: StyleProp[Any, str | SupportsFloat | Enum]
    """Text that does not fit shrinks, down to this size."""
    text_decoration: StyleProp[str, Literal["none", "underline", "line-through", "overline"] | Enum]
    """A line under, through or over the text."""
    text_transform: StyleProp[str, Literal["none", "uppercase", "lowercase", "capitalize"] | Enum]
    """Shows letters in another case, as the locale does."""
    text_shadow: StyleProp[Any, Any]
    """Shadows, each `x y blur color`."""
    text_outline: StyleProp[Any, Any]
    """A stroke around the letters."""
    on_click: HandlerProp
    on_double_click: HandlerProp
    on_right_click: HandlerProp
    on_press: HandlerProp
    on_release: HandlerProp
    on_pointer_move: HandlerProp
    on_pointer_enter: HandlerProp
    on_pointer_leave: HandlerProp
    on_wheel: HandlerProp
    on_key: HandlerProp
    on_focus: HandlerProp
    on_blur: HandlerProp
    on_back: HandlerProp
    on_drag_start: HandlerProp
    on_drag_end: HandlerProp
    on_drop: HandlerProp
    on_animation_end: HandlerProp
    on_stick: HandlerProp
    on_file_drop: HandlerProp
    on_change: HandlerProp
    on_commit: HandlerProp
    def handle_click(self, event: Event, /) -> object: ...
    def handle_double_click(self, event: Event, /) -> object: ...
    def handle_right_click(self, event: Event, /) -> object: ...
    def handle_press(self, event: Event, /) -> object: ...
    def handle_release(self, event: Event, /) -> object: ...
    def handle_pointer_move(self, event: Event, /) -> object: ...
    def handle_pointer_enter(self, event: Event, /) -> object: ...
    def handle_pointer_leave(self, event: Event, /) -> object: ...
    def handle_wheel(self, event: Event, /) -> object: ...
    def handle_key(self, event: Event, /) -> object: ...
    def handle_focus(self, event: Event, /) -> object: ...
    def handle_blur(self, event: Event, /) -> object: ...
    def handle_back(self, event: Event, /) -> object: ...
    def handle_drag_start(self, event: Event, /) -> object: ...
    def handle_drag_end(self, event: Event, /) -> object: ...
    def handle_drop(self, event: Event, /) -> object: ...
    def handle_animation_end(self, event: Event, /) -> object: ...
    def handle_stick(self, event: Event, /) -> object: ...
    def handle_file_drop(self, event: Event, /) -> object: ...
    def handle_change(self, event: Event, /) -> object: ...
    def handle_commit(self, event: Event, /) -> object: ...
    def handle_accept(self, event: Event, /) -> object: ...
    def handle_cancel(self, event: Event, /) -> object: ...
    def handle_carry(self, event: Event, /) -> object: ...
    def handle_chord(self, event: Event, /) -> object: ...
    def handle_composition(self, event: Event, /) -> object: ...
    def handle_dismiss(self, event: Event, /) -> object: ...
    def handle_drag_over(self, event: Event, /) -> object: ...
    def handle_edge(self, event: Event, /) -> object: ...
    def handle_navigate(self, event: Event, /) -> object: ...
    def handle_pad(self, event: Event, /) -> object: ...
    def handle_page(self, event: Event, /) -> object: ...
    def handle_pan(self, event: Event, /) -> object: ...
    def handle_pan_end(self, event: Event, /) -> object: ...
    def handle_pan_start(self, event: Event, /) -> object: ...
    def handle_pinch(self, event: Event, /) -> object: ...
    def handle_put(self, event: Event, /) -> object: ...
    def handle_reveal(self, event: Event, /) -> object: ...
    def handle_text(self, event: Event, /) -> object: ...
