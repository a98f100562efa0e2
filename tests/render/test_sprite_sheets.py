"""Sheets from Aseprite and TexturePacker, animated files, and flipping."""

import json
import math
import zipfile

import numpy as np
import pytest
from PIL import Image

import grove_ui
from grove_ui.cli import main
from grove_ui.scene import picture_cache, reels
from grove_ui.testing import Pilot

RED, GREEN, BLUE, WHITE = [255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 255, 255]
COLORS = [RED, GREEN, BLUE, WHITE]
SWORD = np.random.default_rng(3).integers(30, 256, (6, 4, 3))


def box(x, y, w, h):
    return {"x": x, "y": y, "w": w, "h": h}


def save_sheet(screen, frames, pixels, as_array=False, name="sheet", **meta):
    if as_array:
        frames = [{"filename": key, **entry} for key, entry in frames.items()]
    data = {"frames": frames, "meta": {"image": f"{name}.png", **meta}}
    (screen.folder / f"{name}.json").write_text(json.dumps(data, indent=1))
    screen.save(f"{name}.png", pixels)


def save_hero(screen, colors=COLORS, **tag):
    """Four frames of 8 by 8, of 0.1, 0.2, 0.3 and 0.4 seconds."""
    frames = {
        f"hero {n}.aseprite": {"frame": box(8 * n, 0, 8, 8), "duration": 100 * (n + 1)}
        for n in range(4)
    }
    tags = [{"name": "walk", "from": 0, "to": 2, **tag}, {"name": "rest", "from": 3, "to": 3}]
    pixels = np.array([colors]).repeat(8, 0).repeat(8, 1)
    save_sheet(screen, frames, pixels, name="hero", frameTags=tags)


def save_animation(screen, name, side=8, **options):
    first, *rest = (Image.new("RGB", (side, side), tuple(color)) for color in COLORS[:3])
    options = {"duration": [100, 200, 300], "loop": 0, "lossless": True, **options}
    first.save(screen.folder / name, save_all=True, append_images=rest, **options)


def played(screen, count, at=(4, 4)):
    """Each frame's colour, and for how long the UI sleeps on it."""
    seen, wait = [], 0.0
    for _ in range(count):
        screen.frame(wait)
        screen.ui.wait_for_pictures()
        for _ in range(40):  # until it has loaded what it may need later
            color, wait = screen.frame()[at].tolist(), screen.ui.sleep_time
            if wait:
                break
        seen.append((COLORS.index(color), round(wait, 3)))
        if wait == math.inf:
            break
    return seen


@pytest.mark.parametrize("as_array", [False, True])
@pytest.mark.parametrize("rotated", [False, True])
@pytest.mark.parametrize("name", ["arms/sword", "arms/sword.png"])
def test_a_frame_is_turned_back_and_gets_its_trimmed_margin(screen, as_array, rotated, name):
    pixels = np.full((12, 12, 3), 255)
    packed = np.rot90(SWORD, -1) if rotated else SWORD
    pixels[3 : 3 + packed.shape[0], 2 : 2 + packed.shape[1]] = packed
    entry = {
        "frame": box(2, 3, 4, 6),
        "rotated": rotated,
        "spriteSourceSize": box(5, 1, 4, 6),
        "sourceSize": {"w": 10, "h": 9},
    }
    save_sheet(screen, {"arms/sword.png": entry}, pixels, as_array)
    picture = screen.show(f"type: image, id: a, src: sheet.json#{name}, align_self: start")
    expected = np.zeros_like(picture)
    expected[1:7, 5:9] = SWORD
    assert screen.ui["a"].rect == (0, 0, 10, 9)
    assert (picture == expected).all()


def test_inner_padding_is_no_part_of_a_sprite(screen):
    entry = {
        "frame": box(0, 0, 8, 10),
        "spriteSourceSize": box(0, 0, 4, 6),
        "sourceSize": {"w": 4, "h": 6},
    }
    save_sheet(screen, {"a": entry}, np.pad(SWORD, ((2, 2), (2, 2), (0, 0))))
    assert (screen.show("type: image, src: sheet.json#a, align_self: start")[:6, :4] == SWORD).all()


