"""Each adapter, in its example, against the real library and with real input."""

from importlib.util import find_spec
from pathlib import Path

import pytest
from display import wait_until

DRIVER = Path(__file__).with_name("driver.py")
EXAMPLES = Path(__file__).parents[2] / "examples/hosts"
SKY = pytest.approx((26, 51, 128), abs=1)


@pytest.fixture(
    scope="module", params=["sdl2", "pygame", "pygame_opengl", "pyglet", "arcade", "glfw"]
)
def running(request, display):
    if request.param == "arcade" and not find_spec("arcade"):
        pytest.skip("`dev.py on arcade` installs it")
    with display.python(DRIVER, EXAMPLES / f"in_{request.param}.py") as program:
        program.library = request.param
        program.ask("1")
        program.window = display.window("Grove UI in")
        yield program
        assert "Traceback" not in "\n".join(program.output)


@pytest.fixture
def game(running):
    running.ask("ui.state.update(name='', shots=0, sky=0.5)")
    return running


def centre(game, name, ui="ui"):
    x, y, width, height = game.ask(f"{ui}[{name!r}].rect")
    return x + width / 2, y + height / 2


def shows_ui_over_sky(picture, corner):
    return picture.getpixel(corner) == SKY and picture.getpixel((30, 60)) != SKY


def test_the_ui_is_drawn_over_the_game_and_follows_the_window(game):
    for size in ((640, 400), (800, 500)):
        game.window.resize(*size)
        game.until(f"ui.size == {size}")
        corner = size[0] - 5, size[1] - 5
        wait_until(lambda corner=corner: shows_ui_over_sky(game.window.picture(), corner))


def test_the_game_gets_only_the_clicks_that_the_ui_leaves(game):
    game.window.click(600, 400)
    game.until("ui.state.shots == 1")
    game.window.click(30, 60)
    game.window.click(30, 60, button=4)
    x, y = centre(game, "sky")
    game.window.click(x + 60, y)
    game.until("ui.state.sky > 0.6")
    assert game.ask("ui.state.shots") == 1
    game.window.click(*centre(game, "reset"))
    game.until("ui.state.shots == 0")


def test_typing_repeating_and_the_clipboard(game, display):
    game.window.click(*centre(game, "name"))
    game.until("ui.wants_keyboard")
    display.xdotool("type", "Ada L.")
    display.xdotool("key", "Left", "BackSpace", "ctrl+a", "ctrl+c")
    wait_until(lambda: display.paste() == "Ada .")
    with display.copied("Zoë 漢"):
        display.xdotool("key", "ctrl+v")
        game.until("ui.state.name == 'Zoë 漢'")
    display.xdotool("keydown", "BackSpace")
    try:
        game.until("ui.state.name == ''")
    finally:
        display.xdotool("keyup", "BackSpace")


def test_screens_and_screenshots(game, tmp_path):
    (tmp_path / "pause.yaml").write_text("root: {type: panel, background: red, on_click: pop}")
    game.ask(f"host.push({str(tmp_path / 'pause.yaml')!r}, modal=True)")
    wait_until(lambda: game.window.picture().getpixel((600, 300)) == (255, 0, 0))
    assert game.ask("(host.render(), host.screenshot().getpixel((600, 300)))[1]") == [
        255,
        0,
        0,
        255,
    ]
    game.window.click(600, 300)
    game.until("host.ui is ui and len(host.screens.shown) == 1")
    assert game.ask("ui.state.shots") == 0


def test_every_cursor_can_be_shown(game):
    shapes = "(*sys.modules['grove_ui.hosts.base'].CURSORS, 'none', 'grab', 'help', 'default')"
    assert game.ask(f"[host.set_cursor(shape) for shape in {shapes}]") == [None] * 16


def test_a_picture_can_be_the_cursor(game):
    game.ask("globals().update(c=sys.modules['grove_ui.input.events'].PictureCursor('pointer'))")
    game.ask("vars(c).update(rgba=bytes([255, 0, 0, 255]) * 12, size=(4, 3), hotspot=(1, 2))")
    assert game.ask("[host.set_cursor(each) for each in (c, c, 'default')]") == [None] * 3


def test_our_sdl_stays_out_of_other_hosts(game):
    assert game.ask("'sdl2' in sys.modules") == (game.library == "sdl2")


def test_a_pad_comes_and_goes(game):
    if game.library not in ("sdl2", "pygame", "pygame_opengl"):
        pytest.skip("only SDL has virtual pads; test_pads.py covers the others")
    game.ask("ui.state.update(shots=3), ui['reset'].focus(), pads.append(VirtualPad())")
    game.until("host._plugged and 1")
    game.ask("pads[0].tap('a')")
    game.until("ui.state.shots == 0")
    game.ask("pads[0].axis(1, -1.0)")
    game.until("ui.focused.id != 'reset'")
    game.ask("pads.pop().unplug()")
    game.until("not host._plugged")


def test_a_layouts_quit_ends_the_games_own_loop(game, display):
    """Keep this one last: it ends the program that the tests above share."""
    game.ask(
        "ui.root.add(ui.create({'type': 'panel', 'shortcut': 'f9', 'on_click': 'quit'})) and 0"
    )
    game.window.click(*centre(game, "name"))
    display.xdotool("key", "F9")
    assert game.finish() == 0
