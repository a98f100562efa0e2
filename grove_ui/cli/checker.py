"""Checks files of every kind, as loading would and against the published schemas."""

import glob
import os
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from grove_ui.checking.selector_parts import check_parts
from grove_ui.cli.check_locales import check_locale_file, check_translations, is_locale_file
from grove_ui.cli.check_names import NameCheck
from grove_ui.cli.check_pictures import check_pictures
from grove_ui.cli.check_shaders import check_shaders, shaders_in
from grove_ui.cli.check_text import check_fonts, check_text
from grove_ui.cli.shared import unlogged
from grove_ui.core.registry import TYPES
from grove_ui.document.assets import Assets
from grove_ui.document.reading import FILE_SUFFIXES, read
from grove_ui.document.source import Source
from grove_ui.document.validate import Schema, published, violations
from grove_ui.errors import Diagnostic, LayoutError, Position
from grove_ui.live import check_media
from grove_ui.scene.resources import Resources
from grove_ui.style.backgrounds import IMAGE_SUFFIXES
from grove_ui.style.theme import SECTIONS, load_theme
from grove_ui.templates.compiler import compile_tolerantly
from grove_ui.templates.json_schema import ref
from grove_ui.templates.keywords import TOP_LEVEL
from grove_ui.templates.model import SLOT, Document, Template
from grove_ui.text.meter import BURST
from grove_ui.ui import UI

_NOT_ASSETS = ("__pycache__", "node_modules", "venv")
# The keys that tell each kind of file, in the order in which the kinds are checked.
_SIGNS = {
    "screen": {"root"},
    "layout": {"components", "import", "state", "theme"},
    "theme": set(SECTIONS) - set(TOP_LEVEL),
    "config": {"module", "window", "rendering"},
    "sheet": {"styles", "animations"},
    "locale": set(),  # known by its path
}


def walk(folder: Path) -> Iterator[Path]:
    """The files under a folder, in order, leaving out hidden ones and tools' folders."""
    seen = set()
    for parent, folders, files in os.walk(folder, followlinks=True):
        real = Path(parent).resolve()
        if real in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if name[0] != "." and name not in _NOT_ASSETS)
        yield from (Path(parent, name) for name in sorted(files) if name[0] != ".")


def is_checked(file: Path) -> bool:
    """Whether a file that is found in a folder may be one of ours."""
    suffix = file.suffix.lower()
    return suffix in FILE_SUFFIXES or (
        suffix in (".po", ".arb") and is_locale_file(str(file.absolute()))
    )


def _expanded(pattern: str) -> list[str]:
    """The shells of Windows leave wildcards to the program."""
    matches = [] if os.path.lexists(pattern) else sorted(glob.glob(pattern))  # noqa: PTH207
    return matches or [pattern]


def files_in(paths: Iterable[str]) -> tuple[list[str], list[str]]:
    """The files that are named, and those to check in the folders that are."""
    named: list[str] = []
    found: list[str] = []
    for path in (match for given in paths for match in _expanded(given)):
        if Path(path).is_dir():
            found += (str(file) for file in walk(Path(path)) if is_checked(file))
        else:
            named.append(path)
    return named, found


