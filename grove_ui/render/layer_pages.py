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

    def __init__(self, size: tuple[int, int], kind: Hashable) -> None:
        self.size, self.kind = size, kind
        self.planes: dict[int, int] = {}  # the number of each one's texture
        self.shelves = Shelves(*size)
        self.used = 0  # pixels
        self.free: dict[tuple[int, int], list[Patch]] = defaultdict(list)  # given up, by size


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
        self._shared: dict[Hashable, list[LayerPage]] = defaultdict(list)  # by kind

    @property
    def wasted(self) -> int:
        """Pixels of the slots that were given up."""
        free = (page.free for pages in self._shared.values() for page in pages)
        return sum(w * h * len(slots) for each in free for (w, h), slots in each.items())

    def allocate(self, width: int, height: int, kind: Hashable, expected: int) -> LayerSlot:
        """Only slots of one kind share a page. A new one suits the `expected` pixels of them."""
        step = _STEP if is_small(width, height) else LARGE_STEP
        size = width, height = -(-width // step) * step, -(-height // step) * step
        if step == LARGE_STEP:
            return LayerSlot(LayerPage(size, kind), (0, 0, *size))
        pages = self._shared[kind]
        for page in pages:
            if free := page.free.get(size):
                page.used += width * height
                return LayerSlot(page, free.pop())
        while not (
            pages and width <= pages[-1].size[0] and (corner := pages[-1].shelves.allocate(*size))
        ):
            area = 2 * (expected + sum(page.used for page in pages))
            across = _page_side(max(width, isqrt(area)))
            pages.append(LayerPage((across, _page_side(max(height, area // across))), kind))
        pages[-1].used += width * height
        return LayerSlot(pages[-1], (*corner, corner[0] + width, corner[1] + height))

    def release(self, slot: LayerSlot) -> None:
        page, (width, height) = slot.page, slot.size
        page.used -= width * height
        page.free[width, height].append(slot.edges)
        if page.used <= 0:
            self._shared[page.kind] = [each for each in self._shared[page.kind] if each is not page]
            for number in page.planes.values():
                self.textures.pop(number).close()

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
        self._shared.clear()


def _page_side(least: int) -> int:
    return min(max(1 << (least - 1).bit_length(), _SMALLEST_PAGE), _LARGEST_PAGE)
