"""The game, in plain pygame. It knows nothing of the UI."""

import random

import pygame

SIZE = 960, 540
COLOURS = "#5eead4", "#93c5fd", "#f9a8d4", "#fde68a"


class Bubble:
    def __init__(self, y):
        self.radius = random.uniform(14, 38)
        self.place = pygame.Vector2(random.uniform(40, SIZE[0] - 40), y)
        self.colour = pygame.Color(random.choice(COLOURS))


class Game:
    def __init__(self):
        self.score = 0
        self.air = 100.0
        self.charge = 1.0  # the shockwave is ready at 1
        self.speed = 1.0
        self.paused = False
        self.bubbles = [Bubble(random.uniform(0, SIZE[1])) for _ in range(16)]
        column = pygame.Surface((1, 2))
        column.fill("#14527a")
        column.set_at((0, 1), "#071527")
        self._water = pygame.transform.smoothscale(column, SIZE)

    def update(self, dt):
        if self.paused:
            return
        self.air = max(0.0, self.air - 4 * dt)
        self.charge = min(1.0, self.charge + dt / 6)
        for bubble in self.bubbles:
            bubble.place.y -= 2 * self.speed * bubble.radius * dt
        self._renew([bubble for bubble in self.bubbles if bubble.place.y < -40])

    def click(self, point):
        self._pop([each for each in self.bubbles if each.place.distance_to(point) < each.radius])

    def shockwave(self):
        self.charge = 0.0
        self._pop([bubble for bubble in self.bubbles if bubble.place.y < SIZE[1]])

    def draw(self, screen):
        screen.blit(self._water)
        for bubble in self.bubbles:
            place, radius = bubble.place, bubble.radius
            pygame.draw.aacircle(screen, bubble.colour.lerp("#0d3451", 0.8), place, radius)
            pygame.draw.aacircle(screen, bubble.colour, place, radius, 2)
            pygame.draw.aacircle(screen, "white", place - (radius / 3, radius / 3), radius / 8)

    def _pop(self, bubbles):
        self.score += 10 * len(bubbles)
        self.air = min(100.0, self.air + 8 * len(bubbles))
        self._renew(bubbles)

    def _renew(self, bubbles):
        for bubble in bubbles:
            self.bubbles[self.bubbles.index(bubble)] = Bubble(SIZE[1] + 40)
