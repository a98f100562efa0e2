import subprocess
import sys
import threading
import types

import numpy as np
import pytest
from support import load, texts

import grove_ui
from grove_ui import LayoutError, Prop, UIPanel, UIText, kinds
from grove_ui.authoring import computed_style, has_state
from grove_ui.style.properties import PROPERTIES
from grove_ui.testing import Pilot

BOXES = """
root:
  type: panel
  id: root
  flex_direction: row
  children:
    - {type: panel, id: a, width: 100, height: 50, background: "#ff0000"}
    - {type: panel, id: b, width: 25%, height: 50, padding: [1, 2]}
    - {type: text, id: label, text: Hello}
"""


def test_a_file_becomes_a_tree(tmp_path):
    ui = load(tmp_path, BOXES, size=(400, 300))
    assert ui.root.children == [ui["a"], ui["b"], ui["label"]]
    assert ui["a"].parent is ui.root
    assert isinstance(ui["a"], UIPanel)
    assert isinstance(ui["label"], UIText)
    assert ui.root.rect == (0, 0, 400, 300)
    assert ui["b"].rect == (100, 0, 100, 50)


def test_properties_read_as_they_are_written(tmp_path):
    ui = load(tmp_path, BOXES)
    assert (ui["a"].width, ui["a"].background) == (100, "#ff0000")
    assert (ui["b"].width, ui["b"].padding) == ("25%", (1, 2, 1, 2))
    ui["a"].width += 20
    assert ui["b"].rect.x == 120
    ui["a"].width = None
    assert ui["b"].rect.x == 100


def test_a_later_shorthand_beats_an_earlier_longhand_across_a_theme_switch(tmp_path):
    ui = load(tmp_path, BOXES)
    ui["a"].margin = 1
    ui["a"].margin_left = 30
    ui["a"].margin = 5
    ui.theme = "light"
    assert ui["a"].rect.x == 5


def test_a_token_set_from_python_follows_the_theme(tmp_path):
    ui = load(tmp_path, BOXES)
    ui["a"].background = "$surface"
    ui.update(0)
    dark = computed_style(ui["a"])["background_color"]
    ui.theme = "light"
    assert ui.theme == "light"
    assert computed_style(ui["a"])["background_color"] != dark


@pytest.mark.parametrize("value", ["wide", float("nan"), float("inf"), 1e30])
def test_a_wrong_value_from_python_is_refused(tmp_path, value):
    ui = load(tmp_path, BOXES)
    with pytest.raises(ValueError, match="width"):
        ui["a"].width = value
    assert ui["a"].rect.width == 100


def test_an_unknown_id_or_property_names_the_nearest(tmp_path):
    ui = load(tmp_path, BOXES)
    with pytest.raises(KeyError, match="did you mean 'label'"):
        ui["lable"]
    with pytest.raises(TypeError, match="did you mean 'width'"):
        UIPanel(widht=3)


def test_listeners_are_checked_and_can_be_removed(tmp_path):
    box, heard = load(tmp_path, BOXES)["a"], []
    with pytest.raises(ValueError, match="did you mean 'click'"):
        box.on("clik", print)
    listener = box.on("click", lambda: heard.append(1))
    box.emit("click")
    box.off("click", listener)
    box.emit("click")
    assert heard == [1]


def test_a_class_that_raises_on_an_event_leaves_the_ui_running(tmp_path):
    class Fragile(UIPanel):
        def handle_click(self, event):
            raise RuntimeError("broken")

    ui = load(tmp_path, BOXES)
    ui.root.add(Fragile()).emit("click")
    assert "broken" in ui.errors[0].message


def test_widgets_made_in_python(tmp_path):
    ui = load(tmp_path, BOXES)
    card = UIPanel(id="card", width=60, children=[UIText(id="title", text="Hi", color="$accent")])
    ui.root.add(card, 0)
    assert ui["title"].parent is card
    assert ui["a"].rect.x == 60
    assert ui["title"].rect.height > 0
    ui.root.remove(card)
    assert "title" not in ui
    assert (ui["a"].rect.x, card.parent, card.rect) == (0, None, (0, 0, 0, 0))
    ui["b"].add(card)
    assert ui["title"].rect.x == 102
    assert texts(card) == ["Hi"]


