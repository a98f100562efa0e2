"""What `tabs` and `dock` both need to know of their children."""

from typing import Any

from grove_ui import Widget, kinds

DRAG_SLOP = {"mouse": 6.0, "touch": 12.0}  # how far a press on a tab may wander and be no drag


def title_of(page: Widget) -> str:
    """As the program would read it: a component may declare a `title` of its own."""
    return str(type(page).title.__get__(page) or "")


def _closable(raw: Any, folder: str) -> bool | list[str]:
    raw = kinds.ordinary(raw)
    if isinstance(raw, bool):
        return raw
    if isinstance(raw, list | tuple | set | frozenset):
        return [kinds.TEXT.parse(name, folder) for name in raw]
    raise kinds.refusal("true, false or a list of names", raw)


def may_close(closable: bool | list[str], *names: str | None) -> bool:
    return closable if isinstance(closable, bool) else any(name in closable for name in names)


CLOSABLE = kinds.Kind("closable", _closable, {"type": ["boolean", "array"]})
