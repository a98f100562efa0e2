"""A context and a framebuffer of our own, with no window and no display."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import TYPE_CHECKING, Protocol

from grove_ui.render import egl
from grove_ui.render.backend import Backend
from grove_ui.render.gl import Driver
from grove_ui.render.render_texture import RenderTexture

if TYPE_CHECKING:
    from PIL.Image import Image


class HeadlessContext(Protocol):
    def make_current(self) -> None: ...
    def remember_current(self) -> Callable[[], None]: ...
    def close(self) -> None: ...


def open_context() -> HeadlessContext:
    """A context from the system itself, so that no second SDL is loaded beside a game's."""
    system: str = sys.platform  # so that type checkers read every branch
    if system == "win32":
        from grove_ui.render.wgl import WglContext

        return WglContext()
    if system == "darwin":
        from grove_ui.render.cgl import CglContext

        return CglContext()
    return egl.EglContext()


class Headless:
    """Sizes are device pixels.

    Once made it is current. Beside a host's context, pass `current=False` and draw inside
    `with headless.current():`.
    """

    def __init__(
        self, width: int, height: int, context: HeadlessContext | None = None, current: bool = True
    ) -> None:
        context, driver = context or open_context(), None
        if isinstance(context, egl.EglContext):
            driver = Driver(egl.library().eglGetProcAddress, egl.library().eglGetCurrentContext)
        self.context = context
        restore = context.remember_current()
        with ExitStack() as on_failure:
            on_failure.callback(restore)
            on_failure.callback(context.close)
            context.make_current()
            self.backend = Backend(owned=True, driver=driver)
            on_failure.callback(self.backend.close)
            self._target = RenderTexture(self.backend.gl, self.backend.state, has_depth=True)
            self._target.resize(max(1, width), max(1, height))
            self._target.bind()
            self.backend.state.restore()
            on_failure.pop_all()
        if not current:
            restore()

    @property
    def size(self) -> tuple[int, int]:
        return self._target.size

    def make_current(self) -> None:
        """Make the context current and bind the framebuffer."""
        self.context.make_current()
        self._target.bind()

    @contextmanager
    def current(self) -> Iterator["Headless"]:
        """Be current for a while, and then give the thread back to the context that had it."""
        restore = self.context.remember_current()
        try:
            self.make_current()
            yield self
        finally:
            restore()

    def resize(self, width: int, height: int) -> None:
        with self.current():
            self._target.resize(max(1, width), max(1, height))
            self._target.bind()
            self.backend.state.restore()

    def read_pixels(self) -> "Image":
        with self.current():
            return self.backend.read_pixels(*self.size)

    def close(self) -> None:
        if not self.backend.closed:
            with self.current():
                self._target.close()
                self.backend.close()
            self.context.close()


@cache
def shared_headless() -> Headless:
    """One for the process, since a context takes long to make, and its shaders longer."""
    return Headless(1, 1, current=False)
