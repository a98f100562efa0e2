"""One UI's widgets, with the queues of what has changed and the passes that empty them."""

from __future__ import annotations

import heapq
import math
from _thread import get_ident
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import chain, count
from operator import attrgetter
from time import perf_counter
from typing import TYPE_CHECKING, Any, Protocol, TypeVar
from weakref import WeakSet

from grove_ui.bindings import Reactor
from grove_ui.core import order, styling
from grove_ui.core.builder import Builder
from grove_ui.core.components import Context
from grove_ui.core.ids import Ids
from grove_ui.core.problems import Problems, log
from grove_ui.core.widget import Widget
from grove_ui.layout import LayoutTree, Node, Style
from grove_ui.scene.scene import Scene
from grove_ui.style.cascade import Cascade

if TYPE_CHECKING:
    from grove_ui.document.assets import Assets
    from grove_ui.scene.resources import Resources
    from grove_ui.style.cascade import InheritedStyle
    from grove_ui.style.theme import Theme
    from grove_ui.templates.model import Document

S = TypeVar("S")
PASSES = ("bindings", "style", "layout", "paint")
_ROUNDS = 12  # passes may undo each other; what is still unsettled then waits for the next frame
_by_depth = attrgetter("_depth")


class Motion(Protocol):
    """What the tree needs of motion."""

    def restyled(
        self, widget: Widget, old: Mapping[str, Any] | None, new: Mapping[str, Any]
    ) -> None:
        """A widget that has, or had, a motion property has new values, which are applied already.

        `old` is None in the frame in which it appears, when this may be called more than once.
        """

    def leave(self, widget: Widget, done: Callable[[], None]) -> bool:
        """Play its `exit`, then call `done`. False if it should just go."""

    def clear(self, widget: Widget) -> None:
        """Stop all that runs on a widget."""

    def animate(self, widget: Widget, *args: Any, **kwargs: Any) -> Any: ...


