"""Drawing with no display."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

from grove_ui.hosts.base import BaseHost, Hosted, WindowMetrics
from grove_ui.input.events import MemoryPlatform
from grove_ui.render.headless import Headless

if TYPE_CHECKING:
    from grove_ui.app.config import Config


def open_headless(width: int, height: int, current: bool = True) -> Headless:
    """A context and a framebuffer: through EGL where that is usual, or else a hidden window."""
    if sys.platform in ("darwin", "win32"):
        from grove_ui.app.desktop import HiddenContext

        return Headless(width, height, HiddenContext(), current)
    return Headless(width, height, current=current)


class _OffscreenHost(MemoryPlatform, BaseHost):
    def __init__(self, target: Hosted, config: Config) -> None:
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
    damaged = close_requested = False

    def __init__(self, target: Hosted, config: Config) -> None:
        self.title, self.fullscreen = config.title, config.fullscreen
        self.host = _OffscreenHost(target, config)
        self._headless = open_headless(config.width, config.height)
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
