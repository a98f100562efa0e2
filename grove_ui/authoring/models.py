"""The program's objects, for controls that edit them field by field, as `form` does."""

from typing import Any

from grove_ui.bindings.values import ENGINE, FORBIDDEN, sort_of
from grove_ui.model.annotations import alternatives, unwrapped
from grove_ui.model.blanks import blank
from grove_ui.model.field_hints import HINT_NAMES, hints_for
from grove_ui.model.objects import is_fixed_field, is_frozen, keys_of, replaced, trial_copy
from grove_ui.model.validation import complaint, has_checks, validated

__all__ = [
    "HINT_NAMES", "alternatives", "blank", "complaint", "has_checks", "hints_for", "is_data",
    "is_fixed_field", "is_frozen", "keys_of", "replaced", "trial_copy", "unwrapped", "validated",
]  # fmt: skip


def is_data(value: Any) -> bool:
    """False for what the sandbox keeps from layouts, such as a function, a module or a widget."""
    return sort_of(type(value)) not in (FORBIDDEN, ENGINE) and not isinstance(value, type)
