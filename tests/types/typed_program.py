"""A program for type checkers to read. Each line marked `wrong` is an error, and no other is."""

from enum import Enum
from typing import Any, Literal, assert_type

import numpy as np
import party_ui

import grove_ui
from grove_ui import Button, Event, HandlerProp, Prop, Scroll, Slider, UIText, Widget, kinds
from grove_ui.authoring import Control, Graphics, Size


class Way(Enum):
    UP = "vertical"


def handles(ui: grove_ui.UI) -> None:
    volume = ui.get("volume", Slider)
    assert_type(volume, Slider)
    assert_type(ui.root.get("go", Button), Button)
    assert_type(ui.root.add(UIText(text="Hi")), UIText)
    assert_type(ui["anything"], Any)
    ui.get("volume", int)  # wrong
    print(grove_ui.Slidr)  # wrong
    print(grove_ui.TreeView, grove_ui.hosts.pygame, grove_ui.testing.Pilot)


def props(slider: Slider, label: UIText, field: grove_ui.TextInput) -> None:
    assert_type(slider.value, float)
    assert_type(slider.step, float | None)
    assert_type(slider.orientation, Literal["horizontal", "vertical"])
    assert_type(slider.disabled, bool)
    assert_type(label.text, str)
    assert_type(field.value, str)
    slider.value = np.float32(0.5)
    slider.value += 1
    slider.orientation = "vertical"
    slider.orientation = Way.UP
    label.text = 3
    slider.value = "loud"  # wrong
    slider.orientation = "sideways"  # wrong
    slider.disabled = "no"  # wrong
    label.text = ["a"]  # wrong
    label.txet = "a"  # wrong
    print(slider.valeu)  # wrong
    print(label.min)  # wrong


def styles(button: Button, unknown: Widget) -> None:
    button.width = 100
    button.width = "50%"
    button.width = None
    button.padding = (4, 8)
    button.translate = np.zeros(2)
    button.opacity = "$faint"
    button.background = {"image": "frame.png", "slice": 8}
    button.flex_direction = "row"
    button.flex_direction = "sideways"  # wrong
    button.opacity = [1]  # wrong
    button.widht = 100  # wrong
    unknown.text = unknown.some_prop_of_a_component
    unknown.display = "nothing"  # wrong


def events(button: Button, scroll: Scroll) -> None:
    def two(first: int, second: int) -> None: ...

    @button.on("click")
    def clicked(event: Event) -> None: ...

    button.on_click = clicked
    button.on_click = lambda: None
    button.on_click = lambda event: print(event.x)
    scroll.on_zoom = scroll.on_scroll = clicked
    button.on_click = two  # wrong
    button.on_click = "go"  # wrong
    button.on_zoom = clicked  # wrong
    button.on("click", two)  # wrong


def stubs(plain: grove_ui.UI) -> None:
    ui = party_ui.typed(plain)
    assert_type(ui["volume"], Slider)
    assert_type(ui['it\'s "odd"'], UIText)
    assert_type(ui["hero"]["name"], UIText)
    assert_type(ui["hero"].heading, str)
    assert_type(ui.state.volume, float)
    assert_type(ui.state.items, list[str])
    assert_type(ui.state.player.level, int)
    ui["hero"].on_pick = lambda: None
    ui.state["not a name"] = ui.state.chosen
    ui["hero"].color = "pale"
    ui["hero"].color = "loud"  # wrong
    ui["volme"]  # wrong
    ui["row"]  # wrong
    ui["volume"].value = "loud"  # wrong
    ui.state.volme = 1  # wrong
    ui.state.player.level = "high"  # wrong
    ui.state.player = {"level": 4}


class Stars(Control):
    value = Prop(kinds.integer(0), 0, "How many are lit.")
    on_full = HandlerProp("All are lit.")

    def measure(self, width: float) -> Size:
        assert_type(self.value, int)
        self.on_full = lambda: None
        return Size(width, 1)

    def paint(self, graphics: Graphics) -> None: ...

    def handle_click(self, click: Event) -> None: ...

    def changed(self) -> None: ...  # wrong

    def handle_key(self) -> None: ...  # wrong

    def handle_navigate(self, event: str) -> None: ...  # wrong
