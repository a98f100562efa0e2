"""The `grove-ui` command. Each subcommand is a module with `configure(parser)` and `run(args)`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from grove_ui import __version__
from grove_ui.cli.shared import CommandError, is_program, report
from grove_ui.document.output import OutputError
from grove_ui.errors import LayoutError

COMMANDS = {
    "demo": "open the gallery",
    "new": "make a project from a starter",
    "run": "open a layout or a program, with hot reload",
    "edit": "design a screen in the visual editor",
    "check": "list every mistake in layouts, themes, config files or a program",
    "shot": "save a picture of a layout, with no display",
    "dump": "print the laid-out tree as JSON",
    "schema": "print a JSON Schema for editors",
    "stubs": "write a layout's ids and state as types, for mypy and pyright",
    "lsp": "run the language server, for editors",
    "pack": "check a folder of assets and zip it",
    "extract": "write or update a gettext file with the layouts' messages",
}
INTERRUPTED = 130  # what shells report for Ctrl+C


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line, and return its exit status."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):  # messages quote users' files, in any script
            stream.reconfigure(errors="backslashreplace")
    given = list(sys.argv[1:] if arguments is None else arguments)
    parser = _parser(given[0] if given else None)
    end = _end_of_ours(given)
    args = parser.parse_args(given[:end], argparse.Namespace(passed_on=given[end:]))
    if args.command is None:
        parser.print_help()
        return 2
    try:
        status: int = args.run(args)
        sys.stdout.flush()
    except LayoutError as error:
        report(error.diagnostics, sys.stderr)
    except (CommandError, OutputError) as error:
        print(f"grove-ui {args.command}: {error}", file=sys.stderr)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # as in `grove-ui schema | head`; Python flushes again at exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    else:
        return status
    return 1


def _end_of_ours(given: list[str]) -> int:
    """What follows `run app.py`, or `check app.py --`, belongs to the program."""
    if (
        given[:1] == ["check"]
        and "--" in given
        and any(map(is_program, given[: given.index("--")]))
    ):
        return given.index("--")
    return 2 if given[:1] == ["run"] and is_program("".join(given[1:2])) else len(given)


def _parser(chosen: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="grove-ui", description="Tools for Grove UI layouts.")
    parser.add_argument("--version", action="version", version=f"grove-ui {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name == chosen:  # the others are not even imported
            module = import_module(f"{__name__}.{name}")
            module.configure(command)
            command.set_defaults(run=module.run)
    return parser
