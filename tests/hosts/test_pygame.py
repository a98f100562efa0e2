"""A UI over a game that has no OpenGL, and pygame's own values in a UI."""

import gc
import subprocess
import sys
from pathlib import Path

import numpy as np
import pygame
import pytest
from display import environment
from pygame import Color, Rect, Vector2
from saved_game import run
from support import load, write

import grove_ui
from grove_ui.hosts.pygame import Host
from grove_ui.render.backend import Backend
from grove_ui.render.headless import shared_headless
from grove_ui.testing import Pilot

HUD = """
state: {gold: 1}
root:
  type: panel
  align_items: start
  justify_content: space-between
  children:
    - {type: text, id: gold, text: "Gold ${gold}", background: "#0008", padding: 9}
    - {type: button, id: pause, text: Pause, on_click: "push('pause.yaml', true, 'none')"}
"""
PAUSE = "root: {type: panel, background: '#ff000080', on_click: pop('none')}"


@pytest.fixture
def screen(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    pygame.display.init()
    yield pygame.display.set_mode((300, 200))
    pygame.display.quit()


@pytest.fixture
def host(screen, tmp_path):
    write(tmp_path / "pause.yaml", PAUSE)
    with load(tmp_path, HUD) as ui:
        made = Host(ui)
        yield made
        made.close()


def frame(host, screen, sky="white"):
    host.update(0)
    screen.fill(sky)
    return host.render()


def rgb(surface):
    return pygame.surfarray.array3d(surface).swapaxes(0, 1).astype(int)


def click(host, point):
    kinds = pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
    return [host.handle(pygame.event.Event(kind, pos=point, button=1)) for kind in kinds]


def test_every_kind_of_window_and_target(desktop):
    with desktop.python(Path(__file__).with_name("pygame_games.py")) as program:
        program.expect("done")


def test_the_picture_is_the_one_that_opengl_shows(host, screen):
    for gold in (1, 22222, 3):
        host.ui.state.gold = gold
        frame(host, screen, [255 * part for part in host.ui.tree.theme.tokens.color("background")])
        expected = np.asarray(Pilot(host.ui).screenshot())[..., :3]
        assert abs(rgb(screen) - expected).max() <= 3


def test_it_says_where_it_painted_and_where_it_has_left(host, screen):
    drawn = frame(host, screen)
    assert sum(rect.w * rect.h for rect in drawn) < 300 * 200 / 5
    for rect in drawn:
        screen.fill("white", rect)
    assert (rgb(screen) == 255).all()
    host.ui.root.visible = False
    assert frame(host, screen) == drawn
    assert frame(host, screen) == []


def test_only_what_has_changed_is_read_back(host, screen, monkeypatch):
    areas, read_all = [], Backend.read_all
    for _ in range(3):
        frame(host, screen)
    monkeypatch.setattr(Backend, "read_all", lambda *a: areas.extend(a[1]) or read_all(*a))
    frame(host, screen)
    assert not areas
    host.ui.state.gold = 2
    frame(host, screen)
    assert 0 < sum(width * height for _, _, width, height in areas) <= 80 * 48


@pytest.mark.parametrize(
    ("effect", "over_red"),
    [
        ({"backdrop_filter": "invert(1)"}, [0, 255, 255]),
        ({"mix_blend_mode": "multiply", "background": "#808080"}, [128, 0, 0]),
    ],
)
def test_effects_see_the_games_surface_as_it_moves(host, screen, effect, over_red):
    place = {"position": "absolute", "left": 150, "top": 20, "width": 100, "height": 60}
    lens = host.ui.root.add(host.ui.create("panel", **place, **effect))
    for left in (150, 220, 150):
        host.update(0)
        screen.fill("blue")
        screen.fill("red", (left, 0, 20, 30))
        host.render()
        row = rgb(screen)[25, [left + 5, 200, 260]].tolist()
        assert row == [over_red, over_red[::-1], [0, 0, 255]]
        assert rgb(screen)[[10, 70], left + 5].tolist() == [[255, 0, 0], over_red[::-1]]
    lens.remove()
    frame(host, screen, "lime")
    assert screen.get_at((200, 50)) == Color("lime")


def test_players_share_a_surface(screen):
    uis = [grove_ui.load({"root": {"type": "panel", "background": c}}) for c in ("red", "blue")]
    hosts = [Host(ui, area=(0, top, 1, 0.5)) for ui, top in zip(uis, (0, 0.5), strict=True)]
    assert [host.render() for host in hosts] == [[(0, 0, 300, 100)], [(0, 100, 300, 100)]]
    assert rgb(screen)[[99, 100], 5].tolist() == [[255, 0, 0], [0, 0, 255]]


def test_screens_open_over_the_game_and_keep_the_pointer_from_it(host, screen):
    first = host.ui
    frame(host, screen)
    click(host, Rect(first["pause"].rect).center)
    frame(host, screen)
    assert len(host.screens) == 2 and host.ui is not first and host.wants_pointer
    assert host.screenshot().getpixel((200, 100)) == pytest.approx((255, 127, 127, 255), abs=2)
    assert click(host, (200, 100)) == [True, True]
    frame(host, screen)
    assert host.ui is first and screen.get_at((200, 100)) == Color("white")
    host.push(first.path)
    host.close()
    assert host.ui is first and first["gold"].text == "Gold 1"


def test_a_screen_fades_in_from_its_very_first_frame(host, screen, tmp_path):
    host.push(write(tmp_path / "red.yaml", "root: {type: panel, background: red}"))
    host.render()
    assert screen.get_at((200, 100)) == Color("black")


def test_a_programs_own_action_keeps_its_name(screen):
    ui, calls = grove_ui.load({"root": {"type": "button", "on_click": "pop"}}), []
    ui.on("pop", lambda: calls.append("popped"))
    Host(ui)
    Pilot(ui).click(ui.root)
    assert calls == ["popped"]


def test_none_of_the_games_garbage_is_freed_in_the_hidden_context(host, screen):
    seen = []

    class Garbage:
        def __del__(self):
            seen.append(("freed", shared_headless().backend.is_current()))

    def collect():
        garbage = Garbage()
        garbage.cycle = garbage
        del garbage
        gc.collect()
        seen.append((gc.isenabled(), shared_headless().backend.is_current()))

    callbacks, before = gc.callbacks.copy(), frame(host, screen) and rgb(screen)
    host.ui.root.add(host.ui.create("viewport", position="absolute", width=1, height=1)).on(
        "render", collect
    )
    frame(host, screen)
    assert seen == [("freed", False), (True, True)] and gc.callbacks == callbacks
    assert (rgb(screen)[1:] == before[1:]).all()


def test_a_wrong_target_is_named(host):
    with pytest.raises(TypeError, match="Surface or a Renderer"):
        host.render("screen")


@pytest.mark.linux("it hides the driver from EGL")
def test_with_no_driver_it_says_so():
    program = (
        "import pygame, grove_ui; pygame.display.set_mode((9, 9));"
        "grove_ui.hosts.pygame.Host(grove_ui.load(None)).render()"
    )
    env = environment(SDL_VIDEODRIVER="dummy", __EGL_VENDOR_LIBRARY_FILENAMES="none.json")
    done = subprocess.run([sys.executable, "-c", program], env=env, capture_output=True, text=True)
    assert "DriverError" in done.stderr and "apt install" in done.stderr


@pytest.mark.parametrize("form", [(pygame.SRCALPHA, 32), (0, 32), (0, 24), (0, 8)])
def test_a_surface_is_shown_live_as_pygame_would_blit_it(host, screen, form):
    sheet = pygame.Surface((40, 10), *form)
    sprite = sheet.subsurface((10, 0, 20, 10))
    host.ui.root.add(grove_ui.UIImage(src=sprite, position="absolute", left=200, top=100))
    for change, expected in [
        (lambda: sprite.fill("red"), (255, 0, 0)),
        (lambda: sprite.set_alpha(128), (255, 127, 127)),
        (lambda: sprite.set_colorkey("red"), (255, 255, 255)),
        (lambda: sheet.blit(sheet.copy(), (0, 0)), (255, 255, 255)),  # it is not left locked
    ]:
        change()
        frame(host, screen)
        assert rgb(screen)[105, 210] == pytest.approx(expected, abs=2)


def test_pygames_values_are_bound_and_followed_in_place(tmp_path):
    state = {"at": Vector2(10, 20), "ink": Color(0, 0, 0, 1), "part": Rect(0, 0, 4, 6)}
    state["art"] = grove_ui.readonly(pygame.Surface((8, 8)))
    image = "type: image, id: a, src: '${art}', region: '${part}', translate: '${at}'"
    text = "root: {type: panel, color: '${ink}', align_items: start, children: [{" + image + "}]}"
    with load(tmp_path, text, state=state) as ui:
        ui.update()
        assert tuple(ui["a"].bounds) == (10, 20, 4, 6)
        state["at"].x, state["part"].w = 30, 5
        ui.update()
        assert tuple(ui["a"].bounds) == (30, 20, 5, 6) and not ui.errors
        assert grove_ui.MemoryTarget(state["ink"]).background[3] == pytest.approx(1 / 255)


def test_a_renderer2d_takes_them_too():
    with grove_ui.App(headless=True) as app:
        sprite = pygame.Surface((4, 4))
        sprite.fill("white")
        texture = app.renderer.load_texture(sprite)

        @app.on_render
        def draw(renderer):
            renderer.draw_rect(Rect(0, 0, 4, 4), Color("red"))
            renderer.draw_sprite(texture, Vector2(4, 0), tint=Color("blue"))
            renderer.draw_sprites(texture, [Vector2(8, 0)], tints=Color("yellow"))

        row = np.asarray(app.screenshot())[1, [1, 5, 9], :3]
    assert row.tolist() == [[255, 0, 0], [0, 0, 255], [255, 255, 0]]


def test_they_are_saved_and_restored_in_place(tmp_path):
    def defaults():
        return {"at": Vector2(), "room": Rect(0, 0, 1, 1), "ink": Color("red"), "trail": []}

    with run(tmp_path / "save.json", defaults()) as state:
        state.update(at=Vector2(1.5, 2), room=Rect(1, 2, 3, 4), ink=Color(1, 2, 3, 4))
        state.trail.append(pygame.Vector3(1, float("inf"), 3))
    own = defaults()
    with run(tmp_path / "save.json", own) as state:
        assert type(state.trail[0]) is pygame.Vector3 and state.trail[0].y == float("inf")
    assert [tuple(own[name]) for name in ("at", "room", "ink")] == [(1.5, 2), *[(1, 2, 3, 4)] * 2]
