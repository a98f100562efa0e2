"""Large pictures and drawings: decoded off the frame, at the size shown, and once."""

import gc
import subprocess
import sys
import threading
import zipfile

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from support import write

import grove_ui
from grove_ui.scene import decoding, picture_cache, rasteriser, streaming
from grove_ui.testing import Pilot

RED, BLUE, BLACK = [255, 0, 0], [0, 0, 255], [0, 0, 0]
PATTERNED = """<svg width="16" height="16"><rect width="16" height="16" fill="url(#p)"/>
<pattern id="p" width="4" height="4" patternUnits="userSpaceOnUse">
<rect width="4" height="4" fill="rgb({}, 0, 0)"/></pattern></svg>"""


class Decodes(list):
    """The size of each raster that is decoded. Those off the frame wait while `gate` is shut."""

    def __init__(self):
        self.on_frame, self.gate = [], threading.Event()
        self.gate.set()


@pytest.fixture
def decodes(monkeypatch):
    seen, decode = Decodes(), decoding.Encoded.decode

    def watched(encoded, *arguments):
        if threading.current_thread() is threading.main_thread():
            seen.on_frame.append(encoded.size)
        else:
            seen.gate.wait()
        pixels = decode(encoded, *arguments)
        seen.append(pixels.shape[1::-1])
        return pixels

    monkeypatch.setattr(decoding.Encoded, "decode", watched)
    yield seen
    seen.gate.set()


def photo(folder, name, colour="red", size=(1600, 1200)):
    Image.new("RGB", size, colour).save(folder / name, compress_level=1)


def finished(screen):
    screen.ui.update(0)
    screen.ui.wait_for_pictures()
    return screen.frame()


THUMBNAILS = [
    "type: image, id: a, src: '${name}', width: 40, height: 30",
    "type: panel, id: a, background: '${name}', width: 40, height: 30",
    "type: text, id: a, markup: true, font_size: 25, text: '[img=${name}]'",
]


@pytest.mark.parametrize("name", ["a.png", "a.jpg", "a.webp"])
@pytest.mark.parametrize("widget", THUMBNAILS)
def test_a_thumbnail_comes_later_wakes_the_ui_and_moves_nothing(screen, decodes, widget, name):
    photo(screen.folder, name)
    decodes.gate.clear()
    assert not screen.show(widget, state={"name": name}).any()
    ui, woken = screen.ui, threading.Event()
    ui.wake, rect = woken.set, ui["a"].rect
    assert not (ui.busy or ui.needs_draw)
    decodes.gate.set()
    assert woken.wait(30) and ui.busy
    ui.update(0)
    assert ui.needs_draw
    assert screen.frame()[15, 15] == pytest.approx(RED, abs=3)
    assert (decodes, decodes.on_frame, ui["a"].rect) == ([(50, 38)], [], rect)
    assert not (ui.busy or ui.needs_draw or ui.errors)


def test_screenshots_wait_for_every_picture(tmp_path, decodes):
    photo(tmp_path, "a.png")
    path = write(tmp_path / "a.yaml", "root: {type: panel, background: a.png}")
    with grove_ui.App(path, {"window": {"width": 40, "height": 40}}, headless=True) as app:
        for camera in Pilot(grove_ui.load(path, size=(40, 40))), app:
            decodes.gate.clear()
            threading.Timer(0.4, decodes.gate.set).start()
            assert camera.screenshot().getpixel((9, 9))[:3] == tuple(RED)


def test_a_picture_shown_at_its_own_size_is_there_in_its_first_frame(screen):
    photo(screen.folder, "a.png")
    screen.show("type: image, id: a")
    screen.ui["a"].src = "a.png"
    assert (screen.frame() == RED).all()


@pytest.mark.parametrize("change", [{"width": 1024, "height": 1024}, {"scale": 32}])
def test_detail_follows_the_size_shown_with_no_blank_between(screen, decodes, change):
    screen.save("a.png", np.indices((1024, 1024)).sum(axis=0) % 2 * 255)
    screen.show("type: image, id: a, src: a.png, width: 32, height: 32")
    assert finished(screen)[9, 9, 0] == pytest.approx(128, abs=1)
    decodes.gate.clear()
    screen.ui["a"].set(**change)
    assert screen.frame()[9, 9, 0] == pytest.approx(128, abs=1)
    decodes.gate.set()
    assert np.ptp(finished(screen)[9, 8:10, 0]) > 200
    assert decodes == [(32, 32), (1024, 1024)]