def test_create_makes_any_type(tmp_path):
    ui = load(tmp_path, BOXES, state={"score": 3})
    ui["b"].add(ui.create({"type": "text", "text": "${score} points"}))
    ui["b"].add(ui.create("text", text="plain"))
    ui.state.score = 4
    assert texts(ui["b"]) == ["4 points", "plain"]


def test_impossible_edits_are_refused(tmp_path):
    ui, other = load(tmp_path, BOXES), load(tmp_path, BOXES)
    with pytest.raises(ValueError, match="inside itself"):
        ui["a"].add(ui.root)
    with pytest.raises(ValueError, match="another UI"):
        ui["a"].add(other["b"])
    with pytest.raises(TypeError, match="no children"):
        ui["label"].add(UIPanel())
    with pytest.raises(ValueError, match="not a child"):
        ui["a"].remove(ui["b"])


def test_hidden_keeps_its_space_and_display_none_frees_it(tmp_path):
    ui = load(tmp_path, BOXES)
    ui["a"].visible = False
    assert ui["b"].rect.x == 100
    ui["a"].display = "none"
    assert (ui["b"].rect.x, ui["a"].rect) == (0, (0, 0, 0, 0))


def test_transforms_move_bounds_and_cause_no_layout(tmp_path):
    ui = load(tmp_path, BOXES)
    ui["a"].set(translate=(10, 20), scale=2)
    ui.update(0)
    assert ui.stats.laid_out == 0
    assert ui["a"].rect == (0, 0, 100, 50)
    assert ui["a"].bounds == pytest.approx((-40, -5, 200, 100))


def test_text_starts_inside_percentage_padding(tmp_path):
    pictures = [
        Pilot(load(tmp_path, f"root: {{type: text, text: Hi, padding: {padding}}}", size=(200, 90)))
        .screenshot()
        .tobytes()
        for padding in ("10%", 20, 0)
    ]
    assert pictures[0] == pictures[1] != pictures[2]


def test_an_unchanged_frame_does_nothing(tmp_path):
    ui = load(tmp_path, BOXES)
    assert ui.stats.laid_out >= 4
    ui.update(0.016)
    assert ui.stats.laid_out == 0
    assert not any(ui.stats.seconds.values())
    assert not ui.busy


def test_changes_from_another_thread_wait_for_the_next_update(tmp_path):
    ui = load(tmp_path, BOXES)
    label, box, refusals = ui["label"], ui["a"], []

    def work():
        label.text, box.width = "Done", 7
        try:
            box.add(UIPanel())
        except RuntimeError as error:
            refusals.append(str(error))

    thread = threading.Thread(target=work)
    thread.start()
    thread.join()
    assert label.text == "Hello"
    assert "ui.post" in refusals[0]
    ui.update(0)
    assert (label.text, box.rect.width) == ("Done", 7)


def test_a_registered_type_is_checked_like_any_other(tmp_path):
    @grove_ui.register_widget
    class FuelGauge(UIPanel):
        level = Prop(kinds.number(0, 1), 0.0, "How full it is.")

        def mounted(self):
            self.changed("level")

        def changed(self, name):
            self.width = self.level * 200

    ui = load(tmp_path, "state: {fuel: 0.5}\nroot:\n  type: fuel_gauge\n  level: ${fuel}")
    assert isinstance(ui.root, FuelGauge)
    assert ui.root.rect.width == 100
    ui.state.fuel = 1
    assert ui.root.rect.width == 200
    with pytest.raises(LayoutError, match="did you mean 'level'"):
        load(tmp_path, "root: {type: fuel_gauge, levle: 1}")
    with pytest.raises(LayoutError, match="too large"):
        load(tmp_path, "root: {type: fuel_gauge, level: 2}")


def test_loading_needs_no_window_and_no_gl(tmp_path):
    load(tmp_path, BOXES)
    program = (
        "import sys, grove_ui; grove_ui.load(sys.argv[1]).update(0);"
        "print([name for name in ('sdl2', 'OpenGL', 'jsonschema') if name in sys.modules])"
    )
    command = [sys.executable, "-c", program, str(tmp_path / "screen.yaml")]
    assert subprocess.check_output(command, text=True).strip() == "[]"


