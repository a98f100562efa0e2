"""A UI's picture in memory, for a game that blends it over its own with no OpenGL."""

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from threading import get_ident

import numpy as np

from grove_ui.render import gl as g
from grove_ui.render.backend import Backend
from grove_ui.render.gl_state import FIRST_PAGE_UNIT
from grove_ui.render.headless import shared_headless
from grove_ui.render.targets import HostFramebuffer, TextureTarget
from grove_ui.scene.atlas import Patch, Pixels
from grove_ui.scene.backdrops import backdrop_areas
from grove_ui.scene.damage import patches
from grove_ui.ui import UI

_TILE = 16  # pixels
# Gives the game's pixels in some rectangles, as opaque RGBA with the lowest row first.
Under = Callable[[list[Patch]], list[tuple[Patch, bytes]]]


class Cel(TextureTarget):
    """A transparent sheet with one UI on it, which is drawn in a hidden context and read back.

    `pixels` is BGRA with straight alpha, top row first, which is what SDL blends fastest. It is
    transparent outside `painted`, and at a new size it is a new array.
    """

    def __init__(self, ui: UI) -> None:
        super().__init__()
        self.ui, self.size = ui, (0, 0)
        self.pixels: Pixels = np.zeros((0, 0, 4), np.uint8)
        self.painted: list[Patch] = []
        self._is_painted = np.zeros((0, 0), bool)  # by tile
        self._version = -1  # of the scene
        self._changed: Sequence[Patch] = ()
        self._backdrops: list[Patch] = []  # where the UI reads what is under it
        self._game: list[tuple[Patch, bytes]] = []  # what was there
        self._only: Sequence[Patch] = ()  # the backdrops, if only the game has changed

    def update(self, size: tuple[int, int], look_under: Under) -> Sequence[Patch]:
        """Catch up with the UI. Returns the rectangles in which `pixels` may have changed."""
        ui, self._changed = self.ui, ()
        is_stale = ui.needs_draw or ui.scene.version != self._version
        if is_stale:
            ui.tree.settle()
            self._backdrops = backdrop_areas(ui.scene)
            if self._backdrops and ui.inspector:  # which moves the UI aside
                self._backdrops = [(0, 0, *size)]
        game = look_under(self._backdrops) if self._backdrops else []
        if is_stale or game != self._game:
            self._game, self._only = game, () if is_stale or not game else self._backdrops
            with _hidden_context() as backend:
                self._version = self._draw_over(backend, size) if game else ui.draw(self).version
        return self._changed

    def _draw_over(self, backend: Backend, size: tuple[int, int]) -> int:
        """Where effects read the game's picture, the cel holds that too, and so is opaque."""
        with self.overwritten(*size):
            backend.state.edit_texture(FIRST_PAGE_UNIT, self.surface(*size).texture)
            backend.state.pixel_layout(unpack=True)
            for (left, top, right, bottom), rows in self._game:
                area = left, size[1] - bottom, right - left, bottom - top
                backend.gl.TexSubImage2D(g.TEXTURE_2D, 0, *area, g.RGBA, g.UNSIGNED_BYTE, rows)
            backend.state.unbind_texture(self.surface(*size).texture)
            return self.ui.draw(HostFramebuffer()).version

    def finish(self, backend: Backend, changed: Sequence[Patch]) -> None:
        assert self.texture is not None
        changed = self._only or changed
        width, height = self.texture.size
        if self.size != (width, height):
            self.size, self.painted = (width, height), []
            self._is_painted = np.zeros((_tiles(height), _tiles(width)), bool)
            self.pixels = np.zeros((_tiles(height) * _TILE, _tiles(width) * _TILE, 4), np.uint8)
        self._changed, was_painted = changed, self._is_painted.tobytes()
        self._read(backend, changed)
        lefts, tops, rights, bottoms = zip(*changed, strict=True)
        self._survey(
            min(lefts) // _TILE, min(tops) // _TILE, _tiles(max(rights)), _tiles(max(bottoms))
        )
        if self._is_painted.tobytes() != was_painted:
            rows, columns = self._is_painted.nonzero()
            edges = np.array([columns, rows, columns + 1, rows + 1], float) * _TILE
            self.painted = patches(edges, self.size)

    def _read(self, backend: Backend, changed: Sequence[Patch]) -> None:
        """Copy these rectangles to `pixels`. Pillow swaps red and blue and divides by alpha."""
        from PIL import Image

        read = backend.read_all([(x, self.size[1] - b, r - x, b - y) for x, y, r, b in changed])
        converted = Image.frombytes("RGBA", (len(read), 1), read.data, "raw", "BGRa").tobytes()
        start = 0
        for left, top, right, bottom in changed:
            rows = np.ndarray((bottom - top, right - left, 4), np.uint8, converted, start)
            self.pixels[top:bottom, left:right] = rows[::-1]
            start += rows.size

    def _survey(self, left: int, top: int, right: int, bottom: int) -> None:
        """Find which of these tiles have paint."""
        words = self.pixels.view("<u4")[top * _TILE : bottom * _TILE, left * _TILE : right * _TILE]
        greatest = words.reshape(bottom - top, _TILE, -1).max(1).reshape(bottom - top, -1, _TILE)
        self._is_painted[top:bottom, left:right] = greatest.max(2) >> 24  # alpha is the top byte


@contextmanager
def _hidden_context() -> Iterator[Backend]:
    """Make our context current, except while the garbage collector runs on this thread.

    SDL assumes that its own context is still current. So if the collector freed one of the game's
    Textures in ours, SDL would delete whichever of our textures has the same number.
    """
    headless, thread = shared_headless(), get_ident()
    give_back = headless.context.remember_current()

    def on_collection(phase: str, counts: object) -> None:
        if get_ident() == thread:
            (give_back if phase == "start" else headless.context.make_current)()

    try:
        headless.make_current()
        gc.callbacks.append(on_collection)
        try:
            yield headless.backend
        finally:
            gc.callbacks.remove(on_collection)
    finally:
        give_back()


def _tiles(pixels: int) -> int:
    return -(-pixels // _TILE)
