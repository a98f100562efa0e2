"""Turns a layout file, with its imports and theme, into a checked document."""

import os.path
from collections.abc import Mapping
from typing import Any

from grove_ui import limits, stock
from grove_ui.document.assets import Assets, StrPath
from grove_ui.document.reading import read
from grove_ui.document.source import Source
from grove_ui.document.wording import from_python, shown
from grove_ui.errors import Diagnostic, LayoutError, Position, suggest
from grove_ui.style.sheets import SheetReader
from grove_ui.style.theme import Theme, load_theme, read_theme, stock_theme
from grove_ui.templates.component_reader import declare_components, read_state
from grove_ui.templates.keywords import TOP_LEVEL, VERSION
from grove_ui.templates.literals import LiteralParser
from grove_ui.templates.looks import is_look
from grove_ui.templates.mistakes import Mistakes
from grove_ui.templates.model import (
    LAYOUT,
    PROGRAM,
    TOOLKIT,
    Component,
    Document,
    Template,
    WidgetType,
)
from grove_ui.templates.nesting import Footprint, check_nesting, check_roots
from grove_ui.templates.widgets import WidgetCompiler

Types = Mapping[str, WidgetType]

# Looks are compiled once for the process, and again only if one of their files changes.
_looks: dict[str, tuple[Assets, Document]] = {}
_STOCK_COMPONENTS = ("scrollbar",)  # those inside the stock looks that selectors can name


def compile_file(
    path: StrPath | Mapping[str, Any] | Source | None,
    assets: Assets,
    types: Types,
    theme: Theme | StrPath | None = None,
    screen: bool = True,
) -> Document:
    """Raises LayoutError with every mistake.

    `path` may also be a layout as a mapping, or None for an empty panel. `theme` overrides the
    file's own. Only a `screen` needs a root.
    """
    return _Compilation(assets, types).file(path, theme, screen)


def compile_tolerantly(
    path: StrPath | Source,
    assets: Assets,
    types: Types,
    theme: Theme | StrPath | None = None,
    screen: bool = True,
) -> tuple[Document | None, list[Diagnostic]]:
    """As much of a document as could be made, and its mistakes. With any, it cannot be shown.

    A `Source` must be a mapping that was read with no problem.
    """
    run = _Compilation(assets, types)
    try:
        return run.file(path, theme, screen), []
    except LayoutError as error:
        return run.document if run.document and run.document.sources else None, error.diagnostics


class _AfterLoad:
    """Compiles what a document needs after it has loaded."""

    def __init__(self, assets: Assets, types: Types, loads_looks: bool = True) -> None:
        self._assets = assets
        self._types = types
        self._loads_looks = loads_looks  # looks may use each other, so one never loads another

    def look(self, type: WidgetType) -> Document | None:
        path = type.look
        if path is None or not self._loads_looks:
            return None
        is_stock = path.startswith(str(stock.folder("widgets")))
        own, document = _looks.get(path, (Assets(), None))
        if not document or not (is_stock or _unchanged(own)):
            own = Assets()
            try:
                document = self._compile_look(path, own, is_stock)
            finally:
                self._depend_on(own, is_stock)
            _looks[path] = own, document
        self._depend_on(own, is_stock)
        if type.name not in document.components:
            message = f"as the look of '{type.name}', this file needs a component of that name"
            raise LayoutError([Position(path).report(message)])
        return document

    def template(self, document: Document, mapping: Mapping[str, Any]) -> Template:
        source, problems = from_python(mapping, os.path.dirname(document.path)), Mistakes()  # noqa: PTH120
        literals = LiteralParser(self._assets, document.theme, document.animations, problems)
        compiler = WidgetCompiler(source, document, literals, problems)
        template = compiler.lone()
        compiler.check_slots()
        if problems or template is None:
            raise problems.error()
        return template

    def _depend_on(self, own: Assets, is_stock: bool) -> None:
        if not is_stock:
            self._assets.used.update((path, self._assets.peek(path)) for path in own.used)

    def _compile_look(self, path: str, assets: Assets, is_stock: bool) -> Document:
        run = _Compilation(assets, self._types)
        source = run.read(path)
        later = _AfterLoad(assets, self._types, False)
        scope = TOOLKIT if is_stock else PROGRAM
        document = Document(path, stock_theme(), self._types, later, scope)
        literals = LiteralParser(
            assets,
            document.theme,
            document.animations,
            run.problems,
            theme_known=False,
            check_styles=not is_stock,
        )
        return run.fill(document, source, literals, screen=False)


def _unchanged(assets: Assets) -> bool:
    return all(assets.peek(path) == stamp for path, stamp in assets.used.items())


