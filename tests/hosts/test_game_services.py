"""What a game with its own loop gets from a host, and what it is told when it guesses wrong."""

import json
import subprocess
import sys

import pygame
import pytest
from display import environment
from support import load, write

import grove_ui
from grove_ui.hosts.pygame import Host
from grove_ui.testing import Pilot

MENU = """
state: {volume: 0.5, input_actions: {fire: [space]}}
root:
  type: panel
  children:
    - {type: key_capture, id: fire, text: Shoot, action: fire}
    - {type: button, id: quit, text: Quit, on_click: quit}
"""


@pytest.fixture
def screen(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    pygame.display.init()
    yield pygame.display.set_mode((300, 200))
    pygame.display.quit()


@pytest.fixture
def host(screen, tmp_path):
    with load(tmp_path, MENU) as ui:
        made = Host(ui, screen)
        made.update(0)
        yield made
        made.close()


def key(host, code, *kinds):
    for kind in kinds or (pygame.KEYDOWN, pygame.KEYUP):
        host.handle(pygame.event.Event(kind, key=code))


def test_the_game_follows_a_rebound_key(host):
    Pilot(host.ui).click("fire")
    key(host, pygame.K_LCTRL)
    assert not host.input.pressed("fire")  # the UI took that press
    host.ui.focused = None
    key(host, pygame.K_SPACE)
    assert not host.input.pressed("fire")
    key(host, pygame.K_LCTRL, pygame.KEYDOWN)
    host.update(1 / 60)
    assert host.input.pressed("fire") and host.input.down(pygame.key.name(pygame.K_LCTRL))
    host.render()
    assert host.input.down("fire") and not host.input.pressed("fire")
    assert host.ui["fire"].part("caption").text == "Shoot"


def test_quit_is_the_games_own_event(host):
    Pilot(host.ui).click("quit")
    assert pygame.event.get(pygame.QUIT)


def test_settings_are_saved_within_a_second_and_on_closing(host, tmp_path):
    file = tmp_path / "settings.json"
    host.persist("game", ["volume"], path=file)
    host.ui.state.volume = 0.25
    host.update(1.0)
    assert json.loads(file.read_text())["values"] == {"volume": 0.25}
    host.ui.state.volume = 0.75
    host.close()
    assert json.loads(file.read_text())["values"] == {"volume": 0.75}
    with pytest.raises(ValueError, match="files that are read"):
        host.persist("game", ["volume"], path=host.ui.path)


def test_settings_are_saved_by_a_game_that_just_exits(tmp_path):
    program = """if True:
        import sys, pygame, grove_ui
        pygame.display.set_mode((9, 9))
        host = grove_ui.hosts.pygame.Host(grove_ui.load(None, state={"best": 0}))
        host.persist("game", "best", path="saved.json")
        host.ui.state.best = 7
        pygame.quit()
        sys.exit("sdl2" in sys.modules)
    """
    env = environment(SDL_VIDEODRIVER="dummy")
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, env=env, check=True)
    assert json.loads((tmp_path / "saved.json").read_text())["values"] == {"best": 7}


def test_a_screen_is_found_in_the_current_folder_or_beside_the_layout(host, tmp_path, monkeypatch):
    write(tmp_path / "pause.yaml", "root: {type: text, text: beside}")
    write(tmp_path / "elsewhere/other.yaml", "")
    monkeypatch.chdir(tmp_path / "elsewhere")
    assert host.push("pause.yaml").root.text == "beside"
    write(tmp_path / "elsewhere/pause.yaml", "root: {type: text, text: current}")
    assert host.push("pause.yaml").root.text == "current"


@pytest.mark.parametrize(
    ("guess", "answer"),
    [
        (lambda host: Host("menu.yaml"), "grove_ui.load"),
        (lambda host: Host(pygame.display.get_surface(), host.ui), "needs a UI first"),
        (lambda host: Host(host.ui, pygame.Surface((9, 9))), r"render\(surface\)"),
        (lambda host: host.handle(pygame.event.get()), "one event"),
        (lambda host: host.draw_ui, r"render\(\)"),
        (lambda host: grove_ui.UIManager, "hosts.pygame.Host"),
        (lambda host: grove_ui.hosts.Host, "hosts.pygame.Host"),
        (lambda host: setattr(host.ui["quit"], "enabled", False), "'disabled'"),
        (lambda host: grove_ui.load({"root": {"type": "UILabel"}}), "mean 'text'"),
        (lambda host: grove_ui.load({"root": {"type": "VBox"}}), "mean 'panel'"),
        (lambda host: grove_ui.load({"root": {"type": "panel", "spacing": 4}}), "mean 'gap'"),
        (lambda host: grove_ui.load({"root": {"type": "panel", "direction": "row"}}), "flex_dir"),
    ],
)
def test_a_wrong_guess_is_answered_with_the_right_form(host, guess, answer):
    with pytest.raises((TypeError, AttributeError, grove_ui.LayoutError), match=answer):
        guess(host)


def test_milliseconds_are_noticed(host):
    with pytest.warns(UserWarning, match="seconds"):
        host.update(16)


@pytest.mark.parametrize("accelerated", ["0", "opengl"])
def test_rendering_with_no_host_names_the_host(display, accelerated):
    program = """if True:
        import pygame, grove_ui
        pygame.display.set_mode((99, 99))
        pygame.display.flip()
        grove_ui.load({"root": {"type": "button"}}).render()
    """
    env = display.environment | {"SDL_FRAMEBUFFER_ACCELERATION": accelerated}
    ran = subprocess.run([sys.executable, "-c", program], env=env, capture_output=True, text=True)
    assert "hosts.pygame.Host" in ran.stderr
