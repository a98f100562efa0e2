"""The pytest plugin. Every pytest run loads it, so it imports the toolkit only inside fixtures."""

from __future__ import annotations

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from grove_ui.testing.pilot import Pilot
    from grove_ui.testing.snapshots import Snapshots


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("grove-ui", "Grove UI").addoption(
        "--update-pictures",
        action="store_true",
        help="save what assert_picture sees as the pictures to expect",
    )


@pytest.fixture
def pilot() -> Iterator[Callable[..., Pilot]]:
    """Makes a `Pilot` for a UI, an App, or a layout with the options of `grove_ui.load`.

    All of them are closed after the test.
    """
    from grove_ui.app import App
    from grove_ui.testing.pilot import Pilot
    from grove_ui.ui import UI, load

    def make(subject: Any, *, strict: bool = True, **options: Any) -> Pilot:
        if not isinstance(subject, UI | App):
            subject = load(subject, **options)
        elif options:
            raise TypeError(f"only a layout takes {', '.join(options)}; this one is already loaded")
        opened.callback(subject.close)
        return Pilot(subject, strict)

    with ExitStack() as opened:
        yield make


@pytest.fixture
def check_ui() -> Callable[..., None]:
    """Fails with each problem of a UI, an App or a Pilot; or of paths, as `grove-ui check` does."""

    def check(subject: Any, *options: str) -> None:
        __tracebackhide__ = True
        if isinstance(subject, str | os.PathLike):
            command = [sys.executable, "-Xutf8", "-m", "grove_ui", "check", subject, *options]
            done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
            problems = done.stdout + done.stderr if done.returncode else ""
        else:
            problems = "\n".join(map(str, getattr(subject, "ui", subject).check()))
        if problems:
            pytest.fail(problems, pytrace=False)

    return check


@pytest.fixture
def assert_picture(request: pytest.FixtureRequest) -> Snapshots:
    """Compares a Pilot's screenshot, or any Pillow image, with the one saved for this test."""
    from grove_ui.testing.snapshots import Snapshots

    folder = request.path.parent / "pictures" / request.path.stem
    test = request.node.nodeid.partition("::")[2]
    return Snapshots(folder, test, request.config.getoption("update_pictures"))
