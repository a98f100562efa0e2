"""Editing agrees with a plain string, and a sheet of blocks with a plain paragraph."""

from itertools import accumulate

import pytest
from fields import field
from hypothesis import given
from hypothesis import strategies as st
from unicode_segmentation_rs import graphemes

from grove_ui.authoring.editing import sheet as sheets
from grove_ui.authoring.editing import sheet_caret, sheet_excerpt
from grove_ui.input.events import Text
from grove_ui.scene.store import Store
from grove_ui.text import Flow, Paragraph, TextStyle, Typesetter, caret

CLUSTERS = ["a", "b", " ", "é", "字", "\n", "👨\u200d👩\u200d👧", "🇫🇷"]
TEXTS = st.lists(st.sampled_from(CLUSTERS), min_size=1, max_size=6).map("".join)
KEYS = ["left", "right", "shift+left", "shift+right", "backspace", "delete", "mod+a"]
KEYS += ["mod+c", "mod+x", "mod+v", "mod+z", "mod+shift+z"]
STEPS = st.lists(st.one_of(st.sampled_from(KEYS), st.sampled_from(KEYS), TEXTS), max_size=30)


class Plain:
    """A string with a selection, and every text that it has had."""

    def __init__(self):
        self.text = self.clipboard = ""
        self.anchor = self.caret = 0
        self.past, self.future = [], []

    def beside(self, direction):
        stops = list(accumulate(map(len, graphemes(self.text, True)), initial=0))
        return stops[max(0, min(stops.index(self.caret) + direction, len(stops) - 1))]

    def put(self, text):
        start, end = sorted((self.anchor, self.caret))
        if text or start < end:
            self.past.append(self.text)
            self.future.clear()
            self.text = self.text[:start] + text + self.text[end:]
            self.anchor = self.caret = start + len(text)

    def press(self, key):
        start, end = sorted((self.anchor, self.caret))
        direction = -1 if key.endswith(("left", "backspace")) else 1
        if key.startswith("shift"):
            self.caret = self.beside(direction)
        elif key in ("left", "right"):
            to = self.beside(direction) if start == end else end if direction > 0 else start
            self.anchor = self.caret = to
        elif key in ("backspace", "delete"):
            self.caret = self.beside(direction) if start == end else self.caret
            self.put("")
        elif key == "mod+a":
            self.anchor, self.caret = 0, len(self.text)
        elif key == "mod+v" and self.clipboard:
            self.put(self.clipboard)
        elif key in ("mod+c", "mod+x") and start < end:
            self.clipboard = self.text[start:end]
            if key == "mod+x":
                self.put("")

    def travel(self, source, target, box):
        """Undo and redo may take several edits at once, but only ever reach a text it has had."""
        assert bool(source) or box.value == self.text
        if box.value != self.text:
            assert box.value in source
        while self.text != box.value:
            target.append(self.text)
            self.text = source.pop()
        self.anchor, self.caret = box._used_editor.draft.anchor, box._used_editor.draft.caret


@given(STEPS)
def test_editing_agrees_with_a_plain_string(tmp_path, steps):
    box, pilot, _ = field(tmp_path, "bind: text", "text_area", "{text: ''}")
    plain = Plain()
    for step in steps:
        if step not in KEYS:
            pilot.send(Text(step))
            plain.put(step)
        else:
            pilot.press(step)
            if step == "mod+z":
                plain.travel(plain.past, plain.future, box)
            elif step == "mod+shift+z":
                plain.travel(plain.future, plain.past, box)
            else:
                plain.press(step)
        assert box.value == pilot.ui.state.text == plain.text
        assert box.selection == tuple(sorted((plain.anchor, plain.caret)))
    for _ in steps:
        box.perform("redo")
    latest = box.value
    assert latest == [*plain.future, plain.text][0]
    for command, result in (("undo", ""), ("redo", latest)):
        for _ in steps:
            box.perform(command)
        assert box.value == result


PIECES = st.lists(st.sampled_from(["a ", "word ", "longer ", "\n", "x", "  "]), max_size=40)
EDITS = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 60), PIECES.map("".join)), max_size=8)


@pytest.mark.parametrize("wrap", ["wrap", "nowrap"])
@given(edits=EDITS, width=st.integers(70, 200))
def test_a_sheet_puts_every_caret_where_one_paragraph_would(monkeypatch, wrap, edits, width):
    monkeypatch.setattr(sheets, "_BLOCK", 12)
    monkeypatch.setattr(sheets, "_AHEAD", 16)
    font, flow = Typesetter(Store()).font(TextStyle(size=14), 1.0), Flow(wrap=wrap, editable=True)
    sheet, text = sheets.Sheet(font, flow, width), ""
    for share, removed, inserted in edits:
        start = round(share * len(text))
        sheet.set_text(text := text[:start] + inserted + text[start + removed :])
        sheet.block_of(start)
    whole = Paragraph(text, font, flow).lines(width)
    for index in range(len(text) + 1):
        for upstream in (False, True):
            place = sheet_caret.caret_rect(sheet, caret.Caret(index, upstream))
            x, y, _, _ = caret.caret_rect(whole, index, upstream)
            assert place[:2] == pytest.approx((min(x, width) if wrap == "wrap" else x, y), abs=0.01)
    assert sheet.row_count == len(whole)


WORDS = st.lists(st.sampled_from([*CLUSTERS, "word ", "fi-", "\t", "  "]), max_size=30).map("".join)


@given(text=WORDS, rtl=st.booleans(), align=st.sampled_from(["start", "center"]))
def test_an_excerpt_of_a_long_row_answers_as_all_of_it_would(monkeypatch, text, rtl, align):
    font = Typesetter(Store()).font(TextStyle(size=14), 1.5)
    sheet = sheets.Sheet(font, Flow(align, "nowrap", rtl=rtl, editable=True), 100)
    sheet.set_text(text)
    stops = list(accumulate(map(len, graphemes(text, True)), initial=0))

    def answers(long):
        monkeypatch.setattr(sheet_excerpt, "LONG", long)
        found = []
        for at in map(caret.Caret, stops):
            x, y, _, _ = sheet_caret.caret_rect(sheet, at)
            found += [x, y, *sheet_caret.caret_at(sheet, x + 1, y + 1)]
            found += [sheet_caret.step(sheet, at, way) for way in (-1, 1)]
            for rect in sheet_caret.selection_rects(sheet, at.index, stops[-1], 0, 1000):
                found += rect
        return [float(number) for number in found]

    assert answers(0) == pytest.approx(answers(1000), abs=0.01)


def test_a_keystroke_in_a_long_line_visits_only_the_words_beside_the_caret(tmp_path, monkeypatch):
    box, pilot, _ = field(tmp_path)
    box.value = "lorem ipsum " * 1000
    box.start_editing()
    visited, cells = [], caret._cells
    monkeypatch.setattr(caret, "_cells", lambda *args: visited.append(cells(*args)) or visited[-1])
    pilot.type("a")
    pilot.press("shift+left", "home")
    assert box.value.endswith("a") and 0 < sum(map(len, visited)) < 500
