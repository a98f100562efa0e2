"""Asks the program's hooks whether the window may close."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from grove_ui.core.hooks import Commands
from grove_ui.ui import UI

CloseHook = Callable[[], Any]


class CloseRequests:
    """A hook that fails keeps the window open, since closing could lose the user's work."""

    def __init__(self, ui: UI, hooks: Sequence[CloseHook], close: Callable[[], None]) -> None:
        self._ui, self._hooks, self._close = ui, hooks, close
        self._is_asking = False  # SDL tells of one click twice, and a hook may await a dialog

    def request(self) -> None:
        if not self._is_asking:
            self._is_asking = True
            self._ui.post(self._begin)

    def _begin(self) -> None:
        tree = self._ui.tree
        tree.shared_service(Commands).prepare()  # or a hook would not see what is being typed
        tree.reactor.call(lambda: self._ask(self._hooks), None, tree.root, "on_close_request")

    def _ask(self, hooks: Sequence[CloseHook]) -> Awaitable[None] | None:
        """Returns what is left to do, if a hook is `async`."""
        self._is_asking = False
        for number, hook in enumerate(hooks, 1):
            if isinstance(answer := hook(), Awaitable):
                self._is_asking = True
                return self._ask_after(answer, hooks[number:])
            if _is_refusal(answer):
                return None
        self._close()
        return None

    async def _ask_after(self, answer: Awaitable[Any], others: Sequence[CloseHook]) -> None:
        try:
            is_refused = _is_refusal(await answer)
        finally:
            self._is_asking = False
        if not is_refused and (rest := self._ask(others)):
            await rest


def _is_refusal(answer: Any) -> bool:
    return answer is not None and not answer
