"""What users hold and subclass. Each widget is the public face of one element."""

from __future__ import annotations

import builtins
import sys
from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter
from types import FrameType
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar, overload

from grove_ui.core import adding, committing, geometry, ids, misspelling, shadowing, wiring
from grove_ui.core.common_props import CommonProps
from grove_ui.core.event import CLASS_EVENTS, COMMON_EVENTS, emit
from grove_ui.core.handler_prop import Listener, add_handler_props
from grove_ui.core.prop import Prop
from grove_ui.core.style_prop import StyleProp, TranslateProp
from grove_ui.core.tree import Element
from grove_ui.errors import suggest
from grove_ui.style.properties import PROPERTIES

if TYPE_CHECKING:
    from grove_ui.core.common_members import CommonMembers
else:
    CommonMembers = object  # Widget gets the real ones from the loops at the end of its class

W = TypeVar("W", bound="Widget")
L = TypeVar("L", bound=Listener)


class Widget(CommonProps, CommonMembers):
    """A box in the tree. Every style property and prop is an attribute.

    A widget is *mounted* while it is in a UI's tree and every `if` above it is true. It keeps its
    props and children in between.
    """

    # The toolkit's private names start with `_grove`, so that a subclass can have any others.
    __slots__ = ("__dict__", "__weakref__", "_grove_element")
    _grove_element: Element
    _grove_kind: ClassVar[tuple[builtins.type[Element], bool]] = Element, False
    _grove_type: ClassVar[tuple[str, bool]]  # on a type's own class: its name, and whether stock
    _grove_refines: ClassVar[bool] = False
    _grove_reusable: ClassVar[bool] = False
    # For each name that has been assigned: its property's `__set__`, or None for other attributes.
    _grove_setters: ClassVar[dict[str, Callable[[Widget, Any], None] | None]] = {}

    type: str = "panel"
    events: ClassVar[tuple[str, ...]] = ()  # beside the common ones and those of its bases
    takes_children: ClassVar[bool] = False
    aria_role = "group"
    watches_size = False  # whether `resized` is called

    def __init_subclass__(
        cls,
        element: builtins.type[Element] | None = None,
        passive: bool = False,
        refines: bool = False,
        reusable: bool = False,
    ) -> None:
        """A class is `reusable` if, until it gets an event, all that it holds follows from its
        props. Subclasses have to say so again.

        The toolkit's own classes say which `element` does their work, whether they are
        `passive` and so have no hooks, and whether subclasses may declare their props again."""
        bases = [base for base in cls.__bases__ if issubclass(base, Widget)]
        inherited = max((base._grove_kind[0] for base in bases), key=lambda each: len(each.__mro__))
        cls._grove_kind = element or inherited, passive
        cls._grove_refines |= refines
        cls._grove_reusable = reusable
        cls._grove_setters = {}
        if "type" in vars(cls) and cls.__module__.startswith("grove_ui."):
            cls._grove_type = cls.type, cls.__module__ != "grove_ui.core.resolving"
        add_handler_props(cls, vars(cls).get("events", ()))
        shadowing.keep_apart(cls, cls._grove_refines)

    def __new__(cls, *args: Any, **properties: Any) -> Self:
        widget = super().__new__(cls)
        _join(element := cls._grove_kind[0](), widget)
        element.forbid_reuse()
        return widget

    def __init__(self, **properties: Any) -> None:
        if properties:
            set_up(self, properties)

    # Hooks for subclasses.

    def mounted(self) -> None:
        """It has entered the tree with its props and children, but has no style yet."""

    def unmounted(self) -> None:
        """It is about to leave the tree: undo what `mounted` did."""

    def changed(self, name: str) -> None:
        """A prop has a new value. Only called while mounted."""

    def resized(self) -> None:
        """Layout gave it a first or a new size. Only called if `watches_size`."""

    def set_state(self, name: str, on: object) -> None:
        """Switch a state that selectors test, such as `checked`."""
        element = self._grove_element
        if on or name in element.states:
            element.set_state(name, on)

    def commit(self, value: Any, name: str = "value") -> committing.Outcome:
        """Take a value from the user: set it, write it through `bind`, and emit `change`."""
        return committing.commit(self._grove_element, name, value)

    # Properties and events.

    def set(self, **properties: Any) -> None:
        """Set several properties. `on_click=function` and `children=[...]` work too."""
        cls = type(self)
        for name, value in properties.items():
            if name == "children":
                adding.replace_children(self._grove_element, list(map(_child_element, value)))
            elif hasattr(member := getattr(cls, name, None), "__set__"):
                member.__set__(self, value)  # type: ignore[union-attr]
            elif name.startswith("on_"):
                self.on(name[3:], value)
            else:
                advice = suggest(name, _properties(cls))
                raise TypeError(f"{cls.type} has no property '{name}'{advice}")

    def __setattr__(self, name: str, value: Any) -> None:
        """Refuse a misspelt property. Each name is judged once for each class."""
        try:
            setter = self._grove_setters[name]
        except KeyError:
            setter = _first_assignment(self, name)
        if setter is None:
            _set_attribute(self, name, value)
        else:
            setter(self, value)

    @overload
    def on(self, event: str) -> Callable[[L], L]: ...
    @overload
    def on(self, event: str, function: L) -> L: ...
    def on(self, event: str, function: Callable[..., Any] | None = None) -> Any:
        """Call `function` on an event of this widget; or use `@widget.on("click")`."""
        if function is None and isinstance(event, str):
            return lambda function: self.on(event, function)
        if not callable(function):
            raise TypeError('on takes an event\'s name and a function, as in on("click", start)')
        if not hasattr(type(self), f"on_{event}") and event not in CLASS_EVENTS:
            known = [name[3:] for name in dir(self) if name.startswith("on_")]
            raise ValueError(f"{self.type} has no event '{event}'{suggest(event, known)}")
        element = self._grove_element
        listeners = [*element.listeners.get(event, ()), function]
        element.listeners = {**element.listeners, event: listeners}
        return function

    def off(self, event: str, function: Callable[..., Any]) -> None:
        """Undo `on`."""
        listeners = dict(self._grove_element.listeners)
        if rest := [other for other in listeners.pop(event, ()) if other != function]:
            listeners[event] = rest
        self._grove_element.listeners = listeners

    def emit(self, name: str, value: Any = None, bubble: bool = False, **details: Any) -> bool:
        """Send an event from this widget. Returns whether anyone took it."""
        return emit(self._grove_element, name, value, bubble, **details)

    def focus(self) -> None:
        element = self._grove_element
        element.tree.focus(element)

    def animate(self, *args: Any, **kwargs: Any) -> Any:
        """Animate style properties, or play a named animation."""
        element = self._grove_element
        return element.tree.animator.animate(element, *args, **kwargs)

    @property
    def id(self) -> str | None:
        return self._grove_element.id

    @id.setter
    def id(self, value: object) -> None:
        ids.rename(self._grove_element, value)

    @property
    def classes(self) -> tuple[str, ...]:
        return self._grove_element.classes

    @classes.setter
    def classes(self, value: str | Sequence[str] | None) -> None:
        self._grove_element.set_classes(wiring.class_names(value))

    # The tree.

    def add(self, child: W, index: int | None = None) -> W:
        """Put `child` last among the children, or before the one at `index`, and return it."""
        adding.add(self._grove_element, _child_element(child), index)
        return child

    def remove(self, child: Widget | None = None) -> None:
        """Take `child` out of the tree or, with no argument, this widget. It can be added again."""
        element = self._grove_element
        if child is None:
            adding.remove(element)
            return
        parent = child._grove_element.parent if isinstance(child, Widget) else None
        if parent is None or parent not in (element, element.slot_host):
            raise ValueError(f"{child!r} is not a child of {self!r}")
        adding.remove(child._grove_element)

    @property
    def parent(self) -> Widget | None:
        return reached_from(self._grove_element, self._grove_element.parent)

    @property
    def children(self) -> list[Widget]:
        """The widgets in it now, in order. For a control, those that it was given."""
        element = self._grove_element
        if not element.is_mounted:
            return [each.widget for each in element.members or () if isinstance(each, Element)]
        element.tree.passes.rebuild()
        host = element.slot_host if element.look is not None else None
        return [
            child.widget
            for child in (host or element).mounted_children
            if not child.is_leaving and (host is None or child.part_owner is not element)
        ]

    def ancestors(self) -> Iterator[Widget]:
        """Its parent, and so on up to the root."""
        return (each.widget for each in self._grove_element.ancestors())

    def walk(self) -> Iterator[Widget]:
        """This widget and all that are mounted in it, parents first."""
        element = self._grove_element
        if element.is_mounted:
            element.tree.passes.rebuild()
        return (each.widget for each in element.walk())

    def part(self, name: str) -> Widget | None:
        """The widget marked `part: name` in its look. A user's own look may lack it."""
        return reached_from(self._grove_element, self._grove_element.part(name))

    def __getitem__(self, id: str) -> Any:
        """The widget with this id inside this one: in its own row or component first."""
        return ids.find_inside(self._grove_element, id).widget

    def get(self, id: str, cls: builtins.type[W]) -> W:
        """`widget[id]`, known to be of a class."""
        return of_class(self[id], cls)

    __iter__ = None  # so that `for x in widget` does not fall back on __getitem__

    # Where it is.

    @property
    def is_mounted(self) -> bool:
        return self._grove_element.is_mounted

    @property
    def is_enabled(self) -> bool:
        """Whether neither it nor an ancestor is disabled or leaving."""
        return self._grove_element.is_enabled

    @property
    def is_shown(self) -> bool:
        """Whether it is mounted, and neither it nor an ancestor is hidden."""
        return self._grove_element.is_shown

    @property
    def rect(self) -> geometry.Rect:
        """Its box in the window, scrolled but not transformed; all zero while it has none."""
        return geometry.rect(self._grove_element)

    @property
    def bounds(self) -> geometry.Rect:
        """The box around it as it is drawn: `rect` after `translate`, `scale` and `rotate`."""
        return geometry.bounds(self._grove_element)

    def __repr__(self) -> str:
        id = self._grove_element.id
        return f"<{self.type}{'' if id is None else ' #' + id}>"

    if TYPE_CHECKING:  # a widget whose type is not known may have any prop

        def __getattr__(self, name: str) -> Any: ...


