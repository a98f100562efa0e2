"""A cache that cannot outgrow its limit."""

from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class BoundedDict(dict[K, V]):
    """A dict that empties itself when an entry is added to a full one.

    Unlike a least-recently-used cache it keeps no order, so reading it costs what a dict does. Use
    it for what can be worked out again, with a limit well above what one screen needs.
    """

    __slots__ = ("limit",)

    def __init__(self, limit: int) -> None:
        self.limit = limit

    def __setitem__(self, key: K, value: V) -> None:
        if len(self) >= self.limit and key not in self:
            self.clear()
        dict.__setitem__(self, key, value)
