"""Compiles the mappings that describe widgets."""

from collections.abc import Callable
from typing import Any

from grove_ui import bindings, limits
from grove_ui.document.source import Source
from grove_ui.document.wording import shown, unknown_key
from grove_ui.errors import LayoutError, suggest
from grove_ui.style.declarations import NO_DECLARATIONS
from grove_ui.style.kinds import LIST, TEXT, Kind, Property
from grove_ui.style.properties import PROPERTIES
from grove_ui.templates.foreign import advice_on_type, unknown_widget_key
from grove_ui.templates.keywords import KEYWORDS, SLOT_KEYS
from grove_ui.templates.literals import FAILED, LiteralParser, may_hold
from grove_ui.templates.mistakes import Mistakes
from grove_ui.templates.model import SLOT, Document, Template, WidgetType
from grove_ui.templates.nesting import Footprint

Node = dict[str, Any]
Ids = dict[str, Node]

_EXPRESSIONS: dict[str, tuple[str, Callable[[str], Any]]] = {
    "if": ("condition", bindings.compile_expression),
    "for": ("loop", bindings.compile_loop),
    "key": ("key", bindings.compile_expression),
    "bind": ("bind", bindings.compile_target),
}


class _KnownProps:
    """A type's props, each with the values that it has already accepted in this file."""

    __slots__ = ("is_component", "known", "type")

    def __init__(self, type: WidgetType, is_component: bool) -> None:
        self.type = type
        self.is_component = is_component
        self.known: dict[str, dict[str | int, Any]] = {name: {} for name in type.props}


def _key_of_edited_rows(row: Template, names: tuple[str, ...]) -> bindings.Expression | None:
    """`bind: xs[i]` replaces the row's item at each keystroke, so `i` must be what names it."""
    for template in row.walk() if len(names) > 1 else ():
        if template.bind and template.bind.text.replace(" ", "").endswith(f"[{names[0]}]"):
            return bindings.compile_expression(names[0])
    return None


