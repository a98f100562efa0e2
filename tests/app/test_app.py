import asyncio
import json
import math
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from display import environment
from PIL import Image
from support import write

import grove_ui
from grove_ui.input import events

ROOT = Path(__file__).parents[2]
RED, GREEN, BLUE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)
BOX = """
state: {count: 0}
root:
  type: panel
  children:
    - {type: panel, id: box, width: 40, height: 40, background: red, on_click: count += 1}
"""


def python(code, cwd=None, **variables):
    command = [sys.executable, "-W", "error", "-c", code]
    env = environment(**variables)
    return subprocess.run(command, env=env, cwd=cwd, capture_output=True, encoding="utf-8")


def test_it_clears_to_the_configs_colour_and_draws_the_layout(make_app):
    picture = make_app(BOX, {"clear_color": "#0000ff"}).screenshot()
    assert picture.size == (200, 100)
    assert (picture.getpixel((20, 20)), picture.getpixel((100, 50))) == (RED, BLUE)


def test_without_a_colour_it_follows_the_theme(make_app):
    app = make_app(BOX)
    assert max(app.screenshot().getpixel((100, 50))[:3]) < 60
    app.ui.theme = "light"
    assert min(app.screenshot().getpixel((100, 50))[:3]) > 200


def test_it_works_with_no_layout_and_takes_one_later(make_app, tmp_path):
    app = make_app(rendering={"clear_color": "blue"})
    assert app.screenshot().getcolors() == [(200 * 100, BLUE)]
    app.load(write(tmp_path / "box.yaml", BOX))
    assert app.screenshot().getpixel((20, 20)) == RED
    app.load(None)
    assert app.screenshot().getcolors() == [(200 * 100, BLUE)]


def test_the_groveengine_config_loads_as_it_is():
    with grove_ui.App(config=ROOT / "examples/acceptance/config.json", headless=True) as app:
        assert app.window.title == "Grove"
        assert app.screenshot().getcolors() == [(1280 * 720, (48, 48, 48, 255))]


@pytest.mark.parametrize(
    ("text", "line", "advice"),
    [
        ("window:\n  widht: 10", 2, "did you mean 'width'"),
        ("window:\n  title: x\n  height: 0", 3, "minimum of 1"),
        ("window:\n  vsync: sure", 2, "true or false"),
        ("rendering:\n  clear_color: blu", 2, "clear_color"),
        ("rendering:\n  scale: .nan", 2, "finite"),
        ("rendering:\n  reference_size: [1]", 2, "reference_size"),
    ],
)
def test_a_mistake_in_the_config_is_positioned(tmp_path, text, line, advice):
    with pytest.raises(grove_ui.LayoutError) as caught:
        grove_ui.App(config=write(tmp_path / "config.yaml", text), headless=True)
    (mistake,) = caught.value.diagnostics
    assert mistake.line == line
    assert advice in mistake.message


def test_hooks_run_in_order_and_the_world_is_under_the_ui(make_app):
    app, calls = make_app(BOX), []
    app.on_start(lambda: calls.append("start"))
    app.on_update(calls.append)
    app.on_destroy(lambda: calls.append("destroy"))

    @app.on_render
    def draw(renderer):
        calls.append("render")
        renderer.draw_rect((0, 0, 100, 100), "lime")

    assert app.step(0.5)
    assert app.step(0.25)
    picture = app.screenshot()
    app.close()
    app.close()
    assert calls == ["start", 0.5, "render", 0.25, "render", "render", "destroy"]
    assert (picture.getpixel((20, 20)), picture.getpixel((70, 70))) == (RED, GREEN)
    assert not app.step()


@pytest.mark.parametrize("hook", ["on_start", "on_update", "on_render"])
def test_on_destroy_runs_after_an_error(make_app, hook):
    app, calls = make_app(BOX), []
    getattr(app, hook)(lambda *_: 1 / 0)
    app.on_destroy(lambda: calls.append("destroy"))
    with pytest.raises(ZeroDivisionError):
        app.run()
    assert app.closed
    assert calls == ["destroy"]


def test_a_step_may_skip_its_drawing(make_app):
    app, calls = make_app(BOX), []
    app.on_update(calls.append)
    app.on_render(calls.append)
    assert app.step(0.5, draw=False)
    assert calls == [0.5]


def test_closing_from_a_handler_waits_for_the_end_of_the_frame(make_app):
    app = make_app(BOX)
    app.ui.post(app.close)
    assert not app.step()
    assert app.closed


@pytest.mark.parametrize("dt", [-1, math.nan, math.inf])
def test_a_senseless_dt_is_refused(make_app, dt):
    with pytest.raises(ValueError, match="seconds"):
        make_app().step(dt)


