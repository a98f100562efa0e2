"""Gives the quads of a scene the pixels that they need, for the size at which they are drawn.

Only what is in or near the window is asked for, so memory follows the screen and not the files.
"""

import math
import time
from array import array
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grove_ui.bounded import BoundedDict
from grove_ui.scene import store
from grove_ui.scene.autoplay import Autoplayer
from grove_ui.scene.changes import Changes
from grove_ui.scene.images import Fitted, Sliced, View
from grove_ui.scene.picture_cache import LARGEST_VECTOR, SMALL_PIXELS, PictureCache, Request
from grove_ui.scene.scene import Nodes, Scene
from grove_ui.scene.visibility import ZOOM_STEPS, Visibility
from grove_ui.scene.workers import PixelJob

SCREEN_PIXELS = 80 * 2**20  # of all the pictures on screen; past it the largest lose detail
FINISH_SECONDS = 20.0
REST = 0.25  # seconds with no change of size, after which a large drawing is sharpened

# How long a frame waits for a picture that has nothing to show yet, in seconds.
_PATIENCE = 1.0
_FIRST_PATIENCE = 0.2  # for thumbnails, in the first frame of a screen
_BRIEF_PATIENCE = 0.008  # for thumbnails of files that are quick to decode
_QUICK_PIXELS = 2**20
_LARGEST_THUMBNAIL = 1024
_SPARE_PIXELS = SCREEN_PIXELS // 8  # so few may stay held after they have left the screen
_MOST_SIGHTINGS = 8192
_FINE = 2**16  # steps to each unit of a zoom at rest

Sighting = tuple[int, ...]  # a record, a row of `Visibility.of` and a zoom at rest
# For each streamed quad: its node, its place in that, and its record.
_Found = tuple[Nodes, Nodes, NDArray[np.uint32]]


