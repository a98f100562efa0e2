import pytest
from layout_support import Words

from grove_ui.layout import Percent

SIZED = {"width": 20, "height": 10}
FILLS = {"left": 0, "right": 0, "top": 0, "bottom": 0}


@pytest.mark.parametrize(
    ("longhands", "rect"),
    [
        ({**SIZED, "left": 3, "top": 4}, (13, 4, 20, 10)),
        ({**SIZED, "right": 3, "bottom": Percent(0.5)}, (277, 90, 20, 10)),
        (FILLS, (10, 0, 290, 200)),
        ({**FILLS, **SIZED, "margin_left": None, "margin_right": None}, (145, 0, 20, 10)),
        ({**FILLS, "aspect_ratio": 2}, (10, 0, 290, 145)),
        (SIZED, (155, 190, 20, 10)),
    ],
)
def test_insets_are_from_the_padding_box_and_default_to_the_flow(box, longhands, rect):
    root = box(
        box(position="absolute", **longhands),
        border_left_width=10,
        padding_left=20,
        align_items="center",
        justify_content="end",
    )
    assert box.lay_out(root) == [rect]


def test_text_wraps_in_the_room_that_its_inset_leaves(box):
    label = box(content=Words((60, 60)), position="absolute", left=0, top=0)
    root = box(label)
    assert box.lay_out(root) == [(0, 0, 120, 10)]
    box.tree.set(label, "left", 200)
    assert box.lay_out(root) == [(200, 0, 100, 20)]


def test_a_relative_offset_moves_only_that_box(box):
    root = box(box(height=10, left=5, bottom=2), box(height=10))
    assert box.lay_out(root) == [(5, -2, 300, 10), (0, 10, 300, 10)]


def test_further_roots_float_in_the_window(box):
    roots = [box(), box(box(**SIZED)), box(**SIZED, right=0, bottom=0)]
    box.tree.compute(roots, 300, 200)
    assert [box.rect(root) for root in roots] == [
        (0, 0, 300, 200),
        (0, 0, 20, 10),
        (280, 190, 20, 10),
    ]


@pytest.mark.parametrize("more", [{}, {"margin_right": 3, "padding_left": 2}, {"min_width": 50}])
@pytest.mark.parametrize("widths", [(45,), (400,), (200, 200)])
def test_a_label_held_by_its_right_grows_leftward(box, more, widths):
    def screen(words):
        label = box(content=Words(words), position="absolute", right=4, top=2, **more)
        return box(label, border_right_width=5), label

    expected = box.lay_out(screen(widths)[0])
    root, label = screen((60,))
    box.lay_out(root)
    box.tree.set_content(label, Words(widths))
    assert box.lay_out(root) == expected
