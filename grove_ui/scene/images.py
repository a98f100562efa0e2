"""The records that show pictures.

A small picture's record is final. Any other file's is a stand-in, since the pixels that it needs
depend on the size at which it is drawn: scene/streaming.py replaces that before each draw.
It also turns the frames of an animated picture, unless a widget chooses them itself.
"""

from collections.abc import Sequence
from typing import NamedTuple

from grove_ui.scene import placing
from grove_ui.scene import store as kinds
from grove_ui.scene.atlas import HostTexture, Pixels
from grove_ui.scene.picture_cache import SMALL_PIXELS, PictureFile, Request
from grove_ui.scene.pictures import Bitmap, Picture
from grove_ui.scene.pixels import Region, cropped
from grove_ui.scene.store import AtlasPlace, Four, Store
from grove_ui.style.types import BLACK, Color, NineSlice

Size = tuple[float, float]

FLIPS = {"none": (1, 1), "horizontal": (-1, 1), "vertical": (1, -1), "both": (-1, -1)}
FITS = ("fill", "contain", "cover", "none", "scale-down")  # in the shader's order


def check_region(picture: Picture, region: Region) -> None:
    x, y, width, height = region
    most_x, most_y = picture.size
    slack = 1e-6  # a sheet need not divide exactly
    if not (0 <= x < x + width <= most_x + slack and 0 <= y < y + height <= most_y + slack):
        raise ValueError(
            f"the region [{x:g}, {y:g}, {width:g}, {height:g}] is not inside the image, which is "
            f"{most_x:g}x{most_y:g}; a region is x, y, width and height"
        )


def check_slices(picture: Picture, skin: NineSlice) -> None:
    width, height = skin.region[2:] if skin.region else picture.size
    top, right, bottom, left = skin.slices
    if left + right > width or top + bottom > height:
        raise ValueError(
            f"the slices of '{skin.image.name}' overlap: the image is only {width:g}x{height:g}"
        )
    if skin.region:
        check_region(picture, skin.region)


def cell(whole: Region, columns: int, rows: int, index: int) -> Region:
    """One of the equal parts of a sheet, counted along its rows."""
    width, height = whole[2] / columns, whole[3] / rows
    return whole[0] + index % columns * width, whole[1] + index // columns * height, width, height


def place(store: Store, picture: Bitmap | HostTexture, region: Region | None = None) -> AtlasPlace:
    """Where the program's own pixels, or a region of them, are in a store."""
    if isinstance(picture, HostTexture):
        return store.place_in(picture, region or (0, 0, *picture.size))
    if picture.page:
        return store.place_in(picture.page, region or (0, 0, *picture.size))
    found = store.places.get((picture, region))
    if found is None:  # a region gets a copy of its own, so that its neighbours cannot bleed in
        pixels = cropped(picture.pixels, region, picture.pixels.shape[1] / picture.size[0])
        found = store.places[picture, region] = placing.add(store, pixels)
    return found


# The ways in which a quad shows a picture of some `size`. `zoom` gives the device pixels for each
# of the picture's own, given the `room` that it has in device pixels. A record with an `owner`
# is shared with no other.


class Fitted(NamedTuple):
    """Fitted to its node's content box, or else to its whole box."""

    fit: str
    features: int = 0
    whole_box: bool = False
    flip: str = "none"

    def zoom(self, size: Size, room: Sequence[float], scale: float) -> float:
        least, most = sorted((room[0] / size[0], room[1] / size[1]))
        return {"contain": least, "none": scale, "scale-down": min(least, scale)}.get(
            self.fit, most
        )

    def record(self, store: Store, where: AtlasPlace, size: Size, owner: object = None) -> int:
        across, down = FLIPS[self.flip]
        numbers = size[0] * across, size[1] * down, FITS.index(self.fit), self.whole_box
        return store.record(kinds.IMAGE, where, numbers, features=self.features, owner=owner)