@pytest.mark.parametrize(
    ("rendering", "scale"),
    [
        ({}, 1),
        ({"scale": 1.5}, 1.5),
        ({"reference_size": [80, 40]}, 2.5),
        ({"reference_size": [100, 100]}, 1),
        ({"reference_size": [100, 50], "scale": 0.75}, 1.5),
        ({"reference_size": [80, 40], "pixel_art": True}, 2),
        ({"reference_size": [800, 400], "pixel_art": True}, 1),
    ],
)
def test_one_scale_sizes_the_picture_and_maps_the_pointer(make_app, rendering, scale):
    app = make_app(BOX, rendering)
    picture, edge = app.screenshot(), round(40 * scale)
    assert (app.ui.scale, picture.size) == (scale, (200, 100))
    assert picture.getpixel((edge - 1, 5)) == RED != picture.getpixel((edge, 5))
    for x in (edge - 1, edge + 1):
        for down in (True, False):
            app.window.surface.host.send(events.PointerButton(x, 5, "left", down))
    assert app.ui.state.count == 1


def test_the_players_scale_and_the_size_change_live(make_app):
    app = make_app(BOX)
    app.window.scale = 2
    app.window.resize(300, 120)
    picture = app.screenshot()
    assert (picture.size, app.ui.root.rect) == ((300, 120), (0, 0, 150, 60))
    assert picture.getpixel((79, 79)) == RED
    with pytest.raises(ValueError, match="scale"):
        app.window.scale = math.nan


def test_pixel_art_is_not_smoothed(make_app, tmp_path):
    art = Image.new("RGBA", (2, 1), RED)
    art.putpixel((1, 0), BLUE)
    art.save(tmp_path / "art.png")
    layout = "root: {type: panel, children: [{type: image, src: art.png}]}"
    app = make_app(layout, {"scale": 8, "pixel_art": True})
    sprite = app.renderer.load_texture(art)
    app.on_render(lambda renderer: renderer.draw_sprite(sprite, (2, 0)))
    picture = app.screenshot()
    assert [picture.getpixel((x, 4)) for x in range(32)] == ([RED] * 8 + [BLUE] * 8) * 2


def test_a_second_window_shares_state_and_closes_by_itself(make_app, tmp_path):
    app = make_app(BOX)
    other = "root: {type: panel, background: \"${'lime' if count else 'blue'}\", on_click: quit}"
    window = app.open_window(write(tmp_path / "other.yaml", other), {"window": {"width": 50}})
    app.ui.state.count = 1
    app.step()
    assert window.screenshot().getcolors() == [(50 * 720, GREEN)]
    assert app.screenshot().getpixel((20, 20)) == RED
    for down in (True, False):
        window.screens.handle(events.PointerButton(5, 5, "left", down))
    assert app.step()
    assert window.closed
    assert app.windows == [app.window]


def test_f5_reloads_and_shift_f5_resets(make_app, tmp_path):
    app = make_app(BOX, watch=True)
    app.ui.state.count = 5
    write(tmp_path / "screen.yaml", BOX.replace("red", "lime"))
    assert app.handle(events.Key("f5"))
    assert (app.screenshot().getpixel((20, 20)), app.ui.state.count) == (GREEN, 5)
    app.handle(events.Key("f5", True, frozenset(["shift"])))
    assert app.ui.state.count == 0


USERS_OF_A_KEY = {
    "button": "{type: button, shortcut: KEY, on_click: uses += 1}",
    "menu": "{type: button, children: [{type: menu, on_change: uses += 1,"
    " options: [{label: Run, shortcut: KEY}]}]}",
}


@pytest.mark.parametrize("key", ["f5", "shift+f5"])
@pytest.mark.parametrize("around", ["panel", "dialog, open: true"])
@pytest.mark.parametrize("user", USERS_OF_A_KEY)
def test_a_layouts_own_shortcut_comes_before_reloading(make_app, pilot, key, around, user):
    inner = USERS_OF_A_KEY[user].replace("KEY", key)
    outer = f"{{type: {around}, children: [{inner}]}}"
    text = f"state: {{uses: 0}}\nroot: {{type: panel, children: [{outer}]}}"
    player = pilot(app := make_app(text, watch=True))
    reloads = []
    app.ui.reload = lambda reset=False: reloads.append(reset)
    assert player.press(key) and (app.ui.state.uses, reloads) == (1, [])
    player.press("f5" if "shift" in key else "shift+f5")
    assert reloads == ["shift" not in key]


