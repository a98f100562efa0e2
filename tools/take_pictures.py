"""Take the pictures of the README and the manual. Needs Xvfb, xdotool and the dev extra."""

import re
import runpy
import sys
import tempfile
import time
from importlib import import_module
from pathlib import Path

import numpy as np
from PIL import Image
from pygments.lexers import YamlLexer
from pygments.token import Comment, Name, Punctuation

import grove_ui
from grove_ui import stock
from grove_ui.cli.gallery import Gallery
from grove_ui.input.events import PadButton
from grove_ui.testing import Pilot

ROOT = Path(__file__).parents[1]
IMAGES = ROOT / "docs/images"
sys.path.insert(0, str(ROOT / "tests"))

import manual  # noqa: E402
from display import wait_until, xvfb  # noqa: E402

SCREEN = """\
theme: dark
state: {gold: 30, nights: 1}
root:
  type: panel
  justify_content: center
  padding: 40
  children:
    - type: panel
      class: card
      children:
        - {type: text, class: title, text: The Inn}
        - type: text
          text: You have ${gold} gold.
        - {type: slider, text: Nights, bind: nights,
           min: 1, max: 5, step: 1}
        - type: button
          text: Rest for ${nights * 5} gold
          on_click: gold -= nights * 5
"""
EDITOR = """\
root:
  type: panel
  background: "#0b0d12"
  line_height: 18px
  children:
    - {type: text, id: tab, padding: [10, 16], background: $surface, color: $text_muted}
    - {type: text, id: code, markup: true, class: mono, padding: 16, font_size: 13}
"""
EDITOR_SIZE, WINDOW_SIZE = (520, 410), (380, 410)
GALLERY_PAGES = (
    "controls", "forms", "lists", "layout", "languages", "skins", "effects", "charts", "game",
)  # fmt: skip
COLOURS = {Name.Tag: "#9db0ff", Punctuation: "#747c8f", Comment: "#747c8f"}


def highlighted(text, caret):
    """The text as markup, with a bar before the character at `caret`."""
    pieces = []
    for start, token, word in YamlLexer().get_tokens_unprocessed(text):
        colour = next((each for kind, each in COLOURS.items() if token in kind), "#eceef3")
        for place, letter in enumerate(word, start):
            bar = "[color=gold]▏[/color]" if place == caret else ""
            pieces.append(f"{bar}[color={colour}]{'[lb]' if letter == '[' else letter}[/color]")
    return "".join(pieces)


class Recording:
    """Edits a file, and films its text beside the real window that shows it, in real time."""

    def __init__(self, file, window):
        self.file, self.window = file, window
        self.text, self.caret = file.read_text(), None
        self.frames, self.times = [], []
        (editor := file.with_name("editor.yaml")).write_text(EDITOR)
        self.editor = Pilot(grove_ui.load(editor, EDITOR_SIZE))
        self.show("")

    def show(self, note):
        self.editor.ui["tab"].text = f"{self.file.name}   {note}"
        self.editor.ui["code"].text = highlighted(self.text, self.caret)
        self.page = self.editor.screenshot()

    def film(self, seconds):
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            frame = Image.new("RGB", (EDITOR_SIZE[0] + WINDOW_SIZE[0], WINDOW_SIZE[1]))
            frame.paste(self.page)
            frame.paste(self.window.picture(), (EDITOR_SIZE[0], 0))
            self.frames.append(frame)
            self.times.append(time.monotonic())
            time.sleep(0.02)

    def edit(self, after, erase="", typed=""):
        """Put the caret after some text, erase backwards, type, and save."""
        self.caret = self.text.index(after) + len(after)
        self.show("")
        self.film(0.4)
        for key in [*[None] * len(erase), *re.findall(r"\n *|.", typed)]:
            before, rest = self.text[: self.caret], self.text[self.caret :]
            before = before[:-1] if key is None else before + key
            self.text, self.caret = before + rest, len(before)
            self.show("●")
            self.film(0.01)
        self.film(0.3)
        self.show("saved")
        self.file.write_text(self.text)
        self.film(1.4)

    def click(self, x, y):
        self.window.click(x, y)
        self.film(0.7)

    def save(self, path):
        ends = [*self.times[1:], self.times[-1] + 1]
        durations = [round(1000 * (end - at)) for at, end in zip(self.times, ends, strict=True)]
        first, *rest = self.frames
        first.save(
            path, save_all=True, append_images=rest, duration=durations, loop=0, lossless=True
        )