def test_a_reused_widget_never_shows_the_picture_before(screen, decodes):
    photo(screen.folder, "a.png")
    photo(screen.folder, "b.png", "blue")
    screen.show(THUMBNAILS[0], state={"name": "a.png"})
    finished(screen)
    decodes.gate.clear()
    screen.ui.state.name = "b.png"
    assert not screen.frame().any()
    screen.ui.state.name = "a.png"
    assert screen.frame()[9, 9].tolist() == RED


def test_only_what_is_near_the_window_is_decoded_and_only_once(screen, decodes):
    for n in range(40):
        photo(screen.folder, f"{n}.png", (n, 0, 255), (640, 640))
    row = "{type: image, for: n in range(40), src: '${n}.png', width: 40}"
    screen.show(f"type: scroll, id: s, height: 40, children: [{row}]")
    for place in (0, 30, 0):
        screen.ui["s"].scroll_y = 40 * place
        screen.ui.scene.store.collect(force=True)
        assert finished(screen)[20, 9].tolist() == [place, 0, 255]
    assert len(decodes) <= 5
    assert screen.ui.stats.draw_calls == 1


def test_what_scrolls_past_before_its_turn_is_never_decoded(screen, decodes):
    for n in range(20):
        photo(screen.folder, f"{n}.png", size=(1100, 1100))
    decodes.gate.clear()
    screen.show(THUMBNAILS[0], state={"name": "0.png"})
    for n in range(20):
        screen.ui.state.name = f"{n}.png"
        screen.frame()
    decodes.gate.set()
    assert finished(screen)[9, 20].tolist() == RED
    assert len(decodes) == 2


@pytest.mark.parametrize(
    "icon",
    [
        "type: image, src: '${i % 6}.png', region: '${[i, 0, 4, 4]}'",
        "type: panel, background: \"${{'image': str(i % 6) + '.png', 'region': [i, 0, 4, 4]}}\"",
    ],
)
def test_each_sheet_is_decoded_once_though_they_do_not_all_fit(screen, decodes, monkeypatch, icon):
    monkeypatch.setattr(picture_cache, "KEPT_SOURCES", 2 * 4 * 600 * 600)
    for n in range(6):
        photo(screen.folder, f"{n}.png", (n, 0, 255), (600, 600))
    screen.show(f"{icon}, for: i in range(40), width: 1, height: 1")
    assert finished(screen)[:, 0, 0].tolist() == [i % 6 for i in range(40)]
    screen.ui.scene.store.collect(force=True)
    assert screen.frame()[:, 0, 0].tolist() == [i % 6 for i in range(40)]
    assert len(decodes) == 6


def test_uis_that_share_have_one_cache_and_others_their_own(screen, decodes):
    photo(screen.folder, "a.png")
    screen.show(THUMBNAILS[0], state={"name": "a.png"})
    finished(screen)
    for share, count in (screen.ui, 1), (None, 2):
        with grove_ui.UI(screen.ui.path, state={"name": "a.png"}, share=share) as other:
            other.wait_for_pictures()
        assert len(decodes) == count


def test_a_picture_that_fails_late_is_reported_at_its_widget_until_it_goes(screen):
    photo(screen.folder, "a.png")
    (screen.folder / "cut.png").write_bytes((screen.folder / "a.png").read_bytes()[:2000])
    screen.show(THUMBNAILS[0], state={"name": "cut.png"})
    finished(screen)
    [error] = screen.ui.errors
    assert error.path.endswith("screen.yaml") and "cut short" in error.message
    screen.ui.state.name = "a.png"
    assert finished(screen)[9, 9].tolist() == RED
    assert screen.ui.errors == []


def test_past_the_total_on_screen_the_largest_lose_detail(screen, decodes, monkeypatch):
    monkeypatch.setattr(streaming, "SCREEN_PIXELS", 1_000_000)
    for n in range(5):
        photo(screen.folder, f"{n}.png", size=(1000, 1000))
    screen.show("type: image, for: n in range(5), src: '${n}.png', position: absolute")
    assert (finished(screen) == RED).all()
    assert sum(width * height for width, height in decodes) <= 1_000_000
    assert "less detail" in screen.ui.errors[0].message


STEPS = st.one_of(
    st.tuples(st.just("src"), st.sampled_from(["a.png", "a.jpg", "a.svg", "small.png"])),
    st.tuples(st.sampled_from(["width", "height"]), st.sampled_from([1, 23, 40, 150, 400])),
    st.tuples(st.just("object_fit"), st.sampled_from(["fill", "contain", "cover", "none"])),
    st.tuples(st.just("region"), st.sampled_from([None, (3, 5, 9, 8)])),
    st.tuples(st.just("scale"), st.sampled_from([0.5, 1, 3])),
    st.tuples(st.just("rotate"), st.sampled_from([0, 30, 180])),
    st.tuples(st.just("translate"), st.sampled_from([(0, 0), (-300, 0), (20, 900)])),
    st.tuples(st.just("visible"), st.booleans()),
)


