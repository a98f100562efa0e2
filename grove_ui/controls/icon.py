"""The `icon` widget."""

from typing import NamedTuple

from grove_ui import limits
from grove_ui.controls.icon_name import ICON
from grove_ui.core.prop import Prop
from grove_ui.core.widget import Widget
from grove_ui.primitives.text_block import content_size
from grove_ui.primitives.text_look import TextLook, text_look
from grove_ui.style.kinds import number, optional
from grove_ui.text import icons
from grove_ui.text.quads import moved

_USUAL_SIZE = 1.15  # of the font size: the drawings have a margin, and would look small at 1


class _Square(NamedTuple):
    min_width: float
    max_width: float
    baseline: float
    ratio: float = 1.0

    def height_at(self, width: float) -> float:
        return width


class Icon(Widget):
    """One of the bundled Lucide icons, in the text's colour."""

    type = "icon"
    aria_role = "image"
    watches_size = True
    layout_defaults = {"flex_shrink": 0.0}  # noqa: RUF012

    name = Prop(ICON, "", "Which icon, such as heart or arrow-left. With none, it stays blank.")
    size = Prop(
        optional(number(0, limits.FONT_SIZE)), None, "Its side. By default it follows `font_size`."
    )

    _look: TextLook

    def changed(self, name: str) -> None:
        self.request_refresh()

    def restyled(self) -> None:
        self._look = text_look(self)
        self.request_refresh()

    def refresh(self) -> None:
        font = self._look.font
        side = round(font.style.size * _USUAL_SIZE) if self.size is None else self.size
        square = _Square(side, side, (side + font.cap_height / font.scale) / 2)
        if square != self.layout_node.content:
            self.tree.layout.set_content(self.layout_node, square)
        self.request_paint()

    def resized(self) -> None:
        self.request_paint()

    def content_quads(self) -> bytes:
        font = self._look.font
        width, height = (round(length * font.scale) for length in content_size(self))
        side = min(width, height)
        if not self.name or side < 1:
            return b""
        quad = icons.icon_quad(self.name, side, font.glyphs, font.style.smooth)
        return self._look.with_effects(moved(quad, (width - side) // 2, (height - side) // 2))
