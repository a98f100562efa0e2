"""Frames of `app.renderer` that the program begins and ends itself."""

import numpy as np
import pytest

import grove_ui


@pytest.mark.parametrize("where", ["outside", "on_update", "on_render"])
def test_a_frame_drawn_by_hand_is_seen(where):
    with grove_ui.App(config={"window": {"width": 40, "height": 40}}, headless=True) as app:

        def draw(_):
            app.renderer.begin_frame()
            app.renderer.draw_rect((0, 0, 10, 10), "red")
            app.renderer.end_frame()

        draw(None) if where == "outside" else getattr(app, where)(draw)
        app.step()
        assert app.screenshot().getpixel((5, 5))[:3] == (255, 0, 0)


def test_the_world_stays_under_a_previewed_page(make_app):
    app = make_app("root: {type: panel, border: 2px lime}")
    app.window.resize(1000, 600)
    app.on_render(lambda renderer: renderer.draw_rect((0, 0, *app.ui.size), "red"))
    app.ui.inspect().preview(size=(200, 100))
    app.step()
    pixels = np.asarray(app.screenshot())[..., :3]
    world = np.argwhere((pixels == (255, 0, 0)).all(axis=2))
    (top, left), (bottom, right) = world.min(axis=0), world.max(axis=0)
    assert pixels[[top - 1, bottom + 1], [left - 1, right + 1]].tolist() == [[0, 255, 0]] * 2
