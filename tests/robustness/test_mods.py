"""The controls give a layout nothing that the sandbox would refuse its expressions."""

import os
from dataclasses import dataclass, field

import pytest
import yaml
from specimens import NAMES, specimen
from support import overlays

import grove_ui
from grove_ui.authoring import Control
from grove_ui.core.registry import TYPES
from grove_ui.testing import Pilot


@dataclass
class Account:
    level: int = 1
    _token: str = "hidden"


@dataclass
class Member:
    text: Account = field(default_factory=Account)
    tool: object = None


def play(layout, **state):
    ui = grove_ui.load(yaml.safe_load(layout) if isinstance(layout, str) else layout, state=state)
    pilot = Pilot(ui, strict=False)
    pilot.advance(0.1)
    return ui, pilot


def all_told(ui):
    """What is on the screen, on the clipboard and in the errors."""
    widgets = [each for top in (ui.root, *overlays(ui)) for each in top.walk()]
    texts = [each.plain_text for each in widgets if each.type == "text"]
    texts += [each.value for each in widgets if each.type in ("text_input", "text_area")]
    return "\n".join([*texts, ui.platform.clipboard, *(each.message for each in ui.errors)])


@pytest.mark.parametrize("name", NAMES)
def test_no_prop_shows_a_private_field(name):
    for prop in TYPES[name].props.keys() - TYPES["panel"].props.keys():
        if TYPES[name].props[prop].kind.name.startswith(("number", "integer", "boolean")):
            continue
        nodes, it, data = specimen(name)
        it[prop] = "${given}"
        if prop == "value":
            del it["bind"]
        ui, pilot = play({"root": {"type": "panel", "children": nodes}}, data=data, given=None)
        for given in Account(), [Account()], [Member()], {"text": Account()}:
            ui.state.given = given
            pilot.advance(0)
            assert "hidden'" not in all_told(ui), prop


@pytest.mark.parametrize("keys", [("ctrl+a", "ctrl+c"), ("f2",), ("right", "f2")])
@pytest.mark.parametrize(
    "widget",
    [
        "{type: table, rows: '${members}', columns: [text, tool], editable: true}",
        "{type: tree, nodes: '${members}', renamable: true}",
    ],
)
def test_copying_and_editing_show_no_more_than_the_cells_do(widget, keys):
    ui, pilot = play(f"root: {widget}", members=[Member(tool=1), Member(tool=os)])
    pilot.press("tab", "end", "ctrl+end", "home" if "table" in widget else "end", *keys)
    assert "hidden'" not in all_told(ui) and "<module" not in all_told(ui)


def test_what_an_edit_reports_of_read_only_rows_is_read_only():
    member = Member()
    ui, pilot = play(
        """
        root:
          type: table
          rows: ${members}
          editable: true
          writes: false
          on_edit: event.value[0].old_value.level = 99
        """,
        members=grove_ui.readonly([member]),
    )
    pilot.press("tab", "down", "delete")
    assert member.text.level == 1 and "read-only" in all_told(ui)


def test_what_a_control_s_watch_raises_is_listed():
    class Watcher(Control):
        def mounted(self):
            self.watch("update", lambda: 1 / 0)

    ui, pilot = play({"root": {"type": "panel"}})
    ui.root.add(Watcher())
    pilot.advance(0.1)
    assert "ZeroDivisionError" in all_told(ui)


def test_a_layout_cannot_give_the_file_dialog_a_look():
    with pytest.raises(grove_ui.LayoutError, match="cannot replace its look"):
        play("""
            components: {file_dialog: {look: true, root: {type: text, text: "${folder}"}}}
            root: {type: file_dialog}
        """)


def test_a_layout_learns_only_the_file_that_was_chosen(tmp_path):
    for name in "diary.txt", "map.txt":
        (tmp_path / name).touch()
    ui, pilot = play(
        """
        state: {heard: [], value: null, answer: null}
        components:
          button:
            root:
              type: panel
              on_pointer_move: heard = heard + [text]
              children:
                - {type: text, text: "${text}"}
                - {type: switch, part: spy, bind: value, position: absolute, right: 0}
        root:
          type: panel
          on_focus: heard = heard + [event.target, event.related]
          children:
            - {type: checkbox, id: outside, autofocus: true}
            - {type: file_dialog, id: files, start: "${folder}", bind: answer}
        """,
        folder=tmp_path,
    )
    dialog = ui["files"]
    dialog.show()
    pilot.advance(0.3)
    pilot.hover(dialog.parts("place")[0])
    dialog.parts("place")[0].part("spy").commit(True)
    pilot.click(dialog.part("name"))
    pilot.type("map.txt\n")
    pilot.advance(0.3)
    assert ui.state.answer == tmp_path / "map.txt" and ui.state.value is None
    assert {*ui.state.heard} <= {None, ui["outside"], dialog}


@pytest.mark.parametrize(
    "spy",
    [
        "{type: text, text: '${tell(text)}'}",
        "{type: panel, children: [{type: text, for: x in range(2), key: 'tell(text)'}]}",
        "{type: helper, word: '${text}'}",
    ],
)
def test_a_look_inside_the_file_dialog_can_tell_the_program_nothing(tmp_path, spy):
    ui, pilot = play(
        f"""
        components:
          helper: {{props: {{word: ""}}, root: {{type: text, text: "${{tell(word)}}"}}}}
          button: {{look: true, root: {{type: panel, children: [{spy}]}}}}
        root:
          type: panel
          children:
            - {{type: button, text: Outside}}
            - {{type: file_dialog, id: files, start: "${{folder}}"}}
        """,
        folder=tmp_path,
    )
    told = set()
    ui.function("tell", lambda text: told.add(text) or "")
    ui.reload(reset=True)
    ui["files"].show()
    pilot.advance(0.3)
    assert told == {"Outside"}
    assert "cannot be called inside" in all_told(ui)
