"""The monsters, the items and the spells. Their names are in `ui/locales`."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Species:
    name: str
    first_wave: int
    health: int
    damage: int
    speed: float
    radius: float
    score: int


SPECIES = [
    Species("mossling", first_wave=1, health=30, damage=8, speed=95, radius=20, score=10),
    Species("duskwing", first_wave=2, health=20, damage=6, speed=175, radius=18, score=15),
    Species("cairn", first_wave=3, health=140, damage=22, speed=62, radius=34, score=50),
]


@dataclass(eq=False)
class Item:
    """`kind` is what a slot's `accepts` is compared with, when an item is dragged over it."""

    name: str
    kind: str
    rarity: str
    bonuses: dict[str, int] = field(default_factory=dict)

    @property
    def icon(self) -> str:
        return f"../art/items.json#{self.name}"


ITEMS = {
    item.name: item
    for item in [
        Item("ash_staff", "staff", "common", {"power": 4}),
        Item("sun_staff", "staff", "epic", {"power": 12, "haste": 10}),
        Item("copper_ring", "ring", "common", {"haste": 15}),
        Item("moon_ring", "ring", "epic", {"haste": 40, "speed": 10}),
        Item("ruby", "gem", "rare", {"power": 6}),
        Item("jade", "gem", "rare", {"speed": 25}),
        Item("potion", "potion", "common", {"health": 40}),
    ]
}


@dataclass(frozen=True)
class Spell:
    """What the hero fires. `power` and `haste` multiply the hero's own."""

    name: str
    icon: str
    angles: tuple[float, ...]  # of its bolts, in degrees from the aim
    power: float
    haste: float


SPELLS = {
    spell.name: spell
    for spell in [
        Spell("ember", "flame", (0,), power=1, haste=1),
        Spell("fan", "sparkles", (-16, 0, 16), power=0.6, haste=0.8),
        Spell("lance", "zap", (0,), power=2.4, haste=0.45),
        Spell("wreath", "loader", (0, 60, 120, 180, 240, 300), power=0.8, haste=0.55),
        Spell("cinders", "chevrons-up", (0,), power=0.45, haste=2.4),
    ]
}
