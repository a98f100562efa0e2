"""Lays out like rows from plans that are compiled once for their shape.

A small subtree of a shape that keeps coming up becomes a *unit*. To its parent it is a container
like any other, but its inside is worked out by one compiled function, and has no caches to keep up.
Whenever no plan applies, the unit is dissolved and the general algorithms take over.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import inf
from struct import Struct
from typing import Any

from grove_ui.float_table import FloatTable
from grove_ui.layout.metrics import Metrics, plain_metrics
from grove_ui.layout.node import HIDDEN, Algorithm, Arrangement, Frame, Memo, Node
from grove_ui.layout.recording import BOXES, HEIGHT, REPEATS, WIDTHS, Request, record
from grove_ui.layout.shapes import Plan, Shape, Shapes

HOT = 24  # uses of a shape; compiling a plan costs about as much as so many general layouts
PATIENCE = 4  # misses before a further path is compiled
_RECORDINGS = 2  # in one layout, so that no frame is long; and one more for each `HOT` misses
_MOST_PATHS = 24
_MOST_PLANS = 32
_PLANNED = -2  # the mode in a frame that a plan gave, so that it equals none of the general code's


@lru_cache(maxsize=256)  # like rows are asked the same questions
def _request(kind: str, arguments: tuple[Any, ...]) -> tuple[Request, tuple[float, ...]]:
    """A question as a plan's key: each finite number is replaced by the type `float`."""
    pattern = (each if each is None or each == inf else float for each in arguments)
    numbers = (each for each in arguments if each is not None and each != inf)
    return ((kind, *pattern),), tuple(numbers)


@lru_cache(maxsize=64)
def _box_packer(boxes: int) -> Callable[..., bytes]:
    return Struct(f"{4 * boxes}f").pack


def _runs(rows: list[int]) -> list[tuple[slice, Callable[..., bytes], slice]]:
    """For each run of neighbouring rows: its bytes in the table, and what packs which numbers."""
    runs, first = [], 0
    for end, row in enumerate(rows, 1):
        if end == len(rows) or rows[end] != row + 1:
            place = slice(16 * rows[first], 16 * (row + 1))
            runs.append((place, _box_packer(end - first), slice(4 * first, 4 * end)))
            first = end
    return runs


