"""Runs `grove-ui edit`, and answers questions about its window between frames."""

import sys
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from designer import Sight, middle
from remote import answer_questions

from grove_ui.cli import edit, main

open_editor = edit.editor_app


def open_with_answers(*arguments):
    app = open_editor(*arguments)
    names = {"ui": app.ui, "see": Sight(app.ui), "middle": middle}

    def later(answer, frames=2):
        """Input that was sent before the question is read in one frame, and shows in the next."""
        app.after(0, partial(later, answer, frames - 1) if frames > 1 else answer)

    answer_questions(lambda answer: app.ui.post(partial(later, answer)), names)
    return app


edit.editor_app = open_with_answers
sys.exit(main(["edit", *sys.argv[1:]]))
