"""`grove-ui stubs`: a layout's ids and state, for type checkers."""

import argparse
import sys
from pathlib import Path

from grove_ui.assist.stub_text import HEADER, stub_module
from grove_ui.cli.check_program import check_program
from grove_ui.cli.shared import CommandError, add_assets, add_widgets
from grove_ui.core.registry import TYPES
from grove_ui.document.assets import Assets
from grove_ui.document.output import Output
from grove_ui.errors import LayoutError
from grove_ui.templates.compiler import compile_file

_STUBS = Output("what `stubs` wrote", lambda path: path.read_bytes().startswith(HEADER.encode()))
_TIMEOUT = 60.0  # seconds for a program to reach its first frame


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a layout, or a program for its first layout")
    parser.add_argument("--program", metavar="FILE.py", help="run it to see what the state holds")
    parser.add_argument("-o", "--output", type=Path, metavar="OUT.py")
    parser.add_argument("--check", action="store_true", help="fail if OUT.py is out of date")
    add_assets(parser)
    add_widgets(parser)


def run(args: argparse.Namespace) -> int:
    text = _generate(args)
    if args.check:
        if args.output is None:
            raise CommandError("--check compares a file: name it with -o")
        if not args.output.is_file() or args.output.read_text("utf-8", "replace") != text:
            raise CommandError(f"'{args.output}' is out of date; run this again without --check")
    elif args.output:
        with _STUBS.writing(args.output, [args.file]) as file:
            file.write(text.encode())
    else:
        sys.stdout.write(text)
    return 0


def _generate(args: argparse.Namespace) -> str:
    assets = Assets(args.assets)
    is_program = args.file.lower().endswith((".py", ".pyw"))
    if not (is_program or args.program):
        return stub_module(compile_file(args.file, assets, TYPES), {}, args.widgets or [], assets)
    program, layout = (args.file, "") if is_program else (args.program, assets.resolve(args.file))
    problems, text = check_program(program, [layout], _TIMEOUT, "grove_ui.cli.stubs_trial")
    if problems:
        raise LayoutError(problems)
    return str(text)
