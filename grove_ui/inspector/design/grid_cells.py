"""The cells of a grid as it was laid out, and the keys that pin a widget to one."""

from __future__ import annotations

import re
from itertools import islice, product
from typing import TYPE_CHECKING, Any, NamedTuple

from grove_ui.core import geometry
from grove_ui.core.geometry import Rect
from grove_ui.layout.grid import GRID
from grove_ui.layout.sizing import arrange_in

if TYPE_CHECKING:
    from grove_ui.core.tree import Element
    from grove_ui.inspector.written import WrittenWidget

_LINES = ("grid_column", "grid_row")
_MOST_CELLS = 150


class GridCell(NamedTuple):
    column: int  # as a file counts them, from 1
    row: int
    area: str | None  # its name in `grid_template_areas`
    box: Rect

    def keys_for(self, node: dict[str, Any]) -> dict[str, Any]:
        """What puts a widget here. One that spans several tracks goes on doing so."""
        if self.area:
            return {**dict.fromkeys(_LINES), "grid_area": self.area}
        keys: dict[str, Any] = {"grid_area": None}
        for name, line in zip(_LINES, self[:2], strict=True):
            span = re.search(r"span \d+", str(node.get(name)))
            keys[name] = f"{line} / {span.group()}" if span else line
        return keys


def cells_of(grid: Element) -> list[GridCell]:
    """The first of them; none for a widget that is no grid."""
    corner, node = geometry.bounds(grid), grid.layout_node
    if grid.computed.get("display") != "grid" or node.frame is None:
        return []
    columns, rows = arrange_in(node, GRID, node.frame).areas
    areas = grid.computed.get("grid_template_areas")
    names = {
        (x, y): name
        for y, row in enumerate(areas.value if areas else ())
        for x, name in enumerate(row)
    }
    places = product(
        range(rows.before, len(rows.tracks)), range(columns.before, len(columns.tracks))
    )
    cells = []
    for down, across in islice(places, _MOST_CELLS):
        (x, width), (y, height) = columns.box(across, across + 1), rows.box(down, down + 1)
        column, row = across - columns.before, down - rows.before
        name, box = names.get((column, row), "."), Rect(corner.x + x, corner.y + y, width, height)
        cells.append(GridCell(column + 1, row + 1, None if name.startswith(".") else name, box))
    return cells


def cell_of(widget: WrittenWidget) -> dict[str, Any]:
    """The keys that pin it to a cell. A bare span pins nothing."""
    keys = {key: widget.node[key] for key in ("grid_area", *_LINES) if key in widget.node}
    return keys if any(not str(raw).startswith("span") for raw in keys.values()) else {}