for _name in PROPERTIES:
    setattr(Widget, _name, (TranslateProp if _name == "translate" else StyleProp)(_name))
add_handler_props(Widget, [*COMMON_EVENTS, "change", "commit"])

if TYPE_CHECKING:

    class TypedWidget(Widget):
        """To a type checker, its subclasses have only the attributes that they declare."""

        __getattr__: None  # type: ignore[assignment, misc]
        __setattr__: None  # type: ignore[assignment, misc]

else:
    TypedWidget = Widget


class UIPanel(TypedWidget, passive=True):
    """A box that lays out its children with flexbox or grid."""

    takes_children = True


_set_attribute = object.__setattr__


def _child_element(child: object) -> Element:
    if not isinstance(child, Widget):
        raise TypeError(f"expected a widget, not {type(child).__name__}; `ui.create` makes one")
    return child._grove_element


def _properties(cls: type[Widget]) -> list[str]:
    """The attributes of a class that can be set."""
    members = {name: getattr(cls, name) for name in dir(cls) if name[0] != "_"}
    return [
        name
        for name, member in members.items()
        if hasattr(member, "__set__") and getattr(member, "fset", True)
    ]


def _first_assignment(widget: Widget, name: str) -> Callable[[Widget, Any], None] | None:
    """How widgets of a class take a name. Raises AttributeError if it is a misspelt property."""
    cls = type(widget)
    member = next((vars(base)[name] for base in cls.__mro__ if name in vars(base)), None)
    is_own = (
        name.startswith("_")
        or hasattr(cls, name)
        or any(name in getattr(base, "__annotations__", ()) for base in cls.__mro__)
        or _is_method_of(widget, sys._getframe(2))
    )
    if not is_own and (advice := misspelling.advice_on(name, _properties(cls))):
        raise AttributeError(f"{cls.type} has no property '{name}'{advice}")
    setter = member.__set__ if isinstance(member, Prop | StyleProp) else None
    cls._grove_setters[name] = setter
    return setter


