"""Reads a YAML or JSON file."""

import json

from grove_ui import limits
from grove_ui.document.assets import Assets
from grove_ui.document.source import Source
from grove_ui.errors import Diagnostic, LayoutError, Position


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
    if source.path.lower().endswith((".json", ".arb")):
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
