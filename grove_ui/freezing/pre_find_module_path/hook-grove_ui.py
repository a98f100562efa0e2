"""Tells PyInstaller where the package is, which it cannot see in an editable install."""

from pathlib import Path
from typing import Any

import grove_ui


def pre_find_module_path(api: Any) -> None:
    api.search_dirs = [str(Path(grove_ui.__file__).parents[1])]
