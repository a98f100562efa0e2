import asyncio
import logging
from dataclasses import dataclass

import pytest
from support import load

import grove_ui
from grove_ui.testing import Pilot


def screen(tmp_path, handler, **options):
    return load(
        tmp_path,
        f"""
        state: {{page: 1, picked: null, slots: [0, 0], names: {{}}}}
        root:
          type: text
          id: go
          text: ${{page}}
          on_click: {handler}
        """,
        **options,
    )


def test_assignments_and_actions_run_in_order(tmp_path):
    ui = screen(tmp_path, """[page += 1, "slots[1] = page", "names['a'] = 1", "note(page, k=3)"]""")
    notes = []
    ui.on("note", lambda page, k: notes.append((page, k, list(ui.state.slots))))
    Pilot(ui).click("go")
    assert notes == [(2, 3, [0, 2])]
    assert ui.state.names == {"a": 1}
    assert ui["go"].text == "2"


def test_an_assignment_reaches_the_programs_objects(tmp_path):
    @dataclass
    class Hero:
        hp: int
        bag: list

    bag = []
    hero = Hero(5, bag)
    ui = screen(tmp_path, "hero.hp -= 1; hero.bag += ['rope']", state={"hero": hero})
    Pilot(ui).click("go")
    assert (hero.hp, bag) == (4, ["rope"])


@pytest.mark.parametrize(
    ("handler", "action", "expected"),
    [
        ("act", lambda: "nothing", "nothing"),
        ("act", lambda *args, **kwargs: (args, kwargs), ((), {})),
        ("act", lambda event: event.name, "click"),
        ("act(7)", lambda n, event: (n, event.name), (7, "click")),
        ("act(7)", lambda event, n: (n, event.name), (7, "click")),
        ("act(7)", lambda n, m=0, *, event: (n, m, event.name), (7, 0, "click")),
        ("act(event)", lambda event: event.name, "click"),
        ("act(event.target.id)", lambda id: id, "go"),
    ],
)
def test_event_is_passed_only_to_an_action_that_asks(tmp_path, handler, action, expected):
    results = []

    def spy(*args, **kwargs):
        results.append(action(*args, **kwargs))

    spy.__wrapped__ = action
    ui = screen(tmp_path, handler)
    ui.on("act", spy)
    Pilot(ui).click("go")
    assert results == [expected]


def test_bind_registers_public_methods_and_runs_no_property(tmp_path):
    class Game:
        started = False

        @property
        def broken(self):
            raise AssertionError

        def start(self):
            self.started = True

    game, ui = Game(), screen(tmp_path, "start")
    ui.bind(game)
    Pilot(ui).click("go")
    assert game.started


@pytest.mark.parametrize(
    ("handler", "words"),
    [
        ("strat", "unknown action 'strat'; did you mean 'start'"),
        ("start(1)", "too many positional arguments"),
        ("pgae = 1", "did you mean 'page'"),
        ("event.target.text = 'x'", "read-only"),
        ("picked = event.target.set", "not open to expressions"),
        ("picked = event.target.children", "not open to expressions"),
        ("picked = event.stop", "not open to expressions"),
    ],
)
def test_a_failing_handler_is_reported_with_its_line(tmp_path, handler, words):
    ui = screen(tmp_path, handler)
    ui.on("start", lambda: None)
    with pytest.raises(grove_ui.LayoutError, match=words) as raised:
        Pilot(ui).click("go")
    assert raised.value.diagnostics[0].line == 6


@pytest.mark.parametrize(
    "handler",
    ["import os", "del page", "page == 1", "slots.clear()", "len(slots)[0] = 1", "emit('x')"],
)
def test_other_statements_are_refused_at_load(tmp_path, handler):
    with pytest.raises(grove_ui.LayoutError) as raised:
        screen(tmp_path, handler)
    assert raised.value.diagnostics[0].line == 6


def test_an_action_that_raises_is_logged_once_and_the_ui_goes_on(tmp_path, caplog):
    ui = screen(tmp_path, "[page += 1, fail, page = 0]")
    ui.on("fail", lambda: 1 / 0)
    with caplog.at_level(logging.ERROR, "grove_ui"):
        for _ in range(2):
            ui["go"].emit("click")
            ui.update(0)
    assert len(caplog.records) == 1
    assert "ZeroDivisionError" in ui.errors[0].message
    assert ui["go"].text == "3"


def test_a_component_emits_to_its_caller(tmp_path):
    ui = load(
        tmp_path,
        """
        state: {picked: null}
        components:
          slot_view:
            props: {item: {type: any}}
            events: [pick]
            root:
              type: text
              text: ${item}
              on_click: emit("pick", item)
        root: {type: slot_view, id: slot, item: rope, on_pick: picked = event.value}
        """,
    )
    Pilot(ui).click("slot")
    assert ui.state.picked == "rope"


def test_an_async_action_runs_on_the_frames_clock(tmp_path):
    with screen(tmp_path, "turn") as ui:

        @ui.on("turn")
        async def turn():
            ui.state.page = 2
            await asyncio.sleep(30)
            ui.state.page = 3

        Pilot(ui).click("go")
        assert (ui["go"].text, ui.busy) == ("2", True)
        ui.update(31)
        assert (ui["go"].text, ui.busy) == ("3", False)


def test_an_async_action_joins_a_running_loop_and_its_failure_is_reported(tmp_path):
    ui, loops = screen(tmp_path, "turn"), []

    @ui.on("turn")
    async def turn():
        loops.append(asyncio.get_running_loop())
        raise OSError("no save file")

    async def main():
        ui["go"].emit("click")
        await asyncio.sleep(0)
        ui.update(0)
        assert loops == [asyncio.get_running_loop()]

    asyncio.run(main())
    assert "no save file" in ui.errors[0].message


def test_closing_cancels_async_actions(tmp_path):
    ui, ended = screen(tmp_path, "wait"), []

    @ui.on("wait")
    async def wait():
        try:
            await asyncio.sleep(1000)
        finally:
            ended.append(True)

    Pilot(ui).click("go")
    ui.close()
    assert ended


def test_a_function_registered_after_load_is_followed_each_frame(tmp_path, caplog):
    ui = grove_ui.load({"root": {"type": "text", "id": "clock", "text": "${now():03}"}})
    ticks = iter(range(100))
    ui.function("now", lambda: next(ticks))
    for expected in "000", "001", "002":
        ui.update(0)
        assert ui["clock"].text == expected
    assert not ui.errors
    assert not caplog.records


def test_bound_values_stay_literal_in_markup(tmp_path):
    ui = load(
        tmp_path,
        """
        state: {chat: "[i]hi[/i] [", line: "[i]yes[/i]"}
        root: {type: text, id: a, markup: true, text: "[b]${chat}[/b] ${markup(line)}"}
        """,
    )
    assert ui["a"].plain_text == "[i]hi[/i] [ yes"
