"""From a name to where it is declared, and to everywhere that it is used."""

import os.path
import re
from typing import NamedTuple

from grove_ui.assist.grammar import text_of
from grove_ui.assist.mentions import Mention, find_mentions
from grove_ui.assist.project import Project
from grove_ui.document.syntax import Keys
from grove_ui.errors import Position


class FileSpan(NamedTuple):
    path: str
    start: int
    end: int


def mention_at(project: Project, path: str, offset: int) -> Mention | None:
    role = project.role(path)
    for each in find_mentions(project.file(path).tree, role, offset) if role else ():
        if each.start - (each.kind == "token") <= offset <= each.end:  # a token's `$` counts
            return each
    return None


def definitions(project: Project, path: str, offset: int) -> list[FileSpan]:
    if project.role(path) is None:
        return []
    if mention := mention_at(project, path, offset):
        return _declarations(project, path, mention)
    file = project.file(path)
    for link, (_, start, end) in file.links.items():
        if start <= offset <= end:
            return [FileSpan(link, 0, 0)] if project.file(link).text else []
    use = project.surroundings(path, offset).use_at(path, file.tree, offset)
    if use and (position := use.symbol.position):
        return [_span_of(project, position)]
    return _prop_declaration(project, path, offset)


def references(project: Project, path: str, offset: int) -> list[tuple[FileSpan, bool]]:
    """Each with whether it is a declaration."""
    if mention := mention_at(project, path, offset):
        found = namesakes(project, path, mention)
        return [(FileSpan(where, each.start, each.end), each.declares) for where, each in found]
    if project.role(path) is None:
        return []
    surroundings = project.surroundings(path)
    use = surroundings.use_at(path, project.file(path).tree, offset)
    if use is None:
        return []
    places = [(place, False) for place in surroundings.positions_of(use.symbol)]
    places += [(use.symbol.position, True)] if use.symbol.position else []
    return [(_span_of(project, place), declares) for place, declares in places]


def namesakes(project: Project, path: str, mention: Mention) -> list[tuple[str, Mention]]:
    """Every mention that means the same thing, in all the screens that share its files."""
    found: list[tuple[str, Mention]] = []
    read: set[str] = set()
    pending = [path]
    if mention.kind == "token":  # a theme that no layout names is one that the program switches to
        unused = (each for each in project.paths() if f"{mention.name}" in project.file(each).text)
        unused = (each for each in unused if project.file(each).evident_role == "theme")
        pending += (each for each in unused if project.outermost(each) == [each])
    while pending:
        for screen in project.outermost(pending.pop(0)):
            for each, role in project.reach(screen).items():
                if each not in read:
                    read.add(each)
                    same = [
                        one for one in project.file(each).mentions(role) if one[:2] == mention[:2]
                    ]
                    found += ((each, one) for one in same)
                    pending += [each] * bool(same)
    if mention.kind == "id" and not any(_is_in_selector(each) for _, each in found):
        # The screen and each component have ids of their own. Only a selector joins them.
        own = [(at, each) for at, each in found if at == path and _scope(each) == _scope(mention)]
        strays = [(at, each) for at, each in found if (at, each) not in own and not each.declares]
        return found if strays or not any(each.declares for _, each in own) else own
    return found


def _is_in_selector(mention: Mention) -> bool:
    return mention.start < mention.entry.value.start


def _scope(mention: Mention) -> Keys:
    keys = mention.entry.keys
    return keys[:2] if keys[0] == "components" else ()


def _declarations(project: Project, path: str, mention: Mention) -> list[FileSpan]:
    def declared(found: list[tuple[str, Mention]]) -> list[tuple[str, Mention]]:
        return [(at, each) for at, each in found if each.declares and each.name == mention.name]

    found = declared(list(project.mentions_around(path, mention.kind)))
    found = found or declared(namesakes(project, path, mention))
    if mention.kind == "id":
        found = [each for each in found if _scope(each[1]) == _scope(mention)] or found
    elif mention.kind != "class":
        found = found[:1]  # which hides the others
    if not found and mention.kind == "type":
        type = project.surroundings(path, 0).vocabulary.widget_type(mention.name)
        return [FileSpan(type.look, 0, 0)] if type and type.look else []
    return [FileSpan(at, each.start, each.end) for at, each in found]


def _prop_declaration(project: Project, path: str, offset: int) -> list[FileSpan]:
    """From a key of a component's instance."""
    cursor = project.file(path).tree.at(offset)
    if cursor.role != "key" or cursor.node is None:
        return []
    name = text_of(cursor.container, "type")
    for at, each in project.mentions_around(path, "type"):
        props = each.entry.value.get("props") if each.declares and each.name == name else None
        if props and (entry := props.find(cursor.node.value)) and entry.key:
            return [FileSpan(at, entry.key.start, entry.key.end)]
    return []


def _span_of(project: Project, position: Position) -> FileSpan:
    """The word at a position, in a file of any language."""
    file = project.file(os.path.abspath(position.path))  # noqa: PTH100
    start = file.lines.offset(position.line - 1, position.column - 1)
    word = re.compile(r"\w*").match(file.text, start)
    return FileSpan(file.path, start, word.end() if word else start)
