"""The layouts and themes under some folders, with an editor's unsaved text over the disk's."""

# Paths are plain strings here, as they are in `Assets`.
# ruff: noqa: PTH100, PTH118, PTH119, PTH120

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from grove_ui import limits, stock
from grove_ui.assist.excerpt import excerpt, line_table
from grove_ui.assist.grammar import Role, evident_role, scalars
from grove_ui.assist.mentions import Mention, find_mentions
from grove_ui.assist.program_types import types_declared_in
from grove_ui.assist.surroundings import FileSurroundings
from grove_ui.core.registry import Registry
from grove_ui.document.assets import Assets
from grove_ui.document.reading import FILE_SUFFIXES, decode, read_syntax
from grove_ui.document.stamps import Stamp, file_stamp
from grove_ui.document.syntax import SyntaxTree
from grove_ui.errors import LayoutError
from grove_ui.style.theme import DEFAULT_THEME, STOCK_THEMES

MOST_SEARCHED = 50_000  # files and folders, since the editor's folder may be a whole home
_NOT_SEARCHED = ("__pycache__", "node_modules", "site-packages", "venv")
# Without one of these keys a file is not ours, and need not be parsed to tell.
_SIGN = re.compile(r"""(?:^|["'{,] ?)(?:root|components|tokens|styles|defaults)["']? *:""", re.M)
_SCHEMA_NAME = re.compile(r"\$schema\W.*?\b(layout|theme)\.schema\.json")


class ProjectFile:
    """One version of a file's text."""

    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.text = text
        self._mentions: dict[Role, list[Mention]] = {}

    @cached_property
    def tree(self) -> SyntaxTree:
        return read_syntax(self.text, self.path)

    @cached_property
    def lines(self) -> SyntaxTree:
        return line_table(self.text)

    @cached_property
    def evident_role(self) -> Role | None:
        if len(self.text) > limits.FILE_BYTES or not self.path.lower().endswith(FILE_SUFFIXES):
            return None
        if named := _SCHEMA_NAME.search(self.text[:500]):
            return named[1]
        return evident_role(self.tree) if _SIGN.search(self.text) else None

    def mentions(self, role: Role) -> list[Mention]:
        if role not in self._mentions:
            self._mentions[role] = find_mentions(self.tree, role)
        return self._mentions[role]

    @cached_property
    def links(self) -> dict[str, tuple[Role, int, int]]:
        """The files that it imports or takes a theme from, with their role and where it says so."""
        top, links = self.tree.root, {}
        theme = top.get("theme") or top
        named = ("layout", top.get("import")), ("theme", theme), ("theme", theme.get("extends"))
        for role, node in named:
            for each in scalars(node) if node and node.kind != "mapping" else ():
                if role == "theme" and each.value in STOCK_THEMES:
                    path = stock_theme_path(each.value)
                else:
                    name = each.value.replace("\\", "/")
                    path = os.path.normpath(os.path.join(os.path.dirname(self.path), name))
                links[path] = role, each.start, each.end
        return links


def stock_theme_path(name: str = DEFAULT_THEME) -> str:
    return str(stock.folder("themes") / f"{name}.yaml")


