import copy
import json
import pickle
from dataclasses import dataclass

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import load, write

import grove_ui

SCREEN = """
    state:
      player: {name: Ada, hp: 80}
      volume: 0.5
      items: [{id: 1, name: Rope}, {id: 2, name: Lamp}]
    root:
      type: panel
      children:
        - {type: text, id: health, text: "${player.name} has ${player.hp}"}
        - type: panel
          id: bag
          children:
            - {type: text, for: item in items, key: item.id, text: "${item.name}"}
"""


def edit(ui, tmp_path, *changes):
    text = SCREEN
    for old, new in changes:
        text = text.replace(old, new)
    write(tmp_path / "screen.yaml", text)
    ui.reload()
    ui.update(0)
    assert ui.errors == []


def test_writes_show_in_the_next_frame(tmp_path):
    ui = load(tmp_path, SCREEN)
    lamp = ui["bag"].children[1]
    ui.state.player.hp -= 10
    ui.state["player"]["name"] = "Bo"
    ui.state.items.remove(ui.state.items[0])
    ui.update(0)
    assert ui["health"].text == "Bo has 70"
    assert ui["bag"].children == [lamp]


def test_the_mapping_given_to_load_stays_live_both_ways(tmp_path):
    data = {"n": 1}
    ui = load(tmp_path, "root: {type: text, id: a, text: '${n}', on_click: n += 1}", state=data)
    data["n"] = 5
    ui.update(0)
    assert ui["a"].text == "5"
    data["n"] = 7
    ui["a"].emit("click")
    assert data == {"n": 8}
    ui.state.n = 2
    ui.update(0)
    assert (data, ui["a"].text) == ({"n": 2}, "2")
    with pytest.raises(TypeError, match="takes a mapping"):
        grove_ui.load(tmp_path / "screen.yaml", state=object())


def test_a_key_wins_over_a_method(tmp_path):
    state = load(tmp_path, SCREEN).state
    assert state.items is state["items"]
    assert state.get("volume") == 0.5
    assert list(state.player.items()) == [("name", "Ada"), ("hp", 80)]
    with pytest.raises(AttributeError, match="did you mean 'volume'"):
        _ = state.volum


def test_own_state_passes_for_plain_data(tmp_path):
    state = load(tmp_path, SCREEN).state
    assert state.player == {"name": "Ada", "hp": 80}
    assert json.loads(json.dumps(state.items)) == state.items
    data = grove_ui.plain(state)
    assert data == state == dict(state)
    assert (type(data), type(data["items"]), type(data["items"][0])) == (dict, list, dict)
    for twin in copy.deepcopy(state), pickle.loads(pickle.dumps(state)):
        assert twin == state
        twin.player.hp = 0
        assert state.player.hp == 80


def test_a_reload_keeps_values_and_takes_the_edited_ones(tmp_path):
    ui = load(tmp_path, SCREEN)
    player = ui.state.player
    player.hp, player.name, ui.state.volume, ui.state.score = 1, "Bo", 0.9, 7
    edit(ui, tmp_path, ("hp: 80", "hp: 90, mp: 5"))
    assert ui.state.player is player
    assert player == {"name": "Bo", "hp": 90, "mp": 5}
    assert (ui.state.volume, ui.state.score) == (0.9, 7)
    assert ui["health"].text == "Bo has 90"


def test_a_reload_leaves_the_programs_objects_alone(tmp_path):
    @dataclass
    class Player:
        name: str = "Cy"
        hp: int = 3

    ui = load(tmp_path, SCREEN, state={"volume": 1})
    ui.state.player, ui.state.items = player, items = Player(), []
    edit(ui, tmp_path, ("hp: 80", "hp: 90"), ("Rope", "Rod"), ("0.5", "0.6"))
    ui.reload(reset=True)
    assert ui.state.player is player
    assert ui.state.items is items
    assert (player.hp, ui.state.volume) == (3, 1)


def test_a_reset_goes_back_to_the_file(tmp_path):
    ui = load(tmp_path, SCREEN)
    initial = grove_ui.plain(ui.state)
    ui.state.player.hp = ui.state.player.extra = 1
    ui.state.items.clear()
    del ui.state.volume
    ui.reload(reset=True)
    ui.update(0)
    assert ui.state == initial
    assert len(ui["bag"].children) == 2


def test_a_components_state_is_merged_for_each_instance(tmp_path):
    text = """
        components:
          counter:
            state: {n: 0, step: 1}
            root: {type: text, text: "${n} by ${step}", on_click: n += step}
        root:
          type: panel
          children: [{type: counter, id: a}, {type: counter, id: b}]
    """
    ui = load(tmp_path, text)
    grove_ui.testing.Pilot(ui).click("a")
    write(tmp_path / "screen.yaml", text.replace("step: 1", "step: 5"))
    ui.reload()
    ui.update(0)
    assert [ui["a"].text, ui["b"].text] == ["1 by 5", "0 by 5"]


_KEYS = st.sampled_from(["a", "b", "items"])
_DATA = st.recursive(
    st.sampled_from([0, 1, 1.0, True, "x", None]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(_KEYS, inner),
    max_leaves=5,
)


@given(st.lists(st.dictionaries(_KEYS, _DATA), min_size=1, max_size=5))
def test_untouched_state_follows_any_series_of_edits(bench, versions):
    b = bench()
    for version in versions:
        b.reactor.scope.merge(version)
        assert repr(grove_ui.plain(b.state)) == repr(version)


def test_a_state_with_a_key_named_items_can_be_saved(tmp_path):
    state = load(tmp_path, "state: {items: [{items: 3}], keys: 1}\nroot: {type: panel}").state
    assert json.loads(json.dumps(grove_ui.plain(state))) == {"items": [{"items": 3}], "keys": 1}
    assert state.items[0].items == 3
    del state["items"]
    assert list(state.items()) == [("keys", 1)]
