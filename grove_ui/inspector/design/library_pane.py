"""The library: stock widgets, the project's components and images, and icons, to drag in."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from grove_ui import stock
from grove_ui.core.registry import TYPES
from grove_ui.document.assets import Assets
from grove_ui.document.reading import read
from grove_ui.inspector.design.project_images import images_of
from grove_ui.inspector.design.sample_shapes import sample_props
from grove_ui.templates.model import SLOT
from grove_ui.text.icons import icon_names

if TYPE_CHECKING:
    from grove_ui.inspector.design.canvas_drags import CanvasTools
    from grove_ui.inspector.design.thumbnails import Thumbnails

_PICTURE = 76, 50
_IMAGE_SHOWN = {"width": 66, "height": 40}


@dataclass(eq=False)
class LibraryEntry:
    title: str
    node: dict[str, Any]  # what is written
    icon: str = "box"  # shown until it has a picture
    specimen: dict[str, Any] | None = None  # what its picture shows
    hint: str = ""
    picture: Any = None
    kind = "widget"  # for what `accepts` a drop

    @property
    def has_picture(self) -> bool:
        return self.picture is not None


class LibraryPane:
    def __init__(self, tools: CanvasTools, thumbnails: Thumbnails) -> None:
        self._tools, self._bench, self._thumbnails = tools, tools.bench, thumbnails
        path = stock.folder("layouts") / "inspector" / "design" / "catalogue.yaml"
        self._stock = [*_stock_entries(read(str(path), Assets()).data["state"]["widgets"])]
        self.icons = {entry.node["type"]: entry.icon for entry in reversed(self._stock)}
        self.icons["image"] = "image"
        self._own: dict[str, LibraryEntry] = {}  # components and images, by all that they show
        self._drawn: set[LibraryEntry] = set()
        self._look: object = None  # what the pictures were drawn with
        self._listed_for: object = None
        self._bench.on(library_add=self._add)

    def refresh(self) -> None:
        bench, tree = self._bench, self._bench.ui.tree
        if self._look != (look := (tree.theme, tree.document.sheet, bench.panel.scale)):
            self._look = look
            self._drawn.clear()
        shelf, words = bench.panel.state["shelf"], bench.panel.state["sought"].lower().split()
        if self._listed_for == (now := (shelf, words, shelf != "widgets" and tree.document)):
            return
        self._listed_for = now
        if shelf == "project":
            entries = [*self._components(), *self._images()]
        else:
            entries = self._icons if shelf == "icons" else self._stock
        found = (
            entry
            for entry in entries
            if all(word in f"{entry.title} {entry.node['type']}".lower() for word in words)
        )
        bench.show(entries=sorted(found, key=lambda entry: [entry.title.lower()] != words))

    def draw_one(self) -> bool:
        """Draw the first picture that is in view and missing. False if there is none."""
        if not self._bench.is_showing("library"):
            return False
        tiles = self._bench.find("tiles")
        places = (tiles.index_of(tile) for tile in tiles.children)
        for entry in [tiles.items[at] for at in places if at is not None]:
            if entry.specimen and entry not in self._drawn:
                self._drawn.add(entry)
                entry.picture = self._thumbnails.of_widget(entry.specimen, _PICTURE)
                return True
        return False

    def _add(self, entry: LibraryEntry) -> None:
        if place := self._tools.edits.beside_selection():
            self._tools.edits.insert(place, entry.node)

    @cached_property
    def _icons(self) -> list[LibraryEntry]:
        return [
            LibraryEntry(name, {"type": "icon", "name": name}, name, hint=name)
            for name in icon_names()
        ]

    def _components(self) -> Iterator[LibraryEntry]:
        document = self._bench.ui.tree.document
        for name in sorted(document.own_types):
            declared = document.declarations[name]
            node = {"type": name, **sample_props(document, name)}
            hint = declared.doc or f"A component of {Path(declared.source.name).name}"
            entry = LibraryEntry(name, node, "component", node, hint)
            yield self._own.setdefault(f"{name} {declared.node}", entry)

    def _images(self) -> Iterator[LibraryEntry]:
        assets = self._bench.ui.tree.assets
        for path in images_of(self._bench.ui.tree):
            node = {"type": "image", "src": str(path)}
            specimen = node | _IMAGE_SHOWN | {"src": assets.locate(str(path))}
            entry = LibraryEntry(path.stem, node, "image", specimen, path.name)
            yield self._own.setdefault(f"{path} {assets.peek(str(path))}", entry)


def _stock_entries(listed: list[dict[str, Any]]) -> Iterator[LibraryEntry]:
    """The catalogue's, and then the types that the program has registered."""
    for each in listed:
        node, shown = each["node"], each.get("shown", {})
        specimen = None if shown is None else shown if "type" in shown else node | shown
        if node["type"] in TYPES or node["type"] == SLOT:
            yield LibraryEntry(each["title"], node, each["icon"], specimen, each["hint"])
    for name in TYPES.registered:
        hint = TYPES[name].doc.strip().partition("\n")[0]
        yield LibraryEntry(name, {"type": name}, "puzzle", {"type": name}, hint)
