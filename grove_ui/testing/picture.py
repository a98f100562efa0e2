"""A picture of a UI, taken with no window."""

from __future__ import annotations

from typing import TYPE_CHECKING

from grove_ui.render.headless import shared_headless

if TYPE_CHECKING:
    from PIL.Image import Image

    from grove_ui.ui import UI


def take(ui: UI) -> Image:
    """Draw in a context of our own, and leave the caller's current."""
    width, height = (max(1, round(side * ui.scale)) for side in ui.size)
    headless = shared_headless()
    headless.resize(width, height)
    with headless.current():
        headless.backend.clear(background := ui.tree.theme.tokens.color("background"))
        ui.wait_for_pictures()
        ui.render(cleared_to=background)
        return headless.read_pixels()
