"""Owns all that is made from picture files: their pixels, the threads and the process that make
them, and the totals that these are held to. UIs that are made with `share=` have one between them.
"""

import math
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property, partial
from pathlib import PurePath
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import WeakKeyDictionary, WeakValueDictionary

from grove_ui.bounded import BoundedDict
from grove_ui.document.assets import Assets
from grove_ui.document.stamps import Stamp
from grove_ui.errors import Diagnostic, Position, logger
from grove_ui.scene import decoding
from grove_ui.scene.atlas import Pixels
from grove_ui.scene.pixels import Region, cropped
from grove_ui.scene.placing import Placements
from grove_ui.scene.reels import Reel
from grove_ui.scene.store import Store
from grove_ui.scene.workers import PixelJob, TimeBudget, Worker
from grove_ui.style.types import BLACK, Color, File

if TYPE_CHECKING:
    from grove_ui.scene.rasteriser import Rasteriser
    from grove_ui.scene.sprite_sheet import Margins
    from grove_ui.scene.svg import SvgDocument

SMALL_PIXELS = 256 * 256  # a picture or region up to this is decoded at once, and kept whole
LARGEST_VECTOR = 4096  # pixels along a side
KEPT_SOURCES = 256 * 2**20  # bytes of whole sheets, small pictures and SVG text
KEPT_RENDITIONS = 64 * 2**20  # bytes of pictures at the size shown, beside those on screen
# The time that pictures may take from frames: all at once, and then for each frame that passes.
OPENING_SECONDS, OPENING_PER_FRAME = 3.0, 0.1  # to learn their sizes; past it they are refused
WAITING_SECONDS, WAITING_PER_FRAME = 2.0, 0.02  # for their pixels; past it they come later

_HEADER_BYTES = 2**17
_MOST_FILES = 20_000
_MOST_FOLDERS = 1000
_MOST_NOTICES = 20  # of one file
_TRIAL_SIDES = 128, 1024  # a drawing is tried at the second only if it is slow at the first
_SLOW_TRIAL = 0.05  # seconds
_CHANGED = "it has changed since it was opened"


class PictureFile:
    """One version of a file, or of a `part` of a sheet. The cache keeps or drops its pixels."""

    def __init__(
        self, cache: "PictureCache", path: str, part: str | None, stamp: Stamp, assets: Assets
    ) -> None:
        self.cache, self.path, self.part, self.stamp = cache, path, part, stamp
        self.name = f"{path}#{part}" if part else path
        self.assets = assets
        self.reel: Reel | None = None
        self.is_animated = False
        self.images: dict[str, Stamp] = {}  # those that it is cut from
        self.slices: Margins | None = None
        self.pivot: tuple[float, float] | None = None
        self.size: tuple[float, float] = 0, 0
        self.is_vector = self.takes_color = self.stretches = False
        self.error: str | None = None  # why it could not be opened
        self.seconds = 0.0  # that its last drawing took

    @cached_property
    def location(self) -> str:
        return self.assets.locate(self.path)

    def read(self) -> bytes:
        return self.assets.fetch(self.path)

    def is_current(self, stamp: Stamp, assets: Assets) -> bool:
        images = self.images.items()
        return bool(stamp) and stamp == self.stamp and all(assets.stamp(p) == s for p, s in images)


class Request(NamedTuple):
    """A file's pixels in one form."""

    file: PictureFile
    region: Region | None = None
    zoom: float = 1.0
    color: Color = BLACK
    smooth: bool = True
    stretched: tuple[int, int] | None = None  # a drawing's size, if not in its own proportions
    frame: int = 0

    @property
    def size(self) -> tuple[int, int]:
        if self.stretched:
            return self.stretched
        size = self.region[2:] if self.region else self.file.size
        width, height = (max(1, math.floor(side * self.zoom + 0.507)) for side in size)
        return width, height

    def at(self, zoom: float) -> "Request":
        """The least that will do for this many pixels to each of the file's own."""
        longest = max(self.file.size)
        if self.file.is_vector:
            side = min(max(1, math.floor(longest * zoom + 0.507)), LARGEST_VECTOR)
            return self._replace(zoom=side / longest, stretched=None)
        halvings = max(0, math.floor(-math.log2(max(zoom, 1 / longest))))
        return self._replace(zoom=0.5**halvings, smooth=self.smooth or not halvings)


