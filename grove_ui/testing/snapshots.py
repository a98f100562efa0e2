"""Compares pictures with saved ones, and draws how they differ."""

from __future__ import annotations

import hashlib
import re
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from grove_ui.document.output import Output

if TYPE_CHECKING:
    from grove_ui.testing.pilot import Pilot

_LONGEST_NAME = 100
_MARGIN = 24  # around each picture of a comparison, with room for its caption
_ADVICE = "If it is right, run pytest with --update-pictures."
# The folder is the plugin's own, and a damaged picture in it is to be replaced.
_PICTURE = Output("a test's picture", lambda path: not path.is_symlink())


class Snapshots:
    """The saved pictures of one test, which are in `folder`. With `update` they are replaced."""

    def __init__(self, folder: Path, test: str, update: bool = False) -> None:
        self._folder = folder
        self._test = test
        self._update = update
        self._unnamed = 0

    def __call__(
        self, subject: Pilot | Image.Image, name: str = "", *, tolerance: int = 8, pixels: int = 0
    ) -> None:
        """Fail if more than `pixels` differ, in any channel, by more than `tolerance` of 255."""
        __tracebackhide__ = True
        picture = subject if isinstance(subject, Image.Image) else subject.screenshot()
        actual = picture.convert("RGBA")
        path = self._path(name)
        report = path.with_suffix(".diff.png")
        report.unlink(missing_ok=True)
        expected = _read(path)
        if expected is None:
            cause, comparison = f"There is no picture to expect at {path}", actual
        else:
            changed = _changed(expected, actual, tolerance)
            if expected.size != actual.size:
                cause = "The picture is {}x{}, not {}x{}".format(*actual.size, *expected.size)
                cause += f" as in {path}"
            elif changed.sum() > pixels:
                cause = f"{changed.sum():,} pixels differ from {path}"
            else:
                return
            comparison = _side_by_side(expected, actual, changed)
        with _PICTURE.writing(path if self._update else report) as file:
            (actual if self._update else comparison).save(file, "PNG")
        if not self._update:
            raise AssertionError(f"{cause}\nSee {report}\n{_ADVICE}")

    def _path(self, name: str) -> Path:
        if not name:
            self._unnamed += 1
            name = str(self._unnamed) if self._unnamed > 1 else ""
        whole = f"{self._test}-{name}" if name else self._test
        safe = re.sub(r"[^\w-]+", "-", whole, flags=re.ASCII).strip("-")[:_LONGEST_NAME]
        if safe != whole:  # so that `test[a/b]` and `test[a b]` do not share a file
            safe += "-" + hashlib.sha256(ascii(whole).encode()).hexdigest()[:8]
        return self._folder / f"{safe}.png"


def _read(path: Path) -> Image.Image | None:
    try:
        with Image.open(path) as saved:
            return saved.convert("RGBA")
    except OSError:  # missing or damaged
        return None


def _changed(expected: Image.Image, actual: Image.Image, tolerance: int) -> NDArray[np.bool_]:
    """Which pixels differ, over the area of both."""
    area = 0, 0, max(expected.width, actual.width), max(expected.height, actual.height)
    before, after = (np.asarray(each.crop(area), np.int16) for each in (expected, actual))
    return np.asarray(np.abs(before - after).max(axis=2) > tolerance)


def _side_by_side(
    expected: Image.Image, actual: Image.Image, changed: NDArray[np.bool_]
) -> Image.Image:
    height, width = changed.shape
    marked = actual.crop((0, 0, width, height)).convert("L").point(lambda grey: grey // 3)
    marked = marked.convert("RGBA")
    marked.paste("magenta", mask=Image.fromarray(changed))
    sheet = Image.new("RGB", (3 * width + 4 * _MARGIN, height + 2 * _MARGIN), "#555555")
    panels = {"Expected": expected, "Actual": actual, "Difference": marked}
    for number, (caption, picture) in enumerate(panels.items()):
        left = _MARGIN + number * (width + _MARGIN)
        ImageDraw.Draw(sheet).text((left, 4), caption, "white", font_size=14)
        sheet.paste(picture, (left, _MARGIN), picture)
    return sheet
