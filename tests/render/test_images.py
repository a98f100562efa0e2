"""Image files, live sources, sheets, nine-slices and SVG."""

import base64
import io
import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import grove_ui

BLACK, WHITE = [0, 0, 0], [255, 255, 255]
RED, GREEN, BLUE = [255, 0, 0], [0, 255, 0], [0, 0, 255]
SVG = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 10 10'>{}</svg>"


def near(color, by=3):
    return pytest.approx(color, abs=by)


def extent(picture):
    rows, columns = np.nonzero(picture.any(axis=2))
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


def first_error(screen, widget):
    """Whether it stops the load or not, a mistake is reported with its place."""
    try:
        screen.show(widget)
    except grove_ui.LayoutError as error:
        return error.diagnostics[0]
    return screen.ui.errors[0]


@pytest.mark.parametrize("side", [7, 600])
def test_an_image_keeps_its_size_and_its_pixels(screen, side):
    pixels = np.random.default_rng(1).integers(0, 256, (9, side, 3))
    screen.save("a.png", pixels)
    picture = screen.show("type: image, id: a, src: a.png", size=(620, 20))
    assert screen.ui["a"].rect == (0, 0, side, 9)
    assert (picture[:9, :side] == pixels).all()


@pytest.mark.parametrize(
    ("fit", "covered"),
    [
        ("fill", (0, 0, 20, 20)),
        ("contain", (0, 5, 20, 15)),
        ("cover", (0, 0, 20, 20)),
        ("none", (6, 8, 14, 12)),
        ("scale-down", (6, 8, 14, 12)),
    ],
)
def test_object_fit(screen, fit, covered):
    screen.save("a.png", [[RED] + [GREEN] * 7] * 4)
    picture = screen.show(f"type: image, src: a.png, width: 20, height: 20, object_fit: {fit}")
    assert extent(picture) == covered
    assert picture[..., 0].any() == (fit != "cover")


def test_tint_padding_and_radius(screen):
    screen.save("a.png", [[WHITE] * 20] * 20)
    picture = screen.show("type: image, src: a.png, tint: '#ff8000', padding: 2, border_radius: 12")
    assert extent(picture) == (2, 2, 22, 22)
    assert (picture[12, 12].tolist(), picture[3, 3].tolist()) == ([255, 128, 0], BLACK)


def test_a_tint_may_follow_the_theme_or_the_text_colour(screen):
    screen.save("a.png", [[WHITE]])
    tokens = (
        "type: image, src: a.png, tint: $accent",
        "type: panel, height: 1, background: $accent",
    )
    screen.show(*tokens, "type: image, src: a.png, tint: currentcolor, color: lime")
    for theme in ("light", "dark"):
        screen.ui.theme = theme
        tinted, painted, inherited = screen.frame()[:3, 0].tolist()
        assert (tinted, inherited) == (painted, GREEN)


@pytest.mark.parametrize(
    ("name", "mode"),
    [
        *(("a.png", mode) for mode in ("P", "L", "LA", "RGB", "RGBA", "I;16")),
        *(("a.jpg", mode) for mode in ("L", "RGB", "CMYK")),
        ("a.webp", "RGBA"),
    ],
)
def test_any_mode_looks_the_same(screen, name, mode):
    grey = Image.new("L", (8, 8), 102)
    image = Image.new(mode, (8, 8), 102 * 257) if mode == "I;16" else grey.convert(mode)
    image.save(screen.folder / name)
    assert screen.show(f"type: image, src: {name}")[4, 4] == near([102] * 3)


def test_a_palettes_transparent_colour_is_transparent(screen):
    image = Image.frombytes("P", (2, 1), b"\0\1")
    image.putpalette(RED + GREEN)
    image.save(screen.folder / "a.png", transparency=0)
    assert screen.show("type: image, src: a.png")[0, :2].tolist() == [BLACK, GREEN]


