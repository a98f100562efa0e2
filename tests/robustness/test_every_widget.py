"""What holds for every stock type, with any of its flags, whatever the user and the program do."""

import copy
import json
import os
import threading
from random import Random

import pytest
from monkey import gesture
from specimens import NAMES, specimen, switches
from support import overlays

import grove_ui
from grove_ui.input import events
from grove_ui.testing import Pilot

LONG = int(os.environ.get("GROVE_TEST_EXAMPLES", "0")) // 100
SEEDS = [Random().getrandbits(32) for _ in range(LONG)] or [0]
THEMES = ["dark", "light", "high-contrast", "pixel"]

pytestmark = [pytest.mark.parametrize("name", NAMES), pytest.mark.parametrize("seed", SEEDS)]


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
    bench.play(60 if LONG else 15, bench.disturb)
    bench.rest()
    assert ui.errors == []

    last = copy.deepcopy(bench.data)
    steps = sum(iter(ui.history.undo, False))
    ui.update(0)
    if getattr(ui["it"], "records_commits", True):
        assert bench.data == bench.first
        for _ in range(steps):
            ui.history.redo()
        assert bench.data == last

    ui.state.shown = False
    bench.rest()
    assert bench.holdings() == bench.at_first
    assert not ui.busy and ui.errors == []
    assert threading.active_count() <= threads


def test_a_read_only_view_is_never_written(tmp_path, name, seed):
    with Bench(tmp_path, name, seed, grove_ui.readonly) as bench:
        bench.play(60 if LONG else 10, bench.disturb)
        bench.rest()
        assert repr(bench.data) == repr(bench.first)
        assert [each for each in bench.ui.errors if "read-only" not in each.message] == []
