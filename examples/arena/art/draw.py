"""Draws the floor and the sheet of items. From the example's folder: `python -m art.draw`.

The other pictures are written by hand.
"""

import json
import math
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from random import Random

import numpy as np
from game.meshes import MESHES, Mesh, rotation, turned
from game.world import BRAZIERS
from PIL import Image, ImageDraw

FOLDER = Path(__file__).parent
random = Random(7)


def at(radius: float, degrees: float) -> str:
    angle = math.radians(degrees)
    return f"{radius * math.cos(angle):.0f} {radius * math.sin(angle):.0f}"


def shade(colour: tuple[int, int, int], spread: float) -> str:
    factor = random.uniform(1 - spread, 1 + spread)
    return "#" + bytes(round(channel * factor) for channel in colour).hex()


def stones(inner: int, outer: int, length: int, colour: tuple[int, int, int]) -> Iterator[str]:
    count, start = round(math.tau * outer / length), random.uniform(0, 360)
    for a, b in pairwise(np.linspace(start, start + 360, count + 1)):
        outside = f"M{at(outer, a)}A{outer} {outer} 0 0 1 {at(outer, b)}"
        inside = f"L{at(inner, b)}A{inner} {inner} 0 0 0 {at(inner, a)}Z"
        yield f'<path d="{outside}{inside}" fill="{shade(colour, 0.1)}"/>'


def leaves(radius: int, count: int, size: int, colour: tuple[int, int, int]) -> Iterator[str]:
    for index in range(count):
        place = at(radius + random.uniform(-0.4, 0.4) * size, 360 * index / count)
        pose = f"translate({place}) rotate({random.randrange(360)})"
        scale = size * random.uniform(0.7, 1.2) / 20
        fill = shade(colour, 0.2)
        yield f'<use href="#bush" transform="{pose} scale({scale:.2f})" fill="{fill}"/>'


def floor() -> Iterator[str]:
    yield '<svg xmlns="http://www.w3.org/2000/svg" width="2040" height="2040"'
    yield 'viewBox="-850 -850 1700 1700">'
    lobes = "".join(f"A9 9 0 0 1 {at(18, angle)}" for angle in range(45, 361, 45))
    yield f'<defs><path id="bush" d="M18 0{lobes}"/><radialGradient id="night">'
    for offset, opacity in ((0.25, 0), (0.6, 0.3), (0.97, 1)):
        yield f'<stop offset="{offset}" stop-color="#080e14" stop-opacity="{opacity}"/>'
    yield '</radialGradient><radialGradient id="firelight">'
    for offset, opacity in ((0, 0.36), (0.35, 0.17), (0.7, 0.04), (1, 0)):
        yield f'<stop offset="{offset}" stop-color="#ff9f40" stop-opacity="{opacity}"/>'
    yield '</radialGradient></defs><circle r="840" fill="#10241f"/>'
    yield '<g stroke="#16212b" stroke-width="3" stroke-linejoin="round">'
    yield '<circle r="130" fill="#2c3c4a"/>'
    for inner, outer in pairwise([130, 185, 245, 305, 370, 435, 500]):
        yield from stones(inner, outer, 96, (44, 60, 74))
    yield from stones(500, 538, 62, (72, 90, 104))
    yield '</g><g fill="none" stroke="#e9b565" stroke-opacity=".3" stroke-width="2">'
    yield '<circle r="116"/><circle r="48"/>'
    yield '<circle r="106" stroke-dasharray="3 9" stroke-width="5"/>'
    star = "L".join(at(94 if step % 2 else 56, step * 22.5) for step in range(16))
    yield f'<path d="M{star}Z"/><circle r="488" stroke-opacity=".2"/></g>'
    for radius, count in ((245, 4), (370, 10), (435, 16), (498, 40)):
        for _ in range(count):
            blades = "l-7-10 8 5 1-12 5 11 7-7-3 13z"
            fill = shade((52, 104, 84), 0.2)
            yield f'<path d="M{at(radius, random.uniform(0, 360))}{blades}" fill="{fill}"/>'
    yield from leaves(566, 90, 30, (36, 86, 68))
    yield from leaves(630, 56, 54, (24, 64, 56))
    yield from leaves(735, 40, 80, (18, 48, 46))
    yield '<rect x="-850" y="-850" width="1700" height="1700" fill="url(#night)"/>'
    for x, y in BRAZIERS:
        yield f'<circle cx="{x:.0f}" cy="{y:.0f}" r="220" fill="url(#firelight)"/>'
    yield "</svg>"


def icon(mesh: Mesh) -> Image.Image:
    """Paint the triangles from back to front, large, and shrink the result to smooth it."""
    image = Image.new("RGBA", (640, 640))
    pen = ImageDraw.Draw(image)
    lamp = np.array([-0.45, 0.55, 0.7])
    for triangle in sorted(turned(mesh, rotation(x=18, y=24)), key=lambda t: t[:, 2].mean()):
        normal, colour = triangle[0, 3:6], triangle[0, 6:]
        if normal[2] > 0:
            lit = max(0, normal @ lamp)
            fill = np.clip(colour * (0.4 + 0.7 * lit) + 0.3 * lit**12, 0, 1) * 255
            corners = triangle[:, :2] * (300, -300) + 320
            pen.polygon(corners.ravel().tolist(), tuple(fill.astype(int)))
    return image.resize((128, 128), Image.Resampling.LANCZOS)


def pack_items() -> None:
    """Side by side, with a description in TexturePacker's format."""
    sheet, frames = Image.new("RGBA", (130 * len(MESHES), 130)), {}
    for place, (name, mesh) in enumerate(MESHES.items()):
        sheet.paste(icon(mesh), (130 * place + 1, 1))
        frames[name] = {"frame": {"x": 130 * place + 1, "y": 1, "w": 128, "h": 128}}
    sheet.save(FOLDER / "items.png", optimize=True)
    description = {"frames": frames, "meta": {"image": "items.png"}}
    (FOLDER / "items.json").write_text(json.dumps(description) + "\n")


if __name__ == "__main__":
    (FOLDER / "floor.svg").write_text("\n".join(floor()) + "\n")
    pack_items()
