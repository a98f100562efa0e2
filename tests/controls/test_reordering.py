from collections import deque
from dataclasses import dataclass

import pytest
from hypothesis import given
from hypothesis import strategies as st

import grove_ui
from grove_ui.access.outline import outline
from grove_ui.authoring import has_state
from grove_ui.input.events import PointerButton, PointerMove
from grove_ui.testing import Pilot


def play(root, state, size=(300, 300), **options):
    ui = grove_ui.load({"root": root}, state=state, size=size, **options)
    return ui, ui["it"], Pilot(ui)


def rows(loop="item in items", text="${item}", **row):
    return [{"type": "text", "for": loop, "text": text, "height": 30, **row}]


def a_list(items, children=None, **more):
    root = {"type": "list", "id": "it", "reorderable": True, "children": children or rows()}
    return play(root | more, {"items": items})


def a_tree(nodes, **more):
    root = {"type": "tree", "id": "it", "nodes": "${nodes}", "reorderable": True}
    return play(root | more, {"nodes": nodes})


def forest():
    return [
        {"text": "Arms", "open": True, "children": ["Axe", "Bow"]},
        {"text": "Food", "children": ["Pie"]},
        "Rope",
    ]


def shape(nodes):
    return " ".join(
        each if isinstance(each, str) else f"{each['text']}({shape(each['children'])})"
        for each in nodes
    )


def point(row, down, across=0.5):
    x, y, width, height = row.rect
    return x + width * across, y + height * down


def mark(control):
    part = control.part("mark")
    return part if part and part.is_mounted else None


def said(ui):
    items = (item for top in outline(ui) for item in top.walk())
    return [item.name for item in items if item.role in ("status", "alert")]


def test_a_row_is_dropped_where_the_mark_is_and_that_can_be_undone():
    items = list("abcd")
    ui, control, pilot = a_list(items)
    pilot.drag(control.children[0], to := point(control.children[2], 0.8), release=False)
    assert (mark(control).rect.y, items, said(ui)) == (90, list("abcd"), ["Before d"])
    assert has_state(control.children[0], "lifted")
    pilot.send(PointerButton(*to, down=False))
    assert (items, control.value, mark(control)) == (list("bcad"), "a", None)
    assert not any(has_state(row, "lifted") for row in control.children)
    pilot.press("ctrl+z")
    assert items == list("abcd")
    pilot.press("ctrl+y")
    assert [row.text for row in control.children] == list("bcad")


def test_a_list_is_fixed_by_default_and_a_drop_in_place_or_outside_is_nothing():
    items = list("abc")
    ui, control, pilot = a_list(items, reorderable=False)
    pilot.drag(control.children[0], control.children[2])
    control.reorderable = True
    pilot.drag(control.children[1], point(control.children[1], 0.9))
    pilot.drag(control.children[1], (400, 10))
    pilot.drag(control.children[1], point(control.children[2], 0.9), release=False)
    pilot.press("escape")
    assert (items, mark(control), ui.history.can_undo) == (list("abc"), None, False)


@given(st.sets(st.integers(0, 6), min_size=1), st.integers(0, 6), st.sampled_from([list, deque]))
def test_the_selected_rows_move_together(chosen, below, kind):
    items, heard = kind(range(7)), []
    ui, control, pilot = a_list(items, selection="multiple", value=sorted(chosen))
    control.on("move", lambda event: heard.append(event.value))
    pilot.drag(point(control.children[min(chosen)], 0.5, 0.1), point(control.children[below], 0.9))
    before = [n for n in range(below + 1) if n not in chosen]
    after = [n for n in range(below + 1, 7) if n not in chosen]
    assert list(items) == [*before, *sorted(chosen), *after]
    assert control.value == sorted(chosen)
    for move in heard:
        assert (move.index, move.before) == (len(before), next(iter(after), None))
    ui.history.undo()
    assert list(items) == list(range(7))