def test_a_function_can_be_assigned_to_an_event(tmp_path):
    ui, heard = load(tmp_path, "root: {type: dropdown, options: [a]}"), []
    ui.root.on_change = lambda: heard.append("replaced")
    ui.root.on_change = lambda event: heard.append(event.value)
    ui.root.on_close = lambda: heard.append("closed")
    Pilot(ui).press("tab", "enter", "enter")
    assert heard == ["closed", "a"]
    with pytest.raises(TypeError, match="takes a function"):
        ui.root.on_click = "start"


def test_a_handler_that_is_set_replaces_the_one_before(tmp_path):
    ui, heard = load(tmp_path, "root: {type: panel}"), []
    button = ui.root.add(ui.create("button", on_click=lambda: heard.append("created")))
    button.on("click", lambda: heard.append("listening"))
    for n in range(2):
        button.set(on_click=lambda n=n: heard.append(n))
    Pilot(ui).click(button)
    assert heard == ["listening", 1]
    for mistake in (("click", "start"), (print,)):
        with pytest.raises(TypeError, match="name and a function"):
            button.on(*mistake)
    with pytest.raises(TypeError, match="must be given a function"):
        ui.on("start", "now")


def test_a_bound_module_gives_its_own_functions_and_not_those_that_it_imported():
    game = types.ModuleType("game")
    exec("from os import remove\nfrom shutil import rmtree\ndef start(): pass", vars(game))
    handler = ["start", "remove('save')", "rmtree('saves')"]
    ui = grove_ui.load({"root": {"type": "button", "on_click": handler}})
    ui.bind(game)
    assert [problem.message.split("'")[1] for problem in ui.check()] == ["remove", "rmtree"]


@pytest.mark.parametrize("kind", [list, np.array])
@pytest.mark.parametrize("times", [1, 2])
def test_a_style_does_not_follow_the_array_that_it_was_set_from(kind, times):
    ui, place = grove_ui.load({"root": {"type": "panel"}}), kind([10.0, 20.0])
    ui.update(0)
    made = UIPanel(position="absolute", translate=place)
    for _ in range(times):
        ui.root.translate = place
    place[0] = 99
    ui.root.add(made)
    ui.theme = "light"
    assert (ui.root.bounds.x, made.bounds.x, ui.root.translate[0]) == (10, 20, 10)


@pytest.mark.parametrize(
    "root",
    [
        "{type: panel, padding: '${all}', padding_left: '${left}', children: [{type: text}]}",
        "{type: padded, padding_left: '${left}'}",
    ],
)
def test_a_bound_longhand_stays_over_a_bound_shorthand_that_changes(tmp_path, root):
    padded = "{padded: {root: {type: panel, padding: '${all}', children: [{type: text}]}}}"
    ui = load(tmp_path, f"state: {{all: 1, left: 20}}\ncomponents: {padded}\nroot: {root}")
    for ui.state.all, ui.state.left, x in ((1, 20, 20), (5, 20, 20), (5, None, 5), (7, 9, 9)):
        assert ui.root.children[0].rect[:2] == (x, ui.state.all)


def test_a_control_that_styles_itself_leaves_the_values_that_it_shares_alone(tmp_path):
    button = "{type: button, for: i in range(3), height: '${height}'}"
    ui = load(tmp_path, f"state: {{height: auto}}\nroot: {{type: panel, children: [{button}]}}")
    for ui.state.height, height in (("auto", 32), ("2em", 28), ("auto", 32)):
        assert [each.rect.height for each in ui.root.children] == [height] * 3


@pytest.mark.parametrize("disabled", [True, False])
def test_a_widget_that_was_just_added_follows_its_parent_being_disabled(tmp_path, disabled):
    ui = load(tmp_path, f"root: {{type: panel, disabled: {not disabled}}}")
    button = ui.root.add(ui.create("button"))
    ui.root.disabled = disabled
    assert button in ui.root.walk()
    assert has_state(button, "disabled") == disabled


