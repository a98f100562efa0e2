"""Ember Arena: hold the last fire of the grove for as many waves as you can."""

from game.app import create_app

if __name__ == "__main__":
    create_app().run()
