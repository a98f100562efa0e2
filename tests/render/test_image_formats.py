"""Raster files show what they hold, in every form that their formats allow."""

import io
import struct
import zlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageCms, ImageFile, ImageOps, PngImagePlugin

import grove_ui

RED, GREEN, BLUE, BLACK = [255, 0, 0], [0, 255, 0], [0, 0, 255], [0, 0, 0]
GREY, RGB, PALETTE, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6  # PNG's colour types
DEPTHS = {
    GREY: (1, 2, 4, 8, 16),
    RGB: (8, 16),
    PALETTE: (1, 2, 4, 8),
    GREY_ALPHA: (8, 16),
    RGBA: (8, 16),
}
PASSES = [  # of an interlaced file: where each starts, and its steps
    (0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4),
    (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2),
]  # fmt: skip


def chunk(kind, data=b""):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png(samples, kind=RGB, depth=8, interlaced=False, before=b"", after=b""):
    """Pillow can write only some of the forms."""
    height, width = samples.shape[:2]
    parts = (
        [samples[y::down, x::across] for x, y, across, down in PASSES] if interlaced else [samples]
    )
    bits = np.arange(depth)[::-1]
    rows = (row for part in parts if part.size for row in part)
    lines = b"".join(b"\0" + np.packbits(row[..., None] >> bits & 1).tobytes() for row in rows)
    header = chunk(b"IHDR", struct.pack(">2I5B", width, height, depth, kind, 0, 0, interlaced))
    pixels = chunk(b"IDAT", zlib.compress(lines))
    return b"\x89PNG\r\n\x1a\n" + header + before + pixels + after + chunk(b"IEND")


def saved(image, format, **options):
    image.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def shown(screen, name, data, more=""):
    (screen.folder / name).write_bytes(data)
    return screen.show(f"type: image, id: a, src: {name}, {more}")


@settings(max_examples=150)
@given(
    st.sampled_from([(k, d) for k in DEPTHS for d in DEPTHS[k]]),
    st.booleans(),
    st.booleans(),
    st.integers(0, 99),
)
def test_png_in_any_depth_and_colour_type(screen, form, interlaced, keyed, seed):
    (kind, depth), random = form, np.random.default_rng(seed)
    top, channels = 2**depth - 1, {GREY_ALPHA: 2, RGB: 3, RGBA: 4}.get(kind, 1)
    samples = random.integers(0, top + 1, (5, 9, channels))
    samples[0, 1] = samples[0, 0] ^ 1  # only its last bit tells it from the transparent colour
    values, before = samples / top, b""
    colour, alpha = (
        values[..., : 3 if channels > 2 else 1],
        values[..., -1:] if channels % 2 == 0 else 1,
    )
    if kind == PALETTE:
        palette = random.integers(0, 256, (top + 1, 4), np.uint8)
        listed = int(random.integers(1, top + 2)) * keyed  # the rest are opaque
        palette[listed:, 3] = 255
        before = chunk(b"PLTE", palette[:, :3].tobytes())
        before += chunk(b"tRNS", palette[:listed, 3].tobytes()) if keyed else b""
        colour, alpha = np.split(palette[samples[..., 0]] / 255, [3], axis=2)
    elif keyed and kind in (GREY, RGB):
        before = chunk(b"tRNS", samples[0, 0].astype(">u2").tobytes())
        alpha = (samples != samples[0, 0]).any(axis=2, keepdims=True)
    picture = shown(screen, "a.png", png(samples, kind, depth, interlaced, before))
    assert abs(picture[:5, :9] - colour * alpha * 255).max() <= 2.5
    assert not screen.ui.errors


