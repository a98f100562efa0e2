"""What is being typed is the user's, and the model never holds a piece of it by mistake."""

from decimal import Decimal
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import grove_ui
from grove_ui.authoring import has_state
from grove_ui.testing import Pilot


def editing(field, *others, **state):
    """A Pilot whose first field has just been tabbed into, and that field."""
    children = [{"id": "field", **field}, {"type": "button"}, *others]
    ui = grove_ui.load({"root": {"type": "panel", "children": children}}, state=state)
    pilot = Pilot(ui)
    pilot.press("tab")
    return pilot, ui["field"]


def number(bind="n", **props):
    return {"type": "number_input", "bind": bind, **props}


def model(value, check):
    """An object whose `v` holds whatever `check` makes of what it is given."""

    class Model:
        def __setattr__(self, name, new):
            vars(self)[name] = check(new, vars(self).get(name))

    made = Model()
    made.v = value
    return made


def at_most_100(new, old):
    if new > 100:
        raise ValueError("too much")
    return new


@given(st.integers(-(10**80), 10**80) | st.floats(allow_nan=False, allow_infinity=False))
def test_any_number_that_python_prints_can_be_typed(value):
    pilot, _ = editing(number(), n=7)
    pilot.type(f"{value!r}\n")
    assert (pilot.ui.state.n, type(pilot.ui.state.n)) == (value, type(value))


@given(st.text("0123456789.,-e", min_size=1, max_size=7), st.integers(0, 3))
def test_the_model_holds_the_whole_entry_or_its_earlier_value(typed, erased):
    pilot, field = editing(number(min=-50, max=5000), n=7)
    pilot.type(typed)
    pilot.press(*["backspace"] * erased)
    other, fresh = editing(number(min=-50, max=5000), n=7)
    fresh.insert(field.aria_value)
    assert pilot.ui.state.n == other.ui.state.n


@pytest.mark.parametrize("typed", ["10,000", "1,23.5", "1.2.3", "1 2", "1e999", "1e-999", "5-"])
def test_what_may_be_no_number_is_kept_and_marked(typed):
    submitted = []
    pilot, field = editing(number(), n=7)
    field.on("submit", submitted.append)
    pilot.type(f"{typed}\n\t")
    assert (pilot.ui.state.n, field.aria_value, submitted) == (7, typed, [])
    assert has_state(field, "invalid")


@pytest.mark.parametrize(("typed", "value"), [("10,000", 10_000), ("10.000", 7), ("1.6", 2)])
def test_a_whole_number_has_thousands_and_no_decimals(typed, value):
    pilot, _ = editing(number(decimals=0), n=7)
    pilot.type(f"{typed}\n")
    assert pilot.ui.state.n == value


@pytest.mark.parametrize("dtype", [np.float16, np.float32])
def test_a_narrow_float_eats_no_digits(dtype):
    array = np.zeros((2, 2), dtype)
    pilot, field = editing(number("a[1][0]"), a=array)
    pilot.type("0.105")
    assert field.aria_value == "0.105"
    pilot.press("enter")
    assert (array[1, 0], field.aria_value) == (dtype(0.105), "0.105")


def test_a_decimal_stays_exact():
    pilot, field = editing(number(), n=Decimal("1.50"))
    assert field.aria_value == "1.50"
    pilot.type("0.12345678901234567890123\n")
    assert pilot.ui.state.n == Decimal("0.12345678901234567890123")
    pilot.type("\t")
    field.value = 2
    assert repr(pilot.ui.state.n) == "Decimal('2')"


@pytest.mark.parametrize(
    "held",
    [model(50, at_most_100), model(50, lambda new, old: new if new <= 100 else old)],
    ids=["raises", "ignores"],
)
def test_a_number_that_the_model_refuses_is_marked_and_taken_back(held):
    pilot, field = editing(number("m.v"), m=held)
    pilot.type("250\t")
    assert (held.v, field.aria_value, field.is_valid, pilot.ui.errors) == (50, "250", False, [])
    field.focus()
    pilot.press("backspace")
    assert (held.v, field.is_valid) == (25, True)


def test_a_byte_refuses_what_does_not_fit():
    array = np.array([9], np.uint8)
    pilot, field = editing(number("a[0]"), a=array)
    pilot.type("300")
    assert (array[0], field.is_valid) == (9, False)


def test_a_model_may_clamp():
    held = model(50, lambda new, old: min(new, 100))
    pilot, field = editing(number("m.v"), m=held)
    pilot.type("2500")
    assert (held.v, field.aria_value) == (100, "2500")
    pilot.press("enter")
    assert (field.aria_value, field.is_valid) == ("100", True)


def test_a_refusal_reaches_a_field_inside_a_component():
    held = model(50, at_most_100)
    amount = {"props": {"value": 0}, "root": {"type": "panel", "children": [number("value")]}}
    layout = {"components": {"amount": amount}, "root": {"type": "amount", "bind": "m.v"}}
    pilot = Pilot(grove_ui.load(layout, state={"m": held}))
    pilot.press("tab")
    pilot.type("250")
    assert (held.v, pilot.ui.focused.is_valid, pilot.ui.errors) == (50, False, [])


def test_any_other_control_shows_what_the_model_kept():
    held = model(100, at_most_100)
    ui = grove_ui.load({"root": {"type": "slider", "bind": "m.v", "max": 200}}, state={"m": held})
    Pilot(ui, strict=False).press("tab", "end")
    assert ui.root.value == 100
    assert "too much" in ui.errors[0].message


