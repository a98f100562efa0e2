"""Reads SVG files into text that resvg draws as a browser would, and that names no other file."""

import base64
import binascii
import io
import math
import re
import sys
import time
import zlib
from functools import partial
from typing import NamedTuple
from urllib.parse import unquote_to_bytes
from xml.etree.ElementTree import Element, TreeBuilder, tostring
from xml.parsers import expat

from grove_ui import limits
from grove_ui.scene import svg_style
from grove_ui.scene.decoding import Encoded, is_svg
from grove_ui.scene.svg_style import NUMBER, to_pixels
from grove_ui.style.types import Color, hex_color

MOST_ELEMENTS = 100_000  # with those of the drawings that it embeds
MOST_PARTS = 1_000_000  # attributes, and declarations of style
EMBEDDED_PIXELS = 4096 * 4096  # in all, of pictures that must be converted for resvg
READING_SECONDS = 3  # of processor time
_LIMITS = {
    (_CHARACTERS := "characters"): limits.FILE_BYTES,
    (_ELEMENTS := "elements"): MOST_ELEMENTS,
    (_PARTS := "attributes and styles"): MOST_PARTS,
    (_PIXELS := "embedded pixels to convert"): EMBEDDED_PIXELS,
}
_DEEPEST_EMBEDDING = 3
_MOST_NOTICES = 10
_NAMESPACE = "http://www.w3.org/2000/svg"
_XLINK = "http://www.w3.org/1999/xlink"
_USUAL_SIZE = 300.0, 150.0  # as in a browser
_ANIMATIONS = ("animate", "animateColor", "animateMotion", "animateTransform", "set")
_LOCAL = re.compile(r"#[\w.:-]+")  # resvg tries an image's as a file too, so it holds no path

Notice = tuple[int, str]  # a line, and what is left out there


class SvgDocument(NamedTuple):
    rest: str  # the text that follows `<svg`
    size: tuple[float, float]
    takes_color: bool
    stretches: bool  # to fill a size of any proportions
    has_text: bool
    notices: list[Notice]

    @property
    def nbytes(self) -> int:
        return sys.getsizeof(self.rest)

    def text(self, width: float, height: float, color: Color | None = None) -> str:
        """Set to exactly this size: resvg's own scaling starts from a rounded one."""
        start = f'<svg xmlns="{_NAMESPACE}" width="{width}" height="{height}"'
        if color and self.takes_color:
            start += f' color="{hex_color(color)}"'
        return start + self.rest


def parse(data: bytes) -> SvgDocument:
    """Raises ValueError with the cause."""
    return _SvgReader().read(data)


class _OverLimitError(ValueError):
    """Refuses the whole file, even when it is a picture inside that goes over."""