class Checker:
    """With `of_program`, names and all that stops a file from loading are left to the caller."""

    def __init__(
        self, roots: Assets | Iterable[str] | None = None, of_program: bool = False
    ) -> None:
        self.problems: dict[Diagnostic, None] = {}  # once each, though many files import them
        self.doubts: set[Diagnostic] = set()  # the problems that a program runs on with
        self.files = 0
        self._of_program = of_program
        self._assets = roots if isinstance(roots, Assets) else Assets(roots)
        self.names = NameCheck(self._assets)
        self._assets.minds_case = True
        self._resources = Resources()
        self._pictures = self._resources.pictures
        self._assets.check = partial(check_media, self._pictures)
        self._imported: set[str] = set()
        self._sources: list[Source] = []  # of the layouts that have compiled, and their imports
        self._sound: set[Source] = set()  # which compiling need not read again
        self._accepted: set[tuple[str, str, str]] = set()

    @unlogged()
    def check(self, named: Iterable[str], found: Iterable[str] = ()) -> None:
        """A file that was only `found` is passed over if it is of no kind that we know."""
        kinds: list[tuple[Source, str]] = []
        named = [name for name in named if not self._checked_as_picture(name)]
        for names, is_named in (named, True), (found, False):
            names = [name for name in names if not self._checked_as_translation(name)]
            for source in filter(None, map(self._read, names)):
                kind = kind_of(source)
                if is_named or (kind and (kind == "locale" or is_ours(source.data))):
                    kinds.append((source, kind or "screen"))
        kinds.sort(key=lambda each: [*_SIGNS].index(each[1]))
        listed = {source.path for source, _ in kinds}
        for source, kind in kinds:
            # An imported file has been checked where it is used, with that screen's theme.
            if kind == "screen" or source.path not in self._imported:
                try:
                    self._note(self._check(source, kind))
                except LayoutError as error:
                    self._note(error.diagnostics)
                for path in self.names.pushed_by(source.path):
                    if path not in listed and (pushed := self._read(path)):
                        kinds.append((pushed, "screen"))
                    listed.add(path)
        self.files += len(kinds)
        self._note(self._doubted(self.names.problems(self.problems)))
        sources = [*(source for source, kind in kinds if kind != "locale"), *self._sources]
        if shaders := {path for source in sources for path in shaders_in(source, self._assets)}:
            self._note(check_shaders(sorted(shaders), self._assets))
        reported = {problem[:3] for problem in self.problems}
        for source in {source.path: source for source in sources}.values():
            found_in = check_pictures(source, self._assets, self._pictures)
            self._note(problem for problem in found_in if problem[:3] not in reported)
        for notices in self._pictures.notices.values():
            self._note(self._doubted(notices))
        self._pictures.close()

    def _checked_as_picture(self, name: str) -> bool:
        if not name.lower().endswith(IMAGE_SUFFIXES):
            return False
        self.files += 1
        try:
            self._pictures.check(self._assets.resolve(name), self._assets, thoroughly=True)
        except ValueError as error:
            self._note([Position(name).report(str(error))])
        return True

    def _checked_as_translation(self, name: str) -> bool:
        if not name.lower().endswith((".po", ".pot", ".arb")):
            return False
        self.files += 1
        path = self._assets.resolve(name)
        if self._assets.peek(path):
            self._note(check_locale_file(path, self._assets, self._doubted))
        else:
            self._read(name)  # which says why not
        return True

    def _note(self, problems: Iterable[Diagnostic]) -> None:
        self.problems.update(dict.fromkeys(problems))

    def _doubted(self, problems: Iterable[Diagnostic]) -> list[Diagnostic]:
        found = list(problems)
        self.doubts.update(found)
        return found

    def _open(self, path: str | None) -> UI:
        """A UI that has the pictures opened so far, and all the work on text still to spend."""
        self._resources.typesetter.meter.left = BURST
        return UI(path, assets=self._assets, resources=self._resources)

    def _read(self, name: str) -> Source | None:
        misread: list[Diagnostic] = []
        try:
            source = read(self._assets.resolve(name), self._assets, misread)
        except ValueError as error:
            self._note([Position(name).report(str(error))])
        except LayoutError as error:
            self._note(error.diagnostics)
        else:
            if not misread and isinstance(source.data, dict):
                self._sound.add(source)
            return source
        return None

    def _check(self, source: Source, kind: str) -> list[Diagnostic]:
        if kind == "locale":
            return check_locale_file(source.path, self._assets, self._doubted)
        if kind == "config":
            from grove_ui.app.config import read_config

            read_config(source.path, self._assets)
            return []
        self._assets.used.clear()
        self._pictures.opening.refill()
        try:
            if kind == "theme":
                return self._theme(source)
            is_screen, file = kind == "screen", source if source in self._sound else source.path
            document, mistakes = compile_tolerantly(file, self._assets, TYPES, None, is_screen)
            if document and not self._of_program:
                self.names.add(document)
            if mistakes or not document:
                return [] if self._of_program else mistakes
            self._sources += document.sources
            translations = (
                check_translations(document, self._assets, self._open, self._doubted)
                if document.root
                else []
            )
            parts = check_parts(document) if kind == "screen" else ()
            text = self._doubted(check_text(document, self._assets, self._open))
            return [*self._against_schema(document), *parts, *translations, *text]
        finally:
            self._imported.update(self._assets.used, [source.path])

    def _theme(self, source: Source) -> list[Diagnostic]:
        try:
            theme = load_theme(source.path, self._assets)
        except ValueError as error:
            return [source.position().report(str(error))]
        fonts = self._doubted(check_fonts(source, theme, self._assets))
        return [*violations(source, published("theme")), *fonts]

    def _against_schema(self, document: Document) -> Iterator[Diagnostic]:
        """Each distinct key and value once: whole trees take jsonschema seconds."""
        schema = published("layout")
        for source in document.sources:
            keys = source.data.keys() - {"root", "components"}
            yield from self._unseen(source, source.data, "", keys, schema)
        for template in document.templates():
            yield from self._widget(template, document, schema["definitions"])

    def _widget(self, template: Template, document: Document, known: Any) -> list[Diagnostic]:
        """The published schema knows the stock types, and no props that an author has declared."""
        name, shapes, own = f"type.{template.type}", [ref("keywords")], {"type", "children"}
        type = document.widget_type(template.type) if template.type != SLOT else None
        is_stock = type is None or (type.is_stock and template.type not in document.components)
        if type is not None and not is_stock:
            common = document.types["panel"].props
            own |= {key for key, prop in type.props.items() if prop is not common.get(key)}
        shapes.append(ref(name if is_stock and name in known else "common"))
        schema = {"allOf": shapes, "definitions": known}
        # Any text will do for these, and no two are alike.
        own |= {
            key
            for key, raw in template.node.items()
            if isinstance(raw, str)
            and type
            and key in type.props
            and type.props[key].kind.name == "text"
        }
        keys = template.node.keys() - own - ({"id"} if template.id else set())
        return self._unseen(template.source, template.node, str(shapes[-1]), keys, schema)

    def _unseen(
        self, source: Source, mapping: Any, scope: str, keys: Iterable[str], schema: Schema
    ) -> list[Diagnostic]:
        pairs = {(scope, key, repr(mapping[key])) for key in keys} - self._accepted
        found = violations(source, schema, mapping, [key for _, key, _ in pairs]) if pairs else []
        if not found:
            self._accepted |= pairs
        return found


def kind_of(source: Source) -> str | None:
    if is_locale_file(source.path):
        return "locale"
    keys = source.data if isinstance(source.data, dict) else ()
    return next((kind for kind, signs in _SIGNS.items() if signs.intersection(keys)), None)


def is_ours(data: dict[str, Any]) -> bool:
    """A game's own data may well have a `theme` or a `state` among its keys."""
    root, known = data.get("root"), {*TOP_LEVEL, *SECTIONS, *_SIGNS["config"]}
    return (isinstance(root, dict) and "type" in root) or len(known & data.keys()) > len(data) / 2
