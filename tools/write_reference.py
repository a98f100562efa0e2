"""Write docs/reference/ from the declarations of the widgets and the style properties."""

import argparse
import inspect
import tempfile
from itertools import groupby
from pathlib import Path
from textwrap import indent

import write_types
import yaml

import grove_ui
from grove_ui import stock
from grove_ui.assist.declared_text import default_text, style_note, values_text
from grove_ui.core.registry import TYPES
from grove_ui.document.assets import Assets
from grove_ui.style.properties import PROPERTIES
from grove_ui.templates import keywords
from grove_ui.templates.compiler import compile_file
from grove_ui.testing import Pilot

ROOT = Path(__file__).parents[1]
EXAMPLES = yaml.safe_load((ROOT / "tools/reference_examples.yaml").read_bytes())
INTERNAL = {"text_view", "plot_layer"}  # only the looks of text fields and of plots hold them
NOTICE = "<!-- Written by tools/write_reference.py. Change the declarations, not this file. -->"
WIDTH, SCALE = 420, 2
PANEL = TYPES["panel"]


def table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(line)} |".replace("|  |", "| |") for line in lines)


def code(words):
    return ", ".join(f"`{word}`" for word in words)


def property_table(declarations, note=lambda declared: ""):
    rows = [
        [f"`{each.name}`", values_text(each.kind), default_text(each), each.doc + note(each)]
        for each in declarations
    ]
    return table(["Property", "Takes", "Default", "Meaning"], rows)


def layout(name):
    children = indent(EXAMPLES[name]["children"], "    ")
    return f"root:\n  type: panel\n  padding: 20\n  gap: 12\n  children:\n{children}"


def parts(widget_type):
    if widget_type.look is None:
        return []
    look = compile_file(None, Assets(), TYPES).component(widget_type.name)
    pending, found = [look.root], []
    while pending:
        template = pending.pop()
        found += [f"::{template.part}"] if template.part else []
        pending += reversed(template.children)
    return list(dict.fromkeys(found))


def widget_section(name):
    widget_type, example = TYPES[name], EXAMPLES[name]
    yield f"## {name}"
    yield f"{inspect.cleandoc(widget_type.doc)} [More](../{example['page']})."
    if "children" in example:
        yield f'<img src="images/{name}.png" alt="The {name} below, as drawn" width="{WIDTH}">'
        yield f"```yaml\n{layout(name)}```"
    props = [prop for key, prop in widget_type.props.items() if PANEL.props.get(key) is not prop]
    if props:
        yield property_table(props)
    events = [f"on_{event}" for event in widget_type.events if event not in PANEL.events]
    facts = {"Events": events, "Parts": parts(widget_type)}
    said = [f"{label}: {code(words)}." for label, words in facts.items() if words]
    yield " ".join([*said, f"It takes {'' if widget_type.container else 'no '}children."])


def widgets_page():
    assert set(EXAMPLES) == set(TYPES) - INTERNAL, "list each type in reference_examples.yaml"
    yield "# Widgets"
    yield " · ".join(f"[{name}](#{name})" for name in sorted(EXAMPLES))
    yield "Each takes the [style properties and the common ones](properties.md) beside its own."
    for name in EXAMPLES:
        yield from widget_section(name)


def properties_page():
    yield "# Properties"
    yield (
        "Every widget takes all of these, beside [those of its type](widgets.md). The style\n"
        "properties, from Box on, also go in `styles` and keyframes; see\n"
        "[how values are written](../themes.md#values). A theme or a type may change a default."
    )
    yield "## Keywords"
    yield table(
        ["Keyword", "Meaning"], [[f"`{key}`", doc] for key, doc in keywords.KEYWORDS.items()]
    )
    yield "## Common"
    yield property_table(PANEL.props.values())
    yield f"[Events](../input.md#events): {code(f'on_{event}' for event in PANEL.events)}."
    for group, declarations in groupby(PROPERTIES.values(), lambda declared: declared.group):
        yield f"## {group}"
        yield property_table(declarations, style_note)


def draw_map(event):
    places = [(x, 55 + 30 * (-1) ** step) for step, x in enumerate(range(30, WIDTH - 50, 52))]
    event.renderer.draw_lines(places, "#9db0ff", 2, stroke_dasharray=6)
    event.renderer.draw_circle(places, 7, "#eeb040")


def draw_scene(event):
    renderer = grove_ui.Renderer2D((event.width, event.height))
    renderer.begin_frame()
    renderer.draw_rect((0, 0, event.width, event.height), "#16334a")
    for step in range(5):
        renderer.draw_rect((90 + 125 * step, 70, 80, 80), "#5eead4", radius=12, rotation=11 * step)
    renderer.end_frame()
    renderer.close()


def picture(name, folder):
    path = folder / "example.yaml"
    path.write_text(layout(name), encoding="utf-8")
    height = EXAMPLES[name].get("height")
    with grove_ui.load(path, (WIDTH, height or 400), SCALE) as ui:
        if height is None:
            last = ui.root.children[-1].rect
            ui.resize(WIDTH, round(last.y + last.height) + 20)
        if "preview" in ui:
            ui["preview"].on("render", draw_scene)
        if "map" in ui:
            ui["map"].on("draw", draw_map)
        pilot = Pilot(ui)
        pilot.advance(0.5)
        image = pilot.screenshot().convert("RGB")
        assert not ui.errors, ui.errors
        return image


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--into", type=Path, default=ROOT / "docs/reference")
    into = parser.parse_args().into
    if into == parser.get_default("into"):
        write_types.main()
    (into / "images").mkdir(parents=True, exist_ok=True)
    for name, page in {"widgets": widgets_page(), "properties": properties_page()}.items():
        text = "\n\n".join([NOTICE, *page]) + "\n"
        (into / f"{name}.md").write_text(text, encoding="utf-8", newline="\n")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "art").mkdir()
        fox = {"type": "image", "src": str(stock.folder("layouts") / "gallery/art/fox.svg")}
        with grove_ui.load({"root": fox | {"width": 192}}, (192, 192)) as ui:
            Pilot(ui).screenshot().save(folder / "art/portrait.png")
        for name in (name for name, example in EXAMPLES.items() if "children" in example):
            picture(name, folder).save(into / f"images/{name}.png")


if __name__ == "__main__":
    main()
