"""Parsed style values. All are immutable and hashable; lengths are logical pixels."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

Color = tuple[float, float, float, float]  # straight (not premultiplied) sRGB and alpha, 0 to 1

TRANSPARENT: Color = (0.0, 0.0, 0.0, 0.0)
BLACK: Color = (0.0, 0.0, 0.0, 1.0)
WHITE: Color = (1.0, 1.0, 1.0, 1.0)

Functions = tuple[tuple[str, tuple[float, ...]], ...]  # of a transform or a filter: name, numbers
BLEND_MODES = (
    "normal", "multiply", "screen", "overlay", "darken", "lighten", "color-dodge", "color-burn",
    "hard-light", "soft-light", "difference", "exclusion", "hue", "saturation", "color",
    "luminosity", "plus-lighter",
)  # fmt: skip


class File(NamedTuple):
    """A path as it was written, and the folder it is relative to: `assets.resolve(*file)`."""

    name: str
    folder: str


class NineSlice(NamedTuple):
    """An image over the whole box, whose corners keep their size. No slices is a plain stretch."""

    image: File
    slices: tuple[float, float, float, float]  # top, right, bottom, left, in the image's pixels
    scale: float = 1.0  # logical pixels per pixel of the image
    tile: bool = False  # repeat the edges and the middle rather than stretch them
    region: tuple[float, float, float, float] | None = None  # x, y, width, height in a sheet
    tint: Color = WHITE


class Shadow(NamedTuple):
    x: float
    y: float
    blur: float = 0.0
    spread: float = 0.0
    color: Color = BLACK
    inset: bool = False


class TextOutline(NamedTuple):
    width: float
    color: Color = BLACK


class LineHeight(NamedTuple):
    amount: float
    relative: bool = True  # a multiple of the font size, otherwise pixels

    def pixels(self, font_size: float) -> float:
        return self.amount * font_size if self.relative else self.amount


class Shader(NamedTuple):
    source: File
    uniforms: tuple[tuple[str, tuple[float, ...]], ...] = ()  # one to four numbers each
    textures: tuple[tuple[str, File], ...] = ()  # by the names of their samplers
    subtree: bool = False


class Easing(NamedTuple):
    """A timing curve.

    `bezier`: x1, y1, x2, y2. `steps`: count, jump at the start, jump at the end (0 or 1).
    `points`: x, y, x, y, ... `spring`: stiffness, damping, mass.
    """

    curve: str
    numbers: tuple[float, ...]


LINEAR = Easing("points", (0.0, 0.0, 1.0, 1.0))
EASE = Easing("bezier", (0.25, 0.1, 0.25, 1.0))


class Transition(NamedTuple):
    longhands: frozenset[str]
    duration: float
    easing: Easing = EASE
    delay: float = 0.0


class Animation(NamedTuple):
    name: str
    duration: float
    easing: Easing = EASE
    delay: float = 0.0
    iterations: float = 1.0  # may be infinite
    direction: str = "normal"  # or reverse, alternate, alternate-reverse
    fill: str = "none"  # or forwards, backwards, both
    paused: bool = False


def hex_color(color: Iterable[float]) -> str:
    """An RGBA colour as #rrggbb, or as #rrggbbaa unless it is opaque."""
    return "#" + bytes(round(255 * channel) for channel in color).hex().removesuffix("ff")


def files_in(value: object) -> Iterator[File]:
    """The files that a parsed value names, so that they can be checked and watched."""
    if isinstance(value, File):
        yield value
    elif isinstance(value, tuple):
        for item in value:
            if isinstance(item, tuple):
                yield from files_in(item)
