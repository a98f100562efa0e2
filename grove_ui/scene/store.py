"""The records and pixels that quads refer to.

A record says what a quad is: a glyph, an image, a box's look, a shadow. Each GL context uploads
the records and pixels that it lacks. Once the store is over its budget, `collect` evicts the pages
that are mostly unused. A record that any drawing refers to keeps its number and its look: if its
page goes, its pixels move to another, so nothing has to be painted again.
"""

from collections.abc import Callable, Collection, Hashable, Sequence
from itertools import count
from struct import Struct
from typing import Any, NamedTuple, Protocol
from weakref import WeakSet

import numpy as np
from numpy.typing import NDArray

from grove_ui.scene.atlas import Atlas, HostTexture, Page, Pixels
from grove_ui.scene.geometry_heap import GeometryHeap

# Kinds of record, as in shaders/common.glsl, which also lists each one's numbers.
GLYPH, COLOR_GLYPH, SPRITE, IMAGE, BOX, OUTLINE, NINE_SLICE, TILE, SIDES = range(1, 10)
SHADOW, INSET_SHADOW = range(10, 12)
SHAPE = -1  # a part of a fill or a stroke, which is placed and coloured as glyphs are

# Parts of the shader that a scene may do without, in the order of their bits.
FEATURES = (
    "ROUND", "UNEVEN_RADII", "BORDERS", "GRADIENTS", "SHADOWS", "SLICES", "SWEEPS", "HOSTED",
    "ELLIPSES", "CONES", "TILES", "STYLED_BORDERS", "DASHED_BORDERS", "INKS", "MATRICES",
    "CLIPS", "TRANSFORMS", "MASKS", "SECOND_MASK", "THIRD_MASK", "LAYERS", "SHAPES",
    "SPRITES", "EFFECT",
)  # fmt: skip
_BITS = [1 << bit for bit in range(len(FEATURES))]
ROUND, UNEVEN_RADII, BORDERS, GRADIENTS, SHADOWS, SLICES, SWEEPS, HOSTED = _BITS[:8]
ELLIPSES, CONES, TILES, STYLED_BORDERS, DASHED_BORDERS, INKS, MATRICES = _BITS[8:15]
CLIPS, TRANSFORMS, MASKS, SECOND_MASK, THIRD_MASK, LAYERS, SHAPES, SPRITES, EFFECT = _BITS[15:]
MASK_FEATURES = 0, MASKS, MASKS | SECOND_MASK, MASKS | SECOND_MASK | THIRD_MASK  # by their number
SCENE_FEATURES = SPRITES - 1
SPRITE_FEATURES = SPRITES | ROUND | HOSTED | SHAPES
PIXELS = 1 << len(FEATURES)  # given with features, it has a record sampled without smoothing

RECORD = Struct("<16f")
LARGEST_IN_ATLAS = 512
RECORD_BUDGET = 8192
BYTE_BUDGET = 30 * 2**20  # of atlas; a page of its own crowds nothing, and counts a quarter

Four = Sequence[float]
ZEROS = (0.0, 0.0, 0.0, 0.0)


class Effect(NamedTuple):
    """A custom fragment shader."""

    path: str
    source: str
    uniforms: tuple[tuple[str, tuple[float, ...]], ...]
    textures: tuple[str, ...] = ()  # samplers, for the pages of the quads that follow its own
    subtree: bool = False  # it is applied to its node's layer, and not to its quads


class Drawing(Protocol):
    def records(self) -> NDArray[np.uint32]:
        """All that its quads refer to."""


class AtlasPlace:
    """Where an image's pixels are. The store may move them, and sets `page` to -1 on eviction."""

    __slots__ = ("block", "levels", "page", "region")

    def __init__(self, page: int, region: Four, block: tuple[int, ...] = (), levels: int = 0):
        self.page = page
        self.region = region  # x, y, width, height
        self.block = block  # the same for all that it takes of an atlas, if it is in one
        self.levels = levels  # how many ever smaller copies lie to its right there


