"""A screen for a file that has none: one of each of its components."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from grove_ui.checking.analysis import unwatched
from grove_ui.core.registry import TYPES
from grove_ui.document.reading import FILE_SUFFIXES, read
from grove_ui.document.wording import from_python
from grove_ui.errors import LayoutError
from grove_ui.inspector.design.sample_shapes import sample_props
from grove_ui.templates.compiler import compile_file

if TYPE_CHECKING:
    from grove_ui.document.assets import Assets
    from grove_ui.document.source import Source
    from grove_ui.templates.model import Document

_SHEET = {"type": "scroll", "padding": 32, "gap": 24}
_MOST_TRIED = 50


def component_sheet(path: str, assets: Assets) -> Source | None:
    """None if the file is a screen, or cannot be read."""
    assets, folder = unwatched(assets), str(Path(path).parent)
    data = _data_of(path, assets)
    if "root" in data or "components" not in data:
        return None
    document = _importing_screen(path, assets)
    try:
        document = document or compile_file(path, assets, TYPES, screen=False)
    except LayoutError:
        return from_python({"import": path, "root": _SHEET}, folder)  # to list the mistakes
    own = (name for name, each in document.declarations.items() if each.source.path == path)
    children = [{"type": name, **sample_props(document, name)} for name in own]
    screen = document.sources[-1].data
    layout = {key: screen[key] for key in ("theme", "state") if key in screen}
    layout |= {"import": document.path, "root": _SHEET | {"children": children}}
    return from_python(layout, folder)


def _importing_screen(path: str, assets: Assets) -> Document | None:
    """One in the same folder. The file may rely on its theme, its state and its other imports."""
    folder = Path(path).parent
    names = (n for n in assets.listdir(str(folder)) if n.lower().endswith(FILE_SUFFIXES))
    for other in [str(folder / name) for name in names][:_MOST_TRIED]:
        with suppress(LayoutError):
            if {"root", "import"} <= _data_of(other, assets).keys():
                document = compile_file(other, assets, TYPES)
                if any(source.path == path for source in document.sources):
                    return document
    return None


def _data_of(path: str, assets: Assets) -> dict[str, Any]:
    try:
        data = read(path, assets).data
    except LayoutError:
        return {}
    return data if isinstance(data, dict) else {}
