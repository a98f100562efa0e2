"""A call that a tree makes later, and that can be called off."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from grove_ui.core.tree import Tree


class Countdown:
    """One call at most: starting it again replaces the one that was waiting."""

    _cancel: Callable[[], None] | None = None

    def start(self, tree: Tree, seconds: float, function: Callable[[], object]) -> None:
        self.stop()
        self._cancel = tree.clock.after(seconds, function)

    def stop(self) -> None:
        if self._cancel is not None:
            self._cancel()
            self._cancel = None

    @property
    def is_started(self) -> bool:
        """Until it is stopped, even once the call has been made."""
        return self._cancel is not None
