"""Font files, and the choice of one from a family."""

import struct
from functools import cache, cached_property
from itertools import islice
from typing import Any, NamedTuple

import uharfbuzz as hb

from grove_ui import stock

_SAMPLES = 400


class Cut(NamedTuple):
    """What tells the typefaces of a family apart."""

    weights: tuple[float, float]  # the lightest and the heaviest that it can be
    stretch: float
    italic: bool

    def nearest_weight(self, weight: float) -> float:
        return min(max(weight, self.weights[0]), self.weights[1])

    def distance(self, weight: int, italic: bool) -> tuple[float, bool, int, float]:
        """Sorts the best match first, by CSS's rules: width, then slant, then weight."""
        nearest = self.nearest_weight(weight)
        if 400 <= weight <= 500:
            side = 0 if weight <= nearest <= 500 else 1 if nearest < weight else 2
        else:
            side = int(nearest < weight if weight > 500 else nearest > weight)
        return abs(self.stretch - 100), self.italic != italic, side, abs(nearest - weight)


class FontFile:
    """One typeface in a TTF, OTF, TTC, WOFF or WOFF2 file.

    A path is mapped into memory, so pass the bytes of any file that may be rewritten while in use.
    `weight` and `italic` replace what the file says of itself. Raises ValueError for a bad file.
    """

    drawn_size = 0  # pixels. A font that has one gives its glyphs' bitmaps itself, from `drawn`

    def __init__(
        self,
        source: str | bytes,
        index: int = 0,
        *,
        weight: int | None = None,
        italic: bool = False,
        smooth: bool = True,
    ) -> None:
        if isinstance(source, bytes) and source[:4] in (b"wOFF", b"wOF2"):
            from grove_ui.text.sfnt import unpacked

            source = unpacked(source)
        self.source, self.index, self.smooth = source, index, smooth
        self.nbytes = len(source)
        self.pages: dict[str, object] = {}  # the other files that it was made from, with stamps
        if isinstance(source, bytes):
            _check_complete(source)
            blob = hb.Blob(source)
        else:
            try:
                blob = hb.Blob.from_file_path(source)
            except (hb.HarfBuzzError, UnicodeError):
                raise ValueError(f"cannot read the font '{source}'") from None
        self.face = face = hb.Face(blob, index)
        if not face.glyph_count:
            raise ValueError(
                "the file is not a font, or is damaged; use a TTF, OTF, WOFF or BMFont file"
            )
        self._font = font = hb.Font(face)
        self.axes: dict[str, tuple[float, float, float]] = {
            axis.tag: (axis.min_value, axis.default_value, axis.max_value)
            for axis in face.axis_infos
        }
        own = font.get_style_value(hb.StyleTag.WEIGHT)
        lightest, _, heaviest = self.axes.get("wght", (own, own, own))
        slanted = font.get_style_value(hb.StyleTag.SLANT_ANGLE)
        self.cut = Cut(
            (weight, weight) if weight else (lightest, heaviest),
            font.get_style_value(hb.StyleTag.WIDTH),
            italic or bool(slanted or font.get_style_value(hb.StyleTag.ITALIC)),
        )
        self.has_only_svg_color = face.has_color_svg and not self.has_color

    @property
    def family_name(self) -> str:
        return str(self.face.get_name(16) or self.face.get_name(1) or "")

    @property
    def has_color(self) -> bool:
        face = self.face
        return bool(face.has_color_png or face.has_color_layers or face.has_color_paint)

    @cached_property
    def has_only_keycap_digits(self) -> bool:
        """An emoji font has blank or very wide digits and spaces, just to make keycaps of."""
        return self.covers("\u20e3") and not self.covers("a")

    @property
    def is_for_symbols(self) -> bool:
        """Whether one would name it for its emoji, rather than for its letters."""
        return not self.covers("a") or "Emoji" in self.family_name or "Symbol" in self.family_name

    @cached_property
    def samples(self) -> list[int]:
        """Glyphs from all over the font, by which to judge what it holds."""
        codes = self.face.unicodes
        spread = islice(codes, 0, None, len(codes) // _SAMPLES + 1)
        return [glyph for code in spread if (glyph := self._font.get_nominal_glyph(code))]

    @cached_property
    def has_strikes(self) -> bool:
        """Whether it holds bitmaps that were drawn for particular sizes."""
        return not {"EBLC", "CBLC", "bloc"}.isdisjoint(self.face.table_tags)

    @cached_property
    def is_bitmap(self) -> bool:
        """Whether its strikes are all that it has."""
        extents = map(self._font.get_glyph_extents, self.samples if self.has_strikes else ())
        return self.has_strikes and not any(each and each.width for each in extents)

    def drawn(self, glyph: int) -> Any:
        """Its `raster.Layers`, at `drawn_size`."""
        raise NotImplementedError

    def covers(self, characters: str) -> bool:
        glyphs = map(self._font.get_nominal_glyph, map(ord, characters))
        if self.has_only_svg_color:
            return all(glyph and not self._is_only_svg(glyph) for glyph in glyphs)
        return all(glyphs)

    def _is_only_svg(self, glyph: int) -> bool:
        extents = self._font.get_glyph_extents(glyph)
        return not (extents and extents.width) and bool(self.face.get_glyph_color_svg(glyph).data)


Family = tuple[FontFile, ...]


def pick(family: Family, weight: int, italic: bool) -> FontFile:
    return min(family, key=lambda file: file.cut.distance(weight, italic))


@cache
def bundled(name: str) -> FontFile:
    """`Inter`, `Inter-Italic` or `Lucide`."""
    return FontFile(str(stock.folder("themes") / "fonts" / f"{name}.ttf"))


@cache
def default_family() -> Family:
    return bundled("Inter"), bundled("Inter-Italic")


def _check_complete(data: bytes) -> None:
    """HarfBuzz takes a cut-off file for a font with fewer tables, and would draw nothing."""
    if data[:4] not in (b"\0\1\0\0", b"OTTO", b"true", b"ttcf"):
        return
    try:
        start = struct.unpack_from(">I", data, 12)[0] if data[:4] == b"ttcf" else 0
        (count,) = struct.unpack_from(">H", data, start + 4)
        tables = (struct.unpack_from(">II", data, start + 20 + 16 * n) for n in range(count))
        complete = all(offset + length <= len(data) for offset, length in tables)
    except struct.error:
        complete = False
    if not complete:
        raise ValueError("the font file is cut short; copy or download it again")
