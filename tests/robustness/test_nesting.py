"""What holds for stock types inside and beside each other."""

import copy
import json

import numpy as np
from hypothesis import given, settings
from random_screens import RANDOMS
from specimens import NAMES, specimen

import grove_ui
from grove_ui.testing import Pilot

# How these are stacked, and which has the focus, rightly depends on the order of opening.
_FLOATING = {
    "dialog", "dropdown", "file_dialog", "keyboard", "menu", "popup", "radial_menu", "toast",
    "tooltip", "window",
}  # fmt: skip
_LEAVES = [name for name in NAMES if name not in _FLOATING]


def nest(random, depth, state):
    """Containers around specimens, whose data is put in `state`."""
    if not depth:
        nodes, it, data = specimen(random.choice(_LEAVES))
        del it["id"]
        state[name := f"data{len(state)}"] = data
        nodes = json.loads(json.dumps(nodes).replace("data.", name + "."))
        # With no room at all, a scroller counts as hidden, and stays as it was.
        return {"type": "panel", "min_width": 60, "children": nodes}
    children = [nest(random, random.randrange(depth), state) for _ in range(2)]
    pages = [{"type": "panel", "title": str(n), "children": [c]} for n, c in enumerate(children)]
    size = random.choice([{"height": 200}, {"flex": 1, "min_height": 100}])
    containers = [
        {"type": "panel", "flex_direction": "row", "align_items": "start"},
        {"type": "panel", "display": "grid", "grid_template_columns": "1fr auto"},
        {"type": "scroll", "max_height": 250},
        {"type": "disclosure", "title": "More", "open": True},
        {"type": "split", **size},
        {"type": "tabs", **size, "children": pages},
        {"type": "dock", **size, "children": pages},
        {"type": "list", **size, "children": [pages[0] | {"for": "n in range(3)"}]},
    ]
    return {"children": children, **random.choice(containers)}


def picture(ui):
    ui.update(0)
    assert not ui.tree.passes.is_dirty
    for _ in range(2):
        ui.update(1)
    assert not ui.errors
    return np.asarray(Pilot(ui).screenshot()).astype(int)


@settings(max_examples=settings().max_examples // 2)
@given(RANDOMS)
def test_a_nest_settles_at_once_and_looks_the_same_however_it_came_about(random):
    state = {}
    nested = nest(random, 3, state)
    style = {"width": random.randrange(150, 600), "font_size": random.choice([14, 20])}

    def screen(**root):
        return grove_ui.load(
            {"root": {"type": "panel", **root}}, (600, 400), state=copy.deepcopy(state)
        )

    with screen(children=[nested], **style) as loaded, screen() as built:
        added = built.root.add(built.create(nested))
        built.update(0)
        added.remove()
        built.root.add(added)
        built.update(0)
        built.root.set(**style)
        assert abs(picture(built) - picture(loaded)).max() <= 8
