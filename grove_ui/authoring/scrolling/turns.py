"""Which scrollers may measure their content after a layout, and which must wait for the next."""

from grove_ui.core.tree import Element, Tree


class Turns:
    """Measuring often makes work, such as new rows, and so another round of the passes.

    Work that is waiting may change any box, but a scroller's own changes only those in it and
    around it. So any number of scrollers side by side take no more rounds than one.
    """

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._by_scrollers = 0  # how much of the work that is waiting they have made
        self._busy: set[Element] = set()  # those that made it
        self._around: set[Element] = set()  # their ancestors
        tree.hooks.laid_out.add(self._begin)

    def _begin(self) -> None:
        if self._busy:
            self._by_scrollers, self._busy, self._around = 0, set(), set()

    def _waiting(self) -> int:
        tree = self._tree
        of_elements = len(tree.to_refresh) + len(tree.to_restyle) + len(tree.to_relink)
        return of_elements + len(tree.layout.dirty) + len(tree.reactor.dirty)

    @property
    def has_new_work(self) -> bool:
        """Whether any is waiting, apart from that of the scrollers that have had their turn."""
        return self._waiting() != self._by_scrollers

    def may_measure(self, scroller: Element) -> bool:
        if self.has_new_work:
            return False
        if not self._busy:
            return True
        self._tree.needs_layout = True
        return scroller not in self._around and self._busy.isdisjoint(scroller.ancestors())

    def end(self, scroller: Element) -> None:
        """A scroller has measured."""
        if (waiting := self._waiting()) != self._by_scrollers:
            self._by_scrollers = waiting
            self._busy.add(scroller)
            self._around.update(scroller.ancestors())
