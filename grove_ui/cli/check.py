"""`grove-ui check`: every mistake in some files, or in the screens of a program."""

import argparse
import json
import sys
from collections.abc import Callable, Iterable
from pathlib import PurePath

from grove_ui.cli.checker import Checker, files_in
from grove_ui.cli.shared import CommandError, add_assets, add_widgets, is_program, shortened
from grove_ui.errors import Diagnostic


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="files, folders of them, or a program to run as far as its first frame",
    )
    parser.add_argument("--format", choices=_FORMATS, default="text", help="how to print problems")
    parser.add_argument(
        "--timeout",
        type=_seconds,
        default=30.0,
        metavar="SECONDS",
        help="how long a program may take to reach its first frame; default: 30",
    )
    add_assets(parser)
    add_widgets(parser)


def run(args: argparse.Namespace) -> int:
    programs = [name for name in args.files if is_program(name)]
    checker = Checker(args.assets)
    checker.check(*files_in(name for name in args.files if name not in programs))
    problems, files = checker.problems, checker.files
    for program in programs:
        from grove_ui.cli.check_program import check_program

        found, screens = check_program(program, args.passed_on[1:], args.timeout)
        places = {problem[:3] for problem in problems}
        problems.update(dict.fromkeys(each for each in found if each[:3] not in places))
        files += screens
    if not problems and not files:
        raise CommandError("there is no layout, theme or config file there")
    for line in _FORMATS[args.format](list(shortened(problems, args.files))):
        print(line)
    if problems:
        print(_count(len(problems), "problem"), file=sys.stderr)
        return 1
    print(f"No problems in {_count(files, 'file')}.", file=sys.stderr)
    return 0


def _as_json(problems: list[Diagnostic]) -> Iterable[str]:
    records = [{**each._asdict(), "suggestion": each.suggestion} for each in problems]
    return [json.dumps(records, indent=2)]


def _for_github(problems: list[Diagnostic]) -> Iterable[str]:
    """Workflow commands, which GitHub Actions shows beside the lines of a change."""
    for each in problems:
        file = _escaped(PurePath(each.path).as_posix(), "%\r\n:,")
        message = _escaped(each.message, "%\r\n")
        yield f"::error file={file},line={each.line},col={each.column},title=grove-ui::{message}"


def _escaped(text: str, marks: str) -> str:
    return text.translate({ord(mark): f"%{ord(mark):02X}" for mark in marks})


_FORMATS: dict[str, Callable[[list[Diagnostic]], Iterable[str]]] = {
    "text": lambda problems: map(str, problems),
    "json": _as_json,
    "github": _for_github,
}


def _seconds(text: str) -> float:
    if not text.replace(".", "", 1).isdecimal() or len(text) > 6 or not float(text):
        raise argparse.ArgumentTypeError(f"expected seconds, such as 10, not '{text}'")
    return float(text)


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
