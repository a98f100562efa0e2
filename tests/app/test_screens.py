import asyncio
import gc
import weakref

import pytest
from support import write

import grove_ui
from grove_ui.input import events

RED, GREEN, BLUE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)
MENU = """
state: {clicks: 0}
root:
  type: panel
  background: red
  on_click: clicks += 1
  children:
    - {type: button, id: more, width: 50, height: 30, on_click: 'push("more/options.yaml")'}
"""
OPTIONS = """
state: {volume: 3}
root:
  type: panel
  background: blue
  children:
    - {type: button, id: back, width: 50, height: 30, text: "${clicks}", on_click: pop}
    - {type: button, id: swap, width: 50, height: 30, on_click: 'replace("pause.yaml")'}
    - {type: button, id: save, width: 50, height: 30, on_click: save}
"""
PAUSE = "root: {type: panel, children: [{type: panel, width: 20, height: 20, background: lime}]}"


@pytest.fixture
def app(make_app, tmp_path):
    write(tmp_path / "more/options.yaml", OPTIONS)
    write(tmp_path / "more/pause.yaml", PAUSE)
    app = make_app(MENU, {"clear_color": "black"})
    app.step()
    return app


def click(app, x, y):
    return [app.handle(events.PointerButton(x, y, "left", down)) for down in (True, False)]


def press(app, name):
    x, y, width, height = app.ui[name].rect
    click(app, x + width / 2, y + height / 2)
    settle(app)


def settle(app):
    for _ in range(3):
        app.step(0.2)


def test_handlers_push_replace_and_pop_with_paths_beside_their_file(app):
    menu = app.ui
    press(app, "more")
    assert len(app.screens) == 2
    assert app.screenshot().getpixel((150, 50)) == BLUE
    press(app, "back")
    assert app.ui is menu
    assert app.screenshot().getpixel((150, 50)) == RED
    press(app, "more")
    press(app, "swap")
    assert len(app.screens) == 2
    assert app.screenshot().getpixel((10, 10)) == GREEN
    assert not any(ui.errors for ui in app.screens)


def test_screens_share_state_actions_and_theme(app, tmp_path):
    saved = []
    app.ui.on("save")(lambda: saved.append(app.ui.state.volume))
    app.ui.state.clicks = 7
    options = app.screens.push(tmp_path / "more/options.yaml")
    settle(app)
    assert options["back"].text == "7"
    press(app, "save")
    assert saved == [3]


def test_a_modal_screen_shows_what_is_under_it_but_shields_it(app, tmp_path):
    app.screens.push(tmp_path / "more/pause.yaml", modal=True, transition="none")
    picture = app.screenshot()
    assert (picture.getpixel((10, 10)), picture.getpixel((150, 50))) == (GREEN, RED)
    assert click(app, 150, 50) == [True, True]
    assert (app.ui.state.clicks, app.input.pressed("mouse_left")) == (0, False)
    app.handle(events.Key("p"))
    assert app.input.pressed("p")
    app.screens.pop()
    click(app, 150, 50)
    assert app.ui.state.clicks == 1


def test_a_press_does_not_survive_a_change_of_screen(app, tmp_path):
    app.handle(events.PointerButton(10, 10, "left", True))
    app.screens.push(tmp_path / "more/pause.yaml", transition="none")
    app.step()
    app.screens.pop()
    app.handle(events.PointerButton(10, 10, "left", False))
    assert len(app.screens) == 1


def test_a_fade_passes_through_both(app, tmp_path):
    app.screens.push(tmp_path / "more/options.yaml")
    app.step(5)  # a slow load does not use up the transition
    assert app.screenshot().getpixel((150, 50)) == RED
    app.step(0.04)
    red, _, blue, _ = app.screenshot().getpixel((150, 50))
    assert min(red, blue) > 40
    settle(app)
    assert app.screenshot().getpixel((150, 50)) == BLUE
    assert app.screens.sleep_time > 0


