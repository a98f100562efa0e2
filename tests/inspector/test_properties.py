"""The Properties pane, used with the pointer and the keys."""

from pathlib import Path

import pytest

from grove_ui.core.widget import element_of
from grove_ui.input import events
from grove_ui.style.properties import PROPERTIES

SCREEN = """\
state: {player: {name: Ada, hp: 40}}
styles:
  .big: {font_size: 18}
root:
  type: panel
  id: menu
  padding: [8, 16]  # room
  children:
    - {type: button, id: play, class: big, text: Play, background: $success}
    - {type: button, text: Quit, width: 50%}
"""


class Pane:
    def __init__(self, window):
        self.window, self.ui, self.pilot = window, window.ui, window.pilot
        self.file = Path(window.ui.path)
        window.inspector.picking = False
        window.panel.state.page = "properties"

    def select(self, *widgets):
        self.window.inspector.select(widgets[0])
        for widget in widgets[1:]:
            self.window.inspector.bench.selection.toggle(element_of(widget))
        self.window.wait()

    def control(self, label, type=None):
        shown = self.window.shown("properties")
        return next(w for w in shown if w.aria_label == label and type in (None, w.type))

    def field(self, name):
        return self.control(name, "text_input")

    def name(self, name):
        return [w for w in self.window.shown("properties") if w.type == "text" and w.text == name][
            -1
        ]

    def type(self, name, text, *keys):
        self.window.click(self.field(name))
        self.pilot.press("ctrl+a", "backspace")
        self.pilot.type(text)
        self.pilot.press(*keys)
        self.window.wait()

    def choose(self, text):
        self.window.click(self.window.find(text, "properties"))

    def expect(self, *changes):
        wanted = SCREEN
        for old, new in changes:
            assert old in wanted
            wanted = wanted.replace(old, new)
        assert self.file.read_text() == wanted


@pytest.fixture
def pane(inspect):
    pane = Pane(inspect(SCREEN, size=(1200, 2200)))
    pane.select(pane.ui["play"])
    return pane


def test_a_value_is_written_by_enter_or_by_leaving_and_escape_drops_it(pane):
    assert (pane.field("text").value, pane.field("font_size").placeholder) == ("Play", "18")
    pane.type("text", "Go: 007", "enter")
    pane.type("height", "40", "tab")
    pane.type("width", "99", "escape")
    assert pane.field("width").value == ""
    pane.expect(("Play", '"Go: 007"'), ("$success", "$success, height: 40"))
    pane.type("height", "tall", "enter")
    assert "tall" in pane.window.status and pane.field("height").is_editing
    pane.type("height", "", "enter")
    pane.window.hover(pane.name("background"))
    pane.window.click(pane.control("Reset background"))
    pane.expect(("Play", '"Go: 007"'), (", background: $success", ""))


def test_an_entry_goes_to_its_own_widget_when_another_is_selected(pane):
    pane.type("text", "Go")
    pane.window.hover(pane.ui["play"])  # which reads the rows again
    pane.window.click(pane.window.find("#menu", "widgets"))
    pane.expect(("Play", "Go"))
    assert pane.field("id").value == "menu"


def test_buttons_switches_and_lists_write_words(pane):
    pane.window.click(pane.control("focus_on_hover"))
    pane.select(pane.ui.root)
    for label in ("flex_direction row", "align_items end", "align_items end", "align_items center"):
        pane.window.click(pane.control(label))
    assert pane.control("align_items center").icon == "align-center-horizontal"
    pane.window.panel.state.property_search = "blend"
    pane.window.wait()
    pane.window.click(pane.control("mix_blend_mode"))
    pane.pilot.type("mul\n")
    added = "  flex_direction: row\n  align_items: center\n  mix_blend_mode: multiply\n"
    pane.expect(("$success", "$success, focus_on_hover: true"), ("# room\n", "# room\n" + added))


def test_a_side_of_the_box_model_is_changed_in_the_shorthand_that_gives_it(pane):
    pane.select(pane.ui.root)
    assert pane.field("padding_left").value == "16"
    pane.type("padding_bottom", "$space_xl", "enter")
    pane.type("margin_top", "2", "enter")
    pane.expect(("16]  # room\n", "16, $space_xl]  # room\n  margin_top: 2\n"))


