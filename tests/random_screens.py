"""Small screens of nested boxes, for property tests.

They come from a seed: Hypothesis's own choices favour the simplest values, which hide most boxes.
"""

from random import Random

from hypothesis import strategies as st

import grove_ui

RANDOMS = st.integers(0, 2**32).map(Random)
SHAPES = {
    "left": (0, 3, 10.5, 25, -12),
    "top": (0, 4, 7.25, 20, -9),
    "width": (90, 30, 55.5, 110),
    "height": (70, 25, 40.25, 90),
    "border_radius": (0, 9, 30, "50%", (100, 0, 0, 0), (60, 5, 60, 0)),
    "overflow": ("hidden", "visible"),
    "border_width": (0, 0, 1, 8.5, (2, 9, 0, 4)),
    "rotate": (0, 0, 0, 0, 0, 20, 90, -135),
    "scale": (1, 1, 1, 1, 1, 1, 0.7, 1.7, (-1, 1), (2, 0.5)),
    "translate": ((0, 0), (0, 0), (6.4, -3.5), ("20%", 2), (15, 11)),
    "z_index": (0, 1, -1),
    "transform": (*["none"] * 7, "skewX(25deg)", "translate(30%, 2.5px)", "scale(1.3, 0.6)"),
    "transform_origin": ("center", "center", "left top", "20px 90%"),
}
# Those that change where a widget is, and that make it a layer.
OUTLINES = {
    "clip_path": (
        *["none"] * 6,
        "circle(40% at 30% 60%)",
        "inset(5px 10% round 20px 4px / 9px)",
        "polygon(50% 0, 80% 100%, 0 35%, 100% 35%, 20% 100%)",
        "path(evenodd, 'M 0 0 H 70 Q 90 60 0 50 Z M 9 9 h 20 v 20 h -20 z')",
    ),
    "transform": (*SHAPES["transform"], "perspective(200px) rotate3d(1, 2, 0, 40deg)"),
}
EFFECTS = OUTLINES | {
    "filter": (*["none"] * 6, "blur(2px)", "drop-shadow(9px -6px 4px red) invert(0.8)"),
    "backdrop_filter": (*["none"] * 7, "blur(4px) sepia(1)"),
    "mix_blend_mode": (*["normal"] * 7, "difference"),
    "mask_image": (*["none"] * 7, "linear-gradient(black 9px, transparent)"),
}
PAINTS = {
    "background": ("#f008", "#0a08", "transparent", "linear-gradient(#00f8, #ff08)"),
    "border_color": ("white", "#0ff8"),
    "box_shadow": ("none", "none", "9px 4px 12px 3px red", "inset 0 0 5px lime"),
    "outline": ("none", "none", "3px yellow"),
    "opacity": (1, 1, 0.7),
    "color": ("white", "orange"),
    "padding": (0, 7.5),
}


def choose(random, kinds):
    return {name: random.choice(values) for name, values in kinds.items()}


def build(random, kinds):
    """A UI and its seven boxes, which in some screens lie side by side and in some nest deeply."""
    layout, nesting = {"root": {"type": "panel"}}, random.random()
    ui = grove_ui.load(layout, size=(150, 110), scale=random.choice([1, 1.5, 0.75]))
    boxes = [ui.root]
    for _ in range(7):
        parent = boxes[-1] if random.random() < nesting else random.choice(boxes)
        boxes.append(parent.add(ui.create("panel", position="absolute", **choose(random, kinds))))
    ui.update(0)
    return ui, boxes[1:]