BULK = zlib.compress(b"x" * 2**23)
METADATA = {
    "text": chunk(b"zTXt", b"Comment\0\0" + BULK),
    "much text": chunk(b"zTXt", b"Layer\0\0" + zlib.compress(b"x" * 10**6)) * 80,
    "XMP": chunk(b"iTXt", b"XML:com.adobe.xmp\0\1\0\0\0" + BULK),
    "plain text": chunk(b"tEXt", b"workflow\0" + b"x" * 2**20),
    "profile": chunk(b"iCCP", b"huge\0\0" + BULK),
    "private": chunk(b"mkBT", bytes(2**20)),
    "wrong checksum": chunk(b"tEXt", b"a\0b")[:-1] + b"?",
    "broken EXIF": chunk(b"eXIf", b"nonsense"),
}


@pytest.mark.parametrize("where", ["before", "after"])
@pytest.mark.parametrize("name", METADATA)
def test_metadata_does_not_keep_a_png_from_showing(screen, name, where):
    flags = PngImagePlugin.MAX_TEXT_CHUNK, ImageFile.LOAD_TRUNCATED_IMAGES, Image.MAX_IMAGE_PIXELS
    data = png(np.array([[RED, BLUE]]), **{where: METADATA[name]})
    assert shown(screen, "a.png", data)[0, :2].tolist() == [RED, BLUE]
    assert not screen.ui.errors
    assert flags == (
        PngImagePlugin.MAX_TEXT_CHUNK,
        ImageFile.LOAD_TRUNCATED_IMAGES,
        Image.MAX_IMAGE_PIXELS,
    )


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_each_orientation(screen, format, orientation):
    corners = np.array([[RED, GREEN], [BLUE, [255] * 3]], np.uint8).repeat(8, 0).repeat(16, 1)
    exif = Image.Exif()
    exif[0x0112] = orientation
    data = saved(
        Image.fromarray(corners), format, exif=exif, lossless=True, quality=100, subsampling=0
    )
    upright = np.asarray(ImageOps.exif_transpose(Image.open(io.BytesIO(data))))
    height, width = upright.shape[:2]
    assert (shown(screen, f"a.{format}", data)[:height, :width] == upright).all()
    assert screen.ui["a"].rect == (0, 0, width, height)


def swapped_profile():
    """sRGB, but for its name and with its red and blue exchanged."""
    data = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    data = data.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    return data.replace("sRGB".encode("utf-16-be"), "Swap".encode("utf-16-be"))


@pytest.mark.parametrize(
    ("format", "mode"), [("PNG", "RGBA"), ("PNG", "P"), ("JPEG", "RGB"), ("WEBP", "RGB")]
)
def test_a_colour_profile_is_applied(screen, format, mode):
    image = Image.new("RGBA", (8, 8), (255, 0, 0, 128)).convert("RGB" if mode == "P" else mode)
    data = saved(image.convert(mode), format, icc_profile=swapped_profile(), lossless=True)
    expected = [0, 0, 128 if mode == "RGBA" else 255]
    assert shown(screen, f"a.{format}", data)[4, 4] == pytest.approx(expected, abs=4)


def test_cmyk_keeps_its_hue(screen):
    data = saved(Image.new("CMYK", (8, 8), (0, 255, 255, 0)), "JPEG")
    assert shown(screen, "a.jpg", data)[4, 4] == pytest.approx(RED, abs=3)


@pytest.mark.parametrize("mode", ["L", "LA", "P", "RGB", "RGBA"])
@pytest.mark.parametrize("options", [{}, {"rle": True, "orientation": 1}])
def test_tga(screen, mode, options):
    rows = np.array([[[*RED, 255], [*GREEN, 0]], [[*BLUE, 255]] * 2], np.uint8)
    image = Image.fromarray(rows if "A" in mode else rows[..., :3]).convert(mode)
    expected = np.asarray(image.convert("RGBA").convert("RGBa"))[..., :3]
    assert (shown(screen, "a.TGA", saved(image, "TGA", **options))[:2, :2] == expected).all()


