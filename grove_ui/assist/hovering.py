"""The reference for what is at a place in a file."""

from typing import NamedTuple

from grove_ui.assist.completion import keys_of
from grove_ui.assist.definitions import mention_at
from grove_ui.assist.grammar import owner_of
from grove_ui.assist.mentions import span_inside
from grove_ui.assist.project import Project
from grove_ui.assist.surroundings import symbol_suggestion
from grove_ui.assist.vocabulary import Suggestion

_MOST_RULES = 3


class HoverText(NamedTuple):
    start: int
    end: int
    markdown: str


def hover(project: Project, path: str, offset: int) -> HoverText | None:
    top = project.role(path)
    if top is None:
        return None
    tree, surroundings = project.file(path).tree, project.surroundings(path, offset)
    words, cursor = surroundings.vocabulary, tree.at(offset)
    if cursor.node is None:
        return None
    if mention := mention_at(project, path, offset):
        if mention.kind == "type":
            return _explained(words.type(mention.name), mention.start, mention.end)
        if mention.kind == "token" and mention.name in words.theme.tokens:
            return _explained(words.token(mention.name), mention.start, mention.end)
        written = [
            project.file(at).text[each.entry.start : each.entry.end]
            for at, each in project.mentions_around(path, mention.kind)
            if each.declares and each.name == mention.name and mention.kind != "id"
        ]
        code = "\n".join(written[:_MOST_RULES])
        return HoverText(mention.start, mention.end, f"```yaml\n{code}\n```") if code else None
    if cursor.role == "key":
        role, keys = owner_of(top, cursor.keys)
        known = keys_of(role, cursor.container, words) if keys == cursor.keys else ()
        found = next((each for each in known if each.label == cursor.node.value), None)
        return _explained(found and found._replace(detail=""), cursor.node.start, cursor.node.end)
    if use := surroundings.use_at(path, tree, offset):
        span = span_inside(tree, cursor.node, use.start, use.end)
        return _explained(symbol_suggestion(use.symbol), *span)
    return None


def _explained(what: Suggestion | None, start: int, end: int) -> HoverText | None:
    if what is None:
        return None
    heading = f"`{what.label}`" + f": `{what.detail}`" * bool(what.detail)
    return HoverText(start, end, f"{heading}\n\n{what.doc}".strip())
