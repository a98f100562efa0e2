"""Files and values past each limit, in a process with 2 GB of address space.

Run with an empty folder, and optionally the names of cases. Prints one JSON line for each case.
"""

import io
import json
import logging
import os
import resource
import signal
import struct
import sys
import zipfile
import zlib
from pathlib import Path

from PIL import Image

import grove_ui
from grove_ui import limits, stock

CPU_SECONDS = 10  # to catch a hang; the promise of 2 is for a machine that is not busy testing
FONT = (stock.folder("themes") / "fonts" / "Inter.ttf").read_bytes()
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64">{}</svg>'


def picture(format):
    Image.effect_noise((64, 64), 50).save(file := io.BytesIO(), format)
    return file.getvalue()


def png_claiming(side):
    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 0)
    return (
        picture("PNG")[:12] + header + struct.pack(">I", zlib.crc32(header)) + picture("PNG")[33:]
    )


def chain(first, each, count):
    return "".join([first, *(each.format(n=n, before=n - 1) for n in range(1, count))])


def zipped(entries):
    with zipfile.ZipFile(
        file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as archive:
        for name, content in entries:
            archive.writestr(name, content)
    return file.getvalue()


def crowded_zip(count):
    """One entry's line of the directory, over and over."""
    data = zipped([("a", "")])
    start, end = data.index(b"PK\1\2"), data.index(b"PK\5\6")
    directory = data[start:end] * count
    return (
        data[:start]
        + directory
        + data[end : end + 12]
        + struct.pack("<IIH", len(directory), start, 0)
    )


# Each is a whole layout.
LAYOUTS = {
    "file size": lambda: "#" * (limits.FILE_BYTES + 1),
    "nesting": lambda: "state: " + "[" * 10**6,
    "aliases": lambda: chain(
        "state:\n  a0: &a0 [1]", "\n  a{n}: &a{n} [" + "*a{before}, " * 9 + "]", 30
    ),
    "values": lambda: "state: {a: [" + "0," * 7_000_000 + "]}",
    "widgets": lambda: "root:\n type: panel\n children:\n" + " - {type: text, text: a}\n" * 100_001,
    "nested widgets": lambda: (
        "root:\n type: panel\n children:\n"
        + (" - type: panel\n   children:\n" + "   - {type: text, text: a}\n" * 100) * 1001
    ),
    "loops": lambda: "root: {type: panel, children: [{type: panel, for: n in range(999999)}]}",
    "nested loops": lambda: (
        "root: "
        + "{type: panel, children: [{for: n in range(99), <<: " * 5
        + "{type: panel}"
        + "}]}" * 5
    ),
    "recursion": lambda: (
        "components: {a: {root: {type: panel, children: [{type: a, if: 1}]}}}\nroot: {type: a}"
    ),
    "branching recursion": lambda: (
        "components: {a: {root: {type: panel, children: [{type: a, for: n in range(3)}]}}}\n"
        "root: {type: a}"
    ),
    "token cycle": lambda: "theme: {tokens: {a: $b, b: $a}}\nroot: {type: panel, width: $a}",
    "token bomb": lambda: (
        chain("theme:\n tokens:\n  a0: 1px", "\n  a{n}: " + "$a{before} " * 9, 30)
        + "\nroot: {type: panel, padding: $a29}"
    ),
    "theme cycle": lambda: "theme: screen.yaml\nextends: screen.yaml\nroot: {type: panel}",
    "import cycle": lambda: "import: screen.yaml\nroot: {type: panel}",
    "product": lambda: "root: {type: text, text: \"${'ab' * 10**10}\"}",
    "power": lambda: 'root: {type: text, text: "${9**9**9}"}',
    "format": lambda: 'root: {type: text, text: "${1:999999999999}"}',
    "comprehension": lambda: (
        'root: {type: text, text: "${[0 for a in range(99999) for b in range(99999)]}"}'
    ),
}
# Each is a widget's type, a property and its value. They arrive by all three routes.
VALUES = {
    "text length": ("text", "text", "a" * (limits.TEXT_LENGTH + 1)),
    "font size": ("text", "font_size", limits.FONT_SIZE + 1),
    "length": ("panel", "width", limits.LENGTH * 2),
    "tracks": ("panel", "grid_template_columns", "repeat(99999999, 1fr)"),
    "grid line": ("panel", "grid_row", 10**9),
    "grid span": ("panel", "grid_column", "span 99999999"),
    "options": ("dropdown", "options", [0] * 300_000),
    "series": ("plot", "series", [{"y": [1]}] * 257),
    "columns": ("table", "columns", ["a"] * 201),
    "fields": ("form", "fields", ["a"] * 10_001),
    "numbers": ("vector_input", "value", [0] * 17),
    "panes": ("dock", "initial", {"tabs": [f"p{n}" for n in range(10_001)]}),
    "patterns": ("file_dialog", "filters", ["png"] * 1001),
    "filters": ("panel", "filter", "blur(1px) " * 33),
    "blur": ("panel", "filter", "blur(257px)"),
    "clip points": ("panel", "clip_path", f"polygon({'0 0, ' * 1000}1px 1px)"),
    "dashes": ("path", "stroke_dasharray", "1 " * 33),
    "missing image": ("image", "src", "a" * 5000),
    "URL": ("image", "src", "https://example.invalid/a.png"),
    **{
        f"cut {kind}": ("image", "src", f"cut.{kind}")
        for kind in ("png", "jpeg", "webp", "gif", "bmp")
    },
    "cut background": ("panel", "background", "cut.png"),
    "image pixels": ("image", "src", "large.png"),
    "far more pixels": ("image", "src", "vast.png"),
    "cut svg": ("image", "src", "cut.svg"),
    "svg entities": ("image", "src", "entities.svg"),
    "svg uses": ("image", "src", "uses.svg"),
    "svg pattern": ("image", "src", "pattern.svg"),
    "cut font": ("text", "font_family", "cut.ttf"),
    "empty font": ("text", "font_family", "empty.ttf"),
}
# Each is a zip file of assets.
ZIPS = {
    "zip entries": lambda: crowded_zip(3_000_000),
    "zip bomb": lambda: zipped([("screen.yaml", bytes(limits.FILE_BYTES + 1))]),
    "cut zip": lambda: zipped([("screen.yaml", "root: {type: panel}")])[:-30],
}
ROUTES = ("file", "binding", "python")
CASES = [*LAYOUTS, *ZIPS, *(f"{name}, by {route}" for name in VALUES for route in ROUTES)]


def write_media():
    for kind in ("png", "jpeg", "webp", "gif", "bmp"):
        Path(f"cut.{kind}").write_bytes(picture(kind)[:1200])
    Path("large.png").write_bytes(png_claiming(8200))
    Path("vast.png").write_bytes(png_claiming(2**30))
    Path("cut.ttf").write_bytes(FONT[: len(FONT) // 2])
    Path("empty.ttf").write_bytes(b"")
    Path("cut.svg").write_text(SVG[:60])
    entities = chain('<!ENTITY e0 "aaaa">', '<!ENTITY e{n} "' + "&e{before};" * 9 + '">', 12)
    Path("entities.svg").write_text(f"<!DOCTYPE svg [{entities}]>" + SVG.format("&e11;"))
    pattern = '<pattern id="p" width="1e7" height="1e7"><rect width="9" height="9"/></pattern>'
    Path("pattern.svg").write_text(
        SVG.format(pattern + '<rect width="9" height="9" fill="url(#p)"/>')
    )
    group = '<g id="g{n}">' + '<use href="#g{before}"/>' * 9 + "</g>"
    Path("uses.svg").write_text(
        SVG.format(chain('<rect id="g0" width="9" height="9"/>', group, 12))
    )


def prepare(case):
    """Writes its files, and returns what makes the UI."""
    screen, (name, _, route) = Path("screen.yaml"), case.partition(", by ")
    if name in ZIPS:
        Path("assets.zip").write_bytes(ZIPS[name]())
        return lambda: grove_ui.load(screen, assets="assets.zip")
    if name in LAYOUTS:
        screen.write_text(LAYOUTS[name]())
        return lambda: grove_ui.load(screen)
    type, key, value = VALUES[name]
    widget = {"type": type, **({"text": "a"} if type == "text" else {})}
    widget |= {"file": {key: value}, "binding": {key: "${value}"}, "python": {}}[route]
    screen = screen.with_suffix(".json")
    screen.write_text(json.dumps({"root": widget}))

    def load():
        ui = grove_ui.load(screen, state={"value": value})
        if route == "python":
            setattr(ui.root, key, value)
        return ui

    return load


def outcome(load):
    """Each error as its line, or None where Python's traceback is the position, and its text."""
    try:
        ui = load()
        ui.update(0)
        return [(problem.line, problem.message) for problem in ui.errors]
    except grove_ui.LayoutError as error:
        return [(problem.line, problem.message) for problem in error.diagnostics]
    except ValueError as error:
        return [(None, str(error))]


def main(folder, *cases):
    resource.setrlimit(resource.RLIMIT_AS, (2 * 2**30, 2 * 2**30))
    logging.disable()
    os.chdir(folder)
    write_media()
    for case in cases or CASES:
        load = prepare(case)
        signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)  # which ends the process
        print(json.dumps([case, outcome(load)]), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
