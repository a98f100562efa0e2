"""The parts of a PNG file that Pillow would refuse or misread."""

import io
import struct
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from operator import itemgetter
from typing import Any

SIGNATURE = b"\x89PNG\r\n\x1a\n"
END = b"IEND\xaeB`\x82"
_MOST_CHUNKS = 1_000_000
_LARGEST_PROFILE = 2**22  # bytes
_PIXEL_CHUNKS = (b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND")
_FRAME_CHUNKS = (b"acTL", b"fcTL", b"fdAT")


def chunks(data: bytes) -> Iterator[tuple[bytes, memoryview]]:
    """Each one's kind, and all of it from its length to its checksum."""
    view, at = memoryview(data), len(SIGNATURE)
    for _ in range(_MOST_CHUNKS):
        if at + 8 > len(data):
            return
        length, kind = struct.unpack_from(">I4s", data, at)
        yield kind, view[at : at + length + 12]
        if kind == b"IEND":
            return
        at += length + 12
    raise ValueError(f"it is in more than {_MOST_CHUNKS:,} pieces")


def without_metadata(data: bytes, with_frames: bool = False) -> tuple[bytes, dict[str, Any]]:
    """The chunks that hold the picture, and what the others say of it, under Pillow's names.

    Pillow refuses a file whose text is bulky, unless a flag is set for the whole process.
    """
    kept: list[tuple[bytes, memoryview]] = []
    info: dict[str, Any] = {}
    has_pixels = False
    for kind, chunk in chunks(data):
        has_pixels |= kind == b"IDAT"
        if kind in _PIXEL_CHUNKS or (with_frames and kind in _FRAME_CHUNKS):
            kept.append((kind, chunk))
        elif has_pixels:  # too late, by the standard: the size is known before the pixels are read
            continue
        elif kind == b"eXIf":
            info["exif"] = bytes(chunk[8:-4])
        elif kind == b"acTL":
            info["animated"] = int.from_bytes(chunk[8:12]) > 1
        elif kind == b"iCCP":
            packed = bytes(chunk[8:-4]).partition(b"\0")[2][1:]
            with suppress(zlib.error):
                if "icc_profile" not in info:
                    info["icc_profile"] = b""
                    info["icc_profile"] = zlib.decompressobj().decompress(packed, _LARGEST_PROFILE)
    return b"".join([SIGNATURE, *_with_pixels_joined(kept)]), info


def _with_pixels_joined(found: list[tuple[bytes, memoryview]]) -> Iterator[bytes | memoryview]:
    """Pillow lets go of the GIL for each chunk, and beside a busy game then waits 5 ms."""
    for kind, run in groupby(found, itemgetter(0)):
        if kind == b"IDAT":
            body = b"".join([kind, *(each[8 : 8 + int.from_bytes(each[:4])] for _, each in run)])
            yield from ((len(body) - 4).to_bytes(4), body, zlib.crc32(body).to_bytes(4))
        else:
            yield from (each for _, each in run)


def with_colour_key(image: Any, data: bytes) -> Any:
    """A loaded image in which the one transparent colour is so, whatever the file's depth.

    Pillow scales the pixels to 8 bits, but compares them with the colour as it was written.
    """
    from PIL import Image, ImageChops

    key, depth = image.info.get("transparency"), data[24]
    if key is not None and image.mode in ("1", "L") and depth < 8:
        # Newer releases scale this one themselves, which leaves its lowest bits as they were.
        image.info["transparency"] = (key & 2**depth - 1) * 255 // (2**depth - 1)
    elif key is not None and image.mode == "RGB" and depth == 16:
        low: Any = Image.open(io.BytesIO(data), formats=["PNG"])
        tile = low.tile[0]
        _, *options = (tile.args,) if isinstance(tile.args, str) else tile.args  # interlacing
        low.tile = [tile._replace(args=("RGB;16L", *options))]  # each sample's other byte
        low.info["transparency"] = tuple(sample & 255 for sample in key)
        image.info["transparency"] = tuple(sample >> 8 for sample in key)
        low, image = low.convert("RGBA").getchannel("A"), image.convert("RGBA")
        image.putalpha(ImageChops.lighter(image.getchannel("A"), low))
    return image
