"""Puts pictures in the store, and makes the records that show them."""

import math

import numpy as np

from grove_ui.paint import store
from grove_ui.paint.atlas import HostTexture, Page, Pixels
from grove_ui.paint.pictures import Bitmap, Picture, Vector
from grove_ui.paint.store import STORE, ZEROS, Four, Place
from grove_ui.style.types import BLACK, Color

Region = tuple[float, float, float, float]  # x, y, width, height in a picture's own pixels

FITS = ("fill", "contain", "cover", "none", "scale-down")  # in the shader's order
LARGEST_VECTOR = 4096  # pixels along a side


def check_region(picture: Picture, region: Region) -> None:
    x, y, width, height = region
    most_x, most_y = picture.size
    slack = 1e-6  # a sheet need not divide exactly
    if not (0 <= x < x + width <= most_x + slack and 0 <= y < y + height <= most_y + slack):
        raise ValueError(
            f"the region [{x:g}, {y:g}, {width:g}, {height:g}] is not inside the image, which is "
            f"{most_x:g}x{most_y:g}; a region is x, y, width and height"
        )


def cell(whole: Region, columns: int, rows: int, index: int) -> Region:
    """One of the equal parts of a sheet, counted along its rows."""
    width, height = whole[2] / columns, whole[3] / rows
    return whole[0] + index % columns * width, whole[1] + index // columns * height, width, height


def place(
    picture: Picture, region: Region | None = None, zoom: float = 1.0, color: Color = BLACK
) -> Place:
    """Where a picture, or a region of it, is in the store, adding it if need be.

    A vector is rasterised at `zoom` times its own size, with `color` as its `currentColor`.
    """
    if region:
        check_region(picture, region)
    if isinstance(picture, HostTexture):
        return Place(STORE.add_page(picture), region or (0, 0, *picture.size))
    if isinstance(picture, Bitmap) and picture.page:
        return Place(STORE.add_page(picture.page), region or (0, 0, *picture.size))
    if isinstance(picture, Vector):
        picture, region = _rasterised(picture, region, zoom, color)
    found: Place | None = STORE.cache.get((picture, region))
    if found is None:
        pixels = picture.pixels
        if region:  # a copy of its own keeps its neighbours from bleeding in
            x, y, width, height = int(region[0]), int(region[1]), *map(round, region[2:])
            pixels = pixels[y : y + max(1, height), x : x + max(1, width)]
        found = STORE.cache[picture, region] = _add(pixels)
    return found


def _rasterised(
    vector: Vector, region: Region | None, zoom: float, color: Color
) -> tuple[Bitmap, Region | None]:
    from grove_ui.paint.svg import rasterise

    zoom = min(zoom, LARGEST_VECTOR / max(vector.size))
    width, height = (max(1, math.floor(side * zoom + 0.507)) for side in vector.size)
    key = vector, width, height, color if vector.takes_color else BLACK
    if key not in STORE.cache:
        STORE.cache[key] = Bitmap(rasterise(*key))
    bitmap: Bitmap = STORE.cache[key]
    if region:
        zoom = bitmap.size[0] / vector.size[0]
        x, y, wide, high = (number * zoom for number in region)
        region = min(x, bitmap.size[0] - 1), min(y, bitmap.size[1] - 1), wide, high
    return bitmap, region


def _add(pixels: Pixels) -> Place:
    height, width = pixels.shape[:2]
    if max(width, height) > store.LARGEST_IN_ATLAS:
        page = Page(np.ascontiguousarray(pixels), mipmaps=True)
        return Place(STORE.add_page(page), (0, 0, width, height))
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
    return Place(number, (x + 1, y + 1, width, height), levels)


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


def image_record(
    where: Place,
    size: tuple[float, float],
    fit: str,
    radii: Four = ZEROS,
    features: int = 0,
    whole_box: bool = False,
) -> int:
    """An image of this logical size, fitted to its node's content box or else its whole box."""
    features |= store.ROUND if any(radii) else 0
    numbers = (*size, FITS.index(fit), whole_box)
    return STORE.record(store.IMAGE, where, numbers, radii, features=features)


def inline_record(picture: Picture, width: float, height: float) -> int:
    """An image that is placed as glyphs are. The size is in device pixels."""
    where = place(picture, zoom=max(width / picture.size[0], height / picture.size[1]))
    return STORE.record(store.COLOR_GLYPH, where, (0, 0, width, height))
