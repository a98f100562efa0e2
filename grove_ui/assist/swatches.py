"""The colours that a file spells, and how to spell another in the place of one."""

import re
from typing import NamedTuple

from grove_ui.assist.grammar import STYLED, parts, scalars
from grove_ui.assist.mentions import span_inside
from grove_ui.assist.project import Project
from grove_ui.assist.vocabulary import color_of
from grove_ui.document.syntax import SyntaxTree
from grove_ui.style.properties import PROPERTIES
from grove_ui.style.types import Color, hex_color

_HEX = re.compile(r"#[0-9a-fA-F]{6}(?:[0-9a-fA-F]{2})?")
# The first branch passes over paths and expressions, in which `red` is no colour.
_COLOR = re.compile(
    r"url\([^)]*\)|\$\{[^}]*\}?|[\w-]*[./][\w./-]*"
    r"|(#\w+|(?:rgb|hsl|hwb)a?\([^()]*\)|\$[\w-]+|[a-zA-Z]+(?![\w(-]))|[\w-]+"
)
_COLORED = {"tint"} | {
    name
    for name, declared in PROPERTIES.items()
    if re.search("color|shadow|gradient|filter", declared.kind.name)
}


class Swatch(NamedTuple):
    start: int
    end: int
    color: Color


def swatches(project: Project, path: str) -> list[Swatch]:
    top = project.role(path)
    if top is None:
        return []
    tree, tokens = project.file(path).tree, project.surroundings(path, 0).vocabulary.theme.tokens
    colors: dict[str, Color | None] = {}
    found = []
    for role, part in parts(tree.root, top):
        for entry in part.entries if role in (*STYLED, "tokens", "props", "state") else ():
            is_colored = role == "tokens" or (role in STYLED and entry.name in _COLORED)
            may_be_hex = entry.value.style and entry.name not in ("children", "text")
            for node in scalars(entry.value) if is_colored or may_be_hex else ():
                if not (is_colored or _HEX.fullmatch(node.value)):
                    continue
                for word in (each for each in _COLOR.finditer(node.value) if each[1]):
                    text = word[1]
                    if text not in colors:
                        colors[text] = color_of(tokens.get(text[1:]) if text[0] == "$" else text)
                    if color := colors[text]:
                        found.append(Swatch(*span_inside(tree, node, *word.span()), color))
    return sorted(found)


def spellings(tree: SyntaxTree, start: int, end: int, color: Color) -> list[str]:
    """Ways to write a colour over some text. Outside quotes, YAML takes `#` for a comment."""
    red, green, blue, alpha = (round(255 * channel) for channel in color)
    digits = hex_color(color)
    function = f"rgb({red} {green} {blue}{f' / {color[3]:.2g}' * (alpha < 255)})"
    node = tree.at(start).node
    if node is None or node.style:
        return [digits, function]
    return [f'"{digits}"', function] if (node.start, node.end) == (start, end) else [function]