class Project:
    def __init__(self, folders: Iterable[str] = ()) -> None:
        self.folders = [os.path.abspath(folder) for folder in folders]
        self.buffers: dict[str, ProjectFile] = {}
        self._saved: dict[str, tuple[Stamp, ProjectFile]] = {}
        self._roles: dict[str, Role] = {}  # of buffers, which stay ours however they are edited
        self._surroundings: dict[str, FileSurroundings] = {}
        self._linking: dict[str, list[ProjectFile]] = {}
        self._paths: list[str] | None = None
        self._types: Registry | None = None

    def write(self, path: str, text: str) -> None:
        """Take the editor's text of a file."""
        if path not in self.buffers:
            self.rescan()
        self.buffers[path] = ProjectFile(path, text)
        self._forget()

    def close(self, path: str) -> None:
        self.buffers.pop(path, None)
        self._roles.pop(path, None)
        self._forget()

    def rescan(self) -> None:
        """Files may have come or gone."""
        self._paths = self._types = None
        self._forget()

    def _forget(self) -> None:
        self._surroundings.clear()
        self._linking.clear()

    def file(self, path: str) -> ProjectFile:
        """Its text is empty if it cannot be read."""
        if path in self.buffers:
            return self.buffers[path]
        stamp = file_stamp(path)
        if path not in self._saved or self._saved[path][0] != stamp:
            try:
                text = decode(Assets().fetch(path, limit=limits.FILE_BYTES), path)
            except (ValueError, LayoutError):
                text = ""
            self._saved[path] = stamp, ProjectFile(path, text)
        return self._saved[path][1]

    def paths(self, suffixes: str | tuple[str, ...] = FILE_SUFFIXES) -> list[str]:
        """The files under the folders, and beside any buffer that lies outside them."""
        if self._paths is None:
            inside = tuple(os.path.join(folder, "") for folder in self.folders)
            others = {os.path.dirname(path) for path in self.buffers if not path.startswith(inside)}
            self._paths = [path for top in (*self.folders, *others) for path in _files_under(top)]
        found = dict.fromkeys([*self.buffers, *self._paths])
        return [path for path in found if path.lower().endswith(suffixes)]

    def role(self, path: str) -> Role | None:
        """Whether a file is a layout or a theme; None if it is not ours."""
        role = self.file(path).evident_role
        if role is None or not self.file(path).tree.root.find("root"):
            user = next(self.users(path), None)
            role = user.links[path][0] if user else role or self._roles.get(path)
        if role and path in self.buffers:
            self._roles[path] = role
        return role

    def users(self, path: str, seen: frozenset[str] = frozenset()) -> Iterator[ProjectFile]:
        """The files of ours that link to one directly, the open ones first."""
        if path not in self._linking:
            name, files = os.path.basename(path), map(self.file, self.paths())
            self._linking[path] = [
                each for each in files if name in each.text and path in each.links
            ]
        seen |= {path}
        for file in self._linking[path]:
            if file.path not in seen and (file.evident_role or any(self.users(file.path, seen))):
                yield file

    def outermost(self, path: str) -> list[str]:
        """The files that no other links to, and that lead to this one. It may be one itself."""
        found, reached = [], [path]
        for each in reached:
            users = [user.path for user in self.users(each)]
            reached += [user for user in users if user not in reached]
            found += [each] * (not users)
        return found or [path]

    def reach(self, path: str) -> dict[str, Role]:
        """A file and all that it links to, the strongest first, with the role of each."""
        found = {path: self.role(path) or "layout"}
        pending = [path]
        while pending and len(found) <= limits.IMPORTS:
            for link, (role, _, _) in reversed(self.file(pending.pop(0)).links.items()):
                if link not in found:
                    found[link] = role
                    pending.append(link)
        return found | {stock_theme_path(): "theme"}

    def screen_of(self, path: str) -> str:
        """Where a file is checked: an imported one needs a screen's theme and components."""
        is_imported = self.role(path) == "layout" and not self.file(path).tree.root.find("root")
        return self.outermost(path)[0] if is_imported else path

    def mentions_around(self, path: str, kind: str) -> Iterator[tuple[str, Mention]]:
        """Those of one kind, in every file that is loaded along with this one."""
        for each, role in self.reach(self.screen_of(path)).items():
            yield from ((each, one) for one in self.file(each).mentions(role) if one.kind == kind)

    def surroundings(self, path: str, offset: int | None = None) -> FileSurroundings:
        """What a file compiles to as it stands, with half-typed lines mended.

        With an `offset`, it need only serve for questions about that place, and may come sooner.
        """
        screen = self.screen_of(path)
        known = self._surroundings.get(screen)
        if known and not known.is_stale():
            return known
        if self._types is None:
            code = {each: self.file(each).text for each in self.paths(".py")}
            self._types = types_declared_in(code, self.paths())
        assets, reach = Assets(), self.reach(screen)
        assets.minds_case = True
        for each in reach.keys() & self.buffers.keys():
            assets.drafts[each] = self.buffers[each].tree.repaired
        if offset is not None:
            assets.drafts[path] = excerpt(self.file(path).tree, offset)
        is_screen = self.file(screen).tree.root.find("root") is not None
        made = FileSurroundings(screen, reach[screen], is_screen, assets, self._types)
        if offset is None:
            self._surroundings[screen] = made
        return made


def _files_under(top: str) -> Iterator[str]:
    left = MOST_SEARCHED
    for parent, folders, files in os.walk(top):
        left -= len(files) + 1
        if left < 0:
            return
        if "pyvenv.cfg" in files:
            folders.clear()
        folders[:] = sorted(
            name for name in folders if name[0] != "." and name not in _NOT_SEARCHED
        )
        yield from (os.path.join(parent, name) for name in sorted(files) if name[0] != ".")