def record_hot_reload(folder):
    file = folder / "inn.yaml"
    file.write_text(SCREEN)
    size = "{}x{}".format(*WINDOW_SIZE)
    with (
        xvfb() as display,
        display.python("-m", "grove_ui", "run", file.name, "--size", size, cwd=folder),
    ):
        window = display.window(file.name)
        wait_until(lambda: len(window.picture().getcolors(1 << 24)) > 50)
        recording = Recording(file, window)
        recording.film(0.8)
        recording.click(218, 217)
        recording.click(190, 260)
        recording.edit("text: The ", typed="Acorn ")
        recording.edit("type: button", typed="\n          clas: primary")
        recording.edit("button\n          clas", typed="s")
        recording.edit("theme: dark", erase="dark", typed="light")
        recording.edit("theme: light", erase="light", typed="pixel")
    recording.save(IMAGES / "hot-reload.webp")


def shoot_tutorial(folder):
    """One picture for each version of its screen."""
    count = 0
    for block in manual.blocks(ROOT / "docs/tutorial.md"):
        if block.language == "yaml":
            path = folder / block.name
            path.parent.mkdir(exist_ok=True)
            path.write_text(block.text, encoding="utf-8")
            if path.name == "inn.yaml":
                count += 1
                with grove_ui.load(path, (560, 500)) as ui:
                    ui.resize(560, round(ui.root.children[0].rect.height) + 80)
                    Pilot(ui).screenshot().convert("RGB").save(IMAGES / f"tutorial-{count}.png")


def shoot_gallery():
    with grove_ui.load(stock.folder("layouts") / "gallery/main.yaml") as ui:
        pilot = Pilot(ui)
        for number, page in enumerate(ui.state.pages):
            if page.name not in GALLERY_PAGES:
                continue
            ui.state.page = number
            ui.resize(1280, 720)
            pilot.advance(1)
            shown = next(each for each in ui.root.walk() if each.type == f"{page.name}_page")
            ui.resize(1280, 720 + round(shown.max_scroll_y))  # tall enough for all of it
            if page.name == "game":
                x, y, width, _ = shown["arm"].rect
                shown["wheel"].show(at=(x + width / 2, y + 20))
                pilot.stick(0.9, -0.5)
            pilot.advance(0.5)
            keep(pilot.screenshot(), f"page-{page.name}")