def test_a_screen_fades_as_one_picture(app, tmp_path):
    cover = "{type: panel, position: absolute, inset: 0, background: blue}"
    layout = f"root: {{type: panel, background: lime, children: [{cover}]}}"
    (path := tmp_path / "covered.yaml").write_text(layout)
    app.screens.push(path, modal=True)
    app.step(0)
    app.step(0.04)
    red, green, blue, _ = app.screenshot().getpixel((150, 50))
    assert (min(red, blue) > 40, green) == (True, 0)


def test_a_slide_comes_from_the_right_and_goes_back_there(app, tmp_path):
    for change in (
        lambda: app.screens.push(tmp_path / "more/options.yaml", transition="slide"),
        app.screens.pop,
    ):
        change()
        app.step(0)
        app.step(0.04)
        picture = app.screenshot()
        assert (picture.getpixel((5, 95)), picture.getpixel((195, 95))) == (RED, BLUE)
        settle(app)


def test_reduced_motion_skips_the_transition(app, tmp_path):
    app.ui.reduced_motion = True
    app.screens.push(tmp_path / "more/options.yaml")
    assert app.screenshot().getpixel((150, 50)) == BLUE


def test_the_first_screen_can_be_replaced_and_still_takes_posts(app, tmp_path):
    first, calls = app.ui, []
    app.screens.replace(tmp_path / "more/options.yaml")
    settle(app)
    app.screens.pop()
    first.post(lambda: calls.append("posted"))
    settle(app)
    assert (len(app.screens), calls) == (1, ["posted"])
    assert app.screenshot().getpixel((150, 50)) == BLUE


def test_an_async_action_outlives_its_screen(app, tmp_path):
    @app.ui.on("save")
    async def save():
        app.screens.pop()
        await asyncio.sleep(1)
        app.ui.state.clicks = 99

    app.screens.push(tmp_path / "more/options.yaml")
    settle(app)
    press(app, "save")
    settle(app)
    settle(app)
    assert app.ui.state.clicks == 99


def test_mistakes_leave_the_stack_as_it_was(app, tmp_path):
    with pytest.raises(grove_ui.LayoutError):
        app.screens.push(write(tmp_path / "bad.yaml", "root: {type: pannel}"))
    with pytest.raises(ValueError, match="did you mean 'slide'"):
        app.screens.push(tmp_path / "more/pause.yaml", transition="slid")
    (tmp_path / "more/options.yaml").unlink()
    press(app, "more")
    assert len(app.screens) == 1
    assert "options.yaml" in app.ui.errors[0].message


def test_the_app_itself_pushes_pops_and_replaces(tmp_path):
    screen = tmp_path / "screen.yaml"
    screen.write_bytes(b"root: {type: panel}")
    with grove_ui.App(screen, headless=True) as app:
        first = app.ui
        assert app.push(screen) is app.ui is not first
        assert app.replace(screen) is app.ui
        app.pop()
        assert app.ui is first


def test_a_pushed_screen_is_as_inspectable_as_the_first(app, tmp_path):
    app.ui.inspectable = False
    pushed = app.push(tmp_path / "more/pause.yaml")
    app.handle(events.Key("f12"))
    assert pushed.inspector is None


def test_a_popped_screen_commits_its_entry_and_is_freed(app, tmp_path):
    children = "[{type: text_input, id: name, bind: name}, {type: canvas, height: 9}]"
    write(
        tmp_path / "name.yaml", f"state: {{name: ''}}\nroot: {{type: panel, children: {children}}}"
    )
    ui, commits = app.push(tmp_path / "name.yaml", transition="none"), []
    ui["name"].on("commit", lambda event: commits.append(event.value))
    ui["name"].focus()
    app.handle(events.Text("Wren"))
    app.step()
    app.pop()
    app.step()
    ui = weakref.ref(ui.tree)
    gc.collect()
    assert (commits, ui()) == (["Wren"], None)


def test_an_entry_is_committed_before_the_app_is_destroyed(app):
    heard, field = [], app.ui.root.add(app.ui.create("text_input"))
    field.on("commit", lambda event: heard.append(event.value))
    app.on_destroy(lambda: heard.append("destroyed"))
    field.focus()
    app.handle(events.Text("Wren"))
    app.close()
    assert heard == ["Wren", "destroyed"]
