"""Numbers are too many to remember, so they are set from what HarfBuzz makes of pairs of digits."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from grove_ui.bounded import BoundedDict
from grove_ui.text.glyphs import SizedFace
from grove_ui.text.quads import QUAD

K = TypeVar("K")
V = TypeVar("V")
Figure = tuple[int, int, int, int]  # a glyph; its x, y and advance in 64ths
# A digit that is followed by another: its quads by quarter pixel, its x and advance, and the steps
# of that other one.
_Step = tuple[dict[int, bytes], int, int, dict[str, Any]]

DIGITS = "0123456789"
_END = " "  # follows the last digit
_MOST_KEPT = 512  # in one table; for a glyph's quads, that is 128 pixels of number


class _Filling(BoundedDict[K, V]):
    """Makes what it lacks. A hit costs one lookup and no Python call."""

    __slots__ = ("_make",)

    def __init__(self, make: Callable[[K], V]) -> None:
        self.limit, self._make = _MOST_KEPT, make

    def __missing__(self, key: K) -> V:
        self[key] = value = self._make(key)
        return value


class Figures:
    """The digits of one face. `shape` gives the glyphs of a few of them."""

    def __init__(self, face: SizedFace, shape: Callable[[str], list[Figure]]) -> None:
        self._face, self._shape = face, shape
        self._pairs: dict[str, Figure | None] = _Filling(self._learn)
        self._quads: dict[tuple[int, int], dict[int, bytes]]  # by glyph and y
        self._quads = _Filling(lambda glyph: _Filling(partial(self._quad, *glyph)))
        self._steps: dict[tuple[str, int], dict[str, _Step | None]]  # by digit and baseline
        self._steps = _Filling(lambda start: _Filling(partial(self._step, *start)))

    def set(self, digits: str, baseline: int) -> tuple[float, float, bytes] | None:
        """A number as a `Word`. None if this one must be shaped whole."""
        quads, pen, steps = b"", 0, self._steps[digits[0], baseline]
        for following in digits[1:] + _END:
            if (step := steps[following]) is None:
                return None
            placed, x, advance, steps = step
            quads += placed[pen + x >> 4]
            pen += advance
        return pen / 64, pen / 64, quads

    def prepare(self, digit: str) -> None:
        for following in DIGITS + _END:
            self._pairs[digit + following]

    def forget_quads(self) -> None:
        for placed in self._quads.values():
            placed.clear()

    def _learn(self, pair: str) -> Figure | None:
        """The first digit's. None if the font does more to the two than move or space that."""
        pair = pair.rstrip(_END)
        together, apart = self._shape(pair), [each for one in pair for each in self._shape(one)]
        is_simple = len(together) == len(pair) and together[1:] == apart[1:]
        return together[0] if is_simple and together[0][0] == apart[0][0] else None

    def _step(self, digit: str, baseline: int, following: str) -> _Step | None:
        if (figure := self._pairs[digit + following]) is None:
            return None
        glyph, x, y, advance = figure
        placed = self._quads[glyph, baseline - (y + 32 >> 6)]
        return placed, x + self._face.bias, advance, self._steps[following, baseline]

    def _quad(self, glyph: int, y: int, quarters: int) -> bytes:
        record = self._face[glyph << 2 | quarters & self._face.mask]
        return QUAD.pack(quarters >> 2, y, record, 0) if record else b""
