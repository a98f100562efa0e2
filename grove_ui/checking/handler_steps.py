"""Follows a handler: the actions that it calls, and what it assigns."""

import ast
import re
from collections.abc import Hashable
from contextlib import suppress
from functools import lru_cache

from grove_ui.bindings.calls import StockAction
from grove_ui.checking.contents_of import in_words, is_mapping
from grove_ui.checking.findings import Setting, Snippet, Unresolved
from grove_ui.checking.inference import Inference, joined_parts, outcomes, parsed, text_of
from grove_ui.checking.inferred import OPEN, PLAIN, UNKNOWN, Inferred
from grove_ui.checking.python_files import Deed
from grove_ui.checking.signatures import signature_of, wrong_call
from grove_ui.document.assets import Assets
from grove_ui.document.reading import FILE_SUFFIXES, read
from grove_ui.errors import LayoutError


def is_screen(path: str, assets: Assets) -> bool:
    with suppress(LayoutError):
        data = read(path, assets, []).data if assets.peek(path) else None
        root = data.get("root") if isinstance(data, dict) else None
        return isinstance(root, dict) and "type" in root
    return False


class HandlerSteps:
    def __init__(self, inference: Inference, assets: Assets) -> None:
        self._inference, self._assets = inference, assets
        self._found, self._provided = inference.found, inference.provided

    def follow(self, at: Snippet, setting: Setting) -> None:
        inference = self._inference
        for step in parsed(at.text, "exec") or ():
            if isinstance(step, ast.Assign):
                value = inference.infer(step.value, at, setting)
                inference.infer(step.targets[0], at, setting)
                self.assign(step.targets[0], value, at, setting)
            elif isinstance(step, ast.AugAssign):
                old, value = (inference.infer(n, at, setting) for n in (step.target, step.value))
                value = inference.operate(step.op, old, value, step.target, at, setting)
                self.assign(step.target, value if value.present else old, at, setting)
            elif isinstance(step, ast.Expr):
                given = step.value
                call = given if isinstance(given, ast.Call) else ast.Call(given, [], [])
                if isinstance(call.func, ast.Name):
                    self._call(call.func, call, at, setting)

    def assign(self, target: ast.expr, value: Inferred, at: Snippet, setting: Setting) -> None:
        """`target` has just been inferred."""
        inference = self._inference
        place: Hashable = None
        if isinstance(target, ast.Name):
            local = setting.names.get(target.id)
            place = local.symbol if local else inference.state.get(target.id)
            if local and local.symbol.kind == "row":
                advice = "assign to where it came from, as in items[i], or to one of its fields"
                message = f"'{target.id}' cannot be assigned here; {advice}"
                self._found.report(at.spot, at.index_of(target), message)
        elif isinstance(target, ast.Attribute):
            place, owner = ("field", target.attr), inference.values[target.value]
            found = inference.lookup.find(owner, target.attr)
            is_sure = owner.certainty is not OPEN and len(owner.present) == 1
            is_read_only = found and found.member.is_read_only and is_sure
            if is_read_only and not type.__subclasses__(owner.present[0].cls):
                message = f"'{target.attr}' of {in_words(owner, 1)} is a property with no setter"
                inference.report(at, at.index_of(target, target.attr), message, target, setting)
        elif isinstance(target, ast.Subscript):
            owner = inference.values[target.value]
            if (key := text_of(target.slice)) is not None:
                place = "field", key
            elif any(is_mapping(each.cls) for each in owner.present) or not value.is_only(*PLAIN):
                self._widen(target.value, setting)  # it may gain any key, or any item
        old = inference.values[target]
        is_nothing_new = value.is_only(*(a.cls for a in old.present if a.cls in PLAIN))
        if place and not is_nothing_new:
            self._found.assigned.setdefault(place, []).append(value)

    def _widen(self, node: ast.expr, setting: Setting) -> None:
        place: Hashable = None
        if isinstance(node, ast.Name):
            local = setting.names.get(node.id)
            place = local.symbol if local else self._inference.state.get(node.id)
        elif isinstance(node, ast.Attribute):
            place = "field", node.attr
        elif isinstance(node, ast.Subscript):
            self._widen(node.value, setting)
        if place:
            self._found.assigned.setdefault(place, []).append(UNKNOWN)

    def _call(self, called: ast.Name, call: ast.Call, at: Snippet, setting: Setting) -> None:
        given, keywords = self._inference.arguments(call, at, setting)
        name, index, provided = called.id, at.index_of(called, called.id), self._provided
        if name == "emit":
            if given[1:] and not given[1].is_only(*PLAIN):
                place = "emit", setting.component, text_of(call.args[0])
                self._found.assigned.setdefault(place, []).append(given[1])
            return
        if (symbol := provided.action_symbols.get(name)) is None:
            self._found.defer(Unresolved("action", name, at.spot, index, setting))
            return
        self._found.use(symbol, at.spot, index)
        action = provided.actions.get(name)
        is_stock = action is None or type(action) is StockAction
        if is_stock and provided.text.does(name, Deed.ACTION, Deed.DEFINE):
            return  # the program may be about to replace it
        signature = signature_of(action, follow_wrapped=True)
        if signature and (message := wrong_call(name, signature, len(given), keywords, True)):
            self._found.report(at.spot, index, message)
        if is_stock and name in ("push", "replace"):
            paths = [*call.args[:1], *(each.value for each in call.keywords if each.arg == "path")]
            for node in outcomes(paths[0]) if paths else ():
                if (path := text_of(node)) is None:
                    self._note_computed_screens(node, at)
                elif path.lower().endswith(FILE_SUFFIXES):
                    self._note_screen(path, at, at.index_of(node, path))

    def _note_computed_screens(self, node: ast.expr, at: Snippet) -> None:
        """For `name + ".yaml"`, the files that fit, where this file also has the name."""
        parts, source = [text_of(part) or "" for part in joined_parts(node)], at.spot.source
        folder, _, start = parts[0].rpartition("/")
        end = parts[-1]
        with suppress(ValueError):
            folder = self._assets.resolve(folder or ".", source.folder)
            for file in self._assets.listdir(folder) if end.endswith(FILE_SUFFIXES) else ():
                name = file.removeprefix(start).removesuffix(end)
                if file == start + name + end and name in self._words_in(source.content):
                    path = self._assets.resolve(file, folder)
                    if is_screen(path, self._assets):
                        self._found.screens.setdefault(path)

    @staticmethod
    @lru_cache(8)
    def _words_in(text: str) -> set[str]:
        return set(re.findall(r"[\w-]+(?![\w.-])", text))

    def _note_screen(self, name: str, at: Snippet, index: int) -> None:
        try:
            path = self._assets.resolve(name, at.spot.source.folder)
            self._assets.require(path)
        except ValueError as error:
            self._found.report(at.spot, index, str(error))
        else:
            self._found.screens.setdefault(path)
