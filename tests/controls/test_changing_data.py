"""The program changes a control's items under the user: between frames, and from handlers."""

import itertools
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from monkey import gesture
from support import overlays

import grove_ui
from grove_ui.authoring import set_offset
from grove_ui.input import events
from grove_ui.testing import Pilot

ROW = {"type": "text", "for": "x in xs", "text": "${x.text}"}
PAGE = {"type": "text_input", "for": "x in xs", "title": "${x.text}"}
EDITED = {"reorderable": True, "renamable": True, "selection": "multiple"}
CONTROLS = {
    "list": {"type": "list", **EDITED, "children": [ROW]},
    "log": {"type": "list", "selectable": True, "children": [ROW]},
    "tree": {"type": "tree", **EDITED, "nodes": "${xs}"},
    "table": {"type": "table", "rows": "${xs}", "editable": True, "columns": ["text"]},
    "tabs": {"type": "tabs", "closable": True, "reorderable": True, "children": [PAGE]},
    "dock": {"type": "dock", "children": [PAGE]},
}


def show(kind, names="abcde", **props):
    xs = [{"text": name} for name in names]
    root = {"type": "panel", "children": [{**CONTROLS[kind], "id": "it", **props}]}
    ui = grove_ui.load({"root": root}, state={"xs": xs, "shown": True}, size=(400, 300))
    return Pilot(ui), ui["it"], xs


def names(xs):
    return "".join(x["text"] for x in xs)


def choose(pilot, label):
    shown = (each for menu in overlays(pilot.ui) for each in menu.walk() if each.type == "text")
    pilot.click(next(each for each in shown if each.text == label))
    pilot.advance(0.5)


@pytest.mark.parametrize("kind", ["list", "tree"])
def test_the_menu_renames_the_row_that_it_was_opened_on(kind):
    pilot, control, xs = show(kind)
    pilot.right_click(control.children[2])
    xs.insert(0, {"text": "z"})
    pilot.advance(0.5)
    choose(pilot, "Rename")
    pilot.type("Q\n")
    assert names(xs) == "zabQde"


def test_it_does_so_in_a_selection_of_several():
    pilot, control, xs = show("list")
    pilot.click(control.children[1])
    pilot.click(control.children[3], modifiers=["shift"])
    pilot.right_click(control.children[2])
    pilot.advance(0.5)
    choose(pilot, "Rename")
    pilot.type("Q\n")
    assert names(xs) == "abQde"


@pytest.mark.parametrize(("kind", "command"), [("list", "Rename"), ("table", "Delete")])
def test_a_menu_spares_the_neighbour_of_a_row_that_has_gone(kind, command):
    pilot, control, xs = show(kind)
    pilot.right_click(control.children[2])
    del xs[2]
    pilot.advance(0.5)
    choose(pilot, command)
    assert names(xs) == "abde" and pilot.ui.focused is control


@pytest.mark.parametrize(("gone", "asked"), [(0, ["c"]), (2, [])])
def test_a_tabs_menu_closes_the_page_that_it_was_opened_on(gone, asked):
    pilot, tabs, xs = show("tabs")
    heard = []
    tabs.on("close", lambda event: heard.append(event.value))
    pilot.right_click(tabs.parts("tab")[2])
    del xs[gone]
    pilot.advance(0.5)
    choose(pilot, "Close")
    assert heard == asked


def test_a_name_that_is_entered_straight_after_a_sort_reaches_its_item():
    pilot, control, xs = show("list")
    pilot.double_click(control.children[1])
    pilot.type("Q")
    xs.reverse()
    pilot.ui.handle(events.Key("enter"))
    assert names(xs) == "edcQa"


def test_a_node_that_is_moved_straight_after_its_siblings_change_is_the_selected_one():
    pilot, tree, xs = show("tree", "p")
    inside = [{"text": name} for name in "abc"]
    xs[0] |= {"children": inside, "open": True}
    tree.expand()
    pilot.click(tree.children[2])
    inside.insert(0, {"text": "z"})
    pilot.ui.handle(events.Key("down", True, frozenset(["alt"])))
    assert names(inside) == "zacb"


