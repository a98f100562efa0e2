"""Measures, draws and hit-tests a `path` widget."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from grove_ui.bindings.values import unwrap
from grove_ui.primitives.path_painter import PaintedPath, PathPainter
from grove_ui.scene import filling
from grove_ui.scene.extents import SHAPE_GRIP
from grove_ui.scene.flattening import flatten_path
from grove_ui.scene.sketch import PEN_STYLE, fill_pen, stroke_pen
from grove_ui.scene.store import pack_color
from grove_ui.scene.tessellation import PEN_SIZE, ROUNDED, Figure, Pen
from grove_ui.style.backgrounds import CURRENT_COLOR, CurrentColor
from grove_ui.style.path_data import NO_PATH, PathData, polyline
from grove_ui.style.properties import DEFAULTS

if TYPE_CHECKING:
    from grove_ui.core.tree import Tree

_STYLE = (
    "fill", "stroke", "stroke_width", *PEN_STYLE, "outline_width", "outline_offset",
    "outline_color",
)  # fmt: skip
_DOUBLE = np.dtype(float)


class _PathSize(NamedTuple):
    """What it asks of layout."""

    max_width: float
    baseline: float
    ratio: float | None

    @property
    def min_width(self) -> float:
        return self.max_width

    def height_at(self, width: float) -> float:
        return width / self.ratio if self.ratio else self.baseline


class PathElement(PaintedPath):
    layout_defaults = {"flex_shrink": 0.0}
    has_own_shape = True

    _tags = _points = b""  # of its `points`
    _room: _PathSize | None = None
    _follows_data = _is_closed = False  # the first is whether its size does
    _copies = 0  # of its `points` in its figure, if nothing else rests on them

    def mounted(self) -> None:
        self._take_points()
        super().mounted()

    def unmounted(self) -> None:
        super().unmounted()
        self.tree.service(_PointWatcher).follow(self, None)
        self._room = None

    def changed(self, name: str) -> None:
        if name in ("points", "closed", "bezier"):
            self._take_points()
        self.tree.to_refresh[self] = None
        super().changed(name)

    def restyled(self) -> None:
        self.tree.to_refresh[self] = None

    def resized(self) -> None:
        self.request_figure()
        super().resized()

    def _take_points(self) -> None:
        props, problem = self.props, None
        source = unwrap(props.get("points"))
        self.tree.service(_PointWatcher).follow(self, source)
        self._tags = self._points = b""
        if source is not None:
            try:
                self._tags, self._points = polyline(
                    source, props.get("closed"), props.get("bezier")
                )
            except ValueError as error:
                problem = f"points: {error}"
        if problem or self.tree.problems.current:
            self.tree.problems.report(self, "points", problem)

    def take_edit(self, points: bytes = b"") -> bool:
        """Its `points` were edited in place, and are now these if that is known.

        Hundreds of arrays may be in every frame, so if only its `figure` is affected, this makes
        the new one and returns True.
        """
        if self._is_closed:
            points += points[:16]
        if self._copies and points and len(points) == len(self._points):
            tags, _, pens, marks = self.figure
            self._points, self.figure = points, (tags, points * self._copies, pens, marks)
            return True
        self._take_points()
        self.request_refresh()
        return False

    @property
    def _data(self) -> PathData:
        if self.props.get("points") is not None:
            return PathData(self._tags, self._points)
        data: PathData = self.computed.get("d", NO_PATH)
        return data

    def refresh(self) -> None:
        self.request_figure()
        values, box, room = self.computed, self.props.get("view_box"), None
        self.layout_node.watch = bool(box) or self.watches_size
        is_sized = "width" in values and "height" in values
        self._follows_data = not (box or is_sized or values.get("position") == "absolute")
        if box:
            room = _PathSize(box[2], box[3], box[2] / box[3])
        elif self._follows_data:
            try:
                corner = flatten_path(self._data).points.view(np.float32).reshape(-1, 2)
            except ValueError:  # which painting will meet too, and report
                corner = np.zeros((0, 2), np.float32)
            right, bottom = corner.max(0, initial=0) + _half_width(values) * bool(len(corner))
            room = _PathSize(float(np.ceil(right - 1e-3)), float(np.ceil(bottom - 1e-3)), None)
        if room != self._room:
            self._room = room
            self.tree.layout.set_content(self.layout_node, room)

    def _placed(self) -> tuple[PathData, float]:
        """In logical pixels from its content's corner; and what strokes are multiplied by."""
        if not (box := self.props.get("view_box")):
            return self._data, 1.0
        width, height = (max(side, 0.0) for side in self.tree.scene.content_size(self.scene_index))
        across, down, unit = width / box[2], height / box[3], float(width * height > 0)
        if self.props.get("object_fit") != "fill":
            across = down = unit = min(across, down)
        middle = complex((box[0] + box[2] / 2) * across, (box[1] + box[3] / 2) * down)
        return self._data.placed(across, down, complex(width, height) / 2 - middle), unit

    def new_figure(self) -> Figure:
        ((tags, points), unit), props = self._placed(), self.props
        style, density = tuple(map(self.computed.get, _STYLE)), self.tree.scale * self.zoom
        current = type(style[0]) is CurrentColor, type(style[1]) is CurrentColor
        pens, marks = _inks(style, current, density, unit, props.get("path_length") or 0.0)
        copies, self._is_closed = len(pens) // PEN_SIZE, bool(props.get("closed"))
        self._copies = 0 if self._follows_data or props.get("view_box") else copies
        return tags * copies, points * copies, pens, marks

    def covers(self, x: float, y: float) -> bool:
        """As in SVG, where it is painted. The gaps between dashes count too."""
        scene, values = self.tree.scene, self.computed
        if not self.quad_bytes:
            return False
        (data, unit), density = self._placed(), self.tree.scale * self.zoom
        point = complex(x, y) - complex(*scene.content_insets(self.scene_index)[:2])
        is_filled = _fill_of(values)[3] or values.get("pointer_events") == "all"
        if is_filled and filling.contains(data, point, values.get("fill_rule", ""), density):
            return True
        reach = _half_width(values) * unit
        return reach > 0 and filling.distance(data, point, density) <= max(
            reach, SHAPE_GRIP / max(self.zoom, 1)
        )


