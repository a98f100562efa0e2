"""Room for layers' pictures. Small ones share pages, so that they can be drawn together."""

from collections import defaultdict
from collections.abc import Hashable
from itertools import count
from math import isqrt
from typing import Any, NamedTuple

from grove_ui.render import gl as g
from grove_ui.render.gl_state import State
from grove_ui.render.render_texture import RenderTexture
from grove_ui.scene.atlas import Patch, Shelves

# A page's planes: what is drawn into a layer, the same after its effects, and its mask. Effects
# work in the others. `UNDER` stands for whichever texture has what is under a layer.
UNDER, CONTENT, RESULT, MASK_PLANE, FIRST_SPARE = range(-1, 4)

_LARGEST_SHARED = 512 * 512  # pixels of a picture
_SMALLEST_PAGE, _LARGEST_PAGE = 128, 2048
_STEP, LARGE_STEP = 16, 64  # between sizes of slot, so that a picture can grow a little in its own


def is_small(width: Any, height: Any) -> Any:
    """Whether a picture shares a page. It takes arrays too."""
    return (
        (width * height <= _LARGEST_SHARED) & (width <= _LARGEST_PAGE) & (height <= _LARGEST_PAGE)
    )


class LayerPage:
    """Textures of one size, its planes, which are made as they come to be needed."""

    def __init__(self, size: tuple[int, int], parity: int | None) -> None:
        self.size = size
        self.parity = parity  # of the depth of the layers that share it; None if it is one's own
        self.planes: dict[int, int] = {}  # the number of each one's texture


class LayerSlot(NamedTuple):
    page: LayerPage
    edges: Patch

    @property
    def size(self) -> tuple[int, int]:
        return self.edges[2] - self.edges[0], self.edges[3] - self.edges[1]


class LayerPages:
    def __init__(self, gl: g.Functions, state: State) -> None:
        self._gl, self._state = gl, state
        # By number, which is negative to differ from those of the store's pages.
        self.textures: dict[Hashable, RenderTexture] = {}
        self.wasted = 0  # pixels of the slots that were given up
        self._newest: dict[int, tuple[LayerPage, Shelves]] = {}  # by parity
        self._free: dict[Hashable, list[LayerSlot]] = defaultdict(list)  # by parity and size

    def allocate(self, width: int, height: int, depth: int, expected: int) -> LayerSlot:
        """A layer is drawn from those just inside it, so odd and even depths keep apart.

        A new page is only as large as the `expected` pixels need, since a small one is quicker.
        """
        step = _STEP if is_small(width, height) else LARGE_STEP
        size = width, height = -(-width // step) * step, -(-height // step) * step
        if step == LARGE_STEP:
            return LayerSlot(LayerPage(size, None), (0, 0, *size))
        if free := self._free[depth % 2, size]:
            self.wasted -= width * height
            return free.pop()
        page, shelves = self._newest.get(depth % 2, (None, None))
        while not (
            page and shelves and width <= page.size[0] and (corner := shelves.allocate(*size))
        ):
            least = max(*size, isqrt(2 * expected), 2 * page.size[0] if page else _SMALLEST_PAGE)
            side = min(1 << (least - 1).bit_length(), _LARGEST_PAGE)
            page, shelves = LayerPage((side, side), depth % 2), Shelves(side, side)
            self._newest[depth % 2] = page, shelves
        return LayerSlot(page, (*corner, corner[0] + width, corner[1] + height))

    def release(self, slot: LayerSlot) -> None:
        if slot.page.parity is None:
            for number in slot.page.planes.values():
                self.textures.pop(number).close()
        else:
            self._free[slot.page.parity, slot.size].append(slot)
            self.wasted += slot.size[0] * slot.size[1]

    def number(self, page: LayerPage, plane: int) -> int:
        if plane not in page.planes:
            number = page.planes[plane] = next(n for n in count(-1, -1) if n not in self.textures)
            self.textures[number] = RenderTexture(self._gl, self._state)
            self.textures[number].resize(*page.size)
        return page.planes[plane]

    def texture(self, page: LayerPage, plane: int) -> RenderTexture:
        return self.textures[self.number(page, plane)]

    def close(self) -> None:
        """Free every page."""
        while self.textures:
            self.textures.popitem()[1].close()
        self.wasted = 0
        self._newest.clear()
        self._free.clear()
