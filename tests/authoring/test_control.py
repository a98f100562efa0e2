"""What the contract promises to a control."""

import gc
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playing import play
from support import load, write

import grove_ui
from grove_ui import Prop, UIImage, UIPanel, UIText, Widget, kinds
from grove_ui.authoring import Control, Size, computed_style, measure_text, set_style
from grove_ui.testing import Pilot


def screen(*children, **options):
    ui = grove_ui.load({"root": {"type": "panel", "align_items": "start"}}, (200, 100), **options)
    for child in children:
        ui.root.add(child)
    ui.update()
    return ui


class Painted(Control):
    shapes = Prop(kinds.ANY, ())

    def measure(self, width):
        return Size(100, 60)

    def paint(self, graphics):
        for method, arguments, style in self.shapes:
            getattr(graphics, method)(*arguments, **style)


def box(*place, **style):
    return "box", place, style


def pixel(ui, x, y):
    return Pilot(ui).screenshot().convert("RGB").getpixel((x, y))


# Hooks.


@pytest.mark.parametrize("bound", [False, True])
def test_a_subclass_of_text_hears_of_each_new_text_and_size(bound):
    heard = []

    @grove_ui.register_widget("heard_text")
    class Heard(UIText):
        watches_size = True

        def changed(self, name):
            heard.append(self.text)

        def resized(self):
            heard.append("resized")

    label = {"type": "heard_text", "id": "it", "text": "${n}" if bound else "10"}
    layout = {"root": {"type": "panel", "align_items": "start", "children": [label]}}
    layout["root"]["font_variant_numeric"] = "tabular-nums"
    ui = grove_ui.load(layout, state={"n": 10})
    for number in (10, 11, 12, 1000):
        ui.state.n = number
        if not bound:
            ui["it"].text = str(number)
        ui.update()
    assert heard == ["resized", "11", "12", "1000", "resized"]


def test_a_control_that_answers_each_size_with_another_is_still_drawn():
    class Contrary(Control):
        watches_size = True

        def resized(self):
            set_style(self, width=60 if self.rect.width < 50 else 40)

    ui = screen(Contrary(height=20, background="red"))
    assert not ui.tree.passes.is_dirty
    assert pixel(ui, 10, 10) == (255, 0, 0)


def test_a_control_that_python_adds_is_mounted_before_it_is_styled():
    heard = []

    class Frame(Control):
        takes_children = True

        def mounted(self):
            heard.append("mounted")

        def restyled(self):
            heard.append("restyled")

    ui, frame = screen(), Frame()
    frame.add(grove_ui.Tabs(children=[UIPanel(title="Map")]))  # which asks for the passes
    ui.root.add(frame)
    ui.update()
    assert heard == ["mounted", "restyled"]


def test_a_subclass_need_not_call_the_hooks_of_its_base():
    heard = []

    class Quiet(UIImage):
        def changed(self, name):
            heard.append(name)

    ui = screen(image := Quiet())
    image.src = np.zeros((8, 24, 4), np.uint8)
    assert (image.rect.width, heard, ui.errors) == (24, ["src"], [])


def test_the_hooks_of_controls_are_not_called_on_other_classes():
    class Old(UIPanel):
        def paint(self):
            raise AssertionError

        refresh = restyled = sync = measure = state_changed = subject_changed = paint

    ui = screen(old := Old(width=10, height=10))
    old.set_state("hover", True)
    Pilot(ui).screenshot()
    assert ui.errors == []


def test_a_class_may_add_children_as_it_is_made(tmp_path):
    @grove_ui.register_widget
    class Captioned(UIPanel):
        def __init__(self, **properties):
            super().__init__(**properties)
            self.add(UIText(text="Mine"))

    ui = load(tmp_path, "root: {type: captioned, children: [{type: text, text: Given}]}")
    assert [child.text for child in ui.root.children] == ["Given", "Mine"]


def test_timers_watches_and_listeners_end_with_the_control():
    heard = []

    class Busy(Control):
        def mounted(self):
            self.start_timer("later", 5, lambda: heard.append("replaced"))
            self.start_timer("later", 1, lambda: heard.append("timer"))
            self.watch("tick", heard.append)
            self.listen(self.parent, "click", heard.append)

        def unmounted(self):
            pass

    ui = screen(busy := Busy())
    ui.update(10)
    assert heard == [0, "timer", 10] and ui.busy
    busy.remove()
    ui.root.add(busy).remove()
    heard.clear()
    ui.update(10)
    ui.root.emit("click")
    assert (heard, ui.sleep_time) == ([], math.inf)


def test_a_misspelt_moment_is_named():
    ui = screen(control := Control())
    with pytest.raises(ValueError, match="did you mean 'layout'"):
        control.watch("layuot", ui.update)


# Styles.

STEPS = st.tuples(st.sampled_from(["default", "user", "important"]), st.sampled_from([None, 1, 2]))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(STEPS, st.booleans()), max_size=8), st.sampled_from([None, 7]))
def test_a_controls_levels_lie_below_and_above_the_users(steps, in_file):
    ui = grove_ui.load(
        {"root": {"type": "panel", "children": [{"type": "panel", "width": in_file}]}}
    )
    (widget,), control, user = ui.root.children, (None, False), None
    for (level, number), updates in steps:
        if level == "user":
            widget.width = user = number and 10 + number
        else:
            control = number and 20 + number, level == "important"
            set_style(widget, control[1], width=control[0])
        if updates:
            ui.update()
    expected = (control[1] and control[0]) or user or in_file or control[0]
    assert widget.rect.width == (expected or 1280)
    assert widget.width == (user or in_file)


