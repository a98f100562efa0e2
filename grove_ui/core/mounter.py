"""Puts elements into the tree and takes them out again.

Once it is *started*, an element is mounted whenever its `if` allows.
"""

from collections.abc import Sequence

from grove_ui import limits
from grove_ui.bindings import TRUTH
from grove_ui.core import common_props, ids, order, positions, styling, wiring
from grove_ui.core.builder import MOST_BUILT, TOO_MANY, Builder
from grove_ui.core.tree import EMPTY, Element, Member, Tree
from grove_ui.layout import Node, Style

_UNSTYLED = Style()


class Mounter:
    def __init__(self, tree: Tree, builder: Builder) -> None:
        self._tree, self._builder = tree, builder
        self._wires = tree.service(wiring.Wires)
        self._budget = tree.reactor.budget
        tree.having = {name: {} for name in common_props.LISTED}

    def start(self, member: Member) -> None:
        """Bring a member of a mounted element to life."""
        if not isinstance(member, Element):
            member.start()
        elif (condition := member.template.condition) is None:
            if not member.is_mounted:
                self.mount(member)
        else:
            context, name = member.context, condition.name
            if name in context.copied and not condition.field and not member.is_mounted:
                value = context.scope.names.get(name, True)
                if value is None or value is False or (type(value) is str and not value):
                    member.condition = wiring.COPIED
                    return
            member.condition = self._tree.reactor.watch(
                condition, context.scope, self._follow, member, "if", TRUTH, self._leave
            )

    def follow_condition(self, element: Element) -> None:
        """The prop that an `if` reads has changed, so it needs its binding after all."""
        condition = element.template.condition
        assert condition is not None
        element.condition = wiring.watch_later(
            element, condition, element.context, "if", TRUTH, self._follow, self._leave
        )

    def stop(self, member: Member, animate: bool = False) -> None:
        if not isinstance(member, Element):
            member.stop()
            for row in member.rows:
                self.stop(row)
            return
        if member.condition is not None:
            drop_condition(member)
        if animate:
            self._leave(member)
        else:
            self.unmount(member)

    def _follow(self, element: Element, wanted: bool) -> None:
        if not wanted:
            self._leave(element)
            return
        if element.is_leaving:
            self.unmount(element)
        if not element.is_mounted:
            self.mount(element)

    def mount(self, element: Element) -> None:
        tree, builder, parent = self._tree, self._builder, element.parent
        element.depth = depth = 0 if parent is None else parent.depth + 1
        if (
            builder.is_refusing
            or depth > limits.TREE_DEPTH
            or self._budget.widgets >= limits.WIDGETS
            or builder.built > MOST_BUILT
        ):
            self._refuse(element)
            return
        if not element.is_complete:
            builder.complete(element)
        self._budget.widgets += 1
        element.scene_index = index = tree.scene.add_node()
        element.layout_node = Node(_UNSTYLED, index, element)
        if element.inline or element.overrides is not None:  # tokens may have changed meanwhile
            if element.placement[0]:
                styling.review_placement(element)
            styling.parse_own(element)
        template = element.template
        if template.bound or template.bind is not None or element.resolved.has_inner_bindings:
            wiring.connect(element, self._wires.of(element))
        element.is_mounted = True
        if element.top_layer:
            tree.layers.append(element)
            tree.needs_layout = True
            order.invalidate(element)
        if element.props and not common_props.LISTED.isdisjoint(element.props):
            for name in common_props.LISTED.intersection(element.props):
                common_props.prop_changed(element, name)
        if parent is None:
            tree.to_restyle[element] = None
            tree.order_is_stale = True
        else:
            if "disabled" in parent.states:
                element.states |= {"disabled"}
            if parent.appearance is not None:  # or else the parent's first style reaches it
                tree.to_restyle[element] = None
            tree.to_relink[parent] = None
        if template.children or element.inner or element.members:
            for member in builder.expand(element):
                if isinstance(member, Element) and member.template.condition is None:
                    if not member.is_mounted:
                        self.mount(member)
                else:
                    self.start(member)
            self.relink(element)
        element.mounted()
        if element.behaviour is not None and element.watches_size:
            element.layout_node.watch = True

    def _refuse(self, element: Element) -> None:
        if not self._builder.is_refusing:
            self._builder.is_refusing = True
            cause = TOO_MANY
            if element.depth > limits.TREE_DEPTH:
                cause = f"widgets are nested over {limits.TREE_DEPTH} deep, which is the limit"
            self._tree.problems.report(element, "type", cause)

    def unmount(self, element: Element) -> None:
        if element.is_mounted:
            tree, parent = self._tree, element.parent
            self._unmount(element)
            tree.order_is_stale = True
            if parent is not None and parent.is_mounted:
                tree.to_relink[parent] = None

    def _unmount(self, element: Element) -> None:
        tree = self._tree
        element.unmounted()
        if tree.hooks.unmount:
            tree.hooks.unmount(element)
        if element.bindings:
            wiring.disconnect(element)
        if element.members is not None:
            self._unmount_children(element)
        if element.id is not None and "id" in element.template.bound:
            ids.release(element)
        if element.top_layer and element in tree.layers:
            tree.layers.remove(element)
            tree.needs_layout = True
        element.is_mounted = element.is_leaving = element.is_direct = False
        if "disabled" in element.states:
            element.set_state("disabled", False)
        if element.props and not common_props.LISTED.isdisjoint(element.props):
            for listed in tree.having.values():
                listed.pop(element, None)
        if tree.fluid:
            tree.fluid.pop(element, None)
        if tree.problems.current:
            tree.problems.current.pop(element, None)
        if element.animated is not None:
            element.animated = None
        element.appearance = element.for_children = element.order = element.box = None
        element.computed = element.base = EMPTY
        tree.layout.discard(element.layout_node)
        tree.scene.remove_node(element.scene_index)
        self._budget.widgets -= 1

    def _unmount_children(self, element: Element) -> None:
        for member in element.members or ():
            if not isinstance(member, Element):
                self.stop(member)
                continue
            if member.condition is not None:
                drop_condition(member)
            if member.is_mounted:
                self._unmount(member)
        if element.leaving:
            for child in element.leaving:
                self.unmount(child)
            element.leaving = ()
        element.mounted_children = ()

    def _leave(self, element: Element) -> None:
        """Unmount an element, after its exit animation if it has one."""
        parent = element.parent
        if element.is_leaving:
            return
        if (
            parent is None
            or not element.computed.get("exit")
            or element not in parent.mounted_children
            or any(map(self._tree.refilled.__contains__, element.ancestors()))  # another item's
            or not self._tree.animator.leave(element, lambda: self.unmount(element))
        ):
            self.unmount(element)
            return
        element.is_leaving = self._tree.moved = True
        parent.leaving = [*parent.leaving, element]
        if self._tree.cascade.positions:
            positions.number_children(parent)
        for inside in element.walk():  # its data may be gone, so it keeps what it last showed
            wiring.disconnect(inside)
            for member in inside.members or ():
                if not isinstance(member, Element):
                    member.stop()
            for child in inside.built_children:
                drop_condition(child)

    def relink(self, element: Element) -> None:
        """Bring an element's list of children up to date."""
        self._tree.to_relink.pop(element, None)
        children = []
        for member in element.members or ():
            if not isinstance(member, Element):
                children += [row for row in member.rows if row.is_mounted and not row.is_leaving]
            elif member.is_mounted and not member.is_leaving:
                children.append(member)
        if element.leaving:
            element.leaving = [child for child in element.leaving if child.is_leaving]
            children = _with_leaving(children, element.mounted_children, element.leaving)
        element.mounted_children = children
        self._tree.to_adopt[element] = None
        if self._tree.cascade.positions:
            positions.number_children(element)
        if element.appearance is not None:
            order.invalidate(element)


def _with_leaving(
    children: list[Element], before: Sequence[Element], leaving: Sequence[Element]
) -> list[Element]:
    """Each that is leaving comes after the nearest one that was before it and stays."""
    staying, going = set(children), set(leaving)
    followers: dict[Element | None, list[Element]] = {}
    last = None
    for child in before:
        if child in going:
            followers.setdefault(last, []).append(child)
        elif child in staying:
            last = child
    merged = followers.get(None, [])
    for child in children:
        merged += child, *followers.get(child, ())
    return merged


def drop_condition(element: Element) -> None:
    if element.condition is not None:
        element.condition.dispose()
        element.condition = None
