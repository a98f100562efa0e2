"""Images as premultiplied pixels, from files, Pillow or NumPy."""

import io
import os
import struct
from typing import TYPE_CHECKING, Any

import numpy as np

from grove_ui import limits
from grove_ui.document.assets import Assets
from grove_ui.paint.atlas import HostTexture, Page, Pixels
from grove_ui.style.backgrounds import IMAGE_SUFFIXES
from grove_ui.style.types import File

if TYPE_CHECKING:
    from PIL.Image import Image

KEPT_BYTES = 128 * 2**20
KEPT_PICTURES = 4096
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")  # no others: some of Pillow's run programs


class Bitmap:
    """Premultiplied RGBA, top row first."""

    def __init__(self, pixels: Pixels) -> None:
        self.pixels = pixels
        self.size = pixels.shape[1], pixels.shape[0]
        self.page: Page | None = None  # once it has changed, it leaves the atlas for this

    def replace(self, pixels: Pixels) -> bool:
        """Show other pixels. Returns whether the records that show it must be made again."""
        self.pixels, self.size = pixels, (pixels.shape[1], pixels.shape[0])
        if self.page is None or self.page.pixels.shape != pixels.shape:
            self.page = Page(pixels, mipmaps=True)
            return True
        self.page.pixels = pixels
        self.page.version += 1
        return False


class Vector:
    """An SVG drawing, which is rasterised for each size that it is shown at."""

    def __init__(self, text: str, size: tuple[float, float]) -> None:
        self.text = text
        self.size = size
        self.takes_color = "currentcolor" in text.lower()


Picture = Bitmap | Vector | HostTexture

_decoded: dict[str, tuple[object, Picture]] = {}  # by path: stamp, picture; the oldest first
_decoded_bytes = 0


def load_picture(source: Any, assets: Assets) -> Picture:
    """From a `File`, a Pillow image, an array or a picture. Raises ValueError with the cause."""
    if not isinstance(source, File):
        return source if isinstance(source, Picture) else Bitmap(premultiplied(source))
    path = assets.resolve(*source)
    stamp = assets.stamp(path)
    known = _decoded.get(path)
    if known and stamp and known[0] == stamp:
        return known[1]
    picture = _decode(assets.read(path), path)
    _remember(path, stamp, picture)
    return picture


def check_file(path: str, assets: Assets) -> None:
    """Raise the ValueError that showing this file would, if it is named as an image."""
    if path.lower().endswith(IMAGE_SUFFIXES):
        load_picture(File(path, os.path.dirname(path)), assets)  # noqa: PTH120


def _remember(path: str, stamp: object, picture: Picture) -> None:
    global _decoded_bytes
    if path in _decoded:
        _decoded_bytes -= _bytes_of(_decoded.pop(path)[1])
    _decoded_bytes += _bytes_of(picture)
    while _decoded and (_decoded_bytes > KEPT_BYTES or len(_decoded) >= KEPT_PICTURES):
        _decoded_bytes -= _bytes_of(_decoded.pop(next(iter(_decoded)))[1])
    _decoded[path] = stamp, picture


def _bytes_of(picture: Picture) -> int:
    return (
        picture.pixels.nbytes if isinstance(picture, Bitmap) else len(getattr(picture, "text", ""))
    )


def _decode(data: bytes, path: str) -> Picture:
    try:
        if path.lower().endswith(".svg"):
            from grove_ui.paint.svg import parse

            return parse(data)
        return Bitmap(decode_bitmap(data))
    except ValueError as error:
        raise ValueError(f"cannot use the image '{path}': {error}") from None


def decode_bitmap(data: bytes) -> Pixels:
    from PIL import Image, UnidentifiedImageError

    try:
        image = Image.open(io.BytesIO(data), formats=_FORMATS)
        _load(image)
        if "exif" in image.info:
            from PIL import ImageOps

            ImageOps.exif_transpose(image, in_place=True)
        return premultiplied(image)
    except UnidentifiedImageError:
        raise ValueError("it is not a PNG, JPEG, WebP, GIF, BMP or SVG file") from None
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise ValueError(f"it is over the limit of {limits.IMAGE_PIXELS:,} pixels") from None
    except MemoryError:
        raise ValueError("there is not enough memory left for it") from None
    except (OSError, SyntaxError, TypeError, struct.error) as error:  # a header, or EXIF
        raise ValueError(f"it is damaged or cut short ({error})") from None


def _load(image: "Image") -> None:
    check_size(*image.size)
    try:
        image.load()
    except (OSError, SyntaxError, EOFError) as error:
        raise ValueError(f"it is damaged or cut short ({error})") from None


def check_size(width: float, height: float) -> None:
    if not (width > 0 and height > 0):
        raise ValueError("it has no pixels")
    if width * height > limits.IMAGE_PIXELS:
        raise ValueError(
            f"{width:g}x{height:g} is over the limit of {limits.IMAGE_PIXELS:,} pixels"
        )


def premultiplied(source: Any) -> Pixels:
    """A copy of a Pillow image or an array."""
    from PIL import Image

    image = _from_array(source) if isinstance(source, np.ndarray) else source
    if not isinstance(image, Image.Image):
        raise ValueError(
            "an image is a file's path, a Pillow image, a NumPy array or a HostTexture, "
            f"not a value of type {type(source).__name__}"
        )
    _load(image)
    if image.mode.startswith("I") or image.mode == "F":
        image = _from_deep_grey(image)
    if not image.has_transparency_data:
        return np.asarray(image.convert("RGBA"))
    if image.mode not in ("RGBA", "RGBa"):
        image = (image.convert("LA") if image.mode == "La" else image).convert("RGBA")
    return np.asarray(image.convert("RGBa"))


def _from_deep_grey(image: "Image") -> "Image":
    """Pillow's own conversion clips 16-bit values instead of scaling them."""
    values = np.asarray(image)
    grey = _from_array(values if image.mode == "F" else values.clip(0, 65535).astype(np.uint16))
    if "transparency" in image.info:
        grey.putalpha(_from_array(values != image.info["transparency"]))
    return grey


def _from_array(array: Any) -> "Image":
    from PIL import Image

    if array.ndim == 3 and array.shape[2] == 1:
        array = array[..., 0]
    if not (array.ndim == 2 or (array.ndim == 3 and 2 <= array.shape[2] <= 4)):
        raise ValueError(f"an image's array is (height, width, 1 to 4 channels), not {array.shape}")
    check_size(array.shape[1], array.shape[0])
    if array.dtype.kind not in "biuf":
        raise ValueError(f"an image's array holds numbers, not {array.dtype}")
    if array.dtype.kind in "bf":
        array = np.nan_to_num(array.astype(np.float32)).clip(0, 1) * 255 + 0.5
    elif array.dtype.kind == "u" and array.itemsize == 2:
        array = array >> 8
    elif array.dtype != np.uint8:
        array = array.clip(0, 255)
    return Image.fromarray(np.ascontiguousarray(array, np.uint8))
