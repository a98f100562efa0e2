"""After any edits, the boxes are those of a fresh layout."""

from random import Random

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from layout_support import Boxes, Picture, Words

import grove_ui
from grove_ui.layout import Percent, Style, flex, plans
from grove_ui.layout.box_writer import is_hidden
from grove_ui.layout.style import (
    DEFAULTS,
    GRID_LINES,
    KEYWORDS,
    Calc,
    FitContent,
    Fr,
    GridSpan,
    Track,
    TrackRepeat,
    with_numbers,
)

FLEXIBLE = Track("auto", Fr(1))
TEMPLATES = [
    (),
    (FLEXIBLE, FLEXIBLE),
    (Track(30, 30), Track("auto", "auto"), Track("auto", FitContent(40))),
    (TrackRepeat("auto-fit", (Track(40, Fr(1)),)),),
    (Track(Percent(0.5), "max-content"), Track("min-content", 60)),
    (Track(20, Fr(1)), Track(10, 50), TrackRepeat("auto-fill", (Track(25, 25),))),
]
FORMULA = Calc((min, (Calc((sum, (Percent(0.5), 4.0))), 45.0)))
SIZES = [None, 0, 12, 35.5, 80, 150, Percent(0.5), Percent(1), FORMULA]
VALUES = {
    **KEYWORDS,
    "display": ["flex", "flex", "grid", "grid", "none"],
    "flex_direction": ["row", "row", *KEYWORDS["flex_direction"]],
    "align_items": ["baseline", "baseline", *KEYWORDS["align_items"]],
    "width": [*SIZES, "min-content", "fit-content"],
    "flex_basis": [*SIZES, Percent(0), "content"],
    "aspect_ratio": [None, 0.5, 2],
    **dict.fromkeys(["height", "min_width", "min_height", "max_width", "max_height"], SIZES),
    **dict.fromkeys(["left", "top", "right", "bottom"], (None, 0, 7, Percent(0.1))),
    **dict.fromkeys(["margin_left", "margin_top", "margin_right"], (None, 0, 5, -3, Percent(0.1))),
    **dict.fromkeys(["padding_left", "padding_top", "row_gap", "column_gap"], (0, 6, Percent(0.1))),
    **dict.fromkeys(["padding_right", "column_gap"], (0, 6, Percent(0.1), FORMULA)),
    **dict.fromkeys(["border_left_width", "border_top_width", "flex_grow", "flex_shrink"], (0, 2)),
    **dict.fromkeys(["grid_template_columns", "grid_template_rows"], TEMPLATES),
    **dict.fromkeys(["grid_column_start", "grid_row_end"], (None, 2, -1, GridSpan(2))),
}
NAMES = [*VALUES, *["width", "height", "flex_direction", "align_items", "flex_wrap"] * 3]
SHAPES = [{}, {}, {"width": 30, "height": 20}, {"position": "absolute", "left": 3, "top": 4}]


def some_longhands(random):
    names = random.sample(NAMES, random.choice([0, 1, 3, 6]))
    return random.choice(SHAPES) | {name: random.choice(VALUES[name]) for name in names}


def some_content(random):
    words = Words(tuple(random.choices([9, 20, 45], k=random.randint(1, 5))), random.randint(4, 9))
    return random.choice([None, words, words, words, Picture(random.choice([16, 60]), 24)])


def some_tree(box, random, depth):
    if depth == 0 or random.random() < 0.25:
        return box(content=some_content(random), **some_longhands(random))
    children = [some_tree(box, random, depth - 1) for _ in range(random.randint(1, 3))]
    return box(*children, **some_longhands(random))


def some_cells(box, random, count=30):
    """Enough boxes of a fixed size to be laid out in bulk."""
    return [
        box(
            some_tree(box, random, 0),
            width=random.choice([20, 31]),
            height=random.choice([10, 17]),
            margin_left=random.choice([0, 2]),
            margin_bottom=random.choice([0, 3]),
            flex_shrink=0,
        )
        for _ in range(count)
    ]


def walk(node):
    yield node
    for child in node.children:
        yield from walk(child)


def copy_into(box, node):
    children = [copy_into(box, child) for child in node.children]
    longhands = {name: getattr(node.style, name) for name in DEFAULTS}
    return box(*children, content=node.content, **longhands)


