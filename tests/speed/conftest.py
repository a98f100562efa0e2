import pytest

from grove_ui import preloading


@pytest.fixture
def calls(monkeypatch):
    """`calls(cls, name)` is a list that gets the `self` of each call of that method from now on."""

    def count(cls, name):
        monkeypatch.setattr(preloading, "_LIGHT_FRAME", -1)  # when it guesses depends on the clock
        method, seen = getattr(cls, name), []

        def counted(self, *arguments, **keywords):
            seen.append(self)
            return method(self, *arguments, **keywords)

        monkeypatch.setattr(cls, name, counted)
        return seen

    return count
