"""One window of an app: a surface, and the screens that are drawn on it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from grove_ui.hosts.questions import Questions
from grove_ui.hosts.screens import Screens
from grove_ui.limits import WINDOW_SIDE

if TYPE_CHECKING:
    from PIL.Image import Image

    from grove_ui.app.config import Color, Config
    from grove_ui.app.surface import Surface
    from grove_ui.hosts.base import BaseHost
    from grove_ui.style.theme import Theme
    from grove_ui.ui import UI


class Window(Questions):
    """`App` makes these: see `app.window` and `app.open_window`."""

    def __init__(self, first: UI, config: Config, headless: bool) -> None:
        self.config = config
        self.screens = Screens(first)
        self.underlay: Callable[[], None] | None = None  # draws under the UI, in every frame
        self.backdrop: Callable[[], object] | None = None  # the same, but asks for no frames
        self.closed = False
        self._theme: Theme | None = None
        self._background: Color = (0.0, 0.0, 0.0, 1.0)
        self.surface: Surface
        try:
            if headless:
                from grove_ui.app.offscreen import Offscreen

                self.surface = Offscreen(self.screens, config)
            else:
                from grove_ui.app.desktop import DesktopWindow

                self.surface = DesktopWindow(self.screens, config)
        except BaseException:
            first.close()
            raise
        self.surface.ask_to_close = self.close
        self.screens.on_quit = lambda: self.surface.ask_to_close()  # which hooks may replace

    @property
    def ui(self) -> UI:
        """The top screen."""
        return self.screens.top

    @property
    def host(self) -> BaseHost:
        """Its adapter, for a UI in a texture to take its input from."""
        return self.surface.host

    @property
    def title(self) -> str:
        return self.surface.title

    @title.setter
    def title(self, title: str) -> None:
        self.surface.title = title

    @property
    def fullscreen(self) -> bool:
        return self.surface.fullscreen

    @fullscreen.setter
    def fullscreen(self, on: bool) -> None:
        self.surface.fullscreen = bool(on)

    @property
    def scale(self) -> float:
        """The player's setting. `ui.scale` is what comes of it, with DPI or the reference size."""
        return self.surface.host.scale

    @scale.setter
    def scale(self, factor: float) -> None:
        self.surface.host.scale = factor

    @property
    def pixels(self) -> tuple[int, int]:
        """The size of the framebuffer."""
        return self.surface.host.viewport[2:]

    def resize(self, width: float, height: float) -> None:
        if not (1 <= width <= WINDOW_SIDE and 1 <= height <= WINDOW_SIDE):
            raise ValueError(f"a window's sides are from 1 to {WINDOW_SIDE}, not {width, height}")
        self.surface.resize(round(width), round(height))

    def close(self) -> None:
        """Close it at the end of the frame. The app ends with its first window."""
        self.surface.is_closing = True

    def screenshot(self) -> Image:
        """Draw it as it is now, and read the picture."""
        if self.closed:
            raise RuntimeError("the window is closed")
        self.update(0.0)
        for ui in self.screens.shown:
            ui.wait_for_pictures()
        self.draw()
        self.surface.damaged = True  # it is drawn, but not yet shown
        return self.surface.backend.read_pixels(*self.pixels)

    @property
    def needs_draw(self) -> bool:
        return self.surface.damaged or self.underlay is not None or self.screens.needs_draw

    def update(self, dt: float) -> None:
        self.surface.host.advance(dt)
        if (theme := self.screens.shown[0].tree.theme) is not self._theme:
            self._follow(theme)

    def _follow(self, theme: Theme) -> None:
        self._theme, host = theme, self.surface.host
        self._background = self.config.clear_color or theme.tokens.color("background")
        self.surface.damaged = True
        pixel_art = self.config.scaling.pixel_art or theme.pixel_art
        if pixel_art != host.scaling.pixel_art:
            host.scaling = host.scaling._replace(pixel_art=pixel_art)
            host.update(0.0)

    def draw(self, foreign_code_ran: bool = True) -> None:
        surface = self.surface
        if foreign_code_ran:  # it may have used OpenGL
            surface.backend.forget_state()
        surface.make_current()
        surface.backend.clear(self._background)
        if self.backdrop:
            self.backdrop()
        if self.underlay:
            self.underlay()
        # Told what lies under it, a UI can copy its kept picture, which is quicker than blending.
        cleared_to = None if self.backdrop or self.underlay else self._background
        for ui in self.screens.to_draw():
            ui.render((0, 0), cleared_to)
            cleared_to = None

    def destroy(self) -> None:
        if not self.closed:
            self.closed = True
            self.surface.make_current()
            self.surface.host.close()
            self.screens.close()
            self.surface.close()
