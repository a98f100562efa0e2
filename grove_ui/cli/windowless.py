"""Opens a layout with no window, for `shot` and `dump`."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from grove_ui.cli.shared import CommandError, add_assets, add_widgets, report, size, unlogged
from grove_ui.document.validate import read_valid
from grove_ui.document.wording import as_data
from grove_ui.ui import UI, load


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a layout")
    parser.add_argument("--size", type=size, default=(1280, 720), metavar="WxH")
    parser.add_argument("--theme", help="a stock theme or a theme file, in place of the layout's")
    parser.add_argument("--state", metavar="FILE", help="the values that a program would provide")
    parser.add_argument(
        "--time", type=_seconds, default=2.0, metavar="SECONDS", help="how far animations have run"
    )
    add_assets(parser)
    add_widgets(parser)


@contextmanager
def opened(args: argparse.Namespace, scale: float = 1.0) -> Iterator[UI]:
    state = _read_state(args.state) if args.state else None
    with unlogged():
        ui = load(args.file, size=args.size, scale=scale, state=state, assets=args.assets)
        with ui:
            _set_theme(ui, args.theme)
            ui.update(0)
            ui.update(args.time)
            yield ui


def finish(ui: UI, args: argparse.Namespace) -> int:
    """Print each binding that failed, and give the exit status."""
    report(ui.errors, sys.stderr, [args.file])
    return 1 if ui.errors else 0


def _set_theme(ui: UI, theme: str | None) -> None:
    try:
        if theme:
            ui.theme = theme
    except ValueError as error:
        raise CommandError(str(error)) from None


def _read_state(path: str) -> Any:
    source = read_valid(path, {"type": "object"})
    return {name: as_data(source, source.data, name) for name in source.data}


def _seconds(text: str) -> float:
    if not text.replace(".", "", 1).isdecimal() or len(text) > 9:
        raise argparse.ArgumentTypeError(f"expected seconds, such as 0.5, not '{text}'")
    return float(text)
