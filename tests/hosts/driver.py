"""Runs one of the examples as it is, and answers questions about its variables."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from remote import VirtualPad, answer_questions

import grove_ui

example = Path(sys.argv[1])
sys.argv = sys.argv[1:]
sys.path.insert(0, str(example.parent))
names = {
    "__file__": str(example),
    "__name__": "__main__",
    "sys": sys,
    "VirtualPad": VirtualPad,
    "pads": [],
}
load = grove_ui.load


def load_and_listen(*arguments, **options):
    grove_ui.load = load
    ui = load(*arguments, **options)
    answer_questions(ui.post, names)
    return ui


grove_ui.load = load_and_listen
exec(compile(example.read_bytes(), example, "exec"), names)
