"""State belongs to the record or the item, and not to the widget that happens to show it."""

import json
from types import SimpleNamespace

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import grove_ui
from grove_ui.authoring import Control
from grove_ui.testing import Pilot


def play(*children, components=None, **state):
    layout = {"components": components or {}, "root": {"type": "panel", "children": list(children)}}
    ui = grove_ui.load(layout, size=(300, 200), state=state)
    return ui, Pilot(ui, strict=False)


PRICE = {"props": {"gold": {"type": "any"}}, "root": {"type": "text", "text": "${gold * 2}"}}


@pytest.mark.parametrize(
    ("cell", "shows"),
    [
        ({"type": "text", "text": "${x.gold * 2}"}, lambda cell: cell.text != ""),
        ({"type": "price", "gold": "${x.gold}"}, lambda cell: cell.text != ""),
        ({"type": "panel", "width": "${x.gold + 1}"}, lambda cell: cell.width is not None),
        ({"type": "panel", "class": "c${x.gold + 1}"}, lambda cell: cell.classes),
        (
            {"type": "panel", "children": [{"type": "text", "if": "x.gold >= 0"}]},
            lambda cell: cell.children,
        ),
        (
            {"type": "panel", "children": [{"type": "text", "for": "i in range(x.gold)"}]},
            lambda cell: cell.children,
        ),
    ],
)
def test_a_failing_binding_shows_nothing_of_another_item(cell, shows):
    xs = [{"gold": None if index == 300 else 2} for index in range(500)]
    row = {"type": "panel", "for": "x in xs", "height": 20, "children": [cell]}
    ui, pilot = play({"type": "list", "children": [row]}, components={"price": PRICE}, xs=xs)
    rows = ui.root.children[0]
    rows.scroll_to(300, "start")
    pilot.advance(0)
    assert [bool(shows(row.children[0])) for row in rows.children[:2]] == [False, True]
    assert ui.errors and not ui.busy


@pytest.mark.parametrize("text", ["${now.hp // now.most}", "${all[at].hp // all[at].most}"])
def test_it_keeps_its_last_value_only_for_the_same_record(text):
    first, second = SimpleNamespace(hp=8, most=2), SimpleNamespace(hp=8, most=0)
    ui, pilot = play({"type": "text", "text": text}, now=first, all=[first, second], at=0)
    first.most = 0
    pilot.advance(0)
    assert ui.root.children[0].text == "4"
    ui.state.now, ui.state.at = second, 1
    pilot.advance(0)
    assert ui.root.children[0].text == ""


NOTE = {"props": {"value": ""}, "root": {"type": "panel", "children": [
    {"type": "text_input", "bind": "value"},
]}}  # fmt: skip


@pytest.mark.parametrize(
    "field",
    [
        {"type": "text_input", "bind": "now.text"},
        {"type": "text_area", "bind": "notes[at].text"},
        {"type": "text_input", "value": "${now.text}", "on_change": "now.text = event.value"},
        {"type": "note", "bind": "now.text"},
    ],
)
@given(st.lists(st.sampled_from(["type", "erase", "undo", "redo", "switch"]), max_size=12))
def test_nothing_typed_for_one_record_reaches_another(field, steps):
    notes = [{"text": ""}, {"text": ""}]
    ui, pilot = play(field, components={"note": NOTE}, notes=notes, now=notes[0], at=0)
    pilot.press("tab")
    for step in steps:
        if step == "switch":
            ui.state.at = 1 - ui.state.at
            ui.state.now = notes[ui.state.at]
        elif step == "type":
            pilot.type("ab"[ui.state.at])
        else:
            pilot.press(*{"erase": ["mod+a", "delete"], "undo": ["mod+z"], "redo": ["mod+y"]}[step])
    assert "b" not in notes[0]["text"] and "a" not in notes[1]["text"]


def test_an_entry_is_not_finished_into_a_record_that_no_frame_has_seen_yet():
    game = SimpleNamespace(now={"v": 50})
    ui, pilot = play({"type": "number_input", "bind": "game.now.v", "min": 10}, game=game)
    pilot.press("tab")
    pilot.type("5")
    game.now = {"v": 50}
    ui.root.children[0].stop_editing()
    assert game.now == {"v": 50}


def test_a_new_copy_of_a_keyed_item_is_the_same_subject():
    row = {"type": "text_input", "for": "x in xs", "key": "x.id", "bind": "x.name"}
    ui, pilot = play(row, xs=[{"id": 1, "name": ""}])
    pilot.press("tab")
    pilot.type("Ada")
    ui.state.xs = [dict(x) for x in ui.state.xs]
    pilot.press("mod+z")
    assert ui.state.xs[0]["name"] == ""


