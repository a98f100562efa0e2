"""Where each of a widget's values comes from."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from copy import copy
from typing import TYPE_CHECKING, Any, NamedTuple

from grove_ui import stock
from grove_ui.core.styling import Parsed, inherited_by, style_key
from grove_ui.core.tree import Element
from grove_ui.document.reading import read
from grove_ui.errors import LayoutError
from grove_ui.inspector.captions import label_of
from grove_ui.style.properties import INHERITED, PROPERTIES
from grove_ui.style.selectors import ALWAYS, ROOT, holds, parse_condition, parse_selectors
from grove_ui.style.theme import DEFAULT_THEME, LONGEST_CHAIN, STOCK_THEMES

if TYPE_CHECKING:
    from grove_ui.core.tree import Tree
    from grove_ui.document.source import Source
    from grove_ui.document.syntax import Keys
    from grove_ui.errors import Position
    from grove_ui.style.sheets import Rule

_STRUCTURE = ("type", "children")


class WrittenMapping(NamedTuple):
    """A mapping in a file: a widget, or the properties of a rule."""

    source: Source
    data: dict[str, Any]
    section: object = None  # the mapping that a rule is in, and its key there
    selector: str | None = None

    @property
    def keys(self) -> Keys:
        if self.selector is None:
            return self.source.keys_to(self.data)
        return (*self.source.keys_to(self.section), self.selector)

    def position(self, key: str | None = None) -> Position:
        if key is None and self.selector is not None:
            return self.source.key_position(self.section, self.selector)
        return self.source.key_position(self.data, key)


class DeclarationBlock(NamedTuple):
    """Properties that were set together."""

    title: str
    values: Mapping[str, Any]  # as they were written
    block: WrittenMapping | None = None  # None if they are in no file
    depth: int | None = None  # which of a widget's templates it is, unless it is a rule
    ancestor: Element | None = None  # that they are inherited from


class Explanation(NamedTuple):
    layer: DeclarationBlock
    name: str  # of the property that was written, which may be a shorthand


class Origins:
    """Rules do not remember their files, so this finds them there again, by what they say."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._indexed: tuple[Any, ...] = ()
        self._rules: dict[Any, DeclarationBlock] = {}

    def of(self, element: Element) -> tuple[list[DeclarationBlock], dict[str, Explanation]]:
        """Its layers, the strongest first, and the cause of each longhand that is set."""
        self._index()
        found = list(self._own(element))
        for ancestor in element.ancestors():
            found += _inherited(self._own(ancestor), ancestor)
        found += _inherited(self._root_rules(), self._tree.root)
        causes: dict[str, Explanation] = {}
        bound = [(layer, _bound_names(element, layer)) for layer in found]
        for layer, names in (*bound, *((layer, list(layer.values)) for layer in found)):
            for name in reversed(names):
                is_prop = layer.depth is not None and not layer.ancestor
                is_prop = is_prop and name in element.resolved.routes[layer.depth or 0]
                if name in PROPERTIES and not is_prop and layer.values[name] is not None:
                    for longhand in PROPERTIES[name].longhands:
                        causes.setdefault(longhand, Explanation(layer, name))
        return found, causes

    def written_rules(self) -> dict[str, WrittenMapping]:
        """The strongest rule with each selector, of those that hold at any window size."""
        self._index()
        blocks = ((layer.title, layer.block) for layer in self._rules.values())
        return {title: block for title, block in blocks if block and block.selector == title}

    def _own(self, element: Element) -> Iterator[DeclarationBlock]:
        templates = element.templates
        by_control = [
            each for each in element.control_style.items() if type(each[1][0]) is not Parsed
        ]
        bound = {name for template in templates for name in template.bound}
        if forced := {n: raw for n, (raw, is_important) in by_control if is_important}:
            yield DeclarationBlock("set by a control", forced)
        if written := {n: raw for n, (raw, _) in (element.inline or {}).items() if n not in bound}:
            yield DeclarationBlock("set while running", written)
        for depth, template in enumerate(templates):
            values = {name: raw for name, raw in template.node.items() if name not in _STRUCTURE}
            block = WrittenMapping(template.source, template.node)
            title = f"component {templates[depth - 1].type}" if depth else label_of(element)
            if values or not depth:
                yield DeclarationBlock(title, values, block, depth)
        inherited = inherited_by(element)
        if inherited is not None:
            yield from self._layers_of(inherited.rules(style_key(element)))

    def _root_rules(self) -> Iterator[DeclarationBlock]:
        tree = self._tree
        rules = (*tree.theme.defaults, *tree.theme.sheet, *tree.document.sheet)
        at_root = [rule for rule in rules if rule.selector == ROOT]
        return self._layers_of([rule for rule in at_root if holds(rule.condition, tree.size)])

    def _layers_of(self, rules: list[Rule]) -> Iterator[DeclarationBlock]:
        seen = set()  # several selectors of one rule may match
        for selector, declarations, condition, _ in reversed(rules):
            key = selector, condition, repr(declarations.raw)
            layer = self._rules.get(key) or DeclarationBlock(
                "a rule that has changed", declarations.raw
            )
            if id(layer) not in seen:
                seen.add(id(layer))
                yield layer

    def _index(self) -> None:
        document, theme = self._tree.document, self._tree.theme
        if self._indexed == (now := (document, theme.name, len(document.stock_sheets))):
            return
        self._indexed, self._rules = now, {}
        looks = {id(look): look for look in document.looks.values() if look}
        stock_sources = [source for look in looks.values() for source in look.sources]
        holders = [(source, source.data) for source in stock_sources]
        holders += reversed(list(theme_files(self._tree)))
        for source, data in (*holders, *((source, source.data) for source in document.sources)):
            for section in ("defaults", "styles"):
                self._add_rules(source, data.get(section), "")

    def _add_rules(self, source: Source, section: Any, media: str) -> None:
        for text, data in section.items() if isinstance(section, dict) else ():
            if text.startswith("@"):
                self._add_rules(source, data, text)
                continue
            layer = DeclarationBlock(
                f"{media} {text}".strip(), data or {}, WrittenMapping(source, data, section, text)
            )
            with suppress(ValueError):  # a theme's file may have been spoilt since it was loaded
                condition = parse_condition(media) if media else ALWAYS
                for selector in parse_selectors(text):
                    self._rules[selector, condition, repr(data)] = layer