class _SvgReader:
    """One file and all that it embeds, which share its limits."""

    def __init__(self) -> None:
        self._left = _LIMITS.copy()
        self._deadline = time.thread_time() + READING_SECONDS
        self._lines: dict[Element, int] = {}
        self._line = 1
        self._depth = 0
        self._notices: dict[str, int] = {}
        self._has_text = False

    def _spend(self, what: str, amount: int) -> None:
        self._left[what] -= amount
        if self._left[what] < 0:
            raise _OverLimitError(f"it is over the limit of {_LIMITS[what]:,} {what} for SVG")
        if time.thread_time() > self._deadline:
            raise _OverLimitError(f"reading it takes over the limit of {READING_SECONDS} seconds")

    def _note(self, message: str) -> None:
        if len(self._notices) < _MOST_NOTICES:
            self._notices.setdefault(message, self._line)

    def read(self, data: bytes) -> SvgDocument:
        root = self._tree(_unpacked(data))
        sheets = "".join(style.text or "" for style in root.iter("style"))
        self._spend(_PARTS, sheets.count(":"))
        styles = svg_style.Styles(sheets, self._note, partial(self._spend, _CHARACTERS))
        pending = [(root, root, styles.variables)]
        while pending:
            element, parent, variables = pending.pop()
            self._line = self._line if self._depth else self._lines[element]
            variables = styles.element(element.attrib, variables)
            if element.tag == "style":
                element.text = styles.sheet(element.text or "")
            self._inspect(element, parent)
            pending += ((child, element, variables) for child in reversed(element))
        size = self._fit(root)
        if root.get("color") in ("currentColor", "inherit"):
            del root.attrib["color"]
        rest = tostring(root, "unicode").removeprefix("<svg")
        takes_color = "currentColor" in rest and "color" not in root.attrib
        notices = [(line, message) for message, line in self._notices.items()]
        stretches = root.get("preserveAspectRatio") == "none"
        return SvgDocument(rest, size, takes_color, stretches, self._has_text, notices)

    def _tree(self, data: bytes) -> Element:
        """With plain names, and without what editors keep in namespaces of their own."""
        parser, builder = expat.ParserCreate(), TreeBuilder()
        is_kept: list[bool] = []  # for each element that is open
        # Not expat's namespaces, which copy a long one into each name, and refuse a lax `xlink:`.
        spaces = {"xmlns:xlink": _XLINK}

        def start(name: str, attributes: dict[str, str]) -> None:
            prefix, _, tag = name.rpartition(":")
            spaces.update(pair for pair in attributes.items() if pair[0].startswith("xmlns:"))
            space = spaces.get(f"xmlns:{prefix}") if prefix else attributes.pop("xmlns", "")
            is_kept.append(space in ("", _NAMESPACE) and all(is_kept[-1:]))
            if len(is_kept) == 1 and not (tag == "svg" and is_kept[0]):
                raise ValueError("it is XML, but not SVG")
            if len(is_kept) > limits.FILE_DEPTH:
                raise ValueError(f"it nests deeper than the limit of {limits.FILE_DEPTH}")
            self._spend(_ELEMENTS, 1)
            self._spend(_CHARACTERS, sum(map(len, attributes.values())))
            self._spend(_PARTS, len(attributes) + attributes.get("style", "").count(";"))
            if is_kept[-1]:
                element = builder.start(tag, _plain(attributes, spaces))
                self._lines[element] = parser.CurrentLineNumber

        def end(name: str) -> None:
            if is_kept.pop():
                builder.end(name.rpartition(":")[2])

        def text(part: str) -> None:
            self._spend(_CHARACTERS, len(part))
            if is_kept[-1]:
                builder.data(part)

        def entity(name: str, is_parameter: bool, value: str | None, *source: object) -> None:
            # An attribute is expanded whole before any handler can measure it.
            if re.search(r"&(?!#|amp;|lt;|gt;|quot;|apos;)", value or ""):
                raise ValueError(
                    f"its entity '{name[:40]}' refers to another, which is not allowed"
                )
            if len(value or "") * ampersands > 4 * limits.FILE_BYTES:
                raise ValueError(f"its entity '{name[:40]}' expands past the limit for SVG")

        def instruction(target: str, content: str) -> None:
            if target == "xml-stylesheet":
                self._note("its style sheet is ignored: no other file is read")

        data = re.sub(rb"\A\s+(<\?xml [^>]*>)", rb"\1", data)  # as templates leave it
        ampersands = data.count(b"&")
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.CharacterDataHandler, parser.EntityDeclHandler = text, entity
        parser.ProcessingInstructionHandler = instruction
        try:
            parser.Parse(data, True)
        except (expat.ExpatError, LookupError) as error:
            raise ValueError(f"it is not well-formed SVG ({error})") from None
        return builder.close()

    def _inspect(self, element: Element, parent: Element) -> None:
        tag = element.tag
        if "href" in element.attrib:
            self._confine(element)
        if tag == "text":
            self._has_text = True
        elif tag in _ANIMATIONS:
            self._note("it is drawn still: its animations do not play")
        elif tag == "flowRoot" and "".join(element.itertext()).strip():
            self._note("its flowed text is not drawn; convert that to plain text or to a path")
        elif tag == "foreignObject" and parent.tag != "switch":
            self._note("its foreignObject is not drawn")

    def _confine(self, element: Element) -> None:
        address = element.attrib.pop("href").strip()
        is_image = element.tag in ("image", "feImage")
        if _LOCAL.fullmatch(address) or (address.startswith("#") and not is_image):
            element.set("href", address)
        elif is_image and address[:5].lower() == "data:":
            try:
                kind, data = self._embedded(_contents(address))
            except _OverLimitError:
                raise
            except ValueError as error:
                self._note(f"a picture that it embeds is left out: {error}")
            else:
                element.set("href", f"data:image/{kind};base64,{base64.b64encode(data).decode()}")
        elif address and element.tag not in ("a", "script", "color-profile"):
            self._note(f"'{address[-80:]}' is left out, since no other file is read; embed it")

    def _embedded(self, data: bytes) -> tuple[str, bytes]:
        """Its type, by what it holds and not by what it is said to be, and its data for resvg."""
        if is_svg(data):
            if self._depth == _DEEPEST_EMBEDDING:
                raise ValueError(f"drawings are embedded more than {_DEEPEST_EMBEDDING} deep")
            self._depth += 1
            try:
                inner = self.read(data)
            finally:
                self._depth -= 1
            return "svg+xml", inner.text(*inner.size).encode()
        self._spend(_ELEMENTS, 1)
        picture = Encoded(data)
        if picture.format in ("PNG", "JPEG", "GIF", "WEBP") and picture.is_plain:
            return picture.format.lower(), data
        from PIL import Image

        self._spend(_PIXELS, math.prod(picture.size))
        image = Image.frombytes("RGBa", picture.size, picture.decode().tobytes())
        image.convert("RGBA").save(file := io.BytesIO(), "PNG", compress_level=1)
        return "png", file.getvalue()

    def _fit(self, root: Element) -> tuple[float, float]:
        """Take its size out of the root, and leave it a viewBox that scales to any other."""
        style = dict(svg_style.declarations(root.get("style", "")))
        width, height = (
            max(0.0, to_pixels(root.attrib.pop(name, "")) or to_pixels(style.get(name, "")))
            for name in ("width", "height")
        )
        view = [float(number) for number in re.findall(NUMBER, root.get("viewBox", "")[:400])]
        if not (len(view) == 4 and all(1e-30 < side < 1e30 for side in view[2:])):
            if "viewBox" in root.attrib:
                self._line = self._line if self._depth else self._lines[root]
                self._note(svg_style.ignored("viewBox", root.attrib["viewBox"]))
            view = [0, 0, width or _USUAL_SIZE[0], height or _USUAL_SIZE[1]]
        across, down = view[2:]
        if not (width or height):  # its units may be anything, such as degrees or micrometres
            is_pixels = max(across, down) >= 1 and across * down <= limits.IMAGE_PIXELS
            width = across if is_pixels else _USUAL_SIZE[0] * across / max(across, down)
        width, height = width or height * across / down, height or width * down / across
        if not (min(width, height) > 1e-30 and max(width, height) <= limits.LENGTH):
            raise ValueError(f"{width:g}x{height:g} is over the limit of {limits.LENGTH:,} a side")
        root.set("viewBox", " ".join(map(str, view)))
        if math.isclose(width * down, height * across, rel_tol=1e-3):
            root.set("preserveAspectRatio", "none")  # or rounding its size would leave a margin
        return width, height


def _plain(attributes: dict[str, str], spaces: dict[str, str]) -> dict[str, str]:
    plain = {}
    for name, value in attributes.items():
        prefix, _, short = name.rpartition(":")
        if ":" not in name or name == "xml:space":
            plain[name] = value
        elif short == "href" and spaces.get(f"xmlns:{prefix}") == _XLINK:
            plain.setdefault(short, value)
    return plain


def _unpacked(data: bytes) -> bytes:
    if data[:2] == b"\x1f\x8b":
        try:
            data = zlib.decompressobj(31).decompress(data, limits.FILE_BYTES + 1)
        except zlib.error as error:
            raise ValueError(f"it is damaged or cut short ({error})") from None
    if len(data) > limits.FILE_BYTES:
        raise ValueError(f"it is over the limit of {limits.FILE_BYTES // 2**20} MB for SVG")
    return data


def _contents(address: str) -> bytes:
    """Of a `data:` address."""
    kind, _, text = address.partition(",")
    data = unquote_to_bytes(text)
    try:
        return base64.b64decode(data + b"==") if kind.lower().strip().endswith("base64") else data
    except binascii.Error as error:
        raise ValueError(f"it is damaged or cut short ({error})") from None
