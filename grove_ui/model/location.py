"""One field or item of the program's data."""

from __future__ import annotations

from collections.abc import Mapping
from numbers import Integral
from operator import delitem
from typing import Any

import numpy as np

from grove_ui.bindings.scope import sync
from grove_ui.bindings.state import MISSING, StateDict
from grove_ui.bindings.values import same
from grove_ui.model.annotations import alternatives, field_annotations, item_annotation, unwrapped
from grove_ui.model.converting import convert


class StandIn:
    """An object whose `value` forwards to another place, and so takes the type of that place."""

    def place(self) -> Location | None:
        raise NotImplementedError


class Location:
    """`owner.key`, or `owner[key]` for a mapping, a sequence, an array or one of its records.

    `parent` is where the owner itself is, whose annotation may say what its items are.
    """

    __slots__ = ("is_item", "key", "owner", "parent")

    def __init__(
        self, owner: Any, key: Any, parent: Location | None = None, is_item: bool | None = None
    ) -> None:
        self.owner, self.key, self.parent = owner, key, parent
        is_keyed = isinstance(owner, Mapping | np.ndarray | np.void) or not isinstance(key, str)
        self.is_item = is_keyed if is_item is None else is_item

    def is_same(self, other: Location) -> bool:
        return same(self.owner, other.owner) and same(self.key, other.key)

    def read(self, default: Any = None) -> Any:
        """What it holds, or `default` while there is no such key or attribute."""
        if not self.is_item:
            return getattr(self.owner, self.key, default)
        if isinstance(self.owner, Mapping) and self.key not in self.owner:
            return default  # looking it up would add it to a defaultdict
        try:
            return self.owner[self.key]
        except (LookupError, ValueError):  # a NumPy record raises ValueError for an unknown field
            return default

    def write(self, value: Any) -> None:
        owner = self.owner
        if type(owner) is StateDict:
            sync(owner)
        if value is MISSING:  # undoing the write that made the key
            (delitem if self.is_item else delattr)(owner, self.key)
        elif self.is_item:
            owner[self.key] = value
        else:
            setattr(owner, self.key, value)
        if type(owner) is StateDict:
            sync(owner)

    @property
    def annotation(self) -> Any:
        """Its declared type, which for an array is the dtype. None if it has none."""
        owner, key = self.owner, self.key
        if isinstance(owner, np.ndarray | np.void):
            dtype = owner.dtype[key] if isinstance(key, str) else owner.dtype
            return dtype if isinstance(self.read(), np.generic) and not dtype.names else None
        if isinstance(owner, StandIn) and key == "value":
            return place.annotation if (place := owner.place()) else None
        if not self.is_item:
            return field_annotations(type(owner)).get(key)
        outer = self.parent and self.parent.annotation
        return item_annotation(type(owner) if outer is None else outer, key)

    @property
    def is_whole(self) -> bool | None:
        """Whether it is declared to hold whole numbers. None if nothing is declared."""
        kinds = [unwrapped(each)[0] for each in alternatives(self.annotation)[0]]
        if kinds[0] is None:
            return True if isinstance(self.read(), np.integer) else None
        kinds = [each.type if isinstance(each, np.dtype) else each for each in kinds]
        return all(isinstance(each, type) and issubclass(each, Integral) for each in kinds)

    @property
    def takes_none(self) -> bool:
        """False if its declared type leaves None out."""
        members, is_optional = alternatives(self.annotation)
        return is_optional or unwrapped(members[0])[0] is None

    def convert(self, value: Any) -> Any:
        """`value` in the type of this place. Raises ValueError."""
        return convert(value, self.annotation, self.read())
