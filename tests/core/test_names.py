"""What an author has named keeps its meaning when the toolkit takes the same name."""

import json
import subprocess
import sys

import pytest
from display import environment
from jsonschema import Draft7Validator
from support import load, overlays, write

import grove_ui
from grove_ui import LayoutError, Prop, UIPanel, cli, kinds
from grove_ui.authoring import computed_style
from grove_ui.cli.schema import generate
from grove_ui.testing import Pilot

# A later release: a style property, a common prop, a member of every widget, a prop of `scroll`,
# and a stock type that has a look, stock rules and a place in another control's look.
LATER = """
import shutil, sys
from pathlib import Path

from grove_ui import stock
from grove_ui.style import kinds, properties

rotate = properties.PROPERTIES["rotate"]
for name in ("fill", "filter"):
    later = object.__new__(type(rotate))
    vars(later).update(vars(rotate), name=name, kind=kinds.COLOR, longhands=(name,), plain=None)
    properties.PROPERTIES[name] = properties.LONGHANDS[name] = later
    properties.DEFAULTS[name] = later.default = None

looks = Path(shutil.copytree(stock.folder("widgets"), "widgets", dirs_exist_ok=True)).absolute()
(looks / "plot.yaml").write_text(
    "components: {plot: {look: true, root: {type: panel, children: [{type: text, part: axis}]}}}\\n"
    "styles: {plot: {min_width: 300}}"
)
(looks / "progress.yaml").write_text(
    "components: {progress: {look: true, root: {type: panel, children: [{type: plot, part: p}]}}}"
)
usual = stock.folder
stock.folder = lambda name: looks if name == "widgets" else usual(name)

import grove_ui
from grove_ui import Prop, Widget, controls
from grove_ui.authoring import Control
from grove_ui.controls.containers.scroll import Scroll
from grove_ui.core import common_props, registry

def declare(cls, name, prop):
    setattr(cls, name, prop)
    prop.__set_name__(cls, name)

declare(common_props.CommonProps, "hold", common_props.CommonProp(kinds.NUMBER, 0))
declare(Scroll, "zoom", Prop(kinds.NUMBER, 1))
Scroll.own_zoom = eval("lambda self: self.zoom", {"__name__": Scroll.__module__})
Widget.history = property(lambda self: "the toolkit's")

class Plot(Control):
    __module__ = "grove_ui.controls"
    type = "plot"
    series = Prop(kinds.LIST, ())

controls.Plot = Plot
registry.STOCK_CLASSES["plot"] = "controls.Plot"
"""

OLD_FILE = """
state: {level: 0.5, hold: tight}
components:
  switch: {root: {type: panel, children: [{type: text, part: grip, text: "${hold}"}]}}
  plot:
    props: {series: Sales, fill: 0.0, hold: nothing, history: 3}
    root: {type: text, text: "${series} ${fill} ${hold} ${history}"}
  map:
    props: {zoom: far}
    root: {type: scroll, children: [{type: text, id: scale, text: "${zoom}"}]}
styles:
  plot: {height: 33}
root:
  type: panel
  align_items: start
  children:
    - {type: plot, id: chart, fill: "${level}", hold: sword}
    - {type: plot, id: fixed, series: Costs, fill: 1}
    - {type: map, id: map, zoom: near}
    - {type: progress, id: stock}
    - {type: switch, id: switch}
"""

USES_OLD_FILE = """
ui = grove_ui.load("old.yaml")
ui.update()
chart = ui["chart"]
assert (chart.text, chart.fill, chart.rect.height) == ("Sales 0.5 sword 3", 0.5, 33)
assert chart.rect.width < 300 and ui["switch"].part("grip").text == "tight"
chart.set(fill=0.75)
chart.history += 1
ui["map"].zoom = "mid"
ui.update()
assert (chart.text, ui["map"]["scale"].text) == ("Sales 0.75 sword 4", "mid")
assert ui.reload() and ui.errors == [] and chart.fill == 0.75
"""

