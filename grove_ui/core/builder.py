"""Turns templates into widgets, and puts widgets into the tree and takes them out again.

A widget is *built* once: it gets its props, and can be handed out. Once *started*, it is mounted
whenever its `if` allows. Its children are built when it is first mounted or searched.
"""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from grove_ui import limits
from grove_ui.bindings import TRUTH, Scope, StateScope
from grove_ui.core import order, styling, wiring
from grove_ui.core.committing import write_prop
from grove_ui.core.components import Context
from grove_ui.core.members import Member, Repeat, plans, widgets_in
from grove_ui.core.resolved_type import ResolvedType
from grove_ui.core.widget import EMPTY, Widget
from grove_ui.layout import Node, Style

if TYPE_CHECKING:
    from grove_ui.core.tree import Tree
    from grove_ui.templates.model import Template

MOST_BUILT = 3 * limits.WIDGETS  # in one frame

_UNSTYLED = Style()
_TOO_MANY = (
    f"the limit for all screens together is {limits.WIDGETS:,} widgets; "
    "a `list` shows any number of rows"
)


class Builder:
    follow_prop = staticmethod(wiring.follow)  # for props, which wiring itself rests on

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self._allowance = tree.reactor.allowance
        self._built = 0  # widgets in this frame, mounted or not, with their components' state
        self.is_refusing = False  # a limit was hit in this frame, so nothing more is mounted
        self.recipes: dict[str, ResolvedType] = {}
        self._blanks: dict[str, Template] = {}
        self.wires: dict[tuple[Template, ResolvedType, int], list[wiring.Wire]] = {}

    def begin_frame(self) -> None:
        self.is_refusing, self._built = False, 0

    def expect(self, count: int, template: Template) -> None:
        """Refuse rows before they are built, since a false `if` keeps them from being counted."""
        if self._built + count * self.recipe(template.type).weight > MOST_BUILT:
            raise ValueError(_TOO_MANY)

    def recipe(self, name: str) -> ResolvedType:
        if name not in self.recipes:
            self.recipes[name] = ResolvedType(name, self.tree.document)
        return self.recipes[name]

    def blank(self, type: str) -> Template:
        """The template of a widget that has only a type."""
        if type not in self._blanks:
            self._blanks[type] = self.tree.document.template({"type": type})
        return self._blanks[type]

    def forget_types(self) -> None:
        self._blanks.clear()
        self.recipes.clear()
        self.wires.clear()

    def build(
        self,
        template: Template,
        origin: Context,
        parent: Widget | None,
        widget: Widget | None = None,
    ) -> Widget:
        """Make a widget, or complete one that Python made."""
        tree = self.tree
        recipe = self.recipes.get(template.type) or self.recipe(template.type)
        if widget is None:
            widget, given = recipe.cls(), EMPTY
        else:
            given = widget.own_props.copy()
        widget.tree = tree
        widget.parent = parent
        widget._template = template
        widget._origin = origin
        widget._recipe = recipe
        widget._is_built = True
        self._built += recipe.weight
        if template.classes:
            widget._classes = template.classes
        if template.id is not None:
            widget._id = template.id
            if origin is tree.origin:
                tree.ids.known[template.id] = widget
        if template.part is not None and origin.owner is not None:
            origin.owner._parts = {**origin.owner._parts, template.part: widget}
        if recipe.roots:
            has_state = self._built <= MOST_BUILT  # or else it will be refused its place anyway
            widget._inner = [
                _open_scope(widget, layer, has_state) for layer in range(len(recipe.roots))
            ]
            if recipe.has_inner_props:
                for layer in range(len(recipe.roots), 0, -1):
                    for name, value in recipe.roots[layer - 1].props.items():
                        if name not in given:
                            recipe.routes[layer][name].store(widget, value)
        if template.props:
            routes = recipe.routes[0]
            for name, value in template.props.items():
                routes[name].store(widget, value)
        return widget

    def renew(self, widget: Widget, template: Template, origin: Context) -> None:
        """Build an unmounted widget afresh, even as another type, so that handles stay good."""
        cls, parent, listeners = self.recipe(template.type).cls, widget.parent, widget._listeners
        vars(widget).clear()
        widget.__class__ = cls
        cls.__init__(widget)
        self.build(template, origin, parent, widget)
        widget._listeners = listeners

    def member(self, template: Template, origin: Context, parent: Widget) -> Member:
        if template.loop is None:
            return self.build(template, origin, parent)
        return (type(parent).repeater or Repeat)(parent, template, origin)

    def expand(self, widget: Widget) -> list[Member]:
        """A widget's members, built if need be."""
        if widget._members is None:
            member = self.member
            widget._members = [member(child, origin, widget) for child, origin in plans(widget)]
        return widget._members

    def start(self, member: Member) -> None:
        """Bring a member of a mounted widget to life."""
        if isinstance(member, Widget):
            condition = member._template.condition
            if condition is None:
                if not member.is_mounted:
                    self.mount(member)
            else:
                member._condition = self.tree.reactor.watch(
                    condition, member._origin.scope, self._follow, member, "if", TRUTH, self._leave
                )
        elif isinstance(member, Repeat):
            member.start()

    def stop(self, member: Member, animate: bool = False) -> None:
        if isinstance(member, Widget):
            self.drop_condition(member)
            if animate:
                self._leave(member)
            else:
                self.unmount(member)
        elif isinstance(member, Repeat):
            member.stop()
            for row in member.rows:
                self.stop(row)

    def drop_condition(self, widget: Widget) -> None:
        if widget._condition is not None:
            widget._condition.dispose()
            widget._condition = None

    def _follow(self, widget: Widget, wanted: bool) -> None:
        if not wanted:
            self._leave(widget)
            return
        if widget.is_leaving:
            self.unmount(widget)
        if not widget.is_mounted:
            self.mount(widget)

    def mount(self, widget: Widget) -> None:
        tree, parent = self.tree, widget.parent
        widget._depth = depth = 0 if parent is None else parent._depth + 1
        if (
            self.is_refusing
            or depth > limits.TREE_DEPTH
            or self._allowance.widgets >= limits.WIDGETS
            or self._built > MOST_BUILT
        ):
            self._refuse(widget)
            return
        self._allowance.widgets += 1
        widget.scene_index = index = tree.scene.add_node()
        widget.layout_node = Node(_UNSTYLED, index, widget)
        if widget._written:
            styling.parse_written(widget)
        template = widget._template
        if template.bound or template.bind is not None or widget._recipe.has_inner_bindings:
            wiring.connect(widget)
        widget.is_mounted = True
        if widget.top_layer:
            tree.layers.append(widget)
            tree.needs_layout = True
            order.invalidate(widget)
        if widget.own_props and not tree.having.keys().isdisjoint(widget.own_props):
            for name in tree.having.keys() & widget.own_props:
                tree.common_prop_changed(widget, name)
        if parent is None:
            tree.to_restyle[widget] = None
            tree.order_is_stale = True
        else:
            if "disabled" in parent.style_states:
                widget.style_states |= {"disabled"}
            if parent._appearance is not None:  # or else the parent's first style reaches it
                tree.to_restyle[widget] = None
            tree.to_relink[parent] = None
        if template.children or widget._inner or widget._members:
            for member in self.expand(widget):
                self.start(member)
            self.relink(widget)
        widget.mounted()
        if widget.watches_size:
            widget.layout_node.watch = True

    def _refuse(self, widget: Widget) -> None:
        if not self.is_refusing:
            self.is_refusing = True
            cause = _TOO_MANY
            if widget._depth > limits.TREE_DEPTH:
                cause = f"widgets are nested over {limits.TREE_DEPTH} deep, which is the limit"
            self.tree.problems.report(widget, "type", cause)

    def unmount(self, widget: Widget) -> None:
        if not widget.is_mounted:
            return
        tree, parent = self.tree, widget.parent
        widget.unmounted()
        for hook in tree.on_unmount:
            hook(widget)
        wiring.disconnect(widget)
        for member in widget._members or ():
            self.stop(member)
        if widget._leaving:
            for _, child in widget._leaving:
                self.unmount(child)
            widget._leaving = ()
        widget.mounted_children = ()
        if "id" in widget._template.bound:
            tree.ids.release(widget)
        if widget in tree.layers:
            tree.layers.remove(widget)
            tree.needs_layout = True
        widget.is_mounted = widget.is_leaving = False
        widget.set_state("disabled", False)
        styling.forget(widget)
        tree.forget(widget)
        tree.layout.discard(widget.layout_node)
        tree.scene.remove_node(widget.scene_index)
        self._allowance.widgets -= 1
        if parent is not None and parent.is_mounted:
            tree.to_relink[parent] = None

    def _leave(self, widget: Widget) -> None:
        """Unmount a widget, after its exit animation if it has one."""
        parent = widget.parent
        if widget.is_leaving:
            return
        if (
            parent is None
            or not widget.computed.get("exit")
            or widget not in parent.mounted_children
            or not self.tree.animator.leave(widget, lambda: self.unmount(widget))
        ):
            self.unmount(widget)
            return
        widget.is_leaving = self.tree.moved = True
        parent._leaving = [*parent._leaving, (parent.mounted_children.index(widget), widget)]
        for inside in widget.walk():  # its data may be gone, so it keeps what it last showed
            wiring.disconnect(inside)
            for member in inside._members or ():
                if isinstance(member, Repeat):
                    member.stop()
            for child in widgets_in(inside._members):
                self.drop_condition(child)

    def relink(self, widget: Widget) -> None:
        """Bring a widget's list of children up to date."""
        self.tree.to_relink.pop(widget, None)
        members = widgets_in(widget._members)
        children = [child for child in members if child.is_mounted and not child.is_leaving]
        if widget._leaving:
            widget._leaving = [place for place in widget._leaving if place[1].is_leaving]
            for index, child in sorted(widget._leaving, key=lambda place: place[0]):
                children.insert(index, child)
        widget.mounted_children = children
        self.tree.to_adopt[widget] = None
        if widget._appearance is not None:
            order.invalidate(widget)


def _open_scope(widget: Widget, layer: int, has_state: bool) -> Context:
    """The origin of the component under one of a new instance's layers."""
    recipe, parent = widget._recipe, widget.tree.reactor.scope
    origin = Context(parent, widget, layer)
    if has_state and (initial := recipe.components[layer].state):
        parent = origin.state = StateScope(parent, initial)
    names = recipe.defaults[layer].copy()
    origin.scope = Scope(parent, names, partial(write_prop, origin), origin.emit)
    if layer == recipe.class_layer:
        widget.look_scope = origin.scope
        origin.scope.update(widget.own_props)
    else:
        origin.unchanged = recipe.prop_names[layer]
    return origin