@pytest.mark.parametrize("kind", ["list", "tree"])
def test_a_move_is_given_up_if_its_request_shifts_the_rows(kind):
    pilot, control, xs = show(kind)
    control.on("move_request", lambda: len(xs) == 5 and xs.insert(0, {"text": "z"}))
    pilot.click(control.children[2])
    pilot.press("alt+down")
    assert names(xs) == "zabcde"
    pilot.press("alt+down")
    assert names(xs) == "zabdce"


@pytest.mark.parametrize(("kind", "event"), [("list", "rename_request"), ("table", "edit_request")])
def test_an_entry_spares_the_row_that_its_request_has_put_in_its_place(kind, event):
    pilot, control, xs = show(kind)
    control.on(event, lambda: len(xs) == 5 and xs.insert(0, {"text": "z"}))
    pilot.click(control.children[2])
    pilot.press("f2")
    pilot.type("Q\n")
    assert names(xs) == "zabcde"
    assert "The rows have changed meanwhile" in [getattr(w, "text", "") for w in control.walk()]
    pilot.press("enter")
    assert names(xs) == "zabQde"


def test_a_subclass_can_refuse_a_request_that_nobody_listens_to():
    @grove_ui.register_widget
    class StubbornList(type(show("list")[1])):
        type = "stubborn_list"

        def handle_move_request(self, event):
            event.refuse()

    pilot, control, xs = show("list", type="stubborn_list")
    pilot.click(control.children[2])
    pilot.press("alt+down")
    assert (control.current_index, names(xs)) == (2, "abcde")


def show_columns():
    xs = [{"a": "1", "b": "2", "c": "3"}]
    root = {"type": "table", "rows": "${xs}", "editable": True, "columns": "${columns}"}
    ui = grove_ui.load({"root": root}, state={"xs": xs, "columns": ["a", "b"]}, size=(600, 300))
    return Pilot(ui), ui.root, xs


@pytest.mark.parametrize("seconds", [0, 0.1])
@pytest.mark.parametrize("columns", ["cab", "ba", "b"])
def test_an_entry_stays_with_its_column(columns, seconds):
    pilot, table, xs = show_columns()
    pilot.click(table.children[0].children[1])
    pilot.type("Q")
    table.columns = list(columns)
    if seconds:
        pilot.advance(seconds)
    pilot.ui.handle(events.Text("R"))
    pilot.press("enter")
    assert xs == [{"a": "1", "b": "QR", "c": "3"}]


def test_a_dragged_width_stays_with_its_column_until_the_program_sets_others():
    pilot, table, _ = show_columns()

    def widths(columns):
        pilot.ui.state.columns = list(columns)
        pilot.advance(0.1)
        return table.column_widths

    table.headings[0].focus()
    pilot.press("shift+left")
    width = table.headings[0].rect.width
    assert widths("cba") == (None, None, width) and table.headings[2].rect.width == width
    assert widths("bc") == (None, None)
    assert widths("aa") == (width, None)
    table.column_widths = [100]
    assert widths("ba") == (100,)


def test_a_widget_that_has_gone_cannot_shift_the_one_that_took_its_place():
    children = [{"type": "panel", "for": "n in range(count)", "height": 1}]
    ui = grove_ui.load({"root": {"type": "panel", "children": children}, "state": {"count": 250}})
    gone = ui.root.children
    for count in (0, 250):
        ui.state.count = count
        ui.update(0)
    for widget in gone:
        set_offset(widget, 50, 0)
    assert {child.rect.x for child in ui.root.children} == {0}


