"""The `form` control."""

from __future__ import annotations

import re
from collections.abc import Mapping, MutableSequence, Sequence, Sized
from functools import partial, reduce
from itertools import islice
from operator import getitem
from typing import Any, get_args

from grove_ui import Event, HandlerProp, Prop, Widget, kinds
from grove_ui.authoring import (
    IDENTITY,
    Control,
    ancestry,
    focusables,
    font_metrics,
    has_state,
    layout_box,
    owner_of,
    part_name,
    same,
    unknown_key,
    unwrap,
)
from grove_ui.authoring.models import HINT_NAMES, blank, is_data, is_frozen, keys_of, unwrapped
from grove_ui.authoring.typed import Location
from grove_ui.controls.forms.form_cell import FormCell
from grove_ui.controls.forms.form_row import TAKE_BLANKS, FormRow, make_row

_Entry = tuple[FormCell, Any, FormRow | None]  # with the kind of value that the row was made for
_PAGE = 100  # rows that are built before the user asks for more
_STEP = re.compile(r"\[(\d+)\]|([^.[\]]+)")  # of a path such as bodies[0].mass
_NARROW = 17  # ems, below which labels go above their editors
_FEW = 12  # the most fields of an object that starts unfolded


def _fields(raw: Any, folder: str) -> Any:
    if not isinstance(raw, Mapping):
        return raw if raw is None else tuple(kinds.LIST.parse(raw, folder))
    for name in raw:
        for hint in kinds.MAPPING.parse(raw[name], folder):
            if hint not in HINT_NAMES:
                raise ValueError(unknown_key(hint, HINT_NAMES))
    return raw


def _route(place: Location | None) -> list[Any]:
    """What tells a place from others, though the frozen objects on the way are replaced."""
    if place is None:
        return []
    is_passed = place.parent is not None and is_frozen(place.owner)
    return [*(_route(place.parent) if is_passed else [place.owner]), place.key]


