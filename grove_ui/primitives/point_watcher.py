"""Looks in each frame for the `points` of paths that were edited in place."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from grove_ui.core.tree import Tree
from grove_ui.primitives.path_painter import PaintedPath, PathPainter

_DOUBLE = np.dtype(float)


class PointWatcher:
    def __init__(self, tree: Tree) -> None:
        self._poll, self._painter = tree.hooks.poll, tree.service(PathPainter)
        self._arrays: dict[PaintedPath, NDArray[Any]] = {}
        self._seen: dict[PaintedPath, bytes] = {}  # of those, in the same order
        self._others: dict[PaintedPath, tuple[Any, Any]] = {}  # each with a copy

    def follow(self, element: PaintedPath, source: Any) -> None:
        for each in (self._arrays, self._seen, self._others):
            each.pop(element, None)
        if type(source) is np.ndarray and source.dtype.kind in "fiu":
            self._arrays[element], self._seen[element] = source, source.tobytes()
        elif source is not None and source is not element.template.props.get("points"):
            self._others[element] = source, _copy_of(source)
        (self._poll.add if self._arrays or self._others else self._poll.discard)(self._look)

    def _look(self) -> None:
        now, seen = [*map(np.ndarray.tobytes, self._arrays.values())], [*self._seen.values()]
        if now != seen:
            self._seen, edited = dict(zip(self._arrays, now, strict=True)), []
            arrays = self._arrays.copy().items()
            for (element, array), new, old in zip(arrays, now, seen, strict=True):
                if new != old:
                    doubles = new if array.dtype is _DOUBLE else array.astype(float).tobytes()
                    if element.take_edit(doubles):
                        edited.append(element)
            self._painter.redraw(edited)
        for element, (source, seen) in self._others.copy().items():
            try:
                is_same = (source if type(seen) is list else _copy_of(source)) == seen
            except ValueError:  # an array has been put in a list of pairs
                is_same = False
            if not is_same:
                element.take_edit()


def _copy_of(source: Any) -> Any:
    """A list of pairs is compared as it is, which is quick. All else is compared as numbers."""
    if isinstance(source, list) and all(isinstance(pair, tuple | list) for pair in source):
        return [pair[:] for pair in source]
    try:
        return np.asarray(source, float).tobytes()
    except (TypeError, ValueError, OverflowError):
        return None
