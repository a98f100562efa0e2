"""Notices when any file that a UI depends on has changed."""

from collections.abc import Callable

from grove_ui.document.assets import Assets


class Watcher:
    """Watches all of `assets.used`, as it grows, from a thread of its own.

    `wake` is called on that thread when there is something to `take`.
    """

    def __init__(self, assets: Assets, wake: Callable[[], object] | None = None) -> None:
        self.changed = False  # cheap to test every frame

    def take(self) -> set[str]:
        """The canonical paths that have changed, and settled, since they were last read."""
        return set()

    def close(self) -> None:
        """Stop the thread, and wait for it."""
