"""The JSON that Aseprite and TexturePacker write beside a sheet, as a hash or as an array.

An entry is checked when it is first named, so a large sheet opens quickly, and a mistake in one
entry leaves the others usable.
"""

import math
import posixpath
import re
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from grove_ui.document.assets import Assets
from grove_ui.document.reading import read
from grove_ui.errors import LayoutError, Position, suggest
from grove_ui.scene.atlas import Pixels
from grove_ui.scene.pixels import check_size
from grove_ui.scene.reels import MOST_FRAMES, Timeline, check_frames

_DIRECTIONS = ("forward", "reverse", "pingpong", "pingpong_reverse")
_USUAL_DURATION = 100  # milliseconds; TexturePacker gives none
_LARGEST_NUMBER = 10**6
_MOST_LISTED = 12
_NUMBERED = r"(.{0,999}?)(?<![0-9])([0-9]{1,9})(\.[a-z]+)?"  # a frame's name, as Aseprite's are
_NOUNS: dict[type, str] = {dict: "a mapping", list: "a list", str: "text"}

Box = tuple[int, ...]  # x, y, width, height
Margins = tuple[float, float, float, float]  # top, right, bottom, left


class Cutout(NamedTuple):
    """The pixels of one frame in a sheet, and their place in the sprite."""

    image: str  # the canonical path
    box: Box  # in the image, as they lie there
    is_rotated: bool  # a quarter turn clockwise
    x: int
    y: int
    entry: dict[str, Any]

    def moved(self, x: int, y: int) -> "Cutout":
        return self._replace(x=self.x + x, y=self.y + y)

    def drawn(self, image: Pixels, size: tuple[int, int]) -> Pixels:
        """Upright, with the transparent margin that was trimmed off."""
        left, top, width, height = self.box
        part = np.rot90(image[top : top + height, left : left + width], self.is_rotated)
        part = part[max(0, -self.y) :, max(0, -self.x) :]
        pixels = np.zeros((size[1], size[0], 4), np.uint8)
        room = pixels[max(0, self.y) :, max(0, self.x) :][: len(part), : part.shape[1]]
        room[:] = part[: len(room), : room.shape[1]]
        return pixels


class Sprite(NamedTuple):
    size: tuple[int, int]
    cutouts: list[Cutout]
    timeline: Timeline
    slices: Margins | None = None
    pivot: tuple[float, float] | None = None


