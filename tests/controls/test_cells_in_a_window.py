"""A table and a log in a real window, with real keys and another program's clipboard."""

import json
from pathlib import Path

from display import display, wait_until  # noqa: F401
from support import write

DRIVER = Path(__file__).parents[1] / "app" / "driver.py"
CONFIG = json.dumps({"window": {"width": 400, "height": 300, "title": "Cells"}})
LAYOUT = """
state:
  rows: [{name: Tin, count: 1}, {name: Iron, count: 2}]
  lines: [first line, second line]
root:
  type: panel
  children:
    - {type: table, rows: "${rows}", editable: true, height: 200}
    - {type: list, selectable: true, children: [{type: text, for: line in lines, text: "${line}"}]}
"""


def test_cells_and_text_go_through_the_clipboard(display, tmp_path):  # noqa: F811
    with display.python(DRIVER, write(tmp_path / "cells.yaml", LAYOUT), CONFIG) as app:
        app.until("len(frames)")
        window = display.window("Cells")
        window.click(50, 50)
        app.until("typing()")
        display.xdotool("type", "=A1!\t-5\r")
        app.until("ui.state.rows[0] == {'name': '=A1!', 'count': -5}")
        with display.copied('"Zoë ""Z""\nשלום"\t1,200\r\n'):
            display.xdotool("key", "Home", "ctrl+v")
            app.until("ui.state.rows[1].count == 1200")
        display.xdotool("key", "ctrl+a", "ctrl+c")
        copied = '\'=A1!\t-5\n"Zoë ""Z""\nשלום"\t1200\n'
        wait_until(lambda: display.paste().replace("\r\n", "\n") == copied)
        display.xdotool("key", "ctrl+z")
        app.until("ui.state.rows[1].name == 'Iron'")

        window.move(1, 208)
        display.xdotool("mousedown", 1)
        window.move(300, 228)
        display.xdotool("mouseup", 1, "key", "ctrl+c")
        wait_until(lambda: display.paste() == "first line\nsecond line")
