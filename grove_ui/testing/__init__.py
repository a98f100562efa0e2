"""Helpers for testing a UI with no window."""

from grove_ui.testing.pilot import Pilot

__all__ = ["Pilot"]
