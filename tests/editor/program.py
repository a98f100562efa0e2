"""Runs `grove-ui edit`, and answers questions about its window between frames."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from designer import Sight, middle
from remote import answer_questions

from grove_ui.cli import edit, main

open_editor = edit.editor_app


def open_with_answers(*arguments):
    app = open_editor(*arguments)
    names = {"ui": app.ui, "see": Sight(app.ui), "middle": middle}
    # Not before the frame after the next, so that input which was sent earlier has had its effect.
    answer_questions(lambda answer: app.ui.post(lambda: app.after(0, answer)), names)
    return app


edit.editor_app = open_with_answers
sys.exit(main(["edit", *sys.argv[1:]]))
