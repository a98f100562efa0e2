"""Reads a YAML or JSON file."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from grove_ui import limits
from grove_ui.document.assets import Assets
from grove_ui.document.source import Source
from grove_ui.errors import Diagnostic, LayoutError, Position

if TYPE_CHECKING:
    from grove_ui.document.syntax import SyntaxTree

FILE_SUFFIXES = (".yaml", ".yml", ".json")

# An edit and the reload that follows it ask for the tree of the same text.
_trees: WeakValueDictionary[tuple[str, bool], SyntaxTree] = WeakValueDictionary()


def read(path: str, assets: Assets, problems: list[Diagnostic] | None = None) -> Source:
    """Read the file at a resolved path: JSON if it is named so, otherwise YAML.

    Raises LayoutError. Given `problems`, mistakes that leave the rest of the file readable are
    added to it instead, so that the caller can go on to find more.
    """
    name = assets.locate(path)
    try:
        raw = assets.read(path, limits.FILE_BYTES)
    except ValueError as error:
        raise LayoutError([Position(name).report(str(error))]) from None
    return parse(Source(path, content=decode(raw, name), name=name), problems)


def parse(source: Source, problems: list[Diagnostic] | None = None) -> Source:
    """Fill in `source.data` from `source.content`."""
    source.read_syntax = read_syntax
    if is_json(source.path):
        from grove_ui.document.json_reader import parse_json

        found = parse_json(source)
    else:
        from grove_ui.document.yaml_reader import parse_yaml

        found = parse_yaml(source)
    if problems is not None:
        problems.extend(found)
    elif found:
        raise LayoutError(found)
    return source


def read_syntax(text: str, path: str) -> SyntaxTree:
    """The syntax tree of any text, valid or not. Leave it unchanged."""
    key = text, is_json(path)
    if (tree := _trees.get(key)) is not None:
        return tree
    if is_json(path):
        from grove_ui.document.json_syntax import json_tree

        tree = _trees[key] = json_tree(text)
    else:
        from grove_ui.document.yaml_syntax import yaml_tree

        tree = _trees[key] = yaml_tree(text)
    return tree


def is_json(path: str) -> bool:
    return path.lower().endswith((".json", ".arb"))


def decode(raw: bytes, name: str, encoding: str | None = None) -> str:
    """Raises LayoutError."""
    try:
        return raw.decode(encoding or json.detect_encoding(raw))
    except LookupError:
        raise LayoutError([Position(name).report(f"there is no encoding '{encoding}'")]) from None
    except UnicodeDecodeError as error:
        readable = error.object.decode(error.encoding, "replace")
        offset = len(error.object[: error.start].decode(error.encoding, "replace"))
        position = Source(name, content=readable).at_offset(offset)
        message = (
            f"this file is not valid {error.encoding.upper()}: it may be in a legacy encoding "
            "such as Windows-1252; save it as UTF-8"
        )
        raise LayoutError([position.report(message)]) from None