def _is_method_of(widget: Widget, frame: FrameType) -> bool:
    return "self" in frame.f_code.co_varnames and frame.f_locals.get("self") is widget


# For the toolkit's other parts, which work with elements.


element_of: Callable[[Widget], Element] = attrgetter("_grove_element")


def set_up(widget: Widget, properties: dict[str, Any]) -> None:
    """`set` for a new widget, whose `children` join any that its class or its mapping gave it."""
    children = properties.pop("children", ())
    Widget.set(widget, **properties)
    for child in children:
        Widget.add(widget, child)


def widget_of(element: Element | None) -> Widget | None:
    return None if element is None else element.widget


def reached_from(origin: Element, element: Element | None) -> Widget | None:
    """An element's widget, for one who has `origin`'s. While that is reusable the program has
    not had it, so it is a reusable control that asks, and its row can still be handed on."""
    if element is None or not origin.is_reusable:
        return widget_of(element)
    element.tree.builder.make_widget(element)
    widget: Widget = element.handle
    return widget


def of_class(widget: Widget, cls: type[W]) -> W:
    if not isinstance(widget, cls):
        raise TypeError(f"{widget!r} is a {type(widget).__name__}, not a {cls.__name__}")
    return widget


def kind_of(cls: type[Widget]) -> tuple[type[Element], bool]:
    """The class of a widget's element, and whether the widget is passive."""
    return cls._grove_kind


def attach(element: Element, cls: type[Widget], widget: Widget | None = None) -> None:
    """Give an element a new widget of some class, or make an old one as good as that."""
    if widget is None:
        widget = object.__new__(cls)
    else:
        vars(widget).clear()
        _set_attribute(widget, "__class__", cls)
    _join(element, widget)
    cls.__init__(widget)


def _join(element: Element, widget: Widget) -> None:
    _set_attribute(widget, "_grove_element", element)
    element.handle = widget
    if not widget._grove_kind[1]:
        element.behaviour = widget
