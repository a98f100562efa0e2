"""Film the tutorial's menu being built in the editor. Needs Xvfb, xdotool and the dev extra.

With a folder as its argument, it also saves a picture of each step there.
"""

import io
import math
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from grove_ui import stock

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests"))

from building_the_inn import Hands, build, editing  # noqa: E402
from display import xvfb  # noqa: E402

ARROW = [(0, 0), (0, 17), (4, 13), (7, 20), (10, 19), (7, 12), (12, 12)]
STRIDE, LETTERS = 170, 10  # for each frame: pixels of the pointer's way, and letters typed
FRAME = 0.045


class FilmedHands(Hands):
    """The film's time is its own, so it comes out the same on a slow machine."""

    def __init__(self, program, window):
        super().__init__(program, window)
        self.frames, self.durations, self.caption = [], [], ""
        self.point = 680, 600
        self.font = ImageFont.truetype(stock.folder("themes") / "fonts/Inter.ttf", 20)

    def watch(self, seconds):
        self.program.ask("None")
        frame = self.window.picture()
        pen, (x, y) = ImageDraw.Draw(frame), self.point
        box = pen.textbbox((656, 590), self.caption, self.font, "mm")
        pen.rounded_rectangle((box[0] - 16, 572, box[2] + 16, 608), 18, "#eceef3")
        pen.text((656, 590), self.caption, "#111318", self.font, "mm")
        pen.polygon([(x + dx, y + dy) for dx, dy in ARROW], "white", "black")
        self.frames.append(frame)
        self.durations.append(round(1000 * seconds))

    def say(self, caption):
        self.caption = caption
        self.watch(0.6)

    def go(self, point):
        (x, y), steps = self.point, 1 + round(math.dist(self.point, point) / STRIDE)
        for step in range(1, steps + 1):
            share = (1 - math.cos(math.pi * step / steps)) / 2
            super().go((x + (point[0] - x) * share, y + (point[1] - y) * share))
            self.watch(FRAME)

    def write(self, text):
        for start in range(0, len(text), LETTERS):
            super().write(text[start : start + LETTERS])
            self.watch(FRAME * 1.5)


def save(frames, durations, path):
    """One palette, and no key frame after the first, make it a tenth of the size."""
    samples = frames[:: len(frames) // 12]
    sheet = Image.new("RGB", (frames[0].width, frames[0].height * len(samples)))
    for number, frame in enumerate(samples):
        sheet.paste(frame, (0, number * frame.height))
    palette = sheet.quantize(192, Image.Quantize.MAXCOVERAGE, kmeans=4)
    commonest = sorted(sheet.getcolors(1 << 24), reverse=True)[:64]  # the flat areas stay true
    exact = [channel for _, colour in commonest for channel in colour]
    palette.putpalette(exact + palette.getpalette()[: 3 * 192])
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    options = {"lossless": True, "method": 4, "kmin": len(frames), "kmax": len(frames) + 1}
    film = io.BytesIO()  # encoding takes a while, and the old film should last until it is done
    first.save(film, "webp", save_all=True, append_images=rest, duration=durations, **options)
    path.write_bytes(film.getvalue())


def main():
    with tempfile.TemporaryDirectory() as scratch, xvfb() as display:
        file = Path(scratch, "inn.yaml")
        with editing(display, file, FilmedHands) as hands:
            hands.program.until(
                "all(each.picture is not None for each in see.panel.state.entries[:9])"
            )
            build(hands)
        print(file.read_text())
    save(hands.frames, hands.durations, ROOT / "docs/images/editor.webp")
    for folder in sys.argv[1:]:
        steps = (
            frame for frame, ms in zip(hands.frames, hands.durations, strict=True) if ms >= 300
        )
        for number, frame in enumerate(steps):
            frame.save(Path(folder, f"{number:02}.png"))


if __name__ == "__main__":
    main()
