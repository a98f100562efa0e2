"""Props: the values that a class or a component declares, as Python attributes of a widget."""

from __future__ import annotations

import os
from _thread import get_ident
from collections.abc import Callable
from functools import partial
from typing import Any, Generic, Self, overload

from grove_ui.bindings import DEEP, IDENTITY
from grove_ui.bindings.values import same
from grove_ui.core import committing
from grove_ui.core.tree import Element
from grove_ui.style.kinds import Kind, Property, Read, Written

OWN = "own "  # starts the key of a prop that is set apart from an inherited one of the same name
_PLAIN = frozenset((str, int, float, bool, type(None)))


class Prop(Property, Generic[Read, Written]):
    """A property that a widget class declares: `step = Prop(NUMBER, 1, "One press.")`.

    The widget's `changed(name)` hears of each new value, and its look can bind to the name.
    `watch` is how much of a bound container is watched for changes in place.
    """

    depth = -1  # the layer of the component that declares it, if one does

    def __init__(
        self, kind: Kind[Read, Written], default: Any = None, doc: str = "", watch: Any = DEEP
    ) -> None:
        super().__init__(kind, default, doc)
        self.key = ""  # in `Element.props`: its name, unless core/shadowing.py has set it apart
        self.watch = watch

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = self.key = name

    @overload
    def __get__(self, widget: None, owner: type | None = None) -> Self: ...
    @overload
    def __get__(self, widget: object, owner: type | None = None) -> Read: ...
    def __get__(self, widget: Any, owner: type | None = None) -> Any:
        if widget is None:
            return self
        return widget._grove_element.props.get(self.key, self.default)

    def __set__(self, widget: Any, raw: Written) -> None:
        element: Element = widget._grove_element
        if element.is_mounted and get_ident() != element.tree.thread:
            element.tree.clock.post(partial(self.__set__, widget, raw))
        else:
            self.assign(element, raw)
            if self.name == "value" and element.is_mounted:
                committing.write_through(element, self)

    def read(self, element: Element) -> Any:
        """The value as the program would read it."""
        return self.__get__(element.widget)

    def assign(self, element: Element, raw: Any) -> None:
        """Parse a value and store it."""
        try:
            value = self.kind.parse(raw, element.template.folder if element.is_built else os.curdir)
        except ValueError as error:
            raise ValueError(f"{self.name}: {error}") from None
        self.store(element, value)

    def setter(self, folder: str) -> Callable[[Element, Any], None]:
        """What a binding in a file of `folder` calls with each value."""
        parse, store = self.kind.parse, self.store
        return lambda element, raw: store(element, parse(raw, folder))

    def store_written(self, element: Element, value: Any) -> None:
        """Store a value from a file, which every widget of that template is given."""
        self.store(element, value)

    def store(self, element: Element, value: Any) -> None:
        props = element.props
        old = props.get(self.key, self.default)
        kind = type(value)
        if kind is type(old) and kind in _PLAIN and value == old and (value or same(value, old)):
            return  # anything else may have changed in place
        props[self.key] = value
        if element.look is not None:
            element.look.set(self.name, value)
        if element.is_mounted:
            element.changed(self.name)


class ComponentProp(Prop):
    """A prop that a component declares in a file. It lives in the instance's scope."""

    def __init__(self, declared: Property, depth: int) -> None:
        super().__init__(declared.kind, declared.default, declared.doc, IDENTITY)
        self.name = declared.name
        self.depth = depth

    def __get__(self, widget: Any, owner: type | None = None) -> Any:
        return self if widget is None else self.read(widget._grove_element)

    def read(self, element: Element) -> Any:
        return element.inner[self.depth].scope.get(self.name)

    def store(self, element: Element, value: Any) -> None:
        element.inner[self.depth].set(self.name, value)

    def store_written(self, element: Element, value: Any) -> None:
        if type(value) is list or type(value) is dict:  # the instance may write into it
            value = element.tree.builder.copy_of(value)
        element.inner[self.depth].set(self.name, value)


class NumberProp(Prop[Read, Written]):
    """A number that may be null. Data frames and arrays write null as NaN, so a binding may too."""

    def setter(self, folder: str) -> Callable[[Element, Any], None]:
        parse, store = self.kind.parse, self.store
        return lambda element, raw: store(element, parse(None if raw != raw else raw, folder))


def props_of(cls: type) -> dict[str, Prop]:
    members = (item for base in reversed(cls.__mro__) for item in vars(base).items())
    return {name: prop for name, prop in dict(members).items() if isinstance(prop, Prop)}
