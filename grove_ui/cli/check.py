"""`grove-ui check`: every mistake in some files."""

import argparse
import sys

from grove_ui.cli.checker import Checker, files_in
from grove_ui.cli.shared import CommandError, add_assets, add_widgets, report


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="files, or folders of them")
    add_assets(parser)
    add_widgets(parser)


def run(args: argparse.Namespace) -> int:
    checker = Checker(args.assets)
    named, found = files_in(args.files)
    checker.check(named, found)
    report(checker.problems, sys.stdout, args.files)
    if not checker.problems and not checker.files:
        raise CommandError("there is no layout, theme or config file there")
    if checker.problems:
        print(_count(len(checker.problems), "problem"), file=sys.stderr)
        return 1
    print(f"No problems in {_count(checker.files, 'file')}.", file=sys.stderr)
    return 0


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
