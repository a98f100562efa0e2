"""Fields in a real window, with real keys, a real mouse and another program's clipboard."""

import json
from pathlib import Path

from display import display, wait_until  # noqa: F401
from support import write

DRIVER = Path(__file__).parents[1] / "app" / "driver.py"
CONFIG = json.dumps({"window": {"width": 400, "height": 300, "title": "Fields"}})
LAYOUT = """
state: {note: "", weight: 0, secret: ""}
root:
  type: panel
  children:
    - {type: text_area, id: note, bind: note}
    - {type: number_input, bind: weight}
    - {type: text_input, bind: secret, password: true}
"""


def test_a_form_is_filled_in(display, tmp_path):  # noqa: F811
    with display.python(DRIVER, write(tmp_path / "form.yaml", LAYOUT), CONFIG) as app:
        app.until("len(frames)")
        window = display.window("Fields")
        window.click(200, 50)
        app.until("typing()")
        with display.copied("first row\r\nשלום"):
            display.xdotool("key", "ctrl+v", "Return", "o", "k", "BackSpace", "ctrl+z")
            app.until("ui.state.note == 'first row\\nשלום\\nok'")
        window.move(20, 16)
        display.xdotool("click", "--repeat", 2, "--delay", 30, 1, "key", "ctrl+c")
        wait_until(lambda: display.paste() == "first")

        display.xdotool("type", "\t12,5\thush")
        display.xdotool("key", "ctrl+a", "ctrl+c", "Escape")
        app.until("not typing() and ui.state.secret == 'hush'")
        assert app.ask("ui.state.weight") == 12.5
        assert display.paste() == "first"


def test_a_click_and_typing_within_one_slow_frame_are_both_taken(display, tmp_path):  # noqa: F811
    with display.python(DRIVER, write(tmp_path / "form.yaml", LAYOUT), CONFIG) as app:
        app.until("len(frames)")
        window = display.window("Fields")
        window.move(200, 50)
        app.ask("ui.post(lambda: time.sleep(1.5))")
        display.xdotool("click", "--delay", 0, 1, "type", "Go 2")
        app.until("typing()")
        display.xdotool("type", "!")
        app.until("ui.state.note.endswith('!')")
        assert app.ask("ui.state.note") == "Go 2!"
