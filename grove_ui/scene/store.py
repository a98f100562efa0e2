"""The records and pixels that quads refer to, shared by every scene in the process.

A record says what a quad is: a glyph, an image, a box's look, a shadow. Each GL context uploads
the records and pixels that it lacks. Nothing is freed singly: once the store is over its budget,
`collect` empties it, and whatever is still shown is added again.
"""

from collections.abc import Hashable, Sequence
from struct import Struct
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from grove_ui.scene.atlas import Atlas, HostTexture, Page, Pixels

# Kinds of record, as in shaders/common.glsl, which also lists each one's numbers.
GLYPH, COLOR_GLYPH, SPRITE, IMAGE, BOX, OUTLINE, NINE_SLICE, SHADOW, INSET_SHADOW = range(1, 10)

# Parts of the shader that a scene may do without, in the order of their bits.
FEATURES = (
    "ROUND", "BORDERS", "GRADIENTS", "SHADOWS", "SLICES", "SWEEPS", "HOSTED", "CLIPS",
    "TRANSFORMS", "MASKS", "SPRITES", "EFFECT",
)  # fmt: skip
ROUND, BORDERS, GRADIENTS, SHADOWS, SLICES, SWEEPS, HOSTED, CLIPS = (1 << n for n in range(8))
TRANSFORMS, MASKS, SPRITES, EFFECT = (1 << n for n in range(8, 12))
SCENE_FEATURES = SPRITES - 1
SPRITE_FEATURES = SPRITES | ROUND | HOSTED
PIXELS = 1 << len(FEATURES)  # given with features, it has a record sampled without smoothing

RECORD = Struct("<20f")
LARGEST_IN_ATLAS = 512
RECORD_BUDGET = 50_000
BYTE_BUDGET = 30 * 2**20  # of atlas; a page of its own crowds nothing, and counts a quarter
_MOST_CALLERS = 32

Four = Sequence[float]
ZEROS = (0.0, 0.0, 0.0, 0.0)


class AtlasPlace(NamedTuple):
    """Where an image's pixels are."""

    page: int
    region: tuple[float, float, float, float]  # x, y, width, height
    levels: int = 0  # how many ever smaller copies lie to its right, in an atlas


