"""Screen readers, through AccessKit. Until one listens, only this file and `adapters` are read."""

from __future__ import annotations

from collections import deque
from functools import partial
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from grove_ui.access.adapters import open_adapter

if TYPE_CHECKING:
    from grove_ui.access.served import ServedHost
    from grove_ui.access.session import Session
    from grove_ui.ui import UI


def connect(host: ServedHost) -> Bridge | None:
    """Offer a host's UI to screen readers, if AccessKit is installed."""
    return Bridge(host) if find_spec("accesskit") else None


class Bridge:
    """Waits for a screen reader, and runs a `Session` for as long as there is one."""

    def __init__(self, host: ServedHost) -> None:
        self.host = host
        self._session: Session | None = None
        # True as a reader comes, False as it goes, and its requests; from any thread.
        self._news: deque[Any] = deque()
        # AccessKit reports coming and going while it holds a lock. Python code there could lose
        # the GIL to our thread, which would then wait for that lock for ever; C code cannot.
        came, went = partial(self._news.append, True), partial(self._news.append, False)
        self._adapter = open_adapter(host, came, self._requested, went)

    @property
    def is_heard(self) -> bool:
        """Whether a screen reader is listening."""
        return self._session is not None

    @property
    def ui(self) -> UI:
        """The UI that has the input: the top screen."""
        ui: UI = self.host.ui
        return ui

    def update(self) -> None:
        """Call after each update of the UI."""
        while self._news:
            news = self._news.popleft()
            if isinstance(news, bool):
                self._switch(news)
            elif self._session:
                self._session.perform(news)
        if self._session:
            self._session.update(self.ui)

    def close(self) -> None:
        self._switch(False)
        self._adapter = None

    def _requested(self, request: Any) -> None:
        self._news.append(request)
        if wake := self.ui.wake:
            wake()

    def _switch(self, on: bool) -> None:
        if self._session:
            self._session.close()
            self._session = None
        if on and self._adapter:
            from grove_ui.access.session import Session

            self._session = Session(self.host, self._adapter, lambda: bool(self._news))
