"""The `image` widget."""

from __future__ import annotations

import math
import os
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar
from weakref import WeakSet, WeakValueDictionary

from grove_ui.bindings import IDENTITY
from grove_ui.bounded import BoundedDict
from grove_ui.core.prop import Prop
from grove_ui.core.widget import Widget
from grove_ui.primitives.text_block import content_size
from grove_ui.scene import boxes, images
from grove_ui.scene.atlas import HostTexture
from grove_ui.scene.live_pictures import LiveBitmap
from grove_ui.scene.picture_cache import PictureFile
from grove_ui.scene.pictures import Picture
from grove_ui.scene.pixels import Region
from grove_ui.scene.scene import QUAD
from grove_ui.scene.store import SWEEPS, pack_color
from grove_ui.style import kinds
from grove_ui.style.backgrounds import CURRENT_COLOR, to_paint
from grove_ui.style.kinds import BOOLEAN, COLOR, IMAGE, Kind, optional, refusal, to_number, within
from grove_ui.style.properties import expand
from grove_ui.style.types import WHITE, File

if TYPE_CHECKING:
    from grove_ui.core.tree import Tree

UNTINTED = pack_color(WHITE)
_MOST_SHARED = 4096
_MOST_FRAMES = 4096  # along one side of a sheet


def _region(raw: Any, folder: str) -> Region:
    if isinstance(raw, str | Mapping) or not hasattr(raw, "__len__") or len(raw) != 4:
        raise refusal("[x, y, width, height]", raw)
    x, y, width, height = (within(to_number(number), 0, None) for number in raw)
    return x, y, width, height


def _frames(raw: Any, folder: str) -> tuple[int, int]:
    counts = raw if isinstance(raw, list | tuple) else (raw, 1)
    if len(counts) != 2:
        raise refusal("a number of columns, or [columns, rows]", raw)
    return _COUNT.parse(counts[0], folder), _COUNT.parse(counts[1], folder)


def _tint(raw: Any, folder: str) -> Any:
    return raw if isinstance(raw, str) and raw.startswith("$") else to_paint(raw)


def _numbers(item: Kind, count: int) -> kinds.Schema:
    return {"type": "array", "items": item.schema, "minItems": count, "maxItems": count}


_COUNT = kinds.integer(1, _MOST_FRAMES)
_TINT = Kind("color", _tint, COLOR.schema)
_REGION = Kind("[x, y, width, height]", _region, _numbers(kinds.number(0), 4))
_FRAMES = Kind(
    "columns | [columns, rows]", _frames, {"anyOf": [_COUNT.schema, _numbers(_COUNT, 2)]}
)


def pixel_size(widget: Widget) -> tuple[int, int]:
    """The size inside a widget's border and padding, in device pixels."""
    width, height = content_size(widget)
    return round(width * widget.tree.scale), round(height * widget.tree.scale)


class _Shown:
    """A picture or a part of one. To layout it is content with a size and proportions."""

    def __init__(self, picture: Picture, region: Region | None) -> None:
        if region:
            images.check_region(picture, region)
        self.picture, self.region = picture, region
        self.size = width, height = region[2:] if region else picture.size
        self.min_width = self.max_width = float(width)
        self.baseline = float(height)
        self.ratio = width / height
        self.is_live = isinstance(picture, LiveBitmap)
        self.takes_color = isinstance(picture, PictureFile) and picture.takes_color
        self.plain_quad = b""  # with every other prop and style at its default
        self.generation = -1  # of the store, when that was made

    def height_at(self, width: float) -> float:
        return width / self.ratio


