import pytest
from layout_support import Picture, Words

from grove_ui.layout import Percent, Style


def test_children_stack_and_stretch_inside_padding(box):
    root = box(box(height=20), box(height=30, margin_left=5), padding_left=10, row_gap=4)
    assert box.lay_out(root) == [(10, 0, 290, 20), (15, 24, 285, 30)]
    assert box.rect(root) == (0, 0, 300, 200)


def test_space_that_a_maximum_refuses_goes_to_the_others(box):
    items = box(flex_grow=1, max_width=40), box(flex_grow=1), box(flex_grow=3)
    assert [rect[2] for rect in box.lay_out(box(*items, flex_direction="row"))] == [40, 65, 195]


def test_factors_below_one_leave_space_over(box):
    assert box.lay_out(box(box(flex_grow=0.25))) == [(0, 0, 300, 50)]


@pytest.mark.parametrize(("overflow", "widths"), [("visible", [180, 120]), ("hidden", [150, 150])])
def test_an_item_shrinks_no_further_than_its_content_unless_it_clips(box, overflow, widths):
    items = box(box(width=180), width=200, overflow=overflow), box(width=200)
    assert [rect[2] for rect in box.lay_out(box(*items, flex_direction="row"))] == widths


@pytest.mark.parametrize(
    ("direction", "justify", "lefts"),
    [
        ("row", "center", [90, 150]),
        ("row", "space-between", [0, 240]),
        ("row", "space-around", [45, 195]),
        ("row", "space-evenly", [60, 180]),
        ("row-reverse", "flex-start", [240, 180]),
        ("row-reverse", "start", [60, 0]),
    ],
)
def test_justify_content(box, direction, justify, lefts):
    root = box(box(width=60), box(width=60), flex_direction=direction, justify_content=justify)
    assert [rect[0] for rect in box.lay_out(root)] == lefts


def test_right_to_left_mirrors_rows_but_not_margins(box):
    root = box(box(width=50, margin_right=10), box(width=20), flex_direction="row", direction="rtl")
    assert [rect[0] for rect in box.lay_out(root)] == [240, 220]


def test_automatic_margins_take_the_free_space(box):
    item = box(width=50, height=20, margin_left=None, margin_top=None, margin_bottom=None)
    assert box.lay_out(box(item, flex_direction="row")) == [(250, 90, 50, 20)]


def test_thirds_share_a_line_and_the_next_item_wraps(box):
    items = [box(width=Percent(1 / 3), height=10) for _ in range(4)]
    root = box(*items, flex_direction="row", flex_wrap="wrap", align_content="start")
    assert [rect[1] for rect in box.lay_out(root, width=100.1)] == [0, 0, 0, 10]


def test_text_wraps_when_its_row_is_short(box):
    row = box(box(content=Words((80, 80, 80))), box(width=130, flex_shrink=0), flex_direction="row")
    assert box.lay_out(box(row)) == [(0, 0, 300, 20)]


def test_baselines_line_up_through_containers(box):
    nested = box(box(content=Words((30,)), margin_top=12))
    items = box(content=Words((30,))), nested, box(width=5, height=15)
    root = box(*items, flex_direction="row", align_items="baseline")
    assert [rect[1] for rect in box.lay_out(root)] == [12, 0, 5]


def test_a_percentage_height_needs_a_definite_parent(box):
    half, unknown = box(height=Percent(0.5)), box(height=Percent(0.5))
    box.lay_out(
        box(
            box(half, height=80),
            box(box(unknown, min_height=80), flex_shrink=0, position="absolute"),
        )
    )
    assert (box.rect(half)[3], box.rect(unknown)[3]) == (40, 0)


def test_aspect_ratio_gives_the_other_side(box):
    root = box(box(aspect_ratio=3), box(aspect_ratio=2, height=20, align_self="start"))
    assert box.lay_out(root) == [(0, 0, 300, 100), (0, 100, 40, 20)]


@pytest.mark.parametrize(
    ("longhands", "size"),
    [
        ({}, (40, 20)),
        ({"width": 80}, (80, 40)),
        ({"height": 10}, (20, 10)),
        ({"max_width": 10}, (10, 5)),
        ({"width": 50, "padding_left": 10}, (50, 20)),
        ({"align_self": "stretch"}, (300, 150)),
    ],
)
def test_an_image_keeps_its_size_and_proportions(box, longhands, size):
    assert box.lay_out(box(box(content=Picture(40, 20), **longhands)))[0][2:] == size


@pytest.mark.parametrize(
    ("keyword", "width"), [("min-content", 150), ("max-content", 370), ("fit-content", 300)]
)
def test_width_keywords(box, keyword, width):
    assert box.lay_out(box(box(content=Words((150, 120, 100)), width=keyword)))[0][2] == width


def test_display_none_frees_the_space_and_empties_the_boxes(box):
    inner = box(height=10)
    root = box(hidden := box(inner), box(height=5))
    box.lay_out(root)
    box.tree.set(hidden, "display", "none")
    assert box.lay_out(root) == [(0, 0, 0, 0), (0, 0, 300, 5)]
    assert box.rect(inner) == (0, 0, 0, 0)


def test_an_unknown_longhand_is_refused():
    with pytest.raises(TypeError, match="colour"):
        Style(colour="red")
