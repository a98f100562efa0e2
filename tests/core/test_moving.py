"""A widget that gets another parent, or whose parent gets another type, is as if loaded so."""

import json
from itertools import permutations

import pytest
from support import write

import grove_ui

CONTAINERS = ["panel", "scroll", "split", "tabs", "dock", "button"]
A, B = ({"type": "text", "id": name, "title": name, "text": name} for name in "ab")


def box(kind, *children, id="box"):
    return {"type": kind, "id": id, "height": 200, "children": children}


def saved(tmp_path, *children):
    layout = {"root": {"type": "panel", "children": children}}
    return write(tmp_path / "screen.json", json.dumps(layout))


def seen(ui, *names):
    ui.update(1)
    assert not ui.errors
    return [(ui[name].is_shown, ui[name].rect) for name in names]


@pytest.mark.parametrize(("old", "new"), [*permutations(CONTAINERS, 2)])
def test_children_with_ids_outlast_a_change_of_their_parents_type(tmp_path, old, new):
    ui = grove_ui.load(saved(tmp_path, box(old, A, B)))
    ui.update(0)
    handle, path = ui["a"], saved(tmp_path, box(new, A, B))
    assert ui.reload()
    assert seen(ui, "a", "b") == seen(grove_ui.load(path), "a", "b")
    assert ui["a"] is handle


@pytest.mark.parametrize("by_python", [False, True])
@pytest.mark.parametrize(("old", "new"), [*permutations(["panel", "split", "tabs", "dock"], 2)])
def test_what_a_container_has_set_does_not_follow_a_child_out(tmp_path, old, new, by_python):
    ui = grove_ui.load(saved(tmp_path, box(old, A, B), box(new, id="other")))
    ui.update(0)
    path = saved(tmp_path, box(old, A), box(new, B, id="other"))
    if by_python:
        ui["other"].add(ui["b"])
    else:
        ui.reload()
    assert seen(ui, "b") == seen(grove_ui.load(path), "b")


@pytest.mark.parametrize("new", ["scroll", "panel"])
def test_a_list_with_an_id_can_become_another_container(tmp_path, new):
    rows = {"type": "text", "for": "i in range(3)", "text": "${i}"}
    ui = grove_ui.load(saved(tmp_path, box("list", rows)))
    ui.update(0)
    saved(tmp_path, box(new, rows))
    assert ui.reload()
    assert [row.text for row in ui["box"].children] == ["0", "1", "2"]
