"""`ask_open`, `ask_save` and `ask_folder`, which an app, its windows and every host have."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING, Any, Literal, overload

if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping
    from pathlib import Path

    from grove_ui.document.assets import StrPath
    from grove_ui.ui import UI

    FileFilters = Mapping[str, Iterable[str]] | Iterable[str] | None

_LOOK_SECONDS = 0.25


class FileQuestions:
    """Each shows a `file_dialog` on the top screen, and gives None if the user cancels it."""

    if TYPE_CHECKING:

        @property
        def ui(self) -> UI: ...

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
    import asyncio

    from grove_ui.authoring import UIContext

    context, ended = ui.tree.service(UIContext), asyncio.Event()
    if not context.is_ui_thread:
        raise RuntimeError("ask for a file from an action or a hook, and not from another thread")
    dialog = context.create("file_dialog", mode=mode, title=title, start=start, **props)
    dialog.on("close", ended.set)  # this task wakes later, when the dialog has its value
    dialog.add_until_closed()
    dialog.show()
    try:
        while dialog.open and dialog.is_mounted:  # its screen may be replaced under it
            with suppress(TimeoutError):
                await asyncio.wait_for(ended.wait(), _LOOK_SECONDS)
    finally:  # the task may have been cancelled
        dialog.close()
    return dialog.value
