"""`grove-ui demo` in a real window, on a copy of the stock layouts."""

import shutil
from pathlib import Path

from display import wait_until

from grove_ui import stock

MAGENTA = (255, 0, 255)
DEMO = """
import sys
sys.path.insert(0, sys.argv[1])
from pathlib import Path
from grove_ui import App, cli, stock
from remote import answer_questions

def listen_and_run(app, run=App.run):
    answer_questions(app.ui.post, {"app": app, "ui": app.ui})
    run(app)

def folder(name, usual=stock.folder):
    return Path(sys.argv[2]) if name == "layouts" else usual(name)

stock.folder = folder
App.run = listen_and_run
cli.main(["demo"])
"""


def test_a_click_runs_its_callback_and_a_save_changes_its_pixels(display, tmp_path):
    layouts = shutil.copytree(stock.folder("layouts"), tmp_path / "layouts")
    with display.python("-c", DEMO, Path(__file__).parents[1], layouts) as demo:
        window = display.window(demo.ask("app.window.title"))
        x, y, width, height = demo.ask("ui['hello'].rect")
        window.click(x + width / 2, y + height / 2)
        demo.until("ui.state.greetings == 1")  # only the Python callback counts these
        assert demo.ask("ui.errors") == []

        def colours():
            button = window.picture().crop((x, y, x + width, y + height))
            return [colour for _, colour in button.getcolors(1 << 20)]

        assert MAGENTA not in colours()
        file = layouts / "gallery/main.yaml"
        file.write_bytes(
            file.read_bytes().replace(b"id: hello,", b"id: hello, background: magenta,")
        )
        wait_until(lambda: MAGENTA in colours(), "the edit to show")
        assert demo.ask("ui.state.greetings") == 1
