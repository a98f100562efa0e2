"""Brings a live tree in line with a reloaded file, changing only what the edit changed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from grove_ui.core import ids
from grove_ui.core.instances import child_templates
from grove_ui.core.matching import match
from grove_ui.core.repeat import Repeat
from grove_ui.core.template_edits import apply_edit
from grove_ui.core.tree import Context, Element, Member, MemberGroup, Tree
from grove_ui.templates.model import Template


class Reconciler:
    """One reload. With `same_components`, the insides of instances need not be visited."""

    def __init__(self, tree: Tree, same_components: bool) -> None:
        self._tree = tree
        self._builder = tree.builder
        self._same_components = same_components
        self._dropped: dict[Member, None] = {}
        # A widget with a global id keeps its object wherever in the file it has moved to.
        self._unclaimed: dict[str, Element] = {}
        self._named: set[Element] = set()

    def run(self, template: Template) -> None:
        tree, root = self._tree, self._tree.root
        if tree.ids:
            for name in _ids_in(template):
                element = tree.ids.get(name)
                if element and element.template.id == name and element not in tree.added:
                    self._unclaimed[name] = element
            self._named.update(self._unclaimed.values())
        kept = self._claim(template, tree.context, None)
        if kept is None and root not in self._named:
            kept = root
        if kept is not root:
            self._dropped[root] = None
        tree.root = self._settle(kept, template, tree.context, None, False)
        for member in self._dropped:
            self._tree.mounter.stop(member)
            for element in [member] if isinstance(member, Element) else member.rows:
                ids.release_all(element)
        if not tree.root.is_mounted:
            self._tree.mounter.mount(tree.root)
            tree.needs_layout = True

    def _drop(self, members: Iterable[Member]) -> None:
        """Members go only at the end, since one may yet turn up elsewhere."""
        self._dropped.update(dict.fromkeys(members))

    def _claim(
        self, template: Template, context: Context, parent: Element | None
    ) -> Element | None:
        if template.id is None or template.loop is not None or context is not self._tree.context:
            return None
        if (element := self._unclaimed.pop(template.id, None)) is None:
            return None
        self._tree.ids[template.id] = element  # an `if` that has gone may have built a namesake
        self._dropped.pop(element, None)
        if element.parent is not parent:
            self._tree.mounter.stop(element)
            if element.parent is not None and element in (element.parent.members or ()):
                element.parent.members.remove(element)  # type: ignore[union-attr]
            element.parent = parent
        return element

    def _settle(
        self,
        element: Element | None,
        template: Template,
        context: Context,
        parent: Element | None,
        rebind: bool,
    ) -> Element:
        """The element for a template: `element`, changed as need be, or else a new one."""
        if element is None:
            element = self._builder.build(template, context, parent)
        else:
            old, resolved = element.template, self._builder.resolve(template.type, template.scope)
            if not element.is_complete:
                self._builder.complete(element)
            if element.is_leaving:
                self._tree.mounter.unmount(element)
            if (
                resolved is element.resolved
                and not rebind
                and (old is template or old.same_as(template))
            ):
                element.template = template
                is_closed = element.is_mounted and not (old.children or template.children)
                if self._same_components and is_closed:
                    return element
            elif (
                resolved.types == element.resolved.types and resolved.base is element.resolved.base
            ):
                rebind = apply_edit(element, template, resolved, rebind)
            else:
                self._morph(element, template, context)
        self._children(element, rebind)
        return element

    def _morph(self, element: Element, template: Template, context: Context) -> None:
        """Give a widget another type. The object stays, for the sake of handles to it."""
        self._tree.mounter.stop(element)
        ids.release(element)
        added = [member for member in element.members or () if member in self._tree.added]
        self._drop(member for member in element.members or () if member not in added)
        self._builder.renew(element, template, context)
        if added:
            element.members = added

    def _children(self, parent: Element, rebind: bool) -> None:
        is_dormant = parent.members is None and not parent.is_mounted
        if is_dormant and (not self._unclaimed or ids.contains_itself(parent)):
            return
        if not parent.is_complete:
            self._builder.complete(parent)
        wanted, old = child_templates(parent), parent.members or []
        if not wanted and not old:
            return
        added = [(at, m) for at, m in enumerate(old) if self._tree.added and m in self._tree.added]
        if added:
            old = [member for member in old if member not in self._tree.added]
        claimed = [self._claim(*plan, parent) for plan in wanted]
        matches = match([m for m in old if not self._is_spoken_for(m)], wanted, claimed)
        kept = {id(member) for member in matches}
        self._drop(member for member in old if id(member) not in kept)
        before, parent.members = parent.members, []  # so that claims below leave `old` alone

        members: list[Member] = []
        for member, (template, context) in zip(matches, wanted, strict=True):
            if type(member) is MemberGroup:  # Python has removed it
                members.append(MemberGroup(template))
            elif template.loop is not None:
                members.append(self._repeat(member, template, context, parent, rebind))
            else:
                assert not isinstance(member, MemberGroup)
                members.append(self._settle(member, template, context, parent, rebind))
        for rank, (at, element) in enumerate(added):
            assert isinstance(element, Element)
            was_last = at - rank >= len(before or ()) - len(added)  # after all of the file's
            members.insert(len(members) if was_last else at, element)
            self._keep_added(element, rebind)
        parent.members = members
        if parent.is_mounted:
            for member in members:
                if isinstance(member, Element):
                    if not member.is_mounted and member.condition is None:
                        self._tree.mounter.start(member)
                elif isinstance(member, Repeat) and not member.is_started:
                    member.start()
            if members != before:
                self._tree.to_relink[parent] = None

    def _is_spoken_for(self, member: Member) -> bool:
        return isinstance(member, Element) and member in self._named

    def _keep_added(self, element: Element, rebind: bool) -> None:
        """A widget that Python made follows edits to its component, if that still exists."""
        document = self._tree.document
        name = document.qualified(element.template.type, element.template.scope)
        if name in document.types or document.component(name):
            self._settle(element, element.template, element.context, element.parent, rebind)

    def _repeat(
        self,
        member: Member | None,
        template: Template,
        context: Context,
        parent: Element,
        rebind: bool,
    ) -> Member:
        if not isinstance(member, Repeat):
            return self._builder.member(template, context, parent)
        old, member.template = member.template, template
        if rebind or old.loop != template.loop or old.key != template.key:
            member.stop()
        for row in member.built_rows():
            self._settle(row, template, row.context, parent, rebind)
        if parent.is_mounted:
            for row in member.rows:
                if not row.is_mounted and row.condition is None:
                    self._tree.mounter.start(row)
        return member


def _ids_in(template: Template) -> Iterator[str]:
    if template.loop is None:
        if template.id is not None:
            yield template.id
        for child in template.children:
            yield from _ids_in(child)