class _Library:
    """What the images of one UI share, so that each file is looked for once."""

    def __init__(self, tree: Tree) -> None:
        self.cascade: object = None  # a new one comes with each reload and rescale
        self.shown: dict[File, _Shown] = BoundedDict(_MOST_SHARED)
        self._tree = tree
        self._live: WeakValueDictionary[int, LiveBitmap] = WeakValueDictionary()  # by source
        self._themed: WeakSet[UIImage] = WeakSet()
        self._tokens = tree.tokens
        self._users: dict[LiveBitmap, set[UIImage]] = {}

    def find(self, source: Any) -> _Shown:
        tree = self._tree
        if type(source) is not File:
            if isinstance(source, HostTexture):
                return _Shown(source, None)
            live = self._live.get(id(source))
            if live is None:
                live = self._live[id(source)] = LiveBitmap(source)
            return _Shown(live, None)
        if self.cascade is not tree.cascade:
            self.cascade = tree.cascade
            self.shown.clear()
        shown = self.shown.get(source)
        if shown is None:
            picture = tree.resources.pictures.load(source, tree.assets)
            shown = self.shown[source] = _Shown(picture, None)
        return shown

    def follow(self, image: UIImage, old: Picture | None, new: Picture | None) -> None:
        """Look for changes in place only while some image shows the source."""
        if isinstance(old, LiveBitmap):
            self._users[old].discard(image)
            if not self._users[old]:
                del self._users[old]
        if isinstance(new, LiveBitmap):
            self._users.setdefault(new, set()).add(image)
        (self._tree.pollers.add if self._users else self._tree.pollers.discard)(self._poll)

    def follow_tokens(self, image: UIImage) -> None:
        """Have an image painted again when the theme changes, which need not restyle it."""
        if not self._themed:
            self._tokens = self._tree.tokens
        self._themed.add(image)
        self._tree.pollers.add(self._check_tokens)

    def _check_tokens(self) -> None:
        if self._tokens is not self._tree.tokens:
            self._tokens = self._tree.tokens
            for image in self._themed:
                if image.is_mounted:
                    image.request_paint()

    def _poll(self) -> None:
        for live in self._users:
            self.check(live)

    def check(self, live: LiveBitmap, thoroughly: bool = False) -> None:
        try:
            if not live.differs(thoroughly):
                return
            moved = live.catch_up()
        except ValueError:  # a closed Pillow image: what it last held stays
            return
        self._tree.scene.touch()
        for image in self._users[live] if moved else ():
            image.request_refresh()


class _SourceProp(Prop):
    """A file reads back as its path."""

    def __get__(self, widget: Widget | None, owner: type | None = None) -> Any:
        source = super().__get__(widget, owner)
        if widget is None or not isinstance(source, File):
            return source
        folder = "" if source.folder == widget.base_folder else source.folder
        return os.path.join(folder, source.name)  # noqa: PTH118


