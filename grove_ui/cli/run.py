"""`grove-ui run`: a layout or a program, with hot reload."""

import argparse
from pathlib import Path

from grove_ui.app import App, NoDisplayError
from grove_ui.cli.shared import CommandError, add_assets, add_widgets, drawing, is_program, size


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a layout, or a Python program")
    parser.add_argument("--size", type=size, metavar="WxH", help="of a layout's window")
    parser.add_argument("--config", metavar="FILE", help="a config file for a layout's window")
    add_assets(parser)
    add_widgets(parser)
    parser.epilog = "Whatever follows a program's name is passed to the program."


@drawing()
def run(args: argparse.Namespace) -> int:
    try:
        if is_program(args.file):
            _run_program(args)
        else:
            _run_layout(args)
    except NoDisplayError as error:
        raise CommandError(f"{error}\n`grove-ui shot` saves a picture with no display.") from None
    return 0


def _run_program(args: argparse.Namespace) -> None:
    from grove_ui.app.program import run_program

    if not Path(args.file).is_file():
        raise CommandError(f"cannot find the file '{args.file}'")
    run_program(args.file, args.passed_on)


def _run_layout(args: argparse.Namespace) -> None:
    if args.size and args.config:
        raise CommandError("give the size in the config file, or leave out --config")
    width, height = args.size or (1280, 720)
    window = {"title": Path(args.file).name, "width": width, "height": height}
    App(args.file, args.config or {"window": window}, assets=args.assets).run()
