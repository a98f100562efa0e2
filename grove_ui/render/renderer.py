"""Draws a scene into a target."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from grove_ui.errors import Diagnostic
from grove_ui.render import batches
from grove_ui.render.backend import Backend
from grove_ui.render.batches import Batch
from grove_ui.render.buffers import spans_of
from grove_ui.render.canvases import Canvases
from grove_ui.render.painter import DrawStats, Painter, PainterSlot
from grove_ui.render.quad_heap import MOVED, QuadHeap
from grove_ui.render.targets import Target
from grove_ui.scene.atlas import Patch
from grove_ui.scene.changes import NO_CHANGES, Changes
from grove_ui.scene.scene import Scene
from grove_ui.scene.store import SCENE_FEATURES


class DrawResult(NamedTuple):
    stats: DrawStats = DrawStats()
    errors: Sequence[Diagnostic] = ()  # of custom shaders
    is_animated: bool = False  # it has a live canvas, or a shader that reads the time
    changed: Sequence[Patch] = ()  # in device pixels from the picture's top left
    version: int = -1  # of the scene


class Renderer:
    """Keeps what it has drawn, so use one for each scene. It needs no GL until it draws."""

    def __init__(self) -> None:
        self._scene: Scene | None = None
        self._slot: PainterSlot[_ScenePainter] | None = None

    def draw(self, scene: Scene, target: Target, damage: Sequence[Patch] = ()) -> DrawResult:
        """Draw in the current context. `damage` is what to draw again beside what has changed."""
        if scene is not self._scene or self._slot is None:
            self._scene, self._slot = scene, PainterSlot(partial(_ScenePainter, scene))
        painter = self._slot.get()
        try:
            return painter.draw(target)
        except BaseException:
            self._slot.painter = None  # it has read changes that may not have arrived
            raise
        finally:
            painter.backend.state.restore()

    def close(self) -> None:
        """Free the GL objects, at once if their context is current."""
        if self._slot:
            self._slot.close()


class _ScenePainter(Painter):
    def __init__(self, scene: Scene, backend: Backend) -> None:
        super().__init__(backend, scene.store, SCENE_FEATURES)
        self._scene, self._heap = scene, QuadHeap()
        self._canvases = self.keep(Canvases(backend.gl, backend.state))
        self._version = self._generation = -1
        self._batches: list[Batch] = []
        self._quads = 0

    def draw(self, target: Target) -> DrawResult:
        scene, state, store = self._scene, self.backend.state, self.store
        is_animated, errors, self.uploaded = self._canvases.paint(scene.canvases), [], 0
        changes, self._version = scene.changes(self._version)
        if changes is not NO_CHANGES or self._generation != store.generation:
            everything = (), 0, len(scene.quads)
            self._update(changes or Changes(everything, everything, range(len(scene.quads)), True))
        width, height = scene.pixel_size
        if target.background:
            self.backend.clear(target.background)
        if not (self._quads and width > 0 and height > 0):
            return DrawResult(DrawStats(0, 0, self.uploaded), version=self._version)
        state.prepare()
        state.set("viewport", (*target.origin, width, height))
        for batch in self._batches:
            if batch.effect:
                chosen = self.choose(batch, scene.features)
                program, failures = self.backend.programs.with_effect(*chosen, batch.effect)
                state.set("program", (program.name,))
                given = {"time": (scene.time,), "size": tuple(scene.box(batch.owner)[2:])}
                problems = program.set_custom(batch.effect, given)
                errors += [error for error in failures or problems if error not in errors]
                is_animated |= "time" in program.custom_uniforms
            else:
                program = self.program(batch, scene.features)
            self.call(batch, program, (width, height, scene.scale), self._canvases.targets)
        stats = DrawStats(len(self._batches), self._quads, self.uploaded)
        return DrawResult(stats, errors, is_animated, (), self._version)

    def _update(self, changes: Changes) -> None:
        scene, heap, store = self._scene, self._heap, self.store
        spans, outcome = heap.write(scene.quads, changes.redrawn)
        if spans and self.lacks_features:
            self.notice(scene.gather(list(changes.redrawn))[0][:, 2])
        listed = []
        if changes.reordered:
            self._order = np.fromiter(scene.order, np.intp, len(scene.order))
        if changes.reordered or outcome & MOVED:
            self._entries = heap.entries(self._order)
            listed = [(0, len(self._entries))]
        if changes.reordered or outcome:
            self._quads = int(heap.lengths.take(self._order).sum())
        if batches.is_plain(store):
            self._batches = [Batch(0, len(self._entries), (*store.pages,))]
        elif listed or spans or self._generation != store.generation:
            records = heap.quads[self._entries[:, 0], 2]
            self._batches = batches.split(store, self.backend.slots, records, self._entries[:, 1])
        self._generation = store.generation
        boxes, nodes = scene.boxes.array, scene.nodes.array
        self.uploaded += self.buffer.send(
            [
                (heap.quads, spans),
                (self._entries, listed),
                (boxes, spans_of(changes.boxes, boxes)),
                (nodes, spans_of(changes.nodes, nodes)),
            ]
        )
