"""Helpers for testing a UI with no window."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from grove_ui.testing.pilot import Pilot

__all__ = ["Pilot"]


def __getattr__(name: str) -> Any:
    """pytest imports this package for its plugin in every project, so the engine loads late."""
    if name != "Pilot":
        raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
    from grove_ui.testing.pilot import Pilot

    return Pilot
