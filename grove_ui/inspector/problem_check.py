"""What fails on a screen now, and what would fail in the parts of it that do not show."""

from __future__ import annotations

from typing import TYPE_CHECKING

from grove_ui.checking import problems_of, provided_beside
from grove_ui.checking.screen_family import with_failures
from grove_ui.input.later import Countdown

if TYPE_CHECKING:
    from collections.abc import Callable

    from grove_ui.errors import Diagnostic
    from grove_ui.ui import UI

_CHECK_AFTER = 0.15  # seconds after a change, so that checking does not hold up an edit's picture


class ProblemCheck:
    """`on_checked` is called when there may be others to show."""

    def __init__(self, ui: UI, on_checked: Callable[[], None]) -> None:
        self._ui, self._on_checked = ui, on_checked
        self.has_program = True  # if not, what it would provide is read from its source
        self._checked: list[Diagnostic] = []
        self._checked_for: object = None
        self._delay = Countdown()

    def found(self) -> list[Diagnostic]:
        ui, failures = self._ui, self._ui.errors
        if self._checked_for != (now := (ui.tree.document, failures)):
            self._checked_for = now
            if not self._delay.is_started:
                self._delay.start(ui.tree, _CHECK_AFTER, self._check)
        return self._checked if self._delay.is_started else with_failures(self._checked, failures)

    def close(self) -> None:
        self._delay.stop()

    def _check(self) -> None:
        self._delay.stop()
        files = [source.path for source in self._ui.tree.document.sources if source.content]
        provided = None if self.has_program or not files else provided_beside(files[-1])
        self._checked = problems_of(self._ui.tree, provided)
        self._on_checked()
