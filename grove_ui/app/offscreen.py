"""Drawing with no display."""

from __future__ import annotations

from typing import TYPE_CHECKING

from grove_ui.hosts.base import BaseHost, WindowMetrics
from grove_ui.input.events import MemoryPlatform
from grove_ui.render.headless import Headless

if TYPE_CHECKING:
    from collections.abc import Callable

    from grove_ui.app.config import Config
    from grove_ui.hosts.screens import Screens


class _OffscreenHost(MemoryPlatform, BaseHost):
    def __init__(self, target: Screens, config: Config) -> None:
        MemoryPlatform.__init__(self)
        self.size = config.width, config.height
        BaseHost.__init__(self, target, **config.scaling.options())

    def _measure(self) -> WindowMetrics:
        return WindowMetrics(self.size, self.size, 1.0)

    def _show_cursor(self, shape: str) -> None:
        """There is none to show."""


class Offscreen:
    """A `Surface` whose size is in pixels."""

    visible = True
    damaged = is_closing = hears_quit = False
    ask_to_close: Callable[[], None]

    def __init__(self, target: Screens, config: Config) -> None:
        self.title, self.fullscreen = config.title, config.fullscreen
        self.host = _OffscreenHost(target, config)
        self._headless = Headless(config.width, config.height)
        self.backend = self._headless.backend
        self.make_current = self._headless.make_current

    def present(self) -> None:
        """The picture stays in the framebuffer."""

    def resize(self, width: int, height: int) -> None:
        self._headless.resize(width, height)
        self.host.size = width, height
        self.host.fit()

    def close(self) -> None:
        self._headless.close()
