"""`grove-ui shot`: a picture of a layout, with no display."""

import argparse
from pathlib import Path

from grove_ui.cli import windowless
from grove_ui.cli.marked_pictures import FORMATS, save
from grove_ui.cli.shared import CommandError, drawing, scale
from grove_ui.document.output import files_read
from grove_ui.limits import WINDOW_SIDE
from grove_ui.testing import Pilot


def configure(parser: argparse.ArgumentParser) -> None:
    windowless.add_options(parser)
    parser.add_argument("-o", "--output", type=Path, metavar="OUT.png", help="by default, FILE.png")
    parser.add_argument("--scale", type=scale, default=1.0, metavar="N", help="pixels per point")


@drawing()
def run(args: argparse.Namespace) -> int:
    output = args.output or Path(f"{Path(args.file).stem}.png")
    if output.suffix.lower() not in FORMATS:
        raise CommandError(f"'{output}' must end in .png, .jpg, .webp or .bmp")
    if max(args.size) * args.scale > WINDOW_SIDE:
        raise CommandError(f"the picture would be over {WINDOW_SIDE} pixels on one side")
    with windowless.opened(args, args.scale) as ui:
        save(Pilot(ui, strict=False).screenshot(), output, files_read(ui.tree.assets))
        return windowless.finish(ui, args)
