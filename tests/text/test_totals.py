"""Text is limited as a whole: in what it holds, and in the work that it takes."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from support import load
from typeset import drawn

import grove_ui
from grove_ui.core.widget import element_of
from grove_ui.primitives import text_budget
from grove_ui.text import glyphs, meter

HAN = "".join(map(chr, range(0x4E00, 0x7000)))


@pytest.fixture(autouse=True, scope="module")
def smaller_limits():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(text_budget, "TOTAL_LENGTH", 50_000)
        patch.setattr(text_budget, "_KEPT_FOR_SHORT", 10_000)
        patch.setattr(glyphs, "GLYPH_PIXELS", 8_000_000)
        for module in (meter, text_budget):
            patch.setattr(module, "BURST", 200_000)
        for name, steps in (("PER_FRAME", 5_000), ("_SPARE", 10_000), ("_OVERDRAFT", 100_000)):
            patch.setattr(meter, name, steps)
        yield


def modded(folder, widget, count=20):
    return load(
        folder,
        f"""
        root:
          type: panel
          children:
            - {{type: text, id: score, text: "Score ${{tick}}"}}
            - {{for: i in range(count), {widget}}}
        """,
        state={"tick": 0, "count": count, "han": HAN},
    )


def rest(ui):
    for _ in range(2000):
        ui.update(0)
        if not ui.busy:
            return
    raise AssertionError("it never comes to rest")


@pytest.mark.parametrize(
    "widget",
    [
        """type: text, text: "${'ab ' * 5000}" """,
        """type: text, text: "${'ab ' * 1000}", markup: true""",
        """type: text, text: "${'אב ' * 1000}" """,
        """type: text, text: "${'ab ' * 1000}", text_shadow: [%s]""" % ("1 1 0 red, " * 8),
        """type: text_input, value: "${'ab ' * 5000}" """,
        """type: text_area, value: "${'ab ' * 5000}" """,
    ],
)
def test_texts_are_refused_once_together_they_are_too_long(tmp_path, widget):
    ui = modded(tmp_path, widget)
    rest(ui)
    [error] = ui.errors
    assert (error.line, "together is limited to 50,000" in error.message) == (5, True)
    assert len(drawn(ui["score"])) == 6
    ui.state.count = 2
    rest(ui)
    assert ui.errors == []


def test_screens_that_share_their_state_share_the_limit():
    layout = {"root": {"type": "text", "text": "ab " * 10_000}}
    first, apart = grove_ui.load(layout), grove_ui.load(layout)
    second = grove_ui.UI(layout, share=first)
    for ui in (first, apart, second):
        rest(ui)
    assert [len(ui.errors) for ui in (first, apart, second)] == [0, 0, 1]
    first.close()
    rest(second)
    assert (second.errors, len(drawn(second.root))) == ([], 20_000)


@given(
    st.lists(st.tuples(st.integers(0, 3), st.sampled_from([0, 3, 900, 15_000, 30_000])), max_size=8)
)
@example([(3, 15_000), (1, 30_000), (0, 30_000), (3, 0), (1, 0)])
def test_a_text_is_shown_whole_or_reported_and_returns_when_there_is_room(edits):
    ui = grove_ui.load({"root": {"type": "panel", "children": [{"type": "text"}] * 4}})
    labels = ui.root.children
    for index, length in edits:
        labels[index].text = "ab " * (length // 3)
        ui.update(0)
    rest(ui)
    counts = [len(ui.scene.quads[element_of(label).scene_index]) for label in labels]
    refused = [
        label for label, count in zip(labels, counts, strict=True) if label.text and not count
    ]
    held = sum(len(label.text) for label in labels if label not in refused)
    assert held <= 50_000
    assert all(held + len(label.text) > 40_000 for label in refused)
    assert bool(ui.errors) == bool(refused)


@pytest.mark.parametrize(
    "widget",
    [
        """type: text, text: "${'ab ' * 600}${tick}", text_align: justify""",
        """type: text, text: "${'a ' * 2400}", width: "${1 + tick % 12 * 14}" """,
        """type: text, text: Hello, font_size: "${300 + i + tick / 8}" """,
        """type: text, text: "${han[tick * 80 + i * 4 :][:4]}", text_shadow: 0 0 60 red""",
    ],
)
def test_text_that_keeps_changing_gets_only_its_share_of_each_frame(tmp_path, monkeypatch, widget):
    ui, spent, spend = modded(tmp_path, widget), [], meter.Meter.spend
    monkeypatch.setattr(meter.Meter, "spend", lambda *a: spend(*a) or spent.append(a[1]))
    messages = set()
    for ui.state.tick in range(1, 61):
        ui.update(0)
        messages.update((error.line, error.message) for error in ui.errors)
    assert (5, meter.TOO_MUCH_WORK) in messages
    assert sum(spent) < 300_000 + 60 * 15_000
    assert len(drawn(ui["score"])) == 7
    ui.state.count = 1
    rest(ui)
    assert (ui.errors, bool(drawn(ui.root.children[1]))) == ([], True)


def test_a_screen_that_is_too_much_for_one_frame_arrives_in_several(tmp_path):
    ui = modded(tmp_path, """type: text, text: "${han[i * 40 :][:40]}" """, count=150)
    assert ui.errors[0].message == meter.TOO_MUCH_WORK
    rest(ui)
    assert ui.errors == []
    assert {len(drawn(label)) for label in ui.root.children[1:]} == {40}


@pytest.mark.parametrize("style", ["font_size: 900", "font_size: 200, text_outline: 40 red"])
def test_endless_large_letters_are_refused_and_leave_room_when_they_go(tmp_path, style):
    ui = modded(tmp_path, f"""type: text, text: "${{han[i * 5 :][:5]}}", {style}""")
    rest(ui)
    assert "use a smaller font" in ui.errors[0].message
    assert len(drawn(ui["score"])) == 6
    ui["score"].font_size = 800
    rest(ui)
    ui.state.count = 0
    rest(ui)
    assert (ui.errors, len(drawn(ui["score"]))) == ([], 6)


def test_a_refused_typewriter_does_not_finish(tmp_path):
    widget = """type: text, text: "${'ab ' * 20000}", typewriter: 9, on_finished: tick = 1"""
    ui = modded(tmp_path, widget, count=1)
    rest(ui)
    assert (len(ui.errors), ui.state.tick) == (1, 0)


def test_new_numbers_and_known_words_take_no_work(tmp_path):
    ui = modded(tmp_path, "type: text, text: '${tick + i}'")
    for ui.state.tick in range(1000, 1200):
        ui.update(0)
    assert ui.tree.resources.typesetter.meter.left > 0.99 * meter.BURST
