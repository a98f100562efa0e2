import shutil
from pathlib import Path

import pytest
from PIL import Image


@pytest.fixture
def project(tmp_path, monkeypatch):
    """The current folder, with the first program's layout and a red portrait of 48 by 64."""
    shutil.copy(Path(__file__).with_name("menu.yaml"), tmp_path)
    (tmp_path / "art").mkdir()
    Image.new("RGB", (48, 64), "red").save(tmp_path / "art/portrait.png")
    monkeypatch.chdir(tmp_path)
    return tmp_path
