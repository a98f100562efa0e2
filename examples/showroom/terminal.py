"""The commands of the terminal on the wall."""

from deferred import MOST_LAMPS, VIEWS

KEPT_LINES = 200


class Terminal:
    def __init__(self, room):
        self._room = room
        self.line = ""
        self.log = []
        self.run("help")

    def run(self, line):
        name, *words = line.split() or [""]
        commands = {"help": self._help, "ls": self._ls, "show": self._show}
        commands |= {"lamps": self._lamps, "view": self._view, "clear": self._clear}
        self.line = ""
        if not name:
            return
        self._say("typed", f"> {line}")
        try:
            if name.lower() not in commands:
                raise ValueError(f"There is no command '{name}'. Try help.")
            commands[name.lower()](" ".join(words).lower())
        except ValueError as error:
            self._say("error", str(error))

    def _say(self, kind, text):
        self.log.append({"kind": kind, "text": text})
        del self.log[:-KEPT_LINES]

    def _help(self, _):
        self._say("said", "ls           list the exhibits")
        self._say("said", "show NAME    pick one to edit")
        self._say("said", f"lamps N      light 0 to {MOST_LAMPS} lamps")
        self._say("said", "view NAME    look into the G-buffer")

    def _clear(self, _):
        self.log.clear()

    def _ls(self, _):
        self._say("said", "  ".join(part.name for part in self._room.exhibits))

    def _show(self, name):
        self._room.chosen = _named(name, {part.name: part for part in self._room.exhibits})

    def _view(self, name):
        self._room.view = _named(name, {view: view for view in VIEWS})

    def _lamps(self, count):
        if not (count.isdecimal() and int(count) <= MOST_LAMPS):
            raise ValueError(f"Give a number from 0 to {MOST_LAMPS}.")
        self._room.lights.count = int(count)
        self._say("said", f"{count} lamps are lit.")


def _named(name, things):
    for key, thing in things.items():
        if key.lower() == name:
            return thing
    raise ValueError(f"Name one of {', '.join(things)}.")
