"""Small screens of nested boxes, and edits to them, for property tests."""

from hypothesis import strategies as st

import grove_ui

SIZE = 150, 110
COUNT = 7  # boxes


def _one_of(*values):
    return st.sampled_from(values)


SHAPES = {
    "left": _one_of(0, 3, 10.5, 40, -20, 90),
    "top": _one_of(0, 4, 7.25, 30, -15),
    "width": _one_of(90, 20, 55.5, 120),
    "height": _one_of(70, 15, 40.25, 100),
    "border_radius": _one_of(0, 9, 30, "50%", (100, 0, 0, 0), (60, 5, 60, 0)),
    "overflow": _one_of("hidden", "visible", "hidden"),
    "border_width": _one_of(0, 0, 1, 5.5, (2, 9, 0, 4)),
    "rotate": _one_of(0, 0, 0, 20, 90, -135),
    "scale": _one_of(1, 1, 1, 0.5, 1.7, (-1, 1), (2, 0.5)),
    "translate": _one_of((0, 0), (0, 0), (6.4, -3.5), ("20%", 2), (25, 20)),
    "z_index": _one_of(0, 0, 1, -1),
}
PAINTS = {
    "background": _one_of("#f008", "#0a0", "transparent", "linear-gradient(#00f, #ff08)"),
    "border_color": _one_of("white", "#0ff8"),
    "box_shadow": _one_of("none", "none", "6px 4px 9px 3px red", "inset 0 0 5px lime"),
    "outline": _one_of("none", "none", "3px yellow"),
    "opacity": _one_of(1, 1, 0.5, 0),
    "color": _one_of("white", "orange"),
    "padding": _one_of(0, 7.5),
    "visible": _one_of(True, True, True, False),
}
# Each box lies in an earlier one, most often the last, so that nests are deep.
PARENTS = st.tuples(*(_one_of(n, n, n, *range(n + 1)) for n in range(COUNT)))


def styles(kinds):
    return st.lists(st.fixed_dictionaries(kinds), min_size=COUNT, max_size=COUNT)


def build(parents, properties, scale=1.0):
    """A UI, and its boxes."""
    ui = grove_ui.load({"root": {"type": "panel"}}, size=SIZE, scale=scale)
    boxes = [ui.root]
    for parent, values in zip(parents, properties, strict=True):
        boxes.append(boxes[parent].add(ui.create("panel", position="absolute", **values)))
    ui.update(0)
    return ui, boxes[1:]
