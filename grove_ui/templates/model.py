"""What a layout file becomes once it has been checked. Nothing here is changed after compiling."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from grove_ui.bindings import Expression, Handler, Loop, Target
    from grove_ui.document.source import Source
    from grove_ui.errors import Position
    from grove_ui.style.declarations import Declarations
    from grove_ui.style.kinds import Property

SLOT = "slot"  # the pseudo type; `props["name"]` matches a child's `slot`, None being the default
NOTHING: Mapping[str, Any] = {}


class WidgetType(NamedTuple):
    """What may be written on a widget of one type."""

    name: str
    props: Mapping[str, Property]  # the common ones included
    events: Collection[str]  # without `on_`; the common ones included
    container: bool = False  # whether it takes `children`
    doc: str = ""
    look: str | None = None  # path of the file that holds the component of the same name
    attributes: Collection[str] = ()  # Python names that a component's prop may not take


class Template:
    """One widget as it was written."""

    __slots__ = (
        "bind", "bound", "children", "classes", "condition", "folder", "handlers", "id", "key",
        "loop", "node", "part", "props", "slot", "source", "style", "type",
    )  # fmt: skip

    def __init__(self, type: str, style: Declarations, source: Source, node: dict[str, Any]):
        self.type = type
        self.id: str | None = None
        self.classes: tuple[str, ...] = ()
        self.part: str | None = None
        self.slot: str | None = None
        self.style = style
        self.props: dict[str, Any] = {}  # parsed; only those that were written
        self.bound: Mapping[str, Expression] = NOTHING  # style properties, props, `id`, `class`
        self.handlers: Mapping[str, Handler] = NOTHING  # by event, without `on_`
        self.condition: Expression | None = None
        self.loop: Loop | None = None
        self.key: Expression | None = None
        self.bind: Target | None = None
        self.children: Sequence[Template] = ()
        self.folder = source.folder
        self.source = source
        self.node = node

    def position(self, key: str | None = None) -> Position:
        """Where the value of `key` (as written: "on_click", "if") is, or else the widget."""
        return self.source.position(self.node, key)

    def same_as(self, other: Template) -> bool:
        """Whether all but the children and the position is equal."""
        return (
            self.type == other.type
            and self.style is other.style
            and self.props == other.props
            and self.id == other.id
            and self.bound == other.bound
            and self.handlers == other.handlers
            and self.classes == other.classes
            and self.part == other.part
            and self.slot == other.slot
            and self.condition == other.condition
            and self.loop == other.loop
            and self.key == other.key
            and self.bind == other.bind
            and self.folder == other.folder
            # 1, 1.0 and true are equal, but they are shown differently.
            and [*map(type, self.props.values())] == [*map(type, other.props.values())]
        )

    def __repr__(self) -> str:
        return f"<Template {self.type}{'#' + self.id if self.id else ''}>"


class Component(NamedTuple):
    """A type declared in a file. `props` and `events` are only those that it declares itself."""

    name: str
    props: Mapping[str, Property]
    state: Mapping[str, Any]  # initial values, to be deep-copied for each instance
    events: Collection[str]
    root: Template
    slots: Collection[str | None] = ()
    doc: str = ""


class Document:
    """A layout file with all that it imports."""

    def __init__(
        self,
        path: str,
        theme: Any,
        look_of: Callable[[str], Document | None],
    ) -> None:
        self.path = path
        self.theme = theme
        self.root: Template | None = None  # only None if compiled with `screen=False`
        self.state: dict[str, Any] = {}  # initial values, sharing nothing with the file's data
        self.sheet: Any = ()  # its imports' rules, then its own
        self.animations: dict[str, Any] = {}  # those of the looks used so far too
        self.components: dict[str, Component] = {}
        self.stock_sheets: list[Any] = []  # grows as `component` meets new looks
        self._look_of = look_of

    def component(self, name: str) -> Component | None:
        """The layout's component of this name, or else the stock look of the type."""
        raise NotImplementedError

    def widget_type(self, name: str) -> WidgetType:
        """All that a type accepts: a component's own props and events over its root type's."""
        raise NotImplementedError

    def template(self, mapping: Mapping[str, Any]) -> Template:
        """Check and compile a widget described in Python. Raises LayoutError."""
        raise NotImplementedError