def test_a_widget_of_the_programs_hears_of_it():
    heard = []

    @grove_ui.register_widget("subject_probe")
    class Probe(Control):
        value = grove_ui.Prop(grove_ui.kinds.ANY)

        def mounted(self):
            self.check_subject()

        def subject_changed(self):
            heard.append(self.value)

    ui, pilot = play({"type": "subject_probe", "bind": "xs[at]"}, xs=[1, 1], at=0)
    ui.state.xs[0] = 2
    pilot.advance(0)
    ui.state.at = 1
    pilot.advance(0)
    assert heard == [1]


SECRET, PLAIN = {"type": "text_input", "password": True}, {"type": "text_input"}
ROW = {"props": {"hide": False}, "root": {"type": "panel", "children": [
    {"type": "text_input", "password": "${hide}"},
]}}  # fmt: skip


@pytest.mark.parametrize(
    ("before", "after", "values"),
    [
        ([SECRET], [PLAIN, SECRET | {"width": 99}], ["", "swordfish"]),
        ([SECRET], [PLAIN], [""]),
        ([{"type": "row", "hide": True}], [{"type": "row"}], [""]),
        ([PLAIN | {"placeholder": "b"}], [PLAIN, PLAIN | {"placeholder": "b", "width": 99}],
         ["", "swordfish"]),
    ],
)  # fmt: skip
def test_a_reload_gives_typed_text_to_no_other_field(tmp_path, before, after, values):
    def save(children):
        layout = {"components": {"row": ROW}, "root": {"type": "panel", "children": children}}
        (tmp_path / "form.json").write_text(json.dumps(layout))
        return tmp_path / "form.json"

    pilot = Pilot(grove_ui.load(save(before)))
    pilot.press("tab")
    pilot.type("swordfish")
    save(after)
    pilot.ui.reload()
    pilot.advance(0)
    fields = [each for each in pilot.ui.root.walk() if each.type == "text_input"]
    fields[0].perform("undo")
    fields[0].perform("redo")
    assert [field.value for field in fields] == values


# Tabs


def tabs_of(names, tab):
    files = [SimpleNamespace(name=name) for name in names]
    page = {"type": "text", "for": "f in files", "title": "${f.name}", "text": "${f.name}"}
    ui, pilot = play({"type": "tabs", "bind": "tab", "children": [page]}, files=files, tab=tab)
    return files, ui, pilot


def shown_page(ui):
    (index,) = (at for at, page in enumerate(ui.root.children[0].children) if page.is_shown)
    return index


EDITS = st.lists(
    st.tuples(
        st.sampled_from(["remove", "insert", "rename", "reverse", "next"]), st.integers(0, 9)
    ),
    max_size=8,
)


@given(st.sampled_from([1, "b"]), EDITS)
@example("b", [("rename", 9)])
def test_the_chosen_page_stays_chosen(tab, edits):
    files, ui, pilot = tabs_of("abcd", tab)
    chosen = files[1]
    for edit, number in edits:
        at = number % len(files)
        if edit == "remove" and files[at] is not chosen:
            del files[at]
        elif edit == "insert":
            files.insert(at, SimpleNamespace(name="ab"[number % 2]))
        elif edit == "rename":
            files[at].name = "abz"[number % 3]
        elif edit == "reverse":
            files.reverse()
        elif edit == "next":
            chosen = files[(shown_page(ui) + 1) % len(files)]
            pilot.pad("rb")
        pilot.advance(0)
        assert files[shown_page(ui)] is chosen
        assert ui.state.tab == (shown_page(ui) if tab == 1 else chosen.name)


@pytest.mark.parametrize(("tab", "after"), [(2, 1), ("c", "b")])
def test_closing_the_chosen_page_chooses_its_neighbour(tab, after):
    files, ui, pilot = tabs_of("abc", tab)
    files.pop()
    pilot.advance(0)
    assert (shown_page(ui), ui.state.tab) == (1, after)


def test_the_programs_choice_of_a_page_wins_and_may_wait_for_it():
    files, ui, pilot = tabs_of("abc", 2)
    del files[0]
    ui.state.tab = 0
    pilot.advance(0)
    assert shown_page(ui) == 0
    ui.state.tab = 2
    pilot.advance(0)
    files.append(SimpleNamespace(name="d"))
    pilot.advance(0)
    assert (shown_page(ui), ui.state.tab) == (2, 2)
