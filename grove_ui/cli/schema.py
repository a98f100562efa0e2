"""`grove-ui schema`: JSON Schemas for editors."""

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path

from grove_ui.cli.shared import add_widgets
from grove_ui.core.registry import TYPES
from grove_ui.document.assets import Assets
from grove_ui.document.output import Output
from grove_ui.document.validate import Schema
from grove_ui.templates.compiler import compile_file
from grove_ui.templates.json_schema import dumps, layout_schema, theme_schema

KINDS = ("layout", "theme", "config")


def _is_schema(path: Path) -> bool:
    schema = json.loads(path.read_bytes())
    return "$schema" in schema and schema["title"] in (f"Grove UI {kind}" for kind in KINDS)


_SCHEMA = Output("one of Grove UI's schemas", _is_schema)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="add these layouts' components")
    parser.add_argument("--kind", choices=KINDS, default="layout")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("-o", "--output", type=Path, metavar="OUT.json")
    where.add_argument("--into", type=Path, metavar="FOLDER", help="write all three kinds there")
    add_widgets(parser)


def run(args: argparse.Namespace) -> int:
    if not (args.output or args.into):
        sys.stdout.write(dumps(generate(args.kind, args.files)))
        return 0
    paths = {kind: args.into / f"{kind}.schema.json" for kind in KINDS if args.into}
    paths = paths or {args.kind: args.output}
    for path in paths.values():  # so that all are written, or none
        _SCHEMA.check(path, args.files)
    for kind, path in paths.items():
        with _SCHEMA.writing(path) as file:
            file.write(dumps(generate(kind, args.files)).encode())
    return 0


def generate(kind: str, files: Sequence[str | Path] = ()) -> Schema:
    """Given a project's files, a layout schema has their components and allows no other type."""
    if kind == "theme":
        return theme_schema()
    if kind == "config":
        from grove_ui.app.config import SCHEMA

        return SCHEMA
    types = dict(TYPES)
    for file in files:
        document = compile_file(file, Assets(), TYPES, screen=False)
        types.update((name, document.widget_type(name)) for name in document.components)
    return layout_schema(types.values(), TYPES["panel"], complete=bool(files))
