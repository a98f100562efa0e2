"""Builds the tutorial's menu in the editor, from an empty file, with a real mouse and keyboard.

A test checks what comes of it, and `tools/film_editor.py` films it.
"""

from contextlib import contextmanager
from pathlib import Path

from display import settings_in

PROGRAM = Path(__file__).parent / "editor" / "program.py"
CARD = "ui.root.children[0]"
TOKENS = {
    "accent": "#e8a33d",
    "on_accent": "#241500",
    "background": "#17120d",
    "surface": "#241c14",
    "border": "#45372a",
    "control": "#382c20",
    "control_hover": "#473828",
    "control_border": "$border",
    "track": "$border",
}
STATE = (
    "hero: {name: Ada, gold: 30, hp: 40}",
    "dishes: [{name: Acorn bread, icon: wheat, price: 2},"
    " {name: Nettle soup, icon: soup, price: 5}, {name: River trout, icon: fish, price: 40}]",
)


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

    def click(self, place):
        self.go(self.program.ask(place))
        self.xdotool("click", 1)
        self.watch(0.12)

    def drag(self, place, to, held=None):
        self.go(self.program.ask(place))
        self.xdotool("mousedown", 1, *(("keydown", held) if held else ()))
        self.window.move(self.point[0] + 6, self.point[1])
        self.go(self.program.ask(to) if isinstance(to, str) else to(*self.point))
        self.watch(0.35)
        self.xdotool("mouseup", 1, *(("keyup", held) if held else ()))
        self.watch(0.3)

    def press(self, *keys):
        self.xdotool("key", "--delay", 0, *keys)
        self.watch(0.25)

    def write(self, text):
        self.xdotool("type", "--delay", 0, "--", text)

    def enter(self, text):
        self.write(text)
        self.press("Return")

    def add(self, title, to):
        self.drag(f"see.at(see.label({title!r}, 'library').parent, 0.5, 0.4)", to)

    def open_tab(self, title):
        self.click(f"see.at(see.label({title!r}))")

    def fill(self, name, pane, text):
        self.click(f"see.at(see.field({name!r}, {pane!r}))")
        self.xdotool("key", "ctrl+a")
        self.enter(text)

    def set(self, pane="properties", **values):
        """In the Properties or the Theme pane. What is not in view there is searched for."""
        for name, value in values.items():
            name = name.removesuffix("_")
            if is_hidden := not self.program.ask(f"see.has_field({name!r}, {pane!r})"):
                self.click(f"see.at(see.field('Search', {pane!r}))")
                self.write(name)
                self.watch(0.2)
                if not self.program.ask(f"see.has_field({name!r}, {pane!r})"):  # it is a tick box
                    self.go(self.program.ask(f"see.at(see.field({name!r}, {pane!r}))"))
                    self.click(f"see.at(see.field('Bind {name}', {pane!r}))")
            self.fill(name, pane, str(value))
            if is_hidden:
                self.click(f"see.at(see.field('Search', {pane!r}))")
                self.press("ctrl+a", "BackSpace")

    def retitle(self, widget, text):
        self.click(f"see.at({widget}, 0.3)")
        self.press("Return")  # on a busy machine, a double click may arrive as two single ones
        self.enter(text)


@contextmanager
def editing(display, file, kind=Hands):
    display.environment |= settings_in(file.parent)
    with display.python(PROGRAM, file) as program:
        window = display.window("Grove UI editor")
        program.until("see.panel.state.templates[-1].picture is not None")
        yield kind(program, window)


def build(hands):
    row = f"{CARD}.children[3]"
    hands.say("Start from a template")
    hands.click("see.at(see.label('Create', 'start'))")
    hands.press("ctrl+1")

    hands.say("Drag widgets in")
    hands.add("Card", "see.at(ui.root)")
    hands.drag(f"see.at({CARD}, 1, 0.15)", lambda x, y: (x + 148, y))
    hands.add("Title", f"see.at({CARD})")
    for title in ("Text", "Button", "Progress"):
        hands.add(title, f"see.at({CARD}, 0.3, 1 - 10 / {CARD}.rect.height)")

    hands.say("Drag to reorder, and to set padding")
    hands.drag(f"see.at({CARD}.children[2], 0.3)", f"see.at({CARD}.children[3], 0.3, 0.9)")
    hands.press("Escape")
    hands.go(hands.program.ask(f"see.at({CARD}, 0.02, 0.3)"))
    hands.watch(0.2)
    hands.drag("middle(see.marks('grip padding')[3])", lambda x, y: (x + 8, y), held="shift")

    hands.say("Edit text where it stands")
    hands.retitle(f"{CARD}.children[0]", "The Acorn Inn")
    hands.retitle(f"{CARD}.children[3]", "Leave")
    hands.set(class_="primary", icon="door-open", on_click="quit")
    hands.say("Bind it to data, which is made up until you give some")
    hands.retitle(f"{CARD}.children[1]", "${hero.name} has ${hero.gold} gold.")
    hands.click(f"see.at({CARD}.children[2], 0.3)")
    hands.set(max=100, value="${hero.hp}")

    hands.say("Repeat a row for each dish")
    hands.add("Row", f"see.at({row}, 0.3, 0.1)")
    hands.set(for_="dish in dishes")
    hands.add("Text", f"see.at({row})")
    hands.set(text="${dish.name}", flex=1)
    hands.add("Button", f"see.at({row}, 0.9)")
    hands.set(text="${dish.price} gold", disabled="${hero.gold < dish.price}", on_click="eat(dish)")
    hands.add("Icon", f"see.at({row}, 0.1)")
    hands.set(name="${dish.icon}", size=20, color="$accent")

    hands.say("Make it a component")
    hands.click(f"see.at({row}.children[1], 0.3)")
    hands.press("Escape")
    hands.click("see.at(see.label('Arrange', 'menus'))")
    hands.click("see.at(see.label('Extract a component…', 'menus'))")
    hands.enter("dish_row")

    hands.say("Give it a theme")
    hands.open_tab("Theme")
    hands.set("theme", **TOKENS)

    hands.say("Give it data, and play")
    hands.open_tab("Data")
    for line in STATE:
        hands.fill("Add to the state", "sample", line)
    hands.click("see.at(see.panel['play'])")
    hands.click(f"see.at({CARD}.children[4].children[2])")
    hands.watch(2)
