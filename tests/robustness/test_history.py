"""However a UI came to its state, it looks like a fresh one in that state."""

import copy
import json
import shutil
from pathlib import Path
from random import Random

import numpy as np
import pytest
import yaml
from hypothesis import given, note
from hypothesis import strategies as st
from monkey import TEXTS, gesture
from PIL import Image
from random_screens import EFFECTS
from support import overlays

import grove_ui
from grove_ui.core.widget import element_of
from grove_ui.input import events
from grove_ui.testing import Pilot

SCREEN = Path(__file__).with_name("screen")
FILES = {
    name: yaml.safe_load((SCREEN / name).read_bytes()) for name in ("screen.yaml", "parts.yaml")
}
STYLES = {
    "padding": [0, 9, "4%"],
    "margin": [0, [2, 7]],
    "width": [160, "70%"],
    "min_height": [0, 44],
    "font_size": [11, 19],
    "color": ["gold", "$accent"],
    "background": ["teal", "linear-gradient(red, navy)", "transparent"],
    "border": ["2px white"],
    "border_radius": [9],
    "box_shadow": ["0 2px 6px black"],
    "opacity": [0.5],
    "z_index": [-1, 2],
    "translate": [[3, 5]],
    "overflow": ["hidden"],
    "display": ["none"],
    "direction": ["rtl"],
    "align_self": ["start", "center"],
    "visible": [False],
    "disabled": [True],
    "border_style": ["dashed", "double"],
    "text_transform": ["uppercase"],
    "text_align": ["center", "right"],
    "text_shadow": ["0 1px 2px black"],
    **{name: sorted({*values} - {"none", "normal"}) for name, values in EFFECTS.items()},
}
VALUES = {
    "name": ["", "Grace", *TEXTS[:-1]],
    "about": ["", "word " * 60, "\n".join(TEXTS)],
    "weight": [30, 120],
    "volume": [0, 35, 100],
    "subtitles": [True, False],
    "quality": ["Low", None],
    "page": [0, 1, 2],
    "share": [0.2, 0.7],
    "chosen": [None, 1, 2],
    "asking": [True, False],
    "shown": [True, False],
    "clicks": [0, 1],
}
# What a player can change that is not in the state.
VIEWS = {
    "stock": ("sort_by", "descending", "column_widths", "scroll_x", "scroll_y"),
    **dict.fromkeys(("about", "bag", "places", "cards"), ("scroll_x", "scroll_y")),
}


def widgets_in(node):
    yield node
    for child in node.get("children", ()):
        yield from widgets_in(child)


