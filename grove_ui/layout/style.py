"""The CSS longhands that layout reads, and the types of their values."""

from collections.abc import Callable
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple, TypeAlias


class _Dimension:
    """A number with a unit. Unlike a tuple, it equals only the same number in the same unit."""

    __slots__ = ("value",)

    def __init__(self, value: Any) -> None:
        self.value = value

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, _Dimension)
            and type(other) is type(self)
            and other.value == self.value
        )

    def __hash__(self) -> int:
        return hash((type(self), self.value))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.value!r})"


class Percent(_Dimension):
    """A share of the containing block: `50%` is `Percent(0.5)`."""

    __slots__ = ()
    value: float

    @property
    def fraction(self) -> float:
        return self.value

    def of(self, base: float) -> float:
        return self.value * base


class Calc(Percent):
    """A formula with a percentage in it: `calc(50% - 8px)` is `Calc((sum, (Percent(0.5), -8)))`.

    Its function is `sum`, `min` or `max`. It has no one `fraction`: ask `of`.
    """

    __slots__ = ()
    value: Any

    def of(self, base: float) -> float:
        function, terms = self.value
        result: float = function([n.of(base) if isinstance(n, Percent) else n for n in terms])
        return result


class Areas(_Dimension):
    """The names of a grid's cells, by row, and the numbers of the lines that they name."""

    __slots__ = ("lines",)
    value: tuple[tuple[str, ...], ...]

    def __init__(self, rows: Any, lines: tuple[dict[str, int], dict[str, int]]) -> None:
        super().__init__(rows)
        self.lines = lines  # of columns and of rows, by names such as `main-start`


class Fr(_Dimension):
    """A share of a grid's free space: `2fr` is `Fr(2)`."""

    __slots__ = ()
    value: float


class FitContent(_Dimension):
    """A track as wide as its content, up to a limit: `fit-content(80px)` is `FitContent(80)`."""

    __slots__ = ()
    value: float | Percent


class GridSpan(_Dimension):
    """A grid placement: `span 2` is `GridSpan(2)`."""

    __slots__ = ()
    value: int


class Track(NamedTuple):
    """`minmax(low, high)`. The keywords are "auto", "min-content" and "max-content".

    `40px` is `Track(40, 40)`, `1fr` is `Track("auto", Fr(1))`, and `fit-content(40px)` is
    `Track("auto", FitContent(40))`.
    """

    low: float | Percent | str
    high: float | Percent | str | Fr | FitContent


class TrackRepeat(NamedTuple):
    """`repeat(times, tracks)`. One in a template may have `times` "auto-fill" or "auto-fit"."""

    times: int | str
    tracks: tuple[Track, ...]


Length: TypeAlias = float | Percent | None  # None is `auto` or `none`
Size: TypeAlias = float | Percent | str | None  # also "min-content", "max-content", "fit-content"
Template: TypeAlias = tuple[Track | TrackRepeat, ...]
Placement: TypeAlias = int | str | GridSpan | None  # a line from 1 or -1, or an area; None is auto

GRID_LINES = {f"grid_{axis}_{side}" for axis in ("row", "column") for side in ("start", "end")}
AUTO_TRACK = Track("auto", "auto")
SIZE_KEYWORDS = ("min-content", "max-content", "fit-content")
_POSITIONS = ("start", "end", "flex-start", "flex-end", "center", "stretch")
_DISTRIBUTIONS = ("normal", *_POSITIONS, "space-between", "space-around", "space-evenly")

# The values of each keyword property, its default first.
KEYWORDS = {
    "display": ("flex", "grid", "none"),
    "position": ("relative", "absolute"),
    "overflow": ("visible", "hidden"),
    "direction": ("ltr", "rtl"),
    "flex_direction": ("column", "row", "column-reverse", "row-reverse"),
    "flex_wrap": ("nowrap", "wrap", "wrap-reverse"),
    "justify_content": _DISTRIBUTIONS,
    "align_content": _DISTRIBUTIONS,
    "align_items": ("normal", *_POSITIONS, "baseline"),
    "align_self": ("auto", "normal", *_POSITIONS, "baseline"),
    "justify_items": ("normal", *_POSITIONS),
    "justify_self": ("auto", "normal", *_POSITIONS),
    "grid_auto_flow": ("row", "column", "row dense", "column dense"),
}


