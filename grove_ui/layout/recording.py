"""Compiles a plan, by running the general algorithms on a copy of a subtree that holds terms.

So a plan has no rules of its own: flexbox and grid are defined once, and a plan is what they did.
"""

from collections.abc import Callable, Sequence
from typing import Any

from grove_ui.layout.metrics import Metrics
from grove_ui.layout.node import Algorithm, Content, Frame, Node
from grove_ui.layout.sizing import arrange, arrange_in, is_definite, within
from grove_ui.layout.style import GRID_LINES, Style, with_numbers
from grove_ui.layout.tracing import Term, Trace, value_of

# A request is a series of questions, each its kind and then its arguments. An argument that is
# `float` stands for the next of the request's numbers, and any other for itself.
WIDTHS = "widths"  # (height): min-content and max-content widths, and if they follow the height
HEIGHT = "height"  # (width, low, high, seen): height, content height, and if it is sensitive
BOXES = "boxes"  # (width, height, mode): x, y, width and height of each node inside
# Not a question. For each number, it gives the first that is equal, so that no sum is done twice.
REPEATS = "repeats"
Request = tuple[tuple[Any, ...], ...]


def _measure(name: str) -> Any:
    def read(content: "_OpenContent") -> Term:
        value = getattr(content.real, name)
        return content.trace.term(f"{{}}.{name}", (content.term,), value, 0)

    return property(read)


class _OpenContent:
    """Stands for whatever a leaf will show."""

    def __init__(self, trace: Trace, source: str, real: Content) -> None:
        self.trace, self.real, self.ratio = trace, real, real.ratio
        self.term = trace.term(source, (), 0.0)

    min_width, max_width = _measure("min_width"), _measure("max_width")

    @property
    def baseline(self) -> Any:
        return self.trace.term("{}.baseline", (self.term,), self.real.baseline)

    def height_at(self, width: Any) -> Any:
        height = self.real.height_at(value_of(width))
        return self.trace.term("{}.height_at({})", (self.term, width), height, 0)


def _open_style(trace: Trace, source: str, style: Style) -> Style:
    """A copy of a style, with a term for each number that was set on its one node."""
    copy = style.copy_for(None)

    def term(place: str, number: float) -> Term:
        return trace.term(place, (), number)

    for name in style.own.keys() - GRID_LINES:
        setattr(copy, name, with_numbers(getattr(style, name), term, f"{source}.{name}"))
    return copy


def _copy(trace: Trace, nodes: Sequence[Node], algorithm: Algorithm) -> list[Node]:
    copies: dict[Node, Node] = {}
    for number, node in enumerate(nodes):
        copy = copies[node] = Node(_open_style(trace, f"n{number}.style", node.style), -1)
        copy.algorithm = node.algorithm if number else algorithm
        if node.content is not None:
            copy.content = _OpenContent(trace, f"n{number}.content", node.content)
    for node, copy in copies.items():
        copy.flow = [copies[child] for child in node.flow]
        for child in copy.flow:
            child.parent = copy
    return list(copies.values())


def _place(node: Node, frame: Frame, boxes: dict[Node, tuple[Any, ...]]) -> None:
    if node.algorithm is not None:
        for child, x, y, inner in arrange_in(node, node.algorithm, frame).spots:
            boxes[child] = x, y, inner[0], inner[1]
            _place(child, within(inner, is_definite(frame)), boxes)


def record(
    nodes: Sequence[Node],
    algorithm: Algorithm,
    m: Metrics,
    request: Request,
    numbers: Sequence[float],
) -> Callable[..., Any]:
    """A function of the numbers and of the nodes, root first, that answers a request.

    It gives two tuples: the answers to all but `BOXES`, and the answer to that.
    Raises TypeError if the algorithms do something that cannot be recorded.
    """
    trace = Trace()
    root, *inside = _copy(trace, nodes, algorithm)
    sources: Sequence[int] = range(len(numbers))
    if request[0][0] == REPEATS:
        sources, request = request[0][1:], request[1:]
    given = (trace.term(f"a{at}", (), numbers[at]) for at in sources)
    answers: list[Any] = []
    boxes: dict[Node, tuple[Any, ...]] = {}
    for kind, *pattern in request:
        arguments: Any = [next(given) if each is float else each for each in pattern]
        if kind == WIDTHS:
            answers += algorithm.widths(root, m, *arguments)
        elif kind == HEIGHT:
            found = arrange(root, algorithm, m, *arguments)
            answers += found.height, found.content_height, found.sensitive
        else:
            _place(root, (arguments[0], arguments[1], arguments[2], m), boxes)
    placed = [number for node in inside for number in boxes.get(node, ())]
    return trace.compile({"a": len(numbers), "n": len(nodes)}, answers, placed)
