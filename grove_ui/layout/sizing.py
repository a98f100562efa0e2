"""The sizes of one box, whatever contains it. As in a browser, widths come before heights.

Whatever reads a box's content marks the box as consulted. A change inside a box that was not
consulted cannot matter to its parent, so layout stops there.
"""

from math import inf

from grove_ui.layout.metrics import EPSILON, Metrics, clamp, pixels, plain_metrics
from grove_ui.layout.node import DEFINITE, FORCED, FREE, Algorithm, Arrangement, Frame, Memo, Node

# How strongly an automatic size is stretched: `normal` gives way to a ratio, `stretch` does not.
NO_STRETCH, WEAK_STRETCH, STRETCH = 0, 1, 2

_REMEMBERED = 256  # answers per box: more than one layout of the deepest tree asks for
_PATIENCE = 24  # new questions in one layout about a container with a ratio


def metrics_of(node: Node, base_width: float | None, base_height: float | None) -> Metrics:
    """The node's lengths in a containing block of this size."""
    style, content = node.style, node.content
    m: Metrics = style.metrics or plain_metrics(style)
    ratio = None if content is None else content.ratio
    if not m.varies and ratio is None:
        return m
    if not m.width_keywords:
        return m.variant(base_width, base_height, ratio)

    m = Metrics(style, base_width, base_height, ratio)
    low, high = preferred_widths(node, m, m.height)
    keywords = {"min-content": low, "max-content": high}
    width, least, most = (
        keywords.get(size) if isinstance(size, str) else pixels(size, base_width)
        for size in (style.width, style.min_width, style.max_width)
    )
    fit = None if base_width is None else clamp(base_width - m.margin_x, low, high)
    if style.min_width == "fit-content":
        least = low if fit is None else fit
    if style.max_width == "fit-content":
        most = high if fit is None else fit
    m.limit_width(width, least, most)
    return m


def _is_asked_too_often(node: Node, memo: Memo) -> bool:
    """Count a new question about a container with a ratio; true once one layout has had too many.

    A ratio feeds heights back into widths, so a dozen such containers inside each other would be
    measured exponentially often. Past this limit one counts as empty, and its ratio decides.
    """
    while node.parent is not None:
        node = node.parent
    if memo.asked_in is not node.owner:  # the window has a new owner for each layout
        memo.asked, memo.asked_in = 0, node.owner
    memo.asked += 1
    return memo.asked > _PATIENCE


def _is_measurable(node: Node, m: Metrics, width: float, *heights: float | None) -> bool:
    memo = node.memo
    return (
        memo is None
        or (width, *heights, m.key) in memo.arrangements
        or not _is_asked_too_often(node, memo)
    )


def content_widths(node: Node, m: Metrics, height: float | None) -> tuple[float, float]:
    """The min-content and max-content widths of what is inside, plus the box's edges."""
    node.consulted = True
    algorithm, edges = node.algorithm, m.edge_x
    if algorithm is None:
        content = node.content
        if content is None:
            return edges, edges
        return content.min_width + edges, content.max_width + edges
    memo = node.memo
    if memo is None:
        memo = node.memo = Memo()
    found = memo.widths.get((height if memo.by_height else None, m.key))
    if found is None:
        if m.ratio is not None and _is_asked_too_often(node, memo):
            return edges, edges
        low, high, by_height = algorithm.widths(node, m, height)
        if memo.widths and (len(memo.widths) >= _REMEMBERED or by_height > memo.by_height):
            memo.widths.clear()
            memo.is_partial = True
        memo.by_height |= by_height
        found = memo.widths[height if memo.by_height else None, m.key] = low, high
    low, high = found
    return max(low, 0.0) + edges, max(low, high, 0.0) + edges


def _transferred(m: Metrics, width: float) -> float:
    """Limits on the height limit the width too, through the ratio."""
    return clamp(width, m.width_from(m.min_height), m.width_from(m.max_height))


def preferred_widths(node: Node, m: Metrics, height: float | None) -> tuple[float, float]:
    """The box's min-content and max-content widths, which its ratio may decide."""
    if m.ratio is None:
        return content_widths(node, m, height)
    if height is not None:
        width = m.width_from(height)
        return width, width
    low, high = content_widths(node, m, None)
    return _transferred(m, high if m.image else low), _transferred(m, high)


def widest(node: Node, m: Metrics, height: float | None) -> float:
    """The max-content width alone: text finds it without looking for its longest word."""
    content = node.content
    if content is not None and m.ratio is None and node.algorithm is None:
        node.consulted = True
        return content.max_width + m.edge_x
    return preferred_widths(node, m, height)[1]


def _holds_content(m: Metrics, minimum: object) -> bool:
    """Whether a size that comes from the ratio grows to fit the content."""
    return minimum is None and not m.image and m.style.overflow == "visible"


def _width_range(node: Node, m: Metrics, height: float | None, firm: bool) -> tuple[float, float]:
    """The box's width with no room and with endless room."""
    if m.width is not None:
        return m.width, m.width
    low, high = preferred_widths(node, m, height)
    least, most = m.min_width, m.max_width
    if m.ratio is not None and height is not None and firm and _holds_content(m, m.style.min_width):
        least = min(content_widths(node, m, height)[0], most)
    return clamp(low, least, most), clamp(high, least, most)


def contributions(node: Node, m: Metrics, height: float | None) -> tuple[float, float]:
    """What the box adds to its parent's min-content and max-content widths, margins aside."""
    low, high = _width_range(node, m, height, True)
    if m.image and m.percent_width:
        style = m.style
        if any(pixels(size, 1) != pixels(size, None) for size in (style.width, style.max_width)):
            low = m.min_width  # an image sized by its parent does not hold the parent open
    return low, high