@settings(max_examples=30)
@given(st.lists(st.tuples(STEPS, st.booleans()), max_size=8))
def test_the_finished_picture_does_not_depend_on_what_came_before(screen, history):
    if not (screen.folder / "a.svg").exists():
        noise = np.random.default_rng(0).integers(0, 256, (500, 700, 3))
        for name, rows in ("a.png", noise), ("a.jpg", noise), ("small.png", noise[:20, :20]):
            screen.save(name, rows)
        write(screen.folder / "a.svg", '<svg viewBox="0 0 20 14"><circle r="13" fill="red"/></svg>')
    pictures = []
    for is_gradual in (True, False):
        screen.show("type: image, id: a, src: a.png, width: 40")
        for (name, value), evicts in history:
            setattr(screen.ui["a"], name, value)
            if is_gradual:
                screen.ui.scene.store.collect(force=evicts)
                screen.frame()
        pictures.append(finished(screen))
    assert abs(pictures[0] - pictures[1]).max() <= 1  # its place in the atlas may round


@given(
    st.integers(-200, 200),
    st.integers(0, 359),
    st.sampled_from([0.5, 1, 4]),
    st.integers(-150, 150),
)
def test_whatever_reaches_the_window_is_loaded(screen, left, turn, zoom, shift):
    if not (screen.folder / "large.png").exists():
        photo(screen.folder, "large.png", size=(300, 300))
        photo(screen.folder, "small.png", size=(30, 30))
    pictures = []
    for name in ("small.png", "large.png"):
        image = f"{{type: image, src: {name}, width: 30, margin_left: {left}}}"
        moves = f"rotate: {turn}, scale: {zoom}, translate: [{shift}, 0]"
        screen.show(f"type: panel, width: 40, {moves}, children: [{image}]")
        pictures.append(finished(screen))
    assert abs(pictures[0] - pictures[1]).max() <= 1


# Drawings.


@pytest.fixture
def processes(monkeypatch):
    started, start = [], subprocess.Popen

    def watched(*arguments, **options):
        started.append(start(*arguments, **options))
        return started[-1]

    monkeypatch.setattr(subprocess, "Popen", watched)
    return started


def test_all_drawings_share_one_process_which_ends_with_the_ui(screen, processes):
    for n in range(30):
        write(screen.folder / f"{n}.svg", PATTERNED.format(n))
    screen.show("type: image, for: n in range(30), src: '${n}.svg', width: 50%")
    for side in (16, 32):
        screen.ui.resize(2 * side, 30 * side)
        assert finished(screen)[::side, 0, 0].tolist() == list(range(30))
    screen.ui.close()
    assert [process.poll() is not None for process in processes] == [True]


def test_stock_controls_start_no_process(screen, processes):
    assert screen.show("type: progress, shape: radial, value: 0.5").any()
    assert processes == []


def test_a_large_drawing_is_not_drawn_for_each_size_that_it_passes(screen, decodes):
    write(screen.folder / "a.svg", PATTERNED.format(255))
    screen.show("type: image, id: a, src: a.svg, width: 300")
    finished(screen)
    decodes.clear()
    for width in range(301, 361):
        screen.ui["a"].width = width
        assert screen.frame(1 / 60)[9, 9].tolist() == RED
    assert 0 < screen.ui.sleep_time <= 0.26
    screen.frame(0.3)
    assert decodes == [(301, 301), (360, 360)] and not screen.ui.busy


def test_slow_drawings_share_one_total_and_spare_the_quick_ones(screen, monkeypatch):
    monkeypatch.setattr(rasteriser, "SHARED_SECONDS", 0.5)
    blurs = '<feGaussianBlur stdDeviation="2"/>' * 100
    slow = f"""<svg viewBox="0 0 8 8"><filter id="f">{blurs}</filter>
    <rect width="8" height="8" filter="url(#f)"/></svg>"""
    for n in range(3):
        write(screen.folder / f"{n}.svg", slow)
    write(screen.folder / "quick.svg", PATTERNED.format(255))
    screen.show(
        "type: image, for: n in range(3), src: '${n}.svg', width: 1000, position: absolute",
        "type: image, src: quick.svg, width: 40, z_index: 1",
    )
    assert finished(screen)[9, 9].tolist() == RED
    messages = [error.message for error in screen.ui.errors]
    assert len(messages) == 3 and all("too much time" in message for message in messages)
    assert sum("the drawings before it" in message for message in messages) >= 2


