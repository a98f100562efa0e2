"""What holds for every stock type, with any of its flags, whatever the user and the program do."""

import copy
import json
import os
import threading
from random import Random

import numpy as np
import pandas as pd
import pytest
from monkey import gesture, somewhere
from specimens import NAMES, specimen, switches
from support import overlays

import grove_ui
from grove_ui.core.registry import TYPES
from grove_ui.input import events
from grove_ui.testing import Pilot

LONG = int(os.environ.get("GROVE_TEST_EXAMPLES", "0")) // 100
SEEDS = [Random().getrandbits(32) for _ in range(LONG)] or [0]
THEMES = ["dark", "light", "high-contrast", "pixel"]


@pytest.fixture(params=NAMES)
def name(request):
    return request.param


@pytest.fixture(params=SEEDS)
def seed(request):
    return request.param


class Bench:
    """One specimen, in a file that can be reloaded, under an `if`."""

    def __init__(self, folder, name, seed, view=lambda data: data):
        self.name, self.random = name, Random(f"{name} {seed}")
        nodes, self.it, self.data = specimen(name)
        self.it |= {prop: self.random.choice(each) for prop, each in switches(name).items()}
        self.first = copy.deepcopy(self.data)
        self.layout = {"root": {"type": "panel", "padding": 20, "children": [
            {"type": "panel", "if": "shown", "flex": 1, "children": nodes},
        ]}}  # fmt: skip
        self.file = folder / "bench.json"
        self.file.write_text(json.dumps(self.layout))
        state = {"data": view(self.data), "shown": False}
        self.ui = grove_ui.load(self.file, size=(520, 400), state=state)
        self.rest()
        self.at_first = self.holdings()
        self.ui.state.shown = True
        self.ui.update(0)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.ui.close()

    def holdings(self):
        timers = [timer for timer in self.ui.tree.clock.timers if timer[2]]
        return len([*self.ui.root.walk()]), overlays(self.ui), timers

    def play(self, steps, disturb):
        """`disturb` is called between events, and so in the middle of gestures."""
        for _ in range(steps):
            for event in gesture(self.ui, self.random):
                self.ui.handle(event)
                if self.random.random() < 0.06:
                    disturb()
                if dt := self.random.choice([None, 0.016, 0.016, 0.6]):
                    self.ui.update(dt)

    def disturb(self):
        """Something that is no reason to change the data."""
        ui, random = self.ui, self.random
        how = random.choice(["theme", "locale", "size", "reload", "flag", "hide", "disable"])
        print(how)
        if how == "theme":
            ui.theme = random.choice(THEMES)
        elif how == "locale":
            ui.locale = random.choice(["en", "ar", "de"])
        elif how == "size":
            ui.resize(*random.choice([(520, 400), (300, 200), (0, 0)]), random.choice([1, 1.5]))
            ui.update(0)
            ui.resize(*random.choice([(520, 400), (333, 277)]))
        elif how == "hide":
            ui.state.shown = False
            ui.update(random.choice([0, 1]))
            ui.state.shown = True
        elif how == "disable":
            ui.root.disabled = True
            ui.update(0)
            ui.root.disabled = False
        else:
            flags = {**switches(self.name), "margin": [0, 3]}
            flags.pop("selection", None)  # which changes what `value` has to be
            flags.pop("multiple", None)
            prop = random.choice([*flags]) if how == "flag" else "margin"
            self.it[prop] = random.choice(flags[prop])
            self.file.write_text(json.dumps(self.layout))
            assert ui.reload(), ui.errors

    def rest(self):
        Pilot(self.ui, strict=False).send(events.FocusLost(), events.PointerLeft())
        self.ui.focused = None
        for _ in range(4):
            self.ui.update(30)


@pytest.fixture
def bench(tmp_path, name, seed):
    with Bench(tmp_path, name, seed) as made:
        print(made.it)
        yield made


def test_it_writes_nothing_until_the_user_does(bench):
    for _ in range(3):
        bench.disturb()
        bench.ui.update(0.6)
    bench.rest()
    assert repr(bench.data) == repr(bench.first)
    assert not bench.ui.history.can_undo


