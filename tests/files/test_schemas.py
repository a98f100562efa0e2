import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft7Validator
from support import write

from grove_ui import stock
from grove_ui.cli.schema import KINDS, generate
from grove_ui.core.registry import TYPES
from grove_ui.document.assets import Assets
from grove_ui.document.reading import parse, read
from grove_ui.document.source import Source
from grove_ui.document.validate import published, read_valid
from grove_ui.errors import LayoutError
from grove_ui.style.properties import PROPERTIES
from grove_ui.templates.compiler import compile_file


def accepts(text, schema=None):
    data = parse(Source("a.yaml", content=text)).data
    return Draft7Validator(schema or published("layout")).is_valid(data)


def test_the_published_schemas_match_the_declarations(tmp_path):
    # In another process, where no test has registered a widget.
    subprocess.run([sys.executable, "-m", "grove_ui", "schema", "--into", tmp_path], check=True)
    for kind in KINDS:
        fresh = json.loads((tmp_path / f"{kind}.schema.json").read_bytes())
        assert fresh == published(kind), "run: python -m grove_ui schema --into schemas"
        Draft7Validator.check_schema(fresh)


def test_every_property_is_explained():
    definitions = published("layout")["definitions"]
    assert all(definitions[f"style.{name}"]["description"] for name in PROPERTIES)
    assert definitions["style.flex_direction"]["default"] == "column"
    assert definitions["type.slider"]["properties"]["step"]["description"]


@pytest.mark.parametrize(("folder", "kind"), [("themes", "theme"), ("widgets", "layout")])
def test_the_stock_files_are_accepted(folder, kind):
    paths = sorted(stock.folder(folder).glob("*.yaml"))
    assert paths
    for path in paths:
        assert read_valid(path, published(kind)).data == read(str(path), Assets()).data


@pytest.mark.parametrize(
    "widget",
    [
        "{text: Hi}",
        "{type: text, txet: Hi}",
        "{type: text, src: a.png}",
        "{type: text, text: [a]}",
        "{type: text, bind: a}",
        "{type: text, children: [{type: text}]}",
        "{type: panel, width: wide}",
        "{type: panel, width: -1}",
        "{type: panel, padding: [1, 2, 3, 4, 5]}",
        "{type: panel, display: block}",
        "{type: panel, visible: maybe}",
        "{type: panel, on_clik: go}",
        "{type: panel, for: items}",
        "{type: slot, width: 1}",
        "{type: slider, min: low}",
    ],
)
def test_wrong_widgets_are_rejected(widget):
    assert accepts("root: {type: panel, children: [{type: text}]}")
    assert not accepts(f"root: {{type: panel, children: [{widget}]}}")


@pytest.mark.parametrize(
    "text",
    [
        "rot: {}",
        "version: 2",
        "theme: drak",
        "styles: {.a: {gpa: 1}}",
        "styles: {.a: {gap: '${a}'}}",
        "animations: {a: {to: {opcity: 1}}}",
        "components: {a: {props: {}}}",
        "components: {a: {props: {b: {type: numbr}}, root: {type: panel}}}",
    ],
)
def test_wrong_sections_are_rejected(text):
    assert not accepts(text)


def test_a_projects_schema_knows_its_components(tmp_path):
    text = "components: {card: {props: {size: 1}, events: [pick], root: {type: panel}}}"
    schema = generate("layout", [write(tmp_path / "card.yaml", text)])
    assert accepts("root: {type: card, size: 2, on_pick: go, gap: 1}", schema)
    for wrong in "{type: card, size: big}", "{type: card, szie: 1}", "{type: crad}":
        assert not accepts(f"root: {wrong}", schema)


STOCK_TYPES = [name for name in TYPES if f"type.{name}" in published("layout")["definitions"]]
VALUES = [
    *(None, True, 0, 1, -1, 2.5, 700, "", "2", "2.5", "12px", "50%", "1s", "auto", "none", "red"),
    *("center", "row", "1 2", "$accent", "${a}", "a ${b}", "true", "1fr 2fr", [], [1], [1, 2]),
    *([1, "${a}", 3], ["a", "b"], [1, 2, 3], ["1", 2, 3], [None], {}, {"a": 1}, {"label": "a"}),
]


def test_a_font_size_may_be_a_percentage():
    assert accepts("root: {type: text, font_size: 50%}", published("layout"))


@given(st.data())
def test_what_loads_is_accepted(data):
    name = data.draw(st.sampled_from(STOCK_TYPES))
    key = data.draw(st.sampled_from([*TYPES[name].props]) | st.sampled_from([*PROPERTIES]))
    validator = Draft7Validator(published("layout"))
    for value in data.draw(st.lists(st.sampled_from(VALUES), min_size=6, max_size=6)):
        layout = {"root": {"type": name, key: value}}
        try:
            compile_file(layout, Assets(), TYPES)
        except LayoutError:
            continue
        assert validator.is_valid(layout), layout


def test_a_config_is_checked_with_positions(tmp_path):
    path = write(tmp_path / "config.yaml", "window:\n  titel: A\n  width: wide\n  title: 1.10")
    with pytest.raises(LayoutError) as caught:
        read_valid(path, published("config"))
    first, second = caught.value.diagnostics
    assert (first.line, first.column, second.line, second.column) == (2, 3, 3, 10)
    assert "'title'" in first.message
    assert "whole number" in second.message
    write(path, "window: {title: 1.10}")
    assert read_valid(path, published("config")).data == {"window": {"title": "1.10"}}
    with pytest.raises(LayoutError, match="finite"):
        read_valid({"rendering": {"scale": float("nan")}}, published("config"))
