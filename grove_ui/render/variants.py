"""Chooses which features of the shader to compile for a drawing."""

import numpy as np
from numpy.typing import NDArray

from grove_ui.render.batches import features_of
from grove_ui.scene import scene, store
from grove_ui.scene.scene import Drawing, Span
from grove_ui.scene.store import STORE

_EVERYDAY = store.ROUND | store.BORDERS | store.CLIPS
_UNMOVED = scene.blank_row()[scene.ROTATE : scene.TRANSLATE_PERCENT + 2].tobytes()


class Variant:
    """For a GPU, which skips the branches that a quad does not take, and stalls to compile.

    A drawing starts with a small program, which is quick to build. If it ever needs more it
    gets the whole shader, so it stalls once at most.
    """

    _FOR_TRANSFORMS = store.TRANSFORMS | store.MASKS  # so that no more rows need looking at

    def __init__(self, slots: int) -> None:
        self._most_slots = slots
        self._used = 0
        self._is_turned = False
        self._chosen = 0, 0

    def notice(self, drawing: Drawing, quads: list[Span], nodes: list[Span]) -> None:
        """Look at the rows that have changed."""
        if not (drawing.features or (self._used | self._chosen[0]) & store.MASKS):
            for low, high in nodes:
                self._notice_nodes(drawing.nodes.array[low:high])

    def _notice_nodes(self, rows: NDArray[np.float32]) -> None:
        clip = rows[:, scene.CLIP].max()
        transforms = rows[:, scene.ROTATE : scene.TRANSLATE_PERCENT + 2].view(f"V{len(_UNMOVED)}")
        if transforms.tobytes() != _UNMOVED * len(rows):
            self._used |= self._FOR_TRANSFORMS
            self._is_turned |= bool(rows[:, scene.ROTATE].any())
        if clip:
            self._used |= store.CLIPS
        if clip == scene.CLIP_ROUND or (self._is_turned and self._used & store.CLIPS):
            self._used |= store.TRANSFORMS | store.MASKS

    def choose(self, drawing: Drawing, pages: int) -> tuple[int, int]:
        """The features, and the number of texture slots."""
        possible = store.SPRITE_FEATURES if drawing.features else store.SCENE_FEATURES
        needed = (self._used | STORE.used_features | _EVERYDAY) & possible
        features, slots = self._chosen
        if not slots:
            self._chosen = needed, 1 if pages == 1 else self._most_slots
        elif needed & ~features or pages > slots:
            self._chosen = possible, self._most_slots
        return self._chosen[0] | drawing.features, self._chosen[1]


class LeanVariant(Variant):
    """For a software renderer, which pays for every feature and slot on every pixel."""

    _FOR_TRANSFORMS = store.TRANSFORMS

    def notice(self, drawing: Drawing, quads: list[Span], nodes: list[Span]) -> None:
        super().notice(drawing, quads, nodes)
        for low, high in quads:
            self._used |= int(np.bitwise_or.reduce(features_of(drawing, low, high))) & ~store.EFFECT

    def choose(self, drawing: Drawing, pages: int) -> tuple[int, int]:
        return self._used | drawing.features, min(self._most_slots, 1 << (pages - 1).bit_length())