def used_width(
    node: Node, m: Metrics, room: float, stretch: int, height: float | None, firm: bool = True
) -> float:
    """The box's width in this much room. `height` is its height, if that is known already.

    A height is `firm` if the style asks for it. Only then can content widen a box with a ratio.
    """
    if m.width is not None:
        return m.width
    if stretch and m.auto_width:
        if m.ratio is None or stretch == STRETCH:
            return clamp(room, m.min_width, m.max_width)
        if height is None and not m.image:
            return clamp(_transferred(m, room), m.min_width, m.max_width)
    if m.ratio is None:
        width = widest(node, m, height)
        if width <= room:
            return clamp(width, m.min_width, m.max_width)
    return clamp(room, *_width_range(node, m, height, firm))


def height_limits(m: Metrics, width: float) -> tuple[float, float, float | None]:
    """The least and most that the box's own style lets its height be, and its definite height."""
    height = m.height
    if height is not None:
        return height, height, height
    if m.ratio is None:
        return m.min_height, m.max_height, None
    height = clamp(m.height_from(width), m.min_height, m.max_height)
    grows = m.auto_height and _holds_content(m, m.style.min_height)
    return height, m.max_height if grows else height, height


def content_height(
    node: Node, m: Metrics, width: float, low: float, high: float, seen: float | None
) -> float:
    """The height of what is inside, plus the box's edges."""
    node.consulted = True
    algorithm = node.algorithm
    if algorithm is not None:
        if m.ratio is not None and not _is_measurable(node, m, width, low, high, seen):
            return m.edge_y
        return arrange(node, algorithm, m, width, low, high, seen).content_height
    content = node.content
    if content is None:
        return m.edge_y
    return content.height_at(width - m.edge_x + EPSILON) + m.edge_y


def used_height(node: Node, m: Metrics, width: float) -> float:
    """The box's height at this width, if nothing stretches it."""
    if m.height is not None:
        return m.height
    low, high, seen = height_limits(m, width)
    if low == high:
        return low
    return clamp(content_height(node, m, width, low, high, seen), low, high)


def unstretched_height(node: Node) -> float:
    """What a box that has been laid out would need at its width, if it were given no height."""
    assert node.frame is not None
    width, _, _, m = node.frame
    return content_height(node, m, width, 0.0, inf, None)


def width_follows_height(node: Node, m: Metrics) -> bool:
    """Whether the box's width, as measured so far, can change with its own height."""
    return m.ratio is not None or (node.memo is not None and node.memo.by_height)


def follows_height(node: Node, m: Metrics) -> bool:
    """Whether the box's width can change with the height of its container."""
    return (m.height is None or m.percent_height) and width_follows_height(node, m)


def arrange(
    node: Node,
    algorithm: Algorithm,
    m: Metrics,
    width: float,
    low: float,
    high: float,
    seen: float | None,
) -> Arrangement:
    """Lay a container out, unless that was done under these constraints already."""
    memo = node.memo
    if memo is None:
        memo = node.memo = Memo()
    key = width, low, high, seen, m.key
    found = memo.arrangements.get(key)
    if found is None:
        if memo.is_full:
            memo.drop_oldest()
        elif len(memo.arrangements) >= _REMEMBERED:
            memo.forget_arrangements()
        found = memo.arrangements[key] = algorithm.arrange(node, m, width, low, high, seen)
    memo.recent = width, m.key, found
    return found


def arrange_in(node: Node, algorithm: Algorithm, frame: Frame) -> Arrangement:
    """Lay a container out at its final size. Measuring it has often done that already."""
    width, height, mode, m = frame
    if mode == FREE:
        return arrange(node, algorithm, m, width, *height_limits(m, width))
    memo = node.memo
    if memo is not None and memo.recent is not None:
        at_width, key, recent = memo.recent
        if at_width == width and recent.height == height and key == m.key and not recent.sensitive:
            return recent
    return arrange(node, algorithm, m, width, height, height, height if mode == DEFINITE else None)


def is_definite(frame: Frame) -> bool:
    """Whether the children of a box in this frame can rely on its height."""
    _, _, mode, m = frame
    return mode == DEFINITE or (mode == FREE and (m.height is not None or m.ratio is not None))


def within(frame: Frame, is_parent_definite: bool) -> Frame:
    """A child's frame, once it is known whether a height that its parent forced is definite."""
    if is_parent_definite and frame[2] == FORCED:
        return frame[0], frame[1], DEFINITE, frame[3]
    return frame


def baseline(node: Node, frame: Frame) -> float:
    """From the box's top to its first baseline. A box with no text has it at its bottom."""
    node.consulted = True
    width, height, _, m = frame
    found = height
    if node.unit is not None:  # a plan does not say which child gives the baseline
        node.shape.is_erratic = True
        node.unit.dissolve()
    if node.algorithm is not None:
        if m.ratio is not None and not _is_measurable(node, m, width, *height_limits(m, width)):
            return found
        lead = arrange_in(node, node.algorithm, frame).lead
        if node.memo is not None:
            node.memo.is_partial = node.memo.gave_baseline = True
        if lead is not None:
            child, _, y, inner = lead
            inner = within(inner, is_definite(frame))
            found = y - inner[3].shift_y + baseline(child, inner)
    elif node.content is not None and not m.image:
        found = m.edge_top + node.content.baseline
    return found if m.style.overflow == "visible" else clamp(found, 0.0, height)