def _half_width(values: Any) -> float:
    is_stroked = values.get("stroke", DEFAULTS["stroke"])[3] > 0
    return float(is_stroked * values.get("stroke_width", DEFAULTS["stroke_width"]) / 2)


def _fill_of(values: Any) -> Any:
    unset = DEFAULTS["stroke"] if "stroke" in values else CURRENT_COLOR
    return values.get("fill") or unset


@lru_cache(maxsize=1024)
def _inks(
    style: tuple[Any, ...], current: object, density: float, unit: float, length: float
) -> tuple[bytes, bytes]:
    """Its packed pens, back to front. `current` tells `currentcolor` from an equal colour."""
    values = {name: value for name, value in zip(_STYLE, style, strict=True) if value is not None}
    fill, half, inks = _fill_of(values), _half_width(values), []
    if fill[3]:
        inks.append((fill_pen(values, density), _tint(fill)))
    if half * unit:
        inks.append((stroke_pen(values, 2 * half, density, unit, length), _tint(values["stroke"])))
    if inks and (ring := values.get("outline_width")):
        outer = max(half * unit + values.get("outline_offset", 0.0), 0.0) + ring
        pen = Pen(2 * outer, inks[0][0].rule, density, ROUNDED, band=ring)
        inks.append((pen, pack_color(values["outline_color"])))
    packed = [pen.packed(tint) for pen, tint in inks]
    return b"".join(pen for pen, _ in packed), b"".join(marks for _, marks in packed)


def _tint(paint: Any) -> int:
    return 0 if type(paint) is CurrentColor else pack_color(paint)


class _PointWatcher:
    """Looks in each frame for `points` that were edited in place."""

    def __init__(self, tree: Tree) -> None:
        self._poll, self._painter = tree.hooks.poll, tree.service(PathPainter)
        self._arrays: dict[PathElement, NDArray[Any]] = {}
        self._seen: dict[PathElement, bytes] = {}  # of those, in the same order
        self._others: dict[PathElement, tuple[Any, Any]] = {}  # each with a copy

    def follow(self, element: PathElement, source: Any) -> None:
        for each in (self._arrays, self._seen, self._others):
            each.pop(element, None)
        if type(source) is np.ndarray and source.dtype.kind in "fiu":
            self._arrays[element], self._seen[element] = source, source.tobytes()
        elif source is not None and source is not element.template.props.get("points"):
            self._others[element] = source, _copy_of(source)
        (self._poll.add if self._arrays or self._others else self._poll.discard)(self._look)

    def _look(self) -> None:
        now, seen = [*map(np.ndarray.tobytes, self._arrays.values())], [*self._seen.values()]
        if now != seen:
            self._seen, edited = dict(zip(self._arrays, now, strict=True)), []
            for (element, array), new, old in zip(
                self._arrays.copy().items(), now, seen, strict=True
            ):
                if new != old:
                    doubles = new if array.dtype is _DOUBLE else array.astype(float).tobytes()
                    if element.take_edit(doubles):
                        edited.append(element)
            self._painter.redraw(edited)
        for element, (source, seen) in self._others.copy().items():
            try:
                is_same = (source if type(seen) is list else _copy_of(source)) == seen
            except ValueError:  # an array has been put in a list of pairs
                is_same = False
            if not is_same:
                element.take_edit()


def _copy_of(source: Any) -> Any:
    """A list of pairs is compared as it is, which is quick. All else is compared as numbers."""
    if isinstance(source, list) and all(isinstance(pair, tuple | list) for pair in source):
        return [pair[:] for pair in source]
    try:
        return np.asarray(source, float).tobytes()
    except (TypeError, ValueError, OverflowError):
        return None
