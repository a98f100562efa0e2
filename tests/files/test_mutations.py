"""Whatever is done to a valid layout, it loads or raises LayoutError."""

import copy
import json

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import grove_ui

LAYOUT = """\
version: 1
theme: {extends: dark, tokens: {edge: "#345"}}
import: [parts.yaml]
state:
  items: [{id: 1, name: Rope}, {id: 2, name: Lamp}]
  volume: 0.5
styles:
  .card: &card {background: $surface, padding: [4, 8], border_color: $edge}
  "#play:hover": {scale: 1.05, transition: scale 0.2s}
animations:
  throb: {from: {opacity: 0}, to: {opacity: 1}}
components:
  entry:
    props: {item: {type: any}, size: {type: number, default: 64}, caption: ""}
    state: {flipped: false}
    events: [pick]
    root:
      type: panel
      width: ${size}
      on_click: emit("pick", item)
      children:
        - {type: slot, name: footer, children: [{type: text, text: "${caption}"}]}
root:
  <<: *card
  type: panel
  class: [card]
  children:
    - type: entry
      for: item in items
      key: item.id
      item: ${item}
      on_pick: [volume = 0]
      children: [{type: text, slot: footer, text: 007}]
    - {type: image, src: face.png, if: volume > 0, animation: throb 1s}
    - {type: slider, id: volume, bind: volume, min: 0, max: 1}
    - {type: button, id: play, text: Play, on_click: start}
"""
PIECES = [*"{}[]:,#&*!|>'\"%@`$?-\\\n\t 09.\0é\u2028", "${", "<<: ", "*card", "---\n", ": ", "\n  "]
WORDS = "type panel entry slot root children if for id class text import props default ${ $ .. \0"
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.sampled_from([0, -1, 10**30, 10**400, 1e308, float("nan"), "", "\ud800", *WORDS.split()]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(WORDS.split()), inner)
    ),
    max_leaves=4,
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mutations")
    Image.new("RGB", (2, 2)).save(folder / "face.png")
    (folder / "parts.yaml").write_text("styles: {text: {opacity: 1}}")
    assert loads(folder / "screen.yaml", LAYOUT)
    return folder


def loads(path, text):
    path.write_text(text, encoding="utf-8")
    try:
        ui = grove_ui.load(path)
    except grove_ui.LayoutError as error:
        assert error.diagnostics
        assert all(each.line >= 1 and each.column >= 1 and str(each) for each in error.diagnostics)
        return False
    ui.update(0)
    ui.close()
    return True


def places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


EDIT = st.tuples(st.floats(0, 1), st.integers(0, 6), st.sampled_from(["", *PIECES]))


@given(st.lists(EDIT, min_size=1, max_size=3), st.sampled_from(["yaml", "json"]))
def test_any_edit_of_the_text(folder, edits, suffix):
    text = LAYOUT if suffix == "yaml" else json.dumps(yaml.safe_load(LAYOUT), indent=1)
    for where, removed, inserted in edits:
        at = int(where * len(text))
        text = text[:at] + inserted + text[at + removed :]
    loads(folder / f"screen.{suffix}", text)


@given(st.data())
def test_any_edit_of_the_tree(folder, data):
    tree = yaml.safe_load(LAYOUT)
    for _ in range(data.draw(st.integers(1, 2))):
        everywhere = [*places(tree)]
        container, key = data.draw(st.sampled_from(everywhere))
        other, other_key = data.draw(st.sampled_from(everywhere))
        container[key] = copy.deepcopy(data.draw(VALUES | st.just(other[other_key])))
    loads(folder / "screen.json", json.dumps(tree))
