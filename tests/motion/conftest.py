import pytest
from support import load

from grove_ui.core.widget import element_of
from grove_ui.scene.scene import COLUMNS


@pytest.fixture
def drawn():
    """What the GPU is told about a longhand of a widget."""

    def read(widget, longhand):
        size = {"opacity": 1, "rotate": 1, "scale": 2, "translate": 2}.get(longhand, 4)
        cells = element_of(widget).tree.scene.nodes.array[
            element_of(widget).scene_index, COLUMNS[longhand] :
        ][:size]
        return pytest.approx(cells[0] if size == 1 else tuple(cells), abs=2e-3)

    return read


@pytest.fixture
def screen(tmp_path):
    """A UI whose root holds `box`, with these properties, and in it `label`."""

    def make(properties="", top=""):
        ui = load(
            tmp_path,
            f"state: {{on: false, ended: []}}\n{top}\n"
            "root:\n  type: panel\n  id: top\n  children:\n"
            "    - {type: panel, id: box, width: 100, height: 100, "
            f"children: [{{type: text, id: label, text: Hi}}], {properties}}}",
        )
        ui.update(0)
        return ui

    return make
