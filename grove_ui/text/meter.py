"""Counts the work that text costs, so that a UI can refuse what would stall it."""

from math import inf

# A step is about a microsecond. Steps are counted, not timed, so that every computer agrees.
BURST = 3_000_000  # that may be spent at once, as on a new screen
PER_FRAME = 50_000  # that may be spent in every frame
_OVERDRAFT = 1_500_000  # so that what was begun within the limit can be finished
_SPARE = 2 * PER_FRAME  # for light work, in each frame of debt
TOO_MUCH_WORK = (
    "the UI's text takes too much work to set; show less at once or in a `list`, change it less"
    " often, or animate `scale` rather than the size"
)


class Meter:
    """Only counts, except inside `with`, where work that overdraws it raises ValueError."""

    __slots__ = ("_floor", "_round", "_spare_until", "left")

    def __init__(self) -> None:
        self.left = float(BURST)
        self._spare_until = 0.0  # in debt: the level down to which light work goes on
        self._floor, self._round = -inf, 0

    def spend(self, steps: float) -> None:
        """Call before the work, which is then not done if this raises."""
        if (left := self.left - steps) < self._floor:
            raise ValueError(TOO_MUCH_WORK)
        self.left = left

    def refill(self, last_round: int) -> int:
        """Each UI calls this in each frame, with its last result. Together they earn one share."""
        if last_round == self._round:
            self._round += 1
            if self.left < BURST:
                self.left = min(max(self.left, -_OVERDRAFT) + PER_FRAME, float(BURST))
            self._spare_until = 0.0
        return self._round

    def has_room(self, steps: float) -> bool:
        """In debt, light work goes on whatever other text has spent, the lightest for longest."""
        if self.left < 0 and not self._spare_until:
            self._spare_until = self.left - _SPARE
        return self.left >= 0 or self.left - 5 * steps > self._spare_until

    def __enter__(self) -> None:
        self._floor = min(-_OVERDRAFT, self._spare_until)

    def __exit__(self, *error: object) -> None:
        self._floor = -inf
