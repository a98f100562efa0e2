"""Measures and draws an `image` widget."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any
from weakref import WeakSet, WeakValueDictionary

from grove_ui.bindings.values import unwrap
from grove_ui.bounded import BoundedDict
from grove_ui.core.event import emit
from grove_ui.core.picture_service import TreePictures
from grove_ui.core.tree import Element
from grove_ui.primitives.text_block import content_size
from grove_ui.scene import boxes, images
from grove_ui.scene.atlas import HostTexture
from grove_ui.scene.live_pictures import LiveBitmap
from grove_ui.scene.picture_cache import PictureFile
from grove_ui.scene.pictures import Picture
from grove_ui.scene.pixels import Region
from grove_ui.scene.reels import Timeline
from grove_ui.scene.scene import QUAD
from grove_ui.scene.store import SWEEPS, pack_color
from grove_ui.style.backgrounds import CURRENT_COLOR
from grove_ui.style.properties import expand
from grove_ui.style.types import WHITE, File

if TYPE_CHECKING:
    from grove_ui.core.tree import Tree

UNTINTED = pack_color(WHITE)
_MOST_SHARED = 4096
RIGID = {"flex_shrink": 0.0}


def pixel_size(element: Element) -> tuple[int, int]:
    """The size inside a widget's border and padding, in device pixels."""
    width, height = content_size(element)
    return round(width * element.tree.scale), round(height * element.tree.scale)


class _Shown:
    """A picture or a part of one. To layout it is content with a size and proportions."""

    def __init__(self, picture: Picture, region: Region | None, frame: int = 0) -> None:
        if region:
            images.check_region(picture, region)
        self.picture, self.region, self.frame = picture, region, frame
        self.reel = (
            picture.reel if isinstance(picture, PictureFile) and picture.is_animated else None
        )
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
        self._themed: WeakSet[ImageElement] = WeakSet()
        self._users: dict[LiveBitmap, set[ImageElement]] = {}

    def find(self, source: Any) -> _Shown:
        tree = self._tree
        if type(source) is not File:
            source = unwrap(source)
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

    def follow(self, image: ImageElement, old: Picture | None, new: Picture | None) -> None:
        """Look for changes in place only while some image shows the source."""
        if isinstance(old, LiveBitmap):
            self._users[old].discard(image)
            if not self._users[old]:
                del self._users[old]
        if isinstance(new, LiveBitmap):
            self._users.setdefault(new, set()).add(image)
        poll = self._tree.hooks.poll
        (poll.add if self._users else poll.discard)(self._poll)

    def follow_tokens(self, image: ImageElement) -> None:
        """Have an image painted again when the theme changes, which need not restyle it."""
        self._themed.add(image)
        self._tree.hooks.new_theme.add(self._repaint_themed)

    def _repaint_themed(self) -> None:
        for image in self._themed:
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
        for image in self._users.get(live, ()) if moved else ():
            image.request_refresh()


def picture_of(tree: Tree, source: Any) -> Picture:
    """The picture for a parsed `src`, as it is now. Raises ValueError for a bad file."""
    picture = tree.service(_Library).find(source).picture
    if isinstance(picture, LiveBitmap):
        tree.service(_Library).check(picture, thoroughly=True)
    return picture


