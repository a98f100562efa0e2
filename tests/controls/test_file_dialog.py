import os
import threading
from types import SimpleNamespace

import pytest
from playing import focused_id, play

import grove_ui
from grove_ui.access.outline import outline
from grove_ui.controls.files import file_choices, folder_reading

SCREEN = """
state: {asking: false}
root:
  type: panel
  children:
    - {type: button, id: browse, on_click: asking = true}
    - {type: file_dialog, id: files, open: "${asking}", on_change: note(event.value)}
"""


@pytest.fixture
def home(tmp_path):
    folder = tmp_path / "home"
    (folder / "maps").mkdir(parents=True)
    for size, name in enumerate(("b10.map", "B2.MAP", "notes.txt", ".secret", "maps/cave.map")):
        (folder / name).write_text("x" * 1000 * size)
    return folder


@pytest.fixture
def browse(tmp_path, home):
    def show(**props):
        ui, pilot, notes = play(tmp_path, SCREEN, size=(900, 640))
        ui["files"].set(**{"start": home, **props})
        pilot.click("browse")
        pilot.advance(0.3)
        return ui["files"], pilot, notes

    return show


def listed(dialog, pilot):
    pilot.advance(0)
    for thread in threading.enumerate():
        if thread.name == "grove-ui-folder":
            thread.join()
    pilot.advance(0)
    return [row.children[0].children[1].text for row in dialog.part("files").children]


def row(dialog, pilot, name):
    at = listed(dialog, pilot).index(name)
    return dialog.part("files").children[at]


def problem(dialog):
    return " ".join(text.text for text in dialog.part("problem").children)


def test_the_mouse_opens_a_file(browse, home):
    dialog, pilot, notes = browse(filters={"Maps": "map"})
    assert listed(dialog, pilot) == ["maps", "B2.MAP", "b10.map"]
    pilot.double_click(row(dialog, pilot, "maps"))
    pilot.double_click(row(dialog, pilot, "cave.map"))
    pilot.advance(0.3)
    assert notes == [home / "maps/cave.map"] and not pilot.ui.state.asking
    assert focused_id(pilot.ui) == "browse" and not pilot.ui.busy


def test_a_pad_opens_a_file(browse, home):
    dialog, pilot, notes = browse()
    listed(dialog, pilot)
    dialog.part("files").focus()
    pilot.pad("down", "down", "a")
    assert len(notes) == 1 and notes[0].parent == home


def test_filters_search_hidden_files_and_order(browse):
    dialog, pilot, _ = browse(filters=["*.txt"])
    assert listed(dialog, pilot) == ["maps", "notes.txt"]
    pilot.click(dialog.part("kind"))
    pilot.press("down", "enter")
    pilot.click(dialog.part("hidden"))
    pilot.click(dialog.part("files").headings[1])
    assert listed(dialog, pilot) == ["maps", "b10.map", "B2.MAP", "notes.txt", ".secret"]
    pilot.click(dialog.part("search"))
    pilot.type("B")
    assert listed(dialog, pilot) == ["b10.map", "B2.MAP"]


