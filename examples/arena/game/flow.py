"""Which screen follows which. Each public method is an action that layouts can call."""

from math import ceil
from random import Random

import grove_ui
from game import combat, hero, monsters
from game.catalog import SPELLS, Item
from game.inventory import Slot
from game.scene import Scene
from game.skills import Skill
from game.world import World

LONGEST_STEP = 1 / 30  # any longer, and a bolt could pass through a monster
SLOW_MOTION = 0.15  # while the wheel of spells is open


class Flow:
    def __init__(self, app: grove_ui.App, scene: Scene, seed: int | None) -> None:
        self._app = app
        self._scene = scene
        self._random = Random(seed)
        self._hud: grove_ui.UI | None = None
        self._new_world()
        app.ui.state.spells = SPELLS
        app.on_update(self._update)

    def start_game(self) -> None:
        self.restart_game()
        self._app.screens.push("ui/dialogue.yaml")

    def restart_game(self) -> None:
        self._hud = self._start_over("ui/hud.yaml")
        self._hud.camera = self._scene.camera
        self._scene.follows_hero = True

    def leave_game(self) -> None:
        self._start_over("ui/menu.yaml")
        self._scene.follows_hero = False

    def move_item(self, item: Item, slot: Slot) -> None:
        self._world.inventory.move(item, slot)

    def use_item(self, slot: Slot) -> None:
        if slot.item and slot.item.kind == "potion":
            hero.drink(self._world, slot)
        else:
            self._world.inventory.toggle(slot)

    def discard_item(self, slot: Slot) -> None:
        slot.item = None

    def learn_skill(self, skill: Skill) -> None:
        self._world.tree.learn(skill)

    def _new_world(self) -> None:
        self._world = self._app.ui.state.world = World(self._random, self._app.topics.publish)

    def _start_over(self, screen: str) -> grove_ui.UI:
        while len(self._app.screens) > 1:
            self._app.screens.pop()
        self._new_world()
        return self._app.screens.replace(screen)

    def _update(self, dt: float) -> None:
        """Time passes only while no other screen is over the HUD."""
        if self._app.ui is not self._hud:
            return
        dt *= SLOW_MOTION if self._app.ui.state.choosing else 1
        world, steps = self._world, ceil(dt / LONGEST_STEP)
        hero.control(world, self._app, dt)
        monsters.send_waves(world, dt)
        for _ in range(steps):
            monsters.chase(world, dt / steps)
            world.space.step(dt / steps)
            combat.land_bolts(world)
        combat.gather_loot(world)
        combat.age(world, dt)
        if not world.health.current:
            self._end_game()

    def _end_game(self) -> None:
        state, world = self._app.ui.state, self._world
        state.new_best = world.score > state.best
        state.best = max(state.best, world.score)
        world.publish("defeat", world.body.position)
        self._app.screens.push("ui/game_over.yaml")
