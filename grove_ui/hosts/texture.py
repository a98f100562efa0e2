"""A UI in a texture, for a screen or a sign in a 3D world."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Unpack

from grove_ui.hosts.base import BaseHost, Options, WindowMetrics
from grove_ui.input import events
from grove_ui.render import gl as g
from grove_ui.render.backend import Backend
from grove_ui.render.camera import to_point
from grove_ui.render.gl_state import FIRST_PAGE_UNIT
from grove_ui.render.targets import TextureTarget
from grove_ui.style.types import TRANSPARENT

if TYPE_CHECKING:
    from PIL.Image import Image

    from grove_ui.scene.atlas import HostTexture, Patch
    from grove_ui.ui import UI

_SAMPLING = {
    g.TEXTURE_MIN_FILTER: g.LINEAR_MIPMAP_LINEAR,
    g.TEXTURE_WRAP_S: g.CLAMP_TO_EDGE,
    g.TEXTURE_WRAP_T: g.CLAMP_TO_EDGE,
}
_AWAY = -1.0, -1.0


class _MipmappedTarget(TextureTarget):
    """Seen from afar or from the side, text would shimmer without its smaller copies."""

    def finish(self, backend: Backend, changed: Sequence[Patch]) -> None:
        assert self.texture is not None
        backend.state.edit_texture(FIRST_PAGE_UNIT, self.texture.name)
        backend.gl.GenerateMipmap(g.TEXTURE_2D)
        for name, value in _SAMPLING.items():
            backend.gl.TexParameteri(g.TEXTURE_2D, name, value)


class Host(BaseHost):
    """Each frame, call `point`, `update` and `render`, and then draw with `texture`.

    `size` is the texture's, by default that of the UI in device pixels. With `window`, the host of
    the game's window, it gets that one's buttons, wheel, keys and clipboard as it needs them.
    """

    def __init__(
        self,
        ui: UI,
        size: tuple[int, int] | None = None,
        *,
        window: BaseHost | None = None,
        background: Any = TRANSPARENT,
        **options: Unpack[Options],
    ) -> None:
        self.size = size or ui.scene.pixel_size
        self._density = 1.0 if size else ui.scale
        self._target = _MipmappedTarget(background)
        self._pointer: tuple[float, float] | None = None  # in the texture's pixels, from the top
        self._buttons: set[str] = set()  # that went down on it
        self._drawn: object = None  # which screens the texture holds, and at what versions
        self._window: BaseHost | None = None  # set last, or starting would stop its text input
        self._clipboard = ""
        super().__init__(ui, **options)
        if window:
            self._window = window
            window.guests.append(self.offer)

    @property
    def texture(self) -> HostTexture:
        """Premultiplied sRGB values, lowest row first. After a resize it is another object."""
        if self._target.texture is None:
            self.render()
        assert self._target.texture is not None
        return self._target.texture

    def point(self, uv: Sequence[float] | None) -> bool:
        """Move the pointer to these texture coordinates, from the bottom left; None is nowhere.

        Beyond 0 to 1 it is off the UI, but a drag goes on.
        """
        before, self._pointer = self._pointer, None
        if uv is not None:
            u, v = to_point(uv, "uv")
            if (0 <= u <= 1 and 0 <= v <= 1) or self._buttons:
                self._pointer = u * self.size[0], (1 - v) * self.size[1]
        if self._pointer != before:
            self.send(events.PointerMove(*self._pointer) if self._pointer else events.PointerLeft())
        return self._pointer is not None and self.wants_pointer

    def press(self, button: str = "left", down: bool = True) -> bool:
        """A button goes down or comes up, where the pointer is. True if the UI used it."""
        return self.handle(events.PointerButton(*_AWAY, button, down))

    def handle(self, event: events.InputEvent) -> bool:
        """Take any event of `grove_ui.input.events`. A button's position is that of `point`."""
        if isinstance(event, events.PointerMove | events.PointerLeft | events.Touch):
            return False
        if isinstance(event, events.Wheel):
            return self._pointer is not None and self.send(event)
        if not isinstance(event, events.PointerButton):
            return self.send(event)
        if self._pointer is None and event.button not in self._buttons:
            if event.down:
                self.ui.focused = None  # or keys would stay with it
            return False
        (self._buttons.add if event.down else self._buttons.discard)(event.button)
        x, y = self._pointer or _AWAY
        return self.send(event._replace(x=x, y=y))

    def offer(self, event: events.InputEvent) -> bool:
        """Take an event of the window's, unless the window's own UI is in the way."""
        if isinstance(event, events.PointerButton | events.Wheel):
            if self._window and self._window.screens.wants_pointer and not self._buttons:
                self.point(None)
            return self.handle(event)
        if isinstance(event, events.FocusLost):
            self._buttons.clear()
            self.send(event)
        elif isinstance(event, events.Key | events.Text | events.Composition):
            is_release = isinstance(event, events.Key) and not event.down
            return (self.wants_keyboard or is_release) and self.send(event)
        return False

    def render(self) -> bool:
        """Bring the texture up to date, in the current context. True if it had to draw."""
        shown, target = self._end_frame(), self._target
        backend = Backend.current()
        is_stale = self._drawn != (backend, [(ui, ui.scene.version) for ui in shown])
        if not (is_stale or self.screens.needs_draw):
            return False
        if len(shown) == 1 and shown[0].scene.pixel_size == tuple(self.size):
            shown[0].draw(target)
        else:
            with target.overwritten(*self.size):
                for ui in shown:
                    ui.render(self.viewport[:2])
        self._drawn = backend, [(ui, ui.scene.version) for ui in shown]
        return True

    def screenshot(self) -> Image:
        """The texture's picture, with its transparency."""
        self.render()
        backend = Backend.current()
        try:
            with backend.state.elsewhere():
                self._target.surface(*self.size).bind()
                picture = backend.read_pixels(*self.size)
        finally:
            backend.state.restore()
        return picture

    def close(self) -> None:
        """Also frees the texture, at once if its context is current."""
        if self._window:
            self.stop_text_input()
            self._window.guests.remove(self.offer)
        self._window = self._drawn = None
        self._target.close()
        super().close()

    def request_close(self) -> None:
        if self._window:
            self._window.screens.on_quit()
        else:
            super().request_close()

    def _measure(self) -> WindowMetrics:
        return WindowMetrics(self.size, self.size, self._density)

    def _show_cursor(self, shape: str) -> None:
        if self._window:
            self._window.set_cursor(shape)

    def _show_picture(self, cursor: events.PictureCursor) -> None:
        self._show_cursor(cursor)

    def start_text_input(self, caret: events.Rect) -> None:
        """Where the caret lands in the window is not known, so candidates show at the bottom."""
        if window := self._window:
            width, height = window.ui.size
            window.start_text_input((width / 2, height - 1, 1, 1))

    def stop_text_input(self) -> None:
        if self._window and not self._window.ui.wants_keyboard:
            self._window.stop_text_input()

    def get_clipboard(self) -> str:
        return self._window.get_clipboard() if self._window else self._clipboard

    def set_clipboard(self, text: str) -> None:
        self._clipboard = text
        if self._window:
            self._window.set_clipboard(text)
