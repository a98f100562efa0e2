"""Where each of very many lines starts, when only a few have ever been measured."""

_MOST_MEASURED = 20_000
_KEPT = 100  # lines on each side
_CLOSE = 0.01  # pixels; layout's boxes are float32


class LineSizes:
    """Each line has the `usual` size until it is given another.

    The differences are summed in a Fenwick tree that holds only the nodes in use, so nothing here
    takes time or memory in proportion to `count`.
    """

    def __init__(self) -> None:
        self.count = 0
        self.usual = 0.0  # 0 until a line has been measured
        self.unusual: dict[int, float] = {}  # by line, how much larger it is
        self._sums: dict[int, float] = {}
        self._reach = 1  # the power of two that the tree spans

    def resize(self, count: int) -> None:
        self.count = count
        while self._reach < count:  # the old root is the new one's only child
            if self._reach in self._sums:
                self._sums[2 * self._reach] = self._sums[self._reach]
            self._reach *= 2

    def forget(self) -> None:
        self.unusual.clear()
        self._sums.clear()

    def shift(self, line: int, by: int) -> None:
        """Move the sizes around a line along with their items, and forget the others."""
        first, last = max(line - _KEPT, -by, 0), min(line + _KEPT, self.count - by)
        sizes = [self.size(each) for each in range(first, last)] if self.unusual else []
        self.forget()
        self.learn(first + by, sizes)

    def size(self, line: int) -> float:
        return self.usual + self.unusual.get(line, 0.0)

    def learn(self, first: int, sizes: list[float]) -> None:
        """Take the sizes of a run of lines."""
        if len(self.unusual) > _MOST_MEASURED:
            self.forget()
        usual, unusual = self.usual, self.unusual
        for line, size in enumerate(sizes, first):
            growth = size - usual - unusual.get(line, 0.0)
            if abs(growth) > _CLOSE:
                unusual[line] = size - usual
                node = line + 1
                while node <= self._reach:
                    self._sums[node] = self._sums.get(node, 0.0) + growth
                    node += node & -node

    def start(self, line: int) -> float:
        start, sums = line * self.usual, self._sums
        while sums and line:
            start += sums.get(line, 0.0)
            line &= line - 1
        return start

    def at(self, position: float) -> int:
        """The line that covers a position, or else the nearest."""
        if not self._sums:
            line = int(position // self.usual)
        else:
            line, stride, usual, sum_at = 0, self._reach >> 1, self.usual, self._sums.get
            while stride:
                if (length := stride * usual + sum_at(line + stride, 0.0)) <= position:
                    line += stride
                    position -= length
                stride >>= 1
        return max(0, min(line, self.count - 1))
