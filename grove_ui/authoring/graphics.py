"""What a control draws with."""

from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from grove_ui import stock
from grove_ui.authoring.icon_name import ICON
from grove_ui.authoring.paints import Paints, folder_of
from grove_ui.core import order
from grove_ui.core.tree import Element
from grove_ui.limits import LENGTH
from grove_ui.scene.scene import QUAD
from grove_ui.scene.store import pack_color, pack_colors
from grove_ui.style.backgrounds import CurrentColor, image_name
from grove_ui.style.kinds import IMAGE
from grove_ui.style.properties import expand
from grove_ui.style.types import TRANSPARENT, WHITE, Color, File

if TYPE_CHECKING:
    from grove_ui.scene.sketch import Sketch, Tints

MOST_SHAPES = 10_000  # for one control


class Graphics:
    """Draws over a control's background and under its parts, each call over the one before.

    Lengths are logical pixels from the control's top left. Boxes, text, icons and images also take
    style properties, such as `color`, `rotate` or `font_size`; those that are inherited come from
    the control. The other methods take what those of `Renderer2D` do.
    """

    def __init__(self, element: Element) -> None:
        self._element, self._tree = element, element.tree
        self._paints = self._tree.service(Paints)
        self._used = 0  # of the element's extra nodes; each shape has one, for its box and style
        self._own = b""  # glyphs that need no node of their own
        self._sketch: Sketch | None = None
        self._sketched: dict[int, int] = {}  # by node: the first of the sketch's shapes in it
        self._parent = element.scene_index  # of the next node: the control's, or a clip's
        self._corner = 0.0, 0.0  # of that
        self._plain: int | None = None  # the last node, if it is only a place for quads
        self._sharing: int | None = None  # the last node, if the sketch may add to it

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
        """One of the bundled icons, or an image by its path, filling a square."""
        from grove_ui.text.icons import icon_quad

        if path := image_name(name):
            self.image(File(path, _authors_folder(self._element)), x, y, size, size, **style)
            return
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
        from grove_ui.primitives.image_sources import picture_of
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

    def line(
        self, start: Any, end: Any, color: Any = None, width: ArrayLike = 1.0, **style: Any
    ) -> None:
        """From one point to another, or from each row of an array to that of another."""
        self._sketching().line(start, end, self._tints(color), width, style)

    def lines(
        self,
        points: ArrayLike,
        color: Any = None,
        width: ArrayLike = 1.0,
        *,
        closed: bool = False,
        bezier: bool = False,
        **style: Any,
    ) -> None:
        """Through (n, 2) points, or through each of (m, n, 2). A NaN leaves a gap."""
        self._sketching().lines(points, self._tints(color), width, style, closed, bezier)

    def circle(
        self, center: Any, radius: ArrayLike, color: Any = None, *, width: float | None = None
    ) -> None:
        """One, or one at each of (n, 2) points. With a `width` it is a ring."""
        self._sketching().circle(center, radius, self._tints(color), width)

    def polygon(self, points: ArrayLike, color: Any = None, **style: Any) -> None:
        """Fills (n, 2) points, or each of (m, n, 2)."""
        self._sketching().polygon(points, self._tints(color), style)

    def path(
        self, d: str, fill: Any = None, stroke: Any = None, stroke_width: float = 1.0, **style: Any
    ) -> None:
        """SVG path data. With neither a `fill` nor a `stroke`, it is filled with `color`."""
        is_filled = fill is not None or stroke is None
        inks = (
            self._tint(fill) if is_filled else None,
            None if stroke is None else self._tint(stroke),
        )
        self._sketching().path(d, *inks, stroke_width, style)

    def markers(
        self, centers: ArrayLike, size: float, color: Any = None, shape: str = "circle"
    ) -> None:
        """The same small mark at each of (n, 2) points, on whole pixels. NaNs are left out."""
        from grove_ui.scene.stencils import marker_quads

        store, scale = self._tree.scene.store, self._tree.scale
        quads = marker_quads(store, centers, shape, size, scale, self._tint(color))
        self._add(quads)

    def boxes(self, corners: ArrayLike, width: float, height: float, color: Any = None) -> None:
        """Plain boxes of one size and colour, from each of (n, 2) top left corners."""
        from grove_ui.scene.stencils import box_stamps

        _check(width, height)
        store, scale = self._tree.scene.store, self._tree.scale
        quads = box_stamps(store, corners, width, height, scale, self._tint(color))
        self._add(quads)

    def stencil(
        self, coverage: Any, x: float, y: float, width: float, height: float, color: Any = None
    ) -> None:
        """Paints one colour through a 2D array of bytes, which is stretched over a box."""
        from grove_ui.scene.stencils import Stencils

        self._draw(x, y, width, height, {}, b"")
        node, scale = self._element.extra_nodes[self._used - 1], self._tree.scale
        size = round(width * scale), round(height * scale)
        stencils = self._paints.stencils = self._paints.stencils or Stencils(self._tree.scene)
        stencils.draw(node, coverage, size, self._tint(color))

    def trace(
        self,
        columns: ArrayLike,
        x: float,
        y: float,
        width: float,
        height: float,
        color: Any = None,
        stroke_width: float = 1.0,
        *,
        baseline: float | None = None,
        steps: bool = False,
    ) -> None:
        """A chart's line across a box, already thinned to a column for each pixel or so.

        `columns` is (4, n): the y at which it enters each, its two extremes there, and the y at
        which it leaves; NaN for any that it lacks. With a `baseline`, it is filled to that y.
        """
        from grove_ui.primitives.path_painter import PathPainter
        from grove_ui.scene.traces import trace_quads

        _check(x, y, width, height, stroke_width, baseline or 0)
        self._tree.service(PathPainter)  # which frees the geometry that is replaced
        box, pen = (x, y, width, height), (stroke_width, baseline, steps)
        quads = trace_quads(self._tree.scene.store, columns, box, *pen, self._tint(color))
        self._add(quads)

    @contextmanager
    def clip(self, x: float, y: float, width: float, height: float) -> Iterator[None]:
        """Keeps what is drawn in a `with` block inside a box."""
        self._draw(x, y, width, height, {"overflow": "hidden"}, b"")
        outer = self._parent, self._corner
        self._parent, self._corner = self._element.extra_nodes[self._used - 1], (x, y)
        try:
            yield
        finally:
            self._parent, self._corner = outer
            self._sharing = self._plain = None

    def rgba(self, color: Any = None) -> Color:
        """A colour or a token as four numbers from 0 to 1. By default, the control's `color`."""
        pairs = expand("fill", color, self._tree.tokens)
        if not pairs or type(pairs[0][1]) is CurrentColor:
            pairs = (("color", self._element.computed.get("color", WHITE)),)
        return pairs[0][1] if type(pairs[0][1]) is tuple else TRANSPARENT

    def _tints(self, color: Any) -> "Tints":
        is_one = color is None or isinstance(color, str) or np.ndim(color) < 2
        return self._tint(color) if is_one else pack_colors(np.asarray(color))

    def _tint(self, color: Any) -> int:
        """0 is the colour of the node, which is the control's."""
        pairs = expand("fill", color, self._tree.tokens)
        return pack_color(pairs[0][1]) if pairs and type(pairs[0][1]) is not CurrentColor else 0

    def _sketching(self) -> "Sketch":
        """Lines and shapes that follow each other share a node, and all are tessellated at once."""
        if self._sketch is None:
            from grove_ui.core.sharpening import Sharpener
            from grove_ui.scene.sketch import Sketch

            self._tree.service(Sharpener).follow(self._element)
            self._sketch = Sketch(allows_gaps=True)
            self._sketch.density = self._tree.scale * self._element.zoom
        if self._sharing is None:
            self._draw(0, 0, 0, 0, {}, b"")
            self._sharing = self._element.extra_nodes[self._used - 1]
            self._sketched[self._sharing] = len(self._sketch.figures)
        return self._sketch

    def _tessellate(self, sketch: "Sketch") -> None:
        from grove_ui.primitives.path_painter import PathPainter
        from grove_ui.scene.tessellation import tessellate

        self._tree.service(PathPainter)  # which frees the geometry that is replaced
        quads, ends = tessellate(self._tree.scene.store, sketch.figures)
        cuts = np.append(0, ends)[list(self._sketched.values())]
        for node, own in zip(self._sketched, np.split(quads, cuts[1:]), strict=True):
            self._tree.scene.draw(node, own.tobytes())

    def _add(self, quads: bytes) -> None:
        """Quads that have their own places and colours. Those that follow on share a node."""
        if self._plain is None:
            self._draw(0, 0, 0, 0, {}, quads)
            self._plain = self._element.extra_nodes[self._used - 1]
        else:
            self._tree.scene.draw(self._plain, self._tree.scene.quads[self._plain] + quads)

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
        self._used, (left, top) = self._used + 1, self._corner
        self._sharing = self._plain = None
        box = array("f", (x - left, y - top, max(0.0, width), max(0.0, height)))
        if scene.box(node) != box:
            scene.boxes.cells[node * 4 : node * 4 + 4] = box
            scene.boxes.touched.add(node)
        row, under = paint.node, paint.box
        if paint.is_fitted:
            row, under = self._paints.fitted(paint, (box[2], box[3]))
        scene.set_style(node, row, self._parent)
        scene.draw(node, under + quads)

    def _finish(self) -> bytes:
        """Drop the shapes that were not painted again. Returns the control's own quads."""
        element = self._element
        if self._sketch:
            self._tessellate(self._sketch)
        if spare := element.extra_nodes[self._used :]:
            for node in spare:
                self._tree.scene.remove_node(node)
            element.extra_nodes = element.extra_nodes[: self._used]
            order.invalidate(element)
        return self._own


def _check(*lengths: float) -> None:
    for length in lengths:
        if not abs(length) <= LENGTH:  # which NaN fails too
            raise ValueError(f"a painted length must be a number within {LENGTH:,}, not {lengths}")


def _authors_folder(element: Element) -> str:
    """A stock look passes an icon's name on, but it was written in the file around that."""
    looks = str(stock.folder("widgets"))
    while element.parent and element.template.folder == looks:
        element = element.parent
    own = [template for template in element.templates if template.folder != looks]
    naming = [each for each in own if "icon" in each.node]  # a component's root, or its user
    return (naming or own[::-1] or [element.template])[0].folder
