"""However a file of any format is damaged, a screen that uses it runs or gives a short error."""

import io
import json
import re
from random import Random

import pytest
from hypothesis import given, note, settings
from hypothesis import strategies as st
from PIL import Image
from typeset import block_font

import grove_ui
from grove_ui.testing import Pilot

BOX = {"x": 0, "y": 0, "w": 8, "h": 8}
FRAME = {"frame": BOX, "rotated": False, "trimmed": True, "spriteSourceSize": BOX,
         "sourceSize": {"w": 10, "h": 9}, "duration": 100}  # fmt: skip
SHEET = {
    "frames": {"walk 0.png": FRAME, "walk 1.png": FRAME | {"frame": BOX | {"x": 8}}},
    "animations": {"run": ["walk 0.png", "walk 1.png"]},
    "meta": {
        "image": "page.png",
        "frameTags": [{"name": "walk", "from": 0, "to": 1, "direction": "pingpong", "repeat": "2"}],
        "slices": [
            {"name": "box", "keys": [{"frame": 0, "bounds": BOX, "center": BOX | {"w": 2}}]}
        ],
    },
}
BMFONT = """info face="Blocks" size=10 unicode=1 padding=0,0,0,0
common lineHeight=12 base=9 scaleW=16 scaleH=8 pages=1 packed=0
page id=0 file="page.png"
char id=65 x=0 y=0 width=4 height=6 xoffset=1 yoffset=3 xadvance=7 page=0 chnl=15
char id=66 x=4 y=0 width=5 height=5 xoffset=0 yoffset=4 xadvance=6 page=0 chnl=15
kerning first=65 second=66 amount=-1
"""
PO = """msgid ""
msgstr ""
"Content-Type: text/plain; charset=UTF-8\\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\\n"

#. A comment
msgid "hello"
msgstr "Grüß dich, %(name)s"

msgid "coins"
msgid_plural "coins"
msgstr[0] "%d Münze"
msgstr[1] "%d Münzen"
"""
ARB = {"@@locale": "de", "hello": "Grüß dich, {name}", "@hello": {"placeholders": {"name": {}}},
       "coins": "{count, plural, =0{Keine} one{# Münze} other{# Münzen}}"}  # fmt: skip
I18NEXT = {"hello": "Grüß dich, {{name}}", "coins_one": "Münze", "coins_other": "{{count}} Münzen"}
WORDS = [{"type": "text", "text": "${t('hello', name='Ada')} ${t('coins', count=2)}"}]
PIECE = re.compile(rb'-?\d+|"[^"\n]*"|\w+|[][{}]')
ODD = b"""0 -1 0.5 65536 2e9 1e999 NaN null true [] {} "" "x" "%" "{" "\\u0000" \xff""".split()


def _animation(format):
    frames = [Image.new("RGB", (8, 8), color) for color in ("red", "lime", "blue")]
    frames[0].save(
        file := io.BytesIO(), format, save_all=True, append_images=frames[1:], duration=50
    )
    return file.getvalue()


def _json(data):
    return json.dumps(data, indent=1, ensure_ascii=False).encode()


def _web_font(flavor):
    from fontTools.ttLib import TTFont

    font = TTFont(io.BytesIO(block_font()), recalcTimestamp=False)
    font.flavor = flavor
    font.save(file := io.BytesIO())
    return file.getvalue()


def _as_xml(text):
    quoted = re.sub(r'=([^"\s]+)', r'="\1"', text)
    return "<?xml version='1.0'?>\n<font>\n" + re.sub("(.+)", r"<\1/>", quoted) + "</font>\n"


def samples():
    """By a file's name: what it holds, and the widgets that use it."""
    sprites = [
        *({"type": "image", "src": f"sheet.json#{name}"} for name in ("walk", "run", "walk 1")),
        {"type": "panel", "height": 20, "background": "sheet.json#box"},
    ]
    fonts = {
        "text.fnt": BMFONT.encode(),
        "xml.fnt": _as_xml(BMFONT).encode(),
        **{f"a.{flavor}": _web_font(flavor) for flavor in ("woff", "woff2")},
    }
    pictures = {f"a.{format}": _animation(format) for format in ("gif", "webp", "png")}
    return {
        "sheet.json": (_json(SHEET), sprites),
        "locales/de.po": (PO.encode(), WORDS),
        "locales/app_de.arb": (_json(ARB), WORDS),
        "locales/de.json": (_json(I18NEXT), WORDS),
        **{n: (v, [{"type": "text", "text": "ABA", "font_family": n}]) for n, v in fonts.items()},
        **{n: (v, [{"type": "image", "src": n}]) for n, v in pictures.items()},
    }


def use(folder, name, content, widgets):
    """The problems, and the last picture if the screen opened."""
    (folder / "locales").mkdir(exist_ok=True)
    Image.linear_gradient("L").resize((16, 8)).save(folder / "page.png")
    (folder / "screen.json").write_text(
        json.dumps({"root": {"type": "panel", "children": widgets}})
    )
    (folder / name).write_bytes(content)
    try:
        with grove_ui.load(folder / "screen.json", size=(200, 90)) as ui:
            if widgets is WORDS:
                ui.locale = "de"
            for _ in range(3):
                ui.update(0.07)
                picture = Pilot(ui, strict=False).screenshot()
            return ui.errors, picture
    except grove_ui.LayoutError as error:
        return error.diagnostics, None
    finally:
        (folder / name).unlink()


def damaged(content, random):
    at, how = random.randrange(len(content)), random.choice(["piece"] * 5 + ["cut", "drop", "byte"])
    if how == "cut":
        return content[:at]
    if how == "drop":
        return content[:at] + content[at + random.choice([1, 4, 40]) :]
    if how == "byte" or b"\0" in content:
        return content[:at] + random.choice([b"\0", b"\xff", b"\x7f"]) + content[at + 1 :]
    start, end = random.choice([found.span() for found in PIECE.finditer(content)])
    return content[:start] + random.choice(ODD) + content[end:]


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("formats")
    return folder, samples()


def test_the_samples_are_sound(files):
    folder, known = files
    for name, (content, widgets) in known.items():
        assert use(folder, name, content, widgets)[0] == [], name


@settings(max_examples=2 * settings().max_examples)
@given(seed=st.integers(0, 2**32))
def test_a_damaged_file(files, seed):
    (folder, known), random = files, Random(seed)
    content, widgets = known[name := random.choice([*known])]
    note((name, content := damaged(content, random)))
    for problem in use(folder, name, content, widgets)[0]:
        assert problem.path and len(problem.message) < 600
        assert not re.match(r"\w+Error: ", problem.message), "it names no cause"