def theme_files(tree: Tree) -> Iterator[tuple[Source, dict[str, Any]]]:
    """The file and sections of the theme in force, then those of each that it extends."""
    reference = tree.theme.name
    assets, folder = copy(tree.assets), None
    assets.used = {}  # or the watcher would take a changed file to have been loaded
    layouts = {source.path: source for source in tree.document.sources}
    for _ in range(LONGEST_CHAIN):
        path = stock.folder("themes") / f"{reference}.yaml"
        try:
            if reference in layouts:  # it is spelt out in the layout
                source = layouts[reference]
                data = source.data.get("theme")
            else:
                name = path if reference in STOCK_THEMES else reference
                source = read(assets.resolve(name, folder), assets)
                data = source.data
        except (LayoutError, ValueError, TypeError):
            return
        if not isinstance(data, dict):
            return
        yield source, data
        if reference == DEFAULT_THEME:
            return
        reference, folder = str(data.get("extends") or DEFAULT_THEME), source.folder


def _bound_names(element: Element, layer: DeclarationBlock) -> list[str]:
    """What is bound or set while running beats what is merely written, in whichever layer."""
    if layer.ancestor is not None or (layer.depth is None and layer.block is not None):
        return []
    if layer.depth is None:
        return list(layer.values)
    template = element.layer(layer.depth)[0]
    return [name for name in template.bound if name in (element.inline or ())]


def _inherited(found: Iterator[DeclarationBlock], ancestor: Element) -> Iterator[DeclarationBlock]:
    for layer in found:
        if values := {name: raw for name, raw in layer.values.items() if name in INHERITED}:
            yield layer._replace(values=values, ancestor=ancestor)