class Session:
    """A UI and its files. Each step does one random thing, and says what that was."""

    def __init__(self, folder):
        self.folder, self.files = folder, copy.deepcopy(FILES)
        shutil.copytree(SCREEN, folder, dirs_exist_ok=True)
        Image.new("RGB", (8, 6), "peru").save(folder / "face.png")
        self.ui = grove_ui.load(folder / "screen.yaml", size=(720, 520))
        self.pilot = Pilot(self.ui)

    def step(self, random):
        steps = self.play, self.assign, self.rearrange, self.configure, self.edit, self.spoil
        done = random.choices(steps, (10, 3, 3, 2, 4, 0.5))[0](random)
        if dt := random.choice([None, None, 0.016, 0.1, 0.6]):
            self.ui.update(dt)
        if random.random() < 0.1:
            self.pilot.screenshot()
        return done, dt

    def play(self, random):
        sequence = gesture(self.ui, random)
        for event in sequence:
            self.ui.handle(event)
        return sequence

    def assign(self, random):
        name = random.choice([*VALUES])
        self.ui.state[name] = random.choice(VALUES[name])
        return name, self.ui.state[name]

    def rearrange(self, random):
        items, how = self.ui.state.items, random.choice(["add", "add", "drop", "shuffle", "rename"])
        if how == "add" or not items:
            first = max((item["id"] for item in items), default=0) + 1
            for id in range(first, first + random.choice([1, 20])):
                items.insert(
                    random.randint(0, len(items)), {"id": id, "name": "New", "done": False}
                )
        elif how == "drop":
            del items[random.randrange(len(items)) :: random.choice([1, 99])]
        elif how == "shuffle":
            random.shuffle(items)
        else:
            random.choice(items)["name"] = random.choice(TEXTS[:-1])
        return how, len(items)

    def configure(self, random):
        ui, what = self.ui, random.choice(["size", "scale", "theme", "locale"])
        if what == "size":
            ui.resize(*random.choice([(720, 520), (501, 333), (90, 60), (0, 0)]))
        elif what == "scale":
            ui.resize(*ui.size, random.choice([1, 1.25, 0.75]))
        elif what == "theme":
            ui.theme = random.choice(["dark", "light", "high-contrast", "pixel"])
        else:
            ui.locale = random.choice(ui.locales)
        return what, getattr(ui, what)

    def edit(self, random):
        screen, parts = self.files.values()
        nodes = [*widgets_in(screen["root"]), *widgets_in(parts["components"]["card"]["root"])]
        node = random.choice([node for node in nodes if node["type"] != "slot"])
        how = random.choice(
            ["style", "style", "unstyle", "rule", "shuffle", "add", "drop", "image"]
        )
        name = random.choice([*STYLES])
        value = random.choice(STYLES[name])
        children = node.get("children", []) if node["type"] in ("panel", "scroll", "tabs") else []
        if how == "style":
            node[name] = value
        elif how == "unstyle":
            for key in node.keys() & STYLES:
                del node[key]
        elif how == "rule" and name not in ("visible", "disabled"):
            random.choice([screen, parts])["styles"][node["type"]] = {name: value}
        elif how == "shuffle":
            random.shuffle(children)
        elif how == "add":
            children.insert(0, {"type": random.choice(["text", "button"]), "text": "${name}"})
        elif how == "drop" and len(children) > 2:
            children.pop(random.randrange(len(children)))
        elif how == "image":
            Image.new("RGB", (8, random.randint(2, 9)), "plum").save(self.folder / "face.png")
        self.save()
        return how, node["type"], node.get("id") or node.get("text"), name, value

    def save(self):
        for name, content in self.files.items():
            (self.folder / name).write_text(json.dumps(content, ensure_ascii=False), "utf-8")
        assert self.ui.reload(), self.ui.errors

    def spoil(self, random):
        (self.folder / random.choice([*self.files])).write_text("root: {type: pan")
        assert not self.ui.reload()
        return "a bad save"

    def rest(self):
        """Mend the files, let go of everything, and wait."""
        ui = self.ui
        if ui.errors:
            self.save()
        if not all(ui.size):
            ui.resize(720, 520)
        self.pilot.send(events.FocusLost(), events.PointerLeft())
        for layer in reversed(overlays(ui)):
            if "dialog" not in (layer.type, layer.parent.type):
                layer.close()
        wait(ui)

    def twin(self):
        old = self.ui
        state = {name: copy.deepcopy(old.state[name]) for name in FILES["screen.yaml"]["state"]}
        ui = grove_ui.load(self.folder / "screen.yaml", old.size, old.scale, state)
        ui.theme, ui.locale = old.theme, old.locale
        for id, names in VIEWS.items():
            if id in old:
                ui[id].set(**{name: getattr(old[id], name) for name in names})
        wait(ui)
        return ui


def wait(ui):
    """With the focus nowhere or, since a dialog holds it, on the same button by the same means."""
    for _ in range(8):
        ui.focused = None
        if overlays(ui) and "stay" in ui:
            Pilot(ui).press("tab")
            ui["stay"].focus()
        ui.update(2)


def boxes(widget, path=""):
    """Each box that is drawn inside the window. A list's rows are in no special order."""
    path = f"{path}/{widget.type}"
    yield path, *(round(side, 2) for side in widget.rect)
    for child in [each.widget for each in element_of(widget).mounted_children]:
        if child.is_shown and (widget.type not in ("list", "table", "tree")):
            yield from boxes(child, path)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("history")


@given(seeds=st.lists(st.integers(0, 2**32), min_size=1, max_size=40))
def test_any_history_ends_in_the_boxes_and_pixels_of_a_fresh_ui(folder, seeds):
    session = Session(folder)
    with session.ui:
        for seed in seeds:
            note(session.step(Random(seed)))
        compare(session)


def compare(session):
    ui = session.ui
    session.rest()
    with session.twin() as fresh:
        assert ui.errors == []
        assert not ui.busy and not ui.tree.passes.is_dirty and ui.stats.laid_out == 0
        assert sorted(boxes(ui.root)) == sorted(boxes(fresh.root))
        pictures = [Pilot(each).screenshot() for each in (ui, fresh)]
        for picture, name in zip(pictures, ("old.png", "fresh.png"), strict=True):
            picture.save(session.folder / name, compress_level=0)
        assert np.abs(np.subtract(*pictures, dtype=int)).max() <= 2
        assert not ui.needs_draw
