"""What is under a scale is drawn again at its final size once it rests, and not while it moves."""

import json

import numpy as np
import pytest
from support import write

from grove_ui.core import sharpening
from grove_ui.core.widget import element_of

STAR = '<svg xmlns="http://www.w3.org/2000/svg" width="16" height="16"><path d="M1 3h14L8 15z" fill="#fff"/></svg>'  # noqa: E501
CONTENTS = {
    "text": "type: text, text: Hgs, font_size: 12",
    "outlined": "type: text, text: Hs, font_size: 12, color: black, text_outline: 1 white",
    "icon": "type: icon, name: swords, size: 16",
    "svg": "type: image, src: star.svg",
    "path": "type: path, d: M 1 8 A 3 3 0 0 0 7 8 A 3 3 0 0 1 13 8, stroke: white",
    "canvas": "type: canvas, width: 16, height: 16, live: false, on_draw: dot",
}


def show(screen, content, zoom="scale: 1", **options):
    write(screen.folder / "star.svg", STAR)
    holder = f"type: panel, id: it, width: 32, height: 16, align_items: start, {zoom}"
    root = "type: panel, background: black, color: white, align_items: center"
    text = f"root: {{{root}, justify_content: center, children: [{{{holder}, children: [{{{content}}}]}}]}}"  # noqa: E501
    screen.load(text, **{"size": (160, 80), **options})
    screen.ui.on("dot")(lambda event: event.renderer.draw_circle((8, 8), 6, "white"))
    return screen.frame()


def rest(screen):
    for _ in range(4):
        picture = screen.frame(0.11)
    return picture


def softness(picture):
    """How many pixels are neither dark nor light, for each of those that are light."""
    shades = picture[..., 0]
    return ((shades > 30) & (shades < 210)).sum() / (shades >= 128).sum()


@pytest.mark.parametrize("zoom", ["scale: 5", "transform: scale(5)"])
@pytest.mark.parametrize("name", CONTENTS)
def test_it_is_as_sharp_as_on_a_finer_screen(screen, name, zoom):
    finer = show(screen, CONTENTS[name], size=(32, 16), scale=5)
    zoomed = show(screen, CONTENTS[name], zoom)
    assert softness(zoomed) < 1.2 * softness(finer)
    assert zoomed.sum() == pytest.approx(finer.sum(), rel=0.1)


@pytest.mark.parametrize("name", CONTENTS)
def test_nothing_is_drawn_again_until_it_rests_and_then_it_can_go_back(screen, name):
    plain = show(screen, CONTENTS[name], "transition: scale 1s linear")
    store = screen.ui.scene.store
    made = store.newest, store.geometry.version
    screen.frame(0.01)
    screen.ui["it"].scale = 5
    for _ in range(20):
        screen.frame(0.05)
    assert (store.newest, store.geometry.version) == made
    sharp = rest(screen)
    assert screen.ui.sleep_time == np.inf
    store.collect(force=True)
    screen.ui["it"].set(scale=1, transition="none")
    assert (rest(screen) == plain).all()
    assert (sharp == show(screen, CONTENTS[name], "scale: 5")).all()


def test_a_text_that_changes_under_a_zoom_is_sharp_at_once(screen):
    show(screen, "type: text, id: label, text: '11', font_size: 12", "scale: 5")
    screen.ui["label"].text = "47"
    changed = screen.frame()
    screen.ui["label"].remove()
    screen.ui["it"].add(screen.ui.create("text", text="47", font_size=12))
    assert (changed == screen.frame()).all()
    assert (changed == show(screen, "type: text, text: '47', font_size: 12", "scale: 5")).all()


@pytest.mark.parametrize("zoom", [1.25, 1.5, 2.3])
def test_sharp_text_stays_within_its_clip(screen, zoom):
    text = {"type": "text", "text": "MWMWMW " * 12, "width": 90, "margin": -20, "scale": zoom}
    clip = {"type": "panel", "width": 41, "height": 30, "overflow": "hidden", "children": [text]}
    root = {"type": "panel", "padding": 20, "background": "black", "children": [clip]}
    for shift in range(8):
        text["translate"] = [shift, shift]
        screen.load(json.dumps({"root": root}), size=(90, 70))
        picture = rest(screen)[..., 0]
        assert 0 < picture[20:50, 20:61].sum() == picture.sum()


def test_one_that_keeps_moving_holds_no_other_back(screen):
    sharp = show(screen, CONTENTS["text"], "scale: 5")
    show(screen, CONTENTS["text"])
    pulse = screen.ui.root.add(screen.ui.create("panel", position="absolute"))
    screen.frame()
    pulse.animate(scale=9, duration=100)
    screen.ui["it"].scale = 5
    assert softness(screen.frame()) > 2 * softness(sharp)
    assert (rest(screen) == sharp).all()


def test_zooms_inside_each_other_multiply(screen):
    inner = f"type: panel, scale: 2, width: 32, height: 16, children: [{{{CONTENTS['text']}}}]"
    assert (show(screen, inner, "scale: 2.5") == show(screen, CONTENTS["text"], "scale: 5")).all()


def test_a_crowd_of_paths_is_sharpened_over_several_frames(screen, monkeypatch):
    monkeypatch.setattr(sharpening, "_TOLD_AT_ONCE", 2)
    crowd = f"{CONTENTS['path']}, for: n in range(7), position: absolute"
    show(screen, crowd, "scale: 5")
    screen.ui.wait_for_pictures()
    finished = screen.frame()
    show(screen, crowd)
    screen.ui["it"].scale = 5
    zoomed = []
    for _ in range(8):
        picture = screen.frame(0.11)
        zoomed.append(sum(element_of(path).zoom > 1 for path in screen.ui["it"].children))
    assert sorted({*zoomed} - {0}) == [2, 4, 6, 7]
    assert (picture == finished).all()