def test_holding_a_row_at_the_edge_scrolls():
    items = list(range(100_000))
    _, control, pilot = a_list(items)
    pilot.drag(control.children[0], (150, 298), release=False)
    pilot.advance(1)
    assert control.scroll_y > 300 and 270 < mark(control).rect.y <= 300
    pilot.send(PointerButton(150, 298, down=False))
    assert items.index(0) == pytest.approx((control.scroll_y + 298) / 30 - 1, abs=1)


def test_a_finger_scrolls_unless_it_rests_first():
    items = list(range(30))
    _, control, pilot = a_list(items)
    pilot.swipe(control.children[3], point(control.children[1], 0.1), hold=0.3)
    assert items[:4] == [0, 3, 1, 2]
    pilot.swipe(control.children[5], control.children[1])
    assert items[:6] == [0, 3, 1, 2, 4, 5] and control.scroll_y > 0


@pytest.mark.parametrize("direction", ["ltr", "rtl"])
def test_a_grid_is_reordered_along_its_lines(direction):
    items = list("abcdefg")
    _, control, pilot = a_list(items, columns=3, direction=direction)
    to = point(control.children[5], 0.5, 0.9 if direction == "ltr" else 0.1)
    pilot.drag(control.children[0], to, release=False)
    assert mark(control).rect == (299 if direction == "ltr" else 1, 30, 0, 30)
    pilot.send(PointerButton(*to, down=False))
    assert items == list("bcdefag")
    pilot.press("alt+up")
    assert items == list("bcadefg")


@pytest.mark.parametrize(
    ("row", "down", "across", "expected"),
    [
        (0, 0.1, 0.5, "Rope Arms(Axe Bow) Food(Pie)"),
        (0, 0.5, 0.5, "Arms(Axe Bow Rope) Food(Pie)"),
        (0, 0.9, 0.5, "Arms(Rope Axe Bow) Food(Pie)"),
        (1, 0.6, 0.5, "Arms(Axe Rope Bow) Food(Pie)"),
        (2, 0.9, 0.5, "Arms(Axe Bow Rope) Food(Pie)"),
        (2, 0.9, 0.02, "Arms(Axe Bow) Rope Food(Pie)"),
        (3, 0.1, 0.5, "Arms(Axe Bow) Rope Food(Pie)"),
        (3, 0.5, 0.5, "Arms(Axe Bow) Food(Pie Rope)"),
    ],
)
def test_a_node_goes_between_rows_or_into_a_branch(row, down, across, expected):
    nodes = forest()
    ui, tree, pilot = a_tree(nodes)
    pilot.drag(tree.children[4], point(tree.children[row], down, across))
    assert (shape(nodes), tree.value) == (expected, "Rope")
    assert tree.children[tree.current_index].children[-1].text == "Rope"
    ui.history.undo()
    assert nodes == forest()


def test_a_branch_cannot_go_inside_itself_and_a_closed_one_springs_open():
    nodes = forest()
    _, tree, pilot = a_tree(nodes)
    pilot.drag(tree.children[0], tree.children[1], release=False)
    assert mark(tree) is None
    pilot.send(PointerMove(*point(tree.children[3], 0.5)))
    pilot.advance(1)
    pilot.send(PointerButton(*point(tree.children[4], 0.9), down=False))
    assert shape(nodes) == "Food(Pie Arms(Axe Bow)) Rope"


def test_alt_and_arrows_move_at_once():
    nodes = forest()
    _, tree, pilot = a_tree(nodes)
    pilot.click(tree.children[1])
    for key, expected in [
        ("up", "Arms(Axe Bow) Food(Pie) Rope"),
        ("down", "Arms(Bow Axe) Food(Pie) Rope"),
        ("left", "Arms(Bow) Axe Food(Pie) Rope"),
        ("down", "Arms(Bow) Food(Pie) Axe Rope"),
        ("right", "Arms(Bow) Food(Pie Axe) Rope"),
        ("up", "Arms(Bow) Food(Axe Pie) Rope"),
    ]:
        pilot.press(f"alt+{key}")
        assert (shape(nodes), tree.value) == (expected, "Axe")