def boxes_of(box, roots):
    return box.tree.boxes.array[[node.index for root in roots for node in walk(root)]]


def edit(box, roots, random):
    tree = box.tree
    nodes = [node for root in roots for node in walk(root)]
    node = random.choice(nodes)
    rarer = ["style", "slide", "add", "cells", "drop", "move", "switch"]
    kind = random.choice(["set"] * 6 + ["content", "shuffle"] * 4 + rarer)
    if kind == "set":
        name = random.choice(NAMES)
        tree.set(node, name, random.choice(VALUES[name]))
    elif kind == "slide":
        for each in nodes:
            if each.style.position == "absolute":
                name = random.choice(["left", "left", "top", "width"])
                is_share = isinstance(getattr(each.style, name), Percent) or random.random() < 0.2
                length = random.choice([0, 9, 60, 270])
                tree.set(each, name, Percent(length / 300) if is_share else length)
    elif kind == "switch":
        for each in nodes:
            if each.children and each.style.display != "none":
                tree.set(each, "display", "flex" if each.style.display == "grid" else "grid")
    elif kind == "content":
        tree.set_content(node, some_content(random))
    elif kind == "shuffle":
        for each in nodes:
            if random.random() < 0.3:
                tree.set_children(each, random.sample(each.children, len(each.children)))
    elif kind == "style":
        tree.set_style(node, Style(**some_longhands(random)))
    elif kind == "add":
        tree.set_children(node, [some_tree(box, random, 1), *node.children])
    elif kind == "cells" and len(nodes) < 40:
        tree.set_children(node, [*node.children, box(*some_cells(box, random))])
    elif node not in roots:
        inside = list(walk(node))
        tree.set_children(node.parent, [n for n in node.parent.children if n is not node])
        if kind == "move":
            parent = random.choice([other for other in nodes if other not in inside])
            tree.set_children(parent, [*parent.children, node])
        else:
            for gone in inside:
                tree.discard(gone)


def some_grid(box, random):
    cells = [some_tree(box, random, random.choice([0, 0, 1])) for _ in range(random.randint(2, 12))]
    columns = {"display": "grid", "grid_template_columns": random.choice(TEMPLATES)}
    return box(box(*cells, **some_longhands(random) | columns))


def check_edits(random, is_grid=False):
    box = Boxes()
    main = some_grid(box, random) if is_grid else some_tree(box, random, 3)
    roots, size = [main, some_tree(box, random, 1)], (300, 200)
    for _ in range(15):
        box.tree.compute(roots, *size)
        assert not box.tree.dirty
        fresh = Boxes()
        copies = [copy_into(fresh, root) for root in roots]
        fresh.tree.compute(copies, *size)
        np.testing.assert_allclose(boxes_of(box, roots), boxes_of(fresh, copies), atol=0.01)
        for _ in range(random.choice([1, 1, 2, 5])):
            edit(box, roots, random)
        if random.random() < 0.15:
            size = random.choice([120, 300, 500]), random.choice([90, 200])


@given(st.randoms(use_true_random=True), st.booleans())
def test_incremental_layout_equals_a_fresh_one(random, is_grid):
    check_edits(random, is_grid)


@given(st.randoms(use_true_random=True))
def test_bulk_layout_equals_the_general_one(random):
    keywords = ["flex_direction", "flex_wrap", "direction", "justify_content", "align_content"]
    longhands = {name: random.choice(KEYWORDS[name]) for name in [*keywords, "align_items"]}
    box, general = Boxes(), Boxes()
    root = box(*some_cells(box, random), row_gap=2, column_gap=3, padding_left=4, **longhands)
    copy = copy_into(general, root)
    for size in (300, 200), (95, 70), (1500, 900):
        box.lay_out(root, *size)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(flex, "PACK_SIZE", 10**9)
            general.lay_out(copy, *size)
        np.testing.assert_allclose(boxes_of(box, [root]), boxes_of(general, [copy]), atol=0.01)


def renumber(box, roots, random):
    """Change only what a plan takes as its inputs: the sizes of contents, and numbers."""
    for node in (node for root in roots for node in walk(root) if random.random() < 0.3):
        if isinstance(node.content, Words):
            widths = tuple(random.choices([9, 20, 45], k=random.randint(1, 5)))
            box.tree.set_content(node, node.content._replace(widths=widths))
        for name in sorted(node.style.own.keys() - GRID_LINES - {"aspect_ratio"}):
            value = with_numbers(getattr(node.style, name), lambda *_: random.choice(NUMBERS))
            box.tree.set(node, name, value)


