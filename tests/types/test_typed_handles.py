"""`get`, the stock classes, declared events, and misspelt properties at run time."""

import runpy
import subprocess
import sys
from pathlib import Path

import pytest

import grove_ui
from grove_ui import Button, HandlerProp, Slider, UIPanel
from grove_ui.core.registry import STOCK_CLASSES, TYPES

ROOT = Path(__file__).parents[2]


@pytest.fixture
def ui():
    card = {"props": {"heading": ""}, "root": {"type": "panel"}}
    card["root"]["children"] = [{"type": "slider", "id": "inner"}]
    children = [{"type": "button", "id": "go"}, {"type": "card", "id": "card"}]
    layout = {"components": {"card": card}, "root": {"type": "panel", "children": children}}
    with grove_ui.load(layout) as ui:
        yield ui


def test_get_gives_a_widget_of_the_class_or_says_what_it_is(ui):
    assert ui.get("go", Button) is ui["go"]
    assert ui.get("card", UIPanel).get("inner", Slider) is ui["card"]["inner"]
    with pytest.raises(TypeError, match="<button #go> is a Button, not a Slider"):
        ui.get("go", Slider)
    with pytest.raises(KeyError, match="did you mean 'card'"):
        ui.get("crad", UIPanel)


def test_each_stock_class_is_an_attribute_of_the_package():
    for name in STOCK_CLASSES:
        cls = TYPES[f"stock:{name}"].cls
        assert getattr(grove_ui, cls.__name__) is cls
        assert cls.__name__ in dir(grove_ui)


def test_a_stock_class_is_imported_only_when_it_is_asked_for():
    script = """if True:
        import sys, grove_ui
        assert "grove_ui.core" not in sys.modules
        grove_ui.Slider
        assert "grove_ui.controls.lists.table" not in sys.modules"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_generated_types_are_fresh():
    for path, text in runpy.run_path(str(ROOT / "tools/write_types.py"))["files"]().items():
        assert path.read_text(encoding="utf-8") == text, "run: python tools/write_types.py"


def test_checkers_can_see_each_stock_event():
    """They cannot see one that is only named in `events`."""
    for name in STOCK_CLASSES:
        widget_type = TYPES[f"stock:{name}"]
        for event in set(widget_type.events) - {*TYPES["panel"].events, "change", "commit"}:
            assert getattr(widget_type.cls, f"on_{event}").doc, f"use HandlerProp: {name}, {event}"


def test_a_handler_prop_declares_its_event():
    class Tank(UIPanel):
        events = ("full",)
        on_empty = HandlerProp("It has run dry.")

    heard = []
    tank = Tank(on_full=lambda: heard.append("full"))
    tank.on_empty = lambda event: heard.append(event.name)
    with grove_ui.load({"root": {"type": "panel"}}) as ui:
        ui.root.add(tank).emit("empty")
        tank.emit("full")
    assert heard == ["empty", "full"] and Tank.events == ("full", "empty")


@pytest.mark.parametrize(
    ("id", "typed", "meant"),
    [
        ("go", "txet", "text"),
        ("go", "Text", "text"),
        ("go", "textt", "text"),
        ("go", "colour", "color"),
        ("go", "visable", "visible"),
        ("go", "widht", "width"),
        ("go", "backgroundColor", "background_color"),
        ("go", "onclick", "on_click"),
        ("go", "on_clik", "on_click"),
        ("card", "heeding", "heading"),
    ],
)
def test_a_near_miss_of_a_property_raises_each_time(ui, id, typed, meant):
    for _ in range(2):
        with pytest.raises(AttributeError, match=f"no property '{typed}'; did you mean '{meant}'"):
            setattr(ui[id], typed, "a")
    assert not hasattr(ui[id], typed)


def test_a_programs_own_attributes_are_kept(ui):
    names = "data tile item index idx weight tip map test texts scaled color2 pending _txet label"
    for name in names.split():
        setattr(ui["go"], name, name)
        assert getattr(ui["go"], name) == name


def test_a_class_may_call_its_own_attributes_anything():
    class Tile(UIPanel):
        colour: str

        def __init__(self):
            super().__init__()
            self.widht = 3

    tile = Tile()
    tile.colour, tile.widht = "red", 4
    assert (tile.colour, tile.widht) == ("red", 4)