def test_adding_what_is_no_widget_says_how_to_make_one(tmp_path):
    with pytest.raises(TypeError, match=r"ui\.create"):
        load(tmp_path, "root: {type: panel}").root.add({"type": "text"})


@pytest.mark.parametrize("kind", ["panel", "scroll", "button"])
def test_setting_children_replaces_those_that_were_given(tmp_path, kind):
    given = "[{type: text, id: a, text: old}, {type: text, if: late, text: late}]"
    ui = load(tmp_path, f"state: {{late: false}}\nroot: {{type: {kind}, children: {given}}}")
    parts, kept = len(list(ui.root.walk())) - 1, UIText(text="kept")
    ui.root.set(children=[UIText(text="first"), kept])
    new = [kept, ui.create({"type": "text", "id": "a", "text": "new"})]
    ui.root.set(children=new)
    ui.state.late = True
    assert ui.root.children == new
    assert len(list(ui.root.walk())) == parts + 2
    assert ui["a"].text == "new"


def test_a_new_widget_keeps_the_children_that_it_came_with(tmp_path):
    ui, given = load(tmp_path, "root: {type: panel}"), UIText(text="given")
    made = ui.create({"type": "panel", "children": [{"type": "text"}]}, children=[given])
    assert ui.root.add(made).children[1] is given


def test_children_that_cannot_be_set_leave_the_old_ones(tmp_path):
    rows = "{type: panel, id: rows, children: [{type: text, for: n in range(2)}, {type: text}]}"
    ui = load(tmp_path, f"root: {{type: panel, children: [{rows}]}}")
    before = list(ui.root.walk())
    with pytest.raises(ValueError, match="row of a `for`"):
        ui["rows"].set(children=[])
    with pytest.raises(ValueError, match="inside itself"):
        ui.root.set(children=[UIText(), ui.root])
    with pytest.raises(TypeError, match="expected a widget"):
        ui.root.set(children=[UIText(), "text"])
    assert list(ui.root.walk()) == before


def test_a_style_with_no_plain_form_reads_back_as_it_was_typed(tmp_path):
    ui = load(tmp_path, "root: {type: text, line_height: 1.5, box_shadow: 0 1 2 red}")
    assert (ui.root.line_height, ui.root.box_shadow) == (1.5, "0 1 2 red")


RULED = {
    "width": "calc(50% - 3px)", "margin": "0 auto", "flex": "none", "border": "2 dashed blue",
    "grid_template_columns": "1fr 20 auto", "grid_column": "1 / span 2", "translate": "10% 5",
    "background": "linear-gradient(red, blue)", "box_shadow": "0 1 2 red", "line_height": 1.5,
    "transition": "opacity 1s", "animation": "spin 1s", "text_shadow": "1 1 red",
}  # fmt: skip


@pytest.mark.parametrize("rule", [RULED, {}])
def test_a_style_that_is_a_default_or_comes_from_a_rule_can_be_assigned_again(rule):
    root = {"type": "panel", "class": "a", "children": [{"type": "text"}]}
    ui = grove_ui.load({"styles": {".a": rule}, "root": root})
    for widget in ui.root.walk():
        before = dict(computed_style(widget))
        widget.set(**{name: getattr(widget, name) for name in rule or PROPERTIES})
        ui.update(0)
        assert {name: computed_style(widget)[name] for name in before} == before


@pytest.mark.parametrize("base", ["Viewport", "CanvasWidget", "PathWidget", "UIImage", "UIText"])
def test_a_subclass_of_any_primitive_has_its_hooks_called(base):
    heard = []

    class Minimap(getattr(grove_ui, base)):
        watches_size = True
        level = grove_ui.Prop(grove_ui.kinds.INTEGER, 0)

        def mounted(self):
            heard.append("mounted")

        def resized(self):
            heard.append("resized")

        def changed(self, name):
            heard.append(name)

        def unmounted(self):
            heard.append("unmounted")

    ui = grove_ui.load(None)
    minimap = ui.root.add(Minimap(width=20, height=20))
    ui.update()
    minimap.level = 2
    minimap.remove()
    assert heard == ["mounted", "resized", "level", "unmounted"]