def hide_or_show(box, roots, random):
    node = random.choice([*walk(roots[0])][:3])
    box.tree.set(node, "display", "flex" if node.style.display == "none" else "none")


OPEN = ["width", "height", "flex_grow", "margin_left", "padding_top", "column_gap", "left"]
TRACKS = ["grid_template_columns", "grid_template_rows"]
NUMBERS = [0, 0.25, 1, 12, 35.5]


def check_plans(random, bound=None, hides=False):
    """`bound` is a longhand that is set on each node, as a binding would."""
    box = Boxes()
    row = some_tree(Boxes(), random, random.choice([1, 2, 3]))
    rows = [copy_into(box, row) for _ in range(4)]
    for places in zip(*map(walk, rows), strict=True):
        name, watch = random.choice([*OPEN, *[None] * 9]), random.random() < 0.3
        value = bound and random.choice(VALUES[bound])
        for node in places:
            node.watch = watch
            if name:
                box.tree.set(node, name, 3)
            if bound:
                box.tree.set(node, bound, value)
            if bound in TRACKS:
                box.tree.set(node, "display", "grid")
    roots, size = [box(box(*rows, **some_longhands(random)))], (300, 200)
    sizes, changes = {}, [renumber, renumber, edit, *[hide_or_show] * 2 * hides]
    for _ in range(14):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(plans, "HOT", random.choice([0, 1, 1, 6]))
            patch.setattr(plans, "PATIENCE", random.choice([0, 0, 3]))
            box.tree.compute(roots, *size)
            patch.setattr(plans, "HOT", 10**9)
            fresh = Boxes()
            copies = [copy_into(fresh, root) for root in roots]
            fresh.tree.compute(copies, *size)
        assert not box.tree.dirty
        np.testing.assert_allclose(boxes_of(box, roots), boxes_of(fresh, copies), atol=0.01)
        sizes |= {node: box.rect(node)[2:] for node in box.tree.resized}
        box.tree.resized.clear()
        for node, copy in zip(walk(roots[0]), walk(copies[0]), strict=True):
            assert is_hidden(node) == is_hidden(copy)
            if node.watch:
                assert sizes[node] == pytest.approx(box.rect(node)[2:], abs=0.02)
        for change in random.choices(changes, k=random.randint(1, 2)):
            change(box, roots, random)
        if random.random() < 0.3:
            size = random.choice([120, 300, 500]), random.choice([90, 200])
    return box.tree.planner.recorded


@given(st.randoms(use_true_random=True), st.none() | st.sampled_from(NAMES + TRACKS * 20))
@example(Random(380), None)  # a row that was inside one unit becomes the root of another
def test_compiled_plans_equal_the_general_layout(random, bound):
    check_plans(random, bound)


@given(st.randoms(use_true_random=True))
def test_compiled_plans_are_right_while_hidden_and_afterwards(random):
    check_plans(random, hides=True)


def test_like_grids_follow_bound_lines():
    cell = {"type": "panel", "height": 10, "grid_column": "${(i + shift) % 3 + 1}"}
    grid = {"type": "panel", "for": "i in range(60)", "display": "grid", "children": [cell]}
    grid["grid_template_columns"] = "repeat(3, 10px)"
    ui = grove_ui.load({"root": {"type": "panel", "children": [grid]}}, state={"shift": 0})
    for ui.state.shift in range(3):
        lefts = [row.children[0].rect.x for row in ui.root.children]
        assert lefts == [(i + ui.state.shift) % 3 * 10 for i in range(60)]


@pytest.mark.parametrize("count", [100, 400, 1000])
def test_like_grids_may_have_many_tracks(count):
    grid = {"type": "panel", "for": "i in range(30)", "display": "grid", "width": 2000}
    grid["grid_template_columns"] = f"repeat({count}, 1fr)"
    grid["children"] = [{"type": "panel", "height": 5, "grid_column": -2}]
    ui = grove_ui.load({"root": {"type": "panel", "children": [grid]}})
    assert {row.children[0].rect.x for row in ui.root.children} == {2000 - 2000 / count}
