"""What the layouts of one program may use between them, however many screens they open."""

from collections.abc import Iterator
from contextlib import contextmanager

from grove_ui.bindings.values import ExpressionError

HANDLER_DEPTH = 48  # handlers that set each other off, through topics or events
HANDLER_RUNS = 10_000  # that are set off so, in one frame
SLOW_ACTION = HANDLER_RUNS // 8  # the cost of opening a screen, or of restyling all of them
SMALL_ACTION = HANDLER_RUNS // 500  # the cost of a toast or a sound


class SharedBudget:
    """UIs that share their state share this too, so a mod gains nothing by spreading out."""

    def __init__(self) -> None:
        self.widgets = 0  # mounted
        self._depth = 0
        self._runs = 0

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