class Tree:
    """All that the widgets of one UI share. A frame with no change visits none of them."""

    root: Widget
    document: Document
    theme: Theme
    cascade: Cascade
    root_heritage: InheritedStyle
    # Set by the UI, since these belong to later stages.
    make_animator: Callable[[Tree], Motion]
    focus: Callable[[Widget], object]

    def __init__(
        self,
        assets: Assets,
        resources: Resources,
        size: tuple[float, float],
        scale: float,
        share: Tree | None = None,
    ) -> None:
        self.assets = assets
        self.resources = resources
        self.scene = Scene(resources.store)
        self.size = self.scene.size = size
        self.scale = self.scene.scale = scale
        self.time = 0.0
        self.frame = 0
        self.thread = get_ident()
        self.direction: str | None = None  # of the locale
        self.pixel_art = False
        self.problems = Problems(self)
        self.reactor: Reactor = Reactor(self.problems.report, share.reactor if share else None)
        self.origin = Context(self.reactor.scope)
        self.layout = LayoutTree(self.scene.boxes)
        self._window = Node(Style(), self.scene.add_node())  # for a popup root to float in
        self.builder: Builder = Builder(self)
        self.ids = Ids(self)
        self.layers: list[Widget] = []  # the mounted `top_layer` widgets, back to front
        self.added: WeakSet[Widget] = WeakSet()  # by Python, so a reload leaves them be
        self.seconds = dict.fromkeys(PASSES, 0.0)  # spent since the UI last reset them

        # Dictionaries serve as sets that keep their order.
        self.to_relink: dict[Widget, None] = {}
        self.to_restyle: dict[Widget, None] = {}
        self.to_adopt: dict[Widget, None] = {}  # layout hears of children once they are styled
        self.to_refresh: dict[Widget, None] = {}
        self.to_paint: dict[Widget, None] = {}
        self.fluid: dict[Widget, None] = {}  # those that have had percentage padding
        self.needs_layout = True  # the window or the layers have changed
        self.is_reloading = False
        self.order_is_stale = False
        self.order_version = 0
        self.moved = False  # something changed that needs no pass, but `after_change`
        # The mounted widgets that have a common prop set, by its name.
        self.having: dict[str, dict[Widget, None]] = {
            name: {} for name in ("disabled", "shortcut", "autofocus", "tooltip", "anchor")
        }

        self.tickers: set[Callable[[float], None]] = set()  # every update; they keep the UI busy
        self.pollers: set[Callable[[], None]] = set()  # every update, but they let it sleep
        self.after_layout: list[Callable[[], None]] = []  # whenever layout has run
        self.after_change: list[Callable[[], None]] = []  # once anything at all has changed
        self.before_render: list[Callable[[], None]] = []
        self.on_unmount: list[Callable[[Widget], object]] = []
        self.on_prop: dict[str, Callable[[Widget], object]] = {}  # for the names in `having`
        self.on_cue: Callable[[str, str | None], None] | None = None
        self.on_event: Callable[[Any], None] | None = None  # overhears each one; for tools
        self.wake: Callable[[], object] | None = None

        self._services: dict[Any, Any] = {}
        self._posted: deque[Callable[[], object]] = deque()
        self._timers: list[list[Any]] = []
        self._timer_numbers = count()
        self._generation = self.scene.store.generation
        self._outdated: set[Widget] = set()  # not refreshed since the store last evicted
        self._is_in_pass = False

    def service(self, make: Callable[[Tree], S]) -> S:
        """This UI's one instance of a class, made on first use."""
        if make not in self._services:
            self._services[make] = make(self)
        found: S = self._services[make]
        return found

    @property
    def animator(self) -> Motion:
        return self.service(self.make_animator)

    def post(self, function: Callable[[], object]) -> None:
        """Call a function in the next update. Safe from any thread."""
        self._posted.append(function)
        if self.wake is not None:
            self.wake()

    def after(self, seconds: float, function: Callable[[], object]) -> Callable[[], None]:
        """Call a function later, without keeping the UI awake. Returns what cancels that."""
        timer = [self.time + seconds, next(self._timer_numbers), function]
        heapq.heappush(self._timers, timer)
        return lambda: timer.__setitem__(2, None)

    @property
    def sleep_time(self) -> float:
        """Seconds until an update is next needed, if no input comes."""
        if self.tickers or self._posted or self.reactor.busy or self.is_dirty:
            return 0.0
        while self._timers and self._timers[0][2] is None:
            heapq.heappop(self._timers)
        return max(0.0, self._timers[0][0] - self.time) if self._timers else math.inf

    def cue(self, name: str) -> None:
        """Announce a moment that the theme may have a sound for."""
        if self.on_cue is not None and name in _CUES:
            self.on_cue(name, self.theme.sounds.get(name))

    def common_prop_changed(self, widget: Widget, name: str) -> None:
        self.moved = True
        if name in self.having:
            if widget.own_props.get(name):
                self.having[name][widget] = None
            else:
                self.having[name].pop(widget, None)
            if name in self.on_prop:
                self.on_prop[name](widget)
        if name == "visible":
            order.invalidate(widget)
        elif name == "disabled":
            for inside in widget.walk():
                links = (inside, *inside.ancestors())
                inside.set_state("disabled", any(w.own_props.get("disabled") for w in links))

    def forget(self, widget: Widget) -> None:
        """Drop an unmounted widget from every queue."""
        for queue in (self.to_relink, self.to_restyle, self.to_refresh, self.to_paint, self.fluid):
            if queue:
                queue.pop(widget, None)
        for name in self.having.keys() & widget.own_props:
            self.having[name].pop(widget, None)
        if self.problems.current:
            self.problems.current.pop(widget, None)
        self._outdated.discard(widget)
        self.order_is_stale = True

    def set_theme(self, theme: Theme) -> None:
        """Start a new cascade. Also the way to pass on a new scale, direction or sheet."""
        self.theme, self.tokens = theme, theme.tokens
        self.cascade = Cascade(theme, self.document.stock_sheets, self.document.sheet, self.size)
        self._find_root_heritage()

    def _find_root_heritage(self) -> None:
        values = {"image_rendering": "pixelated"} if self.pixel_art or self.theme.pixel_art else {}
        if self.direction is not None:
            values["direction"] = self.direction
        self.root_heritage = self.cascade.root.override(values)

    def restyle_all(self, afresh: bool = False) -> None:
        """After `set_theme`. `afresh` also repaints what has the same values as before."""
        with self.editing():
            self._bind()
            for widget in self.root.walk():
                if widget._written:
                    styling.parse_written(widget)
            styling.restyle(self.root, afresh)

    def resize(self, size: tuple[float, float], scale: float) -> None:
        if size != self.size:
            self.size = self.scene.size = size
            self.scene.touch()
            self.needs_layout = self.moved = True
            if self.cascade.resize(size):
                self._find_root_heritage()
                self.to_restyle[self.root] = None
        if scale != self.scale:
            self.scale = self.scene.scale = scale
            self.repaint_all()

    def repaint_all(self) -> None:
        """Drop every quad and measurement: the scale or a file has changed."""
        self.set_theme(self.theme)
        self.restyle_all(afresh=True)

    @property
    def is_dirty(self) -> bool:
        return bool(
            self.moved
            or self.reactor.dirty
            or self.to_relink
            or self.to_restyle
            or self.to_adopt
            or self.to_refresh
            or self.to_paint
            or self.layout.dirty
            or self.order_is_stale
        )

    def update(self, dt: float) -> None:
        self.thread = get_ident()
        self.frame += 1
        self.time = self.scene.time = self.time + dt
        self.builder.begin_frame()
        if self._posted or self._timers:
            self._run_due()
        if self.tickers:
            for ticker in tuple(self.tickers):
                ticker(dt)
        self.reactor.poll(dt)
        if self.pollers:
            for poller in tuple(self.pollers):
                poller()
        self.settle()
        if self.problems.unannounced:
            self.problems.announce()

    def _run_due(self) -> None:
        due = [self._posted.popleft() for _ in range(len(self._posted))]
        timers = []
        while self._timers and self._timers[0][0] <= self.time + 1e-9:
            timers.append(heapq.heappop(self._timers))
        for function in due:
            self._call(function)
        for timer in timers:
            if timer[2] is not None:
                self._call(timer[2])

    def _call(self, function: Callable[[], object]) -> None:
        try:
            function()
        except Exception as error:  # the program's own, and the UI outlives it
            if self.problems.strict:
                raise
            log(f"{function!r} raised {error!r}", error)

    @contextmanager
    def editing(self) -> Iterator[None]:
        """Hold the passes back while the tree is in between two states."""
        was, self._is_in_pass = self._is_in_pass, True
        try:
            yield
        finally:
            self._is_in_pass = was

    def bind(self) -> None:
        """Bring bound values, `if` and `for` up to date. Does nothing inside a pass."""
        if not self._is_in_pass and self.reactor.dirty:
            with self.editing():
                self.reactor.flush()

    def rebuild(self) -> None:
        """Bring children and styles up to date, but not boxes. Does nothing inside a pass."""
        if not self._is_in_pass and (self.reactor.dirty or self.to_relink or self.to_restyle):
            with self.editing():
                self._bind()
                self._restyle()

    def settle(self) -> None:
        """Run the passes until nothing is left to do. Does nothing inside a pass."""
        if self._is_in_pass or not self.is_dirty:
            return
        self._is_in_pass = True
        try:
            for _ in range(_ROUNDS):
                self._run_passes()
                if not self.is_dirty:
                    break
        finally:
            self._is_in_pass = False
        self.scene.store.collect()  # here, so that the UI that fills it is the one that waits

    def _run_passes(self) -> None:
        seconds, start = self.seconds, perf_counter()
        if self.reactor.dirty or self.to_relink:
            self._bind()
            seconds["bindings"] -= start - (start := perf_counter())
        if self.to_restyle:
            self._restyle()
            seconds["style"] -= start - (start := perf_counter())
        if self.to_refresh:
            self._refresh()
        if self.to_adopt:
            self._adopt()
        if self.layout.dirty or self.needs_layout:
            self._lay_out()
        seconds["layout"] -= start - (start := perf_counter())
        if self.to_paint and (self._outdated or self._generation != self.scene.store.generation):
            self._refresh_outdated()
        if self.reactor.dirty or self.to_relink or self.to_restyle or self.to_refresh:
            return  # what was laid out has asked for more, so painting now would be wasted
        if self.to_paint:
            self._paint()
        if self.order_is_stale:
            self._reorder()
        seconds["paint"] += perf_counter() - start
        self.moved = False
        for hook in self.after_change:
            hook()

    def _bind(self) -> None:
        self.reactor.flush()
        for widget in tuple(self.to_relink):
            self.builder.relink(widget)

    def _restyle(self) -> None:
        queue = self.to_restyle
        for widget in sorted(queue, key=_by_depth):
            if widget in queue:
                del queue[widget]
                styling.restyle(widget)

    def _refresh(self) -> None:
        widgets, self.to_refresh = self.to_refresh, {}
        for widget in widgets:
            if widget._appearance is not None:
                try:
                    widget.refresh()
                except ValueError as error:
                    self.problems.report(widget, "content", str(error))

    def _adopt(self) -> None:
        parents, self.to_adopt = self.to_adopt, {}
        for parent in parents:
            if parent.is_mounted:
                children = parent.mounted_children
                nodes = [child.layout_node for child in children if not child.top_layer]
                self.layout.set_children(parent.layout_node, nodes)

    def _lay_out(self) -> None:
        self.needs_layout = False
        layout = self.layout
        first = self._window if self.root.top_layer else self.root.layout_node
        roots = [first, *(layer.layout_node for layer in self.layers)]
        layout.compute(roots, *self.size)
        for widget in self.fluid:
            styling.resolve_edges(widget)
        if layout.resized:
            nodes = layout.resized.copy()
            layout.resized.clear()
            for node in nodes:
                if node.owner.is_mounted:
                    node.owner.resized()
        for hook in self.after_layout:
            hook()

    def _refresh_outdated(self) -> None:
        """What a widget made in `refresh` and is not drawing may have been evicted since.

        So after an eviction each is refreshed, but not until it is next to be painted.
        """
        if self._generation != self.scene.store.generation:
            self._generation = self.scene.store.generation
            self._outdated = {widget for top in (self.root, *self.layers) for widget in top.walk()}
        for widget in filter(self._outdated.__contains__, self.to_paint):
            self._outdated.remove(widget)
            self.to_refresh[widget] = None

    def _paint(self) -> None:
        widgets, self.to_paint = self.to_paint, {}
        draw, failing = self.scene.draw, self.problems.current
        for widget in widgets:
            if widget._appearance is None:
                continue
            # Whichever part fails draws nothing, since what it drew before would be wrong.
            quads, problem = widget._box, None
            if quads is None:
                try:
                    quads = widget._box = styling.box_of(widget)
                except ValueError as error:
                    quads, problem = b"", str(error)
            try:
                quads += widget.content_quads()
            except ValueError as error:
                problem = str(error)
            draw(widget.scene_index, quads)
            if problem or failing:
                self.problems.report(widget, "paint", problem)

    def _reorder(self) -> None:
        self.order_is_stale = False
        self.order_version += 1
        tops = [top for top in dict.fromkeys((self.root, *self.layers)) if top.is_shown]
        self.scene.set_order(chain.from_iterable(map(order.of, tops)))


_CUES = frozenset(["click", "hover", "focus", "change", "open", "close", "back"])
