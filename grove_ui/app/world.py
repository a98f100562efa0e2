"""The app's `Renderer2D`, whose frames lie under the UI."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from grove_ui.render import backend
from grove_ui.render.renderer2d import Renderer2D
from grove_ui.scene.store import STORE

if TYPE_CHECKING:
    from grove_ui.app.window import Window
    from grove_ui.document.assets import Assets


class WorldRenderer(Renderer2D):
    """The app begins and ends a hook's frame. One that is drawn by hand shows until the next."""

    def __init__(self, window: Window, assets: Assets) -> None:
        super().__init__(window.ui.size, window.ui.scale, assets=assets)
        self._window = window
        self._in_hooks = False
        self._generation = STORE.generation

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

    def end_frame(self) -> backend.DrawStats:
        if not self._in_hooks:
            self._window.surface.backend.forget_state()
            super().end_frame()
            self._generation = STORE.generation
            self._window.backdrop, self._window.surface.damaged = self._draw_again, True
        return self.stats

    def _draw_again(self) -> None:
        if self._generation == STORE.generation:  # or else its glyphs and images are gone
            backend.draw(self._list, self._origin)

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
