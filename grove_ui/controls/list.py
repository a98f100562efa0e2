"""The `list` control."""

from __future__ import annotations

from typing import Any

from grove_ui.controls.arranging import pixels
from grove_ui.controls.selectable import Selectable
from grove_ui.core.prop import Prop
from grove_ui.style.kinds import Kind, choice, integer

_MOST_COLUMNS = 1000
_COUNT = integer(1, _MOST_COLUMNS)


def _columns(raw: Any, folder: str) -> Any:
    return raw if raw == "auto" else _COUNT.parse(raw, folder)


class List(Selectable):
    """Repeats its one child, which has a `for`, and builds only the rows that are in view."""

    type = "list"
    aria_role = "list"

    orientation = Prop(choice("vertical", "horizontal"), "vertical", "The way that rows follow.")
    columns = Prop(
        Kind("integer | auto", _columns, {"anyOf": [_COUNT.schema, {"const": "auto"}]}),
        1,
        "Rows side by side, for a grid. `auto` goes by their `width` or `min_width`.",
    )

    def arrange(self) -> None:
        axis = int(self.orientation == "vertical")
        if axis != self._axis:
            self._axis, self._is_calibrated = axis, False
        self.set_state("grid", self.columns != 1)
        super().arrange()

    def cells_across(self, room: float, gap: float) -> tuple[int, float]:
        count = self.columns
        if count == "auto":
            count, name = 1, "width" if self._axis else "height"
            if self._rows is not None and self._rows.rows:
                own = self._rows.rows[0].computed
                least = pixels(own.get(name), room) or pixels(own.get(f"min_{name}"), room)
                if least:
                    count = max(1, min(int((room + gap) / (least + gap) + 1e-6), _MOST_COLUMNS))
        return count, max(0.0, (room + gap) / count - gap)
