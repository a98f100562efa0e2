"""`grove-ui schema`: JSON Schemas for editors."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from grove_ui.cli.common import add_widgets, writing
from grove_ui.document.assets import Assets
from grove_ui.document.validate import Schema
from grove_ui.templates.compiler import compile_file
from grove_ui.templates.schema import dumps, layout_schema, theme_schema
from grove_ui.tree.registry import TYPES

KINDS = ("layout", "theme", "config")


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
    for kind in KINDS if args.into else [args.kind]:
        text = dumps(generate(kind, args.files))
        with writing(args.output or args.into / f"{kind}.schema.json") as partial:
            partial.write_text(text, encoding="utf-8", newline="\n")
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
