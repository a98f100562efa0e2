import pytest
from support import write

import grove_ui
from grove_ui.core.widget import element_of
from grove_ui.input import events
from grove_ui.testing import Pilot


class Window:
    """A UI with the inspector open, driven only through `ui.handle`, in the window's units."""

    def __init__(self, ui):
        self.ui, self.pilot, self.scale = ui, Pilot(ui), ui.scale
        self.pilot.press("f12")
        self.inspector = ui.inspector
        self.panel = self.inspector.panel
        self.wait()

    def wait(self):
        self.ui.update(0.3)
        self.ui.update(0)
        assert not self.panel.errors

    def middle(self, widget):
        x, y, width, height = widget.rect
        x, y = (
            length * element_of(widget).tree.scale for length in (x + width / 2, y + height / 2)
        )
        if element_of(widget).tree is self.ui.tree:
            left, bottom = self.inspector.page_origin((0, 0))
            rows = self.panel.size[1] * self.panel.scale
            x, y = x + left, y + rows - bottom - self.ui.size[1] * self.ui.scale
        return x / self.scale, y / self.scale

    def hover(self, widget):
        self.ui.handle(events.PointerMove(*self.middle(widget)))
        self.wait()

    def click(self, widget):
        widget.emit("reveal", bubble=True)
        self.hover(widget)
        place = self.middle(widget)
        used = [self.ui.handle(events.PointerButton(*place, down=down)) for down in (True, False)]
        self.wait()
        return all(used)

    def pick(self, id):
        self.inspector.picking = True
        self.click(self.ui[id])

    def shown(self, within):
        return [widget for widget in self.panel[within].walk() if widget.is_shown]

    def texts(self, within="dock"):
        words = (w.text if w.type == "text" else w.value for w in self.shown(within) if _says(w))
        return [word for word in words if word]

    def find(self, text, within="dock"):
        return next(w for w in self.shown(within) if w.type == "text" and w.text == text)

    def turn_to(self, page):
        self.click(self.find(page, "pages"))

    def enter(self, label, text, nth=0, within="dock"):
        """Type over the field of this name, and press Enter."""
        fields = [w for w in self.shown(within) if w.type == "text_input"]
        self.click([field for field in fields if field.aria_name == label][nth])
        self.pilot.press("ctrl+a")
        self.pilot.type(text)
        self.pilot.press("enter")
        self.wait()

    @property
    def status(self):
        return self.panel.state.status


def _says(widget):
    return widget.type in ("text", "text_input")


@pytest.fixture
def inspect(tmp_path):
    opened = []

    def open_inspector(text, **options):
        opened.append(grove_ui.load(write(tmp_path / "screen.yaml", text), **options))
        return Window(opened[-1])

    yield open_inspector
    for ui in opened:
        ui.close()
