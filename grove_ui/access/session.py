"""Keeps a screen reader up to date, for as long as it listens."""

from __future__ import annotations

import time
from collections.abc import Callable
from itertools import count
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

import accesskit

from grove_ui.access import roles
from grove_ui.access.nodes import ID_STEP, NodeContents, Runs, node_of
from grove_ui.access.outline import AccessItem, focus_among, outline
from grove_ui.access.requests import perform
from grove_ui.access.windows import window_of
from grove_ui.core.tree import Element

if TYPE_CHECKING:
    from grove_ui.access.served import ServedHost
    from grove_ui.core.widget import Widget
    from grove_ui.ui import UI

WINDOW = 0
_LEAST_PAUSE = 0.05  # seconds between two readings of a UI that keeps changing
_SHARE = 0.1  # of the time that reading it may take
_HANDOVER = 0.0002


class Session:
    """`has_news` says that the reader may have come or gone since the session began."""

    def __init__(self, host: ServedHost, adapter: Any, has_news: Callable[[], bool]) -> None:
        self._host = host
        self._window = window_of(host)
        self._adapter = adapter
        self._has_news = has_news
        self._ui: UI | None = None
        self._ids: WeakKeyDictionary[Element, int] = WeakKeyDictionary()
        self._new_ids = count(ID_STEP, ID_STEP)
        self._items: dict[int, AccessItem] = {}
        self._sent: dict[int, NodeContents] = {}
        self._focus = WINDOW
        self._focused: Widget | None = None
        self._window_state: object = None
        self._is_stale = True
        self._due = 0.0

    def update(self, ui: UI) -> None:
        if ui is not self._ui:
            self.close()
            self._ui, self._is_stale, self._due = ui, True, 0.0
            ui.tree.hooks.settled.add(self._outdate)
        window = self._window
        state = window.title(), window.has_focus(), window.position(), self._host.viewport
        focused, start = ui.focused, time.perf_counter()
        is_urgent = focused is not self._focused or state != self._window_state
        if is_urgent or (self._is_stale and start >= self._due):
            self._focused, self._is_stale = focused, False
            self._tell(ui, state)
            self._due = start + max(_LEAST_PAUSE, (time.perf_counter() - start) / _SHARE)

    def perform(self, request: Any) -> None:
        item = self._items.get(request.target)
        if item is None or self._ui is None:
            return
        named = (n for n in item.actions if request.action == getattr(accesskit.Action, n.upper()))
        action, data = next(named, ""), request.data and request.data[1]
        if action == "set_text_selection":
            runs = Runs(item.facts["value"], request.target)
            data = runs.index(data.anchor), runs.index(data.focus)
        perform(self._ui.input, item, action, data)
        self._is_stale, self._due = True, 0.0

    def close(self) -> None:
        if self._ui is not None:
            self._ui.tree.hooks.settled.discard(self._outdate)
            self._ui = None

    def _outdate(self) -> None:
        self._is_stale = True

    def _id_of(self, item: AccessItem) -> int:
        if item.element not in self._ids:
            self._ids[item.element] = next(self._new_ids)
        return self._ids[item.element]

    def _tell(self, ui: UI, state: tuple[str, bool, tuple[int, int], object]) -> None:
        title, has_focus, (x, y), _ = state
        width, height = self._host.window_pixels
        tops = outline(ui)
        self._items = {self._id_of(item): item for top in tops for item in top.walk()}
        facts = {"label": title, "bounds": (0, 0, width, height), "language": ui.locale}
        plans = {WINDOW: NodeContents("window", facts, [], [*map(self._id_of, tops)])}
        left, bottom, _, rows = self._host.viewport
        for id, item in self._items.items():
            plans |= self._plans(id, item, left, height - bottom - rows)
        focused = focus_among(ui, self._items.values())
        focus = WINDOW if focused is None else self._id_of(focused)

        changed = [(id, node_of(plan)) for id, plan in plans.items() if plan != self._sent.get(id)]
        if not changed and focus == self._focus and state == self._window_state:
            return
        update = accesskit.TreeUpdate(focus)
        update.nodes.extend(changed)
        tree = accesskit.Tree(WINDOW)
        tree.toolkit_name = "Grove UI"
        update.tree = tree
        # AccessKit's thread may hold the adapter's lock while it waits for the GIL, to tell us
        # that the reader has gone. Let it finish, or neither thread ever would.
        time.sleep(_HANDOVER)
        if self._has_news():
            self._is_stale, self._window_state = True, None
            return
        adapter = self._adapter
        if hasattr(adapter, "set_root_window_bounds") and state != self._window_state:
            place = accesskit.Rect(x, y, x + width, y + height)
            adapter.set_root_window_bounds(place, place)
        queued = [adapter.update_if_active(lambda: update)]
        for name in ("update_window_focus_state", "update_view_focus_state"):  # Windows has neither
            if hasattr(adapter, name) and state != self._window_state:
                queued.append(getattr(adapter, name)(has_focus))
        self._sent, self._focus, self._window_state = plans, focus, state
        for events in filter(None, queued):
            events.raise_events()

    def _plans(self, id: int, item: AccessItem, left: float, top: float) -> dict[int, NodeContents]:
        x, y, width, height = (length * item.element.tree.scale for length in item.widget.bounds)
        bounds = left + x, top + y, left + x + width, top + y + height
        facts: dict[str, Any] = {**item.facts, "bounds": bounds}
        children, plans = [*map(self._id_of, item.children)], {}
        if item.role in roles.FIELDS:
            runs = Runs(facts["value"], id)
            plans, children = runs.plans(bounds), runs.ids
            if "text_selection" in facts:
                facts["text_selection"] = [*map(runs.position, facts["text_selection"])]
        return plans | {id: NodeContents(item.role, facts, item.actions, children)}
