"""Puts pictures' pixels in the store, and remembers where they are."""

from collections.abc import Hashable
from typing import TYPE_CHECKING

import numpy as np

from grove_ui.scene import store
from grove_ui.scene.atlas import Page, Pixels
from grove_ui.scene.store import STORE, AtlasPlace, doubled

if TYPE_CHECKING:
    from grove_ui.scene.images import View

FIXED_PIXELS = 2**24  # that are placed whether or not they are on screen


class Placements:
    """What one cache of pictures has put in one generation of the store."""

    def __init__(self) -> None:
        self.generation = STORE.generation
        self.places: dict[Hashable, AtlasPlace] = {}  # by request
        self.latest: dict[Hashable, AtlasPlace] = {}  # by file and region, at whatever size
        self.fixed_pixels = 0
        self.stand_ins: dict[View, int] = {}  # records that draw nothing
        # The records that a `Streamer` is to look after, and the same as a mask.
        self.views: dict[int, View] = {}
        self.is_streamed = np.zeros(1024, bool)

    def stream(self, record: int, view: "View") -> int:
        while record + 1 >= len(self.is_streamed):  # the last stands for all later records
            self.is_streamed = doubled(self.is_streamed)
        self.views[record], self.is_streamed[record] = view, True
        return record

    def stand_in(self, view: "View") -> int:
        if view not in self.stand_ins:
            self.stand_ins[view] = self.stream(STORE.add(0, STORE.white), view)
        return self.stand_ins[view]


def add(pixels: Pixels) -> AtlasPlace:
    height, width = pixels.shape[:2]
    if max(width, height) > store.LARGEST_IN_ATLAS:
        page = Page(np.ascontiguousarray(pixels), mipmaps=True)
        return AtlasPlace(STORE.add_page(page), (0, 0, width, height))
    # Ever smaller copies go in a column to the right, where shaders/quad.vert looks for them.
    levels = max(0, (max(width, height) - 1).bit_length() - 4)
    column = (width + 1) // 2 + 2 if levels else 0
    number, x, y = STORE.allocate(width + 2 + column, height + 2 + 3 * levels)
    atlas = STORE.pixels(number)
    _paste_extended(atlas, x, y, pixels)
    for level in range(1, levels + 1):
        pixels = _resized(pixels, -(-width >> level), -(-height >> level))
        top = y + height - (height >> level - 1) + 3 * (level - 1)
        _paste_extended(atlas, x + width + 2, top, pixels)
    return AtlasPlace(number, (x + 1, y + 1, width, height), levels)


def _resized(pixels: Pixels, width: int, height: int) -> Pixels:
    from PIL import Image

    image = Image.frombytes("RGBa", pixels.shape[1::-1], pixels.tobytes())
    return np.asarray(image.resize((width, height), Image.Resampling.BOX))


def _paste_extended(atlas: Pixels, x: int, y: int, pixels: Pixels) -> None:
    """With a border that repeats its edges, which is all that filtering can reach."""
    block = atlas[y : y + pixels.shape[0] + 2, x : x + pixels.shape[1] + 2]
    block[1:-1, 1:-1] = pixels
    block[0], block[-1] = block[1], block[-2]
    block[:, 0], block[:, -1] = block[:, 1], block[:, -2]
