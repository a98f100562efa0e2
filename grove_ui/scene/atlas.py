"""Pages of premultiplied RGBA pixels, each of which becomes one texture."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
Patch = tuple[int, int, int, int]  # left, top, right, bottom

ATLAS_WIDTH = 2048
ATLAS_HEIGHT = 4096


class Page:
    """One whole image. To change it, write or replace `pixels` and add one to `version`."""

    def __init__(self, pixels: Pixels, mipmaps: bool = False, repeats: bool = False) -> None:
        self.pixels = pixels
        self.mipmaps = mipmaps
        self.repeats = repeats  # and is always smoothed, as suits a custom shader's own
        self.version = 0

    def changed_since(self, version: int) -> Patch:
        return 0, 0, self.pixels.shape[1], self.pixels.shape[0]


class Shelves:
    """Packs rectangles in rows, each row for those of about one height."""

    def __init__(self, width: int, height: int) -> None:
        self._width, self._height = width, height
        self._next: dict[int, tuple[int, int]] = {}  # by a row's height: where its next one goes
        self.bottom = 0

    def allocate(self, width: int, height: int) -> tuple[int, int] | None:
        """The top left of a free rectangle, or None if there is no room."""
        step = max(4, 1 << max(0, height.bit_length() - 3))
        shelf = -(-height // step) * step
        x, y = self._next.get(shelf, (self._width, 0))
        if x + width > self._width:
            if self.bottom + shelf > self._height:
                return None
            x, y = 0, self.bottom
            self.bottom += shelf
        self._next[shelf] = x + width, y
        return x, y


class Atlas(Page):
    """Small images. It grows downward, so that nothing in it ever moves."""

    def __init__(self) -> None:
        super().__init__(np.zeros((64, ATLAS_WIDTH, 4), np.uint8))
        self._shelves = Shelves(ATLAS_WIDTH, ATLAS_HEIGHT)
        self._patches: list[Patch] = []  # one for each version

    def allocate(self, width: int, height: int) -> tuple[int, int] | None:
        """The top left of a transparent block for the caller to fill, or None when full."""
        if (corner := self._shelves.allocate(width, height)) is None:
            return None
        (x, y), bottom = corner, self._shelves.bottom
        if bottom > len(self.pixels):
            grown = np.zeros((1 << (bottom - 1).bit_length(), ATLAS_WIDTH, 4), np.uint8)
            grown[:y] = self.pixels[:y]
            self.pixels = grown
        self._patches.append((x, y, x + width, y + height))
        self.version += 1
        return x, y

    def changed_since(self, version: int) -> Patch:
        if version < 0:
            return 0, 0, ATLAS_WIDTH, self._shelves.bottom
        lefts, tops, rights, bottoms = zip(*self._patches[version:], strict=True)
        return min(lefts), min(tops), max(rights), max(bottoms)


class HostTexture:
    """An OpenGL texture that the program owns, to be used wherever an image can be.

    `alpha` says what its alpha channel means: "straight", "premultiplied" or "opaque". Set
    `bottom_up` if its first row is the lowest, as after rendering to it, and `srgb` if its
    internal format is an sRGB one.
    """

    version = -1  # counts its changes; below 0, it may change at any time

    def __init__(
        self,
        name: int,
        size: tuple[int, int],
        *,
        alpha: str,
        bottom_up: bool = False,
        srgb: bool = False,
    ) -> None:
        if alpha not in ("straight", "premultiplied", "opaque"):
            raise ValueError(f"alpha is 'straight', 'premultiplied' or 'opaque', not {alpha!r}")
        width, height = size
        if not (0 < width < 2**16 and 0 < height < 2**16):
            raise ValueError(f"a texture's size is its width and height in pixels, not {size!r}")
        self.name = int(name)
        self.size = int(width), int(height)
        self.alpha = alpha
        self.bottom_up = bottom_up
        self.srgb = srgb


class Canvas(HostTexture):
    """A texture that the renderer makes, and has `paint` fill just before a scene is drawn."""

    def __init__(self, paint: Callable[[int], object], is_shown: Callable[[], bool]) -> None:
        super().__init__(0, (1, 1), alpha="premultiplied", bottom_up=True)
        self.paint = paint  # is given the framebuffer, which is bound
        self.is_shown = is_shown
        self.is_live = True  # painted for every frame
        self.version = 0  # add one to have it painted again

    def close(self) -> None:
        """Let go of its owner, since the store keeps it until the next eviction."""
        self.paint, self.is_shown = lambda framebuffer: None, lambda: False