def test_all_that_the_user_did_can_be_undone_and_nothing_outlives_it(bench):
    ui, threads = bench.ui, threading.active_count()
    ui.history.shortcuts = True
    is_recorded = getattr(ui["it"], "records_commits", True) and "password" not in bench.it
    bench.play(60 if LONG else 15, bench.disturb)
    bench.rest()
    assert ui.errors == []

    last = copy.deepcopy(bench.data)
    steps = sum(iter(ui.history.undo, False))
    ui.update(0)
    if is_recorded:
        assert bench.data == bench.first
        for _ in range(steps):
            ui.history.redo()
        assert bench.data == last

    ui.state.shown = False
    bench.rest()
    assert bench.holdings() == bench.at_first
    assert not ui.busy and ui.errors == []
    assert threading.active_count() <= threads


def test_nothing_that_was_begun_for_one_record_ends_in_the_next(bench):
    ui, random = bench.ui, bench.random
    for _ in range(8 if LONG else 2):
        bench.play(4, lambda: None)
        start, end = somewhere(ui, random), somewhere(ui, random)
        pilot, is_dragging = Pilot(ui), random.random() < 0.6
        if is_dragging:
            pilot.drag(start, (start[0] + 12, start[1] + 12), release=False)
        else:
            pilot.double_click(start)
            pilot.send(events.Text("7"))
        ui.state.data = following = copy.deepcopy(bench.first)
        ui.update(0.016)
        if is_dragging:  # it ends outside the window, or it could be a click
            pilot.send(events.PointerMove(*end), events.PointerMove(-9, -9))
            pilot.send(events.PointerButton(-9, -9, down=False))
        bench.rest()
        assert repr(following) == repr(bench.first)
        for overlay in overlays(ui):
            overlay.close()
    assert ui.errors == []


def test_after_any_change_of_flags_theme_or_size_it_looks_like_a_fresh_one(bench):
    old = bench.ui
    for _ in range(6 if LONG else 2):
        bench.disturb()
        old.update(bench.random.choice([0, 0.1]))
        if bench.random.random() < 0.3:
            Pilot(old).screenshot()
    state = {"data": bench.first, "shown": True}
    with grove_ui.load(bench.file, old.size, old.scale, state) as fresh:
        fresh.theme, fresh.locale = old.theme, old.locale
        if "open" in TYPES[bench.name].props:
            fresh["it"].open = old["it"].open
        pictures = []
        for ui in old, fresh:
            for _ in range(3):
                ui.focused = None
                ui.update(30)
            pictures.append(Pilot(ui).screenshot())
            pictures[-1].save(bench.file.with_name(f"{len(pictures)}.png"), compress_level=0)
    assert np.abs(np.subtract(*pictures, dtype=int)).max() <= 2


@pytest.mark.parametrize("name", [name for name in NAMES if "children" in specimen(name)[1]])
@pytest.mark.parametrize("own", [0, 1, 9], ids=["slotted", "mixed", "own"])
def test_it_is_laid_out_alike_as_the_root_of_a_component(name, own):
    def boxes(is_component):
        nodes, it, data = specimen(name)
        layout = {"root": {"type": "panel", "children": nodes}}
        if is_component:
            given = [child for child in it["children"][own:] if "slot" not in child]
            kept = [child for child in it["children"] if child not in given]
            root = it | {"id": "inner", "children": [*kept, {"type": "slot"}]}
            layout["components"] = {"holder": {"root": root}}
            it.clear()
            it |= {"type": "holder", "children": given}
        with grove_ui.load(layout, state={"data": data}) as ui:
            Pilot(ui).advance(0.05)
            tops = ui.root, *overlays(ui)
            return {each.rect for top in tops for each in top.walk() if each.type == "text"}

    assert boxes(is_component=True) == boxes(is_component=False)


def test_a_read_only_view_is_never_written(tmp_path, name, seed):
    with Bench(tmp_path, name, seed, grove_ui.readonly) as bench:
        bench.play(60 if LONG else 10, bench.disturb)
        bench.rest()
        assert repr(bench.data) == repr(bench.first)
        assert [each for each in bench.ui.errors if "read-only" not in each.message] == []


