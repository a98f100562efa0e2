"""Raster files: their size from their first bytes, and their pixels at any reduction."""

import io
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import numpy as np

from grove_ui.scene import png
from grove_ui.scene.atlas import Pixels
from grove_ui.scene.pixels import check_size, premultiplied_image, refusing_damage

if TYPE_CHECKING:
    from PIL.Image import Image

LONGEST_SIDE = 65_535  # Pillow spends memory on each row, however short
MOST_JPEG_SCANS = 500  # each is a pass over the whole picture, and can be a few bytes
_MOST_READS = 2_000_000
_BAND_PIXELS = 2**19
# No others: some of Pillow's run programs. TGA has no signature, so it comes last.
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TGA")
_ORIENTATION = 0x0112  # the EXIF tag
_MIRRORED, _UPSIDE_DOWN, _SIDEWAYS = (2, 3, 7, 8), (3, 4, 6, 7), (5, 6, 7, 8)


class _Stream(io.BytesIO):
    """Pillow walks some formats in Python, byte by byte, for as long as the file leads it on."""

    reads = 0

    def read(self, size: int | None = -1) -> bytes:
        self.reads += 1
        if self.reads > _MOST_READS:
            raise ValueError(f"it is in more than {_MOST_READS:,} pieces")
        return super().read(size)


