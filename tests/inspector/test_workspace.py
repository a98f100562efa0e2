"""Steps are saved at once and undone whole, beside a text editor that has the same files open."""

import os
import subprocess
import sys

import pytest
from support import write

import grove_ui
from grove_ui.inspector import EditError
from grove_ui.inspector.file_editor import workspace_of

PARTS = "styles:\n  .a: {height: 5}\n"
LAYOUT = """\
import: [parts.yaml]
root:
  type: panel
  width: 10
  children:
    - type: text
      text: One
    - type: text
      text: Two
"""


@pytest.fixture
def file(tmp_path):
    write(tmp_path / "parts.yaml", PARTS)
    return write(tmp_path / "a.yaml", LAYOUT)


@pytest.fixture
def ui(file):
    with grove_ui.load(file) as ui:
        yield ui


def set_in(ui, keys, value):
    with workspace_of(ui).step("Set") as step:
        step.draft(ui.tree.document.sources[-1]).set(("root", *keys), value)


def test_a_drag_shows_as_it_goes_and_is_saved_as_one_step(ui, file):
    files = workspace_of(ui)
    for ending in "cancel", "commit":
        drag = files.begin("Resize")
        for width in 20, 30:
            drag.draft(ui.tree.document.sources[-1]).set(("root", "width"), width)
            drag.preview()
            assert ui.root.width == width and file.read_text() == LAYOUT
        getattr(drag, ending)()
        assert ui.root.width == (30 if files.can_undo else 10)
    assert file.read_text() == LAYOUT.replace("10", "30")
    assert files.undo() == "Resize" and not files.can_undo
    assert file.read_text() == LAYOUT and ui.root.width == 10
    assert files.redo() == "Resize" and ui.root.width == 30


def test_a_save_from_a_text_editor_is_merged_with_a_step_and_with_its_undo(ui, file):
    write(file, theirs := LAYOUT.replace("Two", "Deux"))
    set_in(ui, ["width"], 20)
    assert file.read_text() == theirs.replace("10", "20")
    assert (ui.root.width, ui.root.children[1].text) == (20, "Deux")
    write(file, "# New.\n" + file.read_text())
    workspace_of(ui).undo()
    assert file.read_text() == "# New.\n" + theirs


@pytest.mark.parametrize(
    ("theirs", "keys"),
    [
        (LAYOUT.replace("10", "15"), ["width"]),
        (LAYOUT.removesuffix("    - type: text\n      text: Two\n"), ["children", 1, "width"]),
        (LAYOUT.replace("Two", "[half typed"), ["width"]),
        ("", ["width"]),  # some editors empty a file first
    ],
)
def test_a_save_that_is_at_odds_with_a_step_stays(ui, file, theirs, keys):
    write(file, theirs)
    with pytest.raises(EditError):
        set_in(ui, keys, 20)
    assert file.read_text() == theirs and not workspace_of(ui).can_undo


def test_so_does_one_that_comes_while_we_wait_for_the_disk(ui, file, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda handle: write(file, LAYOUT.replace("10", "15")))
    with pytest.raises(EditError, match="changed meanwhile"):
        set_in(ui, ["width"], 20)
    assert ui.root.width == 15 and "15" in file.read_text()


def test_a_step_that_would_not_load_leaves_no_trace(ui, file, caplog):
    with pytest.raises(EditError, match="wide"):
        set_in(ui, ["width"], "wide")
    assert file.read_text() == LAYOUT and not ui.errors and not caplog.records


def test_a_step_changes_all_of_its_files_or_none(ui, file, monkeypatch):
    def edit():
        parts, main = ui.tree.document.sources
        with workspace_of(ui).step("Both") as step:
            step.draft(parts).set(("styles", ".a", "height"), 6)
            step.draft(main).set(("root", "width"), 20)

    def texts():
        return [each.read_text() for each in sorted(file.parent.iterdir())]

    edit()
    assert texts() == [LAYOUT.replace("10", "20"), PARTS.replace("5", "6")]
    workspace_of(ui).undo()
    outcomes = [None, OSError(28, "No space left on device"), None]

    def fsync(handle):
        if error := outcomes.pop(0):
            raise error

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(EditError, match="No space"):
        edit()
    assert texts() == [LAYOUT, PARTS] and ui.root.width == 10


def test_a_crash_keeps_the_steps_before_it_and_a_whole_file(file):
    program = """if True:
        import os, sys, grove_ui
        inspector = grove_ui.load(sys.argv[1]).inspect()
        inspector.edit("width", "20")
        os.fsync = lambda handle: os._exit(9)
        inspector.edit("width", "30")
    """
    assert subprocess.run([sys.executable, "-c", program, file], check=False).returncode == 9
    assert file.read_text() == LAYOUT.replace("10", "20")
