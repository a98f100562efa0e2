"""Builds the tutorial's menu in the editor, from an empty file, with a real mouse and keyboard.

A test checks what comes of it, and `tools/film_editor.py` films it.
"""

from contextlib import contextmanager
from pathlib import Path

from display import settings_in

PROGRAM = Path(__file__).parent / "editor" / "program.py"
CARD = "ui.root.children[0]"


class Hands:
    """A place is an expression for a point, which the program evaluates. `see` is a `Sight`."""

    def __init__(self, program, window):
        self.program, self.window, self.xdotool = program, window, window.display.xdotool
        self.point = 0, 0

    def watch(self, seconds):
        """A film shows the window for so long. A test only lets it catch up."""
        self.program.ask("None")

    def say(self, caption):
        """A film shows what is being done."""

    def go(self, point):
        self.point = point
        self.window.move(*point)

    def click(self, place, count=1):
        self.go(self.program.ask(place))
        self.xdotool("click", "--repeat", count, "--delay", 1, 1)
        self.watch(0.25)

    def drag(self, place, to):
        self.go(self.program.ask(place))
        self.xdotool("mousedown", 1)
        self.window.move(self.point[0] + 6, self.point[1])
        self.go(self.program.ask(to) if isinstance(to, str) else to(*self.point))
        self.watch(0.45)
        self.xdotool("mouseup", 1)
        self.watch(0.4)

    def press(self, *keys):
        self.xdotool("key", "--delay", 0, *keys)
        self.watch(0.3)

    def write(self, text):
        self.xdotool("type", "--delay", 0, "--", text)

    def enter(self, text):
        self.write(text)
        self.press("Return")

    def add(self, title, to):
        self.drag(f"see.at(see.label({title!r}, 'library').parent, 0.5, 0.4)", to)

    def set(self, **values):
        for name, value in values.items():
            is_far = name in ("disabled", "on_click")  # down the pane
            if is_far:
                self.click("see.at(see.field('Search', 'properties'))")
                self.press("ctrl+a")
                self.write(name)
                self.program.until(f"{name!r} in see.texts('properties')[:12]")
            if name == "disabled":  # a check box, until it is bound
                self.click("see.at(see.label('disabled', 'properties'), 0.1)")
                self.click("see.at(see.field('Bind disabled', 'properties'))")
                self.press("ctrl+a")
            else:
                self.click(f"see.at(see.field({name!r}, 'properties'))")
            self.enter(str(value))

    def retitle(self, widget, text):
        self.click(f"see.at({widget}, 0.3)", count=2)
        self.enter(text)


@contextmanager
def editing(display, file, kind=Hands):
    display.environment |= settings_in(file.parent)
    with display.python(PROGRAM, file) as program:
        window = display.window("Grove UI editor")
        program.until("see.panel.state.templates[-1].picture is not None")
        yield kind(program, window)


def build(hands):
    last = f"see.at({CARD}, 0.3, 1 - 10 / {CARD}.rect.height)"
    hands.say("Start from a template")
    hands.click("see.at(see.label('Create', 'start'))")
    hands.press("ctrl+1")

    hands.say("Drag widgets in, and size them")
    hands.add("Card", "see.at(ui.root)")
    hands.drag(f"see.at({CARD}, 1, 0.15)", lambda x, y: (x + 148, y))
    hands.add("Title", f"see.at({CARD})")
    hands.say("Edit text where it stands")
    hands.retitle(f"{CARD}.children[0]", "The Acorn Inn")
    hands.add("Button", last)
    hands.set(**{"class": "primary"}, icon="bed")

    hands.say("Give it data")
    hands.click("see.at(see.label('Data'))")
    hands.click("see.at(see.field('Add to the state'))")
    hands.enter("gold: 30")
    hands.enter("nights: 1")
    hands.click("see.at(see.label('Properties'))")
    hands.add("Text", f"see.at({CARD}.children[1], 0.3, 0.2)")
    hands.retitle(f"{CARD}.children[1]", "You have ${gold} gold.")
    hands.add("Slider", last)
    hands.retitle(f"{CARD}.children[3].part('label')", "Nights")
    hands.set(bind="nights", min=1, max=7, step=1)

    hands.say("Drag to reorder")
    hands.drag(f"see.at({CARD}.children[3], 0.3)", f"see.at({CARD}.children[2], 0.3, 0.1)")
    hands.retitle(f"{CARD}.children[3]", "Rest for ${nights * 5} gold")
    hands.set(disabled="${gold < nights * 5}", on_click="gold -= nights * 5")

    hands.say("Play it")
    hands.click("see.at(see.panel['play'])")
    slider = f"{CARD}.children[2]"
    hands.drag(f"see.at({slider}.part('thumb'))", f"see.at({slider}.part('track'))")
    hands.click(f"see.at({CARD}.children[3])")
    hands.watch(1.5)
