"""The base of every widget: what users hold, and what widget classes build on."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from grove_ui.core import committing, components, geometry
from grove_ui.core.common_props import CommonProps
from grove_ui.core.event import CLASS_EVENTS, COMMON_EVENTS, Event, dispatch
from grove_ui.core.handler_prop import add_handler_props
from grove_ui.core.style_prop import StyleProp
from grove_ui.core.subjects import Place, Subjects
from grove_ui.errors import suggest
from grove_ui.style.properties import PROPERTIES

if TYPE_CHECKING:
    from grove_ui.bindings import Binding, Scope
    from grove_ui.core.components import Context
    from grove_ui.core.members import Member, Repeat
    from grove_ui.core.resolved_type import ResolvedType
    from grove_ui.core.styling import Appearance
    from grove_ui.core.tree import Tree
    from grove_ui.layout import Node
    from grove_ui.style.cascade import InheritedStyle
    from grove_ui.templates.model import Template

EMPTY: Mapping[str, Any] = {}
_NO_STATES: frozenset[str] = frozenset()


class Widget(CommonProps):
    """A box in the tree. Every style property and prop is an attribute.

    A widget is *mounted* while it is in a UI's tree and every `if` above it is true. Only then has
    it a layout node, a style and live bindings. It keeps its props and children in between.
    """

    # What a class declares, beside its `Prop`s. Components' props may not take a widget's
    # attribute names, so these avoid plain words that authors want, such as `role` and `index`.
    type: str = "panel"
    events: ClassVar[tuple[str, ...]] = ()  # beside the common ones and those of its bases
    takes_children: ClassVar[bool] = False
    repeater: ClassVar[Callable[[Widget, Template, Context], Repeat] | None] = None  # runs a `for`
    layout_defaults: ClassVar[Mapping[str, Any]] = EMPTY  # longhands that any rule overrides
    look_names: ClassVar[Mapping[str, Any]] = EMPTY  # what its look reads beside props, at first
    aria_role = "group"
    watches_size = False  # whether `resized` is called
    top_layer = False  # laid out in the window and drawn above all else, as a popup is
    is_modal = False
    shows_refusals = False  # whether it tells the user of a value that `bind` could not write
    is_closing = False  # a layer that is only still there for its exit animation

    # Slots keep a widget small, and large screens are bound by memory traffic. Subclasses and
    # users may still add attributes. Those with an underscore belong to this package's modules.
    __slots__ = (
        "__dict__", "__weakref__", "_animated", "_appearance", "_bindings", "_box", "_classes",
        "_condition", "_depth", "_heritage", "_id", "_inner", "_is_built", "_is_direct",
        "_is_filled", "_members", "_order", "_origin", "_overrides", "_recipe", "_styled_in",
        "_target", "_template", "_written", "computed", "is_leaving", "is_mounted", "layout_node",
        "mounted_children", "own_props", "parent", "scene_index", "style_states",
        "tree",
    )  # fmt: skip

    tree: Tree
    layout_node: Node
    _template: Template
    _origin: Context
    _recipe: ResolvedType
    _depth: int
    _styled_in: int  # the frame of its first style

    # Few widgets have these.
    is_animated = False  # motion has something running on it
    look_scope: Scope | None = None  # the names that a control's look reads
    _parts: Mapping[str, Widget] = EMPTY
    _slot_host: Widget | None = None
    _inner_classes: Mapping[int, tuple[str, ...]] = {}  # bound by its components, by layer
    _listeners: Mapping[str, list[Callable[..., Any]]] = EMPTY
    _leaving: Sequence[tuple[int, Widget]] = ()
    _plain_members: list[Member] | None = None  # `_members`, if each is known to be one child
    _subject: Place | None = None  # as of the last `check_subject`

    def __init__(self, **properties: Any) -> None:
        self.own_props: dict[str, Any] = {}  # by name; quicker than attributes, and never hidden
        self.parent: Widget | None = None
        self.mounted_children: Sequence[Widget] = ()  # parts and popups included
        self.scene_index = -1  # its row in the scene's tables
        self.is_mounted = False
        self.is_leaving = False  # still drawn for its exit animation, but deaf and unbound
        self.computed = EMPTY  # the longhands that differ from their defaults
        self.style_states = _NO_STATES

        self._is_built = False  # whether it has a tree, a template and a recipe
        self._id: str | None = None
        self._classes: tuple[str, ...] = ()
        self._inner: Sequence[Context] = ()  # one for each component that it is an instance of
        self._members: list[Member] | None = None  # None until its children are built
        self._bindings: tuple[Binding, ...] = ()
        self._condition: Binding | None = None
        self._appearance: Appearance | None = None  # None until it has been styled
        self._heritage: InheritedStyle | None = None
        self._written: dict[str, Any] | None = None  # style as Python or a binding gave it
        self._overrides: dict[str, Any] | None = None  # the same, as parsed longhands
        self._animated: dict[str, Any] | None = None
        self._target = EMPTY  # `computed` once animations have ended
        self._is_direct = False  # whether `computed` is its own, to write without a restyle
        self._is_filled = False  # whether its box is drawn even while its colour is transparent
        self._box: bytes | None = None
        self._order: list[int] | None = None
        if properties:
            self.set(**properties)

    def __init_subclass__(cls) -> None:
        add_handler_props(cls, cls.events)

    # Hooks for widget classes.

    def mounted(self) -> None:
        """It has entered the tree with its props and children, but has no style yet."""

    def unmounted(self) -> None:
        """It is about to leave the tree: undo what `mounted` did."""

    def changed(self, name: str) -> None:
        """A prop has a new value. Only called while mounted."""

    def subject_changed(self) -> None:
        """It now stands for something else: forget what belonged to the record or item before.

        A list has given its row to another item; or, once `check_subject` has been called, its
        `value` is bound to another place.
        """

    def restyled(self) -> None:
        """`computed` is there for the first time or has changed; or the scale or files have."""

    def refresh(self) -> None:
        """Called once before the next layout after `request_refresh`: measure content here.

        It also comes before the first paint after an eviction, so quads that are made here may be
        kept until it is next called.
        """

    def resized(self) -> None:
        """Layout gave it a first or a new size. Only called if `watches_size`."""

    def content_quads(self) -> bytes:
        """What it draws over its box. Called after layout, on any repaint."""
        return b""

    def request_refresh(self) -> None:
        self.tree.to_refresh[self] = None

    def request_paint(self) -> None:
        self.tree.to_paint[self] = None

    def set_state(self, name: str, on: object) -> None:
        """Switch a state that selectors test, such as `checked`."""
        if bool(on) != (name in self.style_states):
            self.style_states ^= {name}
            if self.is_mounted:
                self.tree.to_restyle[self] = None

    def set_offset(self, x: float, y: float) -> None:
        """Shift it from where layout put it, at no cost in layout: for scrolling and placing."""
        self.tree.scene.set_offset(self.scene_index, x, y)
        self.tree.moved = True

    def show_animated(self, values: Mapping[str, Any] | None) -> None:
        """Show these longhands over all others, in place of those given before."""
        self._animated = dict(values) if values else None
        if self.is_mounted:
            self.tree.to_restyle[self] = None

    def keep_filled(self) -> None:
        """Draw its background even while transparent, as a colour animated in the table needs."""
        if not self._is_filled:
            self._is_filled, self._box = True, None
            self.request_paint()

    def part(self, name: str) -> Widget | None:
        """The widget marked `part: name` in its look. A user's own look may lack it."""
        return self._parts.get(name)

    def emit(self, name: str, value: Any = None, bubble: bool = False, **details: Any) -> bool:
        """Send an event from this widget. Returns whether anyone took it."""
        return dispatch(Event(name, self, value=value, **details), bubble)

    def commit(self, value: Any, name: str = "value") -> committing.Outcome:
        """Take a value from the user: set it, write it through `bind`, and emit `change`."""
        return committing.commit(self, name, value)

    def check_subject(self) -> None:
        """Have `subject_changed` called from now on, and at once if the change is not yet seen."""
        if self.is_mounted and not self.is_leaving:
            self.tree.service(Subjects).check(self)

    # For everyone.

    def set(self, **properties: Any) -> None:
        """Set several properties. `on_click=function` and `children=[...]` work too."""
        for name, value in properties.items():
            if name == "children":
                for child in value:
                    self.add(child)
            elif name.startswith("on_"):
                self.on(name[3:], value)
            elif hasattr(getattr(type(self), name, None), "__set__"):
                setattr(self, name, value)
            else:
                known = (n for n in dir(self) if hasattr(getattr(type(self), n, None), "__set__"))
                raise TypeError(f"{self.type} has no property '{name}'{suggest(name, known)}")

    def on(self, event: str, function: Callable[..., Any] | None = None) -> Any:
        """Call `function` on an event of this widget; or use `@widget.on("click")`."""
        if function is None:
            return lambda function: self.on(event, function)
        if not hasattr(type(self), f"on_{event}") and event not in CLASS_EVENTS:
            known = [name[3:] for name in dir(self) if name.startswith("on_")]
            raise ValueError(f"{self.type} has no event '{event}'{suggest(event, known)}")
        self._listeners = {**self._listeners, event: [*self._listeners.get(event, ()), function]}
        return function

    def off(self, event: str, function: Callable[..., Any]) -> None:
        """Undo `on`."""
        listeners = dict(self._listeners)
        if rest := [other for other in listeners.pop(event, ()) if other is not function]:
            listeners[event] = rest
        self._listeners = listeners

    def add(self, child: Widget, index: int | None = None) -> Widget:
        """Put `child` last among the children, or before the one at `index`, and return it."""
        from grove_ui.core.editing import add

        add(self, child, index)
        return child

    def remove(self, child: Widget | None = None) -> None:
        """Take `child` out of the tree or, with no argument, this widget. It can be added again."""
        from grove_ui.core.editing import remove

        if child is not None and getattr(child, "parent", None) not in (
            self,
            self._slot_host or self,
        ):
            raise ValueError(f"{child!r} is not a child of {self!r}")
        remove(self if child is None else child)

    def focus(self) -> None:
        self.tree.focus(self)

    def animate(self, *args: Any, **kwargs: Any) -> Any:
        """Animate style properties, or play a named animation."""
        return self.tree.animator.animate(self, *args, **kwargs)

    @property
    def id(self) -> str | None:
        return self._id

    @id.setter
    def id(self, value: object) -> None:
        name = None if value is None else str(value)
        if not self._is_built:
            self._id = name
        else:
            self.tree.ids.rename(self, name)

    @property
    def classes(self) -> tuple[str, ...]:
        return self._classes

    @classes.setter
    def classes(self, value: str | Sequence[str] | None) -> None:
        self._classes = components.class_names(value)
        if self.is_mounted:
            self.tree.to_restyle[self] = None

    @property
    def children(self) -> list[Widget]:
        """The widgets in it now, in order. For a control, those that it was given."""
        if not self.is_mounted:
            return [member for member in self._members or () if isinstance(member, Widget)]
        self.tree.rebuild()
        host = self._slot_host if self.look_scope is not None else None
        children = [child for child in (host or self).mounted_children if not child.is_leaving]
        return children if host is None else [c for c in children if c.part_owner is not self]

    @property
    def painted_children(self) -> list[Widget]:
        """The children that are drawn with it, back to front."""
        children, is_stacked = [], False
        for child in self.mounted_children:
            values = child.computed
            if "z_index" in values:
                is_stacked = True
            is_hidden = "visible" in child.own_props and not child.own_props["visible"]
            if not (is_hidden or child.top_layer or values.get("display") == "none"):
                children.append(child)
        if is_stacked:
            children.sort(key=lambda child: child.computed.get("z_index") or 0)
        return children

    def ancestors(self) -> Iterator[Widget]:
        """Its parent, and so on up to the root."""
        widget = self.parent
        while widget is not None:
            yield widget
            widget = widget.parent

    def walk(self) -> Iterator[Widget]:
        """This widget and all that are mounted in it, parents first."""
        pending = [self]
        while pending:
            yield (widget := pending.pop())
            pending += reversed(widget.mounted_children)

    def __getitem__(self, id: str) -> Any:
        """The widget with this id inside this one: in its own row or component first."""
        return self.tree.ids.find_inside(self, id)

    __iter__ = None  # so that `for x in widget` does not fall back on __getitem__

    @property
    def part_name(self) -> str | None:
        return self._template.part

    @property
    def part_owner(self) -> Widget | None:
        """The instance whose component describes this widget, if any."""
        return self._origin.owner

    @property
    def base_folder(self) -> str:
        """What its relative paths start from."""
        return self._template.folder if self._is_built else os.curdir

    @property
    def is_enabled(self) -> bool:
        """Whether neither it nor an ancestor is disabled or leaving."""
        if self.is_leaving or self.own_props.get("disabled"):
            return False
        return self.parent is None or self.parent.is_enabled

    @property
    def is_shown(self) -> bool:
        """Whether it is mounted, and neither it nor an ancestor is hidden."""
        return (
            self.is_mounted
            and self.own_props.get("visible", True)
            and self.computed.get("display") != "none"
            and (self.parent is None or self.parent.is_shown)
        )

    @property
    def layout_box(self) -> geometry.Rect:
        """Its box within its parent's as of the last layout, unrounded and without its offset."""
        return geometry.Rect(*self.tree.scene.box(self.scene_index))

    @property
    def rect(self) -> geometry.Rect:
        """Its box in the window, scrolled but not transformed; all zero while it has none."""
        return geometry.rect(self)

    @property
    def bounds(self) -> geometry.Rect:
        """The box around it as it is drawn: `rect` after `translate`, `scale` and `rotate`."""
        return geometry.bounds(self)

    def __repr__(self) -> str:
        return f"<{self.type}{'' if self._id is None else ' #' + self._id}>"

    if TYPE_CHECKING:  # the style properties, and the props of components

        def __getattr__(self, name: str) -> Any: ...
        def __setattr__(self, name: str, value: Any) -> None: ...


for _name in PROPERTIES:
    setattr(Widget, _name, StyleProp(_name))
add_handler_props(Widget, [*COMMON_EVENTS, "change"])


class UIPanel(Widget):
    """A box that lays out its children with flexbox or grid."""

    takes_children = True
