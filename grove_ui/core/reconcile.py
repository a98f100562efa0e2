"""Brings a live tree in line with a reloaded file, changing only what the edit changed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from grove_ui.bindings import StateScope
from grove_ui.core import styling, wiring
from grove_ui.core.components import Context
from grove_ui.core.ids import contains_itself
from grove_ui.core.matching import match
from grove_ui.core.members import Gap, Member, Repeat, plans
from grove_ui.core.widget import Widget
from grove_ui.style.properties import PROPERTIES

if TYPE_CHECKING:
    from grove_ui.core.resolved_type import ResolvedType
    from grove_ui.core.tree import Tree
    from grove_ui.templates.model import Template


class Reconciler:
    """One reload. With `same_components`, the insides of instances need not be visited."""

    def __init__(self, tree: Tree, same_components: bool) -> None:
        self._tree = tree
        self._builder = tree.builder
        self._same_components = same_components
        self._dropped: dict[Widget | Repeat, None] = {}
        # A widget with a global id keeps its object wherever in the file it has moved to.
        self._unclaimed: dict[str, Widget] = {}
        self._named: set[Widget] = set()

    def run(self, template: Template) -> None:
        tree, root = self._tree, self._tree.root
        if tree.ids.known:
            for name in _ids_in(template):
                widget = tree.ids.known.get(name)
                if widget and widget._template.id == name and widget not in tree.added:
                    self._unclaimed[name] = widget
            self._named.update(self._unclaimed.values())
        kept = self._claim(template, tree.origin, None)
        if kept is None and root not in self._named:
            kept = root
        if kept is not root:
            self._dropped[root] = None
        tree.root = self._settle(kept, template, tree.origin, None, False)
        for member in self._dropped:
            self._builder.stop(member)
            for widget in [member] if isinstance(member, Widget) else member.rows:
                tree.ids.release_all(widget)
        if not tree.root.is_mounted:
            self._builder.mount(tree.root)
            tree.needs_layout = True

    def _drop(self, members: Iterable[Member]) -> None:
        """Members go only at the end, since one may yet turn up elsewhere."""
        self._dropped.update((member, None) for member in members if not isinstance(member, Gap))

    def _claim(self, template: Template, origin: Context, parent: Widget | None) -> Widget | None:
        if template.id is None or template.loop is not None or origin is not self._tree.origin:
            return None
        widget = self._unclaimed.pop(template.id, None)
        if widget is not None and widget.parent is not parent:
            self._builder.stop(widget)
            self._dropped.pop(widget, None)
            if widget.parent is not None and widget in (widget.parent._members or ()):
                widget.parent._members.remove(widget)  # type: ignore[union-attr]
            widget.parent = parent
        return widget

    def _settle(
        self,
        widget: Widget | None,
        template: Template,
        origin: Context,
        parent: Widget | None,
        rebind: bool,
    ) -> Widget:
        """The widget for a template: `widget`, changed as need be, or else a new one."""
        if widget is None:
            widget = self._builder.build(template, origin, parent)
        else:
            old, recipe = widget._template, self._builder.recipe(template.type)
            if widget.is_leaving:
                self._builder.unmount(widget)
            if (
                recipe is widget._recipe
                and not rebind
                and (old is template or old.same_as(template))
            ):
                widget._template = template
                is_closed = widget.is_mounted and not (old.children or template.children)
                if self._same_components and is_closed:
                    return widget
            elif recipe.types == widget._recipe.types and recipe.base is widget._recipe.base:
                rebind = self._update(widget, template, recipe, rebind)
            else:
                self._morph(widget, template, origin)
        self._children(widget, rebind)
        return widget

    def _morph(self, widget: Widget, template: Template, origin: Context) -> None:
        """Give a widget another type. The object stays, for the sake of handles to it."""
        self._builder.stop(widget)
        self._tree.ids.release(widget)
        added = [member for member in widget._members or () if member in self._tree.added]
        self._drop(member for member in widget._members or () if member not in added)
        self._builder.renew(widget, template, origin)
        if added:
            widget._members = added

    def _update(
        self, widget: Widget, template: Template, recipe: ResolvedType, rebind: bool
    ) -> bool:
        """Apply what the edit changed. Returns whether all that is inside must bind again."""
        tree, old, old_recipe = self._tree, widget._template, widget._recipe
        old_props, old_styles, old_wires = _written(old, old_recipe)
        props, styles, wires = _written(template, recipe)
        widget._template, widget._recipe, widget.__class__ = template, recipe, recipe.cls
        for layer, origin in enumerate(widget._inner):
            rebind |= _update_scope(origin, recipe, old_recipe.defaults[layer])

        for key in old_props.keys() | props.keys():
            prop, value = props.get(key) or (old_props[key][0], old_props[key][0].default)
            is_gone = key[0] >= 0 and key[1] not in recipe.defaults[key[0]]
            if value is not _BOUND and not is_gone and not _alike(old_props.get(key), value):
                prop.store(widget, value)
        edited = [n for n in old_styles | styles if repr(old_styles.get(n)) != repr(styles.get(n))]
        if edited and widget._written:  # the later change wins, and that is the file's
            lost = {longhand for name in edited for longhand in PROPERTIES[name].longhands}
            for name in [
                n for n in widget._written if not lost.isdisjoint(PROPERTIES[n].longhands)
            ]:
                del widget._written[name]
                old_wires = []
            styling.parse_written(widget)
        if (old.classes, "class" in old.bound) != (template.classes, "class" in template.bound):
            widget._classes = template.classes
        if (old.id, "id" in old.bound) != (template.id, "id" in template.bound):
            tree.ids.release(widget)
            widget._id = template.id
            tree.ids.claim_all(widget)
        if (owner := widget._origin.owner) is not None and template.part is not None:
            owner._parts = {**owner._parts, template.part: widget}

        if rebind or wires != old_wires:
            widget._inner_classes = {}
            if widget.is_mounted:
                wiring.disconnect(widget)
                wiring.connect(widget)
        if widget.is_mounted:
            tree.to_restyle[widget] = None
        if rebind or old.condition != template.condition:
            self._builder.drop_condition(widget)
            if widget.parent is not None and widget.parent.is_mounted:
                self._builder.start(widget)
        return rebind

    def _children(self, parent: Widget, rebind: bool) -> None:
        is_dormant = parent._members is None and not parent.is_mounted
        if is_dormant and (not self._unclaimed or contains_itself(parent)):
            return
        wanted, old = plans(parent), parent._members or []
        if not wanted and not old:
            return
        added = [(at, m) for at, m in enumerate(old) if self._tree.added and m in self._tree.added]
        if added:
            old = [member for member in old if member not in self._tree.added]
        claimed = [self._claim(*plan, parent) for plan in wanted]
        matches = match([m for m in old if not self._is_spoken_for(m)], wanted, claimed)
        kept = {id(member) for member in matches}
        self._drop(member for member in old if id(member) not in kept)
        before, parent._members = parent._members, []  # so that claims below leave `old` alone

        members: list[Member] = []
        for member, (template, origin) in zip(matches, wanted, strict=True):
            if isinstance(member, Gap):
                members.append(Gap(template))
            elif template.loop is not None:
                members.append(self._repeat(member, template, origin, parent, rebind))
            else:
                assert not isinstance(member, Repeat)
                members.append(self._settle(member, template, origin, parent, rebind))
        for at, widget in added:
            assert isinstance(widget, Widget)
            members.insert(at if at < len(before or ()) - len(added) else len(members), widget)
            self._keep_added(widget, rebind)
        parent._members = members
        if parent.is_mounted:
            for member in members:
                if isinstance(member, Widget):
                    if not member.is_mounted and member._condition is None:
                        self._builder.start(member)
                elif isinstance(member, Repeat) and not member.is_started:
                    member.start()
            if members != before:
                self._tree.to_relink[parent] = None

    def _is_spoken_for(self, member: Member) -> bool:
        return isinstance(member, Widget) and member in self._named

    def _keep_added(self, widget: Widget, rebind: bool) -> None:
        """A widget that Python made follows edits to its component, if that still exists."""
        name, document = widget._template.type, self._tree.document
        if name in document.types or document.component(name):
            self._settle(widget, widget._template, widget._origin, widget.parent, rebind)

    def _repeat(
        self,
        member: Member | None,
        template: Template,
        origin: Context,
        parent: Widget,
        rebind: bool,
    ) -> Member:
        if not isinstance(member, Repeat):
            return self._builder.member(template, origin, parent)
        old, member.template = member.template, template
        if rebind or old.loop != template.loop or old.key != template.key:
            member.stop()
        for row in member.built_rows():
            self._settle(row, template, row._origin, parent, rebind)
        if parent.is_mounted:
            for row in member.rows:
                if not row.is_mounted and row._condition is None:
                    self._builder.start(row)
        return member


_BOUND = object()


def _ids_in(template: Template) -> Iterator[str]:
    if template.loop is None:
        if template.id is not None:
            yield template.id
        for child in template.children:
            yield from _ids_in(child)


def _alike(old: tuple[Any, Any] | None, value: Any) -> bool:
    return old is not None and type(old[1]) is type(value) and old[1] == value


def _written(
    template: Template, recipe: ResolvedType
) -> tuple[dict[Any, Any], dict[str, Any], list[Any]]:
    """What the files say of one widget: its props, its style properties and its bindings."""
    props: dict[tuple[int, str], Any] = {}
    styles: dict[str, Any] = {}
    wires: list[Any] = []
    layers = list(zip((template, *recipe.roots), recipe.routes, strict=True))
    for layer, routes in reversed(layers):
        values = {name: prop.default for name, prop in routes.items() if prop.depth >= 0}
        values = {n: v for n, v in values.items() if (routes[n].depth, n) not in props}
        bound = [*layer.bound, *["value"] * (layer.bind is not None)]
        values |= layer.props | {name: _BOUND for name in bound if name in routes}
        props |= {(routes[name].depth, name): (routes[name], v) for name, v in values.items()}
        styles |= layer.style.raw
        styles |= {name: layer.bound[name].text for name in layer.bound if name in PROPERTIES}
        kinds = [routes[name].kind.name for name in bound if name in routes]
        wires += layer.bound, layer.bind, kinds, layer.folder, {*layer.props, *layer.style.raw}
    return props, styles, wires if any(layer.bound or layer.bind for layer, _ in layers) else [None]


def _update_scope(origin: Context, recipe: ResolvedType, old_names: dict[str, Any]) -> bool:
    """Take a component's edited state and props. Returns whether names have come or gone."""
    initial, scope = recipe.components[origin.layer].state, origin.scope
    names = recipe.defaults[origin.layer]
    is_reshaped = names.keys() != old_names.keys()
    if origin.state is not None:
        origin.state.merge(initial)
    elif initial:
        scope.parent = origin.state = StateScope(scope.parent, initial)
        is_reshaped = True
    for name in old_names.keys() - names.keys():
        del scope.names[name]
    return is_reshaped
