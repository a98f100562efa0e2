"""What fails on a screen now, and what would fail in the parts of it that do not show."""

from __future__ import annotations

from importlib.util import find_spec
from typing import TYPE_CHECKING

from grove_ui.errors import with_failures
from grove_ui.input.later import Countdown
from grove_ui.live import LiveFile

if TYPE_CHECKING:
    from collections.abc import Callable

    from grove_ui.errors import Diagnostic
    from grove_ui.ui import UI

_HAS_CHECKER = find_spec("grove_ui.checking") is not None  # a frozen program has none
_CHECK_AFTER = 0.15  # seconds after a change, so that checking does not hold up an edit's picture


class ProblemCheck:
    """`on_checked` is called when there may be others to show."""

    def __init__(self, ui: UI, on_checked: Callable[[], None]) -> None:
        self._ui, self._on_checked = ui, on_checked
        self.has_program = True  # if not, what it would provide is read from its source
        self.has_samples = False  # whether some of the state is made up
        self._checked: list[Diagnostic] = []
        self._checked_for: object = None
        self._delay = Countdown()

    def found(self) -> tuple[list[Diagnostic], list[Diagnostic]]:
        """Those that are certain, and the failures that may only be the fault of made-up data."""
        tree = self._ui.tree
        if _HAS_CHECKER and self._checked_for is not tree.document:
            self._checked_for = tree.document
            if not self._delay.is_started:
                self._delay.start(tree, _CHECK_AFTER, self._check)
        mistakes = [*tree.service(LiveFile).errors, *self._checked]
        every = with_failures(mistakes, self._ui.errors)
        return (mistakes, every[len(mistakes) :]) if self.has_samples else (every, [])

    def close(self) -> None:
        self._delay.stop()

    def _check(self) -> None:
        from grove_ui.checking import check_tree, provided_beside, provided_by

        self._delay.stop()
        tree = self._ui.tree
        files = [source.path for source in tree.document.sources if source.content]
        is_alone = files and not self.has_program
        provided = provided_beside(files[-1]) if is_alone else provided_by(tree)
        self._checked = check_tree(tree, (), provided)
        self._on_checked()