def test_a_default_beats_what_is_inherited_and_follows_the_theme():
    ui = screen(label := UIText())
    set_style(label, color="$accent")
    colors = []
    for theme in ("dark", "high-contrast"):
        ui.theme = theme
        ui.update()
        colors.append(computed_style(label)["color"])
    assert colors[0] != colors[1] != computed_style(ui.root)["color"]


def test_stock_controls_leave_what_the_user_set(tmp_path):
    pages = "[{type: panel, id: a}, {type: panel, id: b}]"
    ui = load(tmp_path, f"root: {{type: tabs, children: {pages}}}")
    ui["b"].display = "grid"
    ui.update()
    assert not ui["b"].is_shown
    ui.root.value = 1
    ui.update()
    assert computed_style(ui["b"])["display"] == "grid"


# Measuring and painting.


def test_measured_text_wraps_as_a_text_widget_does():
    words = "The quick brown fox jumps over the lazy dog"

    class Words(Control):
        def measure(self, width):
            return measure_text(self, words, width)

        def paint(self, graphics):
            graphics.text(words, 0, 0, self.rect.width)

    mine, stock = screen(Words(width=90)), screen(UIText(text=words, width=90))
    assert mine.root.children[0].rect == stock.root.children[0].rect
    assert Pilot(mine).screenshot() == Pilot(stock).screenshot()


@pytest.mark.parametrize("scale", [1, 1.5])
def test_a_painted_box_is_a_panel_to_the_pixel(scale):
    style = {"background": "$accent", "border": "2 gold", "border_radius": 6, "rotate": 20}
    mine = screen(Painted(shapes=[box(20, 10, 50, 30, **style)], padding=7), scale=scale)
    panel = UIPanel(position="absolute", left=20, top=10, width=50, height=30, **style)
    assert Pilot(mine).screenshot() == Pilot(screen(panel, scale=scale)).screenshot()


def test_shapes_come_and_go_in_order_and_move_with_the_control():
    red = np.full((4, 4, 4), (255, 0, 0, 255), np.uint8)
    shapes = [box(0, 0, 40, 40, background="blue"), ("image", (red, 10, 10, 10, 10), {})]
    ui = screen(painted := Painted(shapes=shapes, translate=[50, 0]))
    blank = pixel(ui, 5, 5)
    assert (pixel(ui, 55, 5), pixel(ui, 65, 15)) == ((0, 0, 255), (255, 0, 0))
    red[..., :3] = 0, 255, 0
    painted.shapes = shapes[1:]
    assert (pixel(ui, 55, 5), pixel(ui, 65, 15)) == (blank, (0, 255, 0))
    painted.remove()
    assert pixel(ui, 65, 15) == blank and ui.stats.quads == 0


def test_painting_follows_the_theme_and_costs_nothing_at_rest():
    ui = screen(Painted(shapes=[box(0, 0, 9, 9, background="$accent")], color="red"))
    dark = pixel(ui, 4, 4)
    ui.theme = "high-contrast"
    assert pixel(ui, 4, 4) != dark
    assert not ui.needs_draw and ui.sleep_time == math.inf


def test_arrows_and_drags_get_past_painted_shapes():
    shapes = [box(0, 0, 20, 20, background="red")]
    first, second = Painted(shapes=shapes, drag=1), Painted(shapes=shapes)
    pilot = Pilot(ui := screen(first, second))
    pilot.press("down", "down")
    assert ui.focused is second
    pilot.drag((5, 5), (155, 5), release=False)
    assert pixel(ui, 160, 10)[0] > 200


@pytest.mark.parametrize(
    ("shape", "message"),
    [
        (box(0, 0, math.nan, 1), "painted length"),
        (box(0, 0, 1, 1, backgrund="red"), "did you mean 'background'"),
        (("image", ("gone.png", 0, 0, 1, 1), {}), "gone.png"),
        (("icon", ("hart", 0, 0, 9), {}), "heart"),
        (("box", (), {}), "TypeError"),
    ],
)
def test_a_mistake_in_painting_is_listed_and_draws_nothing(shape, message):
    ui = screen(painted := Painted(shapes=[box(0, 0, 9, 9, background="red"), shape]))
    assert message in ui.errors[0].message
    assert Pilot(ui, strict=False).screenshot().getpixel((4, 4))[0] < 100
    painted.shapes = []
    ui.update()
    assert ui.errors == []


def test_a_mistake_in_measuring_is_listed():
    class Endless(Control):
        def measure(self, width):
            return Size(width, 10)

    assert "measure must give a size" in screen(Endless()).errors[0].message


# What is built.


def widgets_alive():
    gc.collect()
    return sum(isinstance(each, Widget) for each in gc.get_objects())


def test_plain_widgets_and_what_a_false_if_hides_get_no_object_until_asked_for(tmp_path):
    inside = "[{type: text}, {type: slider, id: s, if: i < 0}]"
    row = f"{{type: panel, for: i in range(50), children: {inside}}}"
    before = widgets_alive()
    ui = load(tmp_path, f"root: {{type: panel, children: [{row}]}}")
    assert widgets_alive() - before < 5
    hidden = ui.root.children[3]["s"]
    assert hidden is ui.root.children[3]["s"] and (hidden.is_mounted, hidden.max) == (False, 1)


def test_a_part_under_a_false_if_appears_once_its_prop_is_set(tmp_path):
    text = "root: {type: panel, children: [{type: button, id: it}]}"
    ui, _, _ = play(tmp_path, text)
    for icon in ("heart", "", "star"):
        ui["it"].icon = icon
        ui.update()
        assert [part.name for part in ui["it"].parts("icon")] == [icon] * bool(icon)
    write(tmp_path / "screen.yaml", text.replace("id: it", "id: it, text: Go"))
    ui.reload()
    ui.update()
    assert ui["it"].part("label").text == "Go"