class Store:
    def __init__(self) -> None:
        self.generation = 0
        self.held = 0  # frames in progress, during which records must stay valid
        self._budget = (RECORD_BUDGET, BYTE_BUDGET)
        self._grace = self._emptied_by = 0
        self._empty()

    def _empty(self) -> None:
        self.count = 1  # record 0 draws nothing
        self.records = np.zeros((1024, RECORD.size // 4), np.float32)
        self.features = np.zeros(1024, np.uint16)  # by record
        self.used_features = 0  # by any record
        self.page_numbers = np.zeros(1024, np.int32)  # by record
        self.effects: dict[int, Any] = {}  # by record
        self.cache: dict[Hashable, Any] = {}  # for whatever is valid for one generation
        self._atlas, self._atlas_page = Atlas(), 0
        self.pages: list[Page | HostTexture] = [self._atlas]
        self._bytes = 0
        _, x, y = self.allocate(4, 4)
        self._atlas.pixels[y : y + 4, x : x + 4] = 255
        self.white = AtlasPlace(0, (x + 2, y + 2, 0, 0))

    def collect(self, caller: object = None, force: bool = False) -> None:
        """Call before painting a frame. If `generation` changes, all earlier quads are void."""
        if self._grace:
            # Once the caller that emptied it is back, every UI has added what it shows. That may
            # be over the budget by itself, and must not cause a collection in every frame.
            self._grace = 0 if id(caller) == self._emptied_by else self._grace - 1
            self._budget = max(RECORD_BUDGET, 2 * self.count), max(BYTE_BUDGET, 2 * self._bytes)
        records, size = self._budget
        if (force or self.count > records or self._bytes > size) and not self.held:
            self._empty()
            self.generation += 1
            self._grace, self._emptied_by = _MOST_CALLERS, id(caller)

    def add_glyph(self, pixels: Pixels, left: float, top: float) -> int:
        """The record of a bitmap that starts `left` of its quad's position and `top` above it.

        `pixels` is top row first: (height, width) coverage, which takes the quad's colour, or
        (height, width, 4) premultiplied RGBA, which takes only its alpha.
        """
        height, width = pixels.shape[:2]
        if not (width and height):
            return 0
        page, x, y = self.allocate(width + 2, height + 2)
        block = self.pixels(page)[y + 1 : y + 1 + height, x + 1 : x + 1 + width]
        if pixels.ndim == 2:
            kind = GLYPH
            np.multiply(pixels, np.uint32(0x01010101), out=block.view(np.uint32)[..., 0])
        else:
            kind = COLOR_GLYPH
            block[:] = pixels
        place = AtlasPlace(page, (x + 1, y + 1, width, height))
        return self.add(kind, place, (left, -top, width, height))

    def rect(self, width: float, height: float) -> int:
        """The record of a solid rectangle in device pixels, placed and coloured as glyphs are."""
        return self.record(GLYPH, self.white, (0, 0, width, height))

    def record(self, kind: int, place: AtlasPlace, *rows: Four, features: int = 0) -> int:
        """Like `add`, but the same numbers always give the same record."""
        key = kind, place, rows, features
        found: int | None = self.cache.get(key)
        if found is None:
            found = self.cache[key] = self.add(kind, place, *rows, features=features)
        return found

    def add(
        self,
        kind: int,
        place: AtlasPlace,
        first: Four = ZEROS,
        second: Four = ZEROS,
        third: Four = ZEROS,
        *,
        features: int = 0,
    ) -> int:
        index = self.count
        if index == len(self.records):
            self.records, self.features = doubled(self.records), doubled(self.features)
            self.page_numbers = doubled(self.page_numbers)
        if isinstance(self.pages[place.page], HostTexture):
            features |= HOSTED
        head = kind, place.page, place.levels, bool(features & PIXELS)
        numbers = *head, *place.region, *first, *second, *third
        RECORD.pack_into(self.records.data, index * RECORD.size, *numbers)
        self.features[index] = features & ~PIXELS
        self.page_numbers[index] = place.page
        self.used_features |= features & SCENE_FEATURES
        self.count += 1
        return index

    def allocate(self, width: int, height: int) -> tuple[int, int, int]:
        """The page, x and y of a transparent block, to be filled before the next draw."""
        if max(width, height) > 2 * LARGEST_IN_ATLAS:
            return self.add_page(Page(np.zeros((height, width, 4), np.uint8))), 0, 0
        while (corner := self._atlas.allocate(width, height)) is None:
            self._atlas, self._atlas_page = Atlas(), len(self.pages)
            self.pages.append(self._atlas)
        self._bytes += 5 * width * height  # with what the shelves waste
        return self._atlas_page, *corner

    def add_page(self, page: Page | HostTexture) -> int:
        """The number of a texture that is not an atlas."""
        number: int | None = self.cache.get(page)
        if number is None:
            number = self.cache[page] = len(self.pages)
            self.pages.append(page)
            self._bytes += page.pixels.nbytes // 4 if isinstance(page, Page) else 0
        return number

    def pixels(self, page: int) -> Pixels:
        found = self.pages[page]
        assert isinstance(found, Page)
        return found.pixels


STORE = Store()


def doubled(array: NDArray[Any]) -> NDArray[Any]:
    return np.concatenate([array, np.zeros_like(array)])


def pack_color(color: Sequence[float]) -> int:
    """A straight RGBA colour as a quad's tint. It is never 0, which means the node's colour."""
    red, green, blue, alpha = (int(min(max(part, 0.0), 1.0) * 255 + 0.5) for part in color)
    return (red | green << 8 | blue << 16 | alpha << 24) or 1
