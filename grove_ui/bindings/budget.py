"""What the layouts of one program may use between them, however many screens they open."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from grove_ui.bindings.values import ExpressionError

HANDLER_DEPTH = 48  # handlers that set each other off, through topics or events
HANDLER_RUNS = 10_000  # that are set off so, in one frame
SLOW_ACTION = HANDLER_RUNS // 8  # the cost of opening a screen, or of restyling all of them
SMALL_ACTION = HANDLER_RUNS // 500  # the cost of a toast or a sound
HELD_ITEMS = 20_000_000  # in all the values that layouts have made, and that are still held
_SMALL = 100  # items in a value that is not worth counting


class SharedBudget:
    """UIs that share their state share this too, so a mod gains nothing by spreading out."""

    def __init__(self) -> None:
        self.widgets = 0  # mounted
        self._depth = 0
        self._runs = 0
        self.held: dict[Hashable, int] = {}  # the size of each large value, by what holds it
        self._held_items = 0

    def begin_frame(self) -> None:
        if not self._depth:
            self._runs = 0

    @property
    def is_in_handler(self) -> bool:
        return self._depth > 0

    def spend(self, runs: int) -> None:
        """Count work as so many handlers. Raises ExpressionError once there were too many."""
        self._runs += runs
        if self._runs > HANDLER_RUNS:
            raise ExpressionError(
                f"handlers did more in one frame than the limit of {HANDLER_RUNS:,} runs allows;"
                " do they set each other off without end?"
            )

    def hold(self, holder: Hashable, items: int) -> None:
        """Count a value in place of the holder's last. Raises ExpressionError past the limit."""
        items *= items > _SMALL
        total = self._held_items + items - self.held.get(holder, 0)
        if total > HELD_ITEMS:
            raise ExpressionError(
                f"together, the values that the layouts make hold more than {HELD_ITEMS:,} items;"
                " keep that data in Python"
            )
        self._held_items = total
        if items:
            self.held[holder] = items
        else:
            self.held.pop(holder, None)

    @contextmanager
    def handler(self) -> Iterator[None]:
        if self._depth >= HANDLER_DEPTH:
            raise ExpressionError(f"handlers set each other off more than {HANDLER_DEPTH} deep")
        if self._depth:
            self.spend(1)
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1
