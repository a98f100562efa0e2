"""Bases for controls that show a row for each item, and have widgets only for those in view."""

from grove_ui.authoring.rows.item_fields import FIELD
from grove_ui.authoring.rows.row_host import Row
from grove_ui.authoring.rows.selectable import Selectable
from grove_ui.authoring.rows.selection import common_ends
from grove_ui.authoring.rows.virtual import Virtual

__all__ = ["FIELD", "Row", "Selectable", "Virtual", "common_ends"]
