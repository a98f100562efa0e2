"""Which widgets the panes show and edit."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from grove_ui.core.tree import Element, Tree
    from grove_ui.inspector.written import WrittenWidget, WrittenWidgets


class SelectedWidget(NamedTuple):
    """Either may be missing: Python makes widgets too, and a false `if` makes none."""

    element: Element | None
    written: WrittenWidget | None


class WidgetSelection:
    """It is never empty, and follows its widgets through reloads. The last is the primary one."""

    def __init__(self, tree: Tree, written: WrittenWidgets) -> None:
        self._tree, self._written = tree, written
        self._entries = [SelectedWidget(tree.root, written.of(tree.root))]
        self._document = tree.document
        self.version = 0
        self.held: list[str] = []  # states, such as `hover`, that are forced on the primary one

    @property
    def entries(self) -> list[SelectedWidget]:
        self._follow()
        return self._entries

    @property
    def widgets(self) -> list[WrittenWidget]:
        return [written for _, written in self.entries if written]

    @property
    def widget(self) -> WrittenWidget | None:
        return self.entries[-1].written

    @property
    def element(self) -> Element:
        """The primary one's or, unless that `is_live`, the root."""
        return self.entries[-1].element or self._tree.root

    @property
    def is_live(self) -> bool:
        return self.entries[-1].element is not None

    def choose(self, *elements: Element) -> None:
        self._set([SelectedWidget(each, self._written.of(each)) for each in elements])

    def choose_instance(self, element: Element, widget: WrittenWidget) -> None:
        """One row of a `for`, or a component's root as one of its instances shows it."""
        self._set([SelectedWidget(element, widget)])

    def choose_written(self, widgets: Iterable[WrittenWidget | None]) -> None:
        self._set([self._with_element(widget) for widget in widgets if widget])

    def toggle(self, element: Element) -> None:
        """Add a widget, or take it out if it is there."""
        new = SelectedWidget(element, self._written.of(element))
        others = [each for each in self.entries if not _is_same(each, new)]
        is_new = len(others) == len(self._entries)
        others = [each for each in others if each.element is not self._tree.root]
        self._set([*others, new] if is_new else others)

    def hold(self, state: str) -> None:
        """Force a state on the primary widget, or let it go again."""
        if state in self.held:
            self.held.remove(state)
            if element := self._entries[-1].element:
                element.set_state(state, False)
        elif self.is_live and state not in self.element.states:
            self.held.append(state)

    def keep_states(self) -> None:
        """Call in each frame, since input takes them away."""
        for state in self.held:
            self.element.set_state(state, True)

    def release_states(self) -> None:
        for state in self.held.copy():
            self.hold(state)

    def _set(self, entries: list[SelectedWidget]) -> None:
        root = self._tree.root
        entries = entries or [SelectedWidget(root, self._written.of(root))]
        if entries[-1].element is not self._entries[-1].element:
            self.release_states()
        self._entries, self._document = entries, self._tree.document
        self.version += 1

    def _with_element(self, widget: WrittenWidget) -> SelectedWidget:
        return SelectedWidget(next(iter(self._written.elements(widget)), None), widget)

    def _follow(self) -> None:
        is_reloaded = self._document is not self._tree.document
        if is_reloaded or not all(each and each.is_mounted for each, _ in self._entries):
            found = [self._now(entry) for entry in self._entries]
            entries = list(dict.fromkeys(entry for entry in found if entry))
            if is_reloaded or entries != self._entries:
                self._set(entries)

    def _now(self, entry: SelectedWidget) -> SelectedWidget | None:
        """The same widget, or else what is written in its place, or else its parent.

        So when a `for` drops the selected row, another of its rows takes over.
        """
        element, old = entry
        if element is not None and element.is_mounted:
            if old is None or old.keys[0] == "root" or not old.is_root:
                return SelectedWidget(element, self._written.of(element))
        elif element is not None and old is None:
            parent = next((each for each in element.ancestors() if each.is_mounted), None)
            return SelectedWidget(parent, self._written.of(parent)) if parent else None
        if old is None:
            return None
        places = (old.keys[:end] for end in range(len(old.keys), 0, -2))
        found = (self._written.at(old.source.path, keys) for keys in places)
        return next((self._with_element(widget) for widget in found if widget), None)


def _is_same(one: SelectedWidget, other: SelectedWidget) -> bool:
    return one.written == other.written if one.written else one.element is other.element