@pytest.mark.parametrize(
    ("tag", "expected"),
    [
        ({}, [0, 1, 2, 0, 1, 2]),
        ({"direction": "reverse"}, [2, 1, 0, 2, 1, 0]),
        ({"direction": "pingpong"}, [0, 1, 2, 1, 0, 1]),
        ({"direction": "pingpong_reverse"}, [2, 1, 0, 1, 2, 1]),
        ({"repeat": "1"}, [0, 1, 2, 2]),
        ({"direction": "pingpong", "repeat": "2"}, [0, 1, 2, 1, 0, 0]),
    ],
)
@pytest.mark.parametrize("widget", ["type: image, src:", "type: panel, height: 8, background:"])
def test_a_tag_plays_in_its_direction_and_sleeps_between_frames(screen, widget, tag, expected):
    save_hero(screen, **tag)
    screen.show(f"{widget} hero.json#walk, width: 8")
    waits = [(index + 1) / 10 for index in expected]
    if "repeat" in tag:
        waits[-1] = math.inf
    assert played(screen, 6) == list(zip(expected, waits, strict=True))


@pytest.mark.parametrize("name", ["a.gif", "a.webp", "a.png"])
@pytest.mark.parametrize("side", [8, 300])
@pytest.mark.parametrize("widget", ["type: image, src:", "type: panel, height: 8, background:"])
def test_an_animated_file_plays(screen, name, side, widget):
    save_animation(screen, name, side)
    screen.show(f"{widget} {name}, width: 8")
    assert played(screen, 4) == [(0, 0.1), (1, 0.2), (2, 0.3), (0, 0.1)]
    assert not screen.ui.errors


def test_a_file_says_how_often_it_plays_unless_the_widget_does(screen):
    save_animation(screen, "a.png", loop=1)
    screen.load(
        "state: {ends: 0}\n"
        "root: {type: panel, children: [{type: image, id: a, src: a.png, on_finish: ends += 1}]}"
    )
    assert played(screen, 9) == [(0, 0.1), (1, 0.2), (2, 0.3), (2, math.inf)]
    assert screen.ui.state.ends == 1
    screen.ui["a"].fps = 5
    assert [index for index, _ in played(screen, 4)] == [0, 1, 2, 0]


def test_a_pngs_still_picture_is_not_one_of_its_frames(screen):
    save_animation(screen, "a.png", default_image=True, duration=[0, 200])
    screen.show("type: image, src: a.png, width: 8")
    assert played(screen, 3) == [(1, 0.1), (2, 0.2), (1, 0.1)]


def test_an_image_pauses_seeks_and_changes_speed(screen):
    save_hero(screen)
    screen.show("type: image, id: a, src: hero.json, width: 8")
    image = screen.ui["a"]
    screen.frame(0.15)
    image.playing = False
    assert played(screen, 2) == [(1, math.inf)]
    screen.frame(7)
    image.playing = True
    assert played(screen, 2) == [(1, 0.15), (2, 0.3)]
    image.frame, image.fps = 3, 20
    assert played(screen, 2) == [(3, 0.05), (0, 0.05)]


@pytest.mark.parametrize("side", [8, 300])
def test_a_held_frame_stays_while_others_play(screen, side):
    save_animation(screen, "a.gif", side)
    screen.show(
        "type: image, src: a.gif, width: 8, frame: 1, playing: false",
        "type: image, src: a.gif, width: 8",
        "type: panel, background: a.gif, width: 8, height: 8",
    )
    for wait, color in (0.1, GREEN), (0.2, BLUE), (0.3, RED):
        screen.frame(wait)
        screen.ui.wait_for_pictures()
        assert screen.frame()[4:24:8, 4].tolist() == [GREEN, color, color]


@pytest.mark.parametrize("widget", ["type: image, src:", "type: panel, height: 8, background:"])
def test_with_reduced_motion_an_endless_animation_stands_still(screen, widget):
    save_hero(screen)
    screen.show(f"{widget} hero.json#walk, width: 8")
    screen.ui.reduced_motion = True
    assert played(screen, 2) == [(0, math.inf)]
    screen.ui.reduced_motion = False
    assert played(screen, 2) == [(0, 0.1), (1, 0.2)]


