"""Chooses which features of the shader to compile for a drawing."""

from grove_ui.scene.store import BORDERS, CLIPS, ROUND

_EVERYDAY = ROUND | BORDERS | CLIPS


class Variant:
    """For a GPU, which skips the branches that a quad does not take, and stalls to compile.

    A drawing starts with a small program, so that it appears soon. If it ever needs more it gets
    the whole shader, which by then has been built as its `reserve`.
    """

    def __init__(self, possible: int, slots: int) -> None:
        self._possible, self._most_slots = possible, slots
        self.features = self._slots = 0

    @property
    def reserve(self) -> tuple[int, int] | None:
        """The features and slots of the one program that it may yet need."""
        return self._possible, self._most_slots

    def use_reserve(self) -> None:
        self.features, self._slots = self.reserve or (0, 0)

    def choose(self, needed: int, pages: int) -> tuple[int, int]:
        """The features, and the number of texture slots."""
        if not self._slots:
            self.features = (needed | _EVERYDAY) & self._possible
            self._slots = 1 if pages == 1 else self._most_slots
        elif needed & ~self.features or pages > self._slots:
            self.use_reserve()
        return self.features, self._slots


class LeanVariant(Variant):
    """For a software renderer, which pays for every feature and slot on every pixel."""

    @property
    def reserve(self) -> None:
        return None

    def choose(self, needed: int, pages: int) -> tuple[int, int]:
        return needed, min(self._most_slots, 1 << (pages - 1).bit_length())