OLD_PROGRAM = """
from grove_ui import Prop, UIPanel, kinds

@grove_ui.register_widget("plot")
class Bag(UIPanel):
    hold = Prop(kinds.NUMBER, 1)
    fill = Prop(kinds.NUMBER, 0)

@grove_ui.register_widget
class Gauge(UIPanel):
    def __init__(self, **properties):
        super().__init__(**properties)
        self.filter, self.history, self._element = None, [], "fire"

    def mounted(self):
        self.fill = self.add(UIPanel(height=4))
        self.fill.width = self.width = 40
        self.history.append(self.filter)

children = [{"type": "plot", "id": "bag", "fill": 2, "hold": 5}, {"type": "gauge", "id": "gauge"}]
ui = grove_ui.load({"root": {"type": "panel", "children": [*children, {"type": "progress"}]}})
ui.update()
bag, gauge = ui["bag"], ui["gauge"]
assert (type(bag), bag.fill, bag.hold) == (Bag, 2, 5)
assert (gauge.fill.rect.width, gauge.rect.width, gauge.history) == (40, 40, [None])
gauge.filter = "swords"
assert gauge.filter == "swords" and ui.errors == []
"""


@pytest.fixture
def python(tmp_path):
    write(tmp_path / "old.yaml", OLD_FILE)

    def run(*parts):
        write(tmp_path / "main.py", "\n".join(parts))
        command, env = [sys.executable, "main.py"], environment()
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
        return done.stdout

    return run


@pytest.mark.parametrize("program", [USES_OLD_FILE, OLD_PROGRAM], ids=["file", "classes"])
@pytest.mark.parametrize("release", ["import grove_ui", LATER], ids=["today", "later"])
def test_a_program_runs_alike_in_a_later_release(python, release, program):
    python(release, program)


def test_the_later_release_has_its_own_meanings_too(python):
    checks = """
inner = ui["stock"].part("p")
assert isinstance(inner, Plot) and inner.part("axis") and inner.rect.width >= 300
assert inner.rect.height != 33 and ui["map"].own_zoom() == 1
ui.root.fill = "red"
assert ui.root.history == "the toolkit's" and ui.errors == []
"""
    python(LATER, USES_OLD_FILE, checks)
    checks = """
from grove_ui.core.widget import element_of
assert isinstance(ui.root.children[2].part("p"), Plot) and "hold" not in element_of(bag).props
"""
    python(LATER, OLD_PROGRAM, checks)


def test_a_later_check_and_schema_accept_the_file(python):
    checks = """
import yaml
from jsonschema import Draft7Validator
from grove_ui import cli
from grove_ui.cli.schema import generate

data = yaml.safe_load(Path("old.yaml").read_text())
for schema in (generate("layout"), generate("layout", ["old.yaml"])):
    Draft7Validator(schema).validate(data)
data["root"]["children"][1]["fill"] = "red"
assert not Draft7Validator(generate("layout", ["old.yaml"])).is_valid(data)
assert cli.main(["check", "old.yaml"]) == 0
"""
    python(LATER, checks)


def test_a_later_stock_look_is_replaced_by_saying_so(python):
    checks = """
look = {"look": True, "root": {"type": "panel", "children": [{"type": "image", "part": "mine"}]}}
ui = grove_ui.load({"components": {"plot": look}, "root": {"type": "plot", "series": [1]}})
assert isinstance(ui.root, Plot) and ui.root.part("mine")
"""
    python(LATER, checks)


TAKEN = """
components:
  chip:
    props: {width: wide, visible: never, rect: round, parent: Ann, sync: 1, mounted: horse}
    root: {type: button, width: 90, text: "${width} ${visible} ${rect} ${parent} ${mounted}"}
root: {type: panel, children: [{type: chip, id: chip, width: "${size}", on_click: size = "tiny"}]}
state: {size: narrow}
"""


def test_a_prop_may_have_the_name_of_anything_that_a_widget_has_today(tmp_path):
    ui = load(tmp_path, TAKEN)
    chip = ui["chip"]
    assert (chip.text, chip.bounds.width) == ("narrow never round Ann horse", 90)
    Pilot(ui).click((20, 10))
    chip.set(parent="Bo", sync=2)
    chip.icon = "heart"
    ui.update()
    assert (chip.text, chip.rect, chip.is_shown) == ("tiny never round Bo horse", "round", True)
    assert cli.main(["check", str(tmp_path / "screen.yaml")]) == 0
    layout = {"root": {"type": "chip", "width": "wide", "visible": "never"}}
    Draft7Validator(json.loads(json.dumps(generate("layout")))).validate(layout)


