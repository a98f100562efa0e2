"""Reads what a component declares."""

import keyword
from typing import Any, NamedTuple

from grove_ui.document.source import Source
from grove_ui.document.wording import as_data, shown, snake_case
from grove_ui.errors import LayoutError, suggest
from grove_ui.style import kinds
from grove_ui.style.kinds import Kind, Property
from grove_ui.templates.keywords import COMPONENT_KEYS, KEYWORDS, PROP_KEYS
from grove_ui.templates.literals import TOKEN_COLOR, LiteralParser
from grove_ui.templates.mistakes import Mistakes
from grove_ui.templates.model import SLOT, Declaration

# Each with the default of a prop that declares none.
PROP_TYPES: dict[str, tuple[Kind, Any]] = {
    "any": (kinds.ANY, None),
    "text": (kinds.TEXT, ""),
    "string": (kinds.TEXT, ""),
    "number": (kinds.NUMBER, None),
    "integer": (kinds.INTEGER, None),
    "boolean": (kinds.BOOLEAN, False),
    "bool": (kinds.BOOLEAN, False),
    "color": (TOKEN_COLOR, None),
    "duration": (kinds.DURATION, None),
    "list": (kinds.LIST, ()),
    "mapping": (kinds.MAPPING, None),
    "image": (kinds.IMAGE, None),
    "file": (kinds.FILE, None),
}
_TYPE_OF_DEFAULT = {str: "text", bool: "boolean", int: "number", float: "number", list: "list"}


def declare_components(
    source: Source, literals: LiteralParser, problems: Mistakes
) -> dict[str, Declaration]:
    """All but the roots of a file's components."""
    section = problems.section(source, source.data, "components")
    reader = _ComponentReader(source, literals, problems)
    return {name: reader.component(section, name) for name in section}


def read_state(source: Source, container: dict[str, Any], problems: Mistakes) -> dict[str, Any]:
    section, state = problems.section(source, container, "state"), {}
    for name in section:
        try:
            state[name] = as_data(source, section, name)
        except LayoutError as error:
            problems.extend(error.diagnostics)
    return state


class _ComponentReader(NamedTuple):
    source: Source
    literals: LiteralParser
    problems: Mistakes

    def component(self, section: dict[str, Any], name: str) -> Declaration:
        source, problems = self.source, self.problems
        if name == SLOT or not name.replace("-", "_").isidentifier():
            reason = "it is a keyword" if name == SLOT else "use letters, digits and '_'"
            problems.key(source, section, name, f"a component cannot be named '{name}': {reason}")
        node = problems.section(source, section, name)
        if "root" not in node and "type" in node:
            problems.key(source, node, "type", "a component's widget goes under 'root:'")
        else:
            problems.unknown_keys(source, node, COMPONENT_KEYS, " in a component")
            if "root" not in node and isinstance(section[name], dict | None):
                problems.key(source, section, name, f"the component '{name}' needs a 'root'")
        if not isinstance(node.get("look", False), bool):
            problems.value(
                source, node, "look", f"'look' is true or false, not {shown(node['look'])}"
            )
        declared = problems.section(source, node, "props")
        props = {
            each: self._prop(declared, each) for each in declared if self._free(declared, each)
        }
        state = read_state(source, node, problems)
        for both in state.keys() & props.keys():
            problems.key(source, node["state"], both, f"'{both}' is a prop already; rename one")
        doc = self.literals.text(source, node, "doc") if "doc" in node else ""
        return Declaration(name, props, state, self._words(node, "events"), doc, source, node)

    def _free(self, declared: dict[str, Any], name: str) -> bool:
        if name in KEYWORDS or keyword.iskeyword(name) or name in ("true", "false", "null"):
            reason = "it is a keyword"
        elif name.startswith("on_"):
            reason = "'on_' starts a handler, whose event belongs under 'events'"
        elif not name.isidentifier() or name.startswith("_"):
            reason = f"expressions could not read it{suggest(snake_case(name), [snake_case(name)])}"
        else:
            return True
        message = f"a prop cannot be named '{name}': {reason}"
        self.problems.key(self.source, declared, name, message)
        return False

    def _prop(self, declared: dict[str, Any], name: str) -> Property:
        spec, doc = declared[name], ""
        if isinstance(spec, dict):
            self.problems.unknown_keys(self.source, spec, PROP_KEYS, " in a prop")
            container, key = spec, "default"
            doc = self.literals.text(self.source, spec, "doc") if "doc" in spec else ""
        else:
            container, key, spec = declared, name, {}
        given = container.get(key)
        kind, default = self._kind(spec, _TYPE_OF_DEFAULT.get(type(given), "any"))
        if isinstance(given, str) and "${" in given.replace("$${", ""):
            message = "a default cannot hold a binding; bind the prop where the component is used"
            self.problems.value(self.source, container, key, message)
        elif given is not None:
            prop = Property(kind, default, doc, name)
            default = self.literals.prop(self.source, container, key, prop)
        elif default is None and kind is not kinds.ANY:
            kind = kinds.optional(kind)
        return Property(kind, default, doc, name)

    def _kind(self, spec: dict[str, Any], implied: str) -> tuple[Kind, Any]:
        name = spec.get("type", implied)
        if not isinstance(name, str) or name not in PROP_TYPES:
            advice = suggest(name, PROP_TYPES) or f"; use one of {', '.join(PROP_TYPES)}"
            self.problems.value(self.source, spec, "type", f"unknown type {shown(name)}{advice}")
            name = "any"
        if words := self._words(spec, "choices"):
            choice = kinds.choice(*words)
            return Kind(choice.name, choice.parse, choice.schema, takes_text=True), words[0]
        return PROP_TYPES[name]

    def _words(self, node: dict[str, Any], key: str) -> tuple[str, ...]:
        listed = node.get(key)
        if isinstance(listed, list):
            return tuple(self.literals.text(self.source, listed, at) for at in range(len(listed)))
        if listed is not None:
            message = f"'{key}' must be a list of names, such as [a, b], not {shown(listed)}"
            self.problems.value(self.source, node, key, message)
        return ()
