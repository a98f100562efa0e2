"""What the recycler of rows asks of the control that shows them."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import compress, count, islice, repeat
from operator import is_
from typing import Any

from grove_ui import limits
from grove_ui.authoring.rows.reuse import RowContents
from grove_ui.authoring.scrolling import Scroller
from grove_ui.core.repeat import Repeat
from grove_ui.core.tree import Element
from grove_ui.core.widget import Widget


class Row:
    """A widget that shows `item`, which is at `index` among the items as they are ordered."""

    __slots__ = ("_contents", "_element", "_had_focus", "index", "item")

    def __init__(self, element: Element, index: int, item: Any) -> None:
        self._element, self.index, self.item = element, index, item
        self._had_focus = False  # and so its controls may hold anything
        self._contents: RowContents | None = None

    @property
    def widget(self) -> Widget:
        widget: Widget = self._element.widget
        return widget

    @property
    def names(self) -> Mapping[str, Any]:
        """What its expressions read: the names of the `for`, and those from `row_names`."""
        return self._element.context.scope.names


class RowHost(Scroller):
    """The hooks by which a subclass of `Virtual` orders its items and adds to its rows."""

    def order_items(self, source: Sequence[Any]) -> Sequence[Any]:
        """The items to show, given the sequence that the `for` reads. Leave that unchanged."""
        return source

    def find_item(self, item: Any, items: Sequence[Any]) -> int | None:
        """Where this very object is in a sequence. Override it if there is a quicker way."""
        hits = map(is_, islice(items, limits.EXPRESSION_ITEMS), repeat(item))
        return next(compress(count(), hits), None)

    def branch_of(self, index: int) -> Any:
        """The item that a row lies inside, where rows nest."""
        return None

    def row_names(self, index: int) -> Mapping[str, Any]:
        """What a row's expressions can read beside the names of the `for`."""
        return {}

    def row_changed(self, row: Row) -> None:
        """A row has a new item or a new index."""

    def fit_row(self, widget: Widget) -> None:
        """Style a row so that it is laid out in the first cell. It is shifted from there."""
        raise NotImplementedError

    def items_changed(self) -> None:
        """Match rows and items again. Call it after editing the result of `order_items`."""
        raise NotImplementedError

    def _attach(self, rows: Any) -> bool:
        """Take the rows of a `for`. Returns whether they are the ones that it shows."""
        raise NotImplementedError

    def _detach(self, rows: Repeat) -> None:
        raise NotImplementedError

    @property
    def _fixtures(self) -> list[Element]:
        """Its mounted children that are not rows, such as bars."""
        members: Iterable[object] = self._element.members or ()
        return [each for each in members if isinstance(each, Element) and each.is_mounted]
