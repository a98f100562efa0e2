"""Opens files in an editor that has no program, and starts new ones from templates."""

from __future__ import annotations

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from grove_ui import stock
from grove_ui.document.atomic import replacing
from grove_ui.document.reading import FILE_SUFFIXES, decode, read
from grove_ui.errors import LayoutError
from grove_ui.inspector.design.component_sheet import component_sheet
from grove_ui.live import LiveFile

if TYPE_CHECKING:
    from collections.abc import Callable

    from grove_ui.inspector.design.thumbnails import Thumbnails
    from grove_ui.inspector.preview import Preview
    from grove_ui.inspector.workbench import Workbench

_FOLDER = stock.folder("layouts") / "inspector" / "design" / "templates"
_TITLES = {"empty": "Empty", "menu": "Main menu", "hud": "HUD", "settings": "Settings"}
_PICTURE, _PICTURED_WIDTH = (144, 90), 720


@dataclass(eq=False)
class ScreenTemplate:
    name: str
    title: str
    picture: Any = None


class FileOpening:
    def __init__(self, bench: Workbench, preview: Preview, thumbnails: Thumbnails) -> None:
        self._bench, self._preview, self._thumbnails = bench, preview, thumbnails
        self.listeners: list[Callable[[Path], object]] = []  # told of each file that opens
        self._templates = [ScreenTemplate(*each) for each in _TITLES.items()]
        self._folder = Path.cwd()
        bench.show(templates=self._templates)
        bench.on(new_file=self._offer_templates, create_file=self._create, open_path=self.open)
        bench.on(open_file=lambda: bench.panel["file_chooser"].show())

    def open(self, path: Path | None) -> None:
        """A file that is missing or blank is started from a template."""
        assets = self._bench.ui.tree.assets
        path = path and Path(assets.locate(assets.resolve(path)))
        if path is None or _is_blank(path):
            self._offer_templates(path)
            return
        ui, self._folder, self._bench.panel.state.starting = self._bench.ui, path.parent, False
        for name in list(ui.tree.reactor.scope.names):
            del ui.state[name]
        self._preview.set_theme(None)
        self._preview.set_locale(None)
        ui.tree.reactor.translator.forget()
        layout = component_sheet(assets.resolve(path), assets) or path
        ui.tree.service(LiveFile).load(layout, keep_state=True, tolerant=True)
        self._bench.show(folder=str(self._folder), file_name=path.name)
        for listener in self.listeners:
            listener(path)

    def draw_one(self) -> bool:
        """Draw a template's picture, if one is wanted."""
        missing = next((each for each in self._templates if each.picture is None), None)
        if missing is None or not self._bench.panel.state["starting"]:
            return False
        path = str(_FOLDER / f"{missing.name}.yaml")
        missing.picture = self._thumbnails.of_screen(path, _PICTURE, _PICTURED_WIDTH)
        return True

    def _offer_templates(self, path: Path | None = None) -> None:
        if path is not None:
            self._folder = path.parent
        names = (f"screen{number or ''}.yaml" for number in (0, *range(2, 1000)))
        free = next((name for name in names if not (self._folder / name).exists()), "")
        state = self._bench.panel.state
        state.new_name, state.starting = path.name if path else free, True
        self._bench.say("")

    def _create(self, template: str, name: str) -> None:
        path = self._folder / name.strip()
        if path.suffix.lower() not in FILE_SUFFIXES:
            path = Path(f"{path}.yaml")
        model = _FOLDER / f"{template}.yaml"
        content = model.read_bytes()
        if path.suffix.lower() == ".json":
            data = read(str(model), self._bench.panel.tree.assets).data
            content = f"{json.dumps(data, indent=2)}\n".encode()
        try:
            if not name.strip() or not _is_blank(path):
                raise ValueError(
                    f"{path.name} is there already" if name.strip() else "it needs a name"
                )
            with replacing(path) as file:
                file.write(content)
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            self._bench.say(f"Cannot start the file: {reason}", is_failure=True)
            return
        self.open(path)
        self._bench.say(f"Started {path.name}. Each edit is saved as you make it")


def _is_blank(path: Path) -> bool:
    try:
        return path.stat().st_size < 1024 and not decode(path.read_bytes(), path.name).strip()
    except (OSError, LayoutError):
        return not os.path.lexists(path)