@pytest.mark.parametrize(
    "typed", ["maps/cave.map", ' "{}/maps/cave.map" ', "maps\n../maps/cave.map", "~/maps/cave.map"]
)
def test_a_path_can_be_typed(browse, home, typed, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    _, pilot, notes = browse()
    pilot.type(typed.format(home) + "\n")
    assert notes == [home / "maps/cave.map"]


def test_a_missing_file_is_not_an_answer(browse):
    dialog, pilot, notes = browse()
    pilot.type("nope\n")
    assert "nope: There is no such" in problem(dialog) and dialog.open and not notes
    assert any(item.role == "alert" and "nope" in item.name for item in outline(pilot.ui)[0].walk())
    pilot.press("escape", "escape")
    assert not (dialog.open or notes)


def test_several_files(browse, home):
    dialog, pilot, notes = browse(multiple=True)
    pilot.click(row(dialog, pilot, "maps"))
    pilot.click(row(dialog, pilot, "b10.map"), modifiers="shift")
    pilot.click(dialog.part("accept"))
    assert notes == [[home / "B2.MAP", home / "b10.map"]]


@pytest.mark.parametrize(("typed", "saved"), [("town", "town.map"), ("run 1.5", "run 1.5.map")])
def test_a_new_file_gets_its_suffix(browse, home, typed, saved):
    _, pilot, notes = browse(mode="save", filters="*.map")
    pilot.type(typed + "\n")
    assert notes == [home / saved] and not notes[0].exists()


def test_typing_replaces_the_offered_name_but_for_its_suffix(browse, home):
    _, pilot, notes = browse(mode="save", start=home / "gone/deeper/untitled.csv")
    pilot.type("run\n")
    assert notes == [home / "run.csv"]


def test_saving_over_a_file_asks_first_and_enter_says_no(browse, home):
    dialog, pilot, notes = browse(mode="save", filters="*.map")
    pilot.type("b10\n\n")
    assert dialog.open and not notes
    for answer in ("escape", "replace"):
        pilot.advance(0.3)
        pilot.click(dialog.part("accept"))
        pilot.press("escape") if answer == "escape" else pilot.click(dialog.part(answer))
    assert notes == [home / "b10.map"] and not dialog.open


@pytest.mark.parametrize("typed", ["gone/new", "notes.txt/new", "x" * 300])
def test_a_file_that_could_not_be_saved_is_refused(browse, typed):
    dialog, pilot, notes = browse(mode="save")
    dialog.part("name").value = typed
    pilot.click(dialog.part("accept"))
    assert problem(dialog) and not notes


@pytest.mark.parametrize("typed", ["a:b.map", "why?", "NUL", "com1.map", "x" * 300, "console.map"])
def test_windows_names_are_held_to_its_rules(browse, monkeypatch, typed):
    monkeypatch.setattr(file_choices, "sys", SimpleNamespace(platform="win32"))
    dialog, pilot, notes = browse(mode="save")
    dialog.part("name").value = typed
    pilot.click(dialog.part("accept"))
    assert [path.name for path in notes] == ["console.map"] * (typed == "console.map")
    assert notes or problem(dialog)


def test_a_new_folder_is_made_entered_and_chosen(browse, home, monkeypatch):
    monkeypatch.setattr(file_choices, "sys", SimpleNamespace(platform="win32"))
    dialog, pilot, notes = browse(mode="folder")
    assert listed(dialog, pilot) == ["maps"]
    pilot.click(dialog.part("new_folder"))
    for refused in ("maps", "../out", "NUL"):
        pilot.type(refused + "\n")
        assert dialog.part("naming_problem").text
        pilot.press("mod+a")
    pilot.type("art\n")
    pilot.advance(0.3)
    pilot.click(dialog.part("accept"))
    assert notes == [home / "art"] and notes[0].is_dir() and not (home.parent / "out").exists()
    dialog.start = ""
    pilot.click("browse")
    assert dialog.part("location").value == str(home / "art")


def test_an_unreadable_folder_says_why_and_can_be_left(browse, home, monkeypatch):
    def scandir(folder, real=os.scandir):
        if folder == home / "maps":
            raise PermissionError(13, "Permission denied")
        return real(folder)

    monkeypatch.setattr(os, "scandir", scandir)
    dialog, pilot, _ = browse(start=home / "maps")
    assert listed(dialog, pilot) == [] and problem(dialog) == "maps: Permission denied"
    pilot.press("alt+up")
    assert "maps" in listed(dialog, pilot) and not problem(dialog)


def test_a_slow_folder_stops_no_frame_and_arrives_nowhere_else(browse, home, monkeypatch):
    answer = threading.Event()

    def scandir(folder, real=os.scandir):
        if folder == home:
            answer.wait(20)
        return real(folder)

    monkeypatch.setattr(os, "scandir", scandir)
    dialog, pilot, _ = browse()
    assert dialog.part("notice").text == "Reading…"
    pilot.type("maps\n")
    answer.set()
    assert listed(dialog, pilot) == ["cave.map"]


def test_each_frame_gives_the_reader_of_a_folder_a_turn(browse, monkeypatch):
    answer, turns = threading.Event(), []

    def join(thread, seconds=None, real=threading.Thread.join):
        turns.append(thread.name)
        real(thread, seconds)

    monkeypatch.setattr(os, "scandir", lambda at, real=os.scandir: answer.wait(20) and real(at))
    monkeypatch.setattr(threading.Thread, "join", join)
    dialog, pilot, _ = browse()
    turns.clear()
    for _ in range(3):
        pilot.ui.update(0)
    assert turns == ["grove-ui-folder"] * 3
    answer.set()
    assert "maps" in listed(dialog, pilot)
    turns.clear()
    pilot.advance(1)
    assert not turns


def test_a_huge_folder_builds_few_rows(browse, home, monkeypatch):
    monkeypatch.setattr(folder_reading, "MOST_FILES", 1200)
    for number in range(1300):
        (home / f"{number}.png").touch()
    dialog, pilot, _ = browse()
    assert len(listed(dialog, pilot)) < 30 and "listed" in problem(dialog)
    assert not pilot.ui.busy


@pytest.mark.linux("other systems refuse some of these names")
@pytest.mark.parametrize("name", ["caf\udce9", " two\nlines ", "${x} [b]", "~"])
def test_any_name_can_be_picked(browse, home, name):
    (home / "odd").mkdir()
    (home / "odd" / name).touch()
    (home / "odd" / "~~ broken").symlink_to("nowhere")
    dialog, pilot, notes = browse(start=home / "odd")
    listed(dialog, pilot)
    pilot.click(dialog.part("files").children[0])
    pilot.click(dialog.part("accept"))
    assert notes == [home / "odd" / name]


def test_a_dropped_file_is_offered(browse, home):
    dialog, pilot, notes = browse()
    assert pilot.drop_files((5, 5), home / "maps/cave.map")
    pilot.click(dialog.part("accept"))
    assert notes == [home / "maps/cave.map"]


def test_bad_filters_are_an_error():
    with pytest.raises(grove_ui.LayoutError, match="patterns such as"):
        grove_ui.load({"root": {"type": "file_dialog", "filters": {"Maps": []}}})