def test_exif_turns_a_photo_upright(screen):
    exif = Image.Exif()
    exif[0x0112] = 6
    screen.save("a.jpg", [[WHITE] * 16 + [BLACK] * 16] * 8, exif=exif)
    assert extent(screen.show("type: image, id: a, src: a.jpg") > 128) == (0, 0, 8, 16)
    assert screen.ui["a"].rect == (0, 0, 8, 32)


def test_transparent_pixels_do_not_tinge_a_scaled_edge(screen):
    screen.save("a.png", [[[*RED, 255], [*GREEN, 0]]])
    assert not screen.show("type: image, src: a.png, width: 40")[..., 1].any()


@pytest.mark.parametrize("side", [125, 1000])
def test_a_shrunken_image_is_averaged(screen, side):
    screen.save("a.png", np.indices((side, side)).sum(axis=0) % 2 * 255)
    assert screen.show("type: image, src: a.png, width: 17")[:17, :17] == near(128, 8)


def test_pixelated_images_are_not_smoothed(screen):
    screen.save("a.png", [[RED, BLUE]])
    row = screen.show("type: image, src: a.png, image_rendering: pixelated", scale=3)[1]
    assert row[:6].tolist() == [RED] * 3 + [BLUE] * 3


def test_a_regions_neighbours_do_not_bleed_in(screen):
    screen.save("a.png", [[RED, GREEN, BLUE]])
    picture = screen.show("type: image, src: a.png, region: [1, 0, 1, 1], width: 40", scale=1.3)
    assert (picture == GREEN).all()


def test_frames_play_by_the_clock_and_let_the_ui_sleep(screen):
    screen.save("a.png", [[RED, GREEN], [BLUE, WHITE]])
    first = screen.show("type: image, src: a.png, frames: [2, 2], frame_count: 3, fps: 10")
    assert screen.ui.sleep_time == pytest.approx(0.1, abs=1e-3)
    seen = [first, *(screen.frame(0.1) for _ in range(3))]
    assert [picture[0, 0].tolist() for picture in seen] == [RED, GREEN, BLUE, RED]


def test_frames_that_do_not_loop_finish_once(screen):
    screen.save("a.png", [[RED, GREEN]])
    screen.show("type: image, id: a, src: a.png, frames: 2, fps: 10, loop: false")
    finished = []
    screen.ui["a"].on("finish", lambda: finished.append(True))
    assert [screen.frame(0.1)[0, 0].tolist() for _ in range(5)] == [GREEN] * 5
    assert finished == [True]


@pytest.mark.parametrize("progress", [0, 0.1, 0.25, 0.5, 0.8, 1])
def test_radial_progress_shows_its_share(screen, progress):
    disc = f"type: image, width: 40, height: 40, border_radius: 20, progress: {progress}"
    picture = screen.show(disc)[..., 0]
    assert picture.sum() / 255 == pytest.approx(progress * np.pi * 400, abs=5)
    assert (picture[5, 22] == 255) == (progress > 0)
    assert screen.show(f"{disc}, clockwise: false")[:, ::-1, 0] == near(picture)


def test_an_array_that_changes_in_place_shows_next_frame(screen):
    array = np.zeros((4, 4, 3), np.uint8)
    screen.show("type: image, id: a, src: '${pixels}'", state={"pixels": array})
    for color in (RED, GREEN, BLUE):
        array[:] = color
        screen.ui.update(0)
        assert screen.ui.needs_draw
        assert screen.frame()[2, 2].tolist() == color
    screen.frame()
    assert (screen.ui.stats.uploaded_bytes, screen.ui.busy) == (0, False)


def test_a_source_may_be_a_pillow_image_or_floats_of_any_size(screen):
    screen.show("type: image, id: a")
    image = screen.ui["a"].src = Image.new("RGB", (6, 3), "red")
    assert extent(screen.frame()) == (0, 0, 6, 3)
    image.putpixel((1, 1), (0, 255, 0))
    assert screen.frame()[1, 1].tolist() == GREEN
    screen.ui["a"].src = np.full((5, 2), 0.5)
    assert screen.frame()[4, 1].tolist() == [128] * 3


