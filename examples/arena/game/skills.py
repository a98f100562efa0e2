"""The skill tree: three branches that grow from one root."""

from dataclasses import dataclass
from math import cos, radians, sin

MIDDLE = 900, 760  # of the map that `ui/skills.yaml` draws it on
BRANCHES = [("power", "flame", 3, -90), ("haste", "zap", 10, 30), ("speed", "wind", 8, 150)]
# Each skill of a branch: the one that it grows from, its distance, and its angle off the branch.
TWIGS = [(None, 150, 0), (0, 290, -20), (0, 290, 20), (1, 450, -28), (2, 450, 28), (2, 520, 2)]


@dataclass(eq=False)
class Skill:
    stat: str
    icon: str
    bonus: int
    x: float
    y: float
    parent: "Skill | None" = None
    is_learnt: bool = False

    @property
    def is_open(self) -> bool:
        return not self.is_learnt and (self.parent is None or self.parent.is_learnt)

    @property
    def stem(self) -> list[tuple[float, float]]:
        return [(self.parent.x, self.parent.y) if self.parent else MIDDLE, (self.x, self.y)]


class SkillTree:
    def __init__(self) -> None:
        self.points = 1
        self.skills: list[Skill] = []
        for stat, icon, bonus, heading in BRANCHES:
            branch: list[Skill] = []
            for parent, distance, turn in TWIGS:
                angle, times = radians(heading + turn), distance // 140
                x, y = MIDDLE[0] + distance * cos(angle), MIDDLE[1] + distance * sin(angle)
                grows_from = None if parent is None else branch[parent]
                branch.append(Skill(stat, icon, bonus * times, x, y, grows_from))
            self.skills += branch

    def learn(self, skill: Skill) -> None:
        if self.points and skill.is_open:
            self.points -= 1
            skill.is_learnt = True

    def bonus(self, stat: str) -> int:
        return sum(skill.bonus for skill in self.skills if skill.is_learnt and skill.stat == stat)
