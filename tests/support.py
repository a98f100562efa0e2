"""Helpers that many test files share."""

from textwrap import dedent

import grove_ui


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dedent(text).lstrip("\n"), encoding="utf-8")
    return path


def load(folder, text, name="screen.yaml", **options):
    """Save `text` as a layout, load it and run one frame."""
    ui = grove_ui.load(write(folder / name, text), **options)
    ui.update(0)
    return ui
