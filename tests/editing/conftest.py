from pathlib import Path

import pytest

from grove_ui.assist.project import Project

FILES = {
    "ui/theme.yaml": """\
tokens:
  gold: "#ffd700"
  coin: $gold
styles:
  card.big: {border: 1px solid $gold}
""",
    "ui/parts.yaml": """\
components:
  card:
    doc: A framed box.
    props:
      heading: {default: "", doc: Its first line.}
    events: [pick]
    root:
      type: panel
      background: $gold
      children:
        - {type: text, id: label, part: head, text: "${heading}"}
        - {type: slot, name: foot}
""",
    "ui/hud.yaml": """\
theme: theme.yaml
import: parts.yaml
state:
  score: 0
  player: {name: Ada, level: 3}
  items: [{name: Rope, count: 2}]
styles:
  "#go:hover, .warn": {color: $coin}
root:
  type: panel
  children:
    - {type: card, id: first, heading: Hello, focus_down: go}
    - type: button
      id: go
      text: Costs $gold, ${player.name}
      on_click: save
""",
    "ui/shop.json": """\
{"theme": "theme.yaml", "import": ["parts.yaml"],
 "root": {"type": "card", "id": "label", "color": "$gold"}}
""",
    "ui/other.yaml": """\
components:
  card: {root: {type: panel}}
root: {type: card, id: go}
""",
    "ui/art/hero.png": "",
    "ui/art/notes.txt": "",
    "main.py": """\
import grove_ui

ui = grove_ui.load("ui/hud.yaml")
ui["go"].focus()


@ui.on("save")
def save():
    \"\"\"Write the game to disk.\"\"\"
""",
}


class Folder:
    """A small game's files. In the text given to it, `‸` marks the caret."""

    def __init__(self, root):
        self.root = root
        for name, text in FILES.items():
            self.save(name, text)
        self.project = Project([str(root)])

    def path(self, name):
        return str(self.root / name)

    def save(self, name, text):
        Path(self.path(name)).parent.mkdir(parents=True, exist_ok=True)
        Path(self.path(name)).write_text(text, encoding="utf-8", newline="")

    def type(self, name, text):
        """Put text in a buffer. Gives the arguments of a question about the caret."""
        self.project.write(self.path(name), text.replace("‸", ""))
        return self.project, self.path(name), text.find("‸")

    def at(self, name, marked):
        """The same for a file's own text, with the caret where some of it is marked."""
        text = self.project.file(self.path(name)).text
        assert marked.replace("‸", "") in text
        return self.type(name, text.replace(marked.replace("‸", ""), marked, 1))

    def after(self, name, more):
        return self.type(name, FILES[name] + more)

    def shown(self, span):
        path, start, end = span
        file = self.project.file(path)
        return f"{Path(path).name}:{file.lines.line_column(start)[0] + 1}:{file.text[start:end]}"


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path)