def test_a_background_out_of_sight_does_not_wake_the_ui(screen):
    save_hero(screen)
    screen.show("type: panel, id: a, height: 8, background: hero.json#walk")
    screen.ui["a"].visible = False
    for _ in range(40):
        screen.frame()
    assert screen.ui.sleep_time == math.inf


@pytest.mark.parametrize(
    "widget",
    [
        "type: icon, name: hero.json#walk",
        "type: button, icon: hero.json#walk",
        "type: text, markup: true, text: '[img=hero.json#walk]'",
        "type: panel, height: 20, background: 'url(hero.json#walk) center / 8px no-repeat'",
    ],
)
def test_a_sprite_goes_wherever_an_image_does(screen, widget):
    save_hero(screen)
    for picture, color in (screen.show(widget), RED), (screen.frame(0.1), GREEN):
        assert (picture == color).all(axis=2).sum() >= 36
    assert not screen.ui.errors


def test_a_picture_in_text_follows_image_rendering(screen):
    screen.save("a.png", [[RED, BLUE]])
    smooth = screen.show("type: text, id: a, markup: true, text: '[img=a.png]'")
    screen.ui["a"].image_rendering = "pixelated"
    shades = [len(np.unique(each[10, :38], axis=0)) for each in (smooth, screen.frame())]
    assert shades[0] > 8 > 3 >= shades[1]  # one pixel straddles the two


def test_a_texture_has_a_frame_for_each_time(screen):
    save_hero(screen)
    renderer = grove_ui.Renderer2D()
    walk = renderer.load_texture(f"{screen.folder}/hero.json#walk")
    screen.begin(32, 8)
    renderer.begin_frame((32, 8))
    for n, seconds in enumerate((0, 0.1, 0.35, 0.65)):
        renderer.draw_sprite(walk.at(seconds), (8 * n + 4, 4))
    renderer.end_frame()
    assert screen.pixels()[4, 4::8].tolist() == [RED, GREEN, BLUE, RED]


@pytest.mark.parametrize("maker", ["aseprite", "phaser", "pixi"])
def test_a_slice_with_a_centre_is_a_nine_slice(screen, maker):
    pixels = np.zeros((20, 20, 3))
    pixels[10:16, 12:18], pixels[11:14, 15:17] = RED, GREEN
    frame, meta = {"frame": box(12, 10, 6, 6)}, {}
    if maker == "aseprite":  # bounds are in the sprite, which lies at 10, 5 in the sheet
        key = {"frame": 0, "bounds": box(2, 5, 6, 6), "center": box(3, 1, 2, 3)}
        frame, meta = {"frame": box(10, 5, 10, 15)}, {"slices": [{"name": "a", "keys": [key]}]}
    elif maker == "phaser":
        frame["scale9Borders"] = box(3, 1, 2, 3)
    else:
        frame["borders"] = {"left": 3, "top": 1, "right": 1, "bottom": 2}
    save_sheet(screen, {"a.png": frame}, pixels, **meta)
    picture = screen.show("type: panel, flex: 1, background: sheet.json#a")
    expected = np.full((40, 40, 3), RED)
    expected[1:38, 3:39] = GREEN
    assert (picture == expected).all()


def test_lists_of_frames_and_several_images(screen):
    pages = [
        {"image": f"{n}.png", "frames": [{"filename": str(n), "frame": box(0, 0, 8, 8)}]}
        for n in range(2)
    ]
    data = {"textures": pages, "animations": {"blink": ["1", "0"]}}
    (screen.folder / "a.json").write_text(json.dumps(data))
    for n in range(2):
        screen.save(f"{n}.png", np.full((8, 8, 3), COLORS[n]))
    screen.show("type: image, src: a.json#blink, width: 8")
    assert played(screen, 2) == [(1, 0.1), (0, 0.1)]


def test_a_hash_that_a_formatter_has_sorted_is_put_back_or_refused(screen):
    frames = {f"a {n}.ase": {"frame": box(n, 0, 1, 1), "duration": 100} for n in range(12)}
    meta = {"app": "https://www.aseprite.org/", "frameTags": [{"name": "t", "from": 2, "to": 2}]}
    save_sheet(screen, frames, [[WHITE] * 2 + [RED] + [WHITE] * 9], **meta)
    sheet = screen.folder / "sheet.json"
    sheet.write_text(json.dumps(json.loads(sheet.read_text()), sort_keys=True))
    assert screen.show("type: image, src: sheet.json#t, width: 8")[4, 4].tolist() == RED
    sheet.write_text(sheet.read_text().replace("a 11", "b 0"))
    with pytest.raises(grove_ui.LayoutError, match="in another order"):
        screen.show("type: image, src: sheet.json#t")