class WidgetCompiler:
    """Compiles the widgets of one file."""

    def __init__(
        self, source: Source, document: Document, literals: LiteralParser, problems: Mistakes
    ):
        self._source = source
        self._document = document
        self._literals = literals
        self._problems = problems
        self._plans: dict[str, _KnownProps] = {}
        self._scope = document.scope
        self._count = 0
        self._callers: list[Template] = []  # whose children must fit a component's slots
        self._shape = Footprint()
        self._component: str | None = None  # whose root is being compiled

    def root(
        self, container: Node, shape: Footprint, component: str | None = None
    ) -> Template | None:
        """The `root` of a screen or a component."""
        self._shape, self._component = shape, component
        root = self._widget(container, "root", 1, {}, True)
        for key in ("if", "for"):
            if root and key in root.node:
                self._key_error(root.node, key, f"a root cannot have '{key}'; put it in a panel")
        if root and root.type == SLOT and component:
            self._error(root.node, "type", "a root cannot be a slot; put it in a panel")
        return root

    def lone(self) -> Template | None:
        """The whole source as one widget."""
        return self._widget([self._source.data], 0, 1, {}, True)

    def check_slots(self) -> None:
        """Run once every component has been compiled."""
        for caller in self._callers:
            component = self._document.component(caller.type)
            is_class = caller.type in self._document.types
            if not component and (not is_class or self._document.types[caller.type].look):
                continue  # it is broken, or this is a look, which loads no other
            slots = component.slots if component else ()
            for child in caller.children:
                if child.slot is not None and child.slot not in slots:
                    advice = suggest(child.slot, filter(None, slots))
                    message = f"'{caller.type}' has no slot named '{child.slot}'{advice}"
                    self._error(child.node, "slot", message)
                elif child.slot not in slots and not is_class:
                    message = (
                        f"'{caller.type}' has no slot for these children; "
                        "add '{type: slot}' to the component, or give each child a 'slot'"
                    )
                    self._key_error(caller.node, "children", message)

    def _widget(
        self, container: Any, at: str | int, depth: int, ids: Ids, sure: bool
    ) -> Template | None:
        """`sure` says that no `if` or `for` lies above."""
        node = container[at]
        try:
            name = node["type"]
            plan = self._plans[name]
        except (KeyError, TypeError):
            found = self._new_plan(container, at)
            if found is None:
                return self._without_plan(container[at], depth, ids)
            name, plan = found.type.name, found
        template = Template(name, NO_DECLARATIONS, self._source, node)
        template.scope = self._scope
        if "for" in node:
            ids, sure = {}, False
        elif "if" in node:
            sure = False
        props, known = template.props, plan.known
        style: Node | None = None
        for key, raw in node.items():
            if key in known:
                written = raw.__class__
                accepted = known[key] if written is str or written is int else None
                if accepted is not None and raw in accepted:
                    props[key] = accepted[raw]
                else:
                    self._prop(template, plan.type.props[key], key, accepted)
            elif key == "type" or key == "children":
                pass
            elif key == "id":
                self._id(template, ids)
            elif key in PROPERTIES:
                if not self._bound(template, key, PROPERTIES[key].kind):
                    style = style or {}
                    style[key] = raw
            else:
                self._keyword(template, plan.type, key)
        if style:
            template.style = self._literals.style(self._source, node, style)
        if sure:
            shape = self._shape
            shape.widgets += 1
            if depth > shape.depth:
                shape.depth = depth
            if plan.is_component:
                shape.uses.setdefault(name, []).append((depth, template))
        if "children" in node:
            self._adopt(template, plan, depth, ids, sure)
        if template.loop is not None and template.key is None:
            template.key = _key_of_edited_rows(template, template.loop.names)
        return template

    def _adopt(
        self, template: Template, plan: _KnownProps, depth: int, ids: Ids, sure: bool
    ) -> None:
        children = template.children = self._children(template.node, depth, ids, sure)
        if any(child.slot is not None for child in children) or plan.is_component:
            self._callers.append(template)
        if not plan.type.container and any(child.slot is None for child in children):
            message = f"'{template.type}' cannot have children; put them beside it in a panel"
            self._key_error(template.node, "children", message)

    def _children(self, node: Node, depth: int, ids: Ids, sure: bool) -> list[Template]:
        listed = node.get("children")
        if not isinstance(listed, list):
            if listed is not None:
                advice = "; start each widget with '- '" if isinstance(listed, dict) else ""
                self._error(node, "children", f"'children' is a list, not {shown(listed)}{advice}")
            return []
        if listed and depth >= limits.TREE_DEPTH:
            self._error(listed, 0, f"widgets nest more than {limits.TREE_DEPTH} deep")
            return []
        self._count += len(listed)
        if self._count > limits.WIDGETS:
            # No one place is at fault, and finding one in such a file would take seconds.
            message = f"this file has over {limits.WIDGETS:,} widgets; a `list` shows any number"
            self._problems.add(self._source.at(0, 0).report(message))
            raise self._problems.error()
        compiled = [self._widget(listed, at, depth + 1, ids, sure) for at in range(len(listed))]
        return [child for child in compiled if child is not None]

    def _new_plan(self, container: Any, at: str | int) -> _KnownProps | None:
        """Reports why there is none, unless the widget is a slot."""
        node, document = container[at], self._document
        if not isinstance(node, dict):
            advice = "; for a label, write {type: text, text: ...}" if isinstance(node, str) else ""
            self._error(container, at, f"a widget is a mapping, not {shown(node)}{advice}")
            return None
        name = node.get("type")
        if name == SLOT:
            return None
        if isinstance(name, str) and (name in document.declarations or name in document.types):
            try:
                plan = _KnownProps(document.widget_type(name), name in document.declarations)
                document.component(name)  # a broken look is found now, not while building
            except LayoutError as error:
                self._problems.extend(error.diagnostics)
                return None
            self._plans[name] = plan
            return plan
        names = [*document.declarations, *document.types, SLOT]
        if "type" in node:
            advice = advice_on_type(str(name), names)
            self._error(node, "type", f"unknown type {shown(name)}{advice}")
        elif misspelt := next(
            (key for key in [*node][:50] if suggest(key.lower(), ["type"])), None
        ):
            self._key_error(node, misspelt, unknown_key(misspelt, ["type"]))
        else:
            example = next((key for key in node if key in names), "panel")
            self._error(node, None, f"a widget needs a 'type', such as 'type: {example}'")
        return None

    def _without_plan(self, node: Any, depth: int, ids: Ids) -> Template | None:
        if not isinstance(node, dict):
            return None
        children = self._children(node, depth, {} if "for" in node else ids, False)
        if node.get("type") != SLOT:  # its own props are unknown, but the rest can be checked
            unknown = Template("", NO_DECLARATIONS, self._source, node)
            for key in node:
                if key in PROPERTIES and not self._bound(unknown, key, PROPERTIES[key].kind):
                    self._literals.style(self._source, node, {key: node[key]})
            return None
        template = Template(SLOT, NO_DECLARATIONS, self._source, node)
        template.children = children
        name = template.props["name"] = self._name(node, "name") if "name" in node else None
        template.slot = self._name(node, "slot") if "slot" in node else None
        for key in node.keys() - SLOT_KEYS.keys():
            if key in KEYWORDS or key in PROPERTIES:
                self._key_error(node, key, f"a slot cannot have '{key}'; wrap it in a panel")
            else:
                self._key_error(node, key, unknown_key(key, SLOT_KEYS, " on a slot"))
        if not self._component:
            self._error(node, "type", "a slot can only be inside a component")
        self._shape.slots.add(name)
        return template

    def _prop(
        self, template: Template, prop: Property, key: str, accepted: dict[Any, Any] | None
    ) -> None:
        node = template.node
        raw = node[key]
        is_int = raw.__class__ is int
        if is_int or not self._bound(template, key, prop.kind):
            value = template.props[key] = self._literals.prop(self._source, node, key, prop)
            # `7` and `007` are one number but two texts.
            if (
                accepted is not None
                and value is not FAILED
                and not (is_int and prop.kind.takes_text)
            ):
                accepted[raw] = value

    def _bound(self, template: Template, key: str, kind: Kind) -> bool:
        """Compile the value if it holds a binding."""
        raw = template.node[key]
        if not ("${" in raw if isinstance(raw, str) else may_hold(kind.schema, raw)):
            return False
        try:
            expression = bindings.compile_value(raw)
        except bindings.ExpressionError as error:
            self._error(template.node, key, str(error))
            return True
        if expression is not None:
            template.bound = {**template.bound, key: expression}
        return expression is not None

    def _id(self, template: Template, ids: Ids) -> None:
        node = template.node
        name = node["id"]
        if name.__class__ is not str or "${" in name or not name:
            if self._bound(template, "id", TEXT):
                return
            name = self._name(node, "id")
        if name in ids:
            first = self._source.position(ids[name], "id").line
            where = (
                f"it is also on line {first}" if ids[name] is not node else "an alias repeats it"
            )
            self._error(node, "id", f"duplicate id '{name}': {where}; rename one")
        elif name:
            ids[name] = node
        template.id = name

    def _keyword(self, template: Template, type: WidgetType, key: str) -> None:
        node = template.node
        if key in _EXPRESSIONS:
            attribute, compile = _EXPRESSIONS[key]
            text = self._literals.text(self._source, node, key, "an expression")
            if isinstance(node[key], str | int | float | None):
                setattr(template, attribute, self._compiled(compile, text, node, key))
            if key == "key" and "for" not in node:
                self._key_error(
                    node, key, "'key' tells the rows of a 'for' apart, and there is none"
                )
            if key == "bind" and "value" not in type.props:
                self._key_error(node, key, f"'{type.name}' has no 'value' to bind; use ${{...}}")
        elif key == "class":
            if not self._bound(template, key, LIST):
                template.classes = self._classes(node)
        elif key in ("part", "slot"):
            setattr(template, key, self._name(node, key))
        elif key.startswith("on_") and key[3:] in type.events:
            handler = self._compiled(bindings.compile_handler, node[key], node, key)
            template.handlers = {**template.handlers, key[3:]: handler}
            for event in handler.emits if handler else ():
                self._check_emit(node, key, event)
        else:
            known = [*type.props, *PROPERTIES, *KEYWORDS, *(f"on_{each}" for each in type.events)]
            self._key_error(node, key, unknown_widget_key(key, known, type.name))

    def _check_emit(self, node: Node, key: str, event: str) -> None:
        if not self._component:
            self._error(node, key, "only a component can 'emit'; call an action instead")
        elif event not in (events := self._document.widget_type(self._component).events):
            advice = suggest(event, events) or "; add it to its 'events'"
            self._error(node, key, f"'{self._component}' has no event '{event}'{advice}")

    def _compiled(self, compile: Callable[[Any], Any], raw: Any, node: Node, key: str) -> Any:
        try:
            return compile(raw)
        except bindings.ExpressionError as error:
            self._error(node, key, str(error))
            return None

    def _classes(self, node: Node) -> tuple[str, ...]:
        listed = node["class"]
        if isinstance(listed, list):
            names = " ".join(
                self._literals.text(self._source, listed, at) for at in range(len(listed))
            )
        else:
            names = self._literals.text(self._source, node, "class")
        return tuple(dict.fromkeys(names.split()))

    def _name(self, node: Node, key: str) -> str:
        name = self._literals.text(self._source, node, key, "a name")
        if not name and not isinstance(node[key], list | dict):
            self._error(node, key, f"'{key}' cannot be empty")
        return name

    def _error(self, container: object, key: str | int | None, message: str) -> None:
        self._problems.value(self._source, container, key, message)

    def _key_error(self, container: object, key: str, message: str) -> None:
        self._problems.key(self._source, container, key, message)