def test_so_do_the_games_keys_and_a_key_that_is_being_rebound(make_app, pilot):
    text = """
        state: {turn: 0, input_actions: {save: [f9]}}
        root:
          type: panel
          children:
            - {type: key_capture, id: rebind, action: save, device: keyboard}
            - {type: button, id: stop, shortcut: shift+f5, disabled: true}
    """
    player, saves = pilot(app := make_app(text, watch=True)), []
    app.input.on("save")(lambda: saves.append(app.ui.state.turn))
    app.ui.state.turn = 3
    player.press("shift+f5")
    player.click("rebind")
    player.press("f5", "f5")
    assert (app.input.actions["save"], saves) == (("f5",), [3])
    app.input.actions["save"] = "f9"
    app.on_update(lambda dt: app.input.pressed("f5") and saves.append("polled"))
    player.press("f5")
    assert saves == [3, "polled"]


def test_a_frozen_program_does_not_reload(make_app, monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    before = set(threading.enumerate())
    app = make_app(BOX, watch=None)
    assert not app.handle(events.Key("f5"))
    assert set(threading.enumerate()) <= before


def test_a_mod_overrides_the_base_game(tmp_path):
    write(tmp_path / "base/main.yaml", BOX)
    write(tmp_path / "mod/main.yaml", BOX.replace("red", "lime"))
    outside = write(tmp_path / "secret.yaml", BOX)
    with grove_ui.App(
        "main.yaml", headless=True, assets=[tmp_path / "base", tmp_path / "mod"]
    ) as app:
        assert app.screenshot().getpixel((20, 20)) == GREEN
        with pytest.raises(grove_ui.LayoutError):
            app.screens.push(outside)


def test_asleep_it_sees_posts_timers_and_the_programs_objects(make_app):
    game = {"colour": "blue"}
    app = make_app(
        "root: {type: panel, id: all, background: '${game.colour}'}", state={"game": game}
    )
    seen, frames = [], []
    app.window.surface.present = lambda: frames.append(app.ui["all"].background)
    app.after(0.05, threading.Thread(target=game.update, kwargs={"colour": "lime"}).start)
    app.after(0.3, threading.Thread(target=app.ui.post, args=[lambda: seen.append(1)]).start)
    app.after(0.45, app.quit)
    app.run()
    assert seen == [1]
    assert len(frames) == len(set(frames)) == 2


def test_the_frame_cap_holds(make_app):
    app, steps = make_app(rendering={"max_fps": 20}), []
    app.on_update(steps.append)
    app.after(0.3, app.quit)
    app.run()
    assert len(steps) <= 8


def test_run_async_shares_the_loop_with_the_programs_tasks(make_app):
    app = make_app("state: {text: ''}\nroot: {type: panel, on_click: fetch}")

    async def main():
        inbox = asyncio.Queue()

        @app.ui.on("fetch")
        async def fetch():
            app.ui.state.text = await inbox.get()
            app.quit()

        running = asyncio.create_task(app.run_async())
        await asyncio.sleep(0)
        app.ui.root.emit("click")
        await inbox.put("arrived")
        await asyncio.wait_for(running, 30)

    asyncio.run(main())
    assert app.closed
    assert app.ui.state.text == "arrived"


@pytest.mark.linux("it reads /proc")
def test_closing_leaves_no_thread_or_file_open(make_app):
    def held():
        return threading.active_count(), len(list(Path("/proc/self/fd").iterdir()))

    def use():
        with make_app(BOX, watch=True) as app:
            app.step()

    use()
    before = held()
    for _ in range(3):
        use()
    assert all(now <= then for now, then in zip(held(), before, strict=True))


def test_headless_imports_little():
    done = python(
        "import grove_ui, json, sys; grove_ui.App(headless=True).step(0);"
        "print(json.dumps(list(sys.modules)))"
    )
    assert done.stderr == ""
    assert not {"sdl2", "jsonschema", "asyncio", "platformdirs"} & set(json.loads(done.stdout))


@pytest.mark.linux("other systems always have a display")
def test_with_no_display_it_says_what_to_do():
    done = python("import grove_ui; grove_ui.App()")
    assert "NoDisplayError" in done.stderr
    assert "headless=True" in done.stderr


def test_the_acceptance_scene(tmp_path):
    code = f"""
import functools, runpy, grove_ui
grove_ui.App.run = lambda app: (app.screenshot().save("scene.png"), print(app.ui["message"].text))
grove_ui.App = functools.partial(grove_ui.App, headless=True)
runpy.run_path({str(ROOT / "examples/acceptance/main.py")!r})
"""
    assert python(code, tmp_path).stdout == "Base Avancée OK!\n"
    picture = Image.open(tmp_path / "scene.png")
    assert (picture.getpixel((10, 10)), picture.getpixel((220, 180))) == ((48, 48, 48, 255), RED)
    assert picture.getpixel((780, 200))[1] > 150  # the sprite
    assert picture.getpixel((380, 295)) == pytest.approx((114, 24, 54, 255), abs=2)
    assert (255, 255, 255, 255) in dict(map(reversed, picture.getcolors(1 << 20)))
