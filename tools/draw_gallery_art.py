"""Draws the gallery's art into layouts/gallery/art/. Run it after changing a shape or a colour."""

import math
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw

FOLDER = Path(__file__).resolve().parent.parent / "layouts" / "gallery" / "art"
WIDTH, HEIGHT = 1200, 280

# From the furthest: the colour, the ground's level and swell, and the trees' number and height.
RIDGES = (
    ("#7b5aa6", 172, 30, 0, 0),
    ("#54468f", 196, 20, 46, 20),
    ("#33326f", 222, 16, 34, 38),
    ("#1c204c", 250, 11, 20, 66),
    ("#10142f", 274, 6, 7, 130),
)


def svg(width: int, height: int, *shapes: str) -> str:
    head = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">'
    return "\n".join([head, *shapes, "</svg>\n"])


def polygon(points: list[tuple[float, float]], fill: str) -> str:
    return f'<polygon fill="{fill}" points="{" ".join(f"{x:.0f},{y:.0f}" for x, y in points)}"/>'


def gradient(kind: str, name: str, place: str, *colours: str) -> str:
    shares = (index / (len(colours) - 1) for index in range(len(colours)))
    stops = (
        f'<stop offset="{at:.2f}" stop-color="{c}"/>' for at, c in zip(shares, colours, strict=True)
    )
    return f'<{kind}Gradient id="{name}" {place}>{"".join(stops)}</{kind}Gradient>'


def fir(x: float, ground: float, height: float, fill: str) -> str:
    side = [
        (0.13, 0.68),
        (0.06, 0.68),
        (0.2, 0.4),
        (0.1, 0.4),
        (0.27, 0.12),
        (0.03, 0.12),
        (0.03, -0.1),
    ]
    outline = [(0.0, 1.0), *side, *((-across, up) for across, up in reversed(side))]
    return polygon([(x + across * height, ground - up * height) for across, up in outline], fill)


def valley() -> str:
    random = Random(7)
    shapes = [
        gradient("linear", "sky", 'x2="0.12" y2="1"', "#141a45", "#3b3480", "#b2609a", "#ffb37e"),
        gradient("radial", "glow", "", "#ffe3b0a0", "#ffc89a30", "#ffc89a00"),
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="url(#sky)"/>',
    ]
    for _ in range(60):
        x, y, size = random.uniform(0, WIDTH), random.uniform(0, 110), random.uniform(0.5, 1.2)
        shapes.append(f'<circle cx="{x:.0f}" cy="{y:.0f}" r="{size:.1f}" fill="#ffffffa0"/>')
    shapes.append('<circle cx="860" cy="138" r="170" fill="url(#glow)"/>')
    shapes.append('<circle cx="860" cy="138" r="46" fill="#ffeccb"/>')
    for fill, level, swell, count, tall in RIDGES:
        phase = random.uniform(0, math.tau)
        ground = [
            level + swell * (math.sin(x / 130 + phase) + math.sin(x / 53 + 2 * phase) / 3) * 0.75
            for x in range(WIDTH + 1)
        ]
        line = [(float(x), ground[x]) for x in range(0, WIDTH + 1, 12)]
        shapes.append(polygon([*line, (WIDTH, HEIGHT), (0, HEIGHT)], fill))
        for _ in range(count):  # tall trees keep to the right, clear of the headline
            x = random.randint(min(960, tall * 9), WIDTH)
            shapes.append(fir(x, ground[x], tall * random.uniform(0.7, 1.25), fill))
    return svg(WIDTH, HEIGHT, *shapes)


def logo() -> str:
    return svg(
        128,
        128,
        gradient("linear", "leaf", 'x2="1" y2="1"', "#3dd6a0", "#4a66e8"),
        '<rect width="128" height="128" rx="32" fill="url(#leaf)"/>',
        fir(84, 98, 56, "#ffffff90"),
        fir(54, 98, 78, "#ffffff"),
    )


def fox() -> str:
    def both(fill: str, *half: tuple[float, float]) -> str:
        return polygon([*half], fill) + polygon([(128 - x, y) for x, y in half], fill)

    return svg(
        128,
        128,
        gradient("linear", "dusk", 'x2="0" y2="1"', "#33326f", "#b2609a"),
        '<rect width="128" height="128" fill="url(#dusk)"/>',
        polygon([(44, 92), (84, 92), (104, 128), (24, 128)], "#1f7a66"),
        both("#d9632b", (26, 18), (56, 42), (26, 64)),
        both("#4a2130", (32, 31), (46, 43), (32, 53)),
        polygon(
            [(46, 38), (82, 38), (102, 54), (110, 76), (64, 106), (18, 76), (26, 54)], "#f28a3c"
        ),
        both("#fff3e2", (18, 76), (42, 72), (56, 84), (64, 106)),
        both("#2a1420", (41, 62), (53, 66), (52, 71), (44, 69)),
        polygon([(57, 96), (71, 96), (64, 106)], "#2a1420"),
    )


def frame() -> Image.Image:
    """A gilt frame at two pixels to a logical one, drawn large and shrunk for smooth edges."""
    picture = Image.new("RGBA", (384, 384))
    draw = ImageDraw.Draw(picture)
    rings = ((16, "#2b1a0c"), (22, "#e9bd62"), (36, "#8a5a22"), (44, "#221a33"))
    for inset, fill in rings:
        draw.rounded_rectangle((inset, inset, 383 - inset, 383 - inset), 56 - inset, fill)
    for x in (44, 339):
        for y in (44, 339):
            for reach, fill in ((44, "#2b1a0c"), (36, "#f6d98c"), (18, "#d6405c")):
                draw.regular_polygon((x, y, reach), 4, 45, fill)
    return picture.resize((96, 96), Image.Resampling.LANCZOS)


def coin() -> Image.Image:
    """Eight frames of a spinning coin, 16 pixels each."""
    sheet = Image.new("RGBA", (128, 16))
    draw = ImageDraw.Draw(sheet)
    for index in range(8):
        left, half = index * 16, max(1, round(6 * abs(math.cos(index * math.pi / 8))))
        draw.ellipse((left + 7 - half, 1, left + 8 + half, 14), "#f2b63c", "#7a4a12")
        if half > 2:
            draw.ellipse((left + 9 - half, 3, left + 6 + half, 12), "#ffd76e")
            draw.rectangle((left + 7, 5, left + 8, 10), "#c98820")
    return sheet


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    for draw in (valley, logo, fox):
        (FOLDER / f"{draw.__name__}.svg").write_text(draw(), encoding="utf-8")
    for paint in (frame, coin):
        paint().save(FOLDER / f"{paint.__name__}.png", optimize=True)


if __name__ == "__main__":
    main()
