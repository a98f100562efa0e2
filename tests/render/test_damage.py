"""Only what has changed is drawn again, and the picture is the same as if all were."""

import shutil
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from random_screens import EFFECTS, PAINTS, RANDOMS, SHAPES, build
from redrawn import edit, whole
from support import write

import grove_ui
from grove_ui.core.widget import element_of
from grove_ui.render import layer_measures, plain_runs, redrawing
from grove_ui.scene import damage

GREY = 0.2, 0.3, 0.4, 1.0
CELLS = """
root:
  type: panel
  flex_direction: row
  flex_wrap: wrap
  align_content: start
  children:
    - {type: text, for: i in range(200), id: "c${i}", text: "${i}", width: 32, height: 32,
       background: "#00f8", border_radius: 4}
"""


def area(result):
    return sum((right - left) * (bottom - top) for left, top, right, bottom in result.changed)


@given(RANDOMS)
def test_a_damaged_redraw_equals_a_full_one(headless, random):
    kinds = SHAPES | PAINTS | random.choice([{}, EFFECTS])
    ui, boxes = build(random, kinds)
    pixels, undo = np.full((20, 20, 3), 99, np.uint8), None
    for box in boxes:
        box.add(ui.create("text", text="Hi"), 0)
        ui.scene.set_layer(element_of(box).scene_index, random.random() < 0.2)
    random.choice(boxes).add(ui.create("image", src=pixels))
    target = grove_ui.MemoryTarget()
    with headless.current(), ui, pytest.MonkeyPatch.context() as patch:
        patch.setattr(redrawing, "_PATCH", 0)  # or so small a picture would be drawn whole
        patch.setattr(redrawing, "_QUAD", 0)
        patch.setattr(redrawing, "COPIED_PIXEL", 0)
        patch.setattr(damage, "_TILE", 3)
        for margin, pixels_out in {"_MARGIN": 9, "_SMALL_MARGIN": 9, "_WARPED_MARGIN": 30}.items():
            patch.setattr(layer_measures, margin, pixels_out)
        if random.random() < 0.5:  # so that pictures are cut, as large ones are
            patch.setattr(layer_measures, "is_small", lambda width, height: width < 0)
        ui.draw(target)
        for _ in range(12 if "filter" in kinds else 25):
            if undo:
                undo()
            undo = None if undo else edit(random, ui, random.choice(boxes), pixels, kinds)
            ui.update(0.1)
            ui.draw(target)
            # Filtering rounds differently at another place in a page of layers.
            slack = 6 if "filter" in kinds else 2 if ui.scene.turning else 1
            assert abs(target.pixels - whole(ui)).max() <= slack
        target.close()


@pytest.mark.parametrize("dimming", ["#2046", "#c0d0e0fe", "#204"])
def test_a_fading_popup_with_a_blur_inside_does_not_double_what_is_behind_it(screen, dimming):
    glass = "{type: panel, width: 20, height: 20, background: '#0006', backdrop_filter: blur(2px)}"
    label = "{type: text, text: Hi, margin: 9}"
    popup = "{type: popup, open: true, enter: none, background: none"

    def picture(opacity):
        faded = f"{popup}, opacity: {opacity}, children: [{glass}, {label}]}}"
        root = f"type: panel, background: '{dimming}', children: [{faded}]"
        return whole(screen.load(f"root: {{{root}}}", size=(120, 120)))

    assert abs(picture(0.5) - (picture(0) + picture(1)) / 2).max() <= 2


def test_a_faded_group_stays_on_whole_pixels_as_a_zoom_ends(screen):
    def picture(opacity):
        labels = "[{type: text, text: Hi}, {type: text, text: there}]"
        group = f"{{type: panel, opacity: {opacity}, padding: 9, children: {labels}}}"
        ui = screen.load(f"root: {{type: panel, scale: 1.7, children: [{group}]}}", size=(90, 90))
        ui.draw(target := grove_ui.MemoryTarget())
        ui.root.scale = 1  # for a moment it still has the glyphs that were drawn for the zoom
        ui.draw(target)
        return target.pixels.astype(int)

    assert abs(picture(0.999) - picture(1)).max() <= 2


@given(st.lists(st.tuples(*[st.integers(-20, 320)] * 4), max_size=300))
def test_patches_are_few_and_cover_each_damaged_pixel_once(rectangles):
    covered, needed = np.zeros((2, 200, 300), int)
    found = damage.patches(np.reshape(rectangles, (-1, 4)).T.astype(float), (300, 200))
    for counts, each in ((covered, found), (needed, np.clip(rectangles, 0, None))):
        for left, top, right, bottom in each:
            counts[top:bottom, left:right] += 1
    assert len(found) <= damage.MOST_PATCHES
    assert (covered.max() <= 1, covered[needed > 0].all()) == (True, True)


def test_memory_is_told_what_changed_and_nothing_else_is_touched(screen):
    ui, target = screen.load(CELLS, size=(640, 320)), grove_ui.MemoryTarget(GREY)
    assert ui.draw(target).changed == [(0, 0, 640, 320)]
    assert ui.draw(target).changed == []
    ui["c21"].text = "new"
    target.pixels[:] = 7
    assert ui.draw(target).changed == [(32, 32, 64, 64)]
    assert (target.pixels[32:64, 32:64] == whole(ui, GREY)[32:64, 32:64]).all()
    assert (target.pixels != 7).any(axis=2).sum() == 32 * 32
    assert ui.draw(target, damage=[(0, 0, 640, 320)]).changed == [(0, 0, 640, 320)]
    assert (target.pixels == whole(ui, GREY)).all()


