"""A real window on a private X server, with real input."""

import json
import signal
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from display import wait_until, xvfb
from support import write

DRIVER = Path(__file__).with_name("driver.py")
ROOT = Path(__file__).parents[2]
RED, GREEN = (255, 0, 0), (0, 255, 0)
LAYOUT = """
state: {name: "", count: 0}
root:
  type: panel
  align_items: start
  children:
    - {type: panel, id: box, width: 50%, height: 40, background: red}
    - {type: button, id: go, text: Go, on_click: [count += 1, 'report("go")']}
    - {type: text_input, id: name, bind: name, width: 200}
"""


@contextmanager
def running(display, layout, window=None, **rendering):
    config = {"window": {"width": 400, "height": 300, "title": "Under test", **(window or {})}}
    with display.python(DRIVER, layout, json.dumps(config | {"rendering": rendering})) as program:
        program.until("len(frames)")
        program.window = display.window("Under test")
        yield program


@pytest.fixture(scope="module")
def layout(tmp_path_factory):
    return write(tmp_path_factory.mktemp("window") / "screen.yaml", LAYOUT)


@pytest.fixture(scope="module")
def shared(display, layout):
    with running(display, layout) as program:
        yield program


@pytest.fixture
def app(shared):
    shared.ask("ui.state.update(name='', count=0), left_over.clear(), ui['go'].focus()")
    return shared


def click(program, name):
    x, y, width, height = program.ask(f"ui[{name!r}].rect")
    scale = program.ask("ui.scale")
    program.window.click((x + width / 2) * scale, (y + height / 2) * scale)


def test_a_click_calls_python_and_one_beside_goes_to_the_game(app):
    click(app, "go")
    assert app.expect("called:") == "go"
    app.window.click(390, 290, button=3)
    app.until("[e for e in left_over if getattr(e, 'button', '') == 'right']")
    assert not app.ask("[e for e in left_over if getattr(e, 'button', '') == 'left']")


def test_typing_and_the_clipboard(app, display):
    assert not app.ask("typing()")
    click(app, "name")
    app.until("typing()")
    display.xdotool("type", "Hi there")
    app.until("ui.state.name == 'Hi there'")
    display.xdotool("key", "ctrl+a", "ctrl+c")
    wait_until(lambda: display.paste() == "Hi there")
    with display.copied("漢字 é"):
        display.xdotool("key", "ctrl+v")
        app.until("ui.state.name == '漢字 é'")
    click(app, "go")
    app.until("not typing()")


def test_an_input_method_composes_and_commits(app):
    click(app, "name")
    app.until("typing()")
    before = app.window.picture()
    app.ask("push('SDL_TEXTEDITING', 'edit', text='にほん'.encode(), start=3)")
    wait_until(lambda: app.window.picture().getcolors(1 << 20) != before.getcolors(1 << 20))
    assert app.ask("ui.state.name") == ""
    app.ask("push('SDL_TEXTINPUT', 'text', text='日本'.encode())")
    app.until("ui.state.name == '日本'")


def test_a_pad_is_plugged_in_used_and_pulled_out_while_held(app):
    app.ask("pads.append(VirtualPad())")
    app.until("app.input.pads")
    app.ask("pads[0].tap('a')")
    app.until("ui.state.count == 1")
    app.ask("pads[0].axis(1, 1.0)")
    app.until("ui.focused.id == 'name'")
    app.ask("pads[0].axis(1, 0.0), pads[0].button('start', True)")
    app.until("app.input.down('pad_start')")
    app.ask("pads.pop().unplug()")
    app.until("not (app.input.pads or app.input.down('pad_start'))")