def shoot_themes(folder):
    (file := folder / "themes.yaml").write_text(SCREEN.replace("padding: 40", "padding: 16"))
    themes, (width, height) = ("dark", "light", "high-contrast", "pixel"), (340, 240)
    sheet = Image.new("RGB", (2 * width, 2 * height))
    with grove_ui.load(file, (width, height), state={"nights": 3}) as ui:
        for number, theme in enumerate(themes):
            ui.theme = theme
            sheet.paste(Pilot(ui).screenshot(), (number % 2 * width, number // 2 * height))
    sheet.save(IMAGES / "themes.webp", lossless=True)


def shoot_plot_themes():
    times = np.linspace(0, 12, 400)
    decay = np.exp(-times / 6)
    series = [
        {"x": times, "y": decay * np.sin(times * 1.5), "label": "Offset", "kind": "area"},
        {"x": times, "y": decay * np.cos(times * 1.5), "label": "Speed"},
        {"x": times, "y": decay, "label": "Limit", "dash": True},
    ]
    root = {"type": "plot", "series": "${series}", "x_label": "Time (s)", "padding": 12}
    themes, (width, height) = ("dark", "light", "high-contrast", "pixel"), (460, 270)
    sheet = Image.new("RGB", (4 * width, 4 * height))
    with grove_ui.load({"root": root}, (width, height), scale=2, state={"series": series}) as ui:
        for number, theme in enumerate(themes):
            ui.theme, pilot = theme, Pilot(ui)
            pilot.hover(ui.root.position_of(4.2, 0.5))
            sheet.paste(pilot.screenshot(), (number % 2 * 2 * width, number // 2 * 2 * height))
    keep(sheet, "plot-themes")


def shoot_lab():
    main = Path(__file__).parents[1] / "examples/lab/main.py"
    with runpy.run_path(str(main))["open_lab"](headless=True) as app:
        Pilot(app).advance(3.5)
        keep(app.screenshot(), "lab")


def shoot_properties(folder):
    """The pane three times over: as it is, choosing a colour for a state, and completing a name."""
    (file := folder / "inn.yaml").write_text(SCREEN)
    with grove_ui.load(file, (1000, 1010), scale=2) as ui:
        inspector, pictures = ui.inspect(), []
        panel, pilot = inspector.panel, Pilot(inspector.panel)
        inspector.picking, panel.state.page = False, "properties"

        def part(**named):
            inspector.bench.touch()
            ui.update(1)
            ui.update(1)
            widgets = (each for each in panel["properties"].walk() if each.is_shown)
            return next(w for w in widgets if all(getattr(w, k, 0) == v for k, v in named.items()))

        def shoot():
            x, y, width, height = (2 * length for length in part(type="property_pane").rect)
            pictures.append(pilot.screenshot().crop((x, y, x + width, y + height)))

        inspector.select(ui.root.children[0])
        shoot()
        inspector.select(next(each for each in ui.root.walk() if each.type == "button"))
        pilot.click(part(text=":hover"))
        pilot.click(part(type="color_input"))
        shoot()
        pilot.press("escape")
        pilot.click(part(text="normal"))
        pilot.click(part(type="text_input", aria_label="text"))
        pilot.press("mod+a")
        pilot.type("Stay for ${n")
        shoot()
    width, height = pictures[0].size
    sheet = Image.new("RGB", (3 * width + 16, height))
    for number, picture in enumerate(pictures):
        sheet.paste(picture, (number * (width + 8), 0))
    keep(sheet, "properties")


def shoot_inspector():
    gallery = stock.folder("layouts") / "gallery/main.yaml"
    with grove_ui.App(gallery, {"window": {"width": 1360, "height": 820}}, headless=True) as app:
        pilot, ui = Pilot(app), app.ui
        ui.bind(Gallery(ui))
        pilot.press("f12")
        pilot.advance(1)
        x, y, _, _ = next(each for each in ui.root.walk() if each.type == "section").rect
        pilot.click((x + 8, y + 8))
        pilot.press("mod+shift+c")
        pilot.hover((x + 9, y + 9))
        pilot.advance(1)
        keep(app.screenshot(), "inspector")


def shoot_arena(folder):
    sys.path.insert(0, str(ROOT / "examples/arena"))
    create_app = import_module("game.app").create_app
    with create_app(headless=True, settings_path=folder / "arena.json", seed=1) as app:
        pilot = Pilot(app)
        pilot.pad("a", "down", "a", "b")  # past the menu, the name and the dialogue
        world = pilot.ui.state.world
        pilot.send(PadButton("a"))
        while world.wave < 3 or len(world.monsters) < 4:
            pilot.advance(0.1)
        pilot.advance(3.3)
        pilot.pad("x")
        pilot.advance(0.25)
        keep(app.screenshot(), "arena")


def keep(picture, name):
    picture.convert("RGB").save(IMAGES / f"{name}.webp", quality=85, method=6)


def shoot_window(name, title, *arguments, cwd):
    with xvfb() as display:
        display.environment["XDG_CONFIG_HOME"] = str(cwd)
        with display.python(*arguments, cwd=cwd):
            window = display.window(title)
            display.xdotool("mousemove", 0, 0)
            wait_until(lambda: len(window.picture().getcolors(1 << 24)) > 200)
            time.sleep(2)  # for what slides in
            keep(window.picture(), name)


def main():
    starters = stock.folder("layouts") / "starters"
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        shoot_tutorial(folder)
        shoot_themes(folder)
        shoot_properties(folder)
        shoot_gallery()
        shoot_inspector()
        shoot_arena(folder)
        shoot_lab()
        shoot_plot_themes()
        record_hot_reload(folder)
        shoot_window("gallery", "gallery", "-m", "grove_ui", "demo", cwd=folder)
        for name, title in {
            "game": "Fireflies",
            "tool": "Item editor",
            "pygame": "Bubbles",
        }.items():
            shoot_window(f"starter-{name}", title, "-B", starters / name / "main.py", cwd=folder)
        showroom = Path(__file__).parents[1] / "examples/showroom/main.py"
        shoot_window("showroom", "showroom", "-B", showroom, cwd=folder)


if __name__ == "__main__":
    main()