@pytest.mark.parametrize(
    ("depth", "alpha_bits", "pixels", "expected"),
    [
        (32, 0, b"\0\0\xff\0\xff\0\0\0", [RED, BLUE]),
        (32, 0, b"\0\0\xff\xff\xff\0\0\0", [RED, BLACK]),
        (32, 8, b"\0\0\xff\0\xff\0\0\0", [BLACK, BLACK]),
        (16, 0, b"\0\xfc\x1f\0", [RED, BLUE]),
        (16, 1, b"\0\xfc\x1f\x80", [RED, BLUE]),
        (16, 1, b"\0\x7c\x1f\0", [RED, BLUE]),
        (16, 1, b"\0\xfc\x1f\0", [RED, BLACK]),
    ],
)
def test_a_tgas_spare_bits(screen, depth, alpha_bits, pixels, expected):
    header = struct.pack("<3B5x4H2B", 0, 0, 2, 0, 0, 2, 1, depth, alpha_bits)
    assert shown(screen, "a.tga", header + pixels)[0, :2].tolist() == expected


@pytest.mark.parametrize(
    ("name", "format"), [("a.tga", "TGA"), ("a.png", "JPEG"), ("a.svg", "PNG")]
)
def test_a_file_shows_wherever_it_is_named_and_whatever_its_suffix(screen, name, format):
    (screen.folder / name).write_bytes(saved(Image.new("RGB", (4, 4), "red"), format))
    for widget in (
        f"type: image, src: {name}, width: 20",
        f"type: panel, height: 20, background: {name}",
        f"type: panel, height: 20, background: {{image: {name}, slice: 1}}",
        f"type: text, markup: true, text: '[img={name}]'",
    ):
        assert screen.show(widget)[9, 9] == pytest.approx(RED, abs=2), widget
    assert grove_ui.Renderer2D().load_texture(screen.folder / name).size == (4, 4)


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP", "GIF", "BMP", "TGA"])
def test_a_large_file_that_is_cut_short_is_refused_at_load(screen, format):
    data = saved(Image.effect_noise((600, 600), 60).convert("RGB"), format)
    shown(screen, f"a.{format}", data + b"trailing bytes do no harm")
    with pytest.raises(grove_ui.LayoutError, match="cut short"):
        shown(screen, f"a.{format}", data[: len(data) * 3 // 4])


def test_a_png_in_many_chunks_is_decoded_in_one_go(screen, monkeypatch):
    """Between two reads, the decoder's thread would wait for the game's."""
    samples = np.random.default_rng(0).integers(0, 256, (40, 40, 3))
    whole, reads, read = png(samples), [], PngImagePlugin.PngImageFile.load_read
    pixels = whole[whole.index(b"IDAT") + 4 : -16]
    pieces = [chunk(b"IDAT", pixels[at : at + 100]) for at in range(0, len(pixels), 100)]
    monkeypatch.setattr(
        PngImagePlugin.PngImageFile, "load_read", lambda *given: reads.append(1) or read(*given)
    )
    frame = shown(screen, "a.png", whole[:33] + b"".join(pieces) + whole[-12:], "width: 40")
    assert (frame[:40, :40, :3] == samples).all() and len(reads) == 1


def test_files_that_would_keep_the_decoder_busy_are_refused(screen):
    jpeg = saved(Image.new("L", (8, 8)), "JPEG", progressive=True)
    last_scan = jpeg[jpeg.rindex(b"\xff\xda") : -2]
    for name, data, cause in (
        ("scans.jpg", jpeg[:-2] + last_scan * 600 + jpeg[-2:], "scans"),
        ("padding.jpg", jpeg[:2] + b"\xff" * 3_000_000 + jpeg[2:], "pieces"),
        ("chunks.png", png(np.array([[RED]]), before=chunk(b"teXt") * 1_000_001), "pieces"),
        ("thread.png", saved(Image.new("1", (1, 70_000)), "PNG"), "on a side"),
    ):
        with pytest.raises(grove_ui.LayoutError, match=cause):
            shown(screen, name, data)