@pytest.mark.parametrize("kind", CONTROLS)
@settings(max_examples=12)
@given(st.integers(0, 1 << 32))
def test_no_change_at_any_moment_makes_a_control_fail_or_stay_busy(kind, seed):
    pilot, control, _ = show(kind, **{"if": "shown"})
    ui, chance, numbers = pilot.ui, random.Random(seed), itertools.count()

    def change(odds):
        xs, what = ui.state.xs, chance.random() / odds
        new = [{"text": f"n{next(numbers)}"} for _ in range(chance.randrange(8))]
        if what < 0.3:
            del xs[chance.randrange(3) :]
        elif what < 0.6:
            xs[:0] = new
        elif what < 0.7:
            xs.reverse()
        elif what < 0.95:
            ui.state.xs = new
        elif what < 1:
            ui.state.shown = not ui.state.shown

    for name in ("press", "release", "click", "pointer_move", "key", "focus", "blur", "change"):
        control.on(name, lambda: change(0.15))
    for name in ("move_request", "rename_request", "edit_request"):
        if hasattr(control, f"on_{name}"):
            control.on(name, lambda: change(0.5))
    for _ in range(40):
        for event in gesture(ui, chance):
            change(0.15)
            ui.handle(event)
            if chance.random() < 0.5:
                ui.update(chance.choice([0.02, 0.02, 0.7]))
    pilot.send(events.FocusLost())
    pilot.advance(1)
    assert not ui.errors and not ui.busy


def show_form(of):
    root = {"type": "panel", "children": [{"type": "form", "id": "it", "of": "${of}"}]}
    ui = grove_ui.load({"root": root}, state={"of": of}, size=(500, 700))
    return Pilot(ui), ui["it"]


SHIFTS = {
    "delete": (lambda xs: xs.pop(0), "[0]", "QRcd"),
    "insert": (lambda xs: xs.insert(0, {"text": "z"}), "[2]", "zaQRcd"),
    "reverse": (list.reverse, "[2]", "dcQRa"),
}


@pytest.mark.parametrize("seconds", [0, 0.1])
@pytest.mark.parametrize("shift", SHIFTS)
def test_typing_in_a_form_stays_with_its_record(shift, seconds):
    change, path, expected = SHIFTS[shift]
    xs = [{"text": name} for name in "abcd"]
    pilot, form = show_form(xs)
    editor = form["[1].text"]
    pilot.click(editor)
    pilot.press("ctrl+a")
    pilot.type("Q")
    change(xs)
    if seconds:
        pilot.advance(seconds)
    pilot.ui.handle(events.Text("R"))
    pilot.type("\n")
    assert names(xs) == expected
    assert [each for each in form.walk() if each.type == "text_input"] == [editor]
    assert form[f"{path}.text"] is editor


@pytest.mark.parametrize("seconds", [0, 0.1])
@pytest.mark.parametrize(("first", "expected"), [("", "QR c d"), ("za", "z a QR c d")])
def test_typing_in_a_list_of_texts_stays_with_its_item(first, expected, seconds):
    xs = list("abcd")
    pilot, form = show_form(xs)
    pilot.click(form["[1]"])
    pilot.press("ctrl+a")
    pilot.type("Q")
    xs[:1] = first
    if seconds:
        pilot.advance(seconds)
    pilot.ui.handle(events.Text("R"))
    pilot.type("\n")
    assert xs == expected.split()


def test_typing_in_a_form_stays_with_its_key():
    of = {"a": "", "b": ""}
    pilot, form = show_form(of)
    pilot.click(form["b"])
    pilot.type("Q")
    del of["a"]
    pilot.advance(0.1)
    pilot.type("R\n")
    assert of == {"b": "QR"}


@pytest.mark.parametrize("kind", ["text", "button", "checkbox", "text_input"])
def test_an_if_beside_the_for_of_a_list_filters_rows_of_any_type(kind):
    row = {"type": kind, "for": "n in range(6)", "if": "n % 2"}
    ui = grove_ui.load({"root": {"type": "list", "children": [row]}})
    assert (len(ui.root.children), ui.errors) == (3, [])
