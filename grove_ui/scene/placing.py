"""Puts pictures' pixels in the store, and remembers where they are."""

from collections.abc import Collection, Hashable
from typing import Any

import numpy as np

from grove_ui.scene.atlas import Page, Pixels
from grove_ui.scene.store import LARGEST_IN_ATLAS, AtlasPlace, Store, doubled

FIXED_PIXELS = 2**24  # that are placed whether or not they are on screen


class Placements:
    """What one cache of pictures has in its store. A view is an `images.View`."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.places: dict[Hashable, AtlasPlace] = {}  # by request
        self.latest: dict[Hashable, AtlasPlace] = {}  # by file and region, at whatever size
        self.fixed_pixels = 0
        self.stand_ins: dict[Hashable, int] = {}  # by view: records that draw nothing
        # The views of the records that a `Streamer` is to look after, and those as a mask.
        self.views: dict[int, Any] = {}
        self.is_streamed = np.zeros(1024, bool)
        self._fixed: list[AtlasPlace] = []
        store.on_evict.append(self._forget)

    def place(self, request: Hashable, pixels: Pixels, is_fixed: bool) -> AtlasPlace:
        place = self.places[request] = add(self.store, pixels)
        if is_fixed:
            self._fixed.append(place)
            self.fixed_pixels += pixels.size // 4
        return place

    def stream(self, record: int, view: Hashable) -> int:
        while record + 1 >= len(self.is_streamed):  # the last stands for all later records
            self.is_streamed = doubled(self.is_streamed)
        self.views[record], self.is_streamed[record] = view, True
        return record

    def stand_in(self, view: Hashable) -> int:
        if view not in self.stand_ins:
            self.stand_ins[view] = self.stream(self.store.add(0, self.store.white), view)
        return self.stand_ins[view]

    def _forget(self, records: Collection[int]) -> None:
        self.places = {key: place for key, place in self.places.items() if place.page >= 0}
        self.latest = {key: place for key, place in self.latest.items() if place.page >= 0}
        self._fixed = [place for place in self._fixed if place.page >= 0]
        self.fixed_pixels = sum(int(place.region[2] * place.region[3]) for place in self._fixed)
        self.stand_ins = {view: r for view, r in self.stand_ins.items() if r not in records}
        for record in self.views.keys() & records:
            del self.views[record]
            self.is_streamed[record] = False


def add(store: Store, pixels: Pixels) -> AtlasPlace:
    height, width = pixels.shape[:2]
    if max(width, height) > LARGEST_IN_ATLAS:
        page = Page(np.ascontiguousarray(pixels), mipmaps=True)
        return store.place_in(page, (0, 0, width, height))
    # Ever smaller copies go in a column to the right, where shaders/quad.vert looks for them.
    levels = max(0, (max(width, height) - 1).bit_length() - 4)
    column = (width + 1) // 2 + 2 if levels else 0
    size = width + 2 + column, height + 2 + 3 * levels
    place, block = store.allocate(*size, (1, 1, width, height), levels)
    _paste_extended(block, 0, 0, pixels)
    for level in range(1, levels + 1):
        pixels = _resized(pixels, -(-width >> level), -(-height >> level))
        top = height - (height >> level - 1) + 3 * (level - 1)
        _paste_extended(block, width + 2, top, pixels)
    return place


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
