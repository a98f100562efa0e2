"""A selection is of items: it goes where they go, and leaves with them."""

from dataclasses import dataclass

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import grove_ui
from grove_ui.authoring import has_state
from grove_ui.testing import Pilot


@dataclass
class Item:
    name: str
    id: int = 0


def listing(xs, chosen=None, row=None, **props):
    row = {"type": "text", "for": "x in xs", "text": "${x}", "height": 20, **(row or {})}
    return control({"type": "list", "children": [row], **props}, xs, chosen)


def control(widget, xs, chosen=None):
    layout = {"root": {"bind": "chosen", **widget}}
    ui = grove_ui.load(layout, size=(300, 400), state={"xs": xs, "chosen": chosen})
    return ui, ui.root, Pilot(ui)


def lit(rows):
    return [rows.index_of(row) for row in rows.children if has_state(row, "selected")]


def label(row):
    return next(each.text for each in row.walk() if each.type == "text")


EDITS = st.lists(
    st.tuples(
        st.sampled_from(["click", "click", "remove", "insert", "replace", "rotate", "rename"]),
        st.integers(0, 99),
    ),
    max_size=12,
)


@pytest.mark.parametrize("key", [None, "x.id"])
@given(EDITS)
def test_equal_items_are_selected_one_by_one_whatever_happens_to_them(key, edits):
    ids = iter(range(1000))
    made = lambda: Item("Potion", next(ids) if key else 0)  # noqa: E731
    xs, chosen = [made() for _ in range(6)], []
    ui, rows, pilot = listing(xs, [], {"key": key} if key else {})
    for edit, number in edits:
        at = number % len(xs)
        if edit == "click":
            others = [x for x in chosen if x is not xs[at]]
            chosen = others if len(others) < len(chosen) else [*chosen, xs[at]]
            pilot.click(rows.children[at], modifiers=["ctrl", "meta"])
        elif edit == "remove" and len(xs) > 1:
            del xs[at]
        elif edit == "insert":
            xs.insert(at, made())
        elif edit == "replace":
            xs[at] = Item(f"Other {next(ids)}", next(ids))
        elif edit == "rotate":
            xs[:] = xs[at:] + xs[:at]
        elif edit == "rename":
            xs[at].id = next(ids)
        pilot.advance(0)
        chosen = [x for x in chosen if any(x is other for other in xs)]
        assert lit(rows) == [at for at, x in enumerate(xs) if any(x is each for each in chosen)]
        stands_for = (lambda x: x.id) if key else id
        assert list(map(int if key else id, ui.state.chosen)) == list(map(stands_for, chosen))


def test_a_text_that_is_there_twice():
    xs = ["Potion", "Rope", "Potion"]
    ui, rows, pilot = listing(xs)
    pilot.click(rows.children[2])
    xs.insert(0, "Lamp")
    pilot.advance(0)
    assert lit(rows) == [3]
    xs.pop()
    pilot.advance(0)
    assert (lit(rows), ui.state.chosen) == ([], None)


def test_a_value_waits_for_its_data_and_is_then_shown():
    ui, rows, pilot = listing([], "item 700")
    ui.state.xs = ["other"]
    pilot.advance(0)
    ui.state.xs = [f"item {number}" for number in range(1000)]
    pilot.advance(0)
    assert (lit(rows), rows.current_index) == ([700], 700)


def test_the_program_may_change_the_value_in_place_or_keep_it_in_a_set():
    ui, rows, pilot = listing(list("abcd"), ["a"])
    ui.state.chosen[0] = "c"
    pilot.advance(0)
    assert lit(rows) == [2]
    ui.state.chosen = {"a"}
    pilot.click(rows.children[1], modifiers=["ctrl", "meta"])
    assert (ui.state.chosen, lit(rows)) == ({"a", "b"}, [0, 1])


def test_items_that_are_made_afresh_stay_selected():
    ui, rows, pilot = listing([Item("a"), Item("b")])
    pilot.click(rows.children[1])
    ui.state.xs = [Item("b"), Item("a")]
    pilot.advance(0)
    assert lit(rows) == [0]
    assert ui.state.chosen is ui.state.xs[0]


def test_a_sequence_that_fetches_its_rows_is_not_searched():
    class Remote:
        fetched = 0

        def __len__(self):
            return 500_000

        def __getitem__(self, index):
            Remote.fetched += 1
            return index

    _, rows, pilot = listing(Remote(), 400_000)
    rows.scroll_to(400_000)
    pilot.advance(0)
    assert lit(rows) == [400_000]
    assert Remote.fetched < 2000


def test_a_record_of_an_array_is_selected_and_sorted():
    xs = np.array([(1, 0.3), (2, 0.1)], dtype=[("id", "i8"), ("size", "f4")])
    table = {"type": "table", "rows": "${xs}", "columns": ["size"]}
    ui, rows, pilot = control(table, xs)
    pilot.click(rows.children[0])
    rows.sort_by = "size"
    pilot.advance(0)
    assert ([label(row) for row in rows.children], lit(rows)) == (["0.1", "0.3"], [1])
    assert ui.state.chosen["id"] == 1
    pilot.advance(0.1)
    assert not ui.busy and not ui.stats.laid_out


def forest():
    bows = {"text": "Bows", "children": [*(f"Bow {n}" for n in range(60)), "Spare"]}
    return [{"text": "Weapons", "children": [bows]}, {"text": "Food", "children": ["Spare"]}]


def test_a_node_that_the_program_selects_is_uncovered():
    ui, tree, pilot = control({"type": "tree", "nodes": "${xs}"}, forest())
    ui.state.chosen = "Bow 55"
    pilot.advance(0)
    assert [label(row) for row in tree.children if has_state(row, "selected")] == ["Bow 55"]


def test_a_closed_branch_keeps_its_selection_to_itself():
    xs = forest()
    ui, tree, pilot = control({"type": "tree", "nodes": "${xs}"}, xs)
    tree.expand(xs[1])
    pilot.click(tree.children[2])
    tree.collapse()
    pilot.advance(0)
    tree.expand(xs[0])
    tree.expand(xs[0]["children"][0])
    tree.scroll_y = 10_000
    pilot.advance(0)
    assert (ui.state.chosen, lit(tree)) == ("Spare", [])
    tree.expand(xs[1])
    tree.scroll_y = 10_000
    pilot.advance(0)
    assert lit(tree) == [64]
    xs.pop()
    pilot.advance(0)
    assert ui.state.chosen is None
