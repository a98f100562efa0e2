"""Finds things in the editor's window, and works it with the events that a mouse and keys make."""

from itertools import count

from grove_ui.core.widget import element_of
from grove_ui.input import events
from grove_ui.keys import PRIMARY
from grove_ui.testing import Pilot

_STARTS = count(0.0, 1000)  # or one test's first click would be a double with the last one's


class Sight:
    """Where things are, in the window's units."""

    def __init__(self, ui):
        self.ui, self.inspector = ui, ui.inspector
        self.panel, self.editor = self.inspector.panel, self.inspector.view

    def box(self, target):
        """Of a widget of the page or of the panel. A text is the id of one on the page."""
        widget = self.ui[target] if isinstance(target, str) else target
        if element_of(widget).tree is self.panel.tree:
            return widget.bounds
        return self._in_window(self.editor.artboard.on_canvas(widget.bounds))

    def at(self, target, across=0.5, down=0.5):
        if isinstance(target, tuple | list):
            return tuple(target)
        x, y, width, height = self.box(target)
        return x + width * across, y + height * down

    def marks(self, kind):
        """The boxes that are drawn over the page and have all these classes."""
        wanted = set(kind.split())
        found = (mark for mark in self.panel.state.overlay if wanted <= set(mark.kind.split()))
        return [self._in_window(mark.box) for mark in found]

    def shown(self, within):
        return [widget for widget in self.panel[within].walk() if widget.is_shown]

    def texts(self, within):
        return [each.text for each in self.shown(within) if each.type == "text" and each.text]

    def label(self, text, within="desk"):
        found = next(w for w in self.shown(within) if w.type == "text" and w.text == text)
        found.emit("reveal", bubble=True)
        return found

    def field(self, name, within="desk"):
        """The control of this name; its text field, if it has several parts."""
        named = [
            w for w in self.shown(within) if name in (getattr(w, "aria_name", None), w.aria_label)
        ]
        found = next((each for each in named if each.type == "text_input"), named[0])
        found.emit("reveal", bubble=True)
        return found

    def has_field(self, name, within):
        return any(w.type == "text_input" and w.aria_name == name for w in self.shown(within))

    def _in_window(self, box):
        corner = self.inspector.bench.find("surface").rect
        return type(box)(*(round(n, 4) for n in (box.x + corner.x, box.y + corner.y, *box[2:])))


def middle(box):
    return box.x + box.width / 2, box.y + box.height / 2


class Designer(Sight):
    """For an editor with no display. `mod` is Ctrl, or Command on macOS."""

    def __init__(self, app, file):
        super().__init__(app.ui)
        self.app, self.file = app, file
        self._pilot, self._time = Pilot(app, strict=False), next(_STARTS)
        self.wait()

    @property
    def text(self):
        return self.file.read_text()

    @property
    def status(self):
        return self.panel.state.status

    @property
    def selected(self):
        return [widget.template.id for widget in self.inspector.bench.selection.widgets]

    def wait(self, seconds=0.25):
        for dt in (seconds, seconds, 0):
            self.app.step(dt, draw=False)
        assert not self.panel.errors

    def send(self, event):
        self.app.handle(event)
        self.app.step(1 / 60, draw=False)

    def hover(self, target, held=""):
        self.send(events.PointerMove(*self.at(target), _modifiers(held), self._time))

    def button(self, target, down, held="", button="left"):
        self.send(
            events.PointerButton(*self.at(target), button, down, _modifiers(held), self._time)
        )

    def click(self, target, held="", count=1, button="left"):
        point = self.at(target)
        self._time += 1
        self.hover(point, held)
        for down in (True, False) * count:
            self.button(point, down, held, button)
        self.wait()

    def drag(self, target, to=None, by=None, held="", release=True, button="left"):
        x, y = self.at(target)
        end = (x + by[0], y + by[1]) if by else self.at(to)
        self._time += 1
        self.hover((x, y))
        self.button((x, y), True, button=button)
        for share in (0.5, 1):
            self.hover((x + (end[0] - x) * share, y + (end[1] - y) * share), held)
        if release:
            self.button(end, False, held, button)
            self.wait()
        return end

    def press(self, *chords):
        self._pilot.press(*chords)
        self.wait()

    def type(self, text):
        self._pilot.type(text)
        self.wait()

    def enter(self, name, text, within="desk"):
        """Type over the field of this name, and press Enter."""
        self.click(self.field(name, within))
        self.press("mod+a")
        self.type(f"{text}\n")


def _modifiers(held):
    return frozenset(PRIMARY if name == "mod" else name for name in held.split())
