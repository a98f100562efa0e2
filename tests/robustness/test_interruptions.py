"""Being killed, interrupted or squeezed to nothing."""

import json
import signal
import subprocess
import sys
import time

import pytest
from support import load, write

from grove_ui.input import events
from grove_ui.testing import Pilot

SAVER = """
import itertools, sys
import grove_ui
from grove_ui.app.settings import Settings

state = grove_ui.load(None, state={"words": ""}).state
settings = Settings(state, "game", "words", path=sys.argv[1])
for letter in itertools.cycle("ab"):
    state.words = letter * 1_000_000
    settings.save()
    print(flush=True)
"""
BUSY = """
import time
import grove_ui

app = grove_ui.App("screen.yaml", {"window": {"width": 40, "height": 40}}, headless=True)
app.persist("game", "score", path="settings.json")

@app.ui.on
@app.ui.function
def ponder():
    app.ui.state.score = 7
    print("pondering", flush=True)
    while True:
        time.sleep(0.01)  # Python may miss a signal that comes just before a long sleep

app.on_destroy(lambda: print("destroyed"))
app.on_start(lambda: app.ui.post(lambda: PLACE))
app.run()
"""
SCREEN = """
state: {score: 0, thinking: false}
root:
  type: button
  text: ${ponder() if thinking else ""}
  on_click: ponder
"""


@pytest.mark.parametrize("delay", [0.001, 0.004, 0.011])
def test_killed_during_a_save_it_leaves_the_old_file_or_the_new(tmp_path, delay):
    file = tmp_path / "settings.json"
    with subprocess.Popen([sys.executable, "-c", SAVER, file], stdout=subprocess.PIPE) as saver:
        saver.stdout.readline()
        time.sleep(delay)
        saver.kill()
    assert json.loads(file.read_bytes())["values"]["words"] in ("a" * 10**6, "b" * 10**6)


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize(
    "place",
    ["ponder()", "app.ui.root.emit('click')", "setattr(app.ui.state, 'thinking', True)"],
    ids=["a posted call", "a handler", "a binding"],
)
def test_ctrl_c_in_the_programs_own_code_still_closes_and_saves(tmp_path, place):
    write(tmp_path / "screen.yaml", SCREEN)
    with subprocess.Popen(
        [sys.executable, "-c", BUSY.replace("PLACE", place)],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a runner may ignore it
    ) as program:
        try:
            assert program.stdout.readline() == "pondering\n"
            program.send_signal(signal.SIGINT)
            assert program.communicate(timeout=30)[0] == "destroyed\n"
        finally:
            program.kill()
    assert program.returncode == 0
    assert json.loads((tmp_path / "settings.json").read_bytes())["values"] == {"score": 7}


@pytest.mark.parametrize("size", [(0, 0), (400, 0), (0, 300)])
def test_a_window_of_no_size_loses_nothing_that_the_player_did(tmp_path, size):
    ui = load(
        tmp_path,
        """
        root:
          type: split
          id: panes
          children:
            - {type: list, id: rows, children: [{type: text, for: n in range(999), text: "${n}"}]}
            - type: scroll
              id: page
              children:
                - {type: text_area, id: notes}
                - {type: text, for: n in range(60), text: Words that wrap when there is no room}
            - {type: window, id: bag, title: Bag, width: 120, right: 20, bottom: 20}
        """,
        size=(400, 300),
    )
    pilot = Pilot(ui)
    pilot.click("notes")
    pilot.type("Dear diary,\n" * 6)
    pilot.send(events.FocusLost())
    ui.focused = None
    pilot.drag(ui["bag"].part("title"), (100, 100))
    ui["rows"].scroll_y, ui["page"].scroll_y = 5000, 50
    pilot.send(events.PointerLeft())
    ui.focused = None
    pilot.advance(1)
    before = pilot.screenshot()
    ui.resize(*size)
    pilot.advance(0.2)
    pilot.screenshot()
    ui.resize(400, 300)
    pilot.advance(1)
    assert pilot.screenshot().tobytes() == before.tobytes()


def test_unplugging_a_pad_ends_what_it_held(tmp_path):
    ui = load(tmp_path, "root: {type: slider, max: 100, step: 1, autofocus: true}")
    pilot = Pilot(ui)
    pilot.send(events.PadAdded(), events.PadButton("right"), events.PadAxis("right_y", 1.0))
    pilot.advance(1)
    pilot.send(events.PadRemoved())
    value = ui.root.value
    pilot.advance(1)
    assert 1 < ui.root.value == value < 100 and not ui.busy
