"""The requests and notifications that the server answers."""

import asyncio
import gc
import os
import sys
import time
from collections.abc import Iterable
from contextlib import redirect_stdout
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.uris import from_fs_path, to_fs_path

from grove_ui import __version__
from grove_ui.assist import definitions, rename_plan
from grove_ui.assist.completion import complete
from grove_ui.assist.diagnosis import diagnose
from grove_ui.assist.headings import outline
from grove_ui.assist.hovering import hover
from grove_ui.assist.project import Project
from grove_ui.assist.swatches import spellings, swatches
from grove_ui.core.registry import TYPES
from grove_ui.language_server.conversion import FileView, markdown
from grove_ui.style.theme import stock_theme

_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.02, 0.5  # seconds from a keystroke until a file is checked
_TRIGGERS = ["$", "{", ".", "/", "#", '"']
_MOST_NAMED = 5  # lines of Python in one message


class LayoutServer(LanguageServer):
    def __init__(self) -> None:
        # Whole texts, since pygls would misplace an edit in a file that has a U+2028.
        super().__init__("grove-ui", __version__, types.TextDocumentSyncKind.Full)
        self.project = Project()
        self._uris: dict[str, str] = {}  # of the open files by path, as the editor spells them
        self.published: dict[str, list[types.Diagnostic]] = {}
        self._unchecked: list[str] = []
        self._edited = ""  # the path of the file that changed last
        self._pause = _SHORTEST_PAUSE
        self._timer: asyncio.TimerHandle | None = None

    def path(self, uri: str) -> str:
        """Empty for a text that is in no file, which then is not taken for ours."""
        path = to_fs_path(uri)
        return os.path.normpath(path) if path else ""

    def uri(self, path: str) -> str:
        return self._uris.get(path) or from_fs_path(path) or path

    def view(self, path: str) -> FileView:
        encoding = self.workspace.position_encoding or "utf-16"
        return FileView(self.project.file(path), getattr(encoding, "value", encoding))

    def place(self, params: Any) -> tuple[Project, str, int]:
        """What each of `assist`'s questions starts with."""
        path = self.path(params.text_document.uri)
        return self.project, path, self.view(path).offset(params.position)

    def locations(self, spans: Iterable[definitions.FileSpan]) -> list[types.Location]:
        return [
            types.Location(self.uri(path), self.view(path).range(start, end))
            for path, start, end in spans
        ]

    def take_text(self, uri: str) -> None:
        if path := self.path(uri):
            self._uris[path] = uri
            text = self.workspace.get_text_document(uri).source
            self.project.write(path, text)
            self._edited = path
            self.check_soon()

    def drop_text(self, uri: str) -> None:
        path = self.path(uri)
        self._publish(path, [])
        self.project.close(path)
        self._uris.pop(path, None)
        self.check_soon()

    def check_soon(self) -> None:
        """Any open file may rest on the one that has changed."""
        self._unchecked = sorted(self.project.buffers, key=lambda path: path != self._edited)
        self._check_after(self._pause)

    def _check_after(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        if self._unchecked:
            self._timer = asyncio.get_running_loop().call_later(seconds, self._check_one)

    def _check_one(self) -> None:
        """One at a time, so that a request need not wait for them all."""
        path = self._unchecked.pop(0)
        self._check_after(_SHORTEST_PAUSE)
        view, start = self.view(path), time.process_time()
        found = [view.diagnostic(each) for each in diagnose(self.project, path)]
        if path == self._edited:
            gc.collect()  # the trees of earlier texts go now, and not while a request waits
            # A long check would hold up the next keystroke's completion, so it waits for a rest.
            self._pause = min(_SHORTEST_PAUSE + 3 * (time.process_time() - start), _LONGEST_PAUSE)
        self._publish(path, found)

    def _publish(self, path: str, found: list[types.Diagnostic]) -> None:
        if self.published.get(path) or self.project.role(path):
            self.published[path] = found
            self.text_document_publish_diagnostics(
                types.PublishDiagnosticsParams(self.uri(path), found)
            )


server = LayoutServer()


def serve() -> None:
    """Answer on the standard input and output, until the editor says to exit."""
    # Do now what would otherwise delay the first answer.
    stock_theme()
    list(TYPES.values())
    # A syntax tree is many small objects, and the collector would go through everything for each.
    gc.freeze()
    gc.set_threshold(50_000, 1, 5)
    # pygls closes its stream, and nothing else may print into it.
    with open(os.dup(sys.stdout.fileno()), "wb") as output, redirect_stdout(sys.stderr):  # noqa: PTH123
        server.start_io(stdout=output)


@server.feature(types.INITIALIZED)
@server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
def _take_folders(params: object) -> None:
    uris = [folder.uri for folder in server.workspace.folders.values()]
    paths = map(server.path, uris or [server.workspace.root_uri or ""])
    server.project.folders = [path for path in paths if path]
    server.project.rescan()


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def _changed(params: types.DidOpenTextDocumentParams | types.DidChangeTextDocumentParams) -> None:
    server.take_text(params.text_document.uri)


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def _closed(params: types.DidCloseTextDocumentParams) -> None:
    server.drop_text(params.text_document.uri)


@server.feature(types.TEXT_DOCUMENT_DID_SAVE)
@server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def _saved(params: object) -> None:
    server.project.rescan()
    server.check_soon()


@server.feature(
    types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=_TRIGGERS)
)
def _complete(params: types.CompletionParams) -> types.CompletionList:
    project, path, offset = server.place(params)
    return server.view(path).completions(complete(project, path, offset), offset)


