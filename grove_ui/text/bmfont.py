"""AngelCode's BMFont, as text or XML.

Its metrics and kerning become an OpenType font, so it is shaped, wrapped and edited as any other.
"""

import io
import json
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from grove_ui import limits
from grove_ui.text import sfnt
from grove_ui.text.fontfile import FontFile
from grove_ui.text.raster import GlyphBitmap, Layers, Pixels, over_own_colors

MOST_CHARACTERS = 65_000
MOST_PAIRS = 200_000
PAGE_PIXELS = limits.IMAGE_PIXELS  # of all the pages of one font

_UNITS = 16  # to a pixel, since OpenType allows no em of under 16
_REACH = 2000  # pixels: the most that fits its 16 bits
_FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "TGA")
_ATTRIBUTE = r'(?<!\w)(\w+)=(?:"([^"]*)"|(\S*))'
_CHANNELS = {1: 2, 2: 1, 4: 0, 8: 3}  # of a packed page, by `chnl`
_CODE_PAGES = {
    "EASTEUROPE": 1250, "RUSSIAN": 1251, "ANSI": 1252, "GREEK": 1253, "TURKISH": 1254,
    "HEBREW": 1255, "ARABIC": 1256, "BALTIC": 1257,
}  # fmt: skip


class _Statement(NamedTuple):
    number: int
    tag: str
    values: dict[str, str]

    def mistake(self, message: str) -> ValueError:
        return ValueError(f"line {self.number}: {message}")

    def whole(self, name: str, least: int, most: int, default: int | None = None) -> int:
        try:
            value = round(
                float(self.values[name] if default is None else self.values.get(name, default))
            )
        except KeyError:
            raise self.mistake(f"this {self.tag} has no '{name}'") from None
        except (ValueError, OverflowError):
            value = least - 1
        if not least <= value <= most:
            raise self.mistake(f"'{name}' must be a number from {least:,} to {most:,}")
        return value


class _Character(NamedTuple):
    pixels: Pixels  # a view of its page: straight RGBA, or one channel
    left: int
    top: int
    advance: int


