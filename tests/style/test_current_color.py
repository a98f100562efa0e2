import pytest
from support import load

from grove_ui.authoring import computed_style

RED, BLUE = (1, 0, 0, 1), (0, 0, 1, 1)


def test_it_follows_a_color_set_at_run_time(tmp_path):
    ui = load(
        tmp_path, "root: {type: panel, color: red, border_width: 1, background: currentcolor}"
    )
    ui.root.color = "blue"
    ui.update(0)
    assert (
        computed_style(ui.root)["border_color"]
        == computed_style(ui.root)["background_color"]
        == BLUE
    )


@pytest.mark.parametrize("given", [{"border_color": "currentcolor"}, {"border_width": 2}])
def test_it_can_be_assigned_or_implied_from_python(tmp_path, given):
    ui = load(tmp_path, "root: {type: panel, color: red, children: [{type: panel, id: box}]}")
    ui["box"].set(**given)
    ui.update(0)
    assert computed_style(ui["box"])["border_color"] == RED
    ui.root.color = "blue"
    ui.update(0)
    assert computed_style(ui["box"])["border_color"] == BLUE