class UIImage(Widget):
    """A picture, a part of one, or a sheet of frames. It keeps its size and proportions."""

    type = "image"
    events = ("finish",)
    aria_role = "image"
    layout_defaults: ClassVar[Mapping[str, Any]] = {"flex_shrink": 0.0}

    src = _SourceProp(
        IMAGE, None, "A file, a Pillow image, a NumPy array or a HostTexture.", IDENTITY
    )
    object_fit = Prop(kinds.choice(*images.FITS), "contain", "How the picture fills the box.")
    tint = Prop(_TINT, WHITE, "A colour, `$token` or `currentcolor` that multiplies the picture.")
    region = Prop(optional(_REGION), None, "The part of the picture to use, in its own pixels.")
    frames = Prop(optional(_FRAMES), None, "Cuts the picture, or the region, into equal frames.")
    frame = Prop(kinds.INTEGER, 0, "The frame to show or start from, counted along the rows.")
    frame_count = Prop(optional(kinds.integer(1)), None, "How many are used, if not all.")
    fps = Prop(kinds.number(0, 1000), 0, "Frames a second; 0 holds `frame`.")
    loop = Prop(BOOLEAN, True, "False stops on the last frame, and then sends `finish`.")
    progress = Prop(
        optional(kinds.NUMBER), None, "Shows this share, 0 to 1, of a sweep from the top."
    )
    clockwise = Prop(BOOLEAN, True, "The direction of that sweep. A cooldown's shade wants false.")

    _shown: _Shown | None = None
    _is_broken = False
    _started: float | None = None  # when its frames began to play
    _cancel_step: Callable[[], None] | None = None

    def _prop(self, name: str) -> Any:
        """Its own value, which a component's prop of the same name would hide."""
        return self.own_props.get(name, getattr(UIImage, name).default)

    def restyled(self) -> None:
        self.tree.to_refresh[self] = None

    def changed(self, name: str) -> None:
        if name in _TIMING:
            self._started = None
        if name == "src" and self._shown and isinstance(self._shown.picture, LiveBitmap):
            self.tree.service(_Library).check(self._shown.picture, thoroughly=True)
        self.tree.to_refresh[self] = None

    def unmounted(self) -> None:
        if self._started is not None or self._cancel_step:
            self._stop()
            self._started = None
        if self._shown and self._shown.is_live:
            self.tree.service(_Library).follow(self, self._shown.picture, None)
        self._shown = None

    def refresh(self) -> None:
        tree, props, old = self.tree, self.own_props, self._shown
        library, source = tree.service(_Library), props.get("src")
        if self._cancel_step:
            self._stop()
        try:
            new = None if source is None else library.find(source)
            if new and ("region" in props or "frames" in props):
                new = self._part_of(new.picture)
        except ValueError as error:
            new, self._is_broken = None, True
            tree.problems.report(self, "src", str(error))
        else:
            if self._is_broken:
                self._is_broken = False
                tree.problems.report(self, "src", None)
        tree.to_paint[self] = None
        if new is old:
            return
        self._shown = new
        if (old and old.is_live) or (new and new.is_live):
            library.follow(self, old.picture if old else None, new.picture if new else None)
        if not (old and new and old.size == new.size):
            tree.layout.set_content(self.layout_node, new)

    def _part_of(self, picture: Picture) -> _Shown:
        region = self._prop("region")
        if frames := self._prop("frames"):
            columns, rows = frames
            index = self._play(min(self._prop("frame_count") or columns * rows, columns * rows))
            region = images.cell(region or (0, 0, *picture.size), columns, rows, index)
        return _Shown(picture, region)

    def _play(self, count: int) -> int:
        """The frame that is due. A timer brings the next, so the UI can sleep in between."""
        index: int = self._prop("frame") % count
        fps = self._prop("fps")
        if not fps:
            return index
        if self._started is None:
            self._started = self.tree.time
        if self._started == -math.inf:
            return count - 1
        played = (self.tree.time - self._started) * fps + 1e-6
        index += int(played)
        if index >= count and not self._prop("loop"):
            self._started = -math.inf
            self._cancel_step = self.tree.after(0, lambda: self.emit("finish"))
            return count - 1
        self._cancel_step = self.tree.after((1 - played % 1) / fps, self.request_refresh)
        return index % count

    def _stop(self) -> None:
        if self._cancel_step:
            self._cancel_step()
            self._cancel_step = None

    def content_quads(self) -> bytes:
        shown, values, store = self._shown, self.computed, self.tree.scene.store
        is_plain = _LOOKS.isdisjoint(self.own_props) and "image_rendering" not in values
        if is_plain and shown and shown.generation == store.generation:
            return shown.plain_quad
        progress = self._prop("progress")
        features = boxes.sampling_of(values) | (0 if progress is None else SWEEPS)
        if shown:
            look, color = images.Fitted(self._prop("object_fit"), features), values.get("color")
            record = images.record(store, shown.picture, shown.region, look, color or WHITE)
        elif progress is None:
            return b""
        else:
            record = images.Fitted("fill", features).record(store, store.white, (1, 1))
        hidden = 0.0 if progress is None else 1.0 - min(max(progress, 0.0), 1.0)
        quad = QUAD.pack(hidden, 1 if self._prop("clockwise") else -1, record, self._packed_tint())
        if is_plain and shown and not shown.takes_color:
            shown.plain_quad, shown.generation = quad, store.generation
        return quad

    def _packed_tint(self) -> int:
        tint = self._prop("tint")
        if isinstance(tint, str):
            self.tree.service(_Library).follow_tokens(self)
            ((_, tint),) = expand("background_color", tint, self.tree.tokens)
        return 0 if tint is CURRENT_COLOR else pack_color(tint)


_TIMING = frozenset(("src", "region", "frames", "frame", "frame_count", "fps", "loop"))
_LOOKS = frozenset(("object_fit", "tint", "progress"))
