"""What entities are made of, beside a `pymunk.Body`. The HUD reads these very objects."""

from dataclasses import dataclass, field

from game.catalog import SPELLS, Species, Spell


@dataclass
class Health:
    current: int
    most: int

    @property
    def share(self) -> float:
        return self.current / self.most


@dataclass
class Cooldown:
    seconds: float
    left: float = 0.0

    @property
    def share(self) -> float:
        return self.left / self.seconds

    def tick(self, dt: float) -> None:
        self.left = max(0.0, self.left - dt)

    def use(self) -> bool:
        """Start it, if it is ready."""
        if self.left:
            return False
        self.left = self.seconds
        return True


@dataclass
class Hero:
    spell_name: str = "ember"
    bolt: Cooldown = field(default_factory=lambda: Cooldown(0.42))
    dash: Cooldown = field(default_factory=lambda: Cooldown(2.0))
    nova: Cooldown = field(default_factory=lambda: Cooldown(8.0))

    @property
    def spell(self) -> Spell:
        return SPELLS[self.spell_name]


@dataclass
class Monster:
    species: Species
    bite: Cooldown = field(default_factory=lambda: Cooldown(0.9))


@dataclass
class Bolt:
    damage: int


@dataclass
class Sprite:
    image: str  # a file in `art`
    size: float
    flipped: bool = False
    flash: float = 0.0  # seconds for which it still shows a hit


@dataclass
class Number:
    """Floats over a fight. `kind` is its class in the HUD's styles."""

    amount: int
    kind: str


@dataclass
class Lifetime:
    left: float
