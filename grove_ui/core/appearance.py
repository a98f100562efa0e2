"""A set of computed values with all that follows from them, shared by like widgets."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from grove_ui.bounded import BoundedDict
from grove_ui.layout.style import FIELDS, Calc, Percent, Style
from grove_ui.scene.boxes import node_style
from grove_ui.scene.resolve import snap_border
from grove_ui.style.cascade import Computed, InheritedStyle
from grove_ui.style.properties import BORDER_WIDTHS, LONGHANDS

Values = Mapping[str, Any]

MOTION = frozenset(name for name, declared in LONGHANDS.items() if declared.affects == "motion")
PADDINGS = [name for name in FIELDS if name.startswith("padding")]
_UNSEEN: Any = object()
_MOST_VARIANTS = 256


def has_fluid_edges(values: Values) -> bool:
    """Whether any padding is a percentage, which only layout can turn into pixels."""
    return not {Percent, Calc}.isdisjoint(map(type, map(values.get, PADDINGS)))


def for_layout(name: str, value: Any, scale: float) -> Any:
    return snap_border(value, scale) if name in BORDER_WIDTHS else value


def differences(old: Values, new: Values) -> list[str]:
    """The longhands that have another value, or none any more."""
    changed = [name for name, value in new.items() if old.get(name, _UNSEEN) != value]
    changed += old.keys() - new.keys()
    return changed


class Appearance:
    __slots__ = (
        "_changes", "boxes", "for_children", "has_fluid_edges", "layout", "layout_defaults",
        "moves", "node", "scale", "values", "variants",
    )  # fmt: skip

    def __init__(
        self,
        values: dict[str, Any],
        for_children: InheritedStyle,
        layout_defaults: Values,
        scale: float,
    ) -> None:
        self.values, self.for_children = values, for_children
        self.layout_defaults, self.scale = layout_defaults, scale
        given = {
            name: for_layout(name, values[name], scale) for name in FIELDS.intersection(values)
        }
        self.layout = Style(**{**layout_defaults, **given})
        self.node = node_style(values)
        self.moves = not MOTION.isdisjoint(values)
        self.has_fluid_edges = has_fluid_edges(values)
        self.boxes: dict[Any, bytes] = BoundedDict(_MOST_VARIANTS)
        self.variants: dict[Any, Appearance | int] = BoundedDict(_MOST_VARIANTS)
        self._changes: tuple[Values, Sequence[str]] = values, ()

    def changes_from(self, old: Values) -> Sequence[str]:
        """The `differences` from other shared values. Like widgets come from the same ones."""
        if self._changes[0] is not old:
            self._changes = old, differences(old, self.values)
        return self._changes[1]

    def variant(self, style: Computed, overrides: dict[str, Any], node: int) -> Appearance | None:
        """This appearance with other values over it. None until a second node wants the same."""
        key = tuple(overrides.items())
        if (shared := self.variants.get(key)) is None:
            self.variants[key] = shared = node
        if shared == node:
            return None
        if isinstance(shared, int):
            values = style.under(overrides)
            for_children = self.for_children.override(values)
            shared = Appearance(values, for_children, self.layout_defaults, self.scale)
            self.variants[key] = shared
        return shared
