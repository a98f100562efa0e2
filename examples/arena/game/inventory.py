"""What the hero carries and wears."""

from dataclasses import dataclass, replace

from game.catalog import ITEMS, Item
from game.skills import SkillTree

BASE_STATS = {"power": 10, "haste": 100, "speed": 100}
BAG_SLOTS = 12


@dataclass(eq=False)
class Slot:
    takes: str | None = None  # a kind of item, or any
    item: Item | None = None

    def fits(self, item: Item | None) -> bool:
        return item is None or self.takes in (None, item.kind)


class Inventory:
    def __init__(self, tree: SkillTree) -> None:
        self._tree = tree
        self.worn = [Slot("staff", replace(ITEMS["ash_staff"])), Slot("ring"), Slot("gem")]
        self.bag = [Slot() for _ in range(BAG_SLOTS)]
        for name in ("ruby", "copper_ring", "potion", "potion"):
            self.add(ITEMS[name])

    @property
    def stats(self) -> dict[str, int]:
        items = [slot.item for slot in self.worn if slot.item]
        return {
            stat: base + self._tree.bonus(stat) + sum(item.bonuses.get(stat, 0) for item in items)
            for stat, base in BASE_STATS.items()
        }

    @property
    def potions(self) -> list[Slot]:
        return [slot for slot in self.bag if slot.item and slot.item.kind == "potion"]

    def add(self, item: Item) -> bool:
        """Put a copy of an item in the bag, if there is room."""
        free = self._free_slot()
        if free:
            free.item = replace(item)
        return free is not None

    def move(self, item: Item, target: Slot) -> None:
        """Exchange it with what the target holds, if each fits the other's slot."""
        source = next(slot for slot in self.worn + self.bag if slot.item is item)
        if target.fits(item) and source.fits(target.item):
            source.item, target.item = target.item, item

    def toggle(self, slot: Slot) -> None:
        """Wear an item from the bag, or put a worn one back."""
        if item := slot.item:
            places = (worn for worn in self.worn if worn.fits(item))
            if target := self._free_slot() if slot.takes else next(places, None):
                self.move(item, target)

    def _free_slot(self) -> Slot | None:
        return next((slot for slot in self.bag if slot.item is None), None)