class Form(Control):
    """Editors for the fields of a dataclass, an attrs or pydantic model, a mapping or a list."""

    type = "form"
    takes_focus = False
    watches_size = True
    part_roles = {"label": "", "slider": "", "error": "alert"}
    look_names = {"rows": (), "is_list": False, "can_add": False, "unshown": 0, "whole": None}

    of = Prop(kinds.ANY, None, "The object to edit.", IDENTITY)
    fields = Prop(
        kinds.Kind("list | mapping", _fields, {"type": ["array", "object", "null"]}),
        None,
        "The names to show, in order; or hints by name, such as {mass: {min: 0, max: 10}}.",
    )
    read_only = Prop(kinds.BOOLEAN, False, "Whether its fields can only be read.")

    on_change = HandlerProp("A field has a new `event.value`. `event.key` is its path.")
    on_commit = HandlerProp("An edit of a field has ended. It also has `event.old_value`.")

    _cell: FormCell | None = None
    _subject: tuple[Any, ...] = ()
    _rows: tuple[FormRow, ...] = ()
    _known: Mapping[Any, _Entry] = {}  # by key
    _row_parts: Sequence[Widget] = ()
    _outline: Any = None
    _shown = _PAGE
    _wanted_focus: tuple[int, str] | None = None

    def __getitem__(self, key: Any) -> Any:
        """A field's editor, by its name, its index or a path such as `body.mass`."""
        self._catch_up()
        if key not in self._known:
            if key in (keys := self._keys(None)):
                self._shown = keys.index(key) + 1
                self._rebuild()
                self._catch_up()
            elif isinstance(key, str) and len(steps := _STEP.findall(key)) > 1:
                return reduce(getitem, (name or int(index) for index, name in steps), self)
        index = next((at for at, row in enumerate(self._rows) if row.key == key), None)
        if index is None or not self.is_mounted:
            raise KeyError(unknown_key(str(key), [str(row.key) for row in self._rows]))
        for group in self._inside(index, "group"):
            group.show()
            self._catch_up()
        return (self._inside(index, "editor") or self._inside(index, "note"))[0]

    def _catch_up(self) -> None:
        """Between frames, follow the object and have the widgets for its rows."""
        if self.is_mounted:
            self.context.rebuild()
            self._review()
            self.context.rebuild()
            self.refresh()

    def _inside(self, index: int, name: str) -> list[Widget]:
        inside = (each for row in self._row_parts[index : index + 1] for each in row.walk())
        return [each for each in inside if part_name(each) == name and owner_of(each) is self]

    # Following the object.

    def mounted(self) -> None:
        self.watch("update", self._review)
        self._subject = ()
        self._review()

    def changed(self, name: str) -> None:
        if name in ("fields", "read_only"):
            self._known = {key: (cell, None, row) for key, (cell, _, row) in self._known.items()}
            self._outline = None
        if name in ("of", "fields", "read_only"):
            self._review()

    def _review(self) -> None:
        """Make the rows again if the object is another, or has other keys or types of value."""
        self._follow_subject()
        owner = self._cell.read() if self._cell else None
        size = len(owner) if isinstance(owner, Sized) else len(getattr(owner, "__dict__", ()))
        keys = list(islice(owner, self._shown)) if isinstance(owner, Mapping) else None
        types = [cell.kind() for cell, _, _ in self._known.values()]
        if (type(owner), size, keys, types) != self._outline:
            self._rebuild()
            types = [cell.kind() for cell, _, _ in self._known.values()]
            self._outline = type(owner), size, keys, types
        for index, row in enumerate(self._rows):
            if row.cell.error:
                inside = (each for part in self._inside(index, "editor") for each in part.walk())
                is_marked = any(has_state(each, "invalid") for each in inside)
                if not is_marked and row.cell.typed_text_fits():
                    self.context.post(self._review)  # bindings see it in the next frame

    def _follow_subject(self) -> None:
        held, place = self.of, None
        if is_replaced := is_frozen(held):  # each edit makes a new one, so its place stands for it
            place = self.place_of("of")
        subject = (*_route(place), type(held)) if place else (held,)
        if len(subject) == len(self._subject) and all(map(same, subject, self._subject)):
            return
        self._subject, self._known, self._outline, self._shown = subject, {}, None, _PAGE
        if isinstance(held, FormCell):
            self._cell = held
        else:
            self._cell = FormCell.top(self, held, place if is_replaced else self.place_of("of"))
        is_fit = held is None or (is_data(unwrap(held)) and keys_of(self._cell.read()) is not None)
        is_fit = is_fit or self._cell is held
        self.report(None if is_fit else str(kinds.refusal("an object or a mapping", held)), "of")
        self.publish(whole=self._cell)

    def _keys(self, most: int | None) -> list[Any]:
        keys = keys_of(self._cell.read()) if self._cell else None
        if isinstance(self.fields, list | tuple) and keys is not None:
            known = set(keys)
            keys = [key for key in self.fields if key in known]
        return list(islice(keys or (), most))

    def _rebuild(self) -> None:
        if (whole := self._cell) is None:
            return
        owner, keys = whole.read(), self._keys(self._shown)
        is_new_class = self._outline is not None and self._outline[0] is not type(owner)
        before, known, problem = {} if is_new_class else self._known, {}, None
        for key in keys:
            try:
                known[key] = self._entry(key, *before.get(key) or (whole.child(key), None, None))
            except Exception as error:  # from a hint, or from a getter of the program's
                problem = f"{key}: {error}"
        self.report(problem or self._misnamed(owner), "fields")
        self._known, self._rows = known, tuple(row for _, _, row in known.values() if row)
        is_list, unshown = self._can_resize(whole), 0
        if len(keys) == self._shown:
            unshown = len(owner if is_list else self._keys(None)) - len(keys)
        room = whole.hints().get("max_length", getattr(owner, "maxlen", None))
        can_add = is_list and (room is None or len(owner) < room)
        self.publish(rows=self._rows, is_list=is_list, can_add=can_add, unshown=unshown)
        self.request_refresh()

    def _misnamed(self, owner: Any) -> str | None:
        """A mapping may get the key later, but a class has all its fields."""
        if not self.fields or isinstance(owner, Mapping | list | None):
            return None
        names = list(keys_of(owner) or ())
        wrong = next((name for name in self.fields if name not in names), None)
        return None if wrong is None else unknown_key(wrong, list(map(str, names)))

    def _entry(self, key: Any, cell: FormCell, kind: Any, row: FormRow | None) -> _Entry:
        """An editor is not replaced for a value that it could have given, such as None."""
        value, editor = cell.read(), row.editor if row and kind else None
        is_own = editor in TAKE_BLANKS if value is None else editor == "text_input"
        if kind == cell.kind() or (is_own and isinstance(value, float | None)):
            return cell, kind, row
        is_hinted = isinstance(self.fields, Mapping) and key in self.fields
        given = self.fields[key] if is_hinted else {}
        new = make_row(cell, given, self.context.translate("form.none", "None"))
        if new and new.editor == "form" and not (row and row.editor == "form"):
            is_small = len(list(islice(keys_of(value) or (), _FEW + 1))) <= _FEW
            is_near = len(list(cell.lineage())) == 2 and not isinstance(key, int)
            cell.open = cell.hints().get("open", (is_small and is_near) or kind is type(None))
        return cell, cell.kind(), new

    @staticmethod
    def _can_resize(whole: FormCell) -> bool:
        owner, place = whole.read(), whole.place()
        is_open_tuple = (
            type(owner) is tuple and place and ... in get_args(unwrapped(place.annotation)[0])
        )
        return bool(isinstance(owner, MutableSequence) or is_open_tuple) and not whole.is_locked()

    # Its editors.

    def restyled(self) -> None:
        self.set_state("rtl", self.is_rtl)

    def resized(self) -> None:
        least = _NARROW * font_metrics(self).size
        self.set_state("narrow", layout_box(self).width < least)

    def refresh(self) -> None:
        self._row_parts = self.parts("row")
        for editor in (*self.parts("editor"), *self.parts("slider")):
            if not isinstance(editor, Form):
                self.listen(editor, "change", self._relay)
                self.listen(editor, "commit", self._relay)
                self.listen(editor, "navigate", self._slide)
        for slider in self.parts("slider"):
            self.listen(slider, "press", self._focus_readout)
        if self._wanted_focus is not None:
            self.context.post(partial(self._focus_near, *self._wanted_focus))
            self._wanted_focus = None

    def _beside(self, widget: Widget, name: str) -> Widget | None:
        index = self._row_index(widget)
        return None if index is None else next(iter(self._inside(index, name)), None)

    def _slide(self, event: Event) -> None:
        """Left and right on a number move its slider, whose steps suit the range."""
        step, slider = self.step_of(event, False), self._beside(event.current, "slider")
        if step and slider and slider.is_enabled and not event.current.is_editing:
            event.stop()
            slider.nudge(step)

    def _focus_readout(self, event: Event) -> None:
        if number := self._beside(event.current, "editor"):
            self.context.focus(number, "pointer")
            number.stop_editing()

    def _focus_near(self, index: int, name: str) -> None:
        near = [*self._inside(index, name), *self._row_parts[index : index + 1], *self.parts("add")]
        if target := next((each for each in near if each.is_mounted and focusables(each)), None):
            self.context.focus(target, "restore")

    def _row_index(self, widget: Widget) -> int | None:
        own = (each for each in ancestry(widget) if owner_of(each) is self)
        row, rows = next((w for w in own if part_name(w) == "row"), None), self._row_parts
        return rows.index(row) if row in rows[: len(self._rows)] else None

    def _relay(self, event: Event) -> None:
        if (index := self._row_index(event.target)) is not None:
            self._rows[index].cell.relay(event)

    def announce(self, event: str, cell: FormCell, old_value: Any = None) -> None:
        if self.is_mounted:
            self.emit(event, cell.value, key=cell.path(), old_value=old_value)

    def describe(self, widget: Widget) -> Mapping[str, Any]:
        if part_name(widget) == "editor" and (index := self._row_index(widget)) is not None:
            row = self._rows[index]
            if said := " ".join(filter(None, (row.cell.error, row.description))):
                return {"description": said}
        return {}

    # Its buttons.

    def handle_click(self, event: Event) -> None:
        button = next((each for each in ancestry(event.target) if owner_of(each) is self), None)
        name, whole = button and part_name(button), self._cell
        if button is None or whole is None or button.type != "button":
            return
        event.stop()
        self._review()
        index = self._row_index(button)
        if name == "more":
            self._wanted_focus = len(self._rows), "editor"
            self._shown += _PAGE
        elif name == "add":
            self._add(whole)
        elif index is not None and name in ("clear", "create"):
            cell = self._rows[index].cell
            cell.attempt(lambda: cell.replace(None if name == "clear" else _blank_for(cell)))
            self._wanted_focus = index, "editor"
        elif index is not None and name in ("up", "down", "remove"):
            self._rearrange(whole, self._rows[index].key, name)
        self._outline = None
        self._review()

    def _add(self, whole: FormCell) -> None:
        items = whole.read()
        count, last = len(items), items[-1] if items else None

        def append() -> None:
            annotation = Location(items, count, whole.place()).annotation
            whole.splice(count, 0, [blank(annotation or (None if items else str), last)])

        if whole.attempt(append):
            self._shown = max(self._shown, min(count + 1, self._shown + _PAGE))
            self._rebuild()
            if count in self._known:
                self._known[count][0].open = True
                self._wanted_focus = len(self._rows) - 1, "editor"

    def _rearrange(self, whole: FormCell, at: int, how: str) -> None:
        """Which items are unfolded, and the focus, go with the items."""
        items, cells = whole.read(), [cell for cell, _, _ in self._known.values()]
        unfolded = [cell.open for cell in cells]
        if how == "remove":
            if not whole.attempt(lambda: whole.splice(at, 1, [])):
                return
            del unfolded[at]
            self._wanted_focus = min(at, len(items) - 1), how
        else:
            first = at - (how == "up")
            pair = list(items)[max(first, 0) : first + 2]
            if len(pair) < 2 or not whole.attempt(lambda: whole.splice(first, 2, pair[::-1])):
                return
            unfolded[first : first + 2] = unfolded[first : first + 2][::-1]
            self._wanted_focus = first + (how == "down"), how
        for cell, is_open in zip(cells, unfolded, strict=False):
            cell.open = is_open


def _blank_for(cell: FormCell) -> Any:
    place = cell.place()
    return blank(place and place.annotation, hints=cell.hints())
