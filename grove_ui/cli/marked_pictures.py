"""Saves pictures with a mark, by which a later run tells them from anybody's art."""

import zlib
from collections.abc import Iterable
from io import BytesIO
from pathlib import Path

from PIL import ExifTags, Image

from grove_ui.document.assets import StrPath
from grove_ui.document.output import Output
from grove_ui.limits import WINDOW_SIDE

FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP", ".bmp": "BMP"}
_BMP_SPARE = slice(6, 10)  # it has no metadata, but its header keeps these for the program


def _checksum(picture: Image.Image) -> bytes:
    """Of the pixels, since an editor keeps the mark of a picture that is painted over."""
    return zlib.crc32(picture.tobytes()).to_bytes(4)


def _mark(picture: Image.Image) -> str:
    return f"Grove UI {_checksum(picture).hex()}"


def _opened(file: Path | BytesIO) -> Image.Image:
    """Pillow takes a picture as large as our largest for an attack."""
    limit, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, WINDOW_SIDE**2
    try:
        return Image.open(file)
    finally:
        Image.MAX_IMAGE_PIXELS = limit


def _is_shot(path: Path) -> bool:
    with _opened(path) as picture:
        if picture.format == "BMP":
            return path.read_bytes()[_BMP_SPARE] == _checksum(picture)
        return picture.getexif().get(ExifTags.Base.Software) == _mark(picture)


SHOT = Output("a picture as Grove UI saved it", _is_shot)


def save(picture: Image.Image, path: Path, inputs: Iterable[StrPath] = ()) -> None:
    """Raises OutputError."""
    picture, kind = picture.convert("RGB"), FORMATS[path.suffix.lower()]
    with SHOT.writing(path, inputs) as file:
        picture.save(unmarked := BytesIO(), kind)
        if kind == "BMP":
            unmarked.getbuffer()[_BMP_SPARE] = _checksum(picture)
            file.write(unmarked.getbuffer())
        else:
            exif = Image.Exif()
            exif[ExifTags.Base.Software] = _mark(_opened(unmarked))  # as compression left it
            picture.save(file, kind, exif=exif)
