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
    world, page = (np.argwhere((pixels == c).all(axis=2)) for c in ((255, 0, 0), (0, 255, 0)))
    assert world.mean(axis=0) == pytest.approx(page.mean(axis=0), abs=1)
