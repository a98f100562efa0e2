"""Which translucent nodes must be layers: those whose parts could show through each other."""

from itertools import compress, count

from grove_ui.scene.changes import Changes
from grove_ui.scene.scene import Scene
from grove_ui.scene.store import BOX, COLOR_GLYPH, GLYPH, SHAPE

_NOTHING, _ONE_COAT, _OVERLAPS = range(3)  # what a node paints; they add up


class Fades:
    """A node that has become a layer stays one for as long as it is translucent."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.layers: set[int] = set()
        self._flat: set[int] = set()  # the other translucent nodes
        self._inside: set[int] = set()  # the nodes in those

    def update(self, changes: Changes) -> bool:
        """Returns whether `layers` has changed."""
        scene, flat, layers, is_changed = self._scene, self._flat, self.layers, False
        for node in changes.faded:
            if node not in scene.fading:
                is_changed |= node in layers
                layers.discard(node)
                flat.discard(node)
            elif node not in layers:
                flat.add(node)
        written = [*changes.faded, *changes.redrawn, *changes.affected]
        found = {node for node in flat.intersection(written) if _paint_of(scene, node) == _OVERLAPS}
        if changes.reordered or changes.faded or not self._inside.isdisjoint(written):
            found |= self._overlapping(flat & scene.containers)
        flat -= found
        layers |= found
        return is_changed or bool(found)

    def _overlapping(self, groups: set[int]) -> set[int]:
        self._inside, order = set(), self._scene.order
        places = compress(count(), map(groups.__contains__, order)) if groups else ()
        return {order[place] for place in places if self._overlaps(place, groups)}

    def _overlaps(self, place: int, groups: set[int]) -> bool:
        """For the group at this place in the order, which all that is in it follows."""
        scene, order = self._scene, self._scene.order
        inside, total = {order[place]}, _paint_of(scene, order[place])
        for node in map(order.__getitem__, range(place + 1, len(order))):
            if total >= _OVERLAPS or scene.parent(node) not in inside:
                break
            total += _OVERLAPS if node in groups else _paint_of(scene, node)
            inside.add(node)
        self._inside |= inside
        return total >= _OVERLAPS


def _paint_of(scene: Scene, node: int) -> int:
    """Glyphs of one colour are one coat. An outline, a shadow or an underline is a second."""
    if node in scene.effects and scene.effects[node].reads_backdrop:
        return _OVERLAPS
    cells, store = memoryview(scene.quads[node]).cast("I"), scene.store
    records = store.records
    if cells and scene.fading.get(node) is False:  # it may have a box that is only kept ready
        is_clear = records.item(cells[2], 0) == BOX and not store.features.item(cells[2])
        cells = cells[4 * is_clear :]
    if len(cells) <= 4:
        return _ONE_COAT if cells else _NOTHING
    if cells[0] == cells[-4] and records.item(cells[2], 0) == SHAPE:  # the strips of one cell
        return _ONE_COAT
    for record in (cells[2], cells[-2]):
        if records.item(record, 0) not in (GLYPH, COLOR_GLYPH) or not records.item(record, 6):
            return _OVERLAPS
    return _ONE_COAT if len(set(cells[3::4])) == 1 else _OVERLAPS