class _Recent:
    """Keeps what was last used, up to a total weight, and always the newest. For any thread."""

    def __init__(self, most: int) -> None:
        self._most, self._weight = most, 0
        self._entries: dict[Hashable, tuple[Any, int]] = {}  # the oldest first
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> Any:
        with self._lock:
            if key not in self._entries:
                return None
            entry = self._entries[key] = self._entries.pop(key)
            return entry[0]

    def put(self, key: Hashable, value: Any, weight: int) -> None:
        with self._lock:
            self._weight += weight - self._entries.pop(key, (None, 0))[1]
            while self._entries and self._weight > self._most:
                self._weight -= self._entries.pop(next(iter(self._entries)))[1]
            self._entries[key] = value, weight

    def drop(self, is_unwanted: Callable[[Hashable], bool]) -> None:
        with self._lock:
            for key in list(filter(is_unwanted, self._entries)):
                self._weight -= self._entries.pop(key)[1]


class PictureCache:
    def __init__(self, store: Store) -> None:
        self.placements = Placements(store)
        self.notices: dict[str, tuple[Diagnostic, ...]] = {}  # what files leave out, by path
        self.on_screen: WeakKeyDictionary[object, int] = WeakKeyDictionary()  # pixels, by scene
        self.opening, self.waiting = TimeBudget(OPENING_SECONDS), TimeBudget(WAITING_SECONDS)
        self._files = _Recent(_MOST_FILES)
        self._refused: set[PictureFile] = set()
        self._first_missing: dict[PurePath, tuple[str, str]] = BoundedDict(_MOST_FOLDERS)
        self._replaced: set[PictureFile] = set()  # by a newer version, since the last frame
        self._sources, self._renditions = _Recent(KEPT_SOURCES), _Recent(KEPT_RENDITIONS)
        self._jobs: WeakValueDictionary[Request, PixelJob] = WeakValueDictionary()
        self._rasteriser: Rasteriser | None = None
        self._raster_lane, self._vector_lane = Worker(), Worker(self._end_process)

    def begin_frame(self) -> None:
        self.opening.grant(OPENING_PER_FRAME)
        self.waiting.grant(WAITING_PER_FRAME)
        if self._replaced:  # or each save in a paint program would cost memory, up to the limits
            old, self._replaced = self._replaced, set()
            for kept in (self._sources, self._renditions):
                kept.drop(lambda key: getattr(key, "file", key) in old)

    def refill(self) -> None:
        """Start the totals of time afresh, and give the files that were refused another try."""
        self.opening.refill()
        self.waiting.refill()
        if self._rasteriser:
            self._rasteriser.allowance.refill()
        self._first_missing.clear()
        while self._refused:
            self._refused.pop().stamp = None

    def close(self) -> None:
        """End the threads and the process, unless a scene still needs them. Any use starts them."""
        if not self.on_screen:
            self._raster_lane.close()
            self._vector_lane.close()

    # Opening files.

    def load(self, file: File, assets: Assets) -> PictureFile:
        """Raises ValueError with the cause."""
        path, part = assets.resolve_part(*file)
        return self.open(path, assets, part)

    def open(self, path: str, assets: Assets, part: str | None = None) -> PictureFile:
        """Raises ValueError with the cause."""
        stamp = assets.stamp(path)
        file: PictureFile | None = self._files.get((path, part))
        if not (file and file.is_current(stamp, assets)):
            if self.opening.left <= 0:
                raise ValueError(
                    f"cannot use the image '{path}': the images before it have taken the "
                    f"{OPENING_SECONDS:g} seconds that opening them may take in all"
                )
            self.notices.pop(path, None)
            if file:
                self._replaced.add(file)
            if not stamp:
                raise ValueError(self._why_missing(path, assets))
            with self.opening.spending(time.thread_time):
                start = assets.fetch(path, _HEADER_BYTES)
            file = PictureFile(self, path, part, stamp, assets)
            try:
                self._measure(file, start)
                self._try_out(file)
            except ValueError as error:
                file.error = str(error)
                self._refused.add(file)
            self._files.put((path, part), file, 1 + (file.reel.length // 20 if file.reel else 0))
        if file.error:
            raise ValueError(file.error)
        return file

    def _why_missing(self, path: str, assets: Assets) -> str:
        """Only a folder's first gets advice: a list of items may lack an icon in every frame."""
        folder = PurePath(path).parent
        if folder not in self._first_missing:
            self._first_missing[folder] = path, assets.why_missing(path)
        first, message = self._first_missing[folder]
        return message if path == first else assets.why_missing(path, advises=False)

    def _measure(self, file: PictureFile, start: bytes) -> None:
        if _is_sheet(file.path):
            self._measure_sprite(file)
            return
        with self.opening.spending(time.thread_time), _naming(file):
            if decoding.is_svg(start):
                drawing = self._drawing(file)
                file.size, file.is_vector = drawing.size, True
                file.takes_color, file.stretches = drawing.takes_color, drawing.stretches
                return
            try:
                encoded = decoding.Encoded(start)
            except ValueError:  # metadata may fill the start, and WebP opens only whole
                encoded = decoding.Encoded(file.read())
            file.size = encoded.size
            if encoded.may_be_animated:
                self._find_frames(file, encoded)

    def _find_frames(self, file: PictureFile, encoded: decoding.Encoded) -> None:
        from grove_ui.scene.animated_files import FrameDecoder, timeline_of

        def pixels(frame: int) -> Pixels:
            decoder: FrameDecoder = self._source(file, lambda: FrameDecoder(file.read()))
            if decoder.size != file.size:
                raise ValueError(_CHANGED)
            return decoder.pixels(frame)

        if timeline := timeline_of(file.read(), encoded):
            file.reel, file.is_animated = Reel(timeline, pixels), True

    def _measure_sprite(self, file: PictureFile) -> None:
        from grove_ui.scene.sprite_sheet import SpriteSheet

        assets = file.assets
        with self.opening.spending(time.thread_time):
            sheet = self._source((file.path, file.stamp), partial(SpriteSheet, file.path, assets))
            sprite = sheet.sprite(file.part or "")
        file.images = {
            path: assets.stamp(path) for path in {cutout.image for cutout in sprite.cutouts}
        }
        images = {path: self.open(path, assets) for path in file.images if not _is_sheet(path)}
        for cutout in sprite.cutouts:
            if cutout.image not in images or images[cutout.image].is_vector:
                raise ValueError(f"the image of the sheet '{file.path}' must be a raster one")
            sheet.check_inside(cutout, images[cutout.image].size)

        def pixels(frame: int) -> Pixels:
            cutout = sprite.cutouts[frame]
            drawn: Pixels = cutout.drawn(self.whole(images[cutout.image]), sprite.size)
            return drawn

        file.size, file.slices, file.pivot = sprite.size, sprite.slices, sprite.pivot
        file.reel, file.is_animated = Reel(sprite.timeline, pixels), len(sprite.cutouts) > 1

    def _try_out(self, file: PictureFile) -> None:
        """So that a bad file fails where it is named, as long as there is time for that."""
        if self.waiting.left <= 0:
            return
        if not file.is_vector:
            if math.prod(file.size) <= SMALL_PIXELS:
                with self.waiting.spending(time.thread_time), _naming(file):
                    self._sheet(file)
        elif not self._vector_lane.is_busy:
            for side in _TRIAL_SIDES:
                self._now(Request(file).at(min(1, side / max(file.size))))
                if file.seconds < _SLOW_TRIAL:
                    break

    def check(
        self, path: str, assets: Assets, part: str | None = None, thoroughly: bool = False
    ) -> None:
        """Raise the ValueError that showing a file would, as far as that can be told quickly."""
        if thoroughly:
            self.opening.refill()
        file = self.open(path, assets, part)
        trial = Request(file).at(min(1, _TRIAL_SIDES[0] / max(file.size)))
        if thoroughly:  # a file's last frame is drawn over all the others
            self._now(trial._replace(frame=file.reel.length - 1 if file.reel else 0))
        elif file.images:
            for image in file.images:
                assets.require(image)
        elif self.waiting.left > 0 and not file.is_vector and self.decoded(file) is None:
            with self.waiting.spending(time.thread_time):
                is_complete = decoding.is_complete(file.read())
            if not is_complete:
                self._now(trial, self.waiting.left)

    def _note(self, file: PictureFile, line: int, message: str) -> None:
        notice, known = (
            Position(file.location, line).report(message),
            self.notices.get(file.path, ()),
        )
        if notice not in known and len(known) < _MOST_NOTICES:
            self.notices[file.path] = *known, notice
            logger().warning("%s", notice)

    # Getting pixels.

    def decoded(self, file: PictureFile, frame: int = 0) -> Pixels | None:
        """All of a raster file's pixels, if they are at hand. A small frame is made now."""
        pixels: Pixels | None = self._sources.get(Request(file, frame=frame))
        is_quick = file.reel and math.prod(file.size) <= SMALL_PIXELS and self.waiting.left > 0
        if pixels is None and is_quick:
            with suppress(ValueError), self.waiting.spending(time.thread_time):
                return self._sheet(file, frame)  # if it fails, so will its job, which reports that
        return pixels

    def whole(self, file: PictureFile, frame: int = 0) -> Pixels:
        """All of a file's pixels, at its own size, however long that takes."""
        if file.is_vector:
            pixels: Pixels = self._now(Request(file).at(1))
            return pixels
        with _naming(file):
            return self._sheet(file, frame)

    def known(self, request: Request) -> PixelJob | None:
        return self._jobs.get(request)

    def request(self, request: Request) -> PixelJob:
        """The job that makes these pixels. They last, and it runs, only while it is referred to."""
        job = self._jobs.get(request)
        if job is None:
            job = self._jobs[request] = PixelJob(partial(self._make, request))
            file = request.file
            is_at_hand = not file.is_vector and self.decoded(file, request.frame) is not None
            if self.waiting.left > 0 and is_at_hand:
                with self.waiting.spending(time.thread_time):
                    job.run()
            else:
                self.lane(file.is_vector).submit(job)
        return job

    def keep(self, request: Request, job: PixelJob) -> None:
        """Hold on to finished pixels for a while after they have left the screen."""
        if job.pixels is not None:
            self._renditions.put(request, job, job.pixels.nbytes + 1000)

    def _now(self, request: Request, seconds: float | None = None) -> Any:
        """The pixels, or None if they take longer than `seconds`."""
        job = self.request(request)
        with self.waiting.spending(time.monotonic):
            job.done.wait(seconds)
        if job.error:
            raise ValueError(job.error)
        self.keep(request, job)
        return job.pixels

    def lane(self, is_vector: bool) -> Worker:
        return self._vector_lane if is_vector else self._raster_lane

    # Making pixels, on any thread.

    def _make(self, request: Request) -> Pixels:
        file, region, zoom, _, smooth, _, frame = request
        with _naming(file):
            if file.is_vector:
                if not region:
                    return self._draw(request)
                whole = request._replace(region=None)
                sheet = self._source(whole, partial(self._draw, whole))
                return cropped(sheet, region, sheet.shape[1] / file.size[0]).copy()
            if region or self._sources.get(Request(file, frame=frame)) is not None:
                pixels = cropped(self._sheet(file, frame), region)
                return decoding.reduced(pixels, round(1 / zoom), smooth)
            return self._decode(file, frame, round(1 / zoom), smooth)

    def _source(self, key: Hashable, make: Callable[[], Any]) -> Any:
        source = self._sources.get(key)
        if source is None:
            source = make()
            self._sources.put(key, source, source.nbytes + 1000)
        return source

    def _sheet(self, file: PictureFile, frame: int = 0) -> Pixels:
        key = Request(file, frame=frame)
        pixels: Pixels = self._source(key, partial(self._decode, file, frame))
        return pixels

    def _decode(
        self, file: PictureFile, frame: int, factor: int = 1, smooth: bool = True
    ) -> Pixels:
        if file.reel:
            return decoding.reduced(file.reel.pixels(frame), factor, smooth)
        encoded = decoding.Encoded(file.read())
        if encoded.size != file.size:
            raise ValueError(_CHANGED)
        return encoded.decode(factor, smooth)

    def _drawing(self, file: PictureFile) -> "SvgDocument":
        from grove_ui.scene.svg import parse

        drawing: SvgDocument = self._source(file, lambda: parse(file.read()))
        for line, message in drawing.notices:
            self._note(file, line, message)
        return drawing

    def _draw(self, request: Request) -> Pixels:
        from grove_ui.scene.rasteriser import Rasteriser

        file = request.file
        self._rasteriser = self._rasteriser or Rasteriser()
        png, file.seconds, warnings = self._rasteriser.draw(
            self._drawing(file), request.size, request.color, file.location, file.assets.is_confined
        )
        for warning in warnings:
            self._note(file, 1, f"a part of it is left out: {warning}")
        return decoding.Encoded(png).decode()

    def _end_process(self) -> None:
        if self._rasteriser:
            self._rasteriser.close()


def _is_sheet(path: str) -> bool:
    return path.lower().endswith(".json")


@contextmanager
def _naming(file: PictureFile) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"cannot use the image '{file.name}': {error}") from None
