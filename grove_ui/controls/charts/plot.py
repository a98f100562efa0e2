"""The `plot` control: what the user and the program can do with it."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from grove_ui import Event, HandlerProp, Widget
from grove_ui.authoring import ARROWS, Graphics, is_within, local_point
from grove_ui.controls.charts import cursor
from grove_ui.controls.charts.axis import RANGE, Interval
from grove_ui.controls.charts.cursor import Spot
from grove_ui.controls.charts.plot_props import PlotProps
from grove_ui.controls.charts.presenter import PlotPresenter
from grove_ui.controls.charts.rulers import PlotArea
from grove_ui.controls.charts.viewing import AXES
from grove_ui.input.events import WHEEL_STEP

Pixel = tuple[float, float]

_ZOOM_STEP = 1.25  # for a notch of the wheel, a key or a trigger
_PAN_STEP = 0.1  # of the view, for a key
_THIN = 12.0  # pixels. A box that is thinner leaves that axis as it is
_ZOOMS = {"=": 1, "+": 1, "kp_add": 1, "rt": 1, "-": -1, "kp_subtract": -1, "lt": -1}


class Plot(PlotProps):
    """Draws series of numbers as lines, areas, steps, points or bars, to pan, zoom and read."""

    type = "plot"
    aria_role = "figure"
    part_roles = {"entry": "checkbox", "readout": "status"}
    layout_defaults = {}  # unlike most controls, it may shrink
    look_names = {"entries": [], "readout": None, "is_moved": False, "is_boxing": False}

    on_view = HandlerProp("It was panned, zoomed or reset. `event.value` is its `view`.")
    on_toggle = HandlerProp("The legend showed or hid a series: `series`, `label` and `visible`.")
    on_pick = HandlerProp("A point was clicked: its `series`, `label`, `index`, `x` and `y`.")

    _box: tuple[Pixel, Pixel] | None = None  # while one is being dragged out
    _dragged: Iterable[str] = ()  # the axes that a drag moves

    @cached_property
    def _presenter(self) -> PlotPresenter:
        return PlotPresenter(self)

    @property
    def _area(self) -> PlotArea | None:
        return self._presenter.area

    @property
    def _moved(self) -> Mapping[str, Interval]:
        return self._presenter.view.moved

    def mounted(self) -> None:
        self._presenter.mounted()

    def unmounted(self) -> None:
        self._box = None
        self._presenter.unmounted()

    def changed(self, name: str) -> None:
        self._presenter.changed(name)

    def restyled(self) -> None:
        self._presenter.restyled()

    def refresh(self) -> None:
        self._presenter.refresh()

    @property
    def has_own_state(self) -> bool:
        return bool(self._moved)

    def paint_layer(self, name: str, graphics: Graphics) -> None:
        """Called by each `plot_layer` of its look."""
        self._presenter.paint_layer(name, graphics)

    # For the program.

    def redraw(self) -> None:
        """Look through all of the data now. An edit in very long data is otherwise seen later."""
        self._presenter.redraw()

    @property
    def view(self) -> dict[str, Interval]:
        """What each axis shows now, by "x", "y" and "y2". Times are seconds since 1970."""
        return self._ranges() if self._settled_area() else {}

    def zoom_to(self, x: Any = None, y: Any = None, y2: Any = None) -> None:
        """Show `(low, high)` on some axes, as if the user had zoomed there."""
        self._settled_area()
        moves = {}
        for name, raw in zip(AXES, (x, y, y2), strict=True):
            if (ends := RANGE.parse(raw, "")) is not None:
                moves[name] = start, end = tuple(
                    map(self._presenter.view.scales[name].units_of, ends)
                )
                if math.isnan(start + end):
                    raise ValueError(f"the {name} axis cannot show {raw!r}")
        self._move(moves)

    def reset(self) -> None:
        """Go back to the ranges that are given, or that fit the data."""
        if self._moved:
            self._move(dict.fromkeys(self._moved))

    def position_of(self, x: Any, y: Any, axis: str = "y") -> Pixel:
        """Where a point of the data is in the window, as `rect` is measured."""
        if (area := self._settled_area()) is None:
            raise LookupError(f"{self!r} has no room on the screen")
        left, top, _, _ = self._presenter.chart.rect
        across, down = area.x, area.axes[axis]
        x, y = across.scale.units_of(x), down.scale.units_of(y)
        return left + across.pixel_of(x), top + down.pixel_of(y)

    def _settled_area(self) -> PlotArea | None:
        return self._area if any(self.rect) else None  # reading `rect` runs the passes

    def _move(self, moves: dict[str, Any]) -> None:
        for name, shown in moves.items():
            self._presenter.view.move(name, shown)
        if moves and self.is_mounted:
            self.refresh()  # the next event may come before the next frame
            self.emit("view", self._ranges())

    def _ranges(self) -> dict[str, Interval]:
        axes = self._area.axes if self._area else {}
        return {
            name: (axis.scale.value_at(axis.shown[0]), axis.scale.value_at(axis.shown[1]))
            for name, axis in axes.items()
        }

    # Panning and zooming.

    def _steer(self, names: Iterable[str], about: Pixel, to: Pixel, factor: float = 1.0) -> None:
        """Magnify about a pixel, and take what is there to another."""
        moves, axes = {}, self._area.axes if self._area else {}
        for name in filter(axes.__contains__, names):
            axis, along = axes[name], name != "x"
            if factor != 1 or about[along] != to[along]:
                ends = (
                    about[along] + (end - to[along]) / factor for end in (axis.first, axis.last)
                )
                shown = tuple(map(axis.units_at, ends))
                # Zooming in past the finest range would only shift the view sideways.
                if factor <= 1 or axis.scale.allowed(*shown) == shown:
                    moves[name] = shown
        self._presenter.hurry()
        self._move(moves)

    def _axes_at(self, point: Pixel) -> tuple[str, ...]:
        """All of them inside the area. Over an axis's labels, only that one."""
        if (area := self._area) is None or area.holds(*point):
            return AXES
        if point[1] > area.top + area.height:
            return ("x",)
        return ("y",) if point[0] < area.left else ("y2",) if point[1] >= area.top else AXES

    def _point_of(self, event: Event, back: bool = False) -> Pixel:
        """The pointer's place in the chart or, with `back`, where it was before this move."""
        x, y = event.x - event.dx * back, event.y - event.dy * back
        return local_point(self._presenter.chart, x, y)

    def _is_on_chart(self, event: Event) -> bool:
        is_on_button = is_within(event.target, self.part("reset"))
        return is_within(event.target, self._presenter.chart) and not is_on_button

    def _yields_to_page(self) -> bool:
        """In a page that scrolls, the wheel and a swipe are the page's until it has the focus."""
        scrolls = any(getattr(each, "max_scroll_y", 0) > 0 for each in self.ancestors())
        return scrolls and not is_within(self.context.focused, self)

    # The mouse and fingers.

    def handle_pointer_move(self, event: Event) -> None:
        if self._box:
            event.stop()
            self._drag_box(self._box[0], self._point_of(event))
        elif event.device != "touch":
            self._presenter.point_at(self._point_of(event) if self._is_on_chart(event) else None)

    def handle_pointer_leave(self, event: Event) -> None:
        if event.device != "touch":
            self._presenter.point_at(None)

    def handle_press(self, event: Event) -> None:
        if not (self.interactive and self._is_on_chart(event) and event.device == "mouse"):
            return
        if event.button == "right" or "shift" in event.modifiers:
            event.stop()
            self._box = (self._point_of(event),) * 2
        else:
            event.panner = event.panner or self

    def _drag_box(self, start: Pixel, end: Pixel) -> None:
        self._box = start, end
        self._presenter.point_at(None)
        sides, box = self._box_sides(), self.part("box")
        self.publish(is_boxing=bool(sides))
        if (area := self._area) and box:
            left, right = sides.get("x", (area.left, area.left + area.width))
            top, bottom = sides.get("y", (area.top, area.top + area.height))
            box.set(left=left, top=top, width=right - left, height=bottom - top)

    def _box_sides(self) -> dict[str, list[float]]:
        if not (self._box and (area := self._area)):
            return {}
        sides = {}
        for along, name in enumerate("xy"):
            first, length = area.box[along], area.box[along + 2]
            ends = sorted(min(max(point[along], first), first + length) for point in self._box)
            if ends[1] - ends[0] >= _THIN:
                sides[name] = ends
        return sides

    def handle_release(self, event: Event) -> None:
        sides, moves = self._box_sides(), {}
        self.handle_cancel(event)
        for name, axis in self._area.axes.items() if self._area else ():
            if ends := sides.get(name[0]):
                moves[name] = tuple(map(axis.units_at, ends if name == "x" else ends[::-1]))
        self._move(moves)

    def handle_cancel(self, event: Event | None = None) -> None:
        self._box = None
        self.publish(is_boxing=False)

    def handle_pan_start(self, event: Event) -> None:
        is_swipe = event.device == "touch" and abs(event.dy) > abs(event.dx)
        if event.device == "touch" and not self._is_on_chart(event):
            return
        if not (is_swipe and self._yields_to_page()) and (self.interactive or not is_swipe):
            event.stop()
            self._dragged = self._axes_at(self._point_of(event, back=True))
            self._presenter.point_at(None)
            self.set_state("panning", self.interactive)

    def handle_pan(self, event: Event) -> None:
        if self.interactive:
            self._steer(self._dragged, self._point_of(event, back=True), self._point_of(event))
        else:  # a finger reads the values instead
            self._presenter.point_at(self._point_of(event))

    def handle_pinch(self, event: Event) -> None:
        if self.interactive:
            event.stop()
            before = self._point_of(event, back=True)
            self._steer(self._dragged, before, self._point_of(event), event.value)

    def handle_pan_end(self, event: Event) -> None:
        self.set_state("panning", False)

    def handle_wheel(self, event: Event) -> None:
        if not self.interactive:
            return
        if event.device == "pad":
            event.stop()
            self._steer(AXES, (event.dx / 2, event.dy / 2), (0, 0))
        elif self._is_on_chart(event) and ("ctrl" in event.modifiers or not self._yields_to_page()):
            event.stop()
            point = self._point_of(event)
            if abs(event.dx) > abs(event.dy):
                self._steer("x", (event.dx, 0), (0, 0))
            else:
                notches = max(-20.0, min(event.dy / WHEEL_STEP, 20.0))
                self._steer(self._axes_at(point), point, point, _ZOOM_STEP**-notches)

    def handle_click(self, event: Event) -> None:
        if (place := self.part_index("entry", event)) is not None:
            event.stop()
            each = self._presenter.toggle(place)
            said = {"series": each.place, "label": each.series.label, "visible": each.is_visible}
            self.emit("toggle", said)
        elif is_within(event.target, self.part("reset")):
            event.stop()
            self.reset()
        elif event.device in ("mouse", "touch") and self._is_on_chart(event):
            self._presenter.point_at(self._point_of(event))
            self.refresh()
            self._pick()

    def _pick(self) -> None:
        if (spot := self._presenter.spot) and not math.isnan(spot.at[1]):
            each, scales = spot.shown, self._presenter.view.scales
            x, y = spot.at
            x_said = scales["x"].text(x, 0) if scales["x"].names else scales["x"].value_at(x)
            said = {"x": x_said, "y": scales[each.series.axis].value_at(y)}
            said |= {"series": each.place, "label": each.series.label}
            self.emit("pick", said | {"index": each.points.place_of(spot.point)})

    def handle_double_click(self, event: Event) -> None:
        if self.interactive and self._is_on_chart(event):
            self.reset()

    # Keys and pads.

    def _choose(self, spot: Spot | None) -> None:
        """Put the cursor on a point, and bring that into view."""
        self._presenter.choose(spot)
        if spot and (area := self._area) and self.interactive:
            x, y = spot.pixel(area)
            if not area.holds(x, area.top):
                self._steer("x", (x, 0), (area.left + area.width / 2, 0))
            if spot.shown.series.axis in self._moved and not area.holds(area.left, y):
                self._steer(AXES[1:], (0, y), (0, area.top + area.height / 2))

    def handle_navigate(self, event: Event) -> None:
        """Past the last point or series, the focus moves on."""
        if (place := self.part_index("entry", event)) is not None:
            self._leave_entry(event, place)
        if event.target is not self or (area := self._area) is None:
            return
        spot, visible = self._presenter.spot, self._presenter.data.visible
        if not event.dx:
            found = spot and cursor.beside(visible, spot, int(event.dy))
        elif spot:
            found = cursor.stepped(area, spot, int(event.dx))
        else:
            found = cursor.end_of(visible, int(event.dx), area.x.shown)
        if found:
            event.stop()
            self._choose(found)
        elif event.dy < 0 and (entries := self.parts("entry")):
            event.stop()
            self.context.focus(entries[0], "arrow")

    def _leave_entry(self, event: Event, place: int) -> None:
        """The legend is one row, however it wraps, with the chart under it."""
        entries, place = self.parts("entry"), place + self.step_of(event, vertical=False)
        target = entries[place] if event.dx and 0 <= place < len(entries) else None
        if (target := self if event.dy > 0 else target) and self.context.focus(target, "arrow"):
            event.stop()

    def handle_key(self, event: Event) -> None:
        if event.target is not self or event.modifiers - {"shift"}:
            return
        if event.key in ("home", "end"):
            event.stop()
            among = [spot.shown] if (spot := self._presenter.spot) else self._presenter.data.visible
            self._choose(cursor.end_of(among, 1 if event.key == "home" else -1))
        elif event.key in ARROWS and event.modifiers and self.interactive and self._area:
            event.stop()
            (dx, dy), (_, _, width, height) = ARROWS[event.key], self._area.box
            self._steer(AXES, (dx * width * _PAN_STEP, dy * height * _PAN_STEP), (0, 0))
        elif event.key in ("0", "kp_0") and self.interactive:
            event.stop()
            self.reset()
        else:
            self._step_zoom(event, event.key)

    def handle_pad(self, event: Event) -> None:
        self._step_zoom(event, event.button)

    def _step_zoom(self, event: Event, key: str) -> None:
        """About the cursor. While y still fits the data, a line is zoomed along x alone."""
        if key in _ZOOMS and self.interactive and (area := self._area):
            event.stop()
            event.repeats = True
            about = area.left + area.width / 2, area.top + area.height / 2
            if self._presenter.spot and area.holds(*self._presenter.spot.pixel(area)):
                about = self._presenter.spot.pixel(area)
            fits = all(each.points.is_ordered for each in self._presenter.data.visible)
            names = [name for name in AXES if name == "x" or name in self._moved or not fits]
            self._steer(names, about, about, _ZOOM_STEP ** _ZOOMS[key])

    def handle_accept(self, event: Event) -> None:
        if event.target is self and self._presenter.spot:
            event.stop()
            self._pick()

    def handle_back(self, event: Event) -> None:
        """Undoes one thing at a time, and is then left for whatever is around the plot."""
        if self._box:
            self.handle_cancel()
        elif self._moved and self.interactive:
            self.reset()
        elif self._presenter.chosen:
            self._choose(None)
        else:
            return
        event.stop()

    def handle_blur(self, event: Event) -> None:
        if event.target is self:
            self._choose(None)

    # Screen readers.

    @property
    def aria_name(self) -> str:
        if name := self.aria_label or self.title:
            return str(name)
        labels = (each.series.label for each in self._presenter.data.all)
        return self.y_label or ", ".join(filter(None, labels))

    def describe(self, widget: Widget) -> Mapping[str, Any]:
        if widget is self:
            visible, titles = self._presenter.data.visible, self._presenter.titles
            return {"description": cursor.summary(self._area, visible, titles)}
        if widget is self.part("readout"):
            return {} if self._presenter.chosen else {"role": ""}  # the mouse's is not read out
        entries = self.parts("entry")
        if widget in entries[: len(self._presenter.listed)]:
            return {"toggled": self._presenter.listed[entries.index(widget)].is_visible}
        return {}
