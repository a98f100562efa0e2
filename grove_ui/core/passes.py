"""One frame: the passes that empty a tree's queues, and the hooks between them, in order."""

from _thread import get_ident
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain
from operator import attrgetter
from time import perf_counter

from grove_ui.core import order, styling
from grove_ui.core.problems import log
from grove_ui.core.tree import Element, Tree
from grove_ui.layout import Node, Style

TIMED = ("bindings", "style", "layout", "paint")
_ROUNDS = 40  # passes may undo each other; what is still unsettled then waits for the next frame
# A control may answer each size with a style that gives it another, for ever. That ends here.
_LAST_ROUNDS = 8  # in which no control hears of its size
_by_depth = attrgetter("depth")


@contextmanager
def held_back(tree: Tree) -> Iterator[None]:
    """Keep the passes from running while the tree is in between two states."""
    was, tree.is_in_pass = tree.is_in_pass, True
    try:
        yield
    finally:
        tree.is_in_pass = was


class Passes:
    """A frame with no change visits no element."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self.seconds = dict.fromkeys(TIMED, 0.0)  # spent since the UI last reset them
        self._window = Node(Style(), tree.scene.add_node())  # for an overlay root to float in
        self._generation = tree.scene.store.generation
        self._outdated: set[Element] = set()  # not refreshed since the store last evicted

    def update(self, dt: float) -> None:
        """Let time pass, look for changes in the program's data, and settle."""
        tree = self._tree
        clock, hooks = tree.clock, tree.hooks
        tree.thread = get_ident()
        clock.frame += 1
        clock.time = tree.scene.time = clock.time + dt
        tree.builder.begin_frame()
        if clock.posted or clock.timers:
            for function in clock.due():
                self._call(function)
        if hooks.tick:
            hooks.tick(dt)
        tree.reactor.poll(dt)
        if hooks.poll:
            hooks.poll()
        self.settle()
        if tree.problems.unannounced:
            tree.problems.announce()

    def _run_round(self, is_late: bool) -> None:
        """Every pass and hook, in order. Each is skipped while it has nothing to do."""
        tree, seconds, start = self._tree, self.seconds, perf_counter()
        hooks = tree.hooks

        if tree.reactor.dirty or tree.to_relink:
            bind_all(tree)
            seconds["bindings"] -= start - (start := perf_counter())
        if hooks.bound:
            hooks.bound()
        if tree.to_restyle:
            self._restyle()
            seconds["style"] -= start - (start := perf_counter())
        if tree.to_refresh:
            self._refresh()
            if tree.to_restyle:  # controls have styled their parts
                self._restyle()
        if tree.to_adopt:
            self._adopt()
        if tree.layout.dirty or tree.needs_layout:
            self._lay_out(is_late)
            if hooks.laid_out:
                hooks.laid_out()
        seconds["layout"] -= start - (start := perf_counter())

        if tree.to_paint and (self._outdated or self._generation != tree.scene.store.generation):
            self._refresh_outdated()
        if tree.reactor.dirty or tree.to_relink or tree.to_restyle or tree.to_refresh:
            return  # what was laid out has asked for more, so painting now would be wasted
        if tree.to_paint:
            self._paint()
        if tree.order_is_stale:
            self._reorder()
        seconds["paint"] += perf_counter() - start

        tree.moved = False
        if hooks.animate:  # after style, which overwrites the values that motion writes
            hooks.animate()
        if hooks.anchor:
            hooks.anchor()
        if hooks.place_overlays:  # next to widgets that have now stopped moving
            hooks.place_overlays()
        hooks.review_input()  # what is under the pointer, and whether the focus may stay
        if hooks.settled:
            hooks.settled()

    @property
    def is_dirty(self) -> bool:
        tree = self._tree
        return bool(
            tree.moved
            or tree.reactor.dirty
            or tree.to_relink
            or tree.to_restyle
            or tree.to_adopt
            or tree.to_refresh
            or tree.to_paint
            or tree.layout.dirty
            or tree.order_is_stale
        )

    @property
    def sleep_time(self) -> float:
        """Seconds until an update is next needed, if no input comes."""
        tree = self._tree
        return 0.0 if tree.hooks.tick or tree.reactor.busy or self.is_dirty else tree.clock.wait

    # Running some or all of the passes, for code that needs an answer now.

    def bind(self) -> None:
        """Bring bound values, `if` and `for` up to date."""
        tree = self._tree
        if not tree.is_in_pass and tree.reactor.dirty:
            with held_back(tree):
                tree.reactor.flush()

    def rebuild(self) -> None:
        """Bring children and styles up to date, but not boxes."""
        tree = self._tree
        if not tree.is_in_pass and (tree.reactor.dirty or tree.to_relink or tree.to_restyle):
            with held_back(tree):
                bind_all(tree)
                self._restyle()

    def settle(self) -> None:
        tree = self._tree
        if tree.is_in_pass or not self.is_dirty:
            return
        tree.is_in_pass = True
        try:
            for rounds_left in range(_ROUNDS, 0, -1):
                self._run_round(rounds_left <= _LAST_ROUNDS)
                if not self.is_dirty:
                    break
        finally:
            tree.is_in_pass = False
            tree.settlings += 1
            tree.refilled.clear()
        tree.scene.store.collect()  # here, so that the UI that fills it is the one that waits

    # The passes.

    def _call(self, function: Callable[[], object]) -> None:
        try:
            self._tree.carry_on(function())
        except Exception as error:  # the program's own, and the UI outlives it
            if self._tree.problems.strict:
                raise
            log(f"{function!r} raised {error!r}", error)

    def _restyle(self) -> None:
        queue = self._tree.to_restyle
        for element in sorted(queue, key=_by_depth):
            if element in queue:
                del queue[element]
                if element.is_mounted:
                    styling.restyle(element)

    def _refresh(self) -> None:
        tree = self._tree
        elements, tree.to_refresh = tree.to_refresh, {}
        for element in elements:
            if element.appearance is not None:
                try:
                    element.refresh()
                except ValueError as error:
                    tree.problems.report(element, "content", str(error))

    def _adopt(self) -> None:
        tree = self._tree
        parents, tree.to_adopt = tree.to_adopt, {}
        for parent in parents:
            if parent.is_mounted:
                children = parent.mounted_children
                nodes = [child.layout_node for child in children if not child.top_layer]
                tree.layout.set_children(parent.layout_node, nodes)

    def _lay_out(self, is_late: bool) -> None:
        tree, layout = self._tree, self._tree.layout
        tree.needs_layout = False
        first = self._window if tree.root.top_layer else tree.root.layout_node
        layout.compute([first, *(layer.layout_node for layer in tree.layers)], *tree.size)
        for element in tree.fluid:
            styling.resolve_edges(element)
        if layout.resized:
            nodes = layout.resized.copy()
            layout.resized.clear()
            for node in nodes:
                owner = node.owner  # None if it has been unmounted
                if owner is not None and not (is_late and owner.watches_size):
                    owner.resized()

    def _refresh_outdated(self) -> None:
        """What an element made in `refresh` and is not drawing may have been evicted since.

        So after an eviction each is refreshed, but not until it is next to be painted.
        """
        tree = self._tree
        if self._generation != tree.scene.store.generation:
            self._generation = tree.scene.store.generation
            self._outdated = set(tree.walk())
            tree.hooks.unmount.add(self._forget)
        for element in filter(self._outdated.__contains__, tree.to_paint):
            self._outdated.remove(element)
            tree.to_refresh[element] = None

    def _forget(self, element: Element) -> None:
        self._outdated.discard(element)

    def _paint(self) -> None:
        tree = self._tree
        elements, tree.to_paint = tree.to_paint, {}
        draw, failing = tree.scene.draw, tree.problems.current
        for element in elements:
            if element.appearance is None:
                continue
            # Whichever part fails draws nothing, since what it drew before would be wrong.
            quads, problem = element.box, None
            if quads is None:
                try:
                    quads = element.box = styling.box_of(element)
                except ValueError as error:
                    quads, problem = b"", str(error)
            try:
                quads += element.content_quads()
            except ValueError as error:
                problem = str(error)
            draw(element.scene_index, quads)
            if problem or failing:
                tree.problems.report(element, "paint", problem)

    def _reorder(self) -> None:
        tree = self._tree
        tree.order_is_stale = False
        tree.order_version += 1
        tops = [top for top in dict.fromkeys((tree.root, *tree.layers)) if top.is_shown]
        tree.scene.set_order(chain.from_iterable(map(order.of, tops)))


def bind_all(tree: Tree) -> None:
    """The first pass: evaluate bindings, and bring each list of children up to date."""
    tree.reactor.flush()
    parents, tree.to_relink = tree.to_relink, {}
    for parent in parents:
        if parent.is_mounted:
            tree.mounter.relink(parent)
