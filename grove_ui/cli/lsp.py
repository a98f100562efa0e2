"""`grove-ui lsp`: the language server."""

import argparse
import sys
from contextlib import redirect_stdout
from importlib.util import find_spec

from grove_ui.cli.shared import CommandError, register_widgets


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--stdio", action="store_true", help="the only way; some editors say so")
    parser.add_argument(
        "--widgets",
        action="append",
        type=_register_quietly,
        metavar="FILE.py",
        help="run this file first, for types that installed packages register",
    )


def _register_quietly(file: str) -> str:
    with redirect_stdout(sys.stderr):  # the standard output carries the protocol
        return register_widgets(file)


def run(args: argparse.Namespace) -> int:
    if find_spec("pygls") is None:
        raise CommandError("the language server needs an extra: pip install 'grove-ui[lsp]'")
    from grove_ui.language_server.server import serve

    serve()
    return 0
