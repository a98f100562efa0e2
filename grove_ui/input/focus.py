"""Who has the focus, and where it goes when the tree changes."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from grove_ui.input.events import Rect
from grove_ui.input.traits import can_focus, centre, chain, is_usable, is_within, move_state

if TYPE_CHECKING:
    from grove_ui.core.widget import Widget
    from grove_ui.input.router import Router


def focusables(root: Widget) -> list[Widget]:
    """All that can take focus in a shown widget, itself included, in tree order."""
    found, pending = [], [root]
    while pending:
        widget = pending.pop()
        props = widget.own_props
        if (
            props.get("visible", True)
            and not (props.get("disabled") or widget.is_leaving)
            and widget.computed.get("display") != "none"
            and (widget is root or not widget.top_layer)
        ):
            if can_focus(widget):
                found.append(widget)
            pending += reversed(widget.mounted_children)
    return found


def _is_open(layer: Widget) -> bool:
    is_going = layer.is_leaving or layer.is_closing
    return layer.is_shown and not is_going and layer in layer.tree.layers


class Focus:
    def __init__(self, router: Router) -> None:
        self.router, self.tree = router, router.tree
        self.current: Widget | None = None
        self.ring = False
        self._within: list[Widget] = []
        self._place: Rect = (0, 0, 0, 0)  # where `current` last was
        # For each layer that the focus went into, where it came from.
        self._returns: dict[Widget, tuple[Widget | None, Rect]] = {}
        self._offered: set[Widget] = set()  # the autofocus widgets that have had their turn

    def roots(self) -> list[Widget]:
        """The root and the open layers, back to front, without those behind a modal."""
        root = self.tree.root
        roots = [root] if root.is_shown and not root.top_layer else []
        for layer in self.tree.layers:
            if _is_open(layer):
                if layer.is_modal:
                    roots.clear()
                roots.append(layer)
        return roots

    def modal(self) -> Widget | None:
        for layer in reversed(self.tree.layers):
            if layer.is_modal and _is_open(layer):
                return layer
        return None

    def reachable(self) -> list[Widget]:
        return [widget for root in self.roots() if root.is_enabled for widget in focusables(root)]

    def can_reach(self, widget: Widget) -> bool:
        return is_usable(widget) and chain(widget)[-1] in self.roots()

    def request(self, widget: Widget | None, cause: str) -> bool:
        if widget is not None:
            if not self.can_reach(widget):
                return False
            if not can_focus(widget):
                inside = focusables(widget)
                if not inside:
                    return False
                widget = inside[0]
        self.move_to(widget, cause)
        return True

    def show_ring(self, shown: bool) -> None:
        self.ring = shown
        if self.current is not None:
            self.current.set_state("focus-visible", shown)

    def move_to(self, widget: Widget | None, cause: str) -> None:
        old, router = self.current, self.router
        if widget is old:
            return
        router.stop_editing()
        router.grab(None)
        links = chain(widget)
        if links and links[-1].top_layer:
            self._returns.setdefault(links[-1], (old, self._place))
        self.current = widget
        for name, shown in (("focus", True), ("focus-visible", self.ring)):
            move_state(name, [old] if old else [], links[:1] if shown else [])
        move_state("focus-within", self._within, links)
        self._within = links
        if old is not None and old.is_mounted:
            old.emit("blur", cause, True, related=widget, device=router.device)
        # Each handler may move the focus again, or remove the widget.
        if widget is not None and widget is self.current and widget.is_mounted:
            widget.emit("focus", cause, True, related=old, device=router.device)
            self._place = widget.bounds
            if cause != "pointer" and widget is self.current and widget.is_mounted:
                widget.emit("reveal", bubble=True)
        router.notify("focus")

    def review(self) -> None:
        """Keep the focus on something that can be used."""
        eager = self.tree.having["autofocus"]
        if not (self.current or self.tree.layers or eager or self._returns or self._offered):
            return
        wanted, place = self._after_closed_layers()
        shown = [widget for widget in eager if is_usable(widget)]
        fresh = [widget for widget in shown if widget not in self._offered]
        self._offered = set(shown)
        modal = self.modal()
        if modal is not None:
            self._returns.setdefault(modal, (wanted, place))
        if any(self.request(widget, "program") for widget in fresh):
            return
        if wanted is not None and self.can_reach(wanted) and self._keeps(wanted):
            self.move_to(wanted, "restore")
            self._place = wanted.bounds
        elif modal is not None and not is_within(wanted, modal):
            self.move_to(next(iter(focusables(modal)), None), "program")
        else:
            self.move_to(None if wanted is None else self._nearest(place), "restore")

    def _keeps(self, widget: Widget) -> bool:
        return widget.own_props.get("focusable") is not False

    def _after_closed_layers(self) -> tuple[Widget | None, Rect]:
        """Who should have the focus, given that the layer that held it may be gone."""
        wanted = self.current, self._place
        holder = self._within[-1] if self._within else None
        for layer in reversed([layer for layer in self._returns if not _is_open(layer)]):
            origin = self._returns.pop(layer)
            if holder is layer or (layer.is_modal and wanted[0] is None):
                wanted = origin
                holder = chain(origin[0])[-1] if origin[0] else None
            for other, (widget, _) in self._returns.items():
                if is_within(widget, layer):  # a dialog that a menu opened outlives the menu
                    self._returns[other] = origin
        return wanted

    def _nearest(self, place: Rect) -> Widget | None:
        def distance(widget: Widget) -> float:
            return math.dist(centre(widget.bounds), centre(place))

        choices = self.reachable()
        # Stay among relatives, so that removing a list's row does not jump to a side panel.
        for ancestor in self._within[1:]:
            if relatives := [widget for widget in choices if is_within(widget, ancestor)]:
                return min(relatives, key=distance)
        return min(choices, key=distance, default=None)
