"""What several commands share: their options, and how they report."""

import argparse
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from grove_ui.errors import Diagnostic
from grove_ui.limits import SCALE, WINDOW_SIDE


class CommandError(Exception):
    """A mistake that is in no file. It is printed as one line."""


def report(diagnostics: Iterable[Diagnostic], stream: TextIO, given: Iterable[str] = ()) -> None:
    for diagnostic in shortened(diagnostics, given):
        print(diagnostic, file=stream)


def shortened(diagnostics: Iterable[Diagnostic], given: Iterable[str]) -> Iterator[Diagnostic]:
    """Files are named as they were `given`, or else from the current folder if they are in it."""
    here = Path.cwd()
    names = {os.path.abspath(name): name for name in given}  # noqa: PTH100
    for diagnostic in diagnostics:
        path = Path(diagnostic.path)
        short = path.relative_to(here) if path.is_relative_to(here) else path
        yield diagnostic._replace(path=names.get(diagnostic.path, str(short)))


def is_program(name: str) -> bool:
    return name.lower().endswith((".py", ".pyw"))


def size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,6})[xX×,]([0-9]{1,6})", text.strip())
    if not match or not all(0 < int(side) <= WINDOW_SIDE for side in match.groups()):
        message = f"expected WIDTHxHEIGHT, such as 1280x720, each from 1 to {WINDOW_SIDE}"
        raise argparse.ArgumentTypeError(f"{message}, not '{text}'")
    return int(match[1]), int(match[2])


def scale(text: str) -> float:
    if not re.fullmatch(r"[0-9]*\.?[0-9]+", text) or not 0.1 <= float(text) <= SCALE:
        raise argparse.ArgumentTypeError(f"expected a number from 0.1 to {SCALE}, not '{text}'")
    return float(text)


def asset_root(text: str) -> str:
    from grove_ui.document.assets import Assets

    try:
        Assets([text])
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    return text


def add_assets(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--assets",
        action="append",
        type=asset_root,
        metavar="FOLDER_OR_ZIP",
        help="read only from here; when repeated, later ones override earlier ones",
    )


def add_widgets(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--widgets",
        action="append",
        type=register_widgets,
        metavar="FILE.py",
        help="run this file first, for the types that it registers",
    )


def register_widgets(file: str) -> str:
    import runpy

    if not Path(file).is_file():
        raise argparse.ArgumentTypeError(f"cannot find the file '{file}'")
    sys.path.insert(0, str(Path(file).absolute().parent))  # as Python does for a script
    try:
        runpy.run_path(file)
    except Exception as error:  # argparse would hide the cause of a ValueError or a TypeError
        raise argparse.ArgumentTypeError(f"{file}: {type(error).__name__}: {error}") from None
    return file


@contextmanager
def unlogged() -> Iterator[None]:
    """Keep problems off the standard error, since the command prints each itself, once."""
    import logging

    log, quiet = logging.getLogger("grove_ui"), logging.NullHandler()
    log.addHandler(quiet)
    try:
        yield
    finally:
        log.removeHandler(quiet)


@contextmanager
def drawing() -> Iterator[None]:
    """A missing GL driver is a message, which says what to install."""
    from grove_ui.render.egl import DriverError

    try:
        yield
    except DriverError as error:
        raise CommandError(str(error)) from None
