"""Joins a UI to the workspace in which its files are edited."""

from __future__ import annotations

import weakref
from functools import partial
from typing import TYPE_CHECKING

from grove_ui.document.workspace import Workspace
from grove_ui.errors import LayoutError
from grove_ui.live import LiveFile

if TYPE_CHECKING:
    from grove_ui.core.tree import Tree
    from grove_ui.ui import UI


class _OpenFiles:
    """A service of the tree, so that what can be undone outlasts the inspector."""

    def __init__(self, tree: Tree) -> None:
        self.workspace: Workspace | None = None


def workspace_of(ui: UI) -> Workspace:
    """Each of its steps reloads the UI, and is refused if the layout would no longer load."""
    files = ui.tree.service(_OpenFiles)
    if files.workspace is None:
        files.workspace = Workspace(ui.tree.assets, partial(_reload, weakref.proxy(ui)))
    return files.workspace


def _reload(ui: UI) -> None:
    if not ui.reload():
        raise LayoutError(ui.tree.service(LiveFile).errors)
