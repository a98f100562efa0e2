"""Judges the names, functions and actions that nothing declares."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import cache, partial

from grove_ui.checking.findings import Findings
from grove_ui.checking.layout_walk import SeenWidget
from grove_ui.checking.near_misses import is_swap, near_miss
from grove_ui.checking.provided import Provided
from grove_ui.checking.python_files import ANY_NAME, Deed
from grove_ui.errors import suggest

_MOST_JUDGED = 300  # different names; each is compared with all the others
# For each kind of name: what declares one, what else may turn out to, and what to do about it.
_KINDS = {
    "name": (Deed.STATE, Deed.KEY, "declare it under 'state', or quote it if it is text"),
    "function": (Deed.FUNCTION, Deed.DEFINE, "register it with ui.function"),
    "action": (Deed.ACTION, Deed.DEFINE, "register it with @ui.on('{}')"),
}


def judge_unresolved(
    found: Findings, provided: Provided, state: Iterable[str], widgets: Iterable[SeenWidget]
) -> None:
    text = provided.text
    known: dict[str, Collection[str]] = {
        "name": [*state, "true", "false", "null"],
        "function": provided.function_symbols,
        "action": [*provided.action_symbols, "emit"],
    }
    counts = Counter(each[:2] for each in found.unresolved.values())
    judged, words = set(list(counts)[:_MOST_JUDGED]), set(_words(widgets))
    peers = cache(partial(_near_a_peer, counts=counts, words=words))
    for each in found.unresolved.values():
        kind, name = each.kind, each.name
        declares, may_declare, remedy = _KINDS[kind]
        if each[:2] not in judged or (kind == "name" and text.does(name, Deed.ASSIGN)):
            continue
        choices = [*each.setting.names, *known[kind]] if kind == "name" else known[kind]
        is_computed = text.does(ANY_NAME, declares)
        if provided.is_running and each.setting.is_whole and not is_computed:
            advice = suggest(name, choices) or f"; {remedy.format(name)}"
        elif text.does(name, may_declare):
            continue
        else:
            advice = near_miss(name, choices, is_wary=is_computed or not text.files)
            advice = advice or peers(kind, name)
        if advice:
            found.report(each.spot, each.start, f"unknown {kind} '{name}'{advice}")


def _near_a_peer(kind: str, name: str, counts: Counter[tuple[str, str]], words: set[str]) -> str:
    """The program's names are not known, but the layout's other uses of them are."""
    likelier, own, is_earlier = list(words) if kind == "action" else [], counts[kind, name], True
    if name in likelier:
        return ""
    for (other_kind, other), count in counts.items():
        is_earlier &= (other_kind, other) != (kind, name)
        is_tied = is_earlier and count == own and sorted(name) == sorted(other)
        if other_kind == kind and (count > own or (is_tied and is_swap(name, other))):
            likelier.append(other)
    return near_miss(name, likelier, is_wary=True)


def _words(widgets: Iterable[SeenWidget]) -> Iterator[str]:
    """An action is often named as its button is."""
    for seen in widgets:
        if any(key.startswith("on_") for key in seen.node):
            for label in (seen.node.get("id"), seen.node.get("text")):
                if isinstance(label, str) and "${" not in label:
                    yield "_".join(re.findall(r"[^\W_]+", label.lower()))
