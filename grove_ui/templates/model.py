"""What a layout file becomes once it has been checked. Nothing here is changed after compiling."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from grove_ui import limits

if TYPE_CHECKING:
    from grove_ui.bindings import Assignable, Expression, Handler, Loop
    from grove_ui.document.source import Source
    from grove_ui.errors import Position
    from grove_ui.style.declarations import Declarations
    from grove_ui.style.kinds import Property
    from grove_ui.style.sheets import Keyframes, Sheet
    from grove_ui.style.theme import Theme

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
        self.bind: Assignable | None = None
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


class Declaration(NamedTuple):
    """A component before its root is compiled."""

    name: str
    props: Mapping[str, Property]
    state: Mapping[str, Any]
    events: Collection[str]
    doc: str
    source: Source
    node: dict[str, Any]


class LateCompiler(Protocol):
    """What a document asks for after it has loaded."""

    def look(self, type: WidgetType) -> Document | None: ...
    def template(self, document: Document, mapping: Mapping[str, Any]) -> Template: ...


class Document:
    """A layout file with all that it imports."""

    def __init__(
        self, path: str, theme: Theme, types: Mapping[str, WidgetType], compiler: LateCompiler
    ) -> None:
        self.path = path
        self.theme = theme
        self.types = types
        self.root: Template | None = None  # only None if compiled with `screen=False`
        self.state: dict[str, Any] = {}  # initial values, sharing nothing with the file's data
        self.sheet: Sheet = ()  # its imports' rules, then its own
        self.animations: dict[str, Keyframes] = {}  # those of the looks used so far too
        self.components: dict[str, Component] = {}
        self.declarations: dict[str, Declaration] = {}
        self.sources: list[Source] = []  # its imports, then itself
        self.stock_sheets: list[Sheet] = []  # grows as `component` meets new looks
        self._compiler = compiler
        self._looks: dict[str, Document | None] = {}  # by the names of their components

    def component(self, name: str) -> Component | None:
        """The layout's component of this name, or else the stock look of the type."""
        if name in self.declarations:
            return self.components.get(name)
        if name not in self._looks:
            self._looks[name] = self._use_look(name) if name in self.types else None
        look = self._looks[name]
        return look.components.get(name) if look else None

    def widget_type(self, name: str) -> WidgetType:
        """All that a type accepts: a component's own props and events over its root type's."""
        chain: dict[str, Declaration] = {}
        base: Any = name
        while isinstance(base, str) and base not in chain and len(chain) <= limits.TREE_DEPTH:
            owner = self if base in self.declarations else self._looks.get(base)
            declared = owner and owner.declarations.get(base)
            if declared:
                chain[base] = declared
            if not declared or base in self.types:
                break
            root = declared.node.get("root")
            base = root.get("type") if isinstance(root, dict) else None
        is_class = isinstance(base, str) and base in self.types
        type = self.types[base if is_class or not chain else "panel"]
        for declared in reversed(chain.values()):
            type = type._replace(
                name=declared.name,
                props={**type.props, **declared.props},
                events=(*type.events, *declared.events, *["change"] * ("value" in declared.props)),
                container=type.container or declared.name not in self.types,
                doc=declared.doc or (type.doc if declared.name in self.types else ""),
            )
        return type

    def template(self, mapping: Mapping[str, Any]) -> Template:
        """Check and compile a widget described in Python. Raises LayoutError."""
        return self._compiler.template(self, mapping)

    def templates(self) -> Iterator[Template]:
        """Every widget that is written in its files."""
        roots = [self.root, *(component.root for component in self.components.values())]
        pending = [root for root in reversed(roots) if root]
        while pending:
            yield (template := pending.pop())
            pending += reversed(template.children)

    def _use_look(self, name: str) -> Document | None:
        look = self._compiler.look(self.types[name])
        if look:
            self.stock_sheets.append(look.sheet)
            self.animations.update(look.animations | self.animations)
            self._looks.update((each, look) for each in look.components if each not in self.types)
        return look
