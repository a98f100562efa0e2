"""An editor for a game's items, kept in a JSON file. The window's content is in ui/."""

import json
import sys
from dataclasses import asdict, dataclass
from pathlib import Path

import grove_ui

UI = Path(__file__).parent / "ui"


@dataclass(eq=False)
class Item:
    name: str = "New item"
    kind: str = "Tool"
    price: int = 0
    rare: bool = False
    notes: str = ""


def samples():
    return [
        Item("Ash bow", "Weapon", 120, notes="Strung with nettle fibre. Keep it out of the rain."),
        Item("Ember blade", "Weapon", 2400, rare=True, notes="Warm to the touch."),
        Item("Oak shield", "Armour", 85),
        Item("Moonlit cloak", "Armour", 1350, rare=True),
        Item("Lantern", "Tool", 18),
        Item("Rope", "Tool", 4),
        Item("Acorn bread", "Food", 2),
    ]


class Editor:
    """Layouts read its fields, and each public method is an action that they can call."""

    def __init__(self, ui, file):
        self._ui = ui
        self._file = file
        self.name = file.name
        if file.exists():
            self.items = [Item(**fields) for fields in json.loads(file.read_bytes())]
        else:
            self.items = samples()
        self.chosen = self.items[0] if self.items else None

    def add(self):
        self.chosen = Item()
        self.items.append(self.chosen)
        self._ui.state.search = ""

    def delete(self):
        item, place = self.chosen, self.items.index(self.chosen)
        del self.items[place]
        self.chosen = None
        self._ui.toast(
            f"Deleted {item.name}", action="Undo", on_action=lambda: self.items.insert(place, item)
        )

    def save(self):
        try:
            self._file.write_text(json.dumps([asdict(item) for item in self.items], indent=2))
        except OSError as error:
            self._ui.toast(f"Cannot save {self.name}: {error.strerror}", tone="danger")
        else:
            self._ui.toast(f"Saved {self.name}", tone="success")


def attach(ui, file):
    ui.state.editor = editor = Editor(ui, file)
    ui.bind(editor)
    return ui


if __name__ == "__main__":
    file = Path(sys.argv[1] if len(sys.argv) > 1 else "items.json")
    app = grove_ui.App(config={"window": {"title": "Item editor", "width": 960, "height": 600}})
    try:
        attach(app.ui, file)
    except (OSError, TypeError, ValueError) as error:
        app.close()
        sys.exit(f"Cannot open {file}: {error}")
    app.load(UI / "main.yaml")
    app.run()
