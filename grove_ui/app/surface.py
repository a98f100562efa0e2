"""What a window draws on: a window of the desktop, or a framebuffer that nobody sees."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from collections.abc import Callable

    from grove_ui.hosts.base import BaseHost
    from grove_ui.render.backend import Backend


class NoDisplayError(RuntimeError):
    """A window was asked for, and there is no screen to show it on."""


class Surface(Protocol):
    title: str
    fullscreen: bool
    visible: bool  # false while minimised
    damaged: bool  # the desktop has lost the last picture
    is_closing: bool  # it goes at the end of the frame
    hears_quit: bool  # whether it is asked to close when the whole program is
    ask_to_close: Callable[[], None]  # called when the user wants it closed

    @property
    def host(self) -> BaseHost: ...

    @property
    def backend(self) -> Backend: ...

    def make_current(self) -> None: ...

    def present(self) -> None: ...

    def resize(self, width: int, height: int) -> None: ...

    def close(self) -> None: ...