class SpriteSheet:
    """Raises ValueError, which says where in the file the mistake is."""

    def __init__(self, path: str, assets: Assets) -> None:
        self._assets = assets
        self._found: set[str] = set()  # the images that exist
        try:
            self._source = source = read(path, assets)
        except LayoutError as error:
            raise ValueError(str(error.diagnostics[0]).partition("\n")[0]) from None
        self.nbytes = 8 * len(source.content)
        data = source.data
        if not (isinstance(data, dict) and data.keys() & {"frames", "textures"}):
            advice = "export one from Aseprite or TexturePacker, as a JSON hash or array"
            raise _refusal(source.position(), f"this is not a sprite sheet: {advice}")
        meta = self._get(data, "meta", dict, {})
        self._frames: list[tuple[dict[str, Any], dict[str, Any]]] = []  # with what names its image
        self._is_aseprites, self._is_shuffled = "aseprite" in str(meta.get("app")), False
        self._has_other_packs = bool(meta.get("related_multi_packs"))
        frames: dict[str, int] = {}
        for page in [data] if "frames" in data else self._mappings(data, "textures"):
            listed = page.get("frames")
            is_hash = isinstance(listed, dict)
            for key in self._in_order(listed) if is_hash else self._keys(page, "frames"):
                entry = self._get(listed, key, dict)
                name = key if isinstance(key, str) else self._get(entry, "filename", str, "")
                frames.setdefault(name, len(self._frames))
                self._frames.append((entry, meta if page is data else page))
        if not self._frames:
            raise _refusal(source.position(data, "frames"), "the sheet has no frames")
        self._indices = frames
        self._stems = {_stem(name): index for name, index in reversed(frames.items())}
        self._animations: dict[str, Any] = self._get(data, "animations", dict, {})
        self._tags, self._slices = (
            {self._get(each, "name", str): each for each in reversed(self._mappings(meta, key))}
            for key in ("frameTags", "slices")
        )

    def _in_order(self, frames: Any) -> list[str]:
        """Aseprite's tags count along its hash, which a formatter may have sorted."""
        first = next(iter(frames.values()), None)
        is_aseprites = self._is_aseprites and isinstance(first, dict)
        if not is_aseprites or next(iter(first or ()), "frame") == "frame":  # as it writes them
            return list(frames)
        numbered = [re.fullmatch(_NUMBERED, name) for name in frames]
        self._is_shuffled = len(frames) > 1 and (
            not all(numbered) or len({each[1] for each in numbered if each}) > 1
        )
        if self._is_shuffled or len(frames) == 1:
            return list(frames)
        return [each[0] for each in sorted(filter(None, numbered), key=lambda each: int(each[2]))]

    def sprite(self, name: str) -> Sprite:
        """A frame, a tag or a slice. With no name, all of the frames in turn."""
        if not name:
            return self._sequence(list(range(len(self._frames))), self._source.data)
        if name in self._tags:
            return self._tag(self._tags[name])
        if name in self._animations:
            names = self._animations[name]
            order = [self._index(names, key) for key in self._keys(self._animations, name)]
            return self._sequence(order, names)
        if name in self._slices:
            return self._slice(self._slices[name])
        if (index := self._indices.get(name, self._stems.get(name))) is not None:
            return self._frame(index)
        names = [*reversed(self._tags), *self._animations, *reversed(self._slices)]
        names = [*dict.fromkeys(filter(None, [*names, *map(_stem, self._indices)]))]
        listed = ", ".join(f"'{each[:60]}'" for each in names[:_MOST_LISTED]) or "no names"
        more = f" and {len(names) - _MOST_LISTED:,} more" * (len(names) > _MOST_LISTED)
        raise ValueError(
            f"'{self._source.name}' has no frame, tag or slice '{name[:60]}'; it has {listed}{more}"
            f"{self._advice(_stem(name), names)}"
        )

    def check_inside(self, cutout: Cutout, size: tuple[float, float]) -> None:
        x, y, width, height = cutout.box
        if x + width > size[0] or y + height > size[1]:
            message = f"this frame is not inside '{cutout.image}', which is {size[0]:g}x{size[1]:g}"
            raise self._mistake(cutout.entry, "frame", f"{message}; export the two together again")

    def _frame(self, index: int) -> Sprite:
        entry, page = self._frames[index]
        x, y, width, height = self._numbers(entry, "frame", "xywh")
        left = top = 0
        if "spriteSourceSize" in entry:
            kept = self._numbers(entry, "spriteSourceSize", "xywh", -_LARGEST_NUMBER)
            # Aseprite's inner padding is part of the frame, but not of the sprite.
            padding = max(0, min(width - kept[2], height - kept[3]) // 2)
            left, top = kept[0] - padding, kept[1] - padding
        size = self._size(entry, "sourceSize" if "sourceSize" in entry else "frame")
        is_rotated = bool(entry.get("rotated"))
        box = (x, y, height, width) if is_rotated else (x, y, width, height)
        cutout = Cutout(self._image(page), box, is_rotated, left, top, entry)
        slices = None
        if "scale9Borders" in entry:
            slices = self._margins(entry, "scale9Borders", size)
        elif "borders" in entry:
            sides = self._numbers(entry, "borders", ("top", "right", "bottom", "left"))
            slices = sides[0], sides[1], sides[2], sides[3]
        duration = self._whole(entry, "duration", 0, _USUAL_DURATION) or _USUAL_DURATION
        return Sprite(size, [cutout], Timeline((duration,)), slices)

    def _sequence(self, order: list[int], where: Any, steps: float = math.inf) -> Sprite:
        """Frames of different sizes are centred in the largest."""
        if not 0 < len(order) <= MOST_FRAMES:
            raise self._mistake(where, None, f"an animation has from 1 to {MOST_FRAMES:,} frames")
        frames = [self._frame(index) for index in order]
        width, height = (max(frame.size[axis] for frame in frames) for axis in (0, 1))
        try:
            check_frames(len(frames), (width, height))
        except ValueError as error:
            raise self._mistake(where, None, str(error)) from None
        cutouts = [
            f.cutouts[0].moved((width - f.size[0]) // 2, (height - f.size[1]) // 2) for f in frames
        ]
        ends = tuple(accumulate(frame.timeline.ends[0] for frame in frames))
        return Sprite((width, height), cutouts, Timeline(ends, steps=steps), frames[0].slices)

    def _tag(self, tag: dict[str, Any]) -> Sprite:
        direction = self._get(tag, "direction", str, "forward")
        if direction not in _DIRECTIONS:
            raise self._mistake(tag, "direction", f"expected one of {', '.join(_DIRECTIONS)}")
        order = self._tagged(tag)[:: -1 if direction.endswith("reverse") else 1]
        repeats = self._whole(tag, "repeat", 0, 0)
        steps = repeats * len(order)
        if direction.startswith("pingpong"):  # each way is one repeat, and a turn is shown once
            order, steps = order + order[-2:0:-1], steps - repeats + 1
        return self._sequence(order, tag, steps if repeats else math.inf)

    def _tagged(self, tag: dict[str, Any]) -> list[int]:
        """In a sheet of several sprites or layers, Aseprite's tags count within each."""
        first, last = self._whole(tag, "from"), self._whole(tag, "to")
        runs = self._runs if self._is_aseprites else {}
        ending = re.compile(rf"(?<![^\W_]){re.escape(tag['name'][:999])}[\W_]*$")
        named = [run for start, run in runs.items() if ending.search(start)]
        if len(named) == 1 and len(named[0]) == last - first + 1:
            return named[0]
        if len(runs) > 1 and not self._is_shuffled and self._tags_fit_a_run:
            advice = 'export each alone, or with "{tag} {frame}" at the end of the item filename'
            raise self._mistake(tag, None, f"several sprites or layers may have this tag: {advice}")
        return list(range(self._frame_number(tag, "from"), self._frame_number(tag, "to") + 1))

    @cached_property
    def _runs(self) -> dict[str, list[int]]:
        """The frames whose names differ only in their number, by the start of that name."""
        found = (re.fullmatch(_NUMBERED, name) for name in self._indices)
        runs: dict[str, list[int]] = {}
        for each in sorted(filter(None, found), key=lambda each: int(each[2])):
            runs.setdefault(each[1], []).append(self._indices[each[0]])
        return runs

    @cached_property
    def _tags_fit_a_run(self) -> bool:
        """If not, they must count along the whole sheet."""
        longest = max(map(len, self._runs.values()))
        return all(self._whole(tag, "to") < longest for tag in self._tags.values())

    def _slice(self, entry: dict[str, Any]) -> Sprite:
        """As it is at its first key. Its bounds are in the sprite, not in the sheet."""
        if not (keys := self._mappings(entry, "keys")):
            raise self._mistake(entry, None, "this slice has no keys")
        key = keys[0]
        frame, size = self._frame(self._frame_number(key, "frame")), self._size(key, "bounds")
        x, y = self._numbers(key, "bounds", "xy", -_LARGEST_NUMBER)
        slices = self._margins(key, "center", size) if "center" in key else None
        pivot: Any = self._numbers(key, "pivot", "xy", -_LARGEST_NUMBER) if "pivot" in key else None
        return Sprite(size, [frame.cutouts[0].moved(-x, -y)], frame.timeline, slices, pivot)

    def _image(self, page: dict[str, Any]) -> str:
        """Aseprite leaves the name out when it writes the data alone."""
        usual = posixpath.basename(self._source.path.replace("\\", "/"))[:-4] + "png"
        try:
            path = self._assets.resolve(self._get(page, "image", str, usual), self._source.folder)
            if path not in self._found:
                self._assets.stamp(path)  # so that its arrival is noticed
                self._assets.fetch(path, 0)
                self._found.add(path)
        except ValueError as error:
            raise self._mistake(page, "image", str(error)) from None
        return path

    # Checked values.

    def _get(self, container: Any, key: str | int, kind: type, default: Any = None) -> Any:
        value = container[key] if isinstance(key, int) else container.get(key)
        value = default if value is None else value
        if not isinstance(value, kind):
            what = "each entry" if isinstance(key, int) else f"'{key[:60]}'"
            raise self._mistake(container, key, f"{what} must be {_NOUNS[kind]}")
        return value

    def _keys(self, container: Any, key: str) -> range:
        return range(len(self._get(container, key, list, [])))

    def _mappings(self, container: Any, key: str) -> list[dict[str, Any]]:
        return [self._get(container[key], index, dict) for index in self._keys(container, key)]

    def _whole(self, entry: Any, key: str, least: int = 0, default: int | None = None) -> int:
        value = entry.get(key, default)
        if isinstance(value, str) and value.isdecimal() and len(value) < 9:  # as `repeat` is
            value = int(value)
        if type(value) not in (int, float) or not least <= value <= _LARGEST_NUMBER:
            wanted = f"a number from {least:,} to {_LARGEST_NUMBER:,}"
            raise self._mistake(entry, key, f"'{key}' must be {wanted}")
        return int(round(value))  # noqa: RUF046

    def _numbers(self, entry: Any, key: str, names: Any, least: int = 0) -> Box:
        return tuple(self._whole(self._get(entry, key, dict), name, least) for name in names)

    def _size(self, entry: Any, key: str) -> tuple[int, int]:
        width, height = self._numbers(entry, key, "wh")
        try:
            check_size(width, height)
        except ValueError as error:
            raise self._mistake(entry, key, str(error)) from None
        return width, height

    def _margins(self, entry: Any, key: str, size: tuple[int, int]) -> Margins:
        x, y, width, height = self._numbers(entry, key, "xywh")
        if x + width > size[0] or y + height > size[1]:
            raise self._mistake(entry, key, f"the centre is not inside its {size[0]}x{size[1]}")
        return y, size[0] - x - width, size[1] - y - height, x

    def _frame_number(self, entry: Any, key: str) -> int:
        if self._is_shuffled:
            message = (
                "the file's keys have been put in another order, so its frames have no numbers"
            )
            raise self._mistake(entry, key, f"{message}; export it again, as an array")
        if (number := self._whole(entry, key)) >= len(self._frames):
            message = f"there is no frame {number}: the last is {len(self._frames) - 1}"
            raise self._mistake(entry, key, f"{message}; export all frames, empty ones too")
        return number

    def _index(self, names: list[Any], key: int) -> int:
        if (name := self._get(names, key, str)) not in self._indices:
            advice = self._advice(name, list(self._indices))
            raise self._mistake(names, key, f"there is no frame '{name[:60]}'{advice}")
        return self._indices[name]

    def _advice(self, missing: str, names: list[str]) -> str:
        if self._has_other_packs:
            return "; its `related_multi_packs` are not read, so export for Phaser, as one file"
        return suggest(missing, names[:2000])

    def _mistake(self, container: Any, key: Any, message: str) -> ValueError:
        return _refusal(self._source.position(container, key), message)


def _refusal(at: Position, message: str) -> ValueError:
    return ValueError(f"{at.path}:{at.line}:{at.column}: {message}")


def _stem(name: str) -> str:
    """Without the extension of the file that was packed."""
    stem, suffix = posixpath.splitext(name)
    return stem if suffix[1:].isalpha() else name
