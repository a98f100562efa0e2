"""How rows lie inside one another, as moving and renaming need to know it."""

from collections.abc import Sequence
from typing import Any

from grove_ui.authoring.rows import Virtual


class Nesting:
    """This base is for rows that do not nest. A *gap* has the index of the row that follows it."""

    def __init__(self, control: Virtual) -> None:
        self.control = control

    def depth_of(self, row: int) -> int:
        return 0

    def end_of(self, row: int) -> int:
        """The gap after a row and all that shows inside it."""
        return row + 1

    def position(self, gap: int, depth: int) -> tuple[tuple[Any, ...], int]:
        """The items that a gap lies inside, from the outermost, and its index in the last."""
        return (), gap

    def can_hold(self, item: Any) -> bool:
        """Whether rows can be dropped into an item."""
        return False

    def inside(self, parent: Any) -> Sequence[Any]:
        """The items directly in another or, for None, at the top."""
        return self.control.items

    def rows_at(self, parent: Any, index: int, count: int) -> Sequence[int]:
        """The rows of some siblings, or none if they are hidden."""
        return range(index, index + count)