def test_in_a_sheet_of_several_sprites_a_tag_is_found_by_name_or_refused(screen):
    names = "cat-walk 0", "cat-walk 1", "dog-walk 0", "dog-walk 1"
    frames = {name: {"frame": box(n, 0, 1, 1)} for n, name in enumerate(names)}
    tags = [{"name": name, "from": 0, "to": 1} for name in ("cat-walk", "dog-walk", "walk")]
    save_sheet(screen, frames, [COLORS], app="https://www.aseprite.org/", frameTags=tags)
    screen.show("type: image, src: sheet.json#dog-walk, width: 8")
    assert played(screen, 2) == [(2, 0.1), (3, 0.1)]
    with pytest.raises(grove_ui.LayoutError, match="several sprites or layers"):
        screen.show("type: image, src: sheet.json#walk")


def test_an_icon_is_found_beside_the_component_that_names_it(screen):
    (screen.folder / "parts").mkdir()
    screen.save("parts/a.png", [[RED]])
    (screen.folder / "parts/c.yaml").write_text(
        "components: {c: {root: {type: button, icon: a.png}}}"
    )
    screen.load("import: [parts/c.yaml]\nroot: {type: c}")
    assert screen.frame()[20, 20].tolist() == RED


def test_a_sprite_is_a_cursor_with_its_pivot_or_a_hotspot(screen):
    key = {"frame": 0, "bounds": box(0, 0, 4, 6), "pivot": {"x": 3, "y": 2}}
    slices = [{"name": "hand", "keys": [key]}]
    save_sheet(screen, {"a": {"frame": box(0, 0, 4, 6)}}, SWORD, slices=slices)
    screen.save("huge.png", np.zeros((1, 300, 3)))
    values = "sheet.json#hand", "url(sheet.png) 1 90, pointer", "default", "huge.png, grab"
    screen.show(*(f"type: button, height: 10, min_height: 0, cursor: '{v}'" for v in values))
    shown = []
    for button in screen.ui.root.children:
        Pilot(screen.ui, strict=False).hover(button)
        shown.append(screen.ui.platform.cursor)
    assert shown == ["default", "pointer", "default", "grab"]
    assert [getattr(each, "hotspot", None) for each in shown] == [(3, 2), (1, 5), None, None]
    assert (np.frombuffer(shown[0].rgba, np.uint8).reshape(6, 4, 4)[..., :3] == SWORD).all()
    assert "over the limit of 256" in screen.ui.errors[0].message


@pytest.mark.parametrize("name", ["a#1.png", "b.json#1.png"])
def test_a_file_may_have_a_hash_in_its_name(screen, name):
    screen.save(name, SWORD)
    assert (screen.show(f"type: image, src: {name}, align_self: start")[:6, :4] == SWORD).all()


@pytest.mark.parametrize(
    ("flip", "axes"), [("horizontal", 1), ("vertical", 0), ("both", (0, 1)), ("none", ())]
)
@pytest.mark.parametrize("zoom", [1, 3])
def test_an_image_flips(screen, flip, axes, zoom):
    screen.save("a.png", SWORD)
    picture = screen.show(
        f"type: image, src: a.png, flip: {flip}, width: {4 * zoom}, image_rendering: pixelated"
    )
    expected = np.flip(SWORD, axes).repeat(zoom, 0).repeat(zoom, 1)
    assert (picture[: 6 * zoom, : 4 * zoom] == expected).all()


