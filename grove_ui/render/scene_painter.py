"""Keeps a context's copy of a scene up to date, and draws its passes."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from grove_ui.errors import Diagnostic, Position
from grove_ui.render import batches
from grove_ui.render.backend import Backend
from grove_ui.render.batches import Batch
from grove_ui.render.buffers import Span, difference, spans_of
from grove_ui.render.canvases import Canvases
from grove_ui.render.gl_state import FIRST_PAGE_UNIT
from grove_ui.render.layer_cache import TooManyLayersError
from grove_ui.render.layer_painter import LayerPainter
from grove_ui.render.painter import Painter
from grove_ui.render.plain_runs import plain_runs
from grove_ui.render.programs import SHADE_FEATURES, ShaderProgram
from grove_ui.render.quad_heap import Entries, QuadHeap
from grove_ui.render.scene_batches import NO_NODES, SceneBatches
from grove_ui.render.targets import Frame
from grove_ui.scene import ancestry
from grove_ui.scene.atlas import Patch
from grove_ui.scene.changes import NO_CHANGES, Changes
from grove_ui.scene.pass_list import PassList
from grove_ui.scene.scene import Nodes, Scene
from grove_ui.scene.store import INKS, LAYERS, MASK_FEATURES, MATRICES, SCENE_FEATURES, Effect

_NO_ENTRIES: Entries = np.zeros((0, 4), np.int32)
_WHOLE, _MATRICES, _PART = 1, 5, 6  # parts of the buffer; the first and the last hold entries
_POSITIONAL = re.compile(r"gl_FragCoord|dFdy")


class ScenePainter(Painter):
    """Call `update`, and then `draw` or `draw_patches`.

    An item is a node, or `~node` for the picture of that node's layer.
    """

    _program: ShaderProgram  # the one that was last bound

    def __init__(self, scene: Scene, backend: Backend) -> None:
        super().__init__(backend, scene.store, SCENE_FEATURES)
        self.scene, self.heap = scene, QuadHeap(backend.is_software)
        self.items: list[int] = []  # those that are drawn outside any layer
        self.version = -1  # of the scene
        self.size = 0, 0
        self.epoch = 0  # changes when any pixel may differ, although no node has
        self.stale_updates = 0  # how many have returned any nodes
        self.calls = 0  # for the whole picture, and for the layers that were just drawn
        self.errors: list[Diagnostic] = []
        self.is_animated = False
        self.is_positional = False  # a custom shader's result depends on the framebuffer's layout
        self._passes = PassList(scene)
        self._canvases = self.keep(Canvases(backend.gl, backend.state))
        self._layer_painter = LayerPainter(backend, scene, self._passes)
        self._layers = self._layer_painter.cache
        self.pictures = self._layers.measures.pictures
        self.readers = NO_NODES  # the outermost layers that are made from what is under them
        self._batches = SceneBatches(scene, self.heap, self._passes, self._layers, backend.slots)
        self._entries = _NO_ENTRIES  # those outside any layer, and then each layer's
        self._part = _NO_ENTRIES  # those of the last patches
        self._outside = 0  # how many of them are outside
        self._matrices: object = None  # the array that was last sent
        self._regrouped: set[int] = set()  # the nodes that have become layers, or have ceased to be
        self._order: Sequence[int] = ()  # the scene's, as it was last drawn
        self._counted = -1, 0  # a version, and its quads
        self._timed: list[int] = []  # the nodes whose shaders read the time
        self._time = 0.0
        self._generation, self._features = -1, 0
        self._look: object = None  # what the `epoch` is for
        self._bound: object = None  # what the GL state is set for
        self._last_bound: object = None  # the same, within one frame
        self._exceeded = ""  # the limit that the layers are over, in which case they are drawn flat

    @property
    def quads(self) -> int:
        """How many the picture has. They are counted only when asked for."""
        if self._counted[0] != self.version:
            self._counted = self.version, self.heap.total(self._order)
        return self._counted[1]

    @property
    def entry_count(self) -> int:
        """What drawing all of it costs, in quads: see `QuadHeap`."""
        return len(self._entries)

    def update(self, tracks_stale: bool) -> Nodes:
        """Catch up with the scene, and draw its layers.

        If asked, returns the nodes that look different although nothing of theirs was written.
        """
        scene, self.uploaded, self._last_bound = self.scene, 0, None
        has_live_canvas = self._canvases.paint(scene.canvases)
        changes: Changes | None = NO_CHANGES
        if scene.version != self.version or self._generation != self.store.generation:
            changes, self.version = scene.changes(self.version)
            self._follow(changes)
        self.calls = len(self._batches.outside)
        self.is_animated = has_live_canvas or bool(self._timed)
        if not (tracks_stale or self._layers.layers):
            return NO_NODES
        look = self._features, self.features, self._generation, scene.scale, self.size
        if look != self._look:
            self._look, self.epoch, changes = look, self.epoch + 1, None
        stale = self._batches.take_stale(self._canvases.paints)
        if self._timed and self._time != scene.time:
            stale, self._time = np.append(stale, self._timed), scene.time
        if self._layers.layers and (redrawn := self._refresh_layers(changes, stale)):
            stale = np.array(stale.tolist() + redrawn)
        if self._regrouped and tracks_stale:  # as one picture or not, they may round differently
            inside = ancestry.nearest(scene, list(self._regrouped)) >= 0
            stale = np.append(stale, np.flatnonzero(inside))
            self._regrouped.clear()
        self.stale_updates += len(stale) > 0
        return stale

    # Following the scene.

    def _follow(self, changes: Changes | None) -> None:
        scene, heap, store = self.scene, self.heap, self.store
        if changes is None:
            everything, nodes = ((), 0, len(scene.quads)), range(len(scene.quads))
            changes, self._matrices = Changes(everything, everything, nodes, True, (), nodes), None
        is_resized = self.size != scene.pixel_size
        if self._exceeded and (changes.reordered or changes.affected or is_resized):
            self._exceeded, changes = "", changes._replace(reordered=True)  # they may fit now
        redrawn, self._order, self.size = changes.redrawn, scene.order, scene.pixel_size
        must_plan, old = self._generation != store.generation, self._entries
        must_list = self._follow_passes(changes)
        quads = heap.write(scene.quads, redrawn)
        if redrawn:
            must_list |= heap.is_relisted
            may_split = not (must_list or batches.is_plain(store))
            if may_split or self.lacks_features:
                self.notice(records := scene.records(redrawn))
                must_plan |= may_split and not self._batches.hold(redrawn, records)
        if must_list and self._layers.layers:
            self._entries, self._outside = self._layer_painter.entries(heap, self.items)
        elif must_list:
            self._entries = heap.entries(self.items)
            self._outside = len(self._entries)
        if must_list or must_plan:
            self._plan()
        self._generation = store.generation
        self._send(quads, difference(old, self._entries) if must_list else (), changes)

    def _follow_passes(self, changes: Changes) -> bool:
        """Returns whether there are new items."""
        scene, passes, layers = self.scene, self._passes, self._passes.layers
        masks = 2 if self.store.effects else 3  # a custom shader takes the third one's room
        if is_new := passes.update(changes, 0 if self._exceeded else masks):
            self.items = self._layers.arrange()
            if passes.layers is not layers:
                self._regrouped |= passes.layers ^ layers
            if passes.readers or len(self.readers):
                outermost = [~item for item in self.items if ~item in passes.readers]
                self.readers = np.array(outermost, np.intp)
            if self._exceeded:  # or their masks would show
                masked = {node for node, effects in scene.effects.items() if effects.is_masked}
                self.items = [node for node in self.items if node not in masked]
        # Features are never dropped, since each new set of them is a stall to compile.
        self._features |= scene.features | MASK_FEATURES[passes.masks]
        if self._layers.layers:
            self._features |= LAYERS
        return is_new

    def _plan(self) -> None:
        """Make the batches, and compile their shaders to learn of mistakes and animation."""
        self._batches.plan(self._entries[: self._outside])
        self._timed, self.errors = [], [_too_many_layers(self._exceeded)] if self._exceeded else []
        self.is_positional = False
        for node, (_, _, pages, effect, *_) in self._batches.with_effects.items():
            assert effect is not None
            program, failures = self._effect_program(effect, len(pages))
            self.errors += [e for e in failures or program.mistakes(effect) if e not in self.errors]
            if "time" in program.custom_uniforms:
                self._timed.append(node)
            self.is_positional |= bool(_POSITIONAL.search(effect.source))

    def _send(
        self,
        quads: Sequence[Span] = (),
        entries: Sequence[Span] = (),
        changes: Changes = NO_CHANGES,
        part: Entries = _NO_ENTRIES,
    ) -> None:
        boxes, nodes, layers = self.scene.boxes.array, self.scene.nodes.array, self._layers.table
        matrices, new_matrices = self.scene.matrices.array, []
        if self._features & MATRICES:
            unsent = 0 if matrices is self._matrices else len(matrices)  # all, once it has grown
            new_matrices = spans_of((changes.affected, 0, unsent), matrices)
            self._matrices = matrices
        parts = (
            (self.heap.quads, quads),
            (self._entries, entries),
            (boxes, spans_of(changes.boxes, boxes)),
            (nodes, spans_of(changes.nodes, nodes)),
            (layers.array, spans_of(layers.take_written(), layers.array) if layers.touched else ()),
            (matrices, new_matrices),
            (part, [(0, len(part))] if len(part) else ()),
        )
        self.uploaded += self.buffer.send(parts)
        self._last_bound = None
        if self._matrices is not None:
            self.matrices_start = self.buffer.starts[_MATRICES]

    # Drawing.

    def _refresh_layers(self, changes: Changes | None, stale: Nodes) -> list[int]:
        """Returns the nodes with effects whose pictures are new."""
        cache, state = self._layers, self.backend.state
        try:
            due = cache.refresh(changes, stale)
        except TooManyLayersError as error:
            self._exceeded = str(error)
            self._follow(NO_CHANGES)
            due = []
        if cache.has_new_pages:
            cache.has_new_pages = False
            self._plan()
        self.calls = len(self._batches.outside)
        if not due:
            return []
        if cache.table.touched:
            self._send()
        state.prepare()
        with state.elsewhere():
            self.calls += self._layer_painter.draw(due, self._draw_span, self._shade)
        return [layer.node for layer in due if layer.effects]

    def draw(self, origin: tuple[int, int] = (0, 0)) -> None:
        """The whole picture, into the bound framebuffer."""
        state, store, whole = self.backend.state, self.store, self._batches.outside
        # In our own context a plain screen's state lasts, and setting it costs more than the call.
        is_one_call = len(whole) == 1 and batches.is_plain(store) and not len(self.readers)
        look = origin, self.size, self.scene.scale, self._features, self.features
        inputs = look, store.newest, store.generation, store.geometry.version, self.buffer.starts
        if is_one_call and self._bound == (inputs, state.version):
            self.uploaded += self.backend.indices.bind(whole[0].high)
            self.call(whole[0].low, whole[0].high)
            return
        state.set("viewport", (*origin, *self.size))
        self.calls += self._draw_batches(whole, 0, Frame(origin, self.size), _WHOLE) - len(whole)
        if is_one_call and not self._splits:
            self._bound = inputs, state.version

    def draw_patches(
        self,
        patches: Sequence[Patch],
        items: list[int],
        ends: Nodes,
        background: Sequence[float],
        is_top_first: bool,
    ) -> None:
        """Wipe each patch and draw its items there: those up to its end, from the last one's."""
        entries, size = self.heap.entries(items), self.size
        cuts = np.append(0, self.heap.counts(items).cumsum())[np.append(0, ends)].tolist()
        self._part = entries
        self._send(part=entries)
        frame = Frame((0, 0), size, is_top_first)
        if is_top_first:
            patches = [(x, size[1] - low, right, size[1] - y) for x, y, right, low in patches]
        for patch in patches:
            self.backend.fill(background, None if patch == (0, 0, *size) else patch, size[1])
        whole = self._batches.outside
        is_one_batch = len(whole) == 1 and not (whole[0].effect or len(self.readers))
        if is_one_batch := is_one_batch and len(patches) > 1:  # or it may have long plain runs
            self._bind(Batch(0, len(entries), whole[0].pages), frame, _PART, len(entries))
        for patch, (start, end) in zip(patches, pairwise(cuts), strict=True):
            self.backend.state.scissor(patch, size[1])
            if is_one_batch:
                self.call(start, end)
            else:
                found = self._batches.split(entries[start:end])
                self.calls += self._draw_batches(found, start, frame, _PART, patch) - len(found)

    def _draw_span(self, start: int, end: int, frame: Frame, scissor: Patch | None) -> int:
        self.backend.state.scissor(scissor, frame.size[1])
        if batches.is_plain(self.store) and start >= self._layer_painter.innermost:
            self._bind(Batch(start, end, (*self.store.pages,)), frame, _WHOLE, end)
            self.call(start, end)
            return 1
        found = self._batches.split(self._entries[start:end])
        return self._draw_batches(found, start, frame, _WHOLE, scissor)

    def _draw_batches(
        self, found: list[Batch], start: int, frame: Frame, part: int, scissor: Patch | None = None
    ) -> int:
        """Of the entries from `start` on. Returns how many calls that took."""
        calls = len(found)
        for batch in found:
            if batch.reader >= 0:
                calls += self._layer_painter.read(batch.reader, frame, self._draw_span, self._shade)
                self.backend.state.scissor(scissor, frame.size[1])
            if batch.low < batch.high:
                self._draw_batch(batch, frame, part, start + batch.low, start + batch.high)
        return calls

    @property
    def _splits(self) -> bool:
        """Whether plain quads are worth a smaller shader than the rest."""
        return self.backend.is_software and bool(self.features & ~(self._features | INKS))

    def _draw_batch(self, batch: Batch, frame: Frame, part: int, low: int, high: int) -> None:
        runs = []
        if self._splits and not batch.effect:
            entries = self._entries if part == _WHOLE else self._part
            runs = plain_runs(self.scene, self.heap, entries[low:high])
        kinds = (False, True) if runs else (False,)
        programs = [self._bind(batch, frame, part, high, is_plain) for is_plain in kinds]
        for at, (start, end) in enumerate(pairwise([0, *runs, high - low])):
            if start < end:
                self.backend.state.set("program", (programs[at % 2].name,))
                self.call(low + start, low + end)

    def _bind(
        self, batch: Batch, frame: Frame, part: int, end: int, is_plain: bool = False
    ) -> ShaderProgram:
        """`end` is the last entry that will be drawn."""
        state, pages = self.backend.state, len(batch.pages)
        self.uploaded += self.backend.indices.bind(end)
        wanted = batch.pages, frame, part, is_plain
        if not batch.effect and self._last_bound == (wanted, state.version):
            return self._program
        if batch.effect:
            program = self._use_effect(batch)
        elif is_plain:  # glyphs take a gradient from their node, and not from their own records
            features = self._features | self.features & INKS
            program = self.backend.programs.get(features, self.choose(features, pages)[1])
        else:
            program = self.backend.programs.get(*self.choose(self._features, pages))
        rendered = self._canvases.targets
        if self._layers.pages.textures:
            rendered = rendered | self._layers.pages.textures
        view = *frame.size, self.scene.scale, -1 if frame.is_top_first else 1
        self.bind(batch, program, view, rendered, part)
        self._bound, self._program = None, program
        self._last_bound = not batch.effect and (wanted, state.version)
        return program

    def _shade(self, node: int) -> ShaderProgram:
        """For the step that applies a node's custom shader to all that is in it."""
        if (batch := self._batches.with_effects.get(node)) is None:  # its file is missing
            return self.backend.programs.get(SHADE_FEATURES, 2)
        return self._use_effect(batch)

    def _use_effect(self, batch: Batch) -> ShaderProgram:
        assert batch.effect
        scene, (program, _) = self.scene, self._effect_program(batch.effect, len(batch.pages))
        self.backend.state.set("program", (program.name,))
        given = {"time": (scene.time,), "size": tuple(scene.box(batch.owner)[2:])}
        unit = FIRST_PAGE_UNIT + self.backend.slots - len(batch.textures)  # they take the last
        if batch.textures:
            self.bind_pages(batch.textures, unit)
        program.set_custom(batch.effect, given, unit)
        return program

    def _effect_program(self, effect: Effect, pages: int) -> tuple[ShaderProgram, list[Diagnostic]]:
        features, slots = (
            (SHADE_FEATURES, 2) if effect.subtree else self.choose(self._features, pages)
        )
        slots = min(slots, self.backend.slots - len(effect.textures))
        return self.backend.programs.with_effect(features, slots, effect)


def _too_many_layers(limit: str) -> Diagnostic:
    return Position("<screen>").report(
        f"the layers on screen are over the limit of {limit},"
        " so effects are left out, and deeply nested clips are drawn square"
    )
