"""A screen reader's side of AT-SPI, for the system's Python. It answers as `remote.py` does."""

import json
import sys

import pyatspi
from gi.repository import GLib


def walk(node):
    yield node
    for child in node:
        if child is not None:
            yield from walk(child)


def nodes():
    while GLib.MainContext.default().iteration(False):  # changes arrive as signals
        pass
    return [node for app in pyatspi.Registry.getDesktop(0) if app for node in walk(app)]


def everything():
    return [[node.getRoleName(), node.name] for node in nodes()]


def find(role, name):
    return next(node for node in nodes() if (node.getRoleName(), node.name) == (role, name))


def states(role, name):
    return [pyatspi.stateToString(state) for state in find(role, name).getState().getStates()]


def focused():
    return [node.name for node in nodes() if node.getState().contains(pyatspi.STATE_FOCUSED)]


def press(role, name):
    return find(role, name).queryAction().doAction(0)


def text(role, name):
    return find(role, name).queryText().getText(0, -1)


def set_value(role, name, value):
    find(role, name).queryValue().currentValue = value
    return True


for line in sys.stdin:
    try:
        answer = eval(line)
    except (StopIteration, GLib.Error, LookupError):  # not there yet, or gone meanwhile
        answer = None
    print("answer:", json.dumps(answer), flush=True)
