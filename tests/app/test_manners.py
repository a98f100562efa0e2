"""Closing, dropped files and file dialogs."""

import asyncio
from pathlib import Path

import pytest

from grove_ui.testing import Pilot

SCREEN = """
state: {dropped: []}
root:
  type: panel
  children:
    - {type: button, id: quit, on_click: quit}
    - {type: button, id: go, on_click: go}
    - type: panel
      id: well
      height: 20
      on_file_drop: dropped = event.value
      children: [{type: text, id: hint, text: Drop here}]
"""


def test_a_close_can_be_refused(make_app):
    app, answers = make_app(SCREEN), [None, False]
    app.on_close_request(lambda: True)
    app.on_close_request(answers.pop)
    Pilot(app).click("quit")
    assert app.step() and answers == [None]
    app.request_close()
    app.request_close()
    assert not app.step()


def test_quit_asks_nobody(make_app):
    app = make_app(SCREEN)
    app.on_close_request(lambda: False)
    app.quit()
    assert not app.step()


def test_a_failing_hook_keeps_the_window_and_is_reported(make_app):
    app, answers = make_app(SCREEN), []
    app.on_close_request(lambda: answers.pop())
    app.request_close()
    assert app.step() and "empty list" in app.ui.errors[0].message
    answers.append(True)
    app.request_close()
    assert not app.step()


def test_a_hook_may_wait_for_a_dialog(make_app, tmp_path):
    app, asked = make_app(SCREEN), []
    app.window.resize(900, 640)
    pilot = Pilot(app)

    @app.on_close_request
    async def save_first():
        asked.append(await app.ask_save(start=tmp_path, filters="*.map"))
        return asked[-1] is not None

    for _ in range(2):
        app.request_close()
        pilot.advance(0.1)
    pilot.press("escape", "escape")
    pilot.advance(0.3)
    assert asked == [None] and not app.closed and len(app.ui.root.children) == 3
    app.request_close()
    pilot.advance(0.1)
    pilot.type("cave\n")
    pilot.advance(0.1)
    assert asked == [None, tmp_path / "cave.map"] and app.closed


def test_a_question_ends_with_its_screen(make_app, tmp_path):
    app, answers = make_app(SCREEN), []

    @app.ui.on
    async def go():
        answers.append(await app.window.host.ask_folder(start=tmp_path))

    pilot = Pilot(app)
    pilot.click("go")
    pilot.advance(0.1)
    assert app.ui.wants_keyboard and not answers
    app.load(None)
    pilot.advance(0.5)
    assert answers == [None]


def test_a_cancelled_question_closes_its_dialog(make_app, tmp_path):
    app = make_app(SCREEN)

    async def main():
        running = asyncio.ensure_future(app.run_async())
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(app.ask_open(start=tmp_path), 0.05)
        assert not app.ui.wants_keyboard
        app.quit()
        await running

    asyncio.run(main())


def test_dropped_files_go_to_the_widget_there_or_else_to_the_app(make_app):
    app, rest = make_app(SCREEN), []
    app.on_file_drop(lambda event: rest.append(event.value))
    pilot = Pilot(app)
    assert pilot.drop_files("hint", "b.map", "a.map")
    assert not pilot.drop_files("go", "c.map")
    assert (app.ui.state.dropped, rest) == ([Path("b.map"), Path("a.map")], [[Path("c.map")]])
    app.ui.root.add(app.ui.create("dialog", open=True))
    assert pilot.drop_files((1, 99), "d.map") and len(rest) == 1


@pytest.mark.parametrize(
    ("keys", "answer"),
    [("enter", "Save"), ("shift+tab enter", "Discard"), ("tab enter", None), ("escape", None)],
)
def test_asking_gives_the_choice(make_app, keys, answer):
    app, answers = make_app(SCREEN), []

    @app.ui.on
    async def go():
        answers.append(await app.ask("Save your changes?", choices=["Discard", "Save"]))

    pilot, count = Pilot(app), len(list(app.ui.root.walk()))
    pilot.click("go")
    pilot.advance(0.3)
    pilot.press(*keys.split())
    pilot.advance(0.5)
    assert answers == [answer] and len(list(app.ui.root.walk())) == count
