"""The editors of colours, vectors, dates and paths, and the section that folds."""

from dataclasses import dataclass
from datetime import UTC, date, datetime
from pathlib import Path

import numpy as np
import pygame
import pytest
from playing import play

import grove_ui
from grove_ui.access.outline import outline
from grove_ui.testing import Pilot


def editor(type, held, bind="x", **props):
    node = {"type": type, "id": "it", "bind": bind, "width": 300, **props}
    root = {"type": "panel", "align_items": "start", "children": [node]}
    ui, commits = grove_ui.load({"root": root}, (600, 600), state={"x": held}), []
    ui["it"].on("commit", lambda event: commits.append(event.value))
    return ui["it"], Pilot(ui), commits


def retype(pilot, field, text):
    field.focus()
    pilot.press("mod+a", "backspace")
    pilot.type(text + "\n")


def open_picker(it, pilot):
    pilot.click(it.part("button"))
    pilot.advance(0.2)


def within(widget, across, down=0.5):
    x, y, width, height = widget.bounds
    return x + width * across, y + height * down


@pytest.mark.parametrize(
    ("held", "expected"),
    [
        ("red", "#ff800080"),
        ((10, 20, 30), (255, 128, 0)),
        ([0, 0, 0, 255], [255, 128, 0, 128]),
        ((0.1, 0.2, 0.3), (1.0, 0.502, 0.0)),
        ((200, 0, 0, 0.9), (255, 128, 0, 0.502)),
        (np.ones(3, np.float32), np.array([1, 0.502, 0], np.float32)),
        (pygame.Color(1, 2, 3), pygame.Color(255, 128, 0, 128)),
    ],
)
def test_a_typed_colour_keeps_the_form_of_the_last_and_can_be_undone(held, expected):
    it, pilot, commits = editor("color_input", held)
    retype(pilot, it.part("field"), "ff800080")
    assert repr(commits) == repr([pilot.ui.state.x]) == repr([expected])
    pilot.ui.history.undo()
    assert repr(pilot.ui.state.x) == repr(held)


def test_text_that_is_no_colour_leaves_every_digit_of_the_old_one():
    it, pilot, commits = editor("color_input", (0.12345, 0.5, 0.5))
    retype(pilot, it.part("field"), "#f00x")
    assert (pilot.ui.state.x, it.part("field").is_valid, commits) == (
        (0.12345, 0.5, 0.5),
        False,
        [],
    )


def test_the_picker_keeps_its_hue_through_black_and_a_drag_is_one_edit():
    it, pilot, commits = editor("color_input", "#00ff00")
    open_picker(it, pilot)
    square = it.part("square")
    pilot.drag(within(square, 0.5), within(square, 0.5, 1.2))
    pilot.swipe(within(square, 0.5), within(square, 1.1, -0.1))
    pilot.click(within(it.part("hue").part("track"), 2 / 3))
    pilot.click(within(it.part("cover").part("track"), 0.2))
    assert commits[:2] == ["#000000", "#00ff00"] and len(commits) == 4
    assert pilot.ui.state.x.endswith("ff33")
    pilot.press("mod+z")
    pilot.ui.history.undo()
    retype(pilot, it.part("channels").parts("number")[0], "64")
    assert pilot.ui.state.x.startswith("#40")


def test_a_pad_works_the_picker_and_passes_through_the_square():
    it, pilot, _ = editor("color_input", "#ff0000", alpha=False)
    it.focus()
    pilot.pad("a", "a", "down", "b")
    assert (pilot.ui.state.x, it.open, it.parts("cover")) == ("#fa0000", True, [])
    pilot.pad("down", "right", "b")
    assert (pilot.ui.state.x, it.open) == ("#fa4b00", False)


@pytest.mark.parametrize(("held", "expected"), [("red", "$accent"), ((0, 0, 0), (74, 102, 232))])
def test_a_swatch_may_be_a_token(held, expected):
    it, pilot, _ = editor("color_input", held, swatches=[[0, 0, 255], "$accent"])
    open_picker(it, pilot)
    pilot.click(it.parts("swatch")[1])
    assert pilot.ui.state.x == expected and "chosen" in it.parts("swatch")[1].classes


@dataclass
class Body:
    cell: tuple[int, int] = (1, 2)
    born: date = date(2030, 1, 31)


@pytest.mark.parametrize("make", [tuple, list, pygame.Vector2, lambda xy: np.array(xy, np.float32)])
def test_a_vector_stays_what_it_was(make):
    it, pilot, commits = editor("vector_input", make([1.5, 2.0]))
    retype(pilot, it.parts("number")[1], "7")
    pilot.drag(within(it.parts("number")[0], 0.2), within(it.parts("number")[0], 0.9))
    assert repr(commits[0]) == repr(make([1.5, 7.0])) and len(commits) == 2
    pilot.ui.history.undo(), pilot.ui.history.undo()
    assert repr(pilot.ui.state.x) == repr(make([1.5, 2.0]))


def test_a_pad_goes_along_a_vector():
    it, pilot, commits = editor("vector_input", (1, 2, 3))
    it.focus()
    pilot.press("escape")
    pilot.pad("right", "right", "right", "left")
    assert (pilot.ui.focused, commits) == (it.parts("number")[1], [])


