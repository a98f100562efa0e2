"""SVG files, rasterised by resvg once nothing in them can refer to another file."""

import base64
import re
import sys
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from grove_ui import limits, stock
from grove_ui.paint.atlas import Pixels
from grove_ui.paint.pictures import Vector, check_size, decode_bitmap
from grove_ui.style.types import Color

_FAMILY = "Inter Variable"
_NAMESPACE = "{http://www.w3.org/2000/svg}"
_EMBEDDED = re.compile(r"data:image/(png|jpe?g|gif|webp);base64,")
_PIXELS_PER = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 9.6 / 2.54}
# A few bytes of these can ask for gigabytes, or for hours.
_UNBOUNDED = re.compile(r"<(\w+:)?(pattern|feMorphology|feTurbulence|feConvolveMatrix)\b")
_SECONDS = 1.8
_WORKER = """
import json, sys
sys.path, options = json.load(sys.stdin.buffer)
import resvg_py
sys.stdout.buffer.write(resvg_py.svg_to_bytes(**options))
"""


def parse(data: bytes) -> Vector:
    if len(data) > limits.FILE_BYTES:
        raise ValueError(f"it is over the limit of {limits.FILE_BYTES // 2**20} MB for SVG")
    try:
        root = ElementTree.fromstring(data)
    except (ElementTree.ParseError, LookupError) as error:
        raise ValueError(f"it is not well-formed SVG ({error})") from None
    if root.tag not in ("svg", _NAMESPACE + "svg"):
        raise ValueError("it is XML, but not SVG")
    _drop_outside_references(root)
    width, height = _natural_size(root)
    check_size(width, height)
    root.attrib.setdefault("viewBox", f"0 0 {width} {height}")
    root.attrib.update(width=str(width), height=str(height))
    if root.tag == "svg":
        root.set("xmlns", _NAMESPACE[1:-1])
    vector = Vector(ElementTree.tostring(root, "unicode"), (width, height))
    rasterise(vector, 8, 8, (0.0, 0.0, 0.0, 1.0))  # so that a bad file fails where it is named
    return vector


def _drop_outside_references(root: ElementTree.Element) -> None:
    level, depth = [root], 0
    while level:
        for element in level:
            # An image would read even `#name` as a file, and embedded SVG could name one.
            is_image = element.tag.rpartition("}")[2] in ("image", "feImage")
            for name, value in list(element.attrib.items()):
                inside = _EMBEDDED.match(value) if is_image else value.startswith("#")
                if name.rpartition("}")[2] == "href" and not inside:
                    del element.attrib[name]
                elif is_image and inside:  # which also holds it to the limits, and to its format
                    decode_bitmap(base64.b64decode(value.partition(",")[2]))
        level, depth = [child for element in level for child in element], depth + 1
        if depth > limits.FILE_DEPTH:
            raise ValueError(f"it nests deeper than the limit of {limits.FILE_DEPTH}")


def _natural_size(root: ElementTree.Element) -> tuple[float, float]:
    width, height = _length(root.get("width", "")), _length(root.get("height", ""))
    view = [_length(number) for number in root.get("viewBox", "").replace(",", " ").split()[2:]]
    view_width, view_height = view if len(view) == 2 and all(view) else (300.0, 150.0)
    if width:
        return width, height or width * view_height / view_width
    return (height * view_width / view_height, height) if height else (view_width, view_height)


def _length(text: str) -> float:
    """In pixels, or 0 for one that is missing or relative."""
    match = re.fullmatch(r"\s*(\d*\.?\d+(?:[eE][-+]?\d)?)([a-z]*)\s*", text[:40])
    return float(match[1]) * _PIXELS_PER.get(match[2], 0) if match else 0.0


def rasterise(vector: Vector, width: int, height: int, color: Color) -> Pixels:
    """The drawing at the largest size of its own proportions that fits in this one."""
    red, green, blue = (round(255 * channel) for channel in color[:3])
    has_text = "text" in vector.text
    options: dict[str, Any] = {
        "svg_string": vector.text,
        "width": width,
        "height": height,
        "skip_system_fonts": True,
        "font_dirs": [str(stock.folder("themes") / "fonts")] if has_text else None,
        "style_sheet": f"svg{{color:rgba({red},{green},{blue},{color[3]})}}",
        "font_family": _FAMILY,
        "serif_family": _FAMILY,  # which is also what a missing family falls back on
        "sans_serif_family": _FAMILY,
    }
    # In a frozen or embedded Python, `sys.executable` is the game itself.
    has_python = Path(sys.executable or "").name.lower().startswith("python")
    if has_python and not hasattr(sys, "frozen") and _UNBOUNDED.search(vector.text):
        return decode_bitmap(_drawn_apart(options))
    import resvg_py

    return decode_bitmap(resvg_py.svg_to_bytes(**options))


def _drawn_apart(options: dict[str, Any]) -> bytes:
    """In a process of its own, since resvg cannot be stopped, and aborts if memory runs out."""
    import json
    import subprocess

    try:
        return subprocess.run(
            [sys.executable, "-I", "-S", "-c", _WORKER],
            input=json.dumps([list(map(str, sys.path)), options]).encode(),
            capture_output=True,
            check=True,
            timeout=_SECONDS,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        ).stdout
    except (subprocess.SubprocessError, OSError):
        raise ValueError(
            "its patterns or filters are broken, or take too much time or memory; export a PNG"
        ) from None
