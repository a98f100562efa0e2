"""Properties as Python attributes of a widget."""

from __future__ import annotations

from _thread import get_ident
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from grove_ui.bindings import DEEP, IDENTITY
from grove_ui.bindings.values import same
from grove_ui.core import committing
from grove_ui.style.kinds import Kind, Property

if TYPE_CHECKING:
    from grove_ui.core.widget import Widget


class Prop(Property):
    """A property that a widget class declares: `step = Prop(NUMBER, 1, "One press.")`.

    The widget's `changed(name)` hears of each new value, and its look can bind to the name.
    `watch` is how much of a bound container is watched for changes in place.
    """

    depth = -1  # the layer of the component that declares it, if one does

    def __init__(self, kind: Kind, default: Any = None, doc: str = "", watch: Any = DEEP) -> None:
        super().__init__(kind, default, doc)
        self.watch = watch

    def __get__(self, widget: Widget | None, owner: type | None = None) -> Any:
        return self if widget is None else widget.own_props.get(self.name, self.default)

    def __set__(self, widget: Widget, raw: Any) -> None:
        if widget.is_mounted and get_ident() != widget.tree.thread:
            widget.tree.post(lambda: self.__set__(widget, raw))
        else:
            self.assign(widget, raw)
            if self.name == "value" and widget.is_mounted:
                committing.write_through(widget, self)

    def assign(self, widget: Widget, raw: Any, folder: str | None = None) -> None:
        """Parse a value and store it."""
        try:
            value = self.kind.parse(raw, widget.base_folder if folder is None else folder)
        except ValueError as error:
            raise ValueError(f"{self.name}: {error}") from None
        self.store(widget, value)

    def setter(self, folder: str) -> Callable[[Widget, Any], None]:
        """What a binding in a file of `folder` calls with each value."""
        parse, store = self.kind.parse, self.store
        return lambda widget, raw: store(widget, parse(raw, folder))

    def store(self, widget: Widget, value: Any) -> None:
        name, props = self.name, widget.own_props
        old = props.get(name, self.default)
        kind = type(value)
        if kind is type(old) and kind in _PLAIN and value == old and (value or same(value, old)):
            return  # anything else may have changed in place
        props[name] = value
        if widget.look_scope is not None:
            widget.look_scope.set(name, value)
        if widget.is_mounted:
            widget.changed(name)


_PLAIN = frozenset((str, int, float, bool, type(None)))


class CommonProp(Prop):
    """A property of every widget, which the tree acts on by itself."""

    def store(self, widget: Widget, value: Any) -> None:
        super().store(widget, value)
        if widget.is_mounted:
            widget.tree.common_prop_changed(widget, self.name)


class ComponentProp(Prop):
    """A prop that a component declares in a file. It lives in the instance's scope."""

    def __init__(self, declared: Property, depth: int) -> None:
        super().__init__(declared.kind, declared.default, declared.doc, IDENTITY)
        self.name = declared.name
        self.depth = depth

    def __get__(self, widget: Widget | None, owner: type | None = None) -> Any:
        return self if widget is None else widget._inner[self.depth].scope.get(self.name)

    def store(self, widget: Widget, value: Any) -> None:
        origin, name = widget._inner[self.depth], self.name
        origin.scope.set(name, value)
        if widget.is_mounted and name in origin.unchanged:
            widget.tree.builder.follow_prop(origin, name)


class NumberProp(Prop):
    """A number that may be null. Data frames and arrays write null as NaN, so a binding may too."""

    def setter(self, folder: str) -> Callable[[Widget, Any], None]:
        apply = super().setter(folder)
        return lambda widget, raw: apply(widget, None if raw != raw else raw)
