import pytest
from designer import Designer
from support import write

from grove_ui.cli.edit import editor_app
from grove_ui.input import events


@pytest.fixture(scope="module")
def app():
    """One editor opens the files of many tests, since starting it takes longer than they do."""
    with editor_app(None, headless=True) as running:
        yield running


@pytest.fixture
def edit(app, tmp_path):
    """Opens a text as `grove-ui edit` does, but with no display."""

    def open_file(text, name="screen.yaml"):
        file = tmp_path / name if text is None else write(tmp_path / name, text)
        app.ui.inspector.view.opening.open(file)
        return Designer(app, file)

    yield open_file
    app.handle(events.FocusLost())
    state = app.ui.inspector.panel.state
    state.update(arrangement=None, shelf="widgets", sought="", template="empty", sampling=True)
