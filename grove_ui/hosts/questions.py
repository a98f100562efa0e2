"""`ask`, `ask_open`, `ask_save` and `ask_folder`, which an app, its windows and every host have."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, overload

if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping
    from pathlib import Path

    from grove_ui.document.assets import StrPath
    from grove_ui.ui import UI

    FileFilters = Mapping[str, Iterable[str]] | Iterable[str] | None

_LOOK_SECONDS = 0.25


class Questions:
    """Each shows a dialog on the top screen, and gives None if the user cancels it."""

    if TYPE_CHECKING:

        @property
        def ui(self) -> UI: ...

    async def ask(self, title: str, text: str = "", choices: Iterable[str] = ("OK",)) -> str | None:
        """Show a button for each choice, after Cancel. The last has the focus."""
        context = _context(self.ui)
        dialog, answers = context.create("dialog", title=title, text=text), list[str | None]()

        def answer(choice: str | None) -> None:
            answers.append(choice)
            dialog.close()

        row = context.create("panel", classes="row", flex_wrap="wrap", justify_content="end")
        dialog.add(row).margin_top = "$space_md"
        cancel = context.translate("files.cancel", "Cancel")
        for choice in (None, *([choices] if isinstance(choices, str) else choices)):
            label = cancel if choice is None else choice
            button = row.add(context.create("button", text=label))
            button.on("click", partial(answer, choice))
        button.set(classes="primary", autofocus=True)
        await _until_closed(dialog)
        return answers[0] if answers else None

    @overload
    async def ask_open(
        self,
        title: str = "",
        start: StrPath | None = None,
        filters: FileFilters = None,
        *,
        multiple: Literal[False] = False,
    ) -> Path | None: ...
    @overload
    async def ask_open(
        self,
        title: str = "",
        start: StrPath | None = None,
        filters: FileFilters = None,
        *,
        multiple: Literal[True],
    ) -> list[Path] | None: ...
    async def ask_open(
        self,
        title: str = "",
        start: StrPath | None = None,
        filters: FileFilters = None,
        *,
        multiple: bool = False,
    ) -> Any:
        """Ask for a file that exists or, with `multiple`, for a list of them."""
        return await _ask(self.ui, "open", title, start, filters=filters, multiple=multiple)

    async def ask_save(
        self, title: str = "", start: StrPath | None = None, filters: FileFilters = None
    ) -> Path | None:
        """Ask where to save. If that file exists, the user has agreed to replace it."""
        path: Path | None = await _ask(self.ui, "save", title, start, filters=filters)
        return path

    async def ask_folder(self, title: str = "", start: StrPath | None = None) -> Path | None:
        """Ask for a folder that exists."""
        path: Path | None = await _ask(self.ui, "folder", title, start)
        return path


async def _ask(ui: UI, mode: str, title: str, start: StrPath | None, **props: Any) -> Any:
    dialog = _context(ui).create("file_dialog", mode=mode, title=title, start=start, **props)
    await _until_closed(dialog)
    return dialog.value


def _context(ui: UI) -> Any:
    from grove_ui.authoring import UIContext

    context = ui.tree.service(UIContext)
    if not context.is_ui_thread:
        raise RuntimeError("ask from an action or a hook, and not from another thread")
    return context


async def _until_closed(dialog: Any) -> None:
    import asyncio

    ended = asyncio.Event()
    dialog.on("close", ended.set)  # this task wakes later, when the dialog has its value
    dialog.add_until_closed()
    dialog.show()
    try:
        while dialog.open and dialog.is_mounted:  # its screen may be replaced under it
            with suppress(TimeoutError):
                await asyncio.wait_for(ended.wait(), _LOOK_SECONDS)
    finally:  # the task may have been cancelled
        dialog.close()