class _Compilation:
    """One compilation, which goes on past each mistake to find the others."""

    def __init__(self, assets: Assets, types: Types) -> None:
        self.assets = assets
        self.types = types
        self.problems = Mistakes()
        self._sources: dict[str, Source] = {}  # each after those that it imports
        self._opened = 0
        self.document: Document | None = None

    def file(
        self,
        path: StrPath | Source | Mapping[str, Any] | None,
        theme: Theme | StrPath | None,
        screen: bool,
    ) -> Document:
        assets, types = self.assets, self.types
        if isinstance(path, Source):
            source = path
        elif path is None or isinstance(path, Mapping):
            source = from_python({"root": {"type": "panel"}} if path is None else path)
        else:
            try:
                source = self.read(assets.resolve(path))
            except ValueError as error:
                raise LayoutError([Position(os.fspath(path)).report(str(error))]) from None
        chosen = self.theme(source) if theme is None else load_theme(theme, assets)
        document = Document(source.path, chosen or stock_theme(), types, _AfterLoad(assets, types))
        self.document = document
        literals = LiteralParser(
            assets, document.theme, document.animations, self.problems, bool(chosen)
        )
        return self.fill(document, source, literals, screen)

    def read(self, path: str) -> Source:
        """Raises LayoutError if nothing can be made of the file."""
        misread: list[Diagnostic] = []
        source = read(path, self.assets, misread)
        if not isinstance(source.data, dict):
            found = "is empty" if source.data is None else f"holds {shown(source.data)}"
            message = (
                f"the file {found}, but a layout is a mapping, such as 'root: {{type: panel}}'"
            )
            raise LayoutError([*misread, source.position().report(message)])
        self.problems.misread(misread)
        return source

    def theme(self, source: Source) -> Theme | None:
        try:
            return read_theme(source, source.data, "theme", self.assets)
        except LayoutError as error:
            self.problems.extend(error.diagnostics)
            return None

    def fill(
        self, document: Document, source: Source, literals: LiteralParser, screen: bool
    ) -> Document:
        self._gather(source, ())
        document.sources = [*self._sources.values()]
        document.state = read_state(source, source.data, self.problems)
        readers = [SheetReader(each, []) for each in document.sources]
        for reader in readers:
            document.sheet += reader.rules(reader.source.data)
            document.animations.update(reader.animations(reader.source.data))
        for each in document.sources:
            document.declarations |= declare_components(each, literals, self.problems)
        document.declare_own(
            name
            for name, declared in document.declarations.items()
            if not is_look(declared, document.types)
        )
        self._check_looks(document)
        self._widgets(document, source, literals)
        for reader in readers:
            # A file for importing may style the components of the files that import it.
            names = self.types, document.declarations, _STOCK_COMPONENTS
            known = set().union(*names) if screen and document.sheet else None
            literals.sheet(reader, known)
        if screen and "root" not in source.data and "type" not in source.data:
            message = "a screen needs a 'root' widget, such as 'root: {type: panel}'"
            self.problems.add(source.position().report(message))
        self.problems.raise_any()
        return document

    def _check_looks(self, document: Document) -> None:
        for name, declared in document.declarations.items():
            is_type = name in document.types or name in _STOCK_COMPONENTS
            if declared.node.get("look") is True and not is_type:
                message = f"there is no type '{name}' to be the look of"
                advice = suggest(name, document.types)
                self.problems.value(declared.source, declared.node, "look", message + advice)
            elif name in document.types and document.scope == LAYOUT:
                type = document.types[name]
                is_sealed = type.is_stock and getattr(type.cls, "seals_parts", False)
                if is_sealed and declared.source.path != type.look:
                    message = f"a layout can style a '{name}', but cannot replace its look"
                    self.problems.value(declared.source, declared.node, "look", message)

    def _widgets(self, document: Document, source: Source, literals: LiteralParser) -> None:
        compilers = {
            each: WidgetCompiler(each, document, literals, self.problems)
            for each in document.sources
        }
        shapes = {name: Footprint() for name in document.declarations}
        for name, declared in document.declarations.items():
            if "root" not in declared.node:
                continue
            if root := compilers[declared.source].root(declared.node, shapes[name], name):
                document.components[name] = Component(
                    name,
                    declared.props,
                    declared.state,
                    declared.events,
                    root,
                    frozenset(shapes[name].slots),
                    declared.doc,
                    declared.node.get("look") is True,
                )
        shape = Footprint()
        if "root" in source.data:
            document.root = compilers[source].root(source.data, shape)
        for compiler in compilers.values():
            compiler.check_slots()
        check_nesting(shapes, shape, self.problems)
        if not self.problems:
            check_roots(document, self.problems)

    def _gather(self, source: Source, chain: tuple[str, ...]) -> None:
        self._check_top_level(source)
        listed = source.data.get("import")
        if isinstance(listed, list):
            for index in range(len(listed)):
                self._import(source, listed, index, (*chain, source.path))
        elif listed is not None:
            self._import(source, source.data, "import", (*chain, source.path))
        self._sources[source.path] = source

    def _import(self, source: Source, container: Any, key: Any, chain: tuple[str, ...]) -> None:
        name = container[key]
        try:
            if not isinstance(name, str) or not name:
                raise ValueError(f"expected the path of a file to import, not {shown(name)}")
            path = self.assets.resolve(name, source.folder)
            if path in chain:
                cycle = map(os.path.basename, (*chain[chain.index(path) :], path))
                raise ValueError(f"files import each other in a cycle: {' -> '.join(cycle)}")
            if path in self._sources:
                return
            self._opened += 1
            if self._opened > limits.IMPORTS or len(chain) > limits.TREE_DEPTH:
                most = f"{limits.IMPORTS} files, {limits.TREE_DEPTH} deep"
                raise ValueError(f"too many imports: the limit is {most}")
            self.assets.require(path)
            imported = self.read(path)
        except ValueError as error:
            self.problems.value(source, container, key, str(error))
        except LayoutError as error:
            self.problems.extend(error.diagnostics)
        else:
            self._gather(imported, chain)

    def _check_top_level(self, source: Source) -> None:
        data = source.data
        if "type" in data and "root" not in data:
            self.problems.key(source, data, "type", "the outermost widget goes under 'root:'")
        else:
            self.problems.unknown_keys(source, data, TOP_LEVEL, " at the top of a layout")
        version = data.get("version", VERSION)
        if version != VERSION or version is True:
            message = f"this Grove UI reads version {VERSION} of the format, not {shown(version)}"
            self.problems.value(source, data, "version", message)
