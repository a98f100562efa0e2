"""Renames a component, an id or a token in every layout and theme that has it."""

import keyword
import os.path
import re
from typing import NamedTuple

from grove_ui import stock
from grove_ui.assist.definitions import FileSpan, mention_at, namesakes
from grove_ui.assist.mentions import Mention
from grove_ui.assist.project import Project

_NOUNS = {"type": "component", "id": "id", "token": "token"}
_NAME = re.compile(r"[A-Za-z_](?:[\w-]*\w)?")
_NOT_TEXT = ("true", "false", "null")  # in YAML


class RenameError(ValueError):
    """Why a name cannot be changed, in words for the user."""


class RenamePlan(NamedTuple):
    name: str
    spans: list[FileSpan]  # each is to be replaced by the name
    left: list[str]  # as `main.py:12`, the lines of Python that have the old name in quotes


def renamable(
    project: Project, path: str, offset: int
) -> tuple[Mention, list[tuple[str, Mention]]]:
    """The name at an offset, and all its mentions. Raises RenameError."""
    mention = mention_at(project, path, offset)
    if mention is None or mention.kind not in _NOUNS:
        raise RenameError("only a component, an id or a token can be renamed")
    project.rescan()
    found = namesakes(project, path, mention)
    declared = [(at, each) for at, each in found if each.declares]
    if mention.kind == "type":
        document = project.surroundings(path).document
        if document and mention.name in document.types and mention.name not in document.own_types:
            raise RenameError(f"'{mention.name}' is a type written in Python, not a component")
    if any(os.path.dirname(at) == str(stock.folder("themes")) for at, _ in declared):  # noqa: PTH120
        raise RenameError(f"stock controls read the token '{mention.name}', so it keeps its name")
    for file in map(project.file, dict.fromkeys([path, *dict(found)])):
        if file.tree.repaired.count(mention.name) < file.text.count(mention.name):
            where = os.path.basename(file.path)  # noqa: PTH119
            raise RenameError(f"a line of {where} that has this name cannot be read; mend it first")
    if not declared:
        raise RenameError(f"the {_NOUNS[mention.kind]} '{mention.name}' is not declared anywhere")
    return mention, found


def rename(project: Project, path: str, offset: int, name: str) -> RenamePlan:
    """Raises RenameError."""
    mention, found = renamable(project, path, offset)
    name = name.strip().removeprefix("$" if mention.kind == "token" else "")
    if not _NAME.fullmatch(name) or name.lower() in _NOT_TEXT or keyword.iskeyword(name):
        raise RenameError(f"'{name}' will not do: use letters, digits, '_' and '-', and no keyword")
    if name != mention.name and any(_is_taken(project, at, mention, name) for at in dict(found)):
        raise RenameError(f"there is already a {mention.kind} named '{name}'")
    spans = [FileSpan(at, each.start, each.end) for at, each in found]
    return RenamePlan(name, spans, _in_python(project, mention))


def _is_taken(project: Project, path: str, mention: Mention, name: str) -> bool:
    if mention.kind == "type" and project.surroundings(path).vocabulary.type(name):
        return True
    return any(
        each.kind == mention.kind and each.name == name and each.declares
        for screen in project.outermost(path)
        for other, role in project.reach(screen).items()
        for each in project.file(other).mentions(role)
    )


def _in_python(project: Project, mention: Mention) -> list[str]:
    """These are not edited: the same text may mean anything, and the editor may hold newer."""
    sign = r"\$" if mention.kind == "token" else "#?"
    quoted = re.compile(rf"""["']{sign}{re.escape(mention.name)}["']""")
    return [
        f"{os.path.basename(file.path)}:{file.lines.line_column(found.start())[0] + 1}"  # noqa: PTH119
        for file in map(project.file, project.paths(".py"))
        for found in quoted.finditer(file.text)
    ]
