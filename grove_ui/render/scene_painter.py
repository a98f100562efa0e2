"""Keeps a context's copy of a scene up to date, and draws its passes."""

import re
from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise
from operator import attrgetter

import numpy as np

from grove_ui.errors import Diagnostic, Position
from grove_ui.render import batches, layer_cache
from grove_ui.render.backend import Backend
from grove_ui.render.batches import Batch
from grove_ui.render.buffers import Span, difference, spans_of
from grove_ui.render.canvases import Canvases
from grove_ui.render.layer_cache import CachedLayer, LayerCache, TooManyLayersError
from grove_ui.render.painter import Painter
from grove_ui.render.programs import ShaderProgram
from grove_ui.render.quad_heap import Entries, QuadHeap
from grove_ui.render.scene_batches import NO_NODES, SceneBatches
from grove_ui.render.targets import TRANSPARENT
from grove_ui.scene.atlas import Patch
from grove_ui.scene.changes import NO_CHANGES, Changes
from grove_ui.scene.pass_list import PassList
from grove_ui.scene.scene import Nodes, Scene
from grove_ui.scene.store import LAYERS, MASK_FEATURES, SCENE_FEATURES, Effect

_NO_ENTRIES: Entries = np.zeros((0, 4), np.int32)
_WHOLE, _PART = 1, 5  # the parts of the buffer that hold entries
_View = tuple[float, float, float, float]  # the shader's `u_view`
_POSITIONAL = re.compile(r"gl_FragCoord|dFdy")


