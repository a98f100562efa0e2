"""From a style's cursor image to what a platform is given."""

from grove_ui.bounded import BoundedDict
from grove_ui.core.tree import Element, Tree
from grove_ui.input.events import PictureCursor
from grove_ui.scene.pixels import straight
from grove_ui.style.cursors import CursorImage

LARGEST = 256  # pixels along a side


class PictureCursors:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._cascade: object = None  # a new one comes with each reload
        self._made: dict[CursorImage, str] = BoundedDict(64)

    def find(self, value: CursorImage, element: Element) -> str:
        """The same object each time. For a file that cannot be used, only the fallback's name."""
        if self._cascade is not self._tree.cascade:
            self._cascade = self._tree.cascade
            self._made.clear()
        if value not in self._made:
            name, problem = "default" if value.fallback == "auto" else value.fallback, None
            try:
                self._made[value] = self._make(value, name)
            except ValueError as error:
                self._made[value], problem = name, str(error)
            self._tree.problems.report(element, "cursor", problem)
        return self._made[value]

    def _make(self, value: CursorImage, name: str) -> PictureCursor:
        pictures = self._tree.resources.pictures
        file = pictures.load(value.image, self._tree.assets)
        if max(file.size) > LARGEST:
            raise ValueError(f"the cursor '{file.name}' is over the limit of {LARGEST} on a side")
        cursor, pixels = PictureCursor(name), straight(pictures.whole(file))
        cursor.rgba, cursor.size = pixels.tobytes(), (pixels.shape[1], pixels.shape[0])
        wanted = zip(value.hotspot or file.pivot or (0, 0), cursor.size, strict=True)
        x, y = (int(min(max(at, 0), side - 1)) for at, side in wanted)
        cursor.hotspot = x, y
        return cursor
