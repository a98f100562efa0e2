"""For comparing a picture that was mended with one that is drawn afresh."""

import grove_ui
from grove_ui.core.widget import element_of
from grove_ui.render.renderer import Renderer


def whole(ui, background=(0, 0, 0, 0)):
    """By a renderer that has seen nothing before."""
    renderer, target = Renderer(), grove_ui.MemoryTarget(background)
    renderer.draw(ui.scene, target)
    renderer.close()
    target.close()
    return target.pixels.astype(int)


def edit(random, ui, box, pixels, kinds):
    """One change, and perhaps how to undo it."""
    parent = box.parent
    match random.choice(
        [
            *kinds,
            *["translate", "z_index", "opacity"],
            *["text", "hide", "pixels", "layer", "nudge"] * 3,
            *["away", "animate"] * 2,
            "evict",
        ]
    ):
        case "text":
            box.children[0].text = random.choice(["", "7", "Wide gy", "a\nb\nc"])
        case "nudge":
            box.children[0].translate = random.choice([(0, 0), (2, 5), (-30, 0), (9, 70)])
        case "away":
            box.translate = 400, 0
            return lambda: setattr(box, "translate", 0)
        case "animate":
            name = random.choice(["opacity", "translate", "background"])
            box.animate(**{name: random.choice(kinds[name])}, duration=0.3)
        case "layer":
            ui.scene.set_layer(element_of(box).scene_index, random.random() < 0.6)
        case "pixels":
            pixels += 70
        case "evict":
            ui.scene.store.collect(force=True)
        case "hide":
            if random.random() < 0.3:
                box.remove()
                return lambda: parent.add(box)
            name, hidden, shown = random.choice([("visible", False, True), ("opacity", 0, 1)])
            setattr(box, name, hidden)
            return lambda: setattr(box, name, shown)
        case name:
            setattr(box, name, random.choice(kinds[name]))
    return None
