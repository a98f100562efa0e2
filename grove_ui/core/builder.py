"""Turns templates into elements.

An element is *built* once: it gets its props, and can be handed out. Its children are built when
it is first mounted or searched. core/mounter.py puts it into the tree.
"""

from typing import Any

from grove_ui import limits
from grove_ui.bindings.state import plain
from grove_ui.core import adding
from grove_ui.core.instances import Instance, child_templates
from grove_ui.core.repeat import Repeat
from grove_ui.core.resolved_type import ResolvedType, size_of
from grove_ui.core.resolving import resolve
from grove_ui.core.tree import Context, Element, Member, Tree
from grove_ui.core.widget import attach
from grove_ui.core.wiring import Wires
from grove_ui.templates.model import LAYOUT, STOCK, Template

MOST_BUILT = 3 * limits.WIDGETS  # in one frame
MOST_COPIED = 1_000_000  # values, likewise
TOO_MANY = (
    f"the limit for all screens together is {limits.WIDGETS:,} widgets; "
    "a `list` shows any number of rows"
)


class Builder:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self.built = 0  # elements in this frame, mounted or not, with their components' state
        self._copied = 0
        self.is_refusing = False  # a limit was hit in this frame, so nothing more is mounted
        self.types: dict[str, ResolvedType] = {}  # by qualified name
        self._by_scope: tuple[dict[str, ResolvedType], ...] = {}, {}, {}
        self._blanks: dict[tuple[str, int], Template] = {}

    def begin_frame(self) -> None:
        self.is_refusing, self.built, self._copied = False, 0, 0

    def forget(self, types: bool) -> None:
        """The document has changed: its templates and, if `types`, its components too."""
        self._tree.service(Wires).forget()
        if types:
            self._blanks.clear()
            for known in (self.types, *self._by_scope):
                known.clear()

    def resolve(self, name: str, scope: int = LAYOUT) -> ResolvedType:
        """What a type's name stands for in a file of some scope."""
        known, document = self._by_scope[scope], self._tree.document
        if name not in known:
            qualified = document.qualified(name, scope)
            if qualified not in self.types:
                self.types[qualified] = resolve(qualified, document)
            known[name] = self.types[qualified]
        return known[name]

    def blank(self, name: str, scope: int = LAYOUT) -> Template:
        """The template of a widget that has only a type."""
        if (name, scope) not in self._blanks:
            document = self._tree.document
            is_hidden = document.qualified(name, scope).startswith(STOCK)
            template = document.template({"type": "panel" if is_hidden else name})
            template.type, template.scope = name, scope
            self._blanks[name, scope] = template
        return self._blanks[name, scope]

    def expect(self, count: int, template: Template) -> None:
        """Refuse rows before they are built, since a false `if` keeps them from being counted."""
        if self.built + count * self.resolve(template.type, template.scope).weight > MOST_BUILT:
            raise ValueError(TOO_MANY)

    def build(
        self,
        template: Template,
        context: Context,
        parent: Element | None,
        element: Element | None = None,
    ) -> Element:
        """Make an element, or give a template to one that Python made."""
        resolved = self._by_scope[template.scope].get(template.type)
        if resolved is None:
            resolved = self.resolve(template.type, template.scope)
        is_new = element is None
        if element is None:
            element = resolved.element_class()
        element.tree = tree = self._tree
        element.parent = parent
        element.template = template
        element.context = context
        element.resolved = resolved
        self.built += resolved.weight
        if template.classes:
            element.classes = template.classes
        if template.id is not None:
            element.id = template.id
            if context is tree.context:
                tree.ids[template.id] = element
        if template.part is not None and (owner := context.owner) is not None:
            if owner.parts is None:
                owner.parts = {}
            owner.parts[template.part] = element

        if resolved.is_plain:
            element.is_built = True
            if template.props:
                element.props.update(template.props)
        elif is_new and template.condition is not None:  # it may never be wanted
            element.is_built, element.is_complete = True, False
        else:
            self.complete(element)
        return element

    def complete(self, element: Element) -> None:
        """Give an element its behaviour, the scopes of its components, and its props."""
        resolved, template = element.resolved, element.template
        element.is_complete, early = True, None
        if not resolved.is_reusable:
            element.forbid_reuse()
        if element.handle is None and not resolved.is_passive:
            element.is_built = False  # so that `__init__` finds it as it would from Python
            attach(element, resolved.widget_class)
            early, element.members = element.members, None
        element.is_built = True
        if resolved.roots:
            has_state = self.built <= MOST_BUILT  # or else it will be refused its place anyway
            inner = element.inner = [Instance(element, 0, has_state)]
            for layer in range(1, len(resolved.roots)):
                inner.append(Instance(element, layer, has_state))
            given = element.props.copy() if element.props else ()
            if resolved.class_layer < len(inner):
                look = element.look = inner[resolved.class_layer]
                if given:
                    for prop in resolved.routes[-1].values():
                        if prop.key in given:
                            look.scope.set(prop.name, given[prop.key])
            for prop, value in resolved.inner_props:
                if prop.key not in given:
                    prop.store_written(element, value)
        if template.props:
            routes = resolved.routes[0]
            for name, value in template.props.items():
                routes[name].store_written(element, value)
        if early:
            adding.add_all(element, early)

    def copy_of(self, data: Any) -> Any:
        """One element's own copy of data from a file."""
        if self._copied > MOST_COPIED:  # a long default in many rows would use up the memory
            return data
        self._copied += size_of(data)
        return plain(data)

    def make_widget(self, element: Element) -> None:
        if not element.is_complete:
            self.complete(element)
        if element.handle is None:
            attach(element, element.resolved.widget_class)

    def renew(self, element: Element, template: Template, context: Context) -> None:
        """Build an unmounted element afresh, even as another type, so that handles stay good."""
        resolved = self.resolve(template.type, template.scope)
        parent, listeners, widget = element.parent, element.listeners, element.handle
        vars(element).clear()
        element.__class__ = resolved.element_class
        resolved.element_class.__init__(element)
        if widget is not None:
            attach(element, resolved.widget_class, widget)
        early, element.members = element.members, None
        self.build(template, context, parent, element)
        adding.add_all(element, early or ())
        element.listeners = listeners
        element.forbid_reuse()

    def member(self, template: Template, context: Context, parent: Element) -> Member:
        if template.loop is None:
            return self.build(template, context, parent)
        return (type(parent).repeater or Repeat)(parent, template, context)

    def expand(self, element: Element) -> list[Member]:
        """An element's members, built if need be."""
        if not element.is_complete:
            self.complete(element)
        members = element.members
        if members is None:
            members, build = [], self.build
            for template, context in child_templates(element):
                if template.loop is None:
                    members.append(build(template, context, element))
                else:
                    members.append(self.member(template, context, element))
            element.members = members
        return members
