"""Finds the images of the project that a screen is in."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from grove_ui.style.backgrounds import IMAGE_SUFFIXES

if TYPE_CHECKING:
    from grove_ui.core.tree import Tree

_MOST_IMAGES, _MOST_FOLDERS = 2000, 200
_PASSED_OVER = ("__pycache__", "build", "dist", "node_modules", "venv")


def images_of(tree: Tree) -> list[Path]:
    """Those under the layout's folder, and under an `assets` folder beside that."""
    home, found = _home(tree), []
    folders = list(dict.fromkeys([home, home.parent / "assets"]))
    for folder in folders:
        for name in tree.assets.listdir(str(folder)):
            if name.lower().endswith(IMAGE_SUFFIXES):
                found.append(folder / name)
            elif "." not in name and name not in _PASSED_OVER and len(folders) < _MOST_FOLDERS:
                folders.append(folder / name)
    return found[:_MOST_IMAGES]


def sample_images(tree: Tree) -> list[str]:
    """Their paths as the layout would write them. The smallest, likely to be icons, are first."""
    paths = sorted(images_of(tree), key=lambda path: (tree.assets.peek(str(path)) or (0,))[-1])
    return [written_path(path, _home(tree)) for path in paths]


def written_path(path: Path | str, folder: Path | str) -> str:
    return Path(os.path.relpath(path, folder)).as_posix()


def _home(tree: Tree) -> Path:
    return Path(next((each.folder for each in tree.document.sources[::-1] if each.content), "."))
