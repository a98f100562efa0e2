"""`grove-ui pack`: a folder of assets as a zip file, once it has passed `check`."""

import argparse
import sys
import zipfile
from pathlib import Path
from typing import BinaryIO

from grove_ui import limits
from grove_ui.cli.checker import Checker, is_checked, walk
from grove_ui.cli.shared import CommandError, add_widgets, asset_root, report
from grove_ui.document.assets import Assets
from grove_ui.document.output import Output

_CODE = (".py", ".pyc", ".pyw")
_MODE = 0o644 << 16


def _is_pack(path: Path) -> bool:
    """Other programs give their entries a date, and a mode that says what type of file each is."""
    with zipfile.ZipFile(path) as archive:
        marks = {(entry.date_time, entry.external_attr) for entry in archive.infolist()}
    return marks == {(zipfile.ZipInfo().date_time, _MODE)}


_PACK = Output("a zip file as `pack` made it", _is_pack)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("-o", "--output", type=Path, metavar="OUT.zip", help="default: FOLDER.zip")
    parser.add_argument(
        "--over",
        action="append",
        default=[],
        type=asset_root,
        metavar="FOLDER_OR_ZIP",
        help="for a mod: the assets that it is laid over, whose files it may name",
    )
    add_widgets(parser)


def run(args: argparse.Namespace) -> int:
    folder: Path = args.folder.absolute()
    if not folder.is_dir():
        raise CommandError(f"'{args.folder}' is not a folder")
    output: Path = args.output or Path(f"{folder.resolve().name}.zip")
    files = [
        file
        for file in walk(folder)
        if file.suffix.lower() not in _CODE and file.resolve() != output.resolve()
    ]
    if not 0 < len(files) <= limits.ZIP_ENTRIES:
        raise CommandError(f"'{args.folder}' must hold from 1 to {limits.ZIP_ENTRIES:,} files")
    checker = Checker([*args.over, str(folder)])
    checker.names.reads_python = True  # so that it warns of no more than `check` does
    checker.check((), (str(file) for file in files if is_checked(file)))
    report(checker.problems, sys.stderr)
    if checker.problems.keys() - checker.doubts:
        raise CommandError("nothing was written")
    with _PACK.writing(output, args.over) as file:
        _write(folder, files, file)
    print(f"Packed {len(files)} files into {output}")
    return 0


def _write(folder: Path, files: list[Path], output: BinaryIO) -> None:
    """Entries carry no date, so the same files always make the same archive."""
    assets = Assets([folder])
    with zipfile.ZipFile(output, "w") as archive:
        for file in files:
            name = file.relative_to(folder).as_posix()
            try:
                content = assets.read(assets.resolve(file))
            except ValueError as error:
                raise CommandError(str(error)) from None
            entry = zipfile.ZipInfo(name)
            entry.external_attr = _MODE
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
