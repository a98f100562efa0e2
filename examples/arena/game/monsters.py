"""Sends the waves, and sets them on the hero."""

from pymunk import Vec2d

from game import combat
from game.catalog import SPECIES
from game.components import Health, Monster, Sprite
from game.world import HERO_RADIUS, RADIUS, World

REST_SECONDS = 3.0
MOST_AT_ONCE = 14


def send_waves(world: World, dt: float) -> None:
    if not world.waiting and world.monsters:
        return
    world.pause -= dt
    if world.pause > 0:
        return
    if not world.waiting:
        world.tree.points += bool(world.wave)
        world.wave += 1
        world.waiting = 3 + 3 * world.wave
        world.publish("wave", world.wave)
    if len(world.monsters) < MOST_AT_ONCE:
        _spawn(world)
        world.waiting -= 1
        world.pause = 2.4 / (world.wave + 2) if world.waiting else REST_SECONDS


def chase(world: World, dt: float) -> None:
    for _, (body, monster, _) in world.monsters:
        species, toward = monster.species, world.body.position - body.position
        wanted = toward.normalized() * species.speed * (1 + world.wave / 25)
        body.velocity = body.velocity.interpolate_to(wanted, min(1, 4 * dt))
        monster.bite.tick(dt)
        if toward.length < species.radius + HERO_RADIUS + 4 and monster.bite.use():
            combat.hurt_hero(world, species.damage, toward.normalized() * 320)


def _spawn(world: World) -> None:
    known = [species for species in SPECIES if species.first_wave <= world.wave]
    [species] = world.random.choices(known, [1 / species.score for species in known])
    health = round(species.health * (0.9 + world.wave / 10))
    place = Vec2d(RADIUS - 50, 0).rotated_degrees(world.random.uniform(0, 360))
    world.publish("arrival", place)
    world.spawn(
        place,
        Monster(species),
        Health(health, health),
        Sprite(f"{species.name}.svg", species.radius * 3.8),
        radius=species.radius,
    )