class Encoded:
    """A file's bytes, or enough of them for its header. Raises ValueError with the cause."""

    def __init__(self, data: bytes, with_frames: bool = False) -> None:
        from PIL import Image

        info: dict[str, Any] = {}
        if data.startswith(png.SIGNATURE):
            data, info = png.without_metadata(data, with_frames)
        with refusing_damage():
            self._image: Any = Image.open(_Stream(data), formats=_FORMATS)
        self._data, self._info = data, self._image.info | info
        self.format = str(self._image.format)
        self._orientation = _orientation(self._info.get("exif"))
        width, height = self._image.size
        check_size(width, height)
        if max(width, height) > LONGEST_SIDE:
            raise ValueError(f"{width}x{height} is over the limit of {LONGEST_SIDE:,} on a side")
        self.size = (height, width) if self._orientation in _SIDEWAYS else (width, height)

    @property
    def is_plain(self) -> bool:
        """Whether a decoder that reads no metadata shows it rightly."""
        is_turned = self._orientation in (*_MIRRORED, *_UPSIDE_DOWN, *_SIDEWAYS)
        return not is_turned and self._image.mode != "CMYK" and self._to_srgb() is None

    @property
    def may_be_animated(self) -> bool:
        if self.format == "WEBP":
            return bool(self._image.is_animated)
        return self.format == "GIF" or bool(self._info.get("animated"))

    def decode(self, factor: int = 1, smooth: bool = True, frame: int | None = None) -> Pixels:
        """Upright, in sRGB, and `factor` times smaller, which is a power of two.

        It works once, or once for each `frame` in order.
        """
        image = self._image
        if self.format in ("JPEG", "MPO"):
            if self._info.get("progressive") and self._data.count(b"\xff\xda") > MOST_JPEG_SCANS:
                raise ValueError(f"it has more than the limit of {MOST_JPEG_SCANS} scans")
            width, height = image.size
            if smooth and factor > 1:  # JPEG can leave out the detail while it decodes
                _, box = image.draft(None, (max(1, width // factor), max(1, height // factor)))
                factor //= round(width / box[2])
        with refusing_damage():
            image.decodermaxblock = 2**20  # between blocks, a thread must wait for its turn
            if frame is not None:
                image = self._at(frame)
            image.load()
            if self.format == "PNG" and not frame:
                image = png.with_colour_key(image, self._data)
            elif self.format == "TGA":
                image = _with_tga_alpha(image, self._data)
            return _upright(_in_bands(image, factor, smooth, self._to_srgb()), self._orientation)

    def _at(self, frame: int) -> Any:
        """Pillow lets a frame of a GIF enlarge the picture, where browsers cut it off."""
        image = self._image
        # A PNG may begin with a still picture that is no part of its animation.
        for each in range(image.tell(), frame + bool(self._info.get("default_image"))):
            image.seek(each + 1)
            check_size(*image.size)
        is_enlarged = self.format == "GIF" and image.size != self.size
        return image.crop((0, 0, *self.size)) if is_enlarged else image

    def _to_srgb(self) -> "Callable[[Image], Image] | None":
        """What applies its colour profile. One that is unusable is passed over, as browsers do."""
        mode = self._image.mode
        if not self._info.get("icc_profile") or mode not in ("RGB", "RGBA", "P", "CMYK"):
            return None
        with suppress(ImportError):  # Pillow can be built without it
            from PIL import ImageCms

            with suppress(OSError, ValueError, ImageCms.PyCMSError):
                profile = ImageCms.ImageCmsProfile(io.BytesIO(self._info["icc_profile"]))
                if not (profile.profile.profile_description or "").startswith("sRGB"):
                    modes = ("CMYK", "RGB") if mode == "CMYK" else ("RGBA", "RGBA")
                    to = ImageCms.buildTransform(profile, ImageCms.createProfile("sRGB"), *modes)
                    return lambda band: to.apply(band.convert(modes[0]))
        return None


def is_svg(start: bytes) -> bool:
    """Whether a file begins as XML does in any encoding, or as gzip."""
    return (
        start[:2] == b"\x1f\x8b" or start[:999].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")[:1] == b"<"
    )


def is_complete(data: bytes) -> bool:
    """Whether it ends as its format should. If not, only decoding it can tell."""
    return data.endswith((png.END, b"\xff\xd9")) or data[8:12] == b"WEBP"  # which opens only whole


def reduced(pixels: Pixels, factor: int, smooth: bool = True) -> Pixels:
    """A copy that is `factor` times smaller, rounded up."""
    if factor == 1 or not smooth:
        return pixels[::factor, ::factor].copy()
    from PIL import Image

    image = Image.frombytes("RGBa", pixels.shape[1::-1], pixels.tobytes())
    return np.asarray(image.reduce(factor))


def _in_bands(
    image: "Image", factor: int, smooth: bool, to_srgb: "Callable[[Image], Image] | None"
) -> Pixels:
    """Each step makes a copy, so a band at a time keeps memory to the image and the result."""
    width, height = image.size
    pixels = np.empty((-(-height // factor), -(-width // factor), 4), np.uint8)
    rows = max(1, _BAND_PIXELS // width // factor) * factor
    for top in range(0, height, rows):
        band = image.crop((0, top, width, min(height, top + rows)))
        band = premultiplied_image(to_srgb(band) if to_srgb else band)
        small = np.asarray(band.reduce(factor)) if smooth else np.asarray(band)[::factor, ::factor]
        pixels[top // factor :][: len(small)] = small
    return pixels


def _orientation(exif: bytes | None) -> object:
    from PIL import Image

    with suppress(ValueError), refusing_damage():  # the picture itself may be sound
        if exif:
            tags = Image.Exif()
            tags.load(exif)
            return tags.get(_ORIENTATION)
    return None


def _upright(pixels: Pixels, orientation: object) -> Pixels:
    whole = pixels.view(np.uint32)  # so that NumPy moves a pixel at a time
    whole = whole[:, ::-1] if orientation in _MIRRORED else whole
    whole = whole[::-1] if orientation in _UPSIDE_DOWN else whole
    whole = whole.swapaxes(0, 1) if orientation in _SIDEWAYS else whole
    return np.ascontiguousarray(whole).view(np.uint8)


def _with_tga_alpha(image: "Image", data: bytes) -> "Image":
    """Writers put anything in the spare bits. Alpha that hides the whole picture is not meant."""
    declares_alpha, depth = data[17] & 15, data[16]
    if image.mode != "RGBA" or (declares_alpha and depth == 32):
        return image
    alpha = image.getchannel("A")
    if depth == 16 and declares_alpha:  # Pillow takes a set bit for transparent; others, for opaque
        alpha = alpha.point(lambda value: 255 - value)
    image.putalpha(alpha if alpha.getbbox() and (declares_alpha or depth == 32) else 255)
    return image