class Style:
    """One box's longhands. Boxes share styles, so change one only through `LayoutTree.set`.

    Nothing is inherited here: `direction` is each box's own.
    """

    display: str = "flex"
    position: str = "relative"
    overflow: str = "visible"
    direction: str = "ltr"

    width: Size = None
    height: Size = None
    min_width: Size = None
    min_height: Size = None
    max_width: Size = None
    max_height: Size = None
    aspect_ratio: float | None = None

    left: Length = None
    top: Length = None
    right: Length = None
    bottom: Length = None
    margin_left: Length = 0.0
    margin_top: Length = 0.0
    margin_right: Length = 0.0
    margin_bottom: Length = 0.0
    padding_left: float | Percent = 0.0
    padding_top: float | Percent = 0.0
    padding_right: float | Percent = 0.0
    padding_bottom: float | Percent = 0.0
    border_left_width: float = 0.0
    border_top_width: float = 0.0
    border_right_width: float = 0.0
    border_bottom_width: float = 0.0

    flex_direction: str = "column"
    flex_wrap: str = "nowrap"
    flex_grow: float = 0.0
    flex_shrink: float = 1.0
    flex_basis: Size = None  # also "content"
    justify_content: str = "normal"
    align_content: str = "normal"
    align_items: str = "normal"
    align_self: str = "auto"
    justify_items: str = "normal"
    justify_self: str = "auto"
    row_gap: float | Percent = 0.0
    column_gap: float | Percent = 0.0

    grid_template_columns: Template = ()
    grid_template_rows: Template = ()
    grid_template_areas: Areas | None = None
    grid_auto_columns: tuple[Track, ...] = (AUTO_TRACK,)
    grid_auto_rows: tuple[Track, ...] = (AUTO_TRACK,)
    grid_auto_flow: str = "row"
    grid_column_start: Placement = None
    grid_column_end: Placement = None
    grid_row_start: Placement = None
    grid_row_end: Placement = None

    def __init__(self, **longhands: Any) -> None:
        if not longhands.keys() <= FIELDS:
            raise TypeError(f"not layout properties: {sorted(longhands.keys() - FIELDS)}")
        self.__dict__ = DEFAULTS | longhands
        self.metrics: Any = None  # worked out from the longhands on first use
        self.owner: object = None  # the one node that may change this style in place
        self.base: Style | None = None  # the shared style that it is a copy of
        self.own: dict[str, Any] = {}  # how it differs from that: each value, or its kind
        self.kind: object = None

    def copy_for(self, owner: object) -> "Style":
        copy = Style.__new__(Style)
        copy.__dict__ = self.__dict__.copy()
        copy.owner, copy.metrics, copy.own = owner, None, self.own.copy()
        copy.base = self.base or self
        return copy

    def find_kind(self) -> object:
        """What it shares with every style that differs only in numbers set on single nodes."""
        if self.base is None:
            self.kind = interned(_longhands(self))
        else:
            self.kind = self.base.kind or self.base.find_kind(), *self.own.items()
        return self.kind

    def __repr__(self) -> str:
        own = (f"{k}={getattr(self, k)!r}" for k, v in DEFAULTS.items() if getattr(self, k) != v)
        return f"Style({', '.join(own)})"


DEFAULTS: dict[str, Any] = {name: getattr(Style, name) for name in Style.__annotations__}
FIELDS = frozenset(DEFAULTS)
for _name in FIELDS:
    delattr(Style, _name)  # Python reads an instance's attribute faster if its class has none
_longhands = attrgetter(*DEFAULTS)


@lru_cache(maxsize=4096)
def interned(values: tuple[Any, ...]) -> object:
    """An object that stands for these values, and is quicker to hash."""
    return object()


def with_numbers(value: Any, replace: Callable[[str, float], Any], place: str = "") -> Any:
    """A size or a template with other numbers. `replace` is told a place, such as `[2].value`."""
    kind = type(value)
    if kind is float or kind is int:
        return replace(place, value)
    if kind is TrackRepeat:  # its count is no size
        return TrackRepeat(value.times, with_numbers(value.tracks, replace, f"{place}.tracks"))
    if kind is tuple or kind is Track:
        parts = [with_numbers(each, replace, f"{place}[{at}]") for at, each in enumerate(value)]
        return tuple(parts) if kind is tuple else Track(*parts)
    if kind in (Percent, Calc, Fr, FitContent):
        return kind(with_numbers(value.value, replace, f"{place}.value"))
    return value


@lru_cache(maxsize=64)  # like rows are often given the same tracks
def kind_of(value: Any) -> object:
    """What a formula or a template shares with all that differ from it only in numbers."""
    return interned((with_numbers(value, lambda place, number: float),))