class ScenePainter(Painter):
    """Call `update`, and then `draw` or `draw_patches`.

    An item is a node, or `~node` for the picture of that node's layer.
    """

    def __init__(self, scene: Scene, backend: Backend) -> None:
        super().__init__(backend, scene.store, SCENE_FEATURES)
        self.scene, self.heap = scene, QuadHeap(backend.is_software)
        self.items: list[int] = []  # those that are drawn outside any layer
        self.version = -1  # of the scene
        self.size = 0, 0
        self.epoch = 0  # changes when any pixel may differ, although no node has
        self.stale_updates = 0  # how many have returned any nodes
        self.quads = 0
        self.calls = 0  # for the whole picture, and for the layers that were just drawn
        self.errors: list[Diagnostic] = []
        self.is_animated = False
        self.is_positional = False  # a custom shader's result depends on the framebuffer's layout
        self._passes = PassList(scene)
        self._canvases = self.keep(Canvases(backend.gl, backend.state))
        self._layers = self.keep(LayerCache(backend.gl, backend.state))
        self._batches = SceneBatches(scene, self.heap, self._layers, backend.slots)
        self._entries = _NO_ENTRIES
        self._listed: set[int] | None = None  # the scene's order as a set, once it is needed
        self._timed: list[int] = []  # the nodes whose shaders read the time
        self._time = 0.0
        self._generation, self._features = -1, 0
        self._look: object = None  # what the `epoch` is for
        self._bound: object = None  # what the GL state is set for
        self._is_flat = False  # the layers are over their limit

    def update(self, tracks_stale: bool) -> Nodes:
        """Catch up with the scene, and draw its layers.

        If asked, returns the nodes that look different although nothing of theirs was written.
        """
        scene, self.uploaded = self.scene, 0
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
        self.stale_updates += len(stale) > 0
        if self._layers.layers:
            self._refresh_layers(changes, stale)
        return stale

    # Following the scene.

    def _follow(self, changes: Changes | None) -> None:
        scene, heap, store = self.scene, self.heap, self.store
        if changes is None:
            everything = (), 0, len(scene.quads)
            changes = Changes(everything, everything, range(len(scene.quads)), True)
        _, _, redrawn, reordered = changes
        self.size, self._is_flat = scene.pixel_size, self._is_flat and not reordered
        must_plan, quads, old = self._generation != store.generation, [], self._entries
        must_list = self._follow_passes(reordered)
        if redrawn:
            quads = heap.write(scene.quads, redrawn)
            must_list |= heap.is_relisted
            may_split = not (must_list or batches.is_plain(store))
            if may_split or self.lacks_features:
                self.notice(records := scene.gather(list(redrawn))[0][:, 2])
                must_plan |= may_split and not self._batches.hold(redrawn, records)
            if heap.growth and not reordered:
                listed = self._listed = self._listed or set(scene.order)
                self.quads += sum([more for node, more in heap.growth.items() if node in listed])
        if reordered:
            self.quads = sum(map(len, map(scene.quads.__getitem__, scene.order))) >> 4
            self._listed = None
        if must_list:
            self._entries = heap.entries(self.items)
        if must_list or must_plan:
            self._plan()
        self._generation = store.generation
        self._send(quads, difference(old, self._entries) if must_list else (), changes)

    def _follow_passes(self, reordered: bool) -> bool:
        """Returns whether there are new items."""
        scene, passes, layers = self.scene, self._passes, self._passes.layers
        masks = 2 if self.store.effects else 3  # a custom shader takes the third one's room
        if is_new := passes.update(reordered, 0 if self._is_flat else masks):
            self.items = self._layers.arrange(passes, scene.order)
            self.epoch += passes.layers != layers
        # Features are never dropped, since each new set of them is a stall to compile.
        self._features |= scene.features | MASK_FEATURES[passes.masks]
        if self._layers.layers:
            self._features |= LAYERS
        return is_new

    def _plan(self) -> None:
        """Make the batches, and compile their shaders to learn of mistakes and animation."""
        self._batches.plan(self._entries)
        self._timed, self.errors = [], [_too_many_layers()] if self._is_flat else []
        self.is_positional = False
        for node, (_, _, pages, effect, _) in self._batches.with_effects.items():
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
        parts = (
            (self.heap.quads, quads),
            (self._entries, entries),
            (boxes, spans_of(changes.boxes, boxes)),
            (nodes, spans_of(changes.nodes, nodes)),
            (layers.array, spans_of(layers.take_written(), layers.array) if layers.touched else ()),
            (part, [(0, len(part))] if len(part) else ()),
        )
        self.uploaded += self.buffer.send(parts)

    # Drawing.

    def _refresh_layers(self, changes: Changes | None, stale: Nodes) -> None:
        cache, state, layer_of = self._layers, self.backend.state, self._passes.layer_of
        pages = cache.page_of.tobytes()
        try:
            with np.errstate(all="ignore"):  # absurd scales overflow, and are then not drawn
                due = cache.refresh(self.scene, layer_of, changes, stale)
        except TooManyLayersError:
            self._is_flat = True
            self._follow(NO_CHANGES)
            due = []
        if cache.page_of.tobytes() != pages:
            self._plan()
        self.calls = len(self._batches.outside)
        if due:
            state.prepare()
            with state.elsewhere():
                self._draw_layers(due)
        elif cache.table.touched:
            self._send()

    def _draw_layers(self, due: list[CachedLayer]) -> None:
        """Those of one depth that share a page are drawn together, the innermost first."""
        cache, backend = self._layers, self.backend
        due.sort(key=lambda layer: (-layer.depth, layer.page, layer.is_cut))
        lists = [self.heap.entries(layer.items) for layer in due]
        entries, counts = np.concatenate(lists), [*map(len, lists)]
        entries[:, 2] = np.repeat([layer.node + 1 for layer in due], counts)
        ends = accumulate(counts)
        self._send(part=entries)
        start, end_of, is_all = 0, dict(zip(due, ends, strict=True)), len(due) == len(cache.layers)
        wiped: set[int] = set()
        for page, on_page in groupby(due, attrgetter("page", "depth")):
            surface, layers = cache.pages[page[0]], list(on_page)
            backend.state.unbind_texture(surface.texture)  # no shader may be able to read it
            surface.bind()
            view = *surface.size, self.scene.scale, 1
            if not is_all:
                for layer in layers:
                    backend.fill(TRANSPARENT, layer.slot, surface.size[1])
            elif page[0] not in wiped:
                backend.fill(TRANSPARENT)
                wiped.add(page[0])
            for layer, following in zip(layers, [*layers[1:], None], strict=True):
                if following is None or following.is_cut:  # one that is cut would spill
                    backend.state.scissor(layer.slot if layer.is_cut else None, surface.size[1])
                    self.calls += self._draw_entries(entries, start, end_of[layer], view)
                    start = end_of[layer]

    def draw(self, origin: tuple[int, int] = (0, 0)) -> None:
        """The whole picture, into the bound framebuffer."""
        state, store, whole = self.backend.state, self.store, self._batches.outside
        # In our own context a plain screen's state lasts, and setting it costs more than the call.
        look = whole, origin, self.size, self.scene.scale, self._features, self.features
        inputs = look, store.newest, store.generation, self.buffer.starts
        if self._bound == (inputs, state.version):
            self.call(whole[0].low, whole[0].high)
            return
        state.set("viewport", (*origin, *self.size))
        for batch in whole:
            self._bind(batch, (*self.size, self.scene.scale, 1), _WHOLE)
            self.call(batch.low, batch.high)
        if len(whole) == 1 and batches.is_plain(store):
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
        self._send(part=entries)
        view = *size, self.scene.scale, -1 if is_top_first else 1
        if is_top_first:
            patches = [(x, size[1] - low, right, size[1] - y) for x, y, right, low in patches]
        for patch in patches:
            self.backend.fill(background, None if patch == (0, 0, *size) else patch, size[1])
        whole = self._batches.outside
        if is_one_batch := len(whole) == 1 and not whole[0].effect:
            self._bind(Batch(0, len(entries), whole[0].pages), view, _PART)
        for patch, (start, end) in zip(patches, pairwise(cuts), strict=True):
            self.backend.state.scissor(patch, size[1])
            if is_one_batch:
                self.call(start, end)
            else:
                self._draw_entries(entries, start, end, view)

    def _draw_entries(self, entries: Entries, start: int, end: int, view: _View) -> int:
        found = self._batches.split(entries[start:end])
        for batch in found:
            self._bind(batch._replace(high=end), view, _PART)
            self.call(start + batch.low, start + batch.high)
        return len(found)

    def _bind(self, batch: Batch, view: _View, part: int) -> None:
        scene, self._bound = self.scene, None
        if batch.effect:
            program, _ = self._effect_program(batch.effect, len(batch.pages))
            self.backend.state.set("program", (program.name,))
            given = {"time": (scene.time,), "size": tuple(scene.box(batch.owner)[2:])}
            program.set_custom(batch.effect, given)
        else:
            program = self.backend.programs.get(*self.choose(self._features, len(batch.pages)))
        rendered = self._canvases.targets
        if self._layers.pages:
            rendered = rendered | self._layers.pages
        self.bind(batch, program, view, rendered, part)

    def _effect_program(self, effect: Effect, pages: int) -> tuple[ShaderProgram, list[Diagnostic]]:
        return self.backend.programs.with_effect(*self.choose(self._features, pages), effect)


def _too_many_layers() -> Diagnostic:
    return Position("<screen>").report(
        f"the layers on screen are over the limit of {layer_cache.LAYER_PIXELS:,} pixels in all,"
        " so deeply nested clips are drawn square"
    )
