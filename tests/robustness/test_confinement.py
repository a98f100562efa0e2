"""With `assets=`, no kind of file is read from outside them."""

import shutil
import wave
from contextlib import suppress

import pytest
from PIL import Image
from support import write

import grove_ui
from grove_ui import stock
from grove_ui.document.assets import Folder
from grove_ui.testing import Pilot

BUTTON = "root: {type: button, id: go, text: Go, on_click: 'ACTION(\"@\")'}"
# The file that each names, with @ for its path.
USES = {
    "import": ("a.yaml", "import: '@'\nroot: {type: panel}"),
    "theme": ("theme.yaml", "theme: '@'\nroot: {type: panel}"),
    "theme's base": ("theme.yaml", "theme: {extends: '@'}\nroot: {type: panel}"),
    "theme's font": ("a.ttf", "theme: {fonts: {a: '@'}}\nroot: {type: text, font_family: a}"),
    "theme's sound": ("a.wav", "theme: {sounds: {click: '@'}}\nroot: {type: button, id: go}"),
    "image": ("a.png", "root: {type: image, src: '@'}"),
    "bound image": ("a.png", "root: {type: image, src: \"${'@'}\"}"),
    "background": ("a.png", "root: {type: panel, background: '@'}"),
    "nine-slice": ("a.png", "root: {type: panel, background: {image: \"${'@'}\", slice: 1}}"),
    "picture in text": ("a.png", "root: {type: text, markup: true, text: '[img=@]'}"),
    "font": ("a.ttf", "root: {type: text, text: a, font_family: '@'}"),
    "bound font": ("a.ttf", "root: {type: text, text: a, font_family: \"${'@'}\"}"),
    "font in text": ("a.ttf", "root: {type: text, markup: true, text: '[font=@]a[/font]'}"),
    "shader": ("a.frag", "root: {type: panel, background: red, shader: '@'}"),
    "shader's texture": (
        "a.png",
        "root: {type: panel, background: red, shader: {src: own/a.frag, textures: {a: '@'}}}",
    ),
    "mask": ("a.png", "root: {type: panel, background: red, mask_image: '@'}"),
    "icon": ("a.png", "root: {type: button, icon: '@'}"),
    "cursor": ("a.png", "root: {type: button, id: go, cursor: '@'}"),
    "set_theme": ("theme.yaml", BUTTON.replace("ACTION", "set_theme")),
    "push": ("a.yaml", BUTTON.replace("ACTION", "push")),
    "replace": ("a.yaml", BUTTON.replace("ACTION", "replace")),
    "play_sound": ("a.wav", BUTTON.replace("ACTION", "play_sound")),
    "locale": ("fr.yaml", BUTTON.replace("ACTION", "set_locale").replace("@", "fr")),
}


@pytest.fixture
def game(tmp_path):
    """A folder of assets, with the same files in `own` and, behind `link`, outside it."""
    outside = tmp_path / "outside"
    write(outside / "a.yaml", "root: {type: panel}")
    write(outside / "theme.yaml", "extends: light")
    write(outside / "fr.yaml", "hello: Bonjour")
    write(outside / "a.frag", "vec4 effect(vec4 color, vec2 uv) { return color; }")
    Image.new("RGB", (4, 4)).save(outside / "a.png")
    shutil.copy(stock.folder("themes") / "fonts" / "Lucide.ttf", outside / "a.ttf")
    with wave.open(str(outside / "a.wav"), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(800))
    game = outside.with_name("game")
    shutil.copytree(outside, game / "own")
    (game / "link").symlink_to(outside)
    (game / "locales").mkdir()
    return game


@pytest.mark.parametrize("use", USES)
def test_a_file_is_read_from_inside_and_never_from_outside(game, use, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    opened, read = [], Folder.read

    def recorded(self, name, limit):
        opened.append((game / self.on_disk(name)).resolve())
        return read(self, name, limit)

    monkeypatch.setattr(Folder, "read", recorded)
    (name, layout), outside = USES[use], game.with_name("outside")
    for folder in "own", "link", "../outside", "own/../../outside", outside:
        path = f"{folder}/{name}"
        write(game / "main.yaml", layout.replace("@", path))
        (game / "locales/fr.yaml").unlink(missing_ok=True)
        if use == "locale":
            (game / "locales/fr.yaml").symlink_to(game / path)
        config = {"window": {"width": 40, "height": 40}}
        with (
            suppress(grove_ui.LayoutError),
            grove_ui.App("main.yaml", config, headless=True, assets=game, watch=False) as app,
        ):
            pilot = Pilot(app, strict=False)
            if "go" in app.ui:
                pilot.click("go")
            app.step()
    assert game / "own" / name in opened
    assert outside / name not in opened