@pytest.mark.parametrize(
    "wiring", [{"bind": "m.v"}, {"value": "${m.v}", "on_change": "m.v = event.value"}]
)
def test_text_is_normalised_only_once_it_is_finished(wiring):
    held = model("out", lambda new, old: Path(new))
    pilot, field = editing({"type": "text_input", **wiring}, m=held)
    pilot.type("a/./b")
    assert field.aria_value == "a/./b"
    pilot.press("tab")
    assert field.aria_value == str(Path("a/b"))


def test_a_running_value_leaves_an_entry_alone():
    body = SimpleNamespace(speed=0.0)
    pilot, field = editing(number("body.speed"), body=body)
    for key in ["", "", "", "4", "2", ".", "5"]:
        pilot.type(key)
        body.speed += 0.25
        pilot.advance(0.02)
    assert field.aria_value == "42.5"
    pilot.press("enter")
    assert body.speed == 42.5


def test_a_bound_nan_is_no_number():
    pilot, field = editing(number(), {"type": "progress", "value": "${n}"}, n=np.float32("nan"))
    assert (field.value, field.aria_value, pilot.ui.errors) == (None, "", [])


@given(
    st.sampled_from(["slider", "number_input"]),
    st.floats(-20, 170) | st.integers(-20, 170),
    st.sampled_from([None, 10, 0.1, 7.5]),
    st.sampled_from(["right", "left", "page_up", "page_down"]),
)
def test_a_step_never_goes_the_other_way(type, value, step, key):
    ui = grove_ui.load({"root": {"type": type, "min": 3, "max": 144, "step": step, "value": value}})
    pilot = Pilot(ui)
    pilot.pad("down")
    pilot.press(key) if type == "slider" or "page" not in key else pilot.press("enter", key)
    is_up = key in ("right", "page_up")
    assert ui.root.value >= value if is_up else ui.root.value <= value
    assert ui.root.value != value or not 4 < value < 143


def test_a_step_keeps_every_digit():
    pilot, field = editing(number(step=1), n=2**63 + 1)
    pilot.press("up")
    assert field.aria_value == str(2**63 + 2)


@pytest.mark.parametrize("seconds", [0.3, 1, 4])
@pytest.mark.parametrize("kind", ["number_input", "vector_input"])
def test_a_value_that_ticks_slowly_leaves_an_entry_alone(kind, seconds):
    is_vector = kind == "vector_input"
    state = {"x": (20.0, 0.0) if is_vector else 20.0}
    pilot = Pilot(grove_ui.load({"root": {"type": kind, "bind": "x"}}, state=state))

    def tick():
        state["x"] = tuple(n + 0.125 for n in state["x"]) if is_vector else state["x"] + 0.125
        pilot.advance(seconds)

    tick()
    tick()
    pilot.press("tab", "mod+a")
    for character in "2.5":
        pilot.type(character)
        tick()
    pilot.press("enter")
    assert (state["x"][0] if is_vector else state["x"]) == 2.5
    assert pilot.ui.history.undo() and not pilot.ui.history.can_undo


def test_an_entry_in_a_vector_does_not_follow_to_another_record():
    state = {"at": 0, "bodies": [{"place": (1.0, 2.0)}, {"place": (1.0, 4.0)}]}
    root = {"type": "vector_input", "bind": "bodies[at].place", "min": 0, "max": 9}
    pilot = Pilot(grove_ui.load({"root": root}, state=state))
    pilot.press("tab", "mod+a")
    pilot.ui.focused.insert("77")
    state["at"] = 1
    pilot.advance(0.1)
    pilot.press("enter")
    assert [body["place"] for body in state["bodies"]] == [(1.0, 2.0), (1.0, 4.0)]


@pytest.mark.parametrize(("by_user", "first"), [(True, "edited"), (False, "first")])
def test_an_entry_is_never_committed_to_the_next_record(by_user, first):
    onward = {"type": "button", "shortcut": "mod+n", "on_click": "at += 1"}
    field = {"type": "text_input", "id": "field", "value": "${notes[at].text}"}
    field["on_commit"] = "notes[at].text = event.value"
    state = {"notes": [{"text": "first"}, {"text": "second"}], "at": 0}
    root = {"type": "panel", "children": [onward, field]}
    pilot = Pilot(grove_ui.load({"root": root}, state=state))
    pilot.click("field")
    pilot.press("mod+a")
    pilot.type("edited")
    if by_user:
        pilot.press("mod+n")
    else:
        state["at"] = 1
    pilot.advance(0.1)
    pilot.press("tab")
    assert [note["text"] for note in state["notes"]] == [first, "second"]


def test_a_shortcut_finds_the_number_clamped_and_may_replace_it_again_and_again():
    reset = {"type": "button", "shortcut": "mod+r", "on_click": ["seen = n", "n = 10"]}
    field = {"type": "number_input", "id": "field", "bind": "n", "max": 100}
    root = {"type": "panel", "children": [reset, field]}
    pilot = Pilot(grove_ui.load({"root": root}, state=(state := {"n": 1, "seen": 0})))
    pilot.click("field")
    for _ in range(4):
        pilot.press("mod+a")
        pilot.type("250")
        pilot.press("mod+r")
        assert state == {"n": 10, "seen": 100} and pilot.ui["field"].typed_text == "10"
