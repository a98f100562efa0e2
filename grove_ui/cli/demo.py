"""`grove-ui demo`: the gallery."""

import argparse
from pathlib import Path

from grove_ui import stock
from grove_ui.app import App, NoDisplayError
from grove_ui.cli.gallery import Gallery
from grove_ui.cli.shared import drawing

PICTURE = Path("grove-ui-demo.png")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = f"With no display, a picture of it is saved as {PICTURE}."


@drawing()
def run(args: argparse.Namespace) -> int:
    gallery = stock.folder("layouts") / "gallery" / "main.yaml"
    try:
        app = App(gallery, {"window": {"title": "Grove UI gallery"}})
    except NoDisplayError:
        _save_picture(gallery)
    else:
        app.ui.bind(Gallery(app.ui))
        app.run()
    return 0


def _save_picture(gallery: Path) -> None:
    from grove_ui.cli.marked_pictures import save

    app = App(gallery, headless=True)
    try:
        app.step(0)
        app.step(1)
        save(app.screenshot(), PICTURE)
    finally:
        app.close()
    print(f"There is no display, so a picture of the gallery is in {PICTURE.absolute()}")
