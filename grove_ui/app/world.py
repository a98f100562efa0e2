"""The app's `Renderer2D`, whose frames lie under the UI."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from grove_ui.render.painter import DrawStats
from grove_ui.render.renderer2d import Renderer2D

if TYPE_CHECKING:
    from grove_ui.app.window import Window
    from grove_ui.document.assets import Assets


class WorldRenderer(Renderer2D):
    """The app begins and ends a hook's frame. One that is drawn by hand shows until the next."""

    def __init__(self, window: Window, assets: Assets) -> None:
        super().__init__(window.ui.size, window.ui.scale, assets=assets)
        self._window = window
        self._in_hooks = False

    def begin_frame(self, size: Sequence[float] | None = None, scale: float | None = None) -> None:
        if not self._in_hooks:
            window = self._window
            window.backdrop = None
            window.surface.make_current()
            self._begin(size, scale)

    def _begin(self, size: Sequence[float] | None = None, scale: float | None = None) -> None:
        ui = self._window.ui
        super().begin_frame(size or ui.size, ui.scale if scale is None else scale)
        self._origin = ui.inspector.page_origin((0, 0)) if ui.inspector else (0, 0)

    def end_frame(self) -> DrawStats:
        if not self._in_hooks:
            self._window.surface.backend.forget_state()
            super().end_frame()
            self._window.backdrop, self._window.surface.damaged = self._draw, True
        return self.stats

    def run(self, hooks: Iterable[Callable[[Renderer2D], object]]) -> None:
        """Draw one frame by calling these."""
        window = self._window
        window.backdrop = None
        self._begin()
        self._in_hooks = True
        try:
            for hook in hooks:
                hook(self)
        finally:
            self._in_hooks = False
            window.surface.backend.forget_state()
            super().end_frame()