class Store:
    def __init__(self) -> None:
        self.drawings: WeakSet[Drawing] = WeakSet()
        self.generation = 0  # of evictions. After one, only records that are drawn are sure to last
        self.on_evict: list[Callable[[Collection[int]], None]] = []  # told the records that went
        self.cache: dict[Hashable, Any] = {}  # for whatever is valid for one generation
        self.places: dict[Hashable, AtlasPlace] = {}  # by what they show, until they are evicted
        self.pages: dict[int, Page | HostTexture] = {}
        self.geometry = GeometryHeap()
        self.effects: dict[int, Effect] = {}  # by record
        self.used_features = 0  # by any record
        self.newest = 0  # within a generation, each new record has a higher number
        self.records = np.zeros((256, RECORD.size // 4), np.float32)
        self.features = np.zeros(256, np.uint32)  # by record
        self.page_numbers = np.zeros(256, np.int32)  # by record
        self.reach = np.zeros(256, np.float32)  # by record: logical pixels outside its node's box
        self._places: list[AtlasPlace | None] = []  # by record
        self._free: list[int] = []
        self._shared: dict[Hashable, int] = {}  # the records that are found by their numbers
        self._page_numbers: dict[Page | HostTexture, int] = {}
        self._regions: dict[Hashable, AtlasPlace] = {}  # of the pages that are no atlas
        self._blocks: dict[int, list[AtlasPlace]] = {}  # by atlas
        self._atlas: Atlas | None = None
        self._bytes = self._spare_bytes = self._spare_records = 0
        self.white, pixels = self.allocate(4, 4, (2, 2, 0, 0))
        pixels[:] = 255
        self.add(0, self.white)  # record 0 draws nothing

    @property
    def count(self) -> int:
        """Every record's number is less than this."""
        return len(self._places)

    # Records.

    def add_glyph(self, pixels: Pixels, left: float, top: float) -> int:
        """The record of a bitmap that starts `left` of its quad's position and `top` above it.

        `pixels` is top row first: (height, width) coverage, which takes the quad's colour, or
        (height, width, 4) premultiplied RGBA, which takes only its alpha.
        """
        height, width = pixels.shape[:2]
        if not (width and height):
            return 0
        return self.add(*self.place_glyph(pixels), (left, -top, width, height))

    def place_glyph(self, pixels: Pixels) -> tuple[int, AtlasPlace]:
        """Keep such a bitmap. Returns the kind of record that shows it, and its place."""
        height, width = pixels.shape[:2]
        place, block = self.allocate(width + 2, height + 2, (1, 1, width, height))
        if pixels.ndim == 2:
            kind = GLYPH
            np.multiply(pixels, np.uint32(0x01010101), out=block[1:-1, 1:-1].view("u4")[..., 0])
        else:
            kind = COLOR_GLYPH
            block[1:-1, 1:-1] = pixels
        return kind, place

    def rect(self, width: float, height: float) -> int:
        """The record of a solid rectangle in device pixels, placed and coloured as glyphs are."""
        return self.record(GLYPH, self.white, (0, 0, width, height))

    def effect(self, effect: Effect) -> int:
        """A record that draws nothing, and has the rest of its node's quads drawn by a shader."""
        if effect not in self._shared:
            self._shared[effect] = record = self.add(0, self.white, features=EFFECT)
            self.effects[record] = effect
        return self._shared[effect]

    def record(
        self,
        kind: int,
        place: AtlasPlace,
        *rows: Four,
        features: int = 0,
        reach: float = 0.0,
        owner: object = None,
    ) -> int:
        """Like `add`, but the same numbers always give one `owner` the same record."""
        key = kind, place, rows, features, owner
        found = self._shared.get(key)
        if found is None:
            found = self._shared[key] = self.add(kind, place, *rows, features=features)
            self.reach[found] = reach
        return found

    def add(
        self,
        kind: int,
        place: AtlasPlace,
        first: Four = ZEROS,
        second: Four = ZEROS,
        *,
        features: int = 0,
    ) -> int:
        if self._free:
            index = self._free.pop()
            self._places[index], self.reach[index] = place, 0.0
        else:
            index = len(self._places)
            self._places.append(place)
            if index == len(self.records):
                self.records, self.features = doubled(self.records), doubled(self.features)
                self.page_numbers, self.reach = doubled(self.page_numbers), doubled(self.reach)
        if isinstance(self.pages[place.page], HostTexture):
            features |= HOSTED
        head = kind, place.page, place.levels, bool(features & PIXELS)
        numbers = *head, *place.region, *first, *second
        RECORD.pack_into(self.records.data, index * RECORD.size, *numbers)
        self.features[index] = features & ~PIXELS
        self.page_numbers[index] = place.page
        self.used_features |= features & SCENE_FEATURES
        self.newest = index
        return index

    # Pixels.

    def allocate(
        self, width: int, height: int, region: Four, levels: int = 0
    ) -> tuple[AtlasPlace, Pixels]:
        """A transparent block to fill before the next draw, and the place of a region of it."""
        if max(width, height) > 2 * LARGEST_IN_ATLAS:
            page = Page(np.zeros((height, width, 4), np.uint8))
            return self.place_in(page, region), page.pixels
        place = AtlasPlace(-1, region, (0, 0, width, height), levels)
        return place, self._pack(place)

    def _pack(self, place: AtlasPlace) -> Pixels:
        """Give a place a new block in the newest atlas."""
        left, top, width, height = place.block
        while not (self._atlas and (corner := self._atlas.allocate(width, height))):
            self._atlas = Atlas()
            self._blocks[self._number(self._atlas)] = []
        x, y = corner
        place.page, place.block = self._page_numbers[self._atlas], (x, y, width, height)
        place.region = place.region[0] - left + x, place.region[1] - top + y, *place.region[2:]
        self._blocks[place.page].append(place)
        self._bytes += _block_bytes(place)
        return self._atlas.pixels[y : y + height, x : x + width]

    def place_in(self, page: Page | HostTexture, region: Four) -> AtlasPlace:
        """A region of a texture that is not an atlas."""
        key = page, *region
        if key not in self._regions:
            self._regions[key] = AtlasPlace(self._number(page), region)
        return self._regions[key]

    def _number(self, page: Page | HostTexture) -> int:
        if page not in self._page_numbers:
            number = next(n for n in count(len(self.pages), -1) if n not in self.pages)
            self.pages[number], self._page_numbers[page] = page, number
            self._bytes += _page_bytes(page)
        return self._page_numbers[page]

    def pixels(self, page: int) -> Pixels:
        found = self.pages[page]
        assert isinstance(found, Page)
        return found.pixels

    # Eviction.

    def collect(self, force: bool = False) -> None:
        """Evict if it is over its budget. With `force`, evict all that no drawing refers to."""
        is_crowded = force or self._bytes > BYTE_BUDGET + self._spare_bytes
        records = len(self._places) - len(self._free)
        if not (is_crowded or records > RECORD_BUDGET + self._spare_records):
            return
        is_drawn = np.zeros(self.count, bool)
        is_drawn[0] = True
        for drawing in self.drawings:
            is_drawn[drawing.records()] = True
        drawn = np.flatnonzero(is_drawn).tolist()
        needed = set(map(self._places.__getitem__, drawn))
        self._evict_textures(needed, is_crowded)
        if is_crowded:
            self._evict_atlases(needed, 1.0 if force else 0.5)
            for record in drawn:
                if place := self._places[record]:
                    self.page_numbers[record] = self.records[record, 1] = place.page
                    self.records[record, 4:6] = place.region[:2]
        self._free_records(np.flatnonzero(~is_drawn).tolist())
        # What is drawn may be over the budget by itself, and must not cause this in every frame.
        self._spare_records = 2 * (len(self._places) - len(self._free))
        if is_crowded:
            self._spare_bytes = max(0, 2 * self._bytes - BYTE_BUDGET)

    def _evict_textures(self, needed: Collection[AtlasPlace | None], is_crowded: bool) -> None:
        kept = {place.page for place in needed if place} | self._blocks.keys()
        for number in self.pages.keys() - kept:
            if is_crowded or isinstance(self.pages[number], HostTexture):
                self._drop_page(number)
        for key, place in list(self._regions.items()):
            if place not in needed and (is_crowded or place.page not in self.pages):
                self._regions.pop(key).page = -1

    def _evict_atlases(self, needed: Collection[AtlasPlace | None], least_share: float) -> None:
        moving = []
        for number, places in list(self._blocks.items()):
            kept = [place for place in places if place in needed]
            taken = sum(map(_block_bytes, places))
            if sum(map(_block_bytes, kept)) < least_share * taken:
                moving += [(place, self.pixels(number)) for place in kept]
                for place in self._blocks.pop(number):
                    place.page = -1
                self._bytes -= taken
                self._drop_page(number)
        for place, pixels in moving:
            x, y, width, height = place.block
            self._pack(place)[:] = pixels[y : y + height, x : x + width]

    def _drop_page(self, number: int) -> None:
        page = self.pages.pop(number)
        del self._page_numbers[page]
        self._bytes -= _page_bytes(page)
        if page is self._atlas:
            self._atlas = None

    def _free_records(self, undrawn: list[int]) -> None:
        """All but the glyphs whose pixels remain: any other record is quick to make again."""
        places, shared = self._places, set(self._shared.values())
        gone = {
            record
            for record in undrawn
            if (place := places[record])
            if record in shared or place.page < 0 or place is self.white
        }
        for record in gone:
            places[record] = None
        self._free = sorted([*self._free, *gone], reverse=True)
        self._shared = {key: record for key, record in self._shared.items() if record not in gone}
        self.effects = {record: e for record, e in self.effects.items() if record not in gone}
        self.places = {key: place for key, place in self.places.items() if place.page >= 0}
        self.cache.clear()
        self.generation += 1
        self.newest = 0
        for listener in self.on_evict:
            listener(gone)


def _block_bytes(place: AtlasPlace) -> int:
    return 5 * place.block[2] * place.block[3]  # with what the shelves waste


def _page_bytes(page: Page | HostTexture) -> int:
    return page.pixels.nbytes // 4 if type(page) is Page else 0


def doubled(array: NDArray[Any]) -> NDArray[Any]:
    return np.concatenate([array, np.zeros_like(array)])


def pack_color(color: Sequence[float]) -> int:
    """A straight RGBA colour as a quad's tint. It is never 0, which means the node's colour."""
    red, green, blue, alpha = [int(min(max(part, 0.0), 1.0) * 255 + 0.5) for part in color]
    return (red | green << 8 | blue << 16 | alpha << 24) or 1


def pack_colors(colors: NDArray[Any]) -> NDArray[np.uint32]:
    """The same for rows of three or four numbers: integers to 255, or floats to 1."""
    if colors.ndim != 2 or colors.shape[1] not in (3, 4):
        raise ValueError(f"colours must have the shape (n, 3 or 4), not {colors.shape}")
    if colors.dtype.kind == "f":
        if not np.isfinite(colors).all():
            raise ValueError("tints and colours must be finite numbers")
        colors = colors * 255 + 0.5
    rows = np.full((len(colors), 4), 255, np.uint8)
    rows[:, : colors.shape[1]] = colors if colors.dtype == np.uint8 else colors.clip(0, 255)
    return np.maximum(rows.view(np.uint32)[:, 0], 1)