def test_a_container_that_grows_and_a_value_written_again_damage_nothing(screen):
    screen.show("type: panel, id: a, height: 20, children: [{type: text, id: b, text: Hi}]")
    ui, target = screen.ui, grove_ui.MemoryTarget()
    ui.draw(target)
    ui["a"].height = 30
    element_of(ui["b"]).set_offset(0, 0)
    assert ui.draw(target).changed == []


def test_what_changes_by_itself_is_damaged_and_two_targets_both_see_it(screen):
    write(screen.folder / "a.frag", "vec4 effect(vec4 c, vec2 uv) { return vec4(time, 0, 0, 1); }")
    screen.show("type: panel, width: 16, height: 16, shader: a.frag", size=(64, 64))
    first, second = grove_ui.MemoryTarget(), grove_ui.MemoryTarget()
    for red in (51, 102, 153):
        screen.ui.update(0.2)
        result = screen.ui.draw(first)
        screen.ui.draw(second)
        assert (first.pixels[5, 5, 0], second.pixels[5, 5, 0]) == (red, red)
    assert (result.changed, result.is_animated) == ([(0, 0, 16, 16)], True)


def test_a_texture_target_can_be_shown_by_another_ui_and_leaves_the_framebuffer_bound(screen):
    expected = screen.show("type: text, text: Hi, background: red, border_radius: 9")
    target = grove_ui.TextureTarget()
    screen.begin(40, 40)
    screen.ui.draw(target)
    assert not screen.pixels().any()
    picture = screen.show("type: image, src: '${it}'", state={"it": target.texture})
    assert (picture == expected).all()
    target.close()


def test_a_target_gets_the_error_banner_and_loses_it_again(screen):
    ui, target = screen.load(CELLS, size=(640, 320)), grove_ui.MemoryTarget(GREY)
    ui.draw(target)
    before = target.pixels.copy()
    for text in (CELLS + "oops: [", CELLS):
        write(screen.folder / "screen.yaml", text)
        is_good = ui.reload()
        assert area(ui.draw(target)) == 640 * 320
        assert (target.pixels == before).all() == is_good


@pytest.mark.parametrize("is_told", [True, False])
def test_a_wiped_framebuffer_gets_the_whole_picture_though_little_is_drawn(
    screen, quads_drawn, is_told
):
    ui = screen.load(CELLS, size=(640, 320))
    for number, game in enumerate([GREY, GREY, GREY, (1, 0, 0, 1)]):
        ui["c21"].text = str(number // 2)
        screen.begin(650, 330)
        screen.headless.backend.clear(game)
        quads_drawn.clear()
        ui.draw(grove_ui.HostFramebuffer((7, 3), game if is_told else None))
        assert number in (0, 3) or sum(quads_drawn) < 10
        assert abs(screen.pixels()[7:327, 7:647] - whole(ui, game)[..., :3]).max() <= 1 - is_told


@pytest.mark.skipif(not shutil.which("xvfb-run"), reason="needs Xvfb")
def test_a_real_window_shows_what_a_target_in_memory_holds(tmp_path):
    program = """if True:
        import sys, numpy as np, grove_ui
        with grove_ui.App(sys.argv[1], {"window": {"width": 640, "height": 320}}) as app:
            app.ui["c22"].backdrop_filter = "blur(3px) invert(1)"
            app.ui["c22"].margin_left = -12
            for app.ui["c21"].text in "abc":
                shown = np.asarray(app.screenshot())[..., :3].astype(int)
            background = app.ui.tree.theme.tokens.color("background")
            app.ui.draw(target := grove_ui.MemoryTarget(background))
            assert abs(shown - target.pixels[..., :3]).max() <= 1
    """
    command = ["xvfb-run", "-a", sys.executable, "-c", program, write(tmp_path / "a.yaml", CELLS)]
    subprocess.run(command, check=True, timeout=60)


def test_a_shader_that_reads_its_place_in_the_framebuffer_gets_the_hosts(screen):
    source = "vec4 effect(vec4 c, vec2 uv) { return vec4(floor(gl_FragCoord.xy) / 255.0, 0, 1); }"
    write(screen.folder / "a.frag", source)
    screen.show("type: panel, height: 10, shader: a.frag", size=(10, 10))
    screen.begin(40, 40)
    screen.ui.render((20, 30))
    assert screen.pixels()[0, 20].tolist() == [20, 39, 0]


def test_nothing_is_tracked_while_everything_changes_nor_on_a_gpu(screen, monkeypatch):
    takes, take = [], damage.Damage.take
    monkeypatch.setattr(damage.Damage, "take", lambda *a: takes.append(0) or take(*a))
    for is_software, most in ((True, 9), (False, 0)):
        monkeypatch.setattr(screen.headless.backend, "is_software", is_software)
        ui = screen.load(CELLS, size=(320, 160))
        takes.clear()
        for step in range(100):
            ui.root.opacity = 1 - step / 200
            ui.render()
        assert len(takes) <= most


@given(RANDOMS)
def test_plain_quads_look_the_same_from_a_smaller_shader(headless, random):
    ui, boxes = build(random, SHAPES | PAINTS)
    for box in boxes:
        box.add(ui.create("text", text="Hi"), 0)
    with headless.current(), ui, pytest.MonkeyPatch.context() as patch:
        ui.update()
        usual = whole(ui)
        patch.setattr(plain_runs, "_SHORTEST_RUN", 0)
        patch.setattr(plain_runs, "_LEAST_IN_ALL", 0)
        assert abs(whole(ui) - usual).max() <= 1


def test_a_software_renderer_draws_large_flat_panels_apart_from_a_shadow(screen, quads_drawn):
    panel = "{type: panel, height: 300, background: red}"
    shaded = "{type: panel, height: 9, box_shadow: 0 2 4 black}"
    screen.show(f"type: panel, children: [{panel}, {shaded}, {panel}]", size=(640, 609))
    assert len(quads_drawn) == 3
