import pytest
from support import write

from grove_ui.core.registry import TYPES
from grove_ui.document.assets import Assets
from grove_ui.errors import LayoutError
from grove_ui.templates.compiler import compile_file


@pytest.fixture
def compiled(tmp_path):
    """Saves a layout, and gives its document."""

    def run(text, name="screen.yaml"):
        return compile_file(write(tmp_path / name, text), Assets(), TYPES)

    return run


@pytest.fixture
def mistakes(compiled):
    """Saves a layout that must not load, and gives its diagnostics."""

    def run(text, name="screen.yaml"):
        with pytest.raises(LayoutError) as caught:
            compiled(text, name)
        return caught.value.diagnostics

    return run
