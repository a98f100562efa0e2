"""An editor for a game's items, kept in a JSON file. The window's content is in ui/."""

import json
import sys
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated, Literal

import grove_ui
from grove_ui import Hint

UI = Path(__file__).parent / "ui"
FILTERS = {"Items": "*.json"}


@dataclass(eq=False)
class Item:
    """The form makes an editor for each field, from its annotation."""

    name: Annotated[str, Hint(min_length=1)] = "New item"
    kind: Literal["Weapon", "Armour", "Tool", "Food"] = "Tool"
    price: Annotated[int, Hint(min=0, unit="gold")] = 0
    rare: bool = False
    notes: Annotated[str, Hint(editor="text_area")] = ""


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

    def __init__(self, app):
        self._app = app
        self._history = app.ui.history
        self._show(samples(), None)

    def _show(self, items, file):
        self.items, self._file = items, file
        self.chosen = items[0] if items else None
        self._history.clear()

    @property
    def name(self):
        return self._file.name if self._file else "Untitled"

    @property
    def is_modified(self):
        return self._history.is_modified

    def command(self, name):
        """A choice from the menu bar: one of the methods below."""
        return getattr(self, name)()

    # The form's edits can be undone as they are. Others go through `history.assign`.

    def add(self):
        item = Item()
        self._change("Add an item", [*self.items, item], item)
        self._app.ui.state.search = ""

    def delete(self):
        self._change("Delete", [item for item in self.items if item is not self.chosen], None)

    def _change(self, label, items, chosen):
        with self._history.group(label):
            self._history.assign(self, "items", items)
            self._history.assign(self, "chosen", chosen)

    def undo(self):
        self._history.undo()

    def redo(self):
        self._history.redo()

    # Files.

    def load(self, file):
        try:
            self._show([Item(**fields) for fields in json.loads(file.read_bytes())], file)
        except (OSError, TypeError, ValueError) as error:
            self._app.ui.toast(f"Cannot open {file.name}: {error}", tone="danger", duration=0)

    async def open(self, file=None):
        if await self.may_leave() and (file := file or await self._app.ask_open(filters=FILTERS)):
            self.load(file)

    async def save(self):
        """Returns whether the items are saved."""
        return self._write(self._file) if self._file else await self.save_as()

    async def save_as(self):
        file = await self._app.ask_save(start=self._file or "items.json", filters=FILTERS)
        return file is not None and self._write(file)

    def _write(self, file):
        draft = file.with_name(file.name + ".saving")  # a full disk must not ruin the last save
        try:
            draft.write_text(json.dumps([asdict(item) for item in self.items], indent=2))
            draft.replace(file)
        except OSError as error:
            self._app.ui.toast(f"Cannot save {file.name}: {error.strerror}", tone="danger")
            return False
        self._file = file
        self._history.mark_saved()
        return True

    async def may_leave(self):
        """Asks about any unsaved work. False if the user would rather stay."""
        if not self.is_modified:
            return True
        text = f"{self.name} has changes that will otherwise be lost."
        choice = await self._app.ask("Save your changes?", text, ["Discard", "Save"])
        return choice == "Discard" or (choice == "Save" and await self.save())

    def quit(self):
        self._app.request_close()


def make_app(**options):
    config = {"window": {"title": "Item editor", "width": 960, "height": 600}}
    app = grove_ui.App(None, config, **options)
    app.ui.state.editor = editor = Editor(app)
    app.ui.bind(editor)
    app.on_close_request(editor.may_leave)
    app.on_file_drop(lambda event: editor.open(event.value[0]))
    app.load(UI / "main.yaml")
    return app


if __name__ == "__main__":
    app = make_app()
    app.persist("item-editor", "layout")
    if len(sys.argv) > 1:
        app.ui.state.editor.load(Path(sys.argv[1]))
    app.run()
