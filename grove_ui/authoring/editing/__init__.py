"""Bases for controls that the user types in."""

from grove_ui.authoring.editing.edit_keys import command_for
from grove_ui.authoring.editing.field import Entry, Field
from grove_ui.authoring.editing.text_field import SecretProp, TextField

__all__ = ["Entry", "Field", "SecretProp", "TextField", "command_for"]