class Streamer:
    """`post` may be called from any thread, and `after` is given seconds and a function."""

    def __init__(
        self,
        scene: Scene,
        cache: PictureCache,
        post: Callable[[Callable[[], object]], object],
        after: Callable[[float, Callable[[], object]], Callable[[], None]],
    ) -> None:
        self._scene, self._cache, self._post, self._after = scene, cache, post, after
        self._visibility = Visibility(scene)
        self._jobs: dict[Request, PixelJob] = {}
        self.autoplayer = Autoplayer(after, self.look_again)
        self.reset()

    def reset(self) -> None:
        """Let go of everything, as for a new screen."""
        self._cache.on_screen.pop(self, None)
        self._hold({})
        self.autoplayer.advance((), 0)
        self._awaited: dict[Request, Request] = {}  # frames on their way, by their first frame
        self.failures: dict[int, str] = {}  # by node
        self._requests: dict[Sighting, Request] = {}
        # The record that each was given for good. Empty while any picture needs watching.
        self._final: dict[Sighting, int] = BoundedDict(_MOST_SIGHTINGS)
        self._requests_for: object = None  # the store's generation and the scale
        self._version = -1
        self._streamed: set[int] = set()  # the nodes that have a record to look after
        self._shown: list[int] = []  # those of them that are drawn, back to front
        self._served: object = None  # the quads and their sizes, while nothing is left to do
        self._is_first = True
        self._resized: set[Request] = set()
        self._rests_at = -math.inf
        self._cancel_rest: Callable[[], None] = lambda: None

    def retry(self) -> None:
        """Ask again for the pictures that have failed."""
        if self.failures:
            self._hold({request: job for request, job in self._jobs.items() if not job.error})
            self._served = None
            self._scene.touch()

    def look_again(self) -> None:
        self._served = None
        self._scene.touch()

    def _hold(self, jobs: dict[Request, PixelJob]) -> None:
        """Of the others, those that have not begun are dropped."""
        for request in self._jobs.keys() - jobs.keys():
            self._cache.keep(request, self._jobs[request])
        self._jobs = jobs

    def serve(self, finish: bool = False, zooms: NDArray[np.float32] | None = None) -> None:
        """Call before a draw. With `finish` it waits for every picture."""
        scene, placements = self._scene, self._cache.placements
        if not (placements.views or self._jobs):
            self._is_first = False
            return
        if self._requests_for != (requests_for := (scene.store.generation, scene.scale)):
            self._requests_for, self._requests, self._served = requests_for, {}, None
            self._final.clear()
        if self._served is not None and self._version == scene.version:
            return
        changes, self._version = scene.changes(self._version)
        if self._follow(changes) or self._served is None:
            self._found = self._find(self._shown)
        if not self._serve_known(zooms):
            nodes, _, records = self._found
            table = self._sightings(self._visibility.of(nodes), zooms)
            if (task := (nodes.tobytes(), table.tobytes())) != self._served:
                seen, chosen = table[:, -2] > 0, records.copy()
                chosen[seen], is_done = self._show(nodes[seen], table[seen], finish)
                chosen[~seen] = self._stand_ins(records[~seen])
                is_same = self._replace(self._found, chosen.tolist())
                self._served = task if is_done and is_same else None
        self._is_first = False

    def _serve_known(self, zooms: NDArray[np.float32] | None) -> bool:
        """Rows that move, or trade icons, need no new pixels. Then it does not matter where they
        are: any that have left the window let go of theirs as soon as others are needed."""
        nodes = self._found[0]
        if not self._final or (sights := self._visibility.as_last_seen(nodes)) is None:
            return False
        table = self._sightings(sights, zooms)
        if (task := (nodes.tobytes(), table.tobytes())) != self._served:
            try:
                chosen = [self._final[each] for each in map(tuple, table.tolist())]
            except KeyError:
                return False
            self._served = task if self._replace(self._found, chosen) else None
        return True

    def _sightings(self, sights: NDArray[Any], zooms: NDArray[np.float32] | None) -> NDArray[Any]:
        nodes, _, records = self._found
        table = np.empty((len(nodes), 7), np.int64)
        table[:, 0], table[:, 1:6] = records, sights
        table[:, 6] = _FINE if zooms is None else zooms.take(nodes, mode="clip") * _FINE
        return table

    def _follow(self, changes: Changes | None) -> bool:
        """Returns whether the streamed quads that are drawn may be other ones."""
        scene, is_streamed = self._scene, self._cache.placements.is_streamed
        if changes and not (changes.redrawn or changes.reordered):
            return False
        redrawn = list(changes.redrawn if changes else range(len(scene.quads)))
        has_any = np.count_nonzero(is_streamed.take(scene.records(redrawn), mode="clip"))
        having = set(self._find(redrawn)[0].tolist() if has_any else ())
        had = self._streamed.intersection(redrawn)
        if changes and not changes.reordered and having == had:
            return bool(having)
        were_shown, self._streamed = self._shown, self._streamed - had | having
        self._shown = list(filter(self._streamed.__contains__, scene.order))
        if hidden := set(were_shown).difference(self._shown):
            found = self._find(list(hidden))
            self._replace(found, self._stand_ins(found[2]))
        return not changes or bool(had or having) or self._shown != were_shown

    def _find(self, nodes: list[int]) -> _Found:
        quads, counts = self._scene.gather(nodes)
        rows = np.flatnonzero(self._cache.placements.is_streamed.take(quads[:, 2], mode="clip"))
        ends = counts.cumsum()
        which = ends.searchsorted(rows, "right")
        return np.array(nodes, np.intp)[which], rows - (ends - counts)[which], quads[rows, 2]

    def _stand_ins(self, records: NDArray[np.uint32]) -> list[int]:
        """What is out of sight lets go of its pixels, so that the store may evict them."""
        placements, each = self._cache.placements, records.tolist()
        found = {record: placements.stand_in(placements.views[record]) for record in set(each)}
        return [found[record] for record in each]

    def _replace(self, found: _Found, records: list[int]) -> bool:
        """Returns whether all had these records already."""
        nodes, places, olds = (each.tolist() for each in found)
        for node, place, old, record in zip(nodes, places, olds, records, strict=True):
            if record != old:
                quads = array("I", self._scene.quads[node])
                quads[4 * place + 2] = record
                self._scene.draw(node, quads.tobytes())
        return bool(records == olds)

    def _show(self, nodes: Nodes, table: NDArray[Any], finish: bool) -> tuple[list[int], bool]:
        """The record for each quad in sight, and whether that is all that any will get."""
        cache, views = self._cache, self._cache.placements.views
        sightings: list[Sighting] = list(map(tuple, table.tolist()))
        self._requests = asked = {
            each: self._requests.get(each) or self._request(views[each[0]], each)
            for each in dict.fromkeys(sightings)
        }
        playing = [views[each[0]].file for each in asked if views[each[0]].frame is None]
        if frames := self.autoplayer.advance(playing, self._scene.time):
            asked = {
                each: request._replace(frame=frames[request.file])
                if views[each[0]].frame is None
                else request
                for each, request in asked.items()
            }
        granted = self._within_total(asked.values())
        if self._awaited and not finish:
            granted = {wanted: self._on_its_way(each) for wanted, each in granted.items()}
        self._fetch(dict.fromkeys(granted.values()), finish)
        records, errors, is_done = {}, {}, True
        self._awaited = {}
        for sighting, wanted in asked.items():
            view, request = views[sighting[0]], granted[wanted]
            job = self._jobs.get(request)
            if job and job.pixels is not None:
                records[sighting] = view.record(request, job.pixels)
                if request.frame != wanted.frame:
                    is_done = False
                    self._landed()
                elif request != wanted:
                    errors[sighting] = _crowded(view)
                continue
            records[sighting] = self._meanwhile(view, sighting[0])
            if job and job.error:
                errors[sighting] = job.error
            else:
                is_done = False
                if view.file.is_animated:
                    self._awaited[request._replace(frame=0)] = request
                if finish:
                    errors[sighting] = _late(view)
        failed = zip(nodes.tolist(), sightings, strict=True) if errors else ()
        self.failures = {node: errors[each] for node, each in failed if each in errors}
        cache.on_screen[self] = sum(_pixels(request) for request in self._jobs)
        if errors or playing or not is_done or cache.on_screen[self] > _SPARE_PIXELS:
            self._final.clear()
        else:
            for sighting, record in records.items():
                self._final[sighting] = self._final[record, *sighting[1:]] = record
        return [records[each] for each in sightings], is_done

    def _on_its_way(self, request: Request) -> Request:
        """Frames that are slower to decode than to play would otherwise all be given up."""
        is_new = request not in self._jobs
        return self._awaited.get(request._replace(frame=0), request) if is_new else request

    def _request(self, view: View, sighting: Sighting) -> Request:
        look, magnified = view.look, sighting[5] / ZOOM_STEPS
        room = sighting[1:3] if isinstance(look, Fitted) and look.whole_box else sighting[3:5]
        zoom = look.zoom(view.size, room, self._scene.scale)
        request = Request(view.file, view.region, 1.0, view.color, frame=view.frame or 0)
        if view.file.is_vector:
            times = sighting[6] / _FINE  # or each frame of a pulse would draw it again
            request = request.at(zoom * times)
            fills = isinstance(look, Fitted) and look.fit == "fill"
            if fills and view.file.stretches and not view.region:
                width, height = (min(max(1, round(side * times)), LARGEST_VECTOR) for side in room)
                return request._replace(stretched=(width, height))
            return request
        if view.is_small or isinstance(look, Sliced):
            return request
        is_pixelated = isinstance(look, Fitted) and look.features & store.PIXELS
        return request._replace(smooth=not is_pixelated).at(zoom * magnified)

    def _within_total(self, requests: Iterable[Request]) -> dict[Request, Request]:
        """What each request comes to, when the largest are halved until all of them fit."""
        granted = {request: request for request in requests}
        others = sum(pixels for who, pixels in self._cache.on_screen.items() if who is not self)
        room = max(SCREEN_PIXELS - others, SCREEN_PIXELS // 64)
        while sum(sizes := [*map(_pixels, set(granted.values()))]) > room and max(sizes) > 16:
            most = max(sizes) // 2
            for wanted, request in granted.items():
                if _pixels(request) > most:
                    granted[wanted] = request.at(request.zoom / 2)
        return granted

    def _fetch(self, requests: Iterable[Request], finish: bool) -> None:
        """Start the jobs that are missing, and wait for those that are worth it."""
        cache, start = self._cache, time.monotonic()
        new = [request for request in requests if request not in self._jobs]
        jobs = {request: self._jobs[request] for request in requests if request in self._jobs}
        self._hold(jobs)
        if not finish:
            new = self._without_restless(new)
        order = {request.file: index for index, request in enumerate(new)}
        is_free = {is_vector: not cache.lane(is_vector).is_busy for is_vector in (False, True)}
        patience = {r: self._patience(r) * is_free[r.file.is_vector] for r in new}
        # The parts of a sheet go together, so that each sheet is decoded once.
        for request in sorted(new, key=lambda each: (-patience[each], order[each.file], each.zoom)):
            jobs[request] = cache.request(request)
        if finish:
            for job in jobs.values():
                job.done.wait(max(0.0, start + FINISH_SECONDS - time.monotonic()))
        elif new:
            most = cache.waiting.left
            with cache.waiting.spending(time.monotonic):
                for request, seconds in patience.items():
                    jobs[request].done.wait(max(0.0, start + min(seconds, most) - time.monotonic()))
        for request in new:
            if not jobs[request].done.is_set():
                jobs[request].listeners.append(self._landed)

    def _landed(self) -> None:
        self._post(self._scene.touch)

    def _patience(self, request: Request) -> float:
        file, zoom = request.file, request.zoom
        if file.is_vector:
            return _PATIENCE
        is_large = zoom == 1 or (zoom == 0.5 and max(request.size) > _LARGEST_THUMBNAIL)
        if (is_large or request.region) and request[:2] not in self._cache.placements.latest:
            return _PATIENCE
        if self._is_first:
            return _FIRST_PATIENCE
        return _BRIEF_PATIENCE if math.prod(file.size) <= _QUICK_PIXELS else 0.0

    def _without_restless(self, requests: list[Request]) -> list[Request]:
        """While large drawings keep changing size, their last rasters are stretched."""
        cache, now = self._cache, self._scene.time
        resized = {
            request
            for request in requests
            if request.file.is_vector and math.prod(request.size) > SMALL_PIXELS
            if request[:2] in cache.placements.latest and not cache.known(request)
        }
        is_restless = now < self._rests_at
        if resized - self._resized:
            self._rests_at = now + REST
            self._cancel_rest()
            if is_restless:
                self._cancel_rest = self._after(REST + 1e-6, self._scene.touch)
        self._resized = resized
        return [request for request in requests if not (is_restless and request in resized)]

    def _meanwhile(self, view: View, record: int) -> int:
        """What a quad shows until its own pixels come: the same picture at another size, if any."""
        placements = self._cache.placements
        where = placements.latest.get(view[:2])
        if where is None or record != placements.stand_ins.get(view):
            return record
        return view.streamed(where)


def _pixels(request: Request) -> int:
    """What it counts for. In an atlas, its smaller copies and its shelf take as much again."""
    size = request.size
    return math.prod(size) * (2 if max(size) <= store.LARGEST_IN_ATLAS else 1)


def _crowded(view: View) -> str:
    return (
        f"the image '{view.file.name}' is shown with less detail: those on screen are over the "
        f"limit of {SCREEN_PIXELS:,} pixels in all"
    )


def _late(view: View) -> str:
    return (
        f"the image '{view.file.name}' is not ready: those on screen take over the limit of "
        f"{FINISH_SECONDS:g} seconds in all"
    )