@server.feature(types.TEXT_DOCUMENT_HOVER)
def _hover(params: types.HoverParams) -> types.Hover | None:
    project, path, offset = server.place(params)
    if found := hover(project, path, offset):
        return types.Hover(
            markdown(found.markdown), server.view(path).range(found.start, found.end)
        )
    return None


@server.feature(types.TEXT_DOCUMENT_DEFINITION)
def _define(params: types.DefinitionParams) -> list[types.Location]:
    return server.locations(definitions.definitions(*server.place(params)))


@server.feature(types.TEXT_DOCUMENT_REFERENCES)
def _refer(params: types.ReferenceParams) -> list[types.Location]:
    found = definitions.references(*server.place(params))
    is_all = params.context.include_declaration
    return server.locations(span for span, declares in found if is_all or not declares)


@server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)
def _prepare_rename(params: types.PrepareRenameParams) -> types.Range | None:
    project, path, offset = server.place(params)
    if project.role(path) is None:
        return None
    try:
        mention, _ = rename_plan.renamable(project, path, offset)
    except rename_plan.RenameError as error:
        raise _refusal(error) from None
    return server.view(path).range(mention.start, mention.end)


@server.feature(types.TEXT_DOCUMENT_RENAME)
def _rename(params: types.RenameParams) -> types.WorkspaceEdit | None:
    project, path, offset = server.place(params)
    if project.role(path) is None:
        return None
    try:
        name, spans, left = rename_plan.rename(project, path, offset, params.new_name)
    except rename_plan.RenameError as error:
        raise _refusal(error) from None
    if left:
        lines = ", ".join(left[:_MOST_NAMED]) + " and more" * (len(left) > _MOST_NAMED)
        message = f"Python files are not changed. The old name is in {lines}."
        server.window_show_message(types.ShowMessageParams(types.MessageType.Warning, message))
    changes: dict[str, list[types.TextEdit]] = {}
    for each in server.locations(spans):
        changes.setdefault(each.uri, []).append(types.TextEdit(each.range, name))
    return types.WorkspaceEdit(changes=changes)


def _refusal(error: Exception) -> JsonRpcException:
    return JsonRpcException(str(error), types.LSPErrorCodes.RequestFailed)


@server.feature(
    types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix])
)
def _fix(params: types.CodeActionParams) -> list[types.CodeAction]:
    uri, lines = params.text_document.uri, range(params.range.start.line, params.range.end.line + 1)
    path = server.path(uri)
    # Editors ask at each move of the caret.
    if not any(each.range.start.line in lines for each in server.published.get(path, ())):
        return []
    view, actions = server.view(path), []
    for finding in diagnose(server.project, path):
        diagnostic = view.diagnostic(finding)
        if finding.fix is not None and diagnostic.range.start.line in lines:
            action = types.CodeAction(
                title=f"Change to {finding.fix}",
                kind=types.CodeActionKind.QuickFix,
                diagnostics=[diagnostic],
                is_preferred=True,
                edit=types.WorkspaceEdit(
                    changes={uri: [types.TextEdit(diagnostic.range, finding.fix)]}
                ),
            )
            actions.append(action)
    return actions


@server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def _outline(params: types.DocumentSymbolParams) -> list[types.DocumentSymbol]:
    path = server.path(params.text_document.uri)
    return list(map(server.view(path).symbol, outline(server.project, path)))


@server.feature(types.TEXT_DOCUMENT_DOCUMENT_COLOR)
def _swatches(params: types.DocumentColorParams) -> list[types.ColorInformation]:
    path = server.path(params.text_document.uri)
    view = server.view(path)
    return [
        types.ColorInformation(view.range(start, end), types.Color(*color))
        for start, end, color in swatches(server.project, path)
    ]


@server.feature(types.TEXT_DOCUMENT_COLOR_PRESENTATION)
def _spell_color(params: types.ColorPresentationParams) -> list[types.ColorPresentation]:
    path, color = server.path(params.text_document.uri), params.color
    start, end = map(server.view(path).offset, (params.range.start, params.range.end))
    channels = color.red, color.green, color.blue, color.alpha
    return [
        types.ColorPresentation(text.strip('"'), types.TextEdit(params.range, text))
        for text in spellings(server.project.file(path).tree, start, end, channels)
    ]
