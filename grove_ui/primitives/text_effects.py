"""`[wave]` and `[shake]`: in each frame, a few array operations move a text's finished quads."""

from __future__ import annotations

from collections.abc import Iterable
from math import tau

import numpy as np

from grove_ui.core.tree import Element
from grove_ui.primitives.text_look import TextLook
from grove_ui.primitives.text_rich import Ink
from grove_ui.scene.store import GLYPH

_QUADS = np.dtype([("at", np.complex64), ("record", np.uint32), ("tint", np.uint32)])
_WAVE_HEIGHT, _WAVE_LENGTH, _SHAKE_REACH = 0.15, 5.0, 0.07  # in font sizes
_WAVES_A_SECOND, _SHAKES_A_SECOND = 1.25, 20
# As good as random. They are less across than down, or letters would run into each other.
_JOLTS = 0.6 * np.sin(np.arange(251) ** 2.0) + 1j * np.sin(np.arange(251) ** 3.0)


class MovingText:
    def __init__(self, element: Element) -> None:
        self._element, self._hooks = element, element.tree.hooks
        self._count = 0  # of the quads at the end of the element's, which are the text's

    def quads(self, numbered: bytes, inks: Iterable[Ink], look: TextLook) -> bytes:
        """Take laid-out quads, and give them in their colours, with their shadows, as of now."""
        quads, size = np.frombuffer(numbered, _QUADS).copy(), look.font.size or 1
        tints, waves, shakes = np.array([Ink(), *inks])[quads["tint"]].T
        quads["tint"] = tints
        drawn = np.frombuffer(look.with_effects(quads.tobytes()), _QUADS).copy()
        owners = np.arange(len(quads))
        if look.layers:  # moving each glyph by its number shows which shadows are its own
            marked = quads.copy()
            marked["at"] += owners
            moved = np.frombuffer(look.with_effects(marked.tobytes()), _QUADS)
            owners = (moved["at"] - drawn["at"]).real.round().astype(np.intp)
        is_moving = (waves + shakes > 0) & ~self._are_rules(quads["record"], look)
        self._count, self._rows = len(drawn), is_moving[owners].nonzero()[0]
        owners = owners[self._rows]
        self._rest, places = drawn["at"][self._rows], quads["at"][owners] / size
        self._phases = places.real * (tau / _WAVE_LENGTH)
        self._seeds = (places.real * 3 + places.imag * 37).astype(np.intp) * 17
        self._heights = waves[owners] * (size * _WAVE_HEIGHT)
        self._reaches = shakes[owners] * max(1.0, size * _SHAKE_REACH)
        self._wake()
        self._move(drawn)
        return drawn.tobytes()

    def _are_rules(self, records: np.ndarray, look: TextLook) -> np.ndarray:
        """An underline is one quad for a whole word, so it stays where it is."""
        kinds, glyphs = self._element.tree.scene.store.records, look.font.glyphs.origins
        others = [each for each in set(records.tolist()) if each not in glyphs]
        return np.isin(records, [each for each in others if kinds[each, 0] == GLYPH])

    @property
    def _is_reduced(self) -> bool:
        return bool(getattr(self._element.tree.animator, "reduced", False))

    def _move(self, quads: np.ndarray) -> None:
        time, offsets = self._element.tree.clock.time, np.zeros(1, complex)
        if not self._is_reduced:
            offsets = 1j * self._heights * np.sin(self._phases - time * _WAVES_A_SECOND % 1 * tau)
            jolt = int(time * _SHAKES_A_SECOND)
            offsets += self._reaches * _JOLTS[(self._seeds + jolt) % len(_JOLTS)]
        quads["at"][self._rows] = self._rest + offsets.round()  # whole pixels keep glyphs sharp

    def stop(self) -> None:
        self._hooks.tick.discard(self._tick)
        self._hooks.poll.discard(self._wake)

    def _wake(self) -> None:
        """A ticker keeps the UI awake, so while nothing moves it only looks when others update."""
        self.stop()
        if len(self._rows) and self._element.is_shown and not self._is_reduced:
            self._hooks.tick.add(self._tick)
        elif len(self._rows):
            self._hooks.poll.add(self._wake)

    def _tick(self, seconds: float) -> None:
        element = self._element
        scene, node = element.tree.scene, element.scene_index
        if not element.is_shown or self._is_reduced:
            self._wake()
        quads = np.frombuffer(scene.quads[node], _QUADS).copy()
        if len(quads) >= self._count:  # or else its last paint failed
            self._move(quads[len(quads) - self._count :])
            scene.draw(node, quads.tobytes())
