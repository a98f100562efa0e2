"""Whatever is done to a page, a widget, a selector or markup, it runs or raises LayoutError."""

import copy
import json
import shutil
from random import Random

import pytest
from hypothesis import given, note
from hypothesis import strategies as st
from monkey import gesture
from specimens import NAMES, specimen

import grove_ui
from grove_ui import stock
from grove_ui.core.registry import TYPES
from grove_ui.document.assets import Assets
from grove_ui.document.reading import read
from grove_ui.style.properties import PROPERTIES
from grove_ui.testing import Pilot

GALLERY = stock.folder("layouts") / "gallery"
PAGES = sorted({path.stem for path in GALLERY.glob("*.yaml")} - {"main", "parts"})
ODD = [
    None,
    True,
    False,
    0,
    -1,
    0.5,
    3,
    1e7,
    1e30,
    "",
    "x",
    "50%",
    "auto",
    [],
    {},
    [None],
    [[]],
    [{}],
]
SELECTOR = [
    "button", "text", "slider", "*", ".a", "#b", ":hover", ":focus", ":not(", ":is(", ":state(",
    ":nth-child(", "::thumb", "@media", "(max-width: 9px)", " and ", "2n+1", "\\", "/*", "\0", "é",
    *" >,+~()[]{}:.#\"'=-",
]  # fmt: skip
MARKUP = [
    "[b]", "[/b]", "[i]", "[/i]", "[u]", "[s]", "[color=", "[/color]", "[size=", "[/size]",
    "[font=", "[/font]", "[link=", "[/link]", "[icon=", "[img=", "[pause=", "[br]", "[lb]",
    "red]", "$accent]", "heart]", "0]", "-1]", "nan]", "inf]", "1e9]", "900]", "art/coin.png]",
    "main.yaml]", "x.ttf]", "\0]", "${", "${1}", "word ", "שלום", "\u0301", "👋", *"[]/=\n",
]  # fmt: skip


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return shutil.copytree(GALLERY, tmp_path_factory.mktemp("m") / "g")


def runs_or_is_refused(folder, layout, random):
    (folder / "mutant.json").write_text(json.dumps(layout))
    try:
        ui = grove_ui.load(folder / "mutant.json", size=(640, 480))
    except grove_ui.LayoutError as error:
        problems = error.diagnostics
        assert problems
    else:
        with ui:
            for _ in range(12):
                ui.update(0.1)
                for event in gesture(ui, random):
                    ui.handle(event)
            assert Pilot(ui, strict=False).screenshot().size == (640, 480)
            problems = ui.errors
    assert all(each.path and each.line >= 1 and len(each.message) < 600 for each in problems)


def places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def mutate(layout, random):
    """Mostly a change that makes some sense, since nonsense is refused before anything runs."""
    everywhere = [*places(layout["components"])]
    widgets = [at for at, key in everywhere if key == "type" and at[key] in [*TYPES]]
    widget, (container, key) = random.choice(widgets), random.choice(everywhere)
    how = random.choice(["prop", "prop", "style", "drop", "like", "move", "type", "expression"])
    if how in ("prop", "style"):
        container = widget
        key = random.choice([*(TYPES[widget["type"]].props if how == "prop" else PROPERTIES)])
        value = random.choice([*ODD, *(at[key] for at, name in everywhere if name == key)])
        widget[key] = random.choice([copy.deepcopy(value), f"${{{value!r}}}"])
    elif how == "drop":
        return how, key, container.pop(key)
    elif how == "like":
        alike = [at[name] for at, name in everywhere if name == key]
        container[key] = copy.deepcopy(random.choice([*alike, *ODD]))
    elif how == "move":
        container, key = (
            random.choice([at for at in widgets if TYPES[at["type"]].container]),
            "children",
        )
        container[key] = [copy.deepcopy(widget), *copy.deepcopy(random.sample(widgets, 1))]
    elif how == "type":
        container, key = widget, "type"
        widget[key] = random.choice([*TYPES])
    else:
        container, key = random.choice(
            [each for each in everywhere if type(each[0][each[1]]) is str]
        )
        at = random.randint(0, len(container[key]))
        piece = random.choice([*"()[]{}.,-*/0 ", "${", " if ", "not "])
        container[key] = container[key][:at] + piece + container[key][at + random.randrange(3) :]
    return how, widget["type"], key, container[key]


def mutant(folder, page, random):
    layout = read(str(folder / f"{page}.yaml"), Assets()).data
    layout |= {"import": "parts.yaml", "root": {"type": f"{page}_page"}}
    return layout, mutate(layout, random)


@given(page=st.sampled_from(PAGES), seed=st.integers(0, 2**32))
def test_a_page(folder, page, seed):
    random = Random(seed)
    layout, change = mutant(folder, page, random)
    note(change)
    runs_or_is_refused(folder, layout, random)


@given(name=st.sampled_from(NAMES), seed=st.integers(0, 2**32))
def test_a_type(folder, name, seed):
    random, (nodes, _, data) = Random(seed), specimen(name)
    page = {"root": {"type": "panel", "children": nodes}}
    layout = {"state": {"data": data}, "components": {"page": page}, "root": {"type": "page"}}
    note(mutate(layout, random))
    runs_or_is_refused(folder, layout, random)


@given(pieces=st.lists(st.sampled_from(SELECTOR), max_size=5))
def test_a_selector(folder, pieces):
    children = [{"type": "button", "class": "a", "text": "A"}, {"type": "slider", "id": "b"}]
    root = {"type": "panel", "children": children}
    runs_or_is_refused(folder, {"styles": {"".join(pieces): {"width": 9}}, "root": root}, Random(0))


@given(pieces=st.lists(st.sampled_from(MARKUP), max_size=12), typewriter=st.sampled_from([0, 50]))
def test_markup(folder, pieces, typewriter):
    root = {"type": "text", "markup": True, "text": "".join(pieces), "typewriter": typewriter}
    runs_or_is_refused(folder, {"root": root}, Random(0))