# Random input seldom finds these.


@pytest.mark.parametrize(
    ("name", "part"), [("split", "divider"), ("dock", "divider"), ("color_input", "square")]
)
def test_a_drag_ends_when_its_record_is_replaced(name, part):
    nodes, it, first = specimen(name)
    it |= {"open": True} if name == "color_input" else {}
    ui = grove_ui.load({"root": {"type": "panel", "children": nodes}}, state={"data": {**first}})
    pilot = Pilot(ui)
    pilot.advance(0.3)
    x, y, width, height = ui["it"].part(part).bounds
    x, y = x + width / 2, y + height / 2
    pilot.drag((x, y), (x + 20, y), release=False)
    ui.state.data = following = {**first}
    pilot.advance(0)
    pilot.send(events.PointerMove(x + 50, y), events.PointerButton(x + 50, y, down=False))
    assert following == first


def test_a_file_is_not_chosen_for_the_next_record():
    root = {"type": "path_input", "bind": "data.file", "open": True}
    ui = grove_ui.load({"root": root}, state={"data": {"file": ""}})
    Pilot(ui).advance(0.1)
    assert overlays(ui)
    ui.state.data = {"file": ""}
    Pilot(ui).advance(0.6)
    assert not overlays(ui)


@pytest.mark.parametrize("name", ["text_input", "table"])
def test_a_context_menu_goes_with_its_widget(name):
    nodes, it, data = specimen(name)
    it |= {"if": "shown"} | ({"editable": True} if name == "table" else {})
    layout = {"root": {"type": "panel", "children": nodes}}
    ui = grove_ui.load(layout, state={"data": data, "shown": True})
    Pilot(ui).right_click("it")
    assert overlays(ui)
    ui.state.shown = False
    Pilot(ui).advance(0.6)
    assert not overlays(ui)


def test_undo_leaves_a_list_alone_once_the_program_has_moved_the_edited_item():
    ui = grove_ui.load({"root": {"type": "form", "of": "${sizes}"}}, state={"sizes": [1, 5, 9]})
    ui.root[0].nudge(1)
    ui.state.sizes.reverse()
    ui.history.undo()
    assert ui.state.sizes == [9, 5, 2]


@pytest.mark.parametrize(("second", "after"), [(2, [5, 77]), (6, [5, 6])])
def test_a_cell_that_is_being_typed_in_stays_with_its_record_in_another_frame(second, after):
    root = {"type": "table", "rows": "${rows}", "editable": True}
    ui = grove_ui.load({"root": root}, state={"rows": pd.DataFrame({"a": [1, 2]})})
    pilot = Pilot(ui)
    pilot.press("tab", "down")
    pilot.type("77")
    ui.state.rows = pd.DataFrame({"a": [5, second]})
    pilot.advance(0.2)
    pilot.press("enter")
    assert ui.state.rows["a"].tolist() == after


@pytest.mark.parametrize("field", ["apiKey", "userPassword", "API key"])
def test_a_form_masks_a_secret_however_its_name_is_spelt(field):
    ui = grove_ui.load({"root": {"type": "form", "of": {field: "x"}}})
    assert ui.root[field].password


@pytest.mark.parametrize("columns", [[], [{"field": "price", "format": ","}]])
@pytest.mark.parametrize(("typed", "stored"), [("12", 12), ("many", None)])
def test_a_column_of_numbers_that_was_emptied_still_takes_only_numbers(columns, typed, stored):
    rows = [{"price": 4}, {"price": 5}]
    root = {"type": "table", "rows": "${rows}", "columns": columns, "editable": True}
    pilot = Pilot(grove_ui.load({"root": root}, state={"rows": rows}))
    pilot.press("tab", "ctrl+a", "delete", "ctrl+home")
    pilot.type(f"{typed}\n")
    assert repr(rows[0]["price"]) == repr(stored)


def test_a_ring_of_thousands_is_cut_short():
    ui = grove_ui.load({"root": {"type": "radial_menu", "options": [*range(5000)]}})
    ui.root.show()
    ui.update(0)
    assert "at most 100" in ui.errors[0].message and len([*ui.root.walk()]) < 1000
