"""Whatever a player and the program do, in any order, input stays consistent."""

from collections import Counter

from hypothesis import example, given
from hypothesis import strategies as st
from playing import open_layer
from support import overlays

import grove_ui
from grove_ui.authoring import has_state
from grove_ui.core.widget import element_of
from grove_ui.input import events
from grove_ui.testing import Pilot

PAGES = [{"type": "button", "title": "A", "drag": 1}, {"type": "checkbox", "title": "B"}]
WIDGETS = [
    {"type": "button", "on_click": "shown[1] = not shown[1]", "shortcut": "q"},
    {"type": "slider", "on_change": "shown[1] = event.value < 0.5"},
    {"type": "panel", "drag": "x", "on_drag_start": "shown[2] = false"},
    {"type": "panel", "on_drop": "shown[3] = false", "on_pointer_enter": "shown[2] = true"},
    {"type": "radio_group", "options": ["a", "b"], "on_blur": "shown[0] = not shown[0]"},
    {"type": "key_capture", "on_press": "shown[4] = not shown[4]"},
    {"type": "tabs", "children": PAGES},
]
GRAB = [events.PointerButton(5, 130, "left", True)]
STATES = {"hover", "pressed", "dragging", "drop-target"}


def event(kind, *fields):
    return st.tuples(*fields).map(lambda values: kind(*values))


xs, ys = st.sampled_from([5, 30, 250, 390]), st.integers(0, 13).map(lambda row: row * 30 + 10)
keys = st.sampled_from(["tab", "enter", "down", "right", "escape", "q"])
pad_buttons = st.sampled_from(["a", "b", "x", "down", "up", "rb"])
which = st.integers(0, len(WIDGETS) - 1)
steps = st.one_of(
    event(events.PointerMove, xs, ys),
    event(events.PointerButton, xs, ys, st.sampled_from(["left", "right"]), st.booleans()),
    event(events.Touch, xs, ys, st.sampled_from(["down", "move", "up"]), st.integers(0, 1)),
    event(events.Key, keys, st.booleans()),
    event(events.PadButton, pad_buttons, st.booleans()),
    event(events.PadAxis, st.just("left_y"), st.sampled_from([-1.0, 0.0, 1.0])),
    st.tuples(st.sampled_from(["if", "visible", "disabled", "modal", "wait"]), which),
)


def act(ui, what, number):
    if what == "if":
        ui.state.shown[number] = not ui.state.shown[number]
    elif what == "wait":
        ui.update(0.6)
    elif what != "modal":
        setattr(ui[f"w{number}"], what, not getattr(ui[f"w{number}"], what))
    elif modals := [layer for layer in overlays(ui) if element_of(layer).is_modal]:
        modals[0].remove()
    else:
        open_layer(ui, {"type": "button"}, modal=True)


@given(st.lists(steps, min_size=20, max_size=60))
@example([*GRAB, events.PointerMove(250, 10), events.Key("right")])
@example([*GRAB, events.PointerMove(5, 10), events.Key("enter")])
def test_nothing_sticks_and_the_focus_is_always_usable(sequence):
    children = [
        {**widget, "id": f"w{n}", "if": f"shown[{n}]", "height": 60}
        for n, widget in enumerate(WIDGETS)
    ]
    root = {"type": "panel", "children": children}
    ui = grove_ui.load({"state": {"shown": [True] * len(WIDGETS)}, "root": root}, size=(400, 420))
    pilot, widgets, crossings = Pilot(ui), list(ui.root.walk()), Counter()
    for widget in widgets:
        widget.on("pointer_enter", lambda event: crossings.update([event.target]))
        widget.on("pointer_leave", lambda event: crossings.subtract([event.target]))
    for step in sequence:
        if type(step) is tuple:
            act(ui, *step)
        else:
            ui.handle(step)
        focused = ui.focused
        assert focused is None or ui.input.focus_keeper.can_reach(element_of(focused))
        assert all(each is focused for each in widgets if has_state(each, "focus"))
        assert set(crossings.values()) <= {0, 1}
    pilot.send(events.FocusLost())
    assert not any(crossings.values()) and ui.input.drag is None and not ui.busy
    assert all(STATES.isdisjoint(element_of(widget).states) for widget in widgets)
