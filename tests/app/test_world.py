"""Frames of `app.renderer` that the program begins and ends itself."""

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
