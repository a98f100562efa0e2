"""Pillow images, pygame Surfaces and NumPy arrays of any kind, as premultiplied RGBA."""

import struct
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import numpy as np

from grove_ui import limits
from grove_ui.scene.atlas import Pixels

if TYPE_CHECKING:
    from PIL.Image import Image

Region = tuple[float, float, float, float]  # x, y, width, height in a picture's own pixels


def cropped(pixels: Pixels, region: Region | None, zoom: float = 1.0) -> Pixels:
    """A view of a region, where `zoom` is how many of the pixels make one of its units."""
    if not region:
        return pixels
    x, y, width, height = (number * zoom for number in region)
    left, top = min(int(x), pixels.shape[1] - 1), min(int(y), pixels.shape[0] - 1)
    return pixels[top : top + max(1, round(height)), left : left + max(1, round(width))]


@contextmanager
def refusing_damage() -> Iterator[None]:
    """Turns all the ways in which Pillow fails into a ValueError with the cause."""
    from PIL import Image, UnidentifiedImageError

    try:
        yield
    except UnidentifiedImageError:
        raise ValueError("it is not a PNG, JPEG, WebP, GIF, BMP, TGA or SVG file") from None
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise ValueError(f"it is over the limit of {limits.IMAGE_PIXELS:,} pixels") from None
    except MemoryError:
        raise ValueError("there is not enough memory left for it") from None
    except (OSError, SyntaxError, EOFError, TypeError, IndexError, struct.error) as error:
        raise ValueError(f"it is damaged or cut short ({error})") from None


def check_size(width: float, height: float) -> None:
    if not (width > 0 and height > 0):
        raise ValueError("it has no pixels")
    if width * height > limits.IMAGE_PIXELS:
        raise ValueError(
            f"{width:g}x{height:g} is over the limit of {limits.IMAGE_PIXELS:,} pixels"
        )


def is_surface(source: object) -> bool:
    """Whether it is pygame's, which only the program imports."""
    return isinstance(source, getattr(sys.modules.get("pygame"), "Surface", ()))


def _from_surface(surface: Any) -> Pixels:
    """As pygame would blit it: with its palette, its colour key and its own alpha."""
    width, height = surface.get_size()
    check_size(width, height)
    content = sys.modules["pygame"].image.tobytes(surface, "RGBA")
    pixels: Pixels = np.frombuffer(content, np.uint8).reshape(height, width, 4)
    if (alpha := surface.get_alpha()) not in (None, 255):
        pixels = (pixels * (1, 1, 1, alpha / 255) + 0.5).astype(np.uint8)
    return pixels


def premultiplied(source: Any) -> Pixels:
    """A copy of a Pillow image, a Surface or an array."""
    from PIL import Image

    source = _from_surface(source) if is_surface(source) else source
    image = _from_array(source) if isinstance(source, np.ndarray) else source
    if not isinstance(image, Image.Image):
        raise ValueError(
            "an image is a file's path, a Pillow image, a pygame Surface, a NumPy array or a "
            f"HostTexture, not a value of type {type(source).__name__}"
        )
    check_size(*image.size)
    with refusing_damage():
        image.load()
    return np.asarray(premultiplied_image(image))


def premultiplied_image(image: "Image") -> "Image":
    """In any mode. The result has four bands."""
    if image.mode.startswith("I") or image.mode == "F":
        image = _from_deep_grey(image)
    if not image.has_transparency_data:
        return image.convert("RGBA")
    if image.mode not in ("RGBA", "RGBa"):
        image = (image.convert("LA") if image.mode == "La" else image).convert("RGBA")
    return image.convert("RGBa")


def straight(pixels: Pixels) -> Pixels:
    """With the premultiplying undone."""
    from PIL import Image

    return np.array(Image.frombytes("RGBA", pixels.shape[1::-1], pixels.tobytes(), "raw", "RGBa"))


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
