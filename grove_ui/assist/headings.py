"""A file's outline: its sections, what each declares, and its tree of widgets."""

from typing import NamedTuple

from grove_ui.assist.grammar import VALUE, Role, role_inside, text_of
from grove_ui.assist.project import Project
from grove_ui.document.syntax import SyntaxEntry, SyntaxNode

_LEAVES = {"state": "state", "tokens": "token"}  # sections whose plain values are listed too
_UNLISTED = ("import", "keyframe")
_LONGEST = 60  # characters of a detail


class Heading(NamedTuple):
    name: str
    kind: str  # its role, as in grammar.py, or "state" or "token"
    detail: str
    span: tuple[int, int]
    name_span: tuple[int, int]
    inside: "list[Heading]"


def outline(project: Project, path: str) -> list[Heading]:
    top = project.role(path)
    return _headings(project.file(path).tree.root, top) if top else []


def _headings(node: SyntaxNode, role: Role) -> list[Heading]:
    found = []
    for entry in node.entries:
        inner = role_inside(role, entry.name)
        if inner == "children":
            found += _headings(entry.value, inner)
        elif entry.is_merge or inner in _UNLISTED:
            continue
        elif inner == "widget":
            found.append(_widget(entry))
        elif entry.key and (inner != VALUE or role in _LEAVES):
            span, name_span = (entry.start, entry.end), (entry.key.start, entry.key.end)
            kind, detail = _LEAVES.get(role, inner), entry.value.value[:_LONGEST]
            name = entry.key.value.strip() or "?"
            found.append(
                Heading(name, kind, detail, span, name_span, _headings(entry.value, inner))
            )
    return found


def _widget(entry: SyntaxEntry) -> Heading:
    node = entry.value
    id = text_of(node, "id")
    name = (text_of(node, "type").strip() or "?") + f"#{id}" * bool(id)
    rules = [f"{key} {text_of(node, key)}" for key in ("for", "if") if text_of(node, key)]
    detail = " ".join((" ".join(rules) or text_of(node, "text"))[:_LONGEST].split())
    named = next((each.value for each in node.entries if each.name == "type"), None)
    name_span = (named.start, named.end) if named else (entry.start, entry.start)
    return Heading(
        name, "widget", detail, (entry.start, entry.end), name_span, _headings(node, "widget")
    )
