"""Draw calls, uploads, growth and eviction."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grove_ui.render.quad_heap import QuadHeap
from grove_ui.scene.scene import QUAD

CELLS = """
root:
  type: panel
  flex_direction: row
  flex_wrap: wrap
  children:
    - type: panel
      for: i in range(count)
      id: cell${i}
      width: 40
      height: 20
      background: navy
      border_radius: 3
      overflow: hidden
      children:
        - {type: image, src: a.png}
        - {type: text, id: "label${i}", text: "${1000 + i}"}
"""


def cells(screen, count):
    screen.save("a.png", [[[255, 0, 0]] * 3])
    screen.load(CELLS, size=(200, 100), state={"count": count})
    return screen.frame()


def test_a_mixed_screen_is_one_draw_call_and_a_still_one_uploads_nothing(screen):
    first = cells(screen, 20)
    assert screen.ui.stats[:2] == (1, 20 * 6)
    assert (screen.frame() == first).all()
    assert (screen.ui.stats.uploaded_bytes, screen.ui.needs_draw) == (0, False)


def test_uploads_do_not_grow_with_what_is_untouched(screen):
    def uploaded(count):
        cells(screen, count)
        for index in (0, count - 1):
            screen.ui[f"label{index}"].text = "1001"
            screen.ui[f"cell{index}"].translate = 0, 1
        screen.frame()
        return screen.ui.stats.uploaded_bytes

    assert uploaded(400) == uploaded(800) < 1000


def test_large_images_share_a_call_up_to_the_drivers_slots(screen):
    slots = screen.headless.backend.slots
    for count, calls in [(slots - 1, 1), (slots + 5, 2)]:
        sources = [np.full((1, 600), index + 1, np.uint8) for index in range(count)]
        widget = "type: image, for: source in sources, src: '${source}'"
        picture = screen.show(widget, size=(8, 50), state={"sources": sources})
        assert picture[:count, 0, 0].tolist() == list(range(1, count + 1))
        assert screen.ui.stats.draw_calls == calls


def test_the_atlas_grows_without_disturbing_what_it_holds(screen):
    before = cells(screen, 5)
    for _ in range(30):
        screen.ui.scene.store.add_glyph(np.full((300, 300), 255, np.uint8), 0, 0)
    assert (screen.frame() == before).all()


def test_a_glyph_too_large_for_the_atlas_is_drawn(screen):
    text = "type: text, text: '█W', font_size: 1000, color: white, left: -200, top: -900"
    assert (screen.show(text, scale=2) == 255).all()


def test_a_window_of_no_size_draws_nothing(screen):
    cells(screen, 2)
    screen.ui.resize(0, 0)
    screen.frame()
    assert screen.ui.stats.draw_calls == 0


@given(st.lists(st.dictionaries(st.integers(0, 5), st.integers(0, 90)), max_size=20), st.data())
def test_a_copy_of_the_heap_that_takes_only_the_written_rows_draws_the_right_quads(rounds, data):
    heap, drawn, copy = QuadHeap(), [b""] * 6, np.zeros((10_000, 4), np.uint32)
    for number, counts in enumerate(rounds, 1):
        for node, count in counts.items():
            drawn[node] = QUAD.pack(0, 0, number, node) * count
        for low, high in heap.write(drawn, counts):
            copy[low:high] = heap.quads[low:high]
        order = data.draw(st.lists(st.integers(0, 5), unique=True))
        entries = heap.entries(order)
        quads = copy[entries[:, 0]]
        used = quads[:, 2] != 0
        assert quads[used].tobytes() == b"".join(drawn[node] for node in order)
        assert (quads[used, 3] == entries[used, 1]).all()


@pytest.mark.parametrize("late", ["rotate: 30", "border_radius: 9", "box_shadow: 2px 2px 3px red"])
def test_a_gpus_shader_draws_what_a_software_renderers_does(screen, monkeypatch, late):
    def picture():
        cells(screen, 3)
        name, value = late.split(": ")
        setattr(screen.ui["cell1"], name, value)
        return screen.frame()

    lean = picture()
    monkeypatch.setattr(screen.headless.backend, "is_software", False)
    assert picture() == pytest.approx(lean, abs=1)


def test_on_a_gpu_no_later_look_or_screen_compiles_a_shader(screen, monkeypatch):
    backend = screen.headless.backend
    monkeypatch.setattr(backend, "is_software", False)
    cells(screen, 3)
    screen.frame()
    if screen.ui.needs_draw:
        screen.frame()
    assert not screen.ui.needs_draw
    monkeypatch.setattr(backend.gl, "LinkProgram", None)
    screen.ui["cell1"].set(rotate=30, box_shadow="2px 2px 3px red")
    turned = screen.frame()
    cells(screen, 3)
    assert (screen.frame() != turned).any()