def test_a_vector_of_declared_ints_has_no_decimals():
    it, pilot, _ = editor("vector_input", Body(), "x.cell", labels=["W"], aria_label="Cell")
    retype(pilot, it.parts("number")[0], "3.6")
    assert pilot.ui.state.x.cell == (4, 2)
    assert [item.name for item in outline(pilot.ui)[0].children] == ["Cell W", "Cell Y"]


@pytest.mark.parametrize(
    ("held", "text", "expected"),
    [
        (date.min, "2031/2/3", date(2031, 2, 3)),
        (None, "3.2.2031", date(2031, 2, 3)),
        ("2030-01-01", "2031-02-03", "2031-02-03"),
        (datetime(2030, 1, 1, 9, tzinfo=UTC), "2031-02-03", datetime(2031, 2, 3, 9, tzinfo=UTC)),
        (datetime(2030, 1, 1), "2031-02-03 7:05", datetime(2031, 2, 3, 7, 5)),
        (date.min, "3/2/2031", date.min),
        (date.min, "2031-02-30", date.min),
        (date.min, "2041-01-01", date.min),
        (date.min, "", None),
    ],
)
def test_a_typed_date(held, text, expected):
    it, pilot, _ = editor("date_input", held, max="2040-12-31")
    retype(pilot, it.part("field"), text)
    assert repr(pilot.ui.state.x) == repr(expected)


def test_the_calendar_by_keys_pad_and_mouse():
    it, pilot, commits = editor("date_input", Body(), "x.born", min="2030-01-10")
    retype(pilot, it.part("field"), "")
    assert pilot.ui.state.x == Body()
    pilot.press("alt+down", "page_down", "right", "enter")
    it.part("button").focus()
    pilot.advance(0.2)
    pilot.pad("a", "rt", "lb", "down", "a")
    pilot.advance(0.2)
    open_picker(it, pilot)
    pilot.click(it.parts("turn")[0]), pilot.click(it.parts("turn")[0])
    pilot.click(it.parts("day")[1])  # before the least
    pilot.click(it.parts("day")[15])
    assert list(map(str, commits)) == ["2030-03-01", "2031-02-08", "2030-01-15"]


def test_the_calendar_follows_the_locale_and_names_its_days():
    it, pilot, _ = editor("date_input", date(2030, 3, 5))
    pilot.ui.locale = "pt-BR"
    open_picker(it, pilot)
    days = [item for item in outline(pilot.ui)[0].walk() if "selected" in item.facts]
    assert days[0].name == "24 fevereiro 2030"  # a Sunday
    assert [day.name for day in days if day.facts["selected"]] == ["5 março 2030"]


@pytest.mark.parametrize("form", [Path, str])
def test_a_path_is_typed_chosen_or_dropped_and_keeps_its_form(tmp_path, form):
    for name in "abc":
        (tmp_path / f"{name}.png").touch()
    it, pilot, commits = editor("path_input", form("none"), filters=["*.png"])
    retype(pilot, it.part("field"), str(tmp_path / "a.png"))
    open_picker(it, pilot)
    pilot.press("escape", "escape")  # out of its name field, and out of the dialog
    pilot.advance(0.5)
    assert not it.open
    open_picker(it, pilot)
    pilot.press("mod+a")
    pilot.type("b.png\n")
    pilot.advance(0.5)
    assert pilot.ui.focused is it.part("button")
    pilot.drop_files(it, tmp_path / "c.png")
    assert commits == [form(tmp_path / f"{name}.png") for name in "abc"]
    assert pilot.ui.history.undo() and pilot.ui.state.x == form(tmp_path / "b.png")


@pytest.mark.parametrize("type", ["color_input", "date_input", "dropdown"])
def test_dismissing_its_picker_closes_it_as_close_does(type):
    node = {"type": type, "open": "${shown}", "on_close": "closes += 1"}
    ui = grove_ui.load({"root": node, "state": {"shown": True, "closes": 0}})
    Pilot(ui).press("escape")
    assert (ui.state.shown, ui.state.closes) == (False, 1)


def test_a_disclosure_folds_and_keeps_what_is_in_it(tmp_path):
    ui, pilot, _ = play(
        tmp_path,
        """
        state: {more: false}
        root:
          type: disclosure
          text: More
          open: ${more}
          children:
            - {type: button, id: reset, slot: header, text: Reset}
            - {type: disclosure, id: inner, title: Inner, children: [{type: checkbox, id: box}]}
        """,
    )
    pilot.click("reset")
    assert not ui["inner"].is_mounted
    pilot.click(ui.root.part("toggle"))
    pilot.press("tab", "tab", "enter", "tab", "space")
    assert (ui.state.more, ui["inner"].open, ui["box"].value) == (True, True, True)
    toggle = outline(ui)[0].walk()[0]
    assert (toggle.role, toggle.name, toggle.facts["expanded"]) == ("button", "More", True)
    pilot.tap(ui.root.part("toggle"))
    pilot.pad("a")
    assert ui["box"].is_mounted and ui["box"].value


def test_an_editor_looks_the_same_whatever_else_is_on_the_screen():
    def boxes(*types):
        children = [{"type": each, "id": each} for each in types]
        ui = grove_ui.load(
            {"root": {"type": "panel", "align_items": "start", "children": children}}
        )
        return {each: [part.rect[2:] for part in ui[each].walk()] for each in types}

    types = "path_input", "color_input", "date_input"
    alone = {each: boxes(each)[each] for each in types}
    assert boxes(*types) == boxes(*reversed(types)) == alone
