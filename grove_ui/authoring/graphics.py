"""What a control draws with."""

from array import array
from typing import Any

from grove_ui.authoring.icon_name import ICON
from grove_ui.authoring.paints import Paints, folder_of
from grove_ui.core import order
from grove_ui.core.tree import Element
from grove_ui.limits import LENGTH
from grove_ui.scene.scene import QUAD
from grove_ui.scene.store import pack_color
from grove_ui.style.kinds import IMAGE
from grove_ui.style.types import WHITE

MOST_SHAPES = 10_000  # for one control


class Graphics:
    """Draws over a control's background and under its parts, each call over the one before.

    Lengths are logical pixels from the control's top left. Every method also takes style
    properties, such as `color`, `rotate` or `font_size`; those that are inherited come from the
    control.
    """

    def __init__(self, element: Element) -> None:
        self._element, self._tree = element, element.tree
        self._paints = self._tree.service(Paints)
        self._used = 0  # of the element's extra nodes; each shape has one, for its box and style
        self._own = b""  # glyphs that need no node of their own

    def box(self, x: float, y: float, width: float, height: float, **style: Any) -> None:
        """A box with a `background`, a `border`, a `border_radius` or a `box_shadow`."""
        self._draw(x, y, width, height, style, b"")

    def text(self, text: str, x: float, y: float, width: float | None = None, **style: Any) -> None:
        """Plain text from its top left. Given a `width`, it wraps and `text_align` applies."""
        look, paragraph = self._paints.paragraph(self._element, str(text), style)
        width = paragraph.max_width if width is None else width
        with look.font.meter:
            lines = paragraph.lines(width)
            quads = look.with_effects(lines.quads())
        self._glyphs(x, y, width, lines.height, style, quads)

    def icon(self, name: str, x: float, y: float, size: float, **style: Any) -> None:
        """One of the bundled icons, filling a square."""
        from grove_ui.text.icons import icon_quad

        look, side = self._paints.text_look(self._element, style), round(size * self._tree.scale)
        if side >= 1 and (name := ICON.parse(name, "")):
            quad = icon_quad(name, side, look.font.glyphs, look.font.style.smooth)
            self._glyphs(x, y, size, size, style, look.with_effects(quad))

    def image(
        self,
        source: Any,
        x: float,
        y: float,
        width: float,
        height: float,
        fit: str = "contain",
        **style: Any,
    ) -> None:
        """Anything that an image's `src` takes, fitted to a box as by `object_fit`."""
        from grove_ui.primitives.image_element import picture_of
        from grove_ui.scene import boxes, images

        if fit not in images.FITS:
            raise ValueError(f"fit is one of {', '.join(images.FITS)}, not {fit!r}")
        if (source := IMAGE.parse(source, folder_of(self._element))) is None:
            return
        values = self._paints.find(self._element, style).values
        picture, look = (
            picture_of(self._tree, source),
            images.Fitted(fit, boxes.sampling_of(values)),
        )
        record = images.record(
            self._tree.scene.store, picture, None, look, values.get("color", WHITE)
        )
        self._draw(x, y, width, height, style, QUAD.pack(0, 0, record, pack_color(WHITE)))

    def _glyphs(
        self, x: float, y: float, width: float, height: float, style: dict[str, Any], quads: bytes
    ) -> None:
        if style or self._used:
            self._draw(x, y, width, height, style, quads)
            return
        from grove_ui.text.quads import moved

        _check(x, y)
        left, top = self._tree.scene.content_insets(self._element.scene_index)[:2]
        across, down = round((x - left) * self._tree.scale), round((y - top) * self._tree.scale)
        self._own += moved(quads, across, down) if across or down else quads

    def _draw(
        self, x: float, y: float, width: float, height: float, style: dict[str, Any], quads: bytes
    ) -> None:
        _check(x, y, width, height)
        element, scene = self._element, self._tree.scene
        paint = self._paints.find(element, style)
        if self._used == len(element.extra_nodes):
            if self._used >= MOST_SHAPES:
                raise ValueError(f"a control paints at most {MOST_SHAPES:,} shapes")
            if not self._used:
                element.extra_nodes = []
            element.extra_nodes += [scene.add_node()]  # type: ignore[operator]
            order.invalidate(element)
        node = element.extra_nodes[self._used]
        self._used += 1
        box = array("f", (x, y, max(0.0, width), max(0.0, height)))
        if scene.box(node) != box:
            scene.boxes.cells[node * 4 : node * 4 + 4] = box
            scene.boxes.touched.add(node)
        scene.set_style(node, paint.node, element.scene_index)
        scene.draw(node, paint.box + quads)

    def _finish(self) -> bytes:
        """Drop the shapes that were not painted again. Returns the control's own quads."""
        element = self._element
        if spare := element.extra_nodes[self._used :]:
            for node in spare:
                self._tree.scene.remove_node(node)
            element.extra_nodes = element.extra_nodes[: self._used]
            order.invalidate(element)
        return self._own


def _check(*lengths: float) -> None:
    if not all(abs(length) <= LENGTH for length in lengths):  # which NaN fails too
        raise ValueError(f"a painted length must be a number within {LENGTH:,}, not {lengths}")
