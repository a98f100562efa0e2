"""The cache of glyphs and pictures: who shares it, and what an eviction leaves alone."""

import numpy as np
import pytest
from support import write

import grove_ui
from grove_ui.scene import store
from grove_ui.scene.scene import Scene

MIXED = (
    "type: text, id: label, text: Label, text_shadow: 1px 1px 2px red",
    "type: text, id: rich, text: '[u]a[/u] [icon=x] b', markup: true",
    "type: panel, height: 9, border: 1px, background: 'linear-gradient(red, blue)'",
    "type: image, src: a.png, width: 12, height: 12",
    'type: text_area, id: area, rows: 1, value: "one\\ntwo\\nXYZ\\nQJK"',
    "type: text, id: hidden, text: Wq, text_align: center, display: none",
    "type: text, id: clamped, text: 'aa bb cc dd ee ff gg hh ii jj kk MN', line_clamp: 1",
)


def mixed(screen):
    screen.save("a.png", np.random.default_rng(0).integers(0, 256, (12, 12, 3)))
    return screen.show(*MIXED, size=(120, 220))


def crowd(ui, count=1):
    for _ in range(count):
        ui.scene.store.add_glyph(np.full((300, 300), 255, np.uint8), 0, 0)


@pytest.fixture
def painted(monkeypatch):
    """The scenes that are given quads."""
    seen, draw = [], Scene.draw
    monkeypatch.setattr(Scene, "draw", lambda s, *rest: (seen.append(s), draw(s, *rest)))
    return seen


def test_only_uis_that_share_have_one_store():
    first, other = grove_ui.load(None), grove_ui.load(None)
    assert grove_ui.UI(share=first).scene.store is first.scene.store is not other.scene.store


def test_eviction_bounds_the_store_and_paints_nothing_again(screen, monkeypatch, painted):
    monkeypatch.setattr(store, "BYTE_BUDGET", 2**20)
    before, cache = mixed(screen), screen.ui.scene.store
    painted.clear()
    for _ in range(30):
        crowd(screen.ui)
        cache.collect()
        assert (screen.frame() == before).all()
    assert cache.generation > 3
    assert sum(page.pixels.nbytes for page in cache.pages.values()) <= 4 * 2**20
    assert (painted, screen.ui.stats.draw_calls) == ([], 1)


def test_what_was_set_but_not_shown_survives_an_eviction(screen):
    def revealed(evicts):
        mixed(screen)
        ui = screen.ui
        ui.scene.store.collect(force=evicts)
        crowd(ui, 50)  # these take the numbers of the records that went
        ui["hidden"].display, ui["clamped"].width = "flex", 500
        ui["clamped"].text_wrap, ui["area"].rows = "nowrap", 4
        ui.resize(300, 220)
        return screen.frame()

    assert (revealed(True) == revealed(False)).all()


def test_a_screen_that_needs_more_than_the_budget_does_not_evict_for_ever(screen, monkeypatch):
    monkeypatch.setattr(store, "BYTE_BUDGET", 2**20)
    screen.show("type: text, id: a, text: ABCDEFGH, font_size: 400")
    generation = screen.ui.scene.store.generation
    for screen.ui["a"].left in range(10):
        screen.frame()
    assert screen.ui.scene.store.generation == generation


@pytest.mark.parametrize(
    ("name", "value"), [("border_radius", "{}px"), ("box_shadow", "0 0 {}px red")]
)
def test_animating_boxes_does_not_disturb_a_ui_that_shares(screen, painted, name, value):
    before, idle = mixed(screen), screen.ui
    layout = "root: {type: panel, children: [{type: panel, for: i in range(50), background: red}]}"
    with grove_ui.UI(write(screen.folder / "busy.yaml", layout), share=idle) as busy:
        painted.clear()
        for frame in range(200):
            for number, box in enumerate(busy.root.children):
                setattr(box, name, value.format(frame / 7 + number / 1000))
            busy.update(0)
            idle.update(0)
            assert not idle.needs_draw
        assert idle.scene not in painted
        assert idle.scene.store.count < store.RECORD_BUDGET + 200
        assert (screen.frame() == before).all()


def test_pictures_that_have_scrolled_away_are_evicted(screen):
    for n in range(12):
        screen.save(f"{n}.png", np.full((600, 600, 3), 20 * n))
    row = "{type: image, for: n in range(12), src: '${n}.png', width: 600}"
    screen.show(f"type: scroll, id: s, height: 600, children: [{row}]", size=(600, 600))
    for place in (*range(12), 0):
        screen.ui["s"].scroll_y = 600 * place
        screen.ui.wait_for_pictures()
        screen.ui.scene.store.collect(force=True)
        assert screen.frame()[300, 300, 0] == 20 * place
        assert len(screen.ui.scene.store.pages) <= 4


def test_a_texture_works_in_any_renderer_and_updates_in_all(screen):
    first, second = grove_ui.Renderer2D((2, 1)), grove_ui.Renderer2D((2, 1))
    texture = first.load_texture(np.full((1, 1, 3), 50, np.uint8))
    for level in (50, 100, 150):
        screen.begin(2, 1)
        for x, renderer in enumerate((first, second)):
            renderer.begin_frame()
            renderer.draw_sprites(texture, [(x, 0)])
            renderer.end_frame()
        assert screen.pixels()[0, :, 0].tolist() == [level, level]
        texture.update(np.full((1, 1, 3), level + 50, np.uint8))
    first.close()
    second.close()


def test_a_paint_that_fails_leaves_no_stale_quads(screen):
    screen.save("a.png", np.full((4, 4, 3), 255))
    box = "type: panel, id: a, width: 20, height: 20, background: {image: a.png}"
    assert screen.show(box)[5, 5].tolist() == [255, 255, 255]
    screen.ui["a"].background = {"image": str(screen.folder / "a.png"), "slice": 3}
    assert screen.frame()[5, 5].tolist() == [0, 0, 0]
    assert "overlap" in screen.ui.errors[0].message
