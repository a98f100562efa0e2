"""Decides which child of the running tree each child of an edited file stands for."""

from __future__ import annotations

from collections.abc import Sequence

from grove_ui.core.instances import Placed
from grove_ui.core.repeat import Repeat
from grove_ui.core.tree import Context, Element, Member, MemberGroup
from grove_ui.templates.model import Template

_LOOKAHEAD = 20  # siblings searched at each degree of likeness


def match(
    free: list[Member], wanted: Sequence[Placed], claimed: Sequence[Element | None]
) -> list[Member | None]:
    """For each template, the member that stood for it before the edit."""
    matches: list[Member | None] = list(claimed)
    open_places = [at for at, match in enumerate(matches) if match is None]
    for is_near_enough in (_is_twin, _is_namesake, _is_alike):
        if is_near_enough is _is_alike:
            free = _match_closest(free, wanted, matches)
            open_places = [at for at in open_places if matches[at] is None]
        for end in (0, -1):  # an edit usually leaves both ends of the list as they were
            run = 0
            for at, member in zip(open_places[:: end or 1], free[:: end or 1], strict=False):
                if not is_near_enough(member, *wanted[at]):
                    break
                matches[at], run = member, run + 1
            rest = slice(None, len(free) - run) if end else slice(run, None)
            free, open_places = free[rest], [at for at in open_places if matches[at] is None]
        for at in open_places:
            for place, member in enumerate(free[:_LOOKAHEAD]):
                if is_near_enough(member, *wanted[at]):
                    matches[at] = free.pop(place)
                    break
        open_places = [at for at in open_places if matches[at] is None]
    return matches


def _match_closest(
    free: list[Member], wanted: Sequence[Placed], matches: list[Member | None]
) -> list[Member]:
    """Pair what was edited with what it has most in common with. Returns the members left."""
    places = [at for at, match in enumerate(matches) if match is None]
    if len(places) == len(free) == 1 or max(len(places), len(free)) > _LOOKAHEAD:
        return free
    old = [_features(member.template) for member in free]
    pairs = [
        (-len(features & old[number]), at, number)
        for at, features in ((at, _features(wanted[at][0])) for at in places)
        for number, member in enumerate(free)
        if _is_alike(member, *wanted[at])
    ]
    taken: set[int] = set()
    for shared, at, number in sorted(pairs):
        if shared and matches[at] is None and number not in taken:
            matches[at] = free[number]
            taken.add(number)
    return [member for number, member in enumerate(free) if number not in taken]


def _features(template: Template) -> set[tuple[str, str]]:
    """What is written on a widget and on the first of those in it."""
    templates = [template]
    for each in templates:
        templates += each.children[: max(0, _LOOKAHEAD - len(templates))]
    return {
        (key, str(value))
        for each in templates
        for key, value in each.node.items()
        if key not in ("type", "children")
    }


def _is_alike(member: Member, template: Template, context: Context) -> bool:
    old = member.template
    if isinstance(member, Repeat):
        same_names = template.loop is not None and member.loop.names == template.loop.names
        return same_names and member.context is context and old.type == template.type
    if isinstance(member, MemberGroup):  # the place of a widget that Python removed
        return old.id == template.id and old.type == template.type and template.loop is None
    return member.context is context and old.type == template.type and template.loop is None


def _is_namesake(member: Member, template: Template, context: Context) -> bool:
    old = member.template
    names = old.id, old.part, old.bind
    is_named = any(names) and names == (template.id, template.part, template.bind)
    return is_named and _is_alike(member, template, context)


def _is_twin(member: Member, template: Template, context: Context) -> bool:
    old = member.template
    if not (old is template or same_tree(old, template)):
        return False
    return _is_alike(member, template, context)


def same_tree(old: Template, new: Template) -> bool:
    if not old.same_as(new) or len(old.children) != len(new.children):
        return False
    return not old.children or all(map(same_tree, old.children, new.children))