def test_either_file_reloads_and_a_lost_name_keeps_the_old_screen(screen):
    save_hero(screen)
    screen.show("type: image, src: hero.json#rest, width: 8")
    screen.save("hero.png", np.full((8, 33, 3), GREEN))
    screen.ui.reload()
    assert screen.frame()[4, 4].tolist() == GREEN
    sheet = screen.folder / "hero.json"
    sheet.write_text(sheet.read_text().replace("rest", "resting"))
    screen.ui.reload()
    assert screen.frame()[4, 4].tolist() == pytest.approx(GREEN, abs=40)  # under the banner
    assert "it has 'walk', 'resting', 'hero 0', 'hero 1'" in screen.ui.errors[0].message


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"walk"', '"walks"', "has no frame, tag or slice 'walk'; it has 'walks', 'rest'"),
        ('"x": 8', '"x": 80', "hero.json:13:13: this frame is not inside"),
        ('"x": 8', '"x": "left"', "hero.json:14:10: 'x' must be a number"),
        ('"x": 8', '"x": NaN', "hero.json:14:10: 'x' must be a number"),
        ('"x": 8,', '"x": 8', "hero.json:15:5: invalid JSON"),
        ('"to": 2', '"to": 9', "there is no frame 9: the last is 3"),
        ('"to": 2', '"to": 2, "direction": "up"', "expected one of forward, reverse"),
        ('"hero.png"', '"heros.png"', "did you mean 'hero.png'?"),
        ('"hero.png"', '"hero.json"', "must be a raster one"),
        ('"frames"', '"sprites"', "hero.json:1:1: this is not a sprite sheet"),
        ('"duration": 100', '"sourceSize": {"w": 99999, "h": 99999}', "over the limit"),
    ],
)
def test_a_mistake_in_a_sheet_has_its_place(screen, old, new, said):
    save_hero(screen)
    sheet = screen.folder / "hero.json"
    sheet.write_text(sheet.read_text().replace(old, new))
    with pytest.raises(grove_ui.LayoutError) as raised:
        screen.show("type: image, src: hero.json#walk")
    assert said in raised.value.diagnostics[0].message


def test_check_finds_a_missing_name_and_a_pack_shows_its_sprites(screen, capsys, tmp_path_factory):
    save_hero(screen)
    layout, pack = screen.folder / "main.yaml", tmp_path_factory.mktemp("out") / "a.zip"
    layout.write_text("root: {type: button, icon: hero.json#wlak}")
    assert main(["check", str(screen.folder)]) == 1
    assert "did you mean 'walk'?" in capsys.readouterr().out
    layout.write_text("state: {pose: rest}\nroot: {type: image, src: 'hero.json#${pose}'}")
    assert main(["pack", str(screen.folder), "-o", str(pack)]) == 0
    assert zipfile.is_zipfile(pack)
    screen.ui = grove_ui.load("main.yaml", assets=[pack], size=(8, 8))
    screen.opened.append(screen.ui)
    assert screen.frame()[4, 4].tolist() == WHITE


def test_a_long_animation_plays_within_the_cache_and_one_past_the_limit_is_refused(
    screen, monkeypatch
):
    monkeypatch.setattr(picture_cache, "KEPT_SOURCES", 1)
    save_animation(screen, "a.gif", 300)
    screen.show("type: image, src: a.gif, width: 8")
    assert [index for index, _ in played(screen, 4)] == [0, 1, 2, 0]
    monkeypatch.setattr(reels, "MOST_FRAMES", 2)
    with pytest.raises(grove_ui.LayoutError, match="limit of 2 frames"):
        screen.show("type: image, src: a.gif")


@pytest.mark.parametrize("name", ["a.gif", "a.webp", "a.png"])
def test_a_damaged_animation_is_reported_or_shown(screen, name):
    save_animation(screen, name)
    whole, random = (screen.folder / name).read_bytes(), np.random.default_rng(5)
    screen.show("type: image, id: a")
    for n in range(25):
        data = bytearray(whole[: random.integers(len(whole))] if n % 3 == 0 else whole)
        if n % 3:
            data[random.integers(len(data))] = random.integers(256)
        (screen.folder / f"{n}{name}").write_bytes(data)
        screen.ui["a"].src = f"{n}{name}"
        for wait in 0, 0.1, 0.2:
            screen.frame(wait)
        assert all("cannot use the image" in error.message for error in screen.ui.errors)


def test_a_name_that_may_be_in_another_pack_says_so(screen):
    frames = {"sword": {"frame": box(0, 0, 4, 6)}}
    save_sheet(screen, frames, SWORD, related_multi_packs=["sheet-1.json"])
    with pytest.raises(grove_ui.LayoutError, match="related_multi_packs"):
        screen.show("type: image, src: sheet.json#shield")
