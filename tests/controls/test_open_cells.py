"""Text that is still being typed in a cell or a row is not lost to Save or to Close."""

import pytest

import grove_ui
from grove_ui.testing import Pilot

CONTROLS = {
    "table": {"type": "table", "rows": "${rows}", "editable": True},
    "tree": {"type": "tree", "nodes": "${rows}", "renamable": True},
}
FILE = {"label": "File", "options": [{"label": key, "shortcut": key} for key in ("mod+s", "f5")]}
BAR = {"type": "menu_bar", "on_change": "save", "options": [FILE]}
TOOL = {"type": "button", "id": "tool", "text": "Save", "shortcut": "alt+s", "on_click": "save"}


@pytest.fixture(params=CONTROLS)
def typing(request):
    rows, saved = [{"text": "Cat"}, {"text": "Ant"}], []
    control = {**CONTROLS[request.param], "id": "it", "bind": "chosen"}
    layout = {"root": {"type": "panel", "children": [BAR, TOOL, control]}}
    with grove_ui.App(layout, headless=True, state={"rows": rows, "chosen": None}) as app:
        app.ui.on("save", lambda: saved.append(rows[0]["text"]))
        pilot = Pilot(app)
        pilot.click(app.ui["it"].children[0])
        pilot.press("f2")
        pilot.type("Zed")
        yield app, pilot, rows, saved


@pytest.mark.parametrize("keys", [["mod+s"], ["f5"], ["alt+s"], ["alt+f", "enter"], []])
def test_a_command_finds_the_text_in_the_data(typing, keys):
    _, pilot, _, saved = typing
    if keys:
        pilot.press(*keys)
    else:
        pilot.click("tool")
    assert saved == ["Zed"]


def test_the_fields_own_keys_and_menu_leave_it_open(typing):
    app, pilot, rows, _ = typing
    field = app.ui.focused
    pilot.press("mod+c", "mod+a", "mod+x", "mod+z", "mod+left", "mod+v")
    pilot.click(field, button="right")
    pilot.press("escape")
    pilot.advance(0.5)
    assert app.ui.focused is field and rows[0]["text"] == "Cat"


def test_a_request_to_close_knows_of_it(typing):
    app, _, _, _ = typing
    app.on_close_request(lambda: not app.ui.history.is_modified)
    app.request_close()
    app.step(0)
    assert not app.closed and app.ui.history.is_modified


def test_closing_enters_it(typing):
    app, _, rows, _ = typing
    app.close()
    assert rows[0]["text"] == "Zed"


def test_choosing_a_row_is_no_step_beside_its_edits(typing):
    app, pilot, rows, _ = typing
    assert not app.ui.history.is_modified
    pilot.press("enter")
    app.ui.history.undo()
    pilot.click(app.ui["it"].children[1])
    assert rows[0]["text"] == "Cat" and app.ui.history.can_redo and not app.ui.history.is_modified


def test_loading_another_layout_enters_it(typing):
    app, _, rows, _ = typing
    app.load({"root": {"type": "panel"}})
    assert rows[0]["text"] == "Zed"


def test_a_command_in_a_screen_with_the_same_state_enters_it(typing):
    app, _, _, saved = typing
    with grove_ui.UI({"root": TOOL}, share=app.ui) as other:
        Pilot(other).press("alt+s")
    assert saved == ["Zed"]


@pytest.mark.parametrize("change", ["drop", "sort"])
def test_it_reaches_no_other_record_of_a_frame_that_changes_in_place(change):
    frame = pytest.importorskip("pandas").DataFrame({"name": [*"abcd"], "note": ["-"] * 4})
    root = {"type": "table", "rows": "${frame}", "editable": True}
    pilot = Pilot(grove_ui.load({"root": root}, state={"frame": frame}))
    pilot.press("tab", "down", "end")
    pilot.type("for b")
    frame.__init__(frame.iloc[1:] if change == "drop" else frame.iloc[::-1])  # as `inplace` does
    pilot.press("enter")
    assert set(frame[frame["note"] != "-"]["name"]) <= {"b"}
