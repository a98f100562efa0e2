"""F12 in real windows, with a real mouse and keyboard."""

from pathlib import Path

import pytest
from display import display, wait_until  # noqa: F401
from support import write

PROGRAM = Path(__file__).parents[1] / "windowed.py"
SCREEN = """
root:
  type: panel
  background: "#0000ff"
  children:
    - {type: panel, id: box, width: 200, height: 100, background: "#ff0000"}  # the box
"""
FIELD = "next(w for w in ui.inspector.panel.root.walk() if w.aria_label == 'background').rect"


@pytest.mark.parametrize("kind", ["app", "pygame"])
def test_a_colour_is_picked_typed_and_saved(display, tmp_path, kind):  # noqa: F811
    if kind == "pygame":
        pytest.importorskip("pygame")
    file = write(tmp_path / "screen.yaml", SCREEN)
    with display.python(PROGRAM, kind, file) as program:
        window = display.window("Grove test")
        display.xdotool("key", "F12")
        program.until("ui.inspector is not None")
        wait_until(lambda: window.picture().getpixel((990, 400)) != (0, 0, 255), "the panel")
        window.click(100, 50)
        program.until("ui.inspector.selected.id == 'box'")
        program.until("ui.inspector.panel.state.sections[0].title == 'panel#box'")
        x, y, width, height = program.ask(FIELD)
        window.click(x + width / 2, y + height / 2)
        program.until("ui.inspector.panel.input.editing is not None")
        display.xdotool("key", "ctrl+a", "type", "#00ff00")
        display.xdotool("key", "Return")
        wait_until(lambda: window.picture().getpixel((100, 50)) == (0, 255, 0), "the new colour")
        assert file.read_text() == SCREEN.lstrip().replace("#ff0000", "#00ff00")
        display.xdotool("key", "F12")
        wait_until(lambda: window.picture().getpixel((990, 400)) == (0, 0, 255), "it to close")
