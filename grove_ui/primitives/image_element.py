"""Measures and draws an `image` widget."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from grove_ui.bindings.values import unwrap
from grove_ui.core.event import emit
from grove_ui.core.picture_service import TreePictures
from grove_ui.core.tree import Element
from grove_ui.primitives.frame_timers import FrameTimers
from grove_ui.primitives.image_sources import ImageContent, ImageSources
from grove_ui.primitives.text_block import content_size
from grove_ui.scene import boxes, images
from grove_ui.scene.reels import Timeline
from grove_ui.scene.scene import QUAD
from grove_ui.scene.store import SWEEPS, pack_color
from grove_ui.style.backgrounds import CURRENT_COLOR
from grove_ui.style.properties import expand
from grove_ui.style.types import WHITE

UNTINTED = pack_color(WHITE)
_FEW_CELLS = 64  # along a colour-mapped grid. Blending so few would hide their values
RIGID = {"flex_shrink": 0.0}


def pixel_size(element: Element) -> tuple[int, int]:
    """The size inside a widget's border and padding, in device pixels."""
    width, height = content_size(element)
    return round(width * element.tree.scale), round(height * element.tree.scale)


class ImageElement(Element):
    layout_defaults = RIGID

    _shown: ImageContent | None = None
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
            self.tree.service(ImageSources).check(shown.picture, thoroughly=True)  # type: ignore[arg-type]
        self.tree.to_refresh[self] = None
        if self.behaviour is not None:
            super().changed(name)

    def subject_changed(self) -> None:
        if self._started is not None:
            self._started = None
            self.request_refresh()

    def unmounted(self) -> None:
        if self.behaviour is not None:
            super().unmounted()
        if self._started is not None or self._cancel_step:
            self._stop()
            self._started = None
        if self._shown and self._shown.is_live:
            self.tree.service(ImageSources).follow(self, self._shown.picture, None)
        self._shown = None

    def refresh(self) -> None:
        tree, props, old = self.tree, self.props, self._shown
        sources, source = tree.service(ImageSources), props.get("src")
        if self._cancel_step:
            self._stop()
        try:
            if source is not None and props.get("colormap"):
                new: ImageContent | None = self._mapped(unwrap(source))
            else:
                new = None if source is None else sources.find(source)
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
            sources.follow(self, old.picture if old else None, new.picture if new else None)
        if not (old and new and old.size == new.size):
            tree.layout.set_content(self.layout_node, new)

    def _mapped(self, source: Any) -> ImageContent:
        from grove_ui.primitives.image_mapping import MappedBitmap

        picture = self._shown and self._shown.picture
        mapping = self.props["colormap"], self.props.get("value_range")
        if not isinstance(picture, MappedBitmap):
            return ImageContent(MappedBitmap(source, *mapping), None)
        picture.show(source, *mapping)
        self.tree.scene.touch()
        return ImageContent(picture, None)

    @property
    def shown_range(self) -> tuple[float, float] | None:
        return getattr(self._shown and self._shown.picture, "shown_range", None)

    def _part_of(self, whole: ImageContent) -> ImageContent:
        picture, region, fps = whole.picture, self._prop("region"), self._prop("fps")
        if frames := self._prop("frames"):
            columns, rows = frames
            index = self._play(Timeline.even(columns * rows, fps))
            return ImageContent(
                picture, images.cell(region or (0, 0, *picture.size), columns, rows, index)
            )
        if not whole.reel:
            return ImageContent(picture, region)
        timeline = Timeline.even(whole.reel.length, fps) if fps else whole.reel.timeline
        pictures = self.tree.service(TreePictures)
        pictures.players.add(self)
        if not fps and self._prop("loop") and pictures.autoplayer.holds(timeline):
            timeline = timeline._replace(rate=0)
        return ImageContent(picture, region, self._play(timeline))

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
            clock.after(0, self._announce_finish)
        elif self._paused is None and timeline.steps == math.inf:
            self._cancel_step = self.tree.service(FrameTimers).start(self, left)
        elif self._paused is None:  # the program may be waiting for its end, seen or not
            self._cancel_step = clock.after(left, self.request_refresh)
        return index

    def _announce_finish(self) -> None:
        if self._started == -math.inf:  # it has not been removed or restarted meanwhile
            emit(self, "finish")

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
        if shown and max(shown.size) <= _FEW_CELLS and self.shown_range:
            values = {"image_rendering": "pixelated", **values}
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
            self.tree.service(ImageSources).follow_tokens(self)
            ((_, tint),) = expand("background_color", tint, self.tree.tokens)
        return 0 if tint is CURRENT_COLOR else pack_color(tint)


_TIMING = frozenset(("src", "region", "frames", "frame", "frame_count", "fps", "loop"))
_LOOKS = frozenset(("object_fit", "tint", "progress", "flip"))
