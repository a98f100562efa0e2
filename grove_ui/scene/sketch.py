"""Collects lines, circles, polygons and paths, to be tessellated together."""

from collections.abc import Mapping
from functools import lru_cache
from struct import Struct
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from grove_ui import limits
from grove_ui.document.wording import unknown_key
from grove_ui.scene.flattening import is_within_limit
from grove_ui.scene.tessellation import CAPS, INK, PEN_SIZE, ROUNDED, RULES, Figure, Pen
from grove_ui.style.path_data import PATH, PathData, tags_of, to_points
from grove_ui.style.properties import DEFAULTS, expand
from grove_ui.style.tokens import Tokens

PEN_STYLE = (
    "fill_rule", "stroke_linecap", "stroke_linejoin", "stroke_miterlimit", "stroke_dasharray",
    "stroke_dashoffset",
)  # fmt: skip
_LONGEST_KEPT = 2000  # characters of path data
_TWO_TAGS, _TWO_POINTS = tags_of(2), Struct("4d")
_PLAIN = frozenset((int, float, np.float32, np.float64))

Tints = int | NDArray[np.uint32]  # one for all, or one for each
Packed = tuple[bytes, bytes]  # see `Pen.packed`
Values = Mapping[str, Any]


def fill_pen(values: Values, density: float) -> Pen:
    return Pen(0.0, RULES[values.get("fill_rule", "nonzero")], density)


def stroke_pen(
    values: Values, width: float, density: float, unit: float = 1.0, path_length: float = 0.0
) -> Pen:
    """`unit` multiplies the lengths of the style."""
    _, cap, join, limit, dashes, offset = (values.get(name, DEFAULTS[name]) for name in PEN_STYLE)
    miter_limit = {"miter": limit, "bevel": 0.0, "round": ROUNDED}[join]
    along = 1.0 if path_length else unit
    dashing = tuple(length * along for length in dashes), offset * along, path_length
    return Pen(width * unit, 0, density, CAPS[cap], miter_limit, 0.0, *dashing)