@pytest.mark.parametrize(
    ("send", "lift", "drop", "cancel"),
    [("press", "ctrl+space", "enter", "escape"), ("pad", "x", "a", "b")],
)
def test_a_row_is_picked_up_and_placed(send, lift, drop, cancel):
    nodes = forest()
    ui, tree, pilot = a_tree(nodes)
    send, heard = getattr(pilot, send), []
    send("down", "down", lift, "down", cancel)
    assert (nodes, mark(tree), tree.value) == (forest(), None, "Axe")
    send(lift)
    for _ in range(3):
        send("down")
        heard += said(ui)
    assert heard == ["After Bow", "Before Food", "Into Food"]
    send(*["down"] * 4, *["up"] * 2, "right", drop)
    assert (shape(nodes), tree.value) == ("Arms(Bow) Food(Axe Pie) Rope", "Axe")


def test_the_program_refuses_places_or_moves_the_data_itself():
    nodes, heard = forest(), []
    ui, tree, pilot = a_tree(nodes, writes=False)
    tree.on("move_request", lambda event: event.value.parent is nodes[0] and event.refuse())
    tree.on("move", lambda event: heard.append(event.value))
    pilot.drag(tree.children[4], tree.children[1])
    assert heard == []
    pilot.drag(tree.children[2], tree.children[3])
    (move,) = heard
    assert (move.items, move.parent, move.index, move.before) == (("Bow",), nodes[1], 1, None)
    assert (move.origins, nodes, ui.history.can_undo) == (((nodes[0], 1),), forest(), False)


def test_payloads_come_in_between_rows_and_rows_go_out():
    tree = {"type": "tree", "id": "it", "nodes": "${nodes}", "reorderable": True, "accepts": "gem"}
    box = {"type": "panel", "height": 30, "background": "gray"}
    children = [
        tree | {"on_drop": "got = event.value"},
        box | {"id": "gem", "drag": "gem"},
        box | {"id": "mud", "drag": "mud"},
        box | {"id": "bin", "on_drop": "got = event.value"},
    ]
    ui, tree, pilot = play({"type": "panel", "children": children}, {"nodes": forest(), "got": 0})
    moves = []
    tree.on("drop", lambda event: moves.append((event.move.parent["text"], event.move.before)))
    pilot.drag("mud", tree.children[1])
    pilot.drag(tree.children[1], point(tree.children[2], 0.9))
    assert ui.state.got == 0
    pilot.drag("gem", point(tree.children[2], 0.1))
    assert (ui.state.got, moves) == ("gem", [("Arms", "Axe")])
    pilot.drag(tree.children[4], "bin")
    assert ui.state.got == "Rope"


@pytest.mark.parametrize(
    ("items", "loop", "cause"),
    [
        ([3, 1, 2], {"for": "item in sorted(items)"}, "a copy"),
        ([3, 1, 2], {"if": "item"}, "a copy"),
        ((3, 1, 2), {}, "a tuple"),
        (grove_ui.readonly([3, 1, 2]), {}, "read-only"),
    ],
)
def test_data_that_cannot_be_rearranged_is_reported(items, loop, cause):
    ui, control, _ = a_list(items, rows(**loop))
    Pilot(ui, strict=False).drag(control.children[0], point(control.children[2], 0.9))
    (error,) = ui.errors
    assert cause in str(error) and "writes: false" in str(error) and list(items) == [3, 1, 2]


def test_nodes_written_in_a_component_belong_to_each_instance():
    tree = {"type": "tree", "nodes": ["a", "b"], "reorderable": True}
    root = {
        "type": "panel",
        "children": [{"type": "own", "id": "it"}, {"type": "own", "id": "other"}],
    }
    ui = grove_ui.load({"components": {"own": {"root": tree}}, "root": root})
    Pilot(ui).press("tab", "alt+down")
    assert (list(ui["it"].nodes), list(ui["other"].nodes)) == (["b", "a"], ["a", "b"])


