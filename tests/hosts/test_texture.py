"""A UI in a texture, in the world of an `App`."""

import sys

import pytest
from support import load, write

import grove_ui
from grove_ui.hosts.texture import Host
from grove_ui.input import events

TERMINAL = """
state: {line: "", level: 0}
root:
  type: panel
  background: navy
  children:
    - {type: text_input, id: line, bind: line, height: 50}
    - {type: slider, id: level, bind: level, height: 50}
"""
HUD = "root: {type: panel, children: [{type: button, id: go, width: 40, height: 40}]}"


@pytest.fixture
def app(tmp_path):
    config = {"window": {"width": 300, "height": 200}}
    with grove_ui.App(write(tmp_path / "hud.yaml", HUD), config, True, watch=False) as made:
        made.step()
        yield made


@pytest.fixture
def host(app, tmp_path):
    with load(tmp_path, TERMINAL, size=(200, 100), scale=2) as ui:
        made = Host(ui, window=app.window.host)
        yield made
        made.close()


def click(window, x, y):
    window.send(events.PointerMove(x, y))
    return [window.send(events.PointerButton(x, y, "left", down)) for down in (True, False)]


def test_it_is_drawn_only_when_it_has_changed(host):
    assert host.texture.size == (400, 200) and host.ui.size == (200, 100)
    for _ in range(3):
        host.update(1)
        host.render()
    assert not host.render()
    host.ui.root.background = "red"
    assert host.render() and host.screenshot().getpixel((200, 195)) == (255, 0, 0, 255)
    host.size = 64, 32
    host.update(0)
    assert host.render() and host.texture.size == (64, 32)


def test_the_game_can_draw_with_it(app, host):
    app.ui.root.add(grove_ui.UIImage(src=host.texture, width=200, height=100))
    assert app.screenshot().getpixel((100, 138)) == (0, 0, 128, 255)


def test_the_pointer_is_texture_coordinates_and_a_drag_may_leave(host):
    assert not host.point((2, 0.25)) and not host.press()
    assert host.point((0.5, 0.25)) and host.press()
    assert host.ui.state.level == pytest.approx(0.5, abs=0.02)
    host.point((1.5, 3))
    assert host.press(down=False) and host.ui.state.level == 1
    with pytest.raises(ValueError, match="uv"):
        host.point((float("nan"), 0))


def test_it_takes_the_windows_input_only_while_that_is_its_turn(app, host):
    window, left_over = app.window.host, []
    app.on_event(left_over.append)
    host.point((0.5, 0.75))
    assert click(window, 20, 20) == [True, True] and not host.wants_keyboard  # the HUD's button
    host.point((0.5, 0.75))
    assert click(window, 150, 150) == [True, True]
    host.update(0)
    window.set_clipboard("ls")
    window.send(events.Key("v", True, frozenset(["meta" if sys.platform == "darwin" else "ctrl"])))
    window.send(events.Text(" -l"))
    assert host.ui.state.line == "ls -l"
    assert all(isinstance(event, events.PointerMove) for event in left_over)
    host.point(None)
    assert click(window, 150, 150) == [False, False]
    assert not window.send(events.Text("w")) and host.ui.state.line == "ls -l"


def test_it_has_screens(host, tmp_path):
    host.push(
        write(tmp_path / "off.yaml", "root: {type: panel, background: '#f008'}"), True, "none"
    )
    host.update(0)
    assert host.screenshot().getpixel((200, 195)) == pytest.approx((136, 0, 60, 255), abs=1)
    host.pop()
    host.update(0)
    assert host.screenshot().getpixel((200, 195)) == (0, 0, 128, 255)
