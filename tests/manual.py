"""Does what a reader of one page would: `python manual.py PAGE.md`, in an empty folder.

A block that starts with a comment naming a file is saved under that name. Layouts, themes and
shaders must load, Python runs in one namespace, and shell blocks run line by line.
"""

import json
import os
import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import yaml

ROOT = Path(__file__).parents[1]
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
NAME = re.compile(r"(?:#|//) ([\w/.-]+\.(?:ya?ml|py|frag|po|fnt))\n")
# Files that mean nothing alone. A later block of the page uses each.
PARTIAL = re.compile(r"(.*/)?locales/.*|my_mod/.*|sample\.yaml")
# Pages that open a starter's screens without its program.
WITHOUT_ACTIONS = ("shipping.md",)
# Lines that are not run here: they install, build, or are the project's own slow checks.
SET_UP = ("pip ", "python3 ", "pyinstaller ", "source ", "python tools/", "GROVE_TEST_EXAMPLES=")


class Block(NamedTuple):
    language: str
    text: str
    line: int

    @property
    def name(self):
        match = NAME.match(self.text)
        return match and match[1]


def blocks(page):
    text = page.read_text(encoding="utf-8")
    for match in FENCE.finditer(text):
        yield Block(match[1], match[2], text.count("\n", 0, match.start()) + 1)


def draw_art():
    from PIL import Image

    Path("art").mkdir()
    for name, size in {"portrait": (96, 96), "frame": (24, 24), "sheet": (64, 16)}.items():
        Image.new("RGBA", size, "teal").save(f"art/{name}.png")
    frames = {name: {"frame": {"x": 0, "y": 0, "w": 16, "h": 16}} for name in ("sword", "shield")}
    meta = {"image": "sheet.png", "frameTags": [{"name": "swap", "from": 0, "to": 1}]}
    Path("art/items.json").write_text(json.dumps({"frames": frames, "meta": meta}))


def replace_windows():
    """An App draws with no display, and `run` returns after a few frames."""
    from grove_ui import App

    open_app = App.__init__

    def open_headless(self, path=None, config=None, headless=True, **options):
        open_app(self, path, config, True, **options)

    def run(self):
        for _ in range(3):
            self.step()
        assert not self.ui.errors, self.ui.errors
        self.close()

    App.__init__, App.run = open_headless, run


def grove_ui(*arguments):
    from grove_ui.cli import main

    assert main(arguments) == 0, f"grove-ui {shlex.join(arguments)} failed"


def run_shell(line):
    if not line or line.startswith(SET_UP):
        return
    match shlex.split(line, comments=True):
        case ["grove-ui", *arguments]:
            grove_ui(*arguments)
        case ["cd", folder]:
            os.chdir(folder)
        case ["mkdir", "-p", folder]:
            Path(folder).mkdir(parents=True, exist_ok=True)
        case ["python", program]:
            runpy.run_path(program, run_name="__main__")
        case ["pytest", *arguments]:
            subprocess.run([sys.executable, "-m", "pytest", *arguments], check=True)
        case _:
            raise AssertionError(f"cannot run: {line}")


def follow(block, page, namespace):
    if block.language == "py":  # an excerpt from a program that has tests of its own
        source = [line.strip() for line in (ROOT / block.name).read_text().splitlines()]
        remaining = iter(source)
        excerpt = [line.strip() for line in block.text.splitlines()[1:] if line.strip()]
        assert all(line in remaining for line in excerpt if line != "..."), "not an excerpt"
        return
    path = Path(block.name or f"example.{block.language}")
    if block.name or block.language in ("yaml", "json"):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(block.text, encoding="utf-8")
    if block.language in ("yaml", "json") and not PARTIAL.fullmatch(path.as_posix()):
        grove_ui("check", str(path))
        if "root" in yaml.safe_load(block.text):
            from grove_ui import load

            with load(path) as ui:
                ui.update(1)
    elif block.language == "python" and not path.name.startswith("test_"):
        namespace["__file__"] = str(path.absolute())
        exec(compile("\n" * block.line + block.text, page, "exec"), namespace)
    elif block.language == "glsl":
        from grove_ui import App

        Path("shaded.yaml").write_text(f"root: {{type: panel, background: red, shader: {path}}}")
        App("shaded.yaml").run()
    elif block.language == "sh":
        for line in block.text.splitlines():
            run_shell(line)
    else:
        assert block.language in ("yaml", "json", "python", "text", "po", "fnt"), "unknown language"


def main(page):
    sys.path.insert(0, str(Path.cwd()))  # as for a reader's script in this folder
    draw_art()
    replace_windows()
    namespace = {"__name__": "__main__"}
    problems = {}  # of each UI, as the last block that had it left it
    for block in blocks(page):
        print(f"{page}:{block.line}", flush=True)
        follow(block, page, namespace)
        ui = namespace.get("ui") or getattr(namespace.get("app"), "ui", None)
        if ui and block.language == "python" and page.name not in WITHOUT_ACTIONS:
            problems[ui] = ui.check()
    assert not any(problems.values()), "\n".join(str(p) for each in problems.values() for p in each)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
