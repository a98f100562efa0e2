"""Looks into a running UI, and edits its files. `UI.inspect` imports this on first use."""

from grove_ui.document.drafts import EditError
from grove_ui.inspector.inspector import Inspector

__all__ = ["EditError", "Inspector"]