class Sliced(NamedTuple):
    slices: Four  # left, top, right, bottom
    scale: float
    tile: bool
    features: int

    def zoom(self, size: Size, room: Sequence[float], scale: float) -> float:
        return self.scale * scale

    def record(self, store: Store, where: AtlasPlace, size: Size, owner: object = None) -> int:
        density = where.region[2] / size[0]
        slices = tuple(round(side * density) for side in self.slices)
        numbers, features = (self.scale / density, self.tile, 0, 0), kinds.SLICES | self.features
        return store.record(
            kinds.NINE_SLICE, where, numbers, slices, features=features, owner=owner
        )


class Tiled(NamedTuple):
    """A layer of a background, which starts at its quad's position."""

    tile: Size  # logical pixels
    form: int  # how it repeats
    features: int

    def zoom(self, size: Size, room: Sequence[float], scale: float) -> float:
        return max(self.tile[0] / size[0], self.tile[1] / size[1]) * scale

    def record(self, store: Store, where: AtlasPlace, size: Size, owner: object = None) -> int:
        numbers = (self.form, 0, 0, 0), (*self.tile, 0, 0)
        features = kinds.TILES | self.features
        return store.record(kinds.TILE, where, *numbers, features=features, owner=owner)


class InText(NamedTuple):
    """Placed as glyphs are."""

    width: float  # device pixels
    height: float
    features: int = 0

    def zoom(self, size: Size, room: Sequence[float], scale: float) -> float:
        return max(self.width / size[0], self.height / size[1])

    def record(self, store: Store, where: AtlasPlace, size: Size, owner: object = None) -> int:
        box = 0, 0, self.width, self.height
        return store.record(kinds.COLOR_GLYPH, where, box, features=self.features, owner=owner)


Look = Fitted | Sliced | Tiled | InText


class View(NamedTuple):
    """All that a quad says of the file that it shows."""

    file: PictureFile
    region: Region | None
    look: Look
    color: Color  # a drawing's `currentColor`
    frame: int | None = 0  # None plays them in turn

    @property
    def size(self) -> Size:
        return self.region[2:] if self.region else self.file.size

    @property
    def is_small(self) -> bool:
        """Whether it is kept whole, at whatever size it is drawn."""
        return not self.file.is_vector and self.size[0] * self.size[1] <= SMALL_PIXELS

    def record(self, request: Request, pixels: Pixels | None) -> int:
        """With the pixels of this request, which are only needed if they are not placed yet."""
        placements = self.file.cache.placements
        is_final = self.is_small and request.zoom == 1 and request.frame == self.frame
        is_final &= placements.fixed_pixels < placing.FIXED_PIXELS
        where = placements.places.get(request)
        if where is None:
            assert pixels is not None
            where = placements.place(request, pixels, is_final)
        placements.latest[request[:2]] = where
        if is_final:
            return self.look.record(placements.store, where, self.size)
        return self.streamed(where)

    def streamed(self, where: AtlasPlace) -> int:
        """A record that shows these pixels until a `Streamer` finds better ones."""
        placements = self.file.cache.placements
        return placements.stream(self.look.record(placements.store, where, self.size, self), self)


def record(
    store: Store,
    picture: Picture,
    region: Region | None,
    look: Look,
    color: Color = BLACK,
    frame: int | None = None,
) -> int:
    """The record that shows a picture, or a region of it. With no `frame`, an animation plays."""
    if not isinstance(picture, PictureFile):
        size = region[2:] if region else picture.size
        return look.record(store, place(store, picture, region), size)
    frame = frame if picture.is_animated else 0
    view = View(picture, region, look, color if picture.takes_color else BLACK, frame)
    placements = picture.cache.placements
    if frame is not None and view.is_small and placements.fixed_pixels < placing.FIXED_PIXELS:
        request = Request(picture, region, frame=frame)
        if request in placements.places:
            return view.record(request, None)
        if (pixels := picture.cache.decoded(picture, frame)) is not None:
            return view.record(request, cropped(pixels, region))
    return placements.stand_in(view)
