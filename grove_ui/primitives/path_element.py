"""Measures, draws and hit-tests a `path` widget."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import Any, NamedTuple

from grove_ui.bindings.values import unwrap
from grove_ui.limits import LENGTH
from grove_ui.primitives.path_painter import PaintedPath
from grove_ui.primitives.point_watcher import PointWatcher
from grove_ui.scene import filling
from grove_ui.scene.extents import SHAPE_GRIP
from grove_ui.scene.flattening import flatten_path
from grove_ui.scene.sketch import PEN_STYLE, fill_pen, stroke_pen
from grove_ui.scene.store import pack_color
from grove_ui.scene.tessellation import PEN_SIZE, ROUNDED, Figure, Pen
from grove_ui.style.backgrounds import CURRENT_COLOR, CurrentColor
from grove_ui.style.path_data import NO_PATH, PathData, polyline
from grove_ui.style.properties import DEFAULTS, SIDES

_STYLE = (
    "fill", "stroke", "stroke_width", *PEN_STYLE, "outline_width", "outline_offset",
    "outline_color",
)  # fmt: skip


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

    _tags = _points = b""  # from its `points` or its `d`
    _room: _PathSize | None = None
    _follows_data = _is_closed = False  # the first is whether its size does
    _copies = 0  # of its `points` in its figure, if nothing else rests on them

    def mounted(self) -> None:
        super().mounted()
        if "points" in self.props:
            self._take_points()

    def unmounted(self) -> None:
        super().unmounted()
        self.tree.service(PointWatcher).follow(self, None)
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
        props, problem, self._copies = self.props, None, 0
        source, self._tags, self._points = unwrap(props.get("points")), b"", b""
        try:
            if source is not None:
                self.painter.admit(self, len(source))
                self._tags, self._points = polyline(
                    source, props.get("closed"), props.get("bezier")
                )
        except ValueError as error:
            problem = f"points: {error}"
        is_admitted = source is not None and self.admitted == len(source)
        self.tree.service(PointWatcher).follow(self, source if is_admitted else None)
        if problem or self.tree.problems.current:
            self.tree.problems.report(self, "points", problem)

    def take_edit(self, points: bytes = b"") -> bool:
        if self._is_closed:
            points += points[:16]
        if self._copies and points and len(points) == len(self._points):
            tags, _, pens, marks = self.figure
            self._points, self.figure = points, (tags, points * self._copies, pens, marks)
            return True
        self._take_points()
        self.request_refresh()
        return False

    def refresh(self) -> None:
        self.request_figure()
        values, box, room = self.computed, self.props.get("view_box"), None
        is_dashed = values.get("stroke_dasharray")
        self.tree.scene.paths[self.scene_index] = self._whole_edges if is_dashed else None
        if self.props.get("points") is None:
            self._take_data(values.get("d", NO_PATH))
        self.layout_node.watch = bool(box) or self.watches_size
        is_sized = "width" in values and "height" in values
        self._follows_data = not (box or is_sized or values.get("position") == "absolute")
        if self._follows_data:
            room = self._reach()
        elif box and self.props.get("object_fit") != "fill" and None in map(values.get, SIDES):
            room = _PathSize(min(box[2], LENGTH), min(box[3], LENGTH), box[2] / box[3])
        if room != self._room:
            self._room = room
            self.tree.layout.set_content(self.layout_node, room)

    def _take_data(self, data: PathData) -> None:
        problem = None
        try:
            if len(data.tags) != self.admitted:
                self.painter.admit(self, len(data.tags))
        except ValueError as error:
            data, problem = NO_PATH, f"d: {error}"
        self._tags, self._points = data
        if problem or self.tree.problems.current:
            self.tree.problems.report(self, "d", problem)

    def _reach(self) -> _PathSize:
        try:
            points = flatten_path(PathData(self._tags, self._points)).points
        except ValueError:  # which painting will meet too, and report
            return _PathSize(0.0, 0.0, None)
        beyond = (_half_width(self.computed) if len(points) else 0.0) - 1e-3
        right, bottom = (axis.max(initial=0) + beyond for axis in (points.real, points.imag))
        return _PathSize(float(math.ceil(right)), float(math.ceil(bottom)), None)

    def _placed(self) -> tuple[PathData, float]:
        """In logical pixels from its content's corner; and what strokes are multiplied by."""
        data = PathData(self._tags, self._points)
        if not (box := self.props.get("view_box")):
            return data, 1.0
        width, height = (max(side, 0.0) for side in self.tree.scene.content_size(self.scene_index))
        across, down, unit = width / box[2], height / box[3], float(width * height > 0)
        if self.props.get("object_fit") != "fill":
            across = down = unit = min(across, down)
        middle = complex((box[0] + box[2] / 2) * across, (box[1] + box[3] / 2) * down)
        return data.placed(across, down, complex(width, height) / 2 - middle), unit

    def new_figure(self) -> Figure:
        tags, points, unit, props = self._tags, self._points, 1.0, self.props
        if "view_box" in props:
            (tags, points), unit = self._placed()
        style, density = tuple(map(self.computed.get, _STYLE)), self.tree.scale * self.detail
        current = type(style[0]) is CurrentColor, type(style[1]) is CurrentColor
        pens, marks = _inks(style, current, density, unit, props.get("path_length") or 0.0)
        copies, self._is_closed = len(pens) // PEN_SIZE, bool(props.get("closed"))
        self._copies = 0 if self._follows_data or props.get("view_box") else copies
        return tags * copies, points * copies, pens, marks

    def _whole_edges(self) -> tuple[float, ...]:
        data, unit = self._placed()
        left, top, right, bottom = filling.edges_around(data)
        half = _half_width(self.computed) * unit
        return left - half, top - half, right + half, bottom + half

    def covers(self, x: float, y: float) -> bool:
        """As in SVG, where it is painted. The gaps between dashes count too."""
        scene, values = self.tree.scene, self.computed
        if not self.quad_bytes:
            return False
        (data, unit), density = self._placed(), self.tree.scale * self.detail
        point = complex(x, y) - complex(*scene.content_insets(self.scene_index)[:2])
        is_filled = _fill_of(values)[3] or values.get("pointer_events") == "all"
        if is_filled and filling.contains(data, point, values.get("fill_rule", ""), density):
            return True
        reach, least = _half_width(values) * unit, SHAPE_GRIP / max(self.zoom, 1)
        return reach > 0 and filling.distance(data, point, density) <= max(reach, least)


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