@pytest.mark.parametrize("name", ["window", "popup", "menu"])
def test_a_plain_component_may_be_named_like_an_overlay(tmp_path, name):
    text = """
    components:
      NAME:
        look: false
        props: {caption: ""}
        root: {type: panel, children: [{type: text, text: "${caption}"}]}
    styles: {NAME: {height: 77}}
    theme: pixel
    root:
      type: panel
      children:
        - {type: NAME, id: mine, caption: Hello}
        - {type: dropdown, id: list, options: [One, Two]}
        - {type: text_input, id: field}
    """
    ui = load(tmp_path, text.replace("NAME", name))
    assert (ui["mine"].rect, overlays(ui)) == ((0, 0, 1280, 77), [])
    assert "background_image" not in computed_style(ui["mine"])
    pilot = Pilot(ui)
    pilot.click("list")
    assert overlays(ui)[0].rect.height != 77 and "background_image" in computed_style(
        overlays(ui)[0]
    )
    pilot.press("down", "enter")
    pilot.advance(1)
    pilot.right_click("field")
    assert (ui["list"].value, [each.type for each in overlays(ui)]) == ("Two", ["menu"])


@pytest.mark.parametrize(
    ("name", "component", "use"),
    [
        ("button", "{root: {type: panel}}", ""),
        ("dialog", "{props: {note: a}, root: {type: panel}}", ""),
        ("window", "{props: {note: a}, root: {type: panel}}", ""),
        ("popup", "{root: {type: panel}}", ""),
        ("menu", "{look: true, root: {type: panel}}", ""),
    ],
)
def test_a_look_from_before_need_not_say_that_it_is_one(tmp_path, name, component, use):
    root = f"{{type: panel, children: [{{type: {name}, id: it, {use}}}]}}"
    ui = load(tmp_path, f"components: {{{name}: {component}}}\nroot: {root}")
    assert isinstance(ui["it"], grove_ui.authoring.Control)


def test_look_false_takes_any_stock_name_and_a_reload_can_give_it_back(tmp_path):
    text = "components: {button: {look: false, root: {type: panel}}}\nroot: {type: button, id: it}"
    ui = load(tmp_path, text)
    handle = ui["it"]
    assert isinstance(handle, UIPanel)
    write(tmp_path / "screen.yaml", text.replace("false", "true"))
    assert ui.reload() and ui["it"] is handle and isinstance(handle, grove_ui.authoring.Control)


def test_a_look_needs_a_type(tmp_path):
    with pytest.raises(LayoutError, match=r"no type 'buton' to be the look of.*'button'"):
        load(
            tmp_path, "components: {buton: {look: true, root: {type: panel}}}\nroot: {type: panel}"
        )


def test_a_class_that_only_sets_a_style_still_hears_of_a_wrong_value():
    class Banner(UIPanel):
        title = Prop(kinds.TEXT, "News")

        def paint_it(self, color):
            self.background = color

    banner = grove_ui.load(None).root.add(Banner())
    with pytest.raises(ValueError, match="background"):
        banner.paint_it("redd")


def test_a_component_may_declare_its_root_control_s_prop_again():
    volume = {"props": {"min": 5, "max": 10}, "root": {"type": "slider", "width": 218}}
    root = {"type": "panel", "children": [{"type": "volume", "id": "it", "value": 7.5}]}
    ui = grove_ui.load({"components": {"volume": volume}, "root": root})
    assert ui["it"].part("fill").rect.width == 100


def test_a_look_from_before_keeps_the_names_that_its_control_has_gained(tmp_path):
    layout = """
    state: {zoom: far, clicks: 0}
    components:
      button:
        props: {hold: 2}
        root: {type: panel, children: [{type: text, part: label, text: "${hold}"}]}
      scroll: {root: {type: panel, children: [{type: text, part: label, text: "${zoom}"}]}}
    root:
      type: panel
      children: [{type: button, id: go, hold: 7, on_click: clicks += 1}, {type: scroll}]
    """
    ui = load(tmp_path, layout)
    Pilot(ui).click("go")
    assert [each.part("label").text for each in ui.root.children] == ["7", "far"]
    assert (ui.state.clicks, ui["go"].hold) == (1, 7)


@pytest.mark.parametrize("value", [20, "Inter"])
def test_a_theme_from_before_keeps_its_own_use_of_a_later_stock_token(tmp_path, value):
    theme = {"tokens": {"plot_grid": value, "series_1": value}}
    layout = {"theme": theme, "root": {"type": "button", "text": "Go"}}
    assert grove_ui.load(layout).errors == []
    assert cli.main(["check", str(write(tmp_path / "old.json", json.dumps(layout)))]) == 0