def test_a_changed_file_shows_after_a_reload(screen):
    screen.save("a.png", [[RED]])
    screen.show("type: image, src: a.png")
    screen.save("a.png", [[BLUE, BLUE]])
    screen.ui.reload()
    assert screen.frame()[0, :3].tolist() == [BLUE, BLUE, BLACK]


def test_bad_images_are_reported_where_they_are_named(screen):
    screen.save("a.png", np.random.default_rng(0).integers(0, 256, (40, 40, 3)))
    (screen.folder / "cut.png").write_bytes((screen.folder / "a.png").read_bytes()[:900])
    (screen.folder / "text.png").write_text("hello")
    (screen.folder / "open.svg").write_text("<svg")
    (screen.folder / "huge.svg").write_text("<svg width='1e9' height='1e9'/>")
    Image.new("1", (9000, 9000)).save(screen.folder / "huge.png")
    for widget, cause in [
        ("src: cut.png", "cut short"),
        ("src: text.png", "not a PNG"),
        ("src: open.svg", "not well-formed"),
        ("src: huge.svg", "over the limit"),
        ("src: huge.png", "over the limit"),
        ("src: a.png, region: [30, 0, 20, 20]", "not inside the image"),
        ("background: {image: a.png, slice: 30}", "overlap"),
    ]:
        error = first_error(screen, f"type: image, {widget}")
        assert cause in error.message
        assert error.path.endswith("screen.yaml")


@pytest.mark.filterwarnings("ignore::UserWarning", "ignore::RuntimeWarning")  # Pillow's, on damage
@given(st.sampled_from(["PNG", "JPEG", "WEBP", "GIF", "BMP", "SVG"]), st.data())
def test_a_damaged_file_loads_or_is_refused(tmp_path, kind, data):
    file, exif = io.BytesIO(), Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "maker"
    if kind == "SVG":
        file.write(SVG.format("<circle r='4' stroke='red' stroke-width='1.25'/>").encode())
    else:
        Image.new("RGB", (5, 3), "red").save(file, kind, exif=exif)
    damaged = bytearray(file.getvalue())
    for at in data.draw(st.lists(st.integers(0, min(len(damaged), 140) - 1), max_size=3)):
        damaged[at] = data.draw(st.integers(0, 255))
    path = tmp_path / f"{zlib.crc32(damaged)}.{kind.lower()}"
    path.write_bytes(damaged)
    try:
        assert min(grove_ui.Renderer2D().load_texture(path).size) > 0
    except ValueError as error:
        assert path.name in str(error)


@pytest.mark.parametrize("source", [np.zeros((2, 2, 7)), np.zeros((0, 3)), object()])
def test_a_bad_source_is_reported_until_it_is_replaced(screen, source):
    screen.show("type: image, id: a")
    screen.ui["a"].src = source
    screen.frame()
    assert len(screen.ui.errors) == 1
    screen.ui["a"].src = np.ones((1, 1))
    assert screen.frame()[0, 0].tolist() == WHITE
    assert not screen.ui.errors


@pytest.mark.parametrize("scale", [1, 1.25, 1.5, 2.3])
def test_nine_slices_keep_their_corners_and_have_no_seams(screen, scale):
    parts = np.array([[RED, GREEN, RED], [GREEN, BLUE, GREEN], [RED, GREEN, RED]])
    screen.save("a.png", parts.repeat(4, 0).repeat(4, 1))
    picture = screen.show("type: panel, flex: 1, background: {image: a.png, slice: 4}", scale=scale)
    edge = round(4 * scale)
    sizes = [edge, len(picture) - 2 * edge, edge]
    assert (picture == parts.repeat(sizes, 0).repeat(sizes, 1)).all()


def test_a_tiled_nine_slice_repeats_its_middle(screen):
    screen.save("a.png", [[WHITE, RED, BLUE, WHITE]] * 3)
    row = screen.show("type: panel, flex: 1, background: {image: a.png, slice: 1, repeat: tile}")[9]
    assert row.tolist() == [WHITE, *[RED, BLUE] * 19, WHITE]