class BMFontFile(FontFile):
    """`read_page` gives the bytes of a file beside it. Raises ValueError with the line."""

    def __init__(self, data: bytes, read_page: Callable[[str], bytes], **options: Any) -> None:
        if data.startswith(b"BMF"):
            raise ValueError("a binary BMFont is not read; export it as text or XML")
        if len(data) > limits.FILE_BYTES:
            raise ValueError(f"it is over the limit of {limits.FILE_BYTES // 2**20} MB")
        lines = _by_tag(data)
        common = lines["common"][0]
        info = (lines["info"] or [common])[0]
        height, base = common.whole("lineHeight", 1, _REACH), common.whole("base", 0, _REACH)
        # A negative size is that of the letters, and a positive one that of their cells.
        size = abs(info.whole("size", -limits.FONT_SIZE, limits.FONT_SIZE, 0))
        self.drawn_size = size or min(height, limits.FONT_SIZE)
        self._holds_outlines = common.values.get("alphaChnl") == "2"
        pages, codes = _pages(lines["page"], read_page), _code_page(info)

        def code(line: _Statement, name: str) -> int:
            number = line.whole(name, -1, 2**32)
            return codes.get(number, number)

        is_packed = common.values.get("packed") == "1"
        characters = {
            code(line, "id"): _character(line, pages, base, is_packed) for line in lines["char"]
        }
        characters = {c: each for c, each in sorted(characters.items()) if 0 <= c <= 0x10FFFF}
        self._characters = list(characters.values())
        kerning = {
            pair: line.whole("amount", -_REACH, _REACH) * _UNITS
            for line in lines["kerning"]
            if characters.keys() >= set(pair := (code(line, "first"), code(line, "second")))
        }
        advances = {code: each.advance * _UNITS for code, each in characters.items()}
        metrics = (side * _UNITS for side in (self.drawn_size, base, height - base))
        em, ascent, descent = metrics
        if info.values.get("bold") == "1":
            options["weight"] = options.get("weight") or 700
        options["italic"] = options.get("italic") or info.values.get("italic") == "1"
        super().__init__(sfnt.for_shaping(em, ascent, descent, advances, kerning), **options)
        self.nbytes += sum(page.nbytes for page in pages.values())
        self.is_bitmap = True

    def drawn(self, glyph: int) -> Layers:
        """White takes the text's colour and black stays, as if multiplied. Colours are kept."""
        pixels, left, top, _ = self._characters[glyph - 1]
        if pixels.ndim == 2:
            shade = alpha = pixels
        else:
            rgb, alpha = pixels[..., :3].astype(np.int16), pixels[..., 3]
            shade = pixels[..., 1]
            if np.ptp(rgb, axis=2)[alpha > 32].max(initial=0) > 8:
                colors = (rgb * (alpha[..., None] / 255)).round().astype(np.uint8)
                return GlyphBitmap(np.dstack((colors, alpha)), left, top), None
        if not alpha.any():
            return None, None
        if self._holds_outlines and np.array_equal(shade, alpha):  # in the lower half of its range
            twice = alpha.astype(np.int16) * 2
            share, alpha = ((twice - n).clip(0, 255).astype(np.uint8) for n in (255, 0))
        elif np.array_equal(shade, alpha) or np.ptp(shade[alpha > alpha.max() // 8]) <= 8:
            return None, GlyphBitmap(np.ascontiguousarray(alpha), left, top)  # it has one ink
        else:
            share = (shade * (alpha / 255)).round().astype(np.uint8)
        black = np.dstack((np.zeros((*alpha.shape, 3), np.uint8), alpha))
        return over_own_colors(GlyphBitmap(black, left, top), share)


def _by_tag(data: bytes) -> dict[str, list[_Statement]]:
    text = data.decode(json.detect_encoding(data), "replace")
    lines: dict[str, list[_Statement]] = {tag: [] for tag in ("info", "common", "page", "chars")}
    lines |= {"char": [], "kerning": []}
    for line in _xml_lines(text) if text.lstrip().startswith("<") else _text_lines(text):
        if line.tag == "distanceField":
            raise line.mistake("a distance field font is not read; use its TTF, or plain bitmaps")
        found = lines.get(line.tag, [])
        found.append(line)
        if len(found) > (most := MOST_PAIRS if line.tag == "kerning" else MOST_CHARACTERS):
            raise line.mistake(f"it has more than the limit of {most:,} '{line.tag}' entries")
    for tag in ("common", "page", "char"):
        if not lines[tag]:
            raise ValueError(f"it is not a BMFont, or is cut short: it has no '{tag}'")
    for line in lines["chars"]:  # some tools count one too many
        if (count := line.whole("count", 0, 2**32, 0)) > len(lines["char"]) + 1:
            raise line.mistake(
                f"it is cut short: of {count} characters, it has {len(lines['char'])}"
            )
    return lines


def _text_lines(text: str) -> Iterator[_Statement]:
    attribute = re.compile(_ATTRIBUTE)
    for number, line in enumerate(io.StringIO(text, None), 1):
        if words := line.split(None, 1):
            # The first of a name counts: some tools end a line with a raw `letter="""`.
            found = reversed(attribute.findall(line))
            yield _Statement(
                number, words[0], {name: quoted or bare for name, quoted, bare in found}
            )


def _xml_lines(text: str) -> list[_Statement]:
    from xml.parsers import expat

    def refuse(*_: object) -> None:
        raise ValueError(f"line {parser.CurrentLineNumber}: a font may declare no entities")

    def add(tag: str, values: dict[str, str]) -> None:
        if values:
            lines.append(_Statement(parser.CurrentLineNumber, tag, values))

    lines: list[_Statement] = []
    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EntityDeclHandler = add, refuse
    try:
        parser.Parse(text.lstrip(" "), True)
    except expat.ExpatError as error:
        raise ValueError(f"line {error.lineno}: {expat.ErrorString(error.code)}") from None
    return lines


def _code_page(info: _Statement) -> dict[int, int]:
    """The code points of a font that is not in Unicode. Some tools say that of one that is."""
    number = _CODE_PAGES.get(info.values.get("charset", "").upper())
    if info.values.get("unicode") == "1" or not number:
        return {}
    return dict(enumerate(map(ord, bytes(range(256)).decode(f"cp{number}", "replace"))))


def _pages(lines: list[_Statement], read_page: Callable[[str], bytes]) -> dict[int, Pixels]:
    from PIL import Image

    pages, room = {}, PAGE_PIXELS
    for line in lines:
        name, number = line.values.get("file", ""), line.whole("id", 0, 255, 0)
        if number in pages:
            raise line.mistake(f"page {number} is given twice")
        try:
            image = Image.open(io.BytesIO(read_page(name)), formats=_FORMATS)
            if (room := room - image.width * image.height) < 0:
                raise ValueError(f"the pages are over the limit of {PAGE_PIXELS:,} pixels in all")
            pixels = np.array(image.convert("RGBA"))
        except ValueError as error:
            raise line.mistake(str(error)) from None
        except Exception:  # Pillow fails in many ways
            raise line.mistake(f"'{name}' is damaged, or is not a PNG, TGA or BMP file") from None
        if pixels[..., 3].min() == 255 and np.array_equal(pixels[..., 0], pixels[..., 2]):
            pixels[..., 3] = pixels[..., 1]  # white letters on black
        pages[number] = pixels
    return pages


def _character(
    line: _Statement, pages: dict[int, Pixels], base: int, is_packed: bool
) -> _Character:
    x, y = (line.whole(name, 0, 65_535) for name in ("x", "y"))
    width, height = (line.whole(name, 0, _REACH) for name in ("width", "height"))
    if (page := pages.get(number := line.whole("page", 0, 255, 0))) is None:
        raise line.mistake(f"there is no page {number}; it has {', '.join(map(str, pages))}")
    pixels = page[y : y + height, x : x + width]
    if width and height and not pixels.size:  # one that only overhangs it is common
        size = f"{page.shape[1]}x{page.shape[0]}"
        raise line.mistake(f"this character is not inside its page, which is {size}")
    if is_packed and (channel := _CHANNELS.get(line.whole("chnl", 0, 15, 15))) is not None:
        pixels = pixels[..., channel]
    left, top, advance = (
        line.whole(n, -_REACH, _REACH) for n in ("xoffset", "yoffset", "xadvance")
    )
    return _Character(pixels, left, top - base, max(0, advance))