def test_resizing_lays_out_again_down_to_one_pixel(app):
    for width, height in ((1, 1), (600, 200), (400, 300)):
        app.window.resize(width, height)
        app.until(f"ui.root.rect == (0, 0, {width}, {height})")
        wait_until(
            lambda width=width: (
                width == 1 or app.window.picture().getpixel((width // 2 - 1, 5)) == RED
            )
        )
    assert app.ask("ui.errors") == []


def test_idle_it_draws_nothing_and_minimised_not_even_changes(app):
    app.until("time.monotonic() - frames[-1] > 0.3")
    drawn = app.ask("len(frames)")
    time.sleep(0.3)
    app.ask("push('SDL_WINDOWEVENT', 'window', event='SDL_WINDOWEVENT_MINIMIZED')")
    app.until("not app.window.surface.visible")
    app.ask("ui['go'].set(text='Changed')")
    assert app.ask("len(frames)") == drawn
    app.ask("push('SDL_WINDOWEVENT', 'window', event='SDL_WINDOWEVENT_RESTORED')")
    app.until(f"len(frames) > {drawn}")


def test_saving_changes_the_pixels_and_a_bad_save_does_no_harm(app, layout):
    write(layout, LAYOUT.replace("background", "backgruond"))
    app.until("ui.errors")
    write(layout, LAYOUT.replace("red", "lime"))
    wait_until(lambda: app.window.picture().getpixel((5, 5)) == GREEN)
    write(layout, LAYOUT)
    wait_until(lambda: app.window.picture().getpixel((5, 5)) == RED)


def test_a_second_window_has_its_own_input_and_a_headless_app_may_run_beside(app, display, layout):
    app.ask(f"app.open_window({str(layout)!r}, {{'window': {{'title': 'Other', 'height': 200}}}})")
    other = display.window("Other")
    wait_until(lambda: other.picture().getpixel((600, 5)) == RED)
    x, y, _, _ = app.ask("app.windows[1].ui['go'].rect")
    other.click(x + 5, y + 5)
    app.until("ui.state.count")
    assert app.ask("ui.state.count") == 1
    app.ask("app.windows[1].close()")
    app.until("len(app.windows) == 1")
    display.window("Under test")
    shot = f"(a := grove_ui.App({str(layout)!r}, headless=True)).screenshot().getpixel((5, 5))"
    assert app.ask(f"{shot}, a.close()")[0] == [*RED, 255]
    assert app.ask("app.window.screenshot().getpixel((5, 5))") == [*RED, 255]


@pytest.mark.parametrize("how", ["button", signal.SIGINT, signal.SIGTERM])
def test_every_way_of_closing_is_clean(layout, how):
    with xvfb() as display, running(display, layout) as app:
        if how == "button":
            app.ask("push('SDL_WINDOWEVENT', 'window', event='SDL_WINDOWEVENT_CLOSE')")
        else:
            app.process.send_signal(how)
        assert app.finish() == 0
        assert [line for line in app.output if not line.startswith("answer")] == ["destroyed"]


@pytest.fixture
def dense_display():
    with xvfb() as display:
        display.set_dpi(192)
        yield display


def test_a_dense_display_scales_the_window_the_picture_and_the_pointer(dense_display, layout):
    with running(dense_display, layout) as app:
        assert app.ask("ui.scale, ui.size, app.window.pixels") == [2, [400, 300], [800, 600]]
        wait_until(lambda: app.window.picture().getpixel((399, 79)) == RED)
        click(app, "go")
        assert app.expect("called:") == "go"
        assert app.ask("setattr(app.window, 'fullscreen', True) or app.window.fullscreen")


def test_run_swaps_in_an_edited_handler(tmp_path):
    source = """
        import grove_ui
        app = grove_ui.App("screen.yaml", {"window": {"title": "Program"}})
        app.every(0.05, lambda: app.ui["go"].emit("click"))

        @app.ui.on("report")
        def report(word):
            print("old", app.ui.state.count)

        app.run()
    """
    write(tmp_path / "screen.yaml", LAYOUT)
    write(tmp_path / "main.py", source)
    with xvfb() as display, display.python("-m", "grove_ui", "run", "main.py", cwd=tmp_path) as app:
        app.expect("old 2")
        write(tmp_path / "main.py", source.replace("old", "new"))
        assert int(app.expect("new")) > 2


def test_files_are_dropped_where_the_mouse_is(app):
    app.ask("ui['box'].on('file_drop', lambda event: print('dropped:', *event.value)) and None")
    app.window.move(20, 20)
    app.ask("drop('b é.map', 'a.map')")
    assert "b é.map a.map" in app.expect("dropped:")


def test_one_click_on_the_close_button_asks_once(display, layout):
    with running(display, layout) as app:
        app.ask("app.on_close_request(lambda answers=[True, False]: answers.pop()) and None")
        close = "push('SDL_WINDOWEVENT', 'window', event='SDL_WINDOWEVENT_CLOSE')"
        app.ask(f"{close}, push('SDL_QUIT', 'window')")
        click(app, "go")
        app.until("ui.state.count == 1")
        app.ask(close)
        assert app.finish() == 0