class Unit:
    """A subtree that plans lay out. It stands in for its root's algorithm."""

    __slots__ = (
        "_check", "_general", "_heard", "_planner", "_rows", "_runs", "_shape", "_was_hidden",
        "is_changed", "nodes", "root",
    )  # fmt: skip

    def __init__(self, planner: "Planner", root: Node, shape: Shape) -> None:
        assert root.algorithm is not None
        self.root, self._planner, self._shape = root, planner, shape
        self.is_changed = False  # a number inside it has changed, so it is queued for layout
        self._was_hidden = False
        self._check: tuple[Any, ...] | None = None  # for `recheck`: the questions and old answers
        nodes: list[Node] = []  # in the order of building, so that most have neighbouring rows
        pending = [root]
        while pending:
            nodes.append(node := pending.pop())
            if node.unit is not None:
                node.unit.dissolve()
            node.unit = self
            pending += node.flow[::-1]
        self.nodes = nodes
        self._rows: list[int] = []
        # Few nodes need to be told their size, as text may: the rest have it only in the table.
        self._heard: list[tuple[Node, int]] = []  # with where their widths are among the boxes
        for node in nodes[1:]:
            if node.stale or node.frame is HIDDEN:
                node.frame = None
            node.memo = node.item = node.room = node.cells = None
            node.stale = False
            if (
                node.watch
                or node.floating
                or (node.content is not None and node.content.ratio is None)
            ):
                self._heard.append((node, 4 * len(self._rows) + 2))
            self._rows.append(node.index)
        self._runs = _runs(self._rows)
        self._general: Algorithm = root.algorithm
        root.algorithm = Algorithm(self._widths, self._arrange)

    def dissolve(self) -> None:
        """Give the subtree back to the general algorithms."""
        root = self.root
        root.algorithm, root.unit, root.cells = self._general, None, None
        if root.memo is not None:
            root.memo.forget_arrangements()
        for node in self.nodes[1:]:
            node.unit, node.consulted = None, True
            if node.flow:  # its parent's answers rest on it, but it has no record of them
                node.memo = Memo()
                node.memo.is_partial = True
            frame = node.frame
            is_kept = frame is not None and (node.watch or node.floating)
            node.frame = (frame[0], frame[1], _PLANNED, frame[3]) if frame and is_kept else None

    def hide(self) -> None:
        """Its nodes are about to be given the frame `HIDDEN`."""
        self._check, self._was_hidden = None, True

    def _plan(self, request: Request, m: Metrics) -> Plan:
        plans, key = self._shape.plans, (request, m.inner or m.find_inner())
        plan = plans.get(key)
        if plan is None:
            self._shape.is_erratic |= len(plans) >= _MOST_PLANS
            plan = plans[key] = Plan()
        return plan

    def _ask(self, plan: Plan, request: Request, m: Metrics, numbers: Sequence[float]) -> Any:
        """A plan's answers and boxes, or None."""
        paths, nodes = plan.paths, self.nodes
        for path in paths:
            answers = path(numbers, nodes)
            if answers is not None:
                if path is not paths[0]:
                    paths.remove(path)
                    paths.insert(0, path)
                return answers
        if not self._planner.may_record(plan) or self._shape.is_erratic:
            return None
        try:
            paths.insert(0, record(nodes, self._general, m, request, numbers))
        except TypeError:
            self._shape.is_erratic = True
            return None
        self._shape.is_erratic = len(paths) >= _MOST_PATHS
        return paths[0](numbers, nodes)

    def _question(self, kind: str, m: Metrics, *arguments: Any) -> Any:
        request, numbers = _request(kind, arguments)
        self._check = None
        answers = self._ask(self._plan(request, m), request, m, numbers)
        return answers and answers[0]

    def _widths(self, node: Node, m: Metrics, height: float | None) -> tuple[float, float, bool]:
        answers: tuple[float, float, bool] | None = self._question(WIDTHS, m, height)
        if answers is None:
            self.dissolve()
            return self._general.widths(node, m, height)
        return answers

    def _arrange(
        self, node: Node, m: Metrics, width: float, low: float, high: float, seen: float | None
    ) -> Arrangement:
        answers = self._question(HEIGHT, m, width, low, high, seen)
        if answers is None:
            self.dissolve()
            return self._general.arrange(node, m, width, low, high, seen)
        return Arrangement(answers[0], answers[1], (), None, answers[2])

    def settle(self, frame: Frame) -> bool:
        """Lay out its inside. False if it had to be dissolved instead."""
        width, height, mode, m = frame
        request = ((BOXES, float, float, mode),)
        self._check = None
        answers = self._ask(self._plan(request, m), request, m, (width, height))
        if answers is None:
            self.dissolve()
            return False
        if self._was_hidden:
            self._was_hidden = False
            for node in self.nodes[1:]:
                node.frame = None
        self._write(answers[1])
        return True

    def recheck(self) -> bool:
        """Lay out its changed inside, if that leaves all that its parent has asked of it as it was.

        Most changes do, as when a score grows a digit, and then no other row is visited.
        """
        check = self._check = self._check or self._make_check()
        if check is None:
            return False
        plan, request, m, numbers, expected = check
        answers = self._ask(plan, request, m, numbers)
        if answers is None or answers[0] != expected:
            return False
        self._write(answers[1])
        return True

    def _make_check(self) -> tuple[Any, ...] | None:
        frame, memo = self.root.frame, self.root.memo
        if frame is None or frame[2] < 0 or (memo is not None and memo.is_partial):
            return None
        width, height, mode, m = frame
        questions: list[tuple[Request, tuple[float, ...]]] = []
        expected: list[Any] = []
        if memo is not None:
            for (at_height, key), answers in memo.widths.items():
                questions.append(_request(WIDTHS, (at_height,)))
                expected += *answers, memo.by_height
                if key != m.key:
                    return None
            for asked, found in memo.arrangements.items():
                questions.append(_request(HEIGHT, asked[:4]))
                expected += found.height, found.content_height, found.sensitive
                if asked[4] != m.key:
                    return None
        request: Request = ()
        numbers: tuple[float, ...] = ()
        for question, more in questions:
            request, numbers = request + question, numbers + more
        numbers += width, height
        request = (REPEATS, *map(numbers.index, numbers)), *request, (BOXES, float, float, mode)
        return self._plan(request, m), request, m, numbers, tuple(expected)

    def _write(self, boxes: tuple[float, ...]) -> None:
        planner = self._planner
        table = planner.table
        for place, pack, numbers in self._runs:
            table.bytes[place] = pack(*boxes[numbers])
        table.touched.update(self._rows)
        for node, at in self._heard:
            if (watch := node.watch) or node.floating:
                if type(watch) is tuple and watch[0] <= boxes[at] < watch[1] and not node.floating:
                    node.frame = None
                    continue
                m = (node.style.metrics or plain_metrics(node.style)) if node.floating else None
                frame: Any = boxes[at], boxes[at + 1], _PLANNED, m
                if frame != node.frame:
                    planner.resized.append((node, frame))


class Planner:
    """Decides which subtrees become units, and when their plans are compiled."""

    def __init__(self, table: FloatTable) -> None:
        self.table = table
        self._shapes = Shapes()
        self.candidates: dict[Node, None] = {}  # containers that are new, or were laid out
        self.resized: list[tuple[Node, Frame]] = []  # for the layout to follow up
        self.recorded = 0  # how many paths have been compiled
        self._credit = 0

    def begin(self) -> None:
        """Before a layout. A unit may form only around what is all laid out, or all to be."""
        self._credit = _RECORDINGS * HOT
        if self.candidates:
            self._enlist([node for node in self.candidates if node.stale])

    def end(self) -> None:
        """After a layout."""
        if self.candidates:
            self._enlist([node for node in self.candidates if node.frame and node.frame[2] >= 0])

    def _enlist(self, candidates: list[Node]) -> None:
        """Make units of those whose shapes keep coming up, the outermost first."""
        self.candidates.clear()
        due = [(node, self._shapes.of(node)) for node in candidates if node.flow]
        for _, shape in due:
            shape.uses += 1
        due.sort(key=lambda pair: -pair[1].size)
        for node, shape in due:
            if shape.uses >= HOT and node.unit is None and not shape.is_erratic:
                Unit(self, node, shape)

    def may_record(self, plan: Plan) -> bool:
        """Call when no compiled path fits the inputs. Returns whether to compile another."""
        plan.misses += 1
        self._credit += 1
        if self._credit < HOT or (plan.paths and plan.misses < PATIENCE):
            return False
        self._credit -= HOT
        self.recorded += 1
        plan.misses = 0
        return True
