"""`grove-ui new`: a project that runs, copied from a starter."""

import argparse
import json
import os
import re
import shlex
import sys
from contextlib import ExitStack
from pathlib import Path

from grove_ui import stock
from grove_ui.cli.schema import KINDS, generate
from grove_ui.cli.shared import CommandError
from grove_ui.templates.json_schema import dumps

TEMPLATES = {
    "game": "a game's menus",
    "tool": "a desktop tool",
    "pygame": "a HUD inside pygame",
}
_IGNORED = "__pycache__/\n.venv/\nbuild/\ndist/\n*.diff.png\n"
_VS_CODE = {
    "extensions.json": {"recommendations": ["redhat.vscode-yaml"]},
    # For files that are added later. The starter's own name their schema, which wins.
    "settings.json": {"yaml.schemas": {"./schemas/layout.schema.json": "ui/*.yaml"}},
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="it may exist, or be '.'")
    choices = "; ".join(f"{name}: {summary}" for name, summary in TEMPLATES.items())
    parser.add_argument("-t", "--template", choices=TEMPLATES, default="game", help=choices)


def run(args: argparse.Namespace) -> int:
    _write_all(args.folder, _files(args.template))
    print(f"Made {TEMPLATES[args.template]} in {args.folder}. Next:\n")
    if not args.folder.samefile("."):
        print(f"    cd {_quoted(str(args.folder))}")
    if args.template == "pygame":
        print("    pip install pygame-ce")
    print("    python main.py\n\nThen edit a file in ui/ and save it. README.md says more.")
    return 0


def _quoted(path: str) -> str:
    if sys.platform != "win32":
        return shlex.quote(path)
    return path if re.fullmatch(r"[\w.:\\/-]+", path) else f'"{path}"'  # cmd knows no single quotes


def _files(template: str) -> dict[Path, bytes]:
    """The whole project, by path within it."""
    source = stock.folder("layouts") / "starters" / template
    paths = sorted(path.relative_to(source) for path in source.rglob("*") if path.is_file())
    files = {path: (source / path).read_bytes() for path in paths if path.suffix != ".pyc"}
    layouts = [path for path in sorted(source.glob("ui/*.yaml")) if path.stem != "theme"]
    made = {f"schemas/{kind}.schema.json": dumps(generate(kind, layouts)) for kind in KINDS}
    made |= {
        f".vscode/{name}": f"{json.dumps(data, indent=2)}\n" for name, data in _VS_CODE.items()
    }
    made[".gitignore"] = _IGNORED
    return files | {Path(name): text.encode() for name, text in made.items()}


def _write_all(folder: Path, files: dict[Path, bytes]) -> None:
    """Write every file, or none."""
    if taken := [str(name) for name in files if os.path.lexists(folder / name)]:
        raise CommandError(f"'{folder}' already has {', '.join(taken)}; nothing was written")
    try:
        with ExitStack() as undo:
            for name, content in files.items():
                path = folder / name
                for parent in reversed(path.parents):
                    if not parent.is_dir():
                        parent.mkdir()
                        undo.callback(parent.rmdir)
                with path.open("xb") as file:
                    undo.callback(path.unlink)
                    file.write(content)
            undo.pop_all()
    except FileExistsError as error:
        raise CommandError(f"'{error.filename}' is in the way; nothing was written") from None
    except OSError as error:
        raise CommandError(f"cannot write in '{folder}': {error.strerror or error}") from None
