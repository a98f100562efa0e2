"""Animated GIF, WebP and PNG files.

Pillow tells a frame's duration only by decoding it and all before it, so the timing is read here.
"""

import math
import struct
import threading
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate, islice

from grove_ui.scene import png
from grove_ui.scene.atlas import Pixels
from grove_ui.scene.decoding import Encoded
from grove_ui.scene.reels import Timeline, check_frames

_PLACES = 3
_MOST_PIECES = 1_000_000
_TOO_BRIEF, _USUAL = 10, 100  # milliseconds: browsers show a frame of the first for the second

_Timing = tuple[list[float], int]  # each frame's milliseconds; how often it plays, or 0 for ever


def timeline_of(data: bytes, encoded: Encoded) -> Timeline | None:
    """None for a still picture. Raises ValueError past the limits."""
    durations, plays = {"GIF": _gif, "WEBP": _webp, "PNG": _png}[encoded.format](data)
    if len(durations) < 2:
        return None
    check_frames(len(durations), encoded.size)
    ends = accumulate(each if each > _TOO_BRIEF else _USUAL for each in durations)
    return Timeline(tuple(ends), steps=plays * len(durations) or math.inf)


class FrameDecoder:
    """Each frame is drawn over the one before, so going back means starting again.

    It keeps a few places in the file, for widgets that are at different ones.
    """

    def __init__(self, data: bytes) -> None:
        self._data, self._lock = data, threading.Lock()
        self._places = [(0, Encoded(data, with_frames=True))]  # the one last used is at the end
        self.size = self._places[0][1].size
        self.nbytes = (1 + _PLACES) * len(data) + _PLACES * 12 * math.prod(self.size)

    def pixels(self, index: int) -> Pixels:
        with self._lock:
            before = [place for place in self._places if place[0] <= index]
            nearest = max(before, key=lambda place: place[0], default=None)
            if nearest:
                self._places.remove(nearest)  # for good if it fails, since it is then no use
            encoded = nearest[1] if nearest else Encoded(self._data, with_frames=True)
            try:
                pixels = encoded.decode(frame=index)
            except ValueError as error:
                raise ValueError(f"in frame {index}, {error}") from None
            self._places = [*self._places, (index, encoded)][-_PLACES:]
            return pixels


def _gif(data: bytes) -> _Timing:
    """One that is cut short has the frames that are whole."""

    def palette(flags: int) -> int:
        return 6 << (flags & 7) if flags & 128 else 0

    durations: list[float] = []
    at, delay, plays, pieces = 13 + palette(data[10]), 0, 1, 0
    with suppress(IndexError):
        while data[at] != ord(";") and pieces < _MOST_PIECES:
            is_frame, pieces = data[at] == ord(","), pieces + 1
            if data.startswith(b"!\xf9", at):
                delay = int.from_bytes(data[at + 4 : at + 6], "little") * 10
            elif data.startswith(b"!\xff\x0bNETSCAPE2.0\x03\x01", at):
                repeats = int.from_bytes(data[at + 16 : at + 18], "little")
                plays = repeats and repeats + 1
            elif not is_frame and data[at] != ord("!"):  # a stray byte, which decoders pass over
                at += 1
                continue
            at += 11 + palette(data[at + 9]) if is_frame else 2
            while (length := data[at]) and pieces < _MOST_PIECES:
                at, pieces = at + length + 1, pieces + 1
            at += 1
            if is_frame:
                durations.append(delay)
                delay = 0
    if pieces >= _MOST_PIECES:
        raise ValueError(f"it is in more than {_MOST_PIECES:,} pieces")
    return durations, plays


def _webp(data: bytes) -> _Timing:
    def chunks() -> Iterator[tuple[bytes, bytes]]:
        at = 12
        while at + 8 <= len(data):
            kind, length = struct.unpack_from("<4sI", data, at)
            yield kind, data[at + 8 : at + 24]
            at += 8 + length + length % 2

    durations: list[float] = []
    plays = 0
    for kind, start in islice(chunks(), _MOST_PIECES):
        if kind == b"ANIM":
            plays = int.from_bytes(start[4:6], "little")
        elif kind == b"ANMF":
            durations.append(int.from_bytes(start[12:15], "little"))
    return durations, plays


def _png(data: bytes) -> _Timing:
    durations: list[float] = []
    plays = 0
    for kind, chunk in png.chunks(data):
        if kind == b"acTL":
            plays = int.from_bytes(chunk[12:16])
        elif kind == b"fcTL":
            share, whole = int.from_bytes(chunk[28:30]), int.from_bytes(chunk[30:32])
            durations.append(1000 * share / (whole or 100))
    return durations, plays
