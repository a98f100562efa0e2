"""Keeps a context's copy of a scene up to date, and draws its passes."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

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
from grove_ui.render.targets import TRANSPARENT
from grove_ui.scene.atlas import Atlas, Canvas, HostTexture, Page, Patch
from grove_ui.scene.changes import NO_CHANGES, Changes
from grove_ui.scene.passes import PassList
from grove_ui.scene.scene import Nodes, Scene
from grove_ui.scene.store import EFFECT, LAYERS, MASK_FEATURES, SCENE_FEATURES, Effect

NO_NODES: Nodes = np.zeros(0, np.intp)
_NO_ENTRIES: Entries = np.zeros((0, 4), np.int32)
_WHOLE, _PART = 1, 5  # the parts of the buffer that hold entries


class ScenePainter(Painter):
    """Call `update`, and then `draw` or `draw_patches`.

    An item is a node, or `~node` for the picture of that node's layer.
    """

    def __init__(self, scene: Scene, backend: Backend) -> None:
        super().__init__(backend, scene.store, SCENE_FEATURES)
        self.scene, self.plan, self.heap = scene, PassList(scene), QuadHeap(backend.is_software)
        self.items = NO_NODES  # those that are drawn outside any layer
        self.version = -1  # of the scene
        self.epoch = 0  # changes when any pixel may differ, although no node has
        self.stale_updates = 0  # how many have returned any nodes
        self.quads = self.calls = 0  # of the whole picture, and of the layers just drawn
        self.errors: list[Diagnostic] = []
        self.is_animated = False
        self._canvases = self.keep(Canvases(backend.gl, backend.state))
        self._layers = self.keep(LayerCache(backend.gl, backend.state))
        self._entries = _NO_ENTRIES
        self._batches: list[Batch] = []
        self._shared_pages: set[int] = set()  # those that every batch has
        self._effects: dict[int, Effect] = {}  # by node
        self._timed: list[int] = []  # the nodes whose shaders read the time
        self._time = 0.0
        self._pictures: dict[int, int] = {}  # the version of each page that can change in place
        self._generation, self._features = -1, 0
        self._look: object = None
        self._is_flat = False  # the layers are over their limit

    def update(self, tracks_stale: bool) -> Nodes:
        """Catch up with the scene, and draw its layers.

        If asked, returns the nodes that look different although nothing of theirs was written.
        """
        scene, self.uploaded = self.scene, 0
        has_live_canvas = self._canvases.paint(scene.canvases)
        changes, self.version = scene.changes(self.version)
        if changes is not NO_CHANGES or self._generation != self.store.generation:
            self._follow(changes)
        self.calls = len(self._batches)
        self.is_animated = has_live_canvas or bool(self._timed)
        if not (tracks_stale or self._layers.layers):
            return NO_NODES
        look = self._features, self.features, self._generation, scene.scale, scene.pixel_size
        if look != self._look:
            self._look, self.epoch, changes = look, self.epoch + 1, None
        stale = self._stale_nodes()
        self.stale_updates += len(stale) > 0
        if self._layers.layers:
            self._refresh_layers(changes, stale)
        return stale

    # Following the scene.

    def _follow(self, changes: Changes | None) -> None:
        scene, heap, store, plan = self.scene, self.heap, self.store, self.plan
        if changes is None:
            everything = (), 0, len(scene.quads)
            changes = Changes(everything, everything, range(len(scene.quads)), True)
        quads = heap.write(scene.quads, changes.redrawn) if changes.redrawn else []
        is_plain, is_evicted = batches.is_plain(store), self._generation != store.generation
        records = None
        if changes.redrawn and (self.lacks_features or not is_plain):
            self.notice(records := scene.gather(list(changes.redrawn))[0][:, 2])
        self._is_flat &= not changes.reordered
        layers, old = plan.layers, self._entries
        masks = 3 - bool(store.effects)  # a custom shader takes the third one's room
        if is_new := plan.update(changes.reordered, 0 if self._is_flat else masks):
            self.items = self._layers.arrange(plan)
            self.epoch += plan.layers != layers
        if is_new or heap.is_resized:
            self.quads = int(heap.lengths.take(plan.order).sum())
        if is_new or heap.is_moved:
            self._entries = heap.entries(self.items)
        heap.is_moved = heap.is_resized = False
        has_layers = bool(self._layers.layers)
        self._features = scene.features | MASK_FEATURES[plan.masks] | LAYERS * has_layers
        if (
            self._entries is not old
            or is_evicted
            or not (is_plain or self._holds(changes, records))
        ):
            self._plan_batches()
        self._generation = store.generation
        self._send(quads, difference(old, self._entries), changes)

    def _holds(self, changes: Changes, records: NDArray[np.uint32] | None) -> bool:
        """Whether the batches still do, now that some nodes have these records in place."""
        if records is None:
            return True
        if self._effects.keys() & changes.redrawn or (self.store.features[records] & EFFECT).any():
            return False
        return self._shared_pages.issuperset(self.store.page_numbers[records].tolist())

    def _plan_batches(self) -> None:
        self._batches = every = self._split(self._entries)
        self._effects, self._timed, self.errors = {}, [], []
        if self._is_flat:
            self.errors.append(Position("").report(_too_many_layers()))
        if batches.is_plain(self.store):
            self._pictures, self._shared_pages = {}, {*self.store.pages}
            return
        if self._layers.layers:
            every = every + self._split(self.heap.entries(self.plan.order))
        self._shared_pages = set.intersection(*({*b.pages} for b in every)) if every else set()
        for batch in every:
            if batch.effect:
                self._check_effect(batch, batch.effect)
        pages = {page for batch in every for page in batch.pages}
        self._pictures = {
            page: self._pictures.get(page, -1)
            for page in pages
            if page >= 0 and not isinstance(self.store.pages[page], Atlas)
        }

    def _split(self, entries: Entries) -> list[Batch]:
        store, has_layers = self.store, bool(self._layers.layers)
        if batches.is_plain(store) and not has_layers:
            return [Batch(0, len(entries), (*store.pages,))] if len(entries) else []
        records = self.heap.quads[entries[:, 0], 2]
        pages = store.page_numbers.take(records)
        if has_layers and len(shows := np.flatnonzero(entries[:, 1] < 0)):
            records[shows] = 0
            pages[shows] = self._layers.page_of.take(~entries[shows, 1])
            pages[shows[pages[shows] == 0]] = store.white.page  # those with no picture
        return batches.split(store, self.backend.slots, records, entries[:, 1], pages)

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

    def _check_effect(self, batch: Batch, effect: Effect) -> None:
        """Compile a custom shader, for its mistakes and for whether it reads the time."""
        self._effects[batch.owner] = effect
        program, failures = self._effect_program(effect, len(batch.pages))
        self.errors += [e for e in failures or program.mistakes(effect) if e not in self.errors]
        if "time" in program.custom_uniforms:
            self._timed.append(batch.owner)

    def _stale_nodes(self) -> Nodes:
        stale, changed = NO_NODES, []
        if self._timed and self._time != self.scene.time:
            stale, self._time = np.array(self._timed), self.scene.time
        for number, seen in self._pictures.items():
            page = self.store.pages[number]
            self._pictures[number] = version = self._version_of(page, seen)
            if version != seen:
                changed.append(number)
        if not changed:
            return stale
        entries = self.heap.entries(self.plan.order) if self._layers.layers else self._entries
        pages = self.store.page_numbers.take(self.heap.quads[entries[:, 0], 2])
        return np.append(stale, entries[np.isin(pages, changed), 1])

    def _version_of(self, page: Page | HostTexture, seen: int) -> int:
        if isinstance(page, Canvas):
            return self._canvases.paints.get(page, 0)
        return page.version if isinstance(page, Page) else seen + 1  # a host's may always be new

    # Drawing.

    def _refresh_layers(self, changes: Changes | None, stale: Nodes) -> None:
        cache, state, layer_of = self._layers, self.backend.state, self.plan.layer_of
        pages = cache.page_of.tobytes()
        try:
            with np.errstate(all="ignore"):  # absurd scales overflow, and are then not drawn
                due = cache.refresh(self.scene, layer_of, changes, stale)
        except TooManyLayersError:
            self._is_flat = True
            self._follow(NO_CHANGES)
            self.calls = len(self._batches)
            return
        if cache.page_of.tobytes() != pages:
            self._plan_batches()
        self.calls = len(self._batches)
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
        counts = [len(layer.items) for layer in due]
        items = np.concatenate([layer.items for layer in due])
        entries = self.heap.entries(items, np.repeat([layer.node for layer in due], counts))
        ends = self.heap.counts(items).cumsum()[np.cumsum(counts) - 1].tolist()
        self._send(part=entries)
        start, end_of, is_all = 0, dict(zip(due, ends, strict=True)), len(due) == len(cache.layers)
        wiped: set[int] = set()
        for page, on_page in groupby(due, attrgetter("page", "depth")):
            surface, layers = cache.pages[page[0]], list(on_page)
            surface.bind()
            if not is_all:
                for layer in layers:
                    backend.fill(TRANSPARENT, layer.slot, surface.size[1])
            elif page[0] not in wiped:
                backend.fill(TRANSPARENT)
                wiped.add(page[0])
            for layer, following in zip(layers, [*layers[1:], None], strict=True):
                if following is None or following.is_cut:  # one that is cut would spill
                    backend.state.scissor(layer.slot if layer.is_cut else None, surface.size[1])
                    self.calls += self._draw_entries(entries, start, end_of[layer], surface.size)
                    start = end_of[layer]

    def draw(self, origin: tuple[int, int] = (0, 0)) -> None:
        """The whole picture, into the bound framebuffer."""
        size = self.scene.pixel_size
        self.backend.state.set("viewport", (*origin, *size))
        for batch in self._batches:
            self._call(batch, size, _WHOLE)

    def draw_patches(
        self, patches: Sequence[Patch], items: Nodes, ends: Nodes, background: Sequence[float]
    ) -> None:
        """Wipe each patch and draw its items there: those up to its end, from the last one's."""
        entries, size = self.heap.entries(items), self.scene.pixel_size
        cuts = np.append(0, self.heap.counts(items).cumsum())[np.append(0, ends)].tolist()
        self._send(part=entries)
        for patch in patches:
            self.backend.fill(background, None if patch == (0, 0, *size) else patch, size[1])
        for patch, start, end in zip(patches, cuts, cuts[1:], strict=False):
            self.backend.state.scissor(patch, size[1])
            self._draw_entries(entries, start, end, size)

    def _draw_entries(self, entries: Entries, start: int, end: int, size: tuple[int, int]) -> int:
        if len(self._batches) == 1 and not (self._effects or self._layers.layers):
            found = [Batch(0, end - start, self._batches[0].pages)] if end > start else []
        else:
            found = self._split(entries[start:end])
        for batch in found:
            self._call(batch._replace(low=start + batch.low, high=start + batch.high), size, _PART)
        return len(found)

    def _call(self, batch: Batch, size: tuple[int, int], part: int) -> None:
        scene = self.scene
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
        self.call(batch, program, (*size, scene.scale), rendered, part)

    def _effect_program(self, effect: Effect, pages: int) -> tuple[ShaderProgram, list[Diagnostic]]:
        return self.backend.programs.with_effect(*self.choose(self._features, pages), effect)


def _too_many_layers() -> str:
    return (
        f"the layers on screen are over the limit of {layer_cache.LAYER_PIXELS:,} pixels in all,"
        " so deeply nested clips are drawn square"
    )
