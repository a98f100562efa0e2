"""A grid's named areas."""

import pytest

import grove_ui


def grid(areas, **child):
    tracks = {"grid_template_columns": "10 20", "grid_auto_columns": 30, "grid_auto_rows": 5}
    box = {"type": "panel", "id": "box", **child}
    root = {"type": "panel", "display": "grid", "grid_template_areas": areas, "children": [box]}
    return grove_ui.load({"root": root | tracks})


@pytest.mark.parametrize("areas", [["a b b", ". b b"], '"a b b" "... b b"', "a b b\n. b b\n"])
@pytest.mark.parametrize(
    ("child", "rect"),
    [
        ({"grid_area": "b"}, (10, 0, 50, 10)),
        ({"grid_area": "a / a / b / b-start"}, (0, 0, 10, 10)),
        ({"grid_area": "2 / 2 / span 1 / -1"}, (10, 5, 50, 5)),
        ({"grid_column": "a-end / span 1", "grid_row": "b"}, (10, 0, 20, 10)),
        ({"grid_area": "b", "position": "absolute", "inset": 0}, (10, 0, 50, 10)),
        ({"grid_area": "missing"}, (90, 15, 30, 5)),
    ],
)
def test_a_child_goes_where_its_names_say(areas, child, rect):
    assert tuple(grid(areas, **child)["box"].rect) == rect


def test_children_follow_new_areas():
    ui = grid(["a b"], grid_area="b")
    assert ui["box"].rect.x == 10
    ui.root.grid_template_areas = ["b a"]
    assert ui["box"].rect.x == 0


@pytest.mark.parametrize(
    ("areas", "cause"),
    [(["a b", "a"], "same number"), (["a b", "b b"], "'b' is not a rectangle"), (["1x"], "letter")],
)
def test_wrong_areas_are_refused(areas, cause):
    with pytest.raises(grove_ui.LayoutError, match=cause):
        grid(areas)
