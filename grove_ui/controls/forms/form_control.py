"""The `form` control."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cached_property, partial, reduce
from operator import getitem
from typing import Any
from weakref import WeakKeyDictionary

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
)
from grove_ui.authoring.models import HINT_NAMES, blank, is_frozen, keys_of
from grove_ui.authoring.typed import Location
from grove_ui.controls.forms.form_cell import FormCell
from grove_ui.controls.forms.form_row import FormRow
from grove_ui.controls.forms.form_rows import PAGE, FormRows

MOST_NAMED = 10_000  # in `fields`
_STEP = re.compile(r"\[(\d+)\]|([^.[\]]+)")  # of a path such as bodies[0].mass
_EXPECTED = "an object or a mapping"
_LEAST_ROW = 36  # pixels from one row to the next
_NARROW = 17  # ems, below which labels go above their editors


def _fields(raw: Any, folder: str) -> Any:
    if raw is None:
        return None
    if len(raw if isinstance(raw, Mapping) else kinds.LIST.parse(raw, folder)) > MOST_NAMED:
        raise ValueError(f"at most {MOST_NAMED:,} fields can be named")
    if not isinstance(raw, Mapping):
        if wrong := [name for name in raw if not isinstance(name, Hashable)]:
            raise kinds.refusal("a field's name or index", wrong[0])
        return tuple(raw)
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

    _model: FormRows | None = None
    _subject: tuple[Any, ...] = ()
    _row_parts: Sequence[Widget] = ()
    _hearing: Mapping[Widget, list[Callable[[], object]]] = {}  # by editor: what ends its listeners
    _wanted_focus: tuple[int, str] | None = None

    @cached_property
    def _edited(self) -> WeakKeyDictionary[Widget, FormCell]:
        """What each editor last changed. By the time of its `commit`, `of` may be another."""
        return WeakKeyDictionary()

    @property
    def _rows(self) -> tuple[FormRow, ...]:
        return self._model.rows if self._model else ()

    def __getitem__(self, key: Any) -> Any:
        """A field's editor, by its name, its index or a path such as `body.mass`."""
        self._catch_up()
        if self._model and self._model.show_key(key):
            self._catch_up()
        elif isinstance(key, str) and (steps := _STEP.findall(key)) and steps != [("", key)]:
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
        self.watch("input", self._follow_records)
        self.changed("fields")  # which it has not heard of while it was away

    def unmounted(self) -> None:
        self._hearing = {}

    def changed(self, name: str) -> None:
        if name in ("fields", "read_only") and self._model:
            self._model.restart(self.fields)
        if name in ("of", "fields", "read_only"):
            self._review()

    def _review(self) -> None:
        model = self._follow_subject()
        if model.review():
            self.report(model.problem, "fields")
            self.publish(**{name: getattr(model, name) for name in self.look_names})
            self.request_refresh()
            if model.is_growing:
                self.start_timer("grow", 0, model.grow)
        for index, row in enumerate(model.rows):
            if row.cell.error:
                inside = (each for part in self._inside(index, "editor") for each in part.walk())
                is_marked = any(has_state(each, "invalid") for each in inside)
                if not is_marked and row.cell.typed_text_fits():
                    self.context.post(self._review)  # bindings see it in the next frame

    def _follow_records(self) -> None:
        """Or a key would be typed into whichever record has taken the edited one's index."""
        if self._model and self._model.follow_records():
            self._review()

    def _follow_subject(self) -> FormRows:
        """Another object gets new cells, so that no entry or drag passes on to it."""
        held = self.of
        place = self.place_of("of") if is_frozen(held) else None  # each edit makes a new one
        subject = (*_route(place), type(held)) if place else (held,)
        is_same = len(subject) == len(self._subject) and all(map(same, subject, self._subject))
        if self._model is None or not is_same:
            is_nested = isinstance(held, FormCell)
            whole = held if is_nested else FormCell.top(self, held, self.place_of("of"))
            # Enough to fill the window, and no fewer than before, or a scrolled form would jump.
            at_once = max(math.ceil(self.context.size[1] / _LEAST_ROW), len(self._rows), 1)
            none = self.context.translate("form.none", "None")
            self._subject, self._model = subject, FormRows(whole, self.fields, none, at_once)
            is_fit = is_nested or held is None or keys_of(whole.read()) is not None
            self.report(None if is_fit else str(kinds.refusal(_EXPECTED, held)), "of")
        return self._model

    # Its editors.

    def restyled(self) -> None:
        self.set_state("rtl", self.is_rtl)
        if layout_box(self).width:  # its font may have a new size while it keeps its own
            self.resized()

    def resized(self) -> None:
        if width := layout_box(self).width:  # a hidden one has none, and will come back as it was
            self.set_state("narrow", width < _NARROW * font_metrics(self).size)

    def refresh(self) -> None:
        self._row_parts = self.parts("row")
        listeners = {"change": self._relay, "commit": self._relay, "navigate": self._slide}
        heard = {each: listeners for each in self.parts("editor") if not isinstance(each, Form)}
        heard |= {
            each: {**listeners, "press": self._focus_readout} for each in self.parts("slider")
        }
        for gone in self._hearing.keys() - heard.keys():
            for stop in self._hearing[gone]:
                stop()
        self._hearing = {
            editor: self._hearing.get(editor)
            or [self.listen(editor, *pair) for pair in wanted.items()]
            for editor, wanted in heard.items()
        }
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
        if event.name == "change" and (index := self._row_index(event.target)) is not None:
            self._edited[event.target] = self._rows[index].cell
        if cell := self._edited.get(event.target):
            cell.relay(event)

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
        if button is None or button.type != "button" or (model := self._model) is None:
            return
        event.stop()
        name, index, count = part_name(button), self._row_index(button), len(model.rows)
        if name == "more":
            model.show_more(PAGE)
            self._wanted_focus = count, "editor"
        elif name == "add" and model.add() and not model.unshown:
            self._wanted_focus = count, "editor"
        elif index is not None:
            self._act_on_row(model, index, str(name))
        self._review()
        self.request_refresh()

    def _act_on_row(self, model: FormRows, index: int, name: str) -> None:
        """The focus goes with the item, or to what takes the button's place."""
        key, cell = model.rows[index][:2]
        if name == "remove" and model.remove(key):
            self._wanted_focus = min(index, len(model.rows) - 2), name
        elif name in ("up", "down") and model.swap(key - (name == "up")):
            self._wanted_focus = index + (1 if name == "down" else -1), name
        elif name in ("clear", "create"):
            place = cell.place()
            create = partial(blank, place and place.annotation, hints=cell.hints())
            cell.attempt(lambda: cell.replace(create() if name == "create" else None))
            self._wanted_focus = index, "editor"
