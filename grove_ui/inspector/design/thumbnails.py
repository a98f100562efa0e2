"""Small pictures of widgets and screens, drawn by the real renderer in the page's theme."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from grove_ui.core import geometry
from grove_ui.errors import LayoutError
from grove_ui.inspector.design import rectangles
from grove_ui.live import LiveFile
from grove_ui.render.targets import MemoryTarget
from grove_ui.ui import UI

if TYPE_CHECKING:
    from grove_ui.inspector.workbench import Workbench
    from grove_ui.scene.atlas import Pixels

_ROOM = 720, 460  # in which a widget is measured
_MAT = 10
_STAGE = {"type": "panel", "align_items": "center", "justify_content": "center"}


class Thumbnails:
    """Drawing needs the window's context to be current."""

    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._stage: UI | None = None
        self._staged_for: object = None

    def of_widget(self, node: Mapping[str, Any], size: tuple[int, int]) -> Pixels | None:
        """None if it cannot be shown."""
        try:
            stage = self._current_stage()
            holder = {"type": "panel", "flex_shrink": 0, "children": [dict(node)]}
            widget = stage.root.add(stage.create(holder))
        except (LayoutError, ValueError):
            return None
        stage.resize(*_ROOM, 1)
        widget.set(width=_ROOM[0], height=_ROOM[1])
        if all(child.rect.height < _ROOM[1] for child in widget.children):  # or it is a whole page
            widget.set(width=None, height=None)
        boxes = [widget.bounds, *map(geometry.bounds, stage.tree.layers)]
        _, _, width, height = rectangles.around(boxes)
        scale = min(1, (size[0] - _MAT) / max(1, width), (size[1] - _MAT) / max(1, height))
        picture = self._draw(stage, size, max(scale, 0.05))
        widget.remove()
        return picture

    def of_screen(self, path: str, size: tuple[int, int], width: float) -> Pixels:
        with UI(path) as screen:
            return self._draw(screen, size, size[0] / width)

    def close(self) -> None:
        if self._stage is not None:
            self._stage.close()
        self._stage = self._staged_for = None

    def _current_stage(self) -> UI:
        """A screen that has the page's theme, components, styles and data, and nothing on it."""
        tree = self._bench.ui.tree
        if self._stage is None or self._staged_for != (tree.document, tree.theme):
            self.close()
            stage = self._stage = UI(state={**tree.reactor.scope.names})
            stage.reduced_motion = True
            stage.tree.reactor.functions.update(tree.reactor.functions)
            stage.tree.service(LiveFile).chosen_theme = tree.theme
            files = [source.name for source in tree.document.sources if source.content]
            stage.load({"import": files, "root": _STAGE})
            self._staged_for = tree.document, tree.theme
        return self._stage

    def _draw(self, ui: UI, size: tuple[int, int], scale: float) -> Pixels:
        ui.resize(size[0] / scale, size[1] / scale, scale * self._bench.panel.scale)
        target = MemoryTarget(ui.tree.theme.tokens.color("background"))
        ui.wait_for_pictures()
        ui.draw(target)
        target.close()
        return target.pixels