def test_a_move_and_its_undo_follow_the_programs_changes():
    items = [{"n": n} for n in range(5)]
    ui, control, pilot = a_list(items, rows("i, item in enumerate(items)", "${item.n}"))
    pilot.drag(control.children[1], (150, 200), release=False)
    items.insert(0, {"n": 9})
    pilot.advance(0.1)
    pilot.send(PointerButton(150, 200, down=False))
    assert [item["n"] for item in items] == [9, 0, 2, 3, 4, 1]
    del items[2]
    ui.history.undo()
    assert [item["n"] for item in items] == [9, 0, 1, 3, 4]
    pilot.drag(control.children[0], (150, 200), release=False)
    del items[0]
    pilot.advance(0.1)
    pilot.send(PointerButton(150, 200, down=False))
    assert [item["n"] for item in items] == [0, 1, 3, 4]


def test_a_table_is_reordered_while_it_is_not_sorted():
    items = [{"n": n} for n in range(3)]
    root = {"type": "table", "id": "it", "rows": "${items}", "reorderable": True}
    _, table, pilot = play(root, {"items": items})
    pilot.drag(table.children[0], point(table.children[2], 0.9))
    table.sort_by = "n"
    pilot.press("alt+down")
    assert [item["n"] for item in items] == [1, 2, 0]


# Renaming.


def test_a_node_is_renamed_in_place():
    nodes, heard = forest(), []
    ui, tree, pilot = a_tree(nodes, renamable=True)
    tree.on("rename", lambda event: heard.append((event.old_value, event.value)))
    pilot.click(tree.children[0])
    pilot.press("f2")
    assert (ui.focused.value, ui.focused.rect.y) == ("Arms", tree.children[0].rect.y)
    pilot.type("Tools\n")
    pilot.double_click(tree.children[1])
    pilot.type("Big axe")
    pilot.click(tree.children[2])
    pilot.press("f2", "x", "escape", "f2", "backspace", "enter")
    assert (shape(nodes), ui.focused) == ("Tools(Big axe Bow) Food(Pie) Rope", tree)
    assert heard == [("Arms", "Tools"), ("Axe", "Big axe")]
    pilot.press("ctrl+z", "ctrl+z")
    assert nodes == forest()


def test_a_frozen_item_is_replaced_and_stays_selected():
    @dataclass(frozen=True)
    class Save:
        name: str

    items = [Save("a"), Save("b")]
    ui, control, pilot = a_list(items, rows(text="${item.name}"), renamable=True, text_field="name")
    pilot.press("tab", "down", "f2", "c", "enter")
    assert items == [Save("a"), Save("c")] and control.value is items[1]
    ui.history.undo()
    assert items == [Save("a"), Save("b")]


def test_the_program_chooses_the_text_and_refuses_names():
    nodes = forest()
    ui, tree, pilot = a_tree(nodes, renamable=True)
    tree.on("rename_start", lambda e: e.refuse() if e.item == "Rope" else setattr(e, "value", "id"))
    tree.on("rename_request", lambda event: event.value == "Bow" and event.refuse("Taken"))
    assert not tree.rename(4) and tree.rename(1) and ui.focused.value == "id"
    pilot.type("Bow\n")
    assert (said(ui), ui.focused.is_valid, nodes) == (["Taken"], False, forest())
    pilot.type("s\n")
    assert (said(ui), nodes[0]["children"], tree.value) == ([], ["Bows", "Bow"], "Bows")


def test_a_pad_and_a_finger_rename_through_the_menu():
    nodes = forest()
    ui, tree, pilot = a_tree(nodes, renamable=True)
    pilot.tap(tree.children[3], hold=0.7)
    pilot.tap(next(each for each in ui.root.walk() if getattr(each, "text", "") == "Rename"))
    pilot.advance(0.1)
    pilot.type("Meals\n")
    pilot.pad("y", "a")
    pilot.advance(0.1)
    assert (nodes[1]["text"], ui.focused.value) == ("Meals", "Meals")
    assert ui.focused.screen_keyboard is not None


def test_a_field_goes_with_its_item():
    items = list("abc")
    ui, control, pilot = a_list(items, renamable=True)
    control.rename(1)
    pilot.type("x")
    items.insert(0, "z")
    pilot.advance(0.1)
    assert ui.focused.rect.y == 60
    items.remove("b")
    pilot.advance(0.1)
    assert (ui.focused, items) == (control, list("zac"))
