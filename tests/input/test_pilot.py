import pytest
from playing import play
from support import load

import grove_ui
from grove_ui.testing import Pilot

SCREEN = """
state: {shown: false}
root:
  type: panel
  children:
    - {type: button, id: ok, width: 100, background: "#f00", on_click: note("ok")}
    - {type: button, id: later, if: shown}
    - {type: panel, id: lid, position: absolute, left: 0, top: 0, height: 99, background: blue}
"""


def test_it_clicks_what_shows_of_a_widget_and_nothing_that_is_covered(tmp_path):
    ui, pilot, notes = play(tmp_path, SCREEN)
    for width in (70, 200):
        ui["lid"].width = width
        pilot.click("ok")
    assert notes == ["ok"]


def test_mistakes_are_named(tmp_path):
    _, pilot, _ = play(tmp_path, SCREEN)
    with pytest.raises(KeyError, match="did you mean 'later'"):
        pilot.click("latre")
    with pytest.raises(LookupError, match="not on screen"):
        pilot.click("later")
    with pytest.raises(ValueError, match="did you mean 'start'"):
        pilot.pad("strat")
    with pytest.raises(ValueError, match="did you mean 'ctrl'"):
        pilot.press("crtl+a")
    with pytest.raises(ValueError, match="seconds"):
        pilot.advance(-1)


def test_a_handler_that_raises_fails_the_test(tmp_path):
    ui = load(tmp_path, SCREEN)
    ui.on("note", lambda what: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        Pilot(ui).click("ok")
    Pilot(ui, strict=False).click("ok")
    assert "division" in ui.errors[0].message


def test_only_advance_moves_the_clock(tmp_path):
    ui, pilot, _ = play(tmp_path, SCREEN)
    pilot.click("ok")
    pilot.advance(0.25)
    assert ui.tree.clock.time == pytest.approx(0.25)


def test_screenshots_are_in_device_pixels_and_up_to_date(tmp_path):
    ui, pilot, _ = play(tmp_path, SCREEN, scale=2)
    first = pilot.screenshot()
    ui["ok"].background = "#0f0"
    assert first.size == (1200, 800)
    assert first.getpixel((50, 30))[:3] == (255, 0, 0)
    assert pilot.screenshot().getpixel((50, 30))[:3] == (0, 255, 0)


def test_it_plays_an_apps_screens_hooks_and_input(tmp_path):
    (tmp_path / "game.yaml").write_text("root: {type: panel, on_back: 'push(\"pause.yaml\")'}")
    (tmp_path / "pause.yaml").write_text("root: {type: button, id: broken, on_click: missing}")
    frames = []
    with grove_ui.App(tmp_path / "game.yaml", headless=True, watch=False) as app:
        app.on_update(lambda dt: frames.append((dt, app.input.pressed("pad_x"))))
        app.on_render(lambda renderer: renderer.draw_rect((0, 0, 9, 9), "red"))
        pilot = Pilot(app)
        pilot.pad("x", hold=0.5)
        assert [sum(column) for column in zip(*frames, strict=True)] == [pytest.approx(0.5), 1]
        assert pilot.screenshot().getpixel((4, 4))[:3] == (255, 0, 0)
        pilot.pad("b")
        with pytest.raises(Exception, match="missing"):
            pilot.click("broken")


def test_a_click_on_a_widget_with_no_box_hits_nothing_else(tmp_path):
    ui, pilot, notes = play(
        tmp_path,
        """
        root:
          type: panel
          on_click: note("corner")
          children: [{type: button, id: gone, display: none}]
        """,
    )
    assert not pilot.click(ui["gone"]) and notes == []


def test_a_screenshot_raises_what_a_viewport_raised(tmp_path):
    ui, pilot, _ = play(tmp_path, "root: {type: viewport}")
    ui.root.on("render", lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        pilot.screenshot()


def test_stats_after_a_screenshot_are_those_of_its_frame(tmp_path):
    ui, pilot, _ = play(tmp_path, SCREEN)
    ui["ok"].width = 150
    pilot.screenshot()
    assert ui.stats.laid_out and ui.stats.uploaded_bytes
    pilot.screenshot()
    assert (ui.stats.laid_out, ui.stats.uploaded_bytes, ui.stats.draw_calls) == (0, 0, 1)
