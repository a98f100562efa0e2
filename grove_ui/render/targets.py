"""Where a scene can be drawn."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import NamedTuple


class HostFramebuffer(NamedTuple):
    """Whichever is bound. Nothing is assumed of what it holds, so it gets the whole picture."""

    origin: tuple[int, int] = (0, 0)  # in device pixels from its bottom left
    background: Sequence[float] | None = None  # straight RGBA, in place of what is there

    def overwritten(self, width: int, height: int) -> AbstractContextManager["HostFramebuffer"]:
        return nullcontext(self)


Target = HostFramebuffer
