"""How much an edit lays out, and that deep trees cost little time and stack."""

import inspect

import numpy as np
import pytest
from layout_support import Words

from grove_ui import limits
from grove_ui.layout import Percent
from grove_ui.layout.style import Track


def work(box, root, edit):
    """The boxes sized, and the range of rows written, because of an edit."""
    box.lay_out(root)
    box.tree.laid_out = 0
    box.tree.boxes.take_written()
    edit()
    box.lay_out(root)
    rows, low, high = box.tree.boxes.take_written()
    rows += [low, high - 1] if high else []
    return box.tree.laid_out, (min(rows), max(rows) + 1) if rows else (0, 0)


def test_nothing_is_done_without_an_edit(box):
    root = box(child := box(width=5))
    assert work(box, root, lambda: box.tree.set(child, "width", 5)) == (0, (0, 0))


def test_an_absolute_leaf_changes_alone(box):
    bar = box(position="absolute", left=1, top=1, width=5, height=2)
    label = box(content=Words((9,)), position="absolute", left=1, top=5)
    root = box(box(bar, label, width=40, height=40))
    assert work(box, root, lambda: box.tree.set(bar, "width", 9)) == (1, (0, 1))
    assert work(box, root, lambda: box.tree.set_content(label, Words((30,)))) == (1, (1, 2))
    assert (box.rect(bar), box.rect(label)) == ((1, 1, 9, 2), (1, 5, 30, 10))


def test_moving_an_absolute_box_lays_out_nothing(box):
    plate = box(box(content=Words((20, 20))), position="absolute", left=1, top=1, margin_left=2)
    assert work(box, box(plate), lambda: box.tree.set(plate, "left", 50)) == (0, (1, 2))
    assert box.rect(plate) == (52, 1, 40, 10)


def test_nor_does_moving_it_by_percentages(box):
    dot = box(position="absolute", left=Percent(0), top=Percent(0), width=4, height=4)
    root = box(box(dot, width=210, height=100, border_left_width=10))
    assert work(box, root, lambda: box.tree.set(dot, "left", Percent(0.5)))[0] == 0
    assert work(box, root, lambda: box.tree.set(dot, "top", Percent(0.25)))[0] == 0
    assert box.rect(dot) == (110, 25, 4, 4)


def test_new_text_stops_at_a_row_of_fixed_height(box):
    label = box(content=Words((20,)))
    row = box(label, after := box(width=10), flex_direction="row", height=24)
    root = box(box(row, box(height=24)))
    assert work(box, root, lambda: box.tree.set_content(label, Words((35,)))) == (2, (0, 2))
    assert box.rect(after)[0] == 35


def test_a_new_order_stops_at_the_line_that_has_it(box):
    first, second = box(content=Words((20,))), box(height=24)
    column = box(first, second)
    root = box(box(box(column, after := box(height=5))))
    assert work(box, root, lambda: box.tree.set_children(column, [second, first]))[0] == 1
    assert (box.rect(first)[1], box.rect(after)[1]) == (24, 34)


def test_a_new_order_that_moves_a_baseline_reaches_the_parent(box):
    label, gap, beside = box(content=Words((20,))), box(height=30), box(content=Words((20,)))
    column = box(label, gap)
    root = box(box(column, beside, flex_direction="row", align_items="baseline"))
    work(box, root, lambda: box.tree.set_children(column, [gap, label]))
    assert box.rect(beside)[1] == 30 - beside.content.baseline


def test_reflow_moves_fixed_cells_without_laying_them_out(box):
    cells = [box(box(content=Words((9,))), width=30, height=10) for _ in range(100)]
    flow = box(*cells, flex_direction="row", flex_wrap="wrap", flex_shrink=0)
    assert work(box, box(flow), lambda: box.tree.set(flow, "width", 100))[0] == 2
    assert box.rect(cells[-1]) == (0, 330, 30, 10)


def test_inserting_a_row_lays_out_only_that_row(box):
    rows = [box(box(content=Words((9,))), flex_shrink=0) for _ in range(100)]
    root = box(*rows)
    new = box(height=5, flex_shrink=0)
    assert work(box, root, lambda: box.tree.set_children(root, [new, *rows]))[0] == 2
    assert box.rect(rows[-1])[1] == 995


def test_set_leaves_a_shared_style_alone(box):
    first, second = box(height=10), box()
    box.tree.set_style(second, first.style)
    box.tree.set(first, "height", 30)
    assert [rect[3] for rect in box.lay_out(box(first, second))] == [30, 10]


def test_watched_nodes_are_reported_only_when_their_size_changes(box):
    root = box(above := box(height=5), watched := box(height=10))
    watched.watch = True
    box.lay_out(root)
    box.tree.set(above, "height", 8)
    box.lay_out(root)
    assert box.tree.resized == [watched]
    box.lay_out(root, width=100)
    assert box.tree.resized == [watched, watched]


def test_a_discarded_node_writes_nothing(box):
    label = box(content=Words((9,)))
    root = box(panel := box(label, width=20, height=20))
    box.lay_out(root)
    box.tree.set_content(label, Words((15,)))
    box.tree.set_children(root, [])
    box.tree.discard(panel)
    box.tree.discard(label)
    box.tree.boxes.array[label.index] = 7
    box.lay_out(root)
    assert box.rect(label) == (7, 7, 7, 7)


class CountedWords:
    min_width, max_width, baseline, ratio = 20, 50, 8, None

    def __init__(self):
        self.measured = self.deepest = 0

    def height_at(self, width):
        self.measured += 1
        self.deepest = max(self.deepest, stack_depth())
        return 10 if width >= 50 else 20


def stack_depth():
    frame, depth = inspect.currentframe(), 0
    while frame is not None:
        frame, depth = frame.f_back, depth + 1
    return depth


def test_a_grid_measures_only_the_items_that_are_new_or_have_changed(box):
    texts = [CountedWords() for _ in range(60)]
    cells = [box(content=text) for text in texts]
    grid = box(*cells, display="grid", grid_template_columns=(Track("auto", "auto"),) * 3)
    box.lay_out(root := box(grid))
    for text in texts:
        text.measured = 0
    box.tree.set_content(cells[4], Words((20, 20)))
    box.tree.set(cells[7], "min_height", 25)
    box.tree.set_children(grid, [*cells, last := box(height=5)])
    box.lay_out(root)
    assert [number for number, text in enumerate(texts) if text.measured] == [7]
    assert box.rect(last)[1] == 19 * 10 + 25


@pytest.mark.parametrize(
    "levels",
    [
        [{"flex_grow": 1}, {"flex_direction": "row", "flex_grow": 1}],
        [{"flex_direction": "row", "align_items": "baseline"}],
        [{"flex_wrap": "wrap", "flex_basis": Percent(0), "flex_grow": 1}],
        [{"display": "grid"}, {"height": Percent(0.9), "align_items": "center"}],
        [{"display": "grid", "aspect_ratio": 2}],
        [{"width": Percent(1000), "padding_top": Percent(1000)}],
    ],
)
def test_the_deepest_tree_is_measured_seldom_and_leaves_half_the_stack(box, levels):
    text = CountedWords()
    node = box(content=text)
    for depth in range(limits.TREE_DEPTH - 1):
        node = box(node, box(height=3), padding_left=1, **levels[depth % len(levels)])
    box.lay_out(node, 2000, 2000)
    assert 0 < text.measured < 4 * limits.TREE_DEPTH
    assert text.deepest - stack_depth() < 500
    assert np.isfinite(box.tree.boxes.array).all()