def test_with_no_python_to_start_a_mod_gets_only_plain_drawings(tmp_path, monkeypatch, processes):
    for name in ("executable", "_base_executable"):
        monkeypatch.setattr(sys, name, str(tmp_path / "game"))
    write(tmp_path / "a.svg", PATTERNED.format(255))
    path = write(tmp_path / "a.yaml", "root: {type: image, src: a.svg}")
    assert Pilot(grove_ui.load(path, size=(9, 9))).screenshot().getpixel((4, 4))[:3] == tuple(RED)
    with pytest.raises(grove_ui.LayoutError, match="cannot start a process"):
        grove_ui.load(path, assets=tmp_path)
    assert processes == []


def test_a_zip_serves_headers_on_the_frame_and_pixels_off_it(screen, decodes):
    Image.effect_noise((1600, 1200), 60).save(screen.folder / "a.png", compress_level=1)
    with zipfile.ZipFile(screen.folder / "mod.zip", "w", zipfile.ZIP_DEFLATED) as mod:
        mod.write(screen.folder / "a.png", "b.png")
    layers = [screen.folder, screen.folder / "mod.zip"]
    screen.show(THUMBNAILS[0], state={"name": "b.png"}, assets=layers)
    assert finished(screen)[9, 9] == pytest.approx([128] * 3, abs=12)
    assert (decodes, decodes.on_frame) == ([(50, 38)], [])


def test_widgets_of_like_sizes_share_pixels_and_report_nothing(screen, decodes):
    photo(screen.folder, "a.png")
    screen.show("type: image, for: n in range(4), src: a.png, width: '${8 + n}'")
    assert finished(screen)[20, 4].tolist() == RED
    assert (decodes, screen.ui.errors) == ([(13, 10)], [])


def test_the_pixels_of_a_file_that_was_saved_again_are_let_go(screen):
    def versions():
        gc.collect()
        files = (each for each in gc.get_objects() if type(each) is picture_cache.PictureFile)
        return sum(file.path.endswith("edited.png") for file in files)

    photo(screen.folder, "edited.png", size=(64, 64))
    screen.show("type: image, src: edited.png")
    for shade in range(8):
        photo(screen.folder, "edited.png", (shade, 0, 0), size=(65 + shade, 64))
        screen.ui.reload()
        finished(screen)
    screen.ui.tree.scene.store.collect(force=True)
    assert versions() <= 2


GALLERY = """
root:
  type: panel
  translate: ${[0, shift]}
  scale: ${zoom}
  children:
    - type: panel
      display: ${'flex' if shown else 'none'}
      children:
        - {type: image, for: n in icons, src: "${n}.svg", width: "${size}", padding: "${pad}"}
"""
CHANGES = {
    "icons": st.lists(st.integers(0, 3), max_size=7),
    "shift": st.sampled_from([0, -9, -60, 200]),
    "zoom": st.sampled_from([1, 2]),
    "shown": st.booleans(),
    "size": st.sampled_from([8, 14]),
    "pad": st.sampled_from([0, 2]),
}


@settings(max_examples=30)
@given(st.lists(st.one_of([st.tuples(st.just(k), v) for k, v in CHANGES.items()]), max_size=12))
def test_drawings_that_move_trade_and_grow_look_as_if_just_loaded(screen, changes):
    for n in range(4):
        disc = f'<circle cx="4" cy="4" r="{1 + n}" fill="rgb(255, {80 * n}, 0)"/>'
        write(screen.folder / f"{n}.svg", f'<svg width="8" height="8">{disc}</svg>')
    state = {"icons": [0, 1, 2], "shift": 0, "zoom": 1, "shown": True, "size": 8, "pad": 0}
    ui = screen.load(GALLERY, state=dict(state))
    finished(screen)
    for name, value in changes:
        state[name] = ui.state[name] = value
        changed = finished(screen)
        screen.load(GALLERY, state=dict(state))
        assert abs(changed - finished(screen)).max() <= 1
        screen.ui = ui


def test_a_large_picture_that_has_moved_away_is_let_go(screen, monkeypatch):
    monkeypatch.setattr(streaming, "_SPARE_PIXELS", 1000)
    photo(screen.folder, "a.png")
    screen.show("type: image, id: a, src: a.png, width: 400, height: 300")
    finished(screen)
    held = screen.ui.tree.resources.pictures.on_screen
    assert sum(held.values())
    screen.ui["a"].translate = 0, 500
    finished(screen)
    assert not sum(held.values())
