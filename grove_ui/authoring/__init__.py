"""The contract for writing controls, which docs/authoring.md describes.

The stock controls use nothing else of the toolkit's. The larger bases are in modules that are only
imported when a control needs them: `overlays`, `scrolling`, `rows` and `editing`; and so are
`options` and `ranges`.
"""

from grove_ui.authoring.arranging import (
    fill_parent,
    hand_down,
    set_offset,
    set_reading_order,
    set_style,
    style_child,
)
from grove_ui.authoring.context import UIContext
from grove_ui.authoring.control import Control
from grove_ui.authoring.graphics import Graphics
from grove_ui.authoring.icon_name import ICON
from grove_ui.authoring.measuring import FontMetrics, Size, font_metrics, measure_text
from grove_ui.authoring.queries import (
    ancestry,
    color_of,
    computed_style,
    content_box,
    focusables,
    given_children,
    has_state,
    is_overlay,
    is_within,
    laid_out_children,
    layout_box,
    local_point,
    owner_of,
    part_name,
    pixels,
)
from grove_ui.bindings import IDENTITY
from grove_ui.bindings.frame_like import row_labels
from grove_ui.bindings.operators import formatted
from grove_ui.bindings.values import native, same, unwrap
from grove_ui.core.common_props import SHORTCUT
from grove_ui.core.prop import NumberProp
from grove_ui.document.wording import unknown_key
from grove_ui.input.actions import STANDARD as STANDARD_ACTIONS
from grove_ui.keys import ARROWS, MODIFIERS, Chord, parse_chord, parse_chords
from grove_ui.style.types import hex_color

__all__ = [
    "ARROWS", "ICON", "IDENTITY", "MODIFIERS", "SHORTCUT", "STANDARD_ACTIONS", "Chord", "Control",
    "FontMetrics", "Graphics", "NumberProp", "Size", "UIContext", "ancestry", "color_of",
    "computed_style", "content_box", "fill_parent", "focusables", "font_metrics", "formatted",
    "given_children", "hand_down", "has_state", "hex_color", "is_overlay", "is_within",
    "laid_out_children", "layout_box", "local_point", "measure_text", "native", "owner_of",
    "parse_chord", "parse_chords", "part_name", "pixels", "row_labels", "same", "set_offset",
    "set_reading_order", "set_style", "style_child", "unknown_key", "unwrap",
]  # fmt: skip