class ImageElement(Element):
    layout_defaults = RIGID

    _shown: _Shown | None = None
    _is_broken = False
    _started: float | None = None  # when its frames began to play, or minus infinity once over
    _paused: float | None = None  # when they were paused
    _cancel_step: Callable[[], None] | None = None

    def _prop(self, name: str) -> Any:
        return self.props.get(name, self.resolved.routes[-1][name].default)

    def restyled(self) -> None:
        self.tree.to_refresh[self] = None

    def changed(self, name: str) -> None:
        if self._started is not None and name in _TIMING:
            self._started = None
        if (shown := self._shown) and shown.is_live and name == "src" and not self.shown_range:
            self.tree.service(_Library).check(shown.picture, thoroughly=True)  # type: ignore[arg-type]
        self.tree.to_refresh[self] = None
        if self.behaviour is not None:
            super().changed(name)

    def unmounted(self) -> None:
        if self.behaviour is not None:
            super().unmounted()
        if self._started is not None or self._cancel_step:
            self._stop()
            self._started = None
        if self._shown and self._shown.is_live:
            self.tree.service(_Library).follow(self, self._shown.picture, None)
        self._shown = None

    def refresh(self) -> None:
        tree, props, old = self.tree, self.props, self._shown
        library, source = tree.service(_Library), props.get("src")
        if self._cancel_step:
            self._stop()
        try:
            if source is not None and props.get("colormap"):
                new: _Shown | None = self._mapped(unwrap(source))
            else:
                new = None if source is None else library.find(source)
            if new and (new.reel or "region" in props or "frames" in props):
                new = self._part_of(new)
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

    def _mapped(self, source: Any) -> _Shown:
        from grove_ui.primitives.image_mapping import MappedBitmap

        picture = self._shown and self._shown.picture
        mapping = self.props["colormap"], self.props.get("value_range")
        if not isinstance(picture, MappedBitmap):
            return _Shown(MappedBitmap(source, *mapping), None)
        picture.show(source, *mapping)
        self.tree.scene.touch()
        return _Shown(picture, None)

    @property
    def shown_range(self) -> tuple[float, float] | None:
        return getattr(self._shown and self._shown.picture, "shown_range", None)

    def _part_of(self, whole: _Shown) -> _Shown:
        picture, region, fps = whole.picture, self._prop("region"), self._prop("fps")
        if frames := self._prop("frames"):
            columns, rows = frames
            index = self._play(Timeline.even(columns * rows, fps))
            return _Shown(
                picture, images.cell(region or (0, 0, *picture.size), columns, rows, index)
            )
        if not whole.reel:
            return _Shown(picture, region)
        timeline = Timeline.even(whole.reel.length, fps) if fps else whole.reel.timeline
        pictures = self.tree.service(TreePictures)
        pictures.players.add(self)
        if not fps and self._prop("loop") and pictures.projector.holds(timeline):
            timeline = timeline._replace(rate=0)
        return _Shown(picture, region, self._play(timeline))

    def _play(self, timeline: Timeline) -> int:
        """The frame that is due. A timer brings the next, so the UI can sleep in between."""
        timeline = timeline.first(self._prop("frame_count"))
        clock, count = self.tree.clock, len(timeline.ends)
        first: int = self._prop("frame") % count
        if not timeline.rate:
            return first
        if not self._prop("loop"):
            timeline = timeline._replace(steps=min(count, timeline.steps))
        if self._started is None:
            self._started, self._paused = clock.time, None
            self.forbid_reuse()
        if self._paused is not None:
            self._started += clock.time - self._paused
        self._paused = None if self._prop("playing") else clock.time
        if self._started == -math.inf:
            return timeline.last
        index, left = timeline.at(clock.time - self._started, first)
        if left == math.inf:
            self._started = -math.inf
            self._cancel_step = clock.after(0, lambda: emit(self, "finish"))
        elif self._paused is None:
            self._cancel_step = clock.after(left, self.request_refresh)
        return index

    def _stop(self) -> None:
        if self._cancel_step:
            self._cancel_step()
            self._cancel_step = None

    def content_quads(self) -> bytes:
        shown, values, store = self._shown, self.computed, self.tree.scene.store
        is_plain = _LOOKS.isdisjoint(self.props) and "image_rendering" not in values
        if is_plain and shown and shown.generation == store.generation:
            return shown.plain_quad
        progress = self._prop("progress")
        features = boxes.sampling_of(values) | (0 if progress is None else SWEEPS)
        if shown:
            look = images.Fitted(self._prop("object_fit"), features, flip=self._prop("flip"))
            color = values.get("color") or WHITE
            record = images.record(store, shown.picture, shown.region, look, color, shown.frame)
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
_LOOKS = frozenset(("object_fit", "tint", "progress", "flip"))
