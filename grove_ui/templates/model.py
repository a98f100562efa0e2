"""What a layout file becomes once it has been checked. Nothing here is changed after compiling."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from grove_ui import limits
from grove_ui.style.selectors import Compound, compounds

if TYPE_CHECKING:
    from grove_ui.bindings import Assignable, Expression, Handler, Loop
    from grove_ui.document.source import Source
    from grove_ui.errors import Position
    from grove_ui.style.declarations import Declarations
    from grove_ui.style.kinds import Property
    from grove_ui.style.sheets import Keyframes, Sheet
    from grove_ui.style.theme import Theme

VALUE_EVENTS = ("change", "commit")  # of whatever has a `value`
SLOT = "slot"  # the pseudo type; `props["name"]` matches a child's `slot`, None being the default
# A type's name means what the nearest of these declares: the layout, the program or the toolkit.
# The files of looks start further out, so nothing that a layout declares changes what they mean.
LAYOUT, PROGRAM, TOOLKIT = range(3)
STOCK = "stock:"  # before a name, the toolkit's type even where something nearer hides it
NOTHING: Mapping[str, Any] = {}


class WidgetType(NamedTuple):
    """What may be written on a widget of one type."""

    name: str
    props: Mapping[str, Property]  # the common ones included
    events: Collection[str]  # without `on_`; the common ones included
    container: bool = False  # whether it takes `children`
    doc: str = ""
    look: str | None = None  # path of the file that holds the component of the same name
    cls: Any = None  # the class of its widgets
    is_stock: bool = False


class VisibleTypes(Mapping[str, WidgetType]):
    """The types written in Python, as the files of one document see them."""

    def __init__(
        self, types: Mapping[str, WidgetType], prefix: str = "", hidden: Collection[str] = ()
    ) -> None:
        self._types, self._prefix, self._hidden = types, prefix, hidden

    def __getitem__(self, name: str) -> WidgetType:
        if name in self._hidden:
            raise KeyError(name)
        return self._types[self._prefix + name]

    def __contains__(self, name: object) -> bool:
        return name not in self._hidden and f"{self._prefix}{name}" in self._types

    def __iter__(self) -> Iterator[str]:
        return (name for name in self._types if name in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)


class Template:
    """One widget as it was written."""

    __slots__ = (
        "bind", "bound", "children", "classes", "condition", "folder", "handlers", "id", "key",
        "loop", "node", "part", "props", "scope", "slot", "source", "style", "type",
    )  # fmt: skip

    def __init__(self, type: str, style: Declarations, source: Source, node: dict[str, Any]):
        self.type = type
        self.scope = LAYOUT  # where the search for its type starts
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

    def walk(self) -> Iterator[Template]:
        """This template and all that are in it, in the order of the file."""
        pending = [self]
        while pending:
            yield (template := pending.pop())
            pending += reversed(template.children)

    def same_as(self, other: Template) -> bool:
        """Whether all but the children and the position is equal."""
        return (
            self.type == other.type
            and self.scope == other.scope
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
    says_look: bool = False  # it has `look: true`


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
        self,
        path: str,
        theme: Theme,
        types: Mapping[str, WidgetType],
        compiler: LateCompiler,
        scope: int = LAYOUT,
    ) -> None:
        self.path = path
        self.theme = theme
        self.scope = scope
        self.types = VisibleTypes(types, STOCK) if scope == TOOLKIT else types
        # Only the names, since asking for a stock type imports it.
        self._registered: Collection[str] = getattr(types, "registered", ())
        self.own_types: frozenset[str] = frozenset()  # its components that are not looks
        self.root: Template | None = None  # only None if compiled with `screen=False`
        self.state: dict[str, Any] = {}  # initial values, sharing nothing with the file's data
        self.sheet: Sheet = ()  # its imports' rules, then its own
        self.animations: dict[str, Keyframes] = {}  # those of the looks used so far too
        self.components: dict[str, Component] = {}
        self.declarations: dict[str, Declaration] = {}
        self.sources: list[Source] = []  # its imports, then itself
        self.stock_sheets: list[Sheet] = []  # grows as `component` meets new looks
        self._compiler = compiler
        self.looks: dict[str, Document | None] = {}  # by the names of their components

    def declare_own(self, names: Iterable[str]) -> None:
        """Say which components are not looks. They hide any stock type of the same name."""
        self.own_types = frozenset(names)
        if any(name in self.types for name in self.own_types):
            self.types = VisibleTypes(self.types, hidden=self.own_types)

    def qualified(self, name: str, scope: int) -> str:
        """The name that, in this document, means what `name` does in a file of some scope."""
        if scope <= self.scope:
            return name
        is_registered = name in self._registered and STOCK + name in self.types
        is_hidden = name in self.own_types or (scope == TOOLKIT and is_registered)
        return STOCK + name if is_hidden else name

    def component(self, name: str) -> Component | None:
        """The layout's component of this name, or else the look of the type."""
        if name in self.declarations:
            return self.components.get(name)
        plain = name.removeprefix(STOCK)
        if name not in self.looks and name in self.types:
            self.looks[name] = self._use_look(name)
        look = self.looks.get(name if name in self.types else plain)
        return look.components.get(plain) if look else None

    def parts_of(self, name: str) -> list[str]:
        """A component's own, and those of the component that its root is."""
        if (component := self.component(name)) is None:
            return []
        own = [template.part for template in component.root.walk() if template.part]
        return list(dict.fromkeys([*own, *self.parts_of(component.root.type)]))

    def widget_type(self, name: str) -> WidgetType:
        """All that a type accepts: a component's own props and events over its root type's."""
        chain: dict[str, Declaration] = {}
        base: Any = name
        while isinstance(base, str) and base not in chain and len(chain) <= limits.TREE_DEPTH:
            owner = self if base in self.declarations else self.looks.get(base)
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
                events=(
                    *type.events,
                    *declared.events,
                    *VALUE_EVENTS * ("value" in declared.props),
                ),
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
        return (template for root in roots if root for template in root.walk())

    def qualified_sheet(self, sheet: Sheet, scope: int | None = None) -> Sheet:
        """Rules with their types' names qualified. Without a `scope`, only a stock theme's are."""

        def renamed(compound: Compound, scope: int) -> Compound:
            name = compound.type and self.qualified(compound.type, scope)
            if name == compound.type and not compound.excluded:
                return compound
            excluded = tuple(renamed(each, scope) for each in compound.excluded)
            return compound._replace(type=name, excluded=excluded)

        named = {each.type for rule in sheet for each in compounds(rule.selector) if each.type}
        if all(self.qualified(name, TOOLKIT) == name for name in named):
            return sheet
        rules = []
        for rule in sheet:
            where = scope or (TOOLKIT if rule.is_stock else LAYOUT)
            selector = tuple(renamed(each, where) for each in rule.selector)
            rules.append(rule if selector == rule.selector else rule._replace(selector=selector))
        return tuple(rules)

    def _use_look(self, name: str) -> Document | None:
        look = self._compiler.look(self.types[name])
        if look:
            self.stock_sheets.append(self.qualified_sheet(look.sheet, look.scope))
            self.animations.update(look.animations | self.animations)
            self.looks.update((each, look) for each in look.components if each not in look.types)
        return look