def test_svg_is_sharp_at_the_size_drawn_and_takes_the_text_colour(screen):
    (screen.folder / "a.svg").write_text(SVG.format("<path d='M0 0h5v10H0z' fill='currentColor'/>"))
    row = screen.show("type: image, id: a, src: a.svg, width: 16, color: red", scale=2)[3]
    assert row[:32].tolist() == [RED] * 16 + [BLACK] * 16
    screen.ui["a"].width = 38
    assert screen.frame()[3, :76].tolist() == [RED] * 38 + [BLACK] * 38


def test_svg_reads_no_other_file_but_shows_what_it_embeds(screen):
    def showing(address):
        (screen.folder / "a.svg").write_text(
            SVG.format(f"<image href='{address}' width='10' height='10'/>")
        )
        return screen.show("type: image, src: a.svg")[5, 5].tolist()

    def embedded(kind, data):
        return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"

    screen.save("private.png", [[RED]])
    private, png = screen.folder / "private.png", io.BytesIO()
    Image.new("RGB", (1, 1), "blue").save(png, "PNG")
    inner = SVG.format(f"<image href='{private}' width='10' height='10'/>").encode()
    assert showing(embedded("png", png.getvalue())) == BLUE
    assert showing(private) == showing(embedded("svg+xml", inner)) == BLACK
    assert showing(embedded("png", inner)) == BLACK
    assert "private.png' is left out" in screen.ui.errors[0].message


def test_an_svg_pattern_is_drawn_and_a_vast_one_is_refused(screen):
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8">'
        '<pattern id="p" width="{0}" height="{0}" patternUnits="userSpaceOnUse">'
        '<rect width="2" height="4" fill="red"/></pattern>'
        '<rect width="8" height="8" fill="url(#p)"/></svg>'
    )
    (screen.folder / "a.svg").write_text(svg.format(4))
    assert screen.show("type: image, src: a.svg")[0, :8, 0].tolist() == [255, 255, 0, 0] * 2
    (screen.folder / "a.svg").write_text(svg.format(10**7))
    assert not screen.ui.reload()
    assert "patterns or filters" in screen.ui.errors[0].message


def test_a_restyle_on_the_last_frame_does_not_lose_the_finish(screen):
    screen.save("a.png", [[RED, GREEN]])
    screen.show("type: image, id: a, src: a.png, frames: 2, fps: 10, loop: false")
    finished = []
    screen.ui["a"].on("finish", lambda: finished.append(True))
    for step in range(5):
        screen.ui.update(0.1)
        screen.ui["a"].opacity = 1 - step / 10
        screen.ui.render()
    assert finished == [True]


@pytest.mark.parametrize(("name", "away", "back"), [("visible", False, True), ("top", 500, 0)])
def test_frames_out_of_sight_do_not_wake_the_ui_and_come_back_on_time(screen, name, away, back):
    screen.save("a.png", [[RED, GREEN, BLUE]])
    screen.show("type: image, id: a, src: a.png, frames: 3, fps: 1")
    setattr(screen.ui["a"], name, away)
    for _ in range(50):
        screen.frame(0.05)
    assert screen.ui.sleep_time == float("inf")
    setattr(screen.ui["a"], name, back)
    assert screen.frame()[0, 0].tolist() == BLUE
    assert screen.ui.sleep_time == pytest.approx(0.5, abs=1e-3)


@pytest.mark.parametrize("is_array", [True, False])
def test_a_change_to_the_end_of_a_large_picture_shows_within_a_few_frames(screen, is_array):
    source = np.zeros((1500, 1500, 3), np.uint8) if is_array else Image.new("RGB", (1500, 1500))
    screen.show("type: image, src: '${it}', width: 15, height: 15", state={"it": source})
    assert screen.frame()[14, 7].tolist() == BLACK
    if is_array:
        source[1450:] = RED
    else:
        source.paste("red", (0, 1450, 1500, 1500))
    for _ in range(3):
        screen.ui.update(0)
    assert screen.frame()[14, 7, 0] > 50
