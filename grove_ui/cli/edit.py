"""`grove-ui edit`: the visual editor."""

import argparse
import gc
from pathlib import Path

from grove_ui.app import App, NoDisplayError
from grove_ui.cli.shared import CommandError, add_assets, add_widgets, drawing, size, unlogged
from grove_ui.document.reading import FILE_SUFFIXES

_TITLE = "Grove UI editor"


def configure(parser: argparse.ArgumentParser) -> None:
    about = "a layout; with a new name or none, it starts from a template"
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help=about)
    parser.add_argument("--size", type=size, metavar="WxH", help="of the editor's window")
    add_assets(parser)
    add_widgets(parser)


@drawing()
def run(args: argparse.Namespace) -> int:
    if args.file and args.file.suffix.lower() not in FILE_SUFFIXES:
        advice = "; to edit a running program, press F12 in it and then the pencil"
        raise CommandError(f"expected a .yaml or .json file, not '{args.file}'{advice}")
    try:
        with unlogged():  # the Problems pane lists them
            app = editor_app(args.file, args.size, args.assets)
            _keep_arrangement(app)
            shorten_collections()
            app.run()
    except NoDisplayError as error:
        raise CommandError(str(error)) from None
    return 0


def editor_app(
    file: Path | None,
    window_size: tuple[int, int] | None = None,
    assets: list[str] | None = None,
    headless: bool = False,
) -> App:
    width, height = window_size or (1360, 840)
    window = {"title": _TITLE, "width": width, "height": height}
    app = App(None, {"window": window}, headless, assets=assets)
    inspector = app.ui.inspect()
    inspector.designing = True
    inspector.panel.on("quit", app.quit)
    editor = inspector.view
    editor.opening.listeners.append(
        lambda path: setattr(app.window, "title", f"{path.name} – {_TITLE}")
    )
    editor.stand_alone(file)
    return app


def shorten_collections() -> None:
    """Each edit leaves a file's worth of garbage. This process is ours, so we may tune for that."""
    gc.freeze()
    gc.set_threshold(50_000, 5, 5)


def _keep_arrangement(app: App) -> None:
    from grove_ui.app.settings import Settings

    settings = Settings(app.ui.inspector.panel.state, "grove-ui-editor", ["arrangement"])
    app.on_destroy(settings.save)
