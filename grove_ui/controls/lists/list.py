"""The `list` control."""

from __future__ import annotations

from typing import Any

from grove_ui import Prop, kinds
from grove_ui.authoring import (
    computed_style,
    pixels,
)
from grove_ui.authoring.rows import Row
from grove_ui.controls.lists.reorderable import Renamable

_MOST_COLUMNS = 1000
_COUNT = kinds.integer(1, _MOST_COLUMNS)


def _columns(raw: Any, folder: str) -> Any:
    return raw if raw == "auto" else _COUNT.parse(raw, folder)


class List(Renamable):
    """Repeats its one child, which has a `for`, and builds only the rows that are in view."""

    type = "list"
    aria_role = "list"

    orientation = Prop(
        kinds.choice("vertical", "horizontal"), "vertical", "The way that rows follow."
    )
    columns = Prop(
        kinds.Kind("integer | auto", _columns, {"anyOf": [_COUNT.schema, {"const": "auto"}]}),
        1,
        "Rows side by side, for a grid. `auto` goes by their `width` or `min_width`.",
    )

    _asked_breadth: object = None  # by the rows, when `auto` columns were last counted

    @property
    def main_axis(self) -> int:
        return int(self.orientation == "vertical")

    def arrange(self) -> None:
        self.usual_selection = "single" if self.can_change else "none"
        self.set_state("grid", self.columns != 1)
        super().arrange()

    def _breadth_of(self, row: Row) -> tuple[Any, Any]:
        """The size that a row asks for across a line, and its least."""
        own, name = computed_style(row.widget), "width" if self.main_axis else "height"
        return own.get(name), own.get(f"min_{name}")

    def measure_content(self) -> None:
        rows = self.built_rows if self.columns == "auto" else ()
        # Rows that differ would have the columns change as they scroll by.
        is_new = rows and (now := self._breadth_of(rows[0])) != self._asked_breadth
        if is_new and all(self._breadth_of(row) == now for row in rows):
            self._asked_breadth = now
            self.request_arrange()
        super().measure_content()

    def cells_across(self, room: float, gap: float) -> tuple[int, float]:
        count = self.columns
        if count == "auto":
            count = 1
            if self.built_rows:
                self._asked_breadth = size, least = self._breadth_of(self.built_rows[0])
                if least := pixels(size, room) or pixels(least, room):
                    count = max(1, min(int((room + gap) / (least + gap) + 1e-6), _MOST_COLUMNS))
        self.line_length = count
        return count, max(0.0, (room + gap) / count - gap)
