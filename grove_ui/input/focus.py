"""Who has the focus, and where it goes when the tree changes."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from grove_ui.core import geometry
from grove_ui.core.event import emit
from grove_ui.core.tree import Element, Tree
from grove_ui.input.events import Rect
from grove_ui.input.traits import can_focus, centre, chain, is_usable, is_within, move_state
from grove_ui.scene import resolve

_NEARBY = 40  # children that are searched first for a widget to take over the focus


def focusables(root: Element) -> Iterator[Element]:
    """All that can take focus in a shown widget, itself included, in tree order."""
    pending = [root]
    while pending:
        element = pending.pop()
        props = element.props
        if (
            props.get("visible", True)
            and not (props.get("disabled") or element.is_leaving)
            and element.computed.get("display") != "none"
            and (element is root or not element.top_layer)
        ):
            if can_focus(element):
                yield element
            if element.mounted_children:
                pending += reversed(element.children_as_read())


def _reachable_in(root: Element) -> Iterator[Element]:
    """A layer may be disabled by an ancestor, at which `focusables` does not look."""
    return focusables(root) if root.is_enabled else iter(())


def _is_open(layer: Element) -> bool:
    is_going = layer.is_leaving or layer.is_closing
    return layer.is_shown and not is_going and layer in layer.tree.layers


class FocusUser(Protocol):
    """What a move of the focus must tell the rest of input."""

    device: str | None

    def focus_is_leaving(self) -> None: ...
    def notify(self, what: str) -> None: ...


class Focus:
    def __init__(self, tree: Tree, user: FocusUser) -> None:
        self.tree, self._user = tree, user
        self.current: Element | None = None
        self.ring = False
        self._within: list[Element] = []
        self._place: Rect = (0, 0, 0, 0)  # where `current` last was
        # For each layer that the focus went into, where it came from.
        self._returns: dict[Element, tuple[Element | None, Rect]] = {}
        self._offered: set[Element] = set()  # the autofocus widgets that have had their turn

    def roots(self) -> list[Element]:
        """The root and the open layers, back to front, without those behind a modal."""
        root = self.tree.root
        roots = [root] if root.is_shown and not root.top_layer else []
        for layer in self.tree.layers:
            if _is_open(layer):
                if layer.is_modal:
                    roots.clear()
                roots.append(layer)
        return roots

    def modal(self) -> Element | None:
        for layer in reversed(self.tree.layers):
            if layer.is_modal and _is_open(layer):
                return layer
        return None

    def receiver(self) -> Element | None:
        """Who is sent keys: the focused widget, or else the modal or the root."""
        return self.current or next(iter(self.roots()), None)

    def reachable(self) -> list[Element]:
        return [element for root in self.roots() for element in _reachable_in(root)]

    def is_exposed(self, element: Element) -> bool:
        """Whether it is shown, and not behind a modal."""
        return element.is_shown and chain(element)[-1] in self.roots()

    def can_reach(self, element: Element) -> bool:
        return element.is_enabled and self.is_exposed(element)

    def request(self, element: Element | None, cause: str) -> bool:
        if element is not None:
            if not self.can_reach(element):
                return False
            if not can_focus(element):
                element = next(focusables(element), None)
                if element is None:
                    return False
        self.move_to(element, cause)
        return True

    def show_ring(self, shown: bool) -> None:
        self.ring = shown
        if self.current is not None:
            self.current.set_state("focus-visible", shown)

    def move_to(self, element: Element | None, cause: str) -> None:
        old, user = self.current, self._user
        if element is old:
            return
        user.focus_is_leaving()
        links = chain(element)
        if links and links[-1].top_layer:
            self._returns.setdefault(links[-1], (old, self._place))
        self.current = element
        for name, shown in (("focus", True), ("focus-visible", self.ring)):
            move_state(name, [old] if old else [], links[:1] if shown else [])
        move_state("focus-within", self._within, links)
        self._within = links
        if old is not None and old.is_mounted:
            emit(old, "blur", cause, True, related=element, device=user.device)
        # Each handler may move the focus again, or remove the widget.
        if element is not None and element is self.current and element.is_mounted:
            emit(element, "focus", cause, True, related=old, device=user.device)
            self._place = geometry.bounds(element)
            if cause != "pointer" and element is self.current and element.is_mounted:
                emit(element, "reveal", bubble=True)
        user.notify("focus")

    def review(self) -> None:
        """Keep the focus on something that can be used."""
        eager = self.tree.having["autofocus"]
        if not (self.current or self.tree.layers or eager or self._returns or self._offered):
            return
        wanted, place = self._after_closed_layers()
        shown = [element for element in eager if is_usable(element)]
        fresh = [element for element in shown if element not in self._offered]
        self._offered = set(shown)
        modal = self.modal()
        if modal is not None:
            self._returns.setdefault(modal, (wanted, place))
        if any(self.request(element, "program") for element in fresh):
            return
        if wanted is not None and self.can_reach(wanted) and self._keeps(wanted):
            self.move_to(wanted, "restore")
            self._place = geometry.bounds(wanted)
        elif modal is not None and not is_within(wanted, modal):
            self.move_to(next(_reachable_in(modal), None), "program")
        else:
            self.move_to(None if wanted is None else self._nearest(place), "restore")

    def _keeps(self, element: Element) -> bool:
        return element.props.get("focusable") is not False

    def _after_closed_layers(self) -> tuple[Element | None, Rect]:
        """Who should have the focus, given that the layer that held it may be gone."""
        wanted = self.current, self._place
        holder = self._within[-1] if self._within else None
        for layer in reversed([layer for layer in self._returns if not _is_open(layer)]):
            before = self._returns.pop(layer)
            if holder is layer or (layer.is_modal and wanted[0] is None):
                wanted = before
                holder = chain(before[0])[-1] if before[0] else None
            for other, (element, _) in self._returns.items():
                if is_within(element, layer):  # a dialog that a menu opened outlives the menu
                    self._returns[other] = before
        return wanted

    def _nearest(self, place: Rect) -> Element | None:
        # Stay among relatives, so that removing a list's row does not jump to a side panel.
        for ancestor in self._within[1:]:
            if self.can_reach(ancestor) and (relatives := _focusables_near(ancestor, place)):
                return _nearest_of(relatives, place)
        return _nearest_of(choices, place) if (choices := self.reachable()) else None


def _focusables_near(parent: Element, place: Rect) -> list[Element]:
    """Its `focusables`; but of very many children, only those in the nearest ones."""
    children = [child for child in parent.children_as_read() if not child.top_layer]
    if len(children) > _NEARBY:
        nearest = np.sort(_distances(children, place).argsort(kind="stable")[:_NEARBY])
        if found := [each for at in nearest.tolist() for each in focusables(children[at])]:
            return found
    return list(focusables(parent))


def _nearest_of(elements: list[Element], place: Rect) -> Element:
    return elements[int(_distances(elements, place).argmin())]


def _distances(elements: list[Element], place: Rect) -> NDArray[np.float64]:
    """From the middle of each to that of the place."""
    scene, nodes = elements[0].tree.scene, np.array([each.scene_index for each in elements])
    with np.errstate(all="ignore"):  # absurd scales overflow
        edges = resolve.all_bounds(scene, nodes, resolve.land_all(scene, nodes)) / scene.scale
        distances = np.hypot(*((edges[:2] + edges[2:]).T / 2 - centre(place)).T)
    return np.asarray(np.nan_to_num(distances, nan=np.inf))
