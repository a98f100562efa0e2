"""`grove-ui demo` in a real window, on a copy of the stock layouts."""

import shutil
from pathlib import Path

from display import wait_until

from grove_ui import stock

DEMO = """
import sys
sys.path.insert(0, sys.argv[1])
import grove_ui.stock.layouts
from grove_ui import App, cli
from remote import answer_questions

def spy(frame, event, argument):
    if event == "call" and frame.f_code is names["ui"].tree.reactor.actions["hello"].__code__:
        print("called: hello")

def listen_and_run(app, run=App.run):
    names.update(app=app, ui=app.ui)
    answer_questions(app.ui.post, names)
    run(app)

names = {"sys": sys, "spy": spy}
grove_ui.stock.layouts.__path__[0] = sys.argv[2]
App.run = listen_and_run
cli.main(["demo"])
"""


def test_a_click_runs_its_callback_and_a_save_changes_its_pixels(display, tmp_path):
    layouts = shutil.copytree(stock.folder("layouts"), tmp_path / "layouts")
    with display.python("-c", DEMO, Path(__file__).parents[1], layouts) as demo:
        x, y, width, height = demo.ask("ui['hello'].rect")
        window = display.window(demo.ask("app.window.title"))
        demo.ask("sys.setprofile(spy)")
        window.click(x + width / 2, y + height / 2)
        assert demo.expect("called:") == "hello"
        assert demo.ask("sys.setprofile(None) or ui.errors") == []

        def magenta():
            picture = window.picture().crop((x, y, x + width, y + height))
            return (255, 0, 255) in [color for _, color in picture.getcolors(1 << 20)]

        assert not magenta()
        (file,) = (
            f for f in layouts.glob("gallery/**/*.yaml") if "id: hello" in f.read_text("utf-8")
        )
        file.write_text(with_background(file.read_text("utf-8")), "utf-8")
        wait_until(magenta, "the edit to show")


def with_background(text):
    """The same layout, with a colour of its own on the button."""
    line = next(line for line in text.splitlines() if "id: hello" in line)
    indent = " " * line.index("id: hello")
    between = ", " if "{" in line.partition("id: hello")[0] else f"\n{indent}"
    return text.replace("id: hello", f"background: magenta{between}id: hello", 1)