def test_dragging_a_name_shows_each_number_and_writes_the_last_as_one_step(pane):
    pane.select(button := pane.ui.root.children[1])
    x, y = pane.window.middle(pane.name("width"))
    pane.ui.handle(events.PointerButton(x, y, down=True))
    for moved in 5, 20:
        pane.ui.handle(events.PointerMove(x + moved, y))
        pane.window.wait()
        assert pane.field("width").value == f"{50 + moved}%" and pane.file.read_text() == SCREEN
    assert button.rect.width == pytest.approx(0.7 * (pane.ui.size[0] - 32), abs=1)
    pane.ui.handle(events.PointerButton(x + 20, y, down=False))
    pane.expect(("50%", "70%"))
    pane.window.inspector.undo()
    pane.expect()
    assert button.rect.width == pytest.approx(0.5 * (pane.ui.size[0] - 32), abs=1)
    pane.window.wait()
    pane.window.click(pane.field("width"))
    pane.pilot.press("up", "shift+up", "enter")
    pane.expect(("50%", "61%"))


def test_the_picker_writes_a_token_or_a_colour(pane):
    pane.window.click(pane.control("Pick background", "color_input").part("button"))
    picker = pane.control("Pick background", "color_input")
    pane.window.click(next(each for each in picker.parts("swatch") if each.tooltip == "$thumb"))
    pane.expect(("$success", "$thumb"))  # and not $on_accent, which is as white
    pane.window.click(picker.part("square"))
    assert 'background: "#' in pane.file.read_text()
    pane.window.inspector.undo()
    pane.expect(("$success", "$thumb"))


def test_tokens_names_and_actions_complete(pane):
    pane.ui.on("start_game", lambda: None)
    pane.type("background", "$dang", "down", "enter")
    pane.type("on_click", "sta", "tab", "enter")
    pane.window.hover(pane.name("text"))
    pane.window.click(pane.control("Bind text"))
    pane.pilot.type("pla\t.na")
    pane.window.wait()
    pane.window.click(
        next(w for w in pane.window.panel.tree.root.widget.walk() if "option" in w.classes)
    )
    pane.pilot.press("enter")
    assert pane.ui["play"].text == "Ada"
    pane.window.hover(pane.name("opacity"))  # whose name can also be dragged
    pane.window.click(pane.control("Bind opacity"))
    assert pane.field("opacity").value == "${}"
    node = pane.ui.tree.document.root.children[0].node
    assert (node["background"], node["on_click"]) == ("$danger", "start_game")


def test_a_class_and_its_states_are_edited_in_rules(pane):
    pane.window.click(pane.control("What to edit"))
    pane.pilot.press("down", "enter")
    pane.window.wait()
    pane.type("font_size", "20", "enter")
    pane.choose(":hover")
    pane.type("opacity", "0.5", "enter")
    pane.expect(("18}\n", "20}\n  .big:hover: {opacity: 0.5}\n"))
    assert pane.ui["play"].opacity == 0.5
    pane.type("opacity", "", "enter")
    pane.expect(("18}", "20}"))


def test_a_state_of_one_widget_wins_over_what_was_written_on_it(pane):
    usual = pane.ui["play"].background_color
    pane.choose(":hover")
    pane.type("background", "red", "enter")
    assert pane.ui["play"].background_color == "#ff0000"
    pane.choose("normal")
    assert pane.ui["play"].background_color == usual
    pane.type("background", "blue", "enter")
    pane.type("id", "go", "enter")
    pane.select(pane.ui.root.children[1])
    pane.choose(":pressed")
    pane.type("opacity", "0.5", "enter")
    assert "pressed" in element_of(pane.ui["button_1"]).states
    rules = '  "#go": {background: blue}\n  "#go:hover": {background: red}\n'
    rules += '  "#button_1:pressed": {opacity: 0.5}\n'
    pane.expect(
        ("18}\n", "18}\n" + rules),
        (", background: $success", ""),
        ("id: play", "id: go"),
        ("text: Quit", "id: button_1, text: Quit"),
    )


def test_several_widgets_are_edited_together(pane):
    pane.select(*pane.ui.root.children)
    assert (pane.field("text").value, pane.field("text").placeholder) == ("", "mixed")
    pane.window.click(pane.field("text"))
    pane.type("width", "80", "enter")
    pane.expect(("$success", "$success, width: 80"), ("50%", "80"))
    pane.window.inspector.undo()
    pane.expect()


def test_a_search_finds_any_property(pane):
    pane.window.panel.state.property_search = "trans"
    pane.window.inspector.bench.touch()
    pane.window.wait()
    assert {name for name in PROPERTIES if "trans" in name} <= set(pane.window.texts("properties"))


def test_a_password_is_not_shown(inspect):
    window = inspect("root: {type: text_input, password: true, value: hunter2}")
    Pane(window).select(window.ui.root)
    assert "value" in window.texts("properties") and "hunter2" not in window.texts("properties")