class Sketch:
    """Each method takes one shape, or many along a first axis. `style` has any of `PEN_STYLE`.

    Bad arguments raise ValueError, and add nothing.
    """

    def __init__(self, allows_gaps: bool) -> None:
        self.figures: list[Figure] = []
        self.density = 1.0  # for the calls that follow: device pixels for each unit
        self._allows_gaps = allows_gaps  # whether a NaN breaks a line, or is a mistake

    def line(self, start: Any, end: Any, tints: Tints, width: ArrayLike, style: Values) -> None:
        points = _pair(start, end)
        self._add(points, _pens(_key(style), self.density, "round")[1], tints, width, 0.5)

    def lines(
        self,
        points: Any,
        tints: Tints,
        width: ArrayLike,
        style: Values,
        closed: bool = False,
        bezier: bool = False,
    ) -> None:
        pen = _pens(_key(style), self.density, "round")[1]
        self._add(to_points(points, 3), pen, tints, width, 0.5, closed, bezier)

    def circle(self, center: Any, radius: ArrayLike, tints: Tints, width: float | None) -> None:
        """It is a line of no length, with round caps. A `width` leaves only a band of that."""
        pen = _dot(self.density, 0.0 if width is None else _size(width))
        if width != 0:
            self._add(_pair(center, center), pen, tints, radius, 1.0)

    def polygon(self, points: Any, tints: Tints, style: Values) -> None:
        self._add(to_points(points, 3), _pens(_key(style), self.density)[0], tints, 0.0, 0.0)

    def path(
        self, d: str, fill: int | None, stroke: int | None, width: float, style: Values
    ) -> None:
        is_kept = isinstance(d, str) and len(d) <= _LONGEST_KEPT
        data, half_width = _parsed(d) if is_kept else PATH.parse(d, ""), _size(width) / 2
        pens = _pens(_key(style), self.density)
        for (pen, marks), half, tint in zip(pens, (0, half_width), (fill, stroke), strict=True):
            if tint is not None:
                inked = INK.pack(half, tint) + pen[INK.size :]
                self.figures.append((data.tags, data.points, inked, marks))

    def _add(
        self,
        points: NDArray[np.float64] | bytes,
        pen: Packed,
        tints: Tints,
        size: Any,
        to_half_width: float,
        closed: bool = False,
        bezier: bool = False,
    ) -> None:
        """`points` that are bytes are two, and known to be good."""
        copies, tags = 1, _TWO_TAGS
        if not isinstance(points, bytes):
            copies = len(points) if points.ndim == 3 else 1
            tags = tags_of(points.shape[-2], closed, bezier) * copies
            if not is_within_limit(points):
                self._check_gaps(points)
            points = (
                np.concatenate((points, points[..., :1, :]), -2) if closed else points
            ).tobytes()
        if type(tints) is int and isinstance(size, int | float):
            pens = (INK.pack(_size(size) * to_half_width, tints) + pen[0][INK.size :]) * copies
        else:
            sizes, rows = (
                np.asarray(size, np.float32),
                np.frombuffer(bytearray(pen[0] * copies), "f4"),
            )
            if not {np.shape(tints), sizes.shape} <= {(), (copies,)}:
                raise ValueError(f"give one colour and one size, or {copies:,}: one for each shape")
            _size(sizes.min(initial=0)), _size(sizes.max(initial=0))
            rows[:: PEN_SIZE // 4] = sizes * to_half_width
            rows.view(np.uint32)[1 :: PEN_SIZE // 4] = tints
            pens = rows.tobytes()
        self.figures.append((tags, points, pens, pen[1] * copies))

    def _check_gaps(self, points: NDArray[np.float64]) -> None:
        if not (self._allows_gaps and is_within_limit(points[~np.isnan(points)])):
            raise ValueError(f"points must be finite numbers within {limits.LENGTH:,}")


def _pair(start: Any, end: Any) -> NDArray[np.float64] | bytes:
    """Two points, or two for each of many shapes. A game may draw hundreds one by one."""
    try:
        (x, y), (end_x, end_y) = start, end
        is_plain = type(x) in _PLAIN and type(end_x) in _PLAIN
        if is_plain and abs(x) + abs(y) + abs(end_x) + abs(end_y) <= limits.LENGTH:
            return _TWO_POINTS.pack(x, y, end_x, end_y)
    except (TypeError, ValueError):
        pass
    ends = [
        to_points([each] if np.ndim(each) == 1 and len(each) else each) for each in (start, end)
    ]
    if len({len(each) for each in ends} - {1}) > 1:
        raise ValueError(f"there are {len(ends[0]):,} starts, but {len(ends[1]):,} ends")
    return np.stack(np.broadcast_arrays(*ends), 1)


def _size(number: float) -> float:
    if not 0 <= number <= limits.LENGTH:
        raise ValueError(f"a width or a radius is a number from 0 to {limits.LENGTH:,}")
    return float(number)


def _key(style: Values) -> tuple[tuple[str, Any], ...]:
    if not style:
        return ()
    pairs = style.items()
    return tuple((name, tuple(v) if isinstance(v, list | np.ndarray) else v) for name, v in pairs)


@lru_cache(maxsize=256)
def _pens(
    style: tuple[tuple[str, Any], ...], density: float, join: str = "miter"
) -> tuple[Packed, Packed]:
    """For a fill and for a stroke, with no width or tint yet."""
    values: dict[str, Any] = {"stroke_linejoin": join}
    for name, raw in style:
        if name not in PEN_STYLE:
            raise ValueError(unknown_key(name, PEN_STYLE))
        try:
            values.update(expand(name, raw, Tokens()))
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None
    return fill_pen(values, density).packed(0), stroke_pen(values, 0.0, density).packed(0)


@lru_cache(maxsize=64)
def _dot(density: float, band: float) -> Packed:
    return Pen(0.0, 0, density, ROUNDED, band=band).packed(0)


@lru_cache(maxsize=1024)
def _parsed(d: str) -> PathData:
    data: PathData = PATH.parse(d, "")
    return data
