"""The `color_input` control."""

from collections.abc import Mapping
from colorsys import hsv_to_rgb, rgb_to_hsv
from contextlib import suppress
from typing import Any

from grove_ui import Event, Prop, Widget, kinds
from grove_ui.authoring import (
    color_of,
    has_state,
    hex_color,
    layout_box,
    local_point,
    part_name,
    set_style,
)
from grove_ui.authoring.options import OPTIONS, OptionsProp, check_count
from grove_ui.authoring.ranges import clamp
from grove_ui.controls.editors.color_forms import ColorForm, Rgba, form_of
from grove_ui.controls.editors.spelled import SpelledInput

_ARROW_STEP = 0.02  # of the square's side
_BLACK = 0.0, 0.0, 0.0, 1.0


def _color(raw: Any, folder: str) -> Any:
    if not (raw is None or (isinstance(raw, str) and raw[:1] in ("", "$"))):
        kinds.to_color(raw)
    return raw


def _swatches(raw: Any, folder: str) -> Any:
    check_count(len(listed := kinds.LIST.parse(raw, folder)))
    named = (
        each
        if isinstance(each, str | Mapping) or hasattr(each, "label")
        else {"label": hex_color(kinds.to_color(each)), "value": each}
        for each in listed
    )
    options = OPTIONS.parse(list(named), folder)
    for option in options:
        _color(option.value, folder)
    return options


class ColorInput(SpelledInput, reusable=True):
    """A colour, typed as hex or as any CSS colour, or picked."""

    type = "color_input"
    part_roles = {"square": "color_well"}
    look_names = {
        **SpelledInput.look_names, "shown": (0, 0, 0, 0), "opaque": _BLACK, "pure": _BLACK,
        "hue": 0.0, "saturation": 0.0, "brightness": 0.0, "cover": 100.0, "channels": (0, 0, 0),
        "has_alpha": True, "toward": "right", "swatch": None,
    }  # fmt: skip

    value = Prop(
        kinds.Kind("color | null", _color, kinds.optional(kinds.COLOR).schema),
        None,
        "CSS text, a token, or three or four numbers. An edited colour has the same form.",
    )
    alpha = Prop(kinds.BOOLEAN, True, "Whether its opacity can be edited, if the value has any.")
    swatches = OptionsProp(
        kinds.Kind("list", _swatches, kinds.LIST.schema),
        (),
        "Colours to choose from, or {label, value} for each.",
    )
    choices = property(swatches.parsed)

    _form = ColorForm()
    _rgba: Rgba = _BLACK
    _hsv = 0.0, 0.0, 0.0  # kept, since a grey has no hue and black has no saturation
    _was_open = _is_dragging = False

    @property
    def _has_alpha(self) -> bool:
        return bool(self.alpha and self._form.channels != 3)

    def sync(self) -> None:
        is_empty = self.value is None or (isinstance(self.value, str) and not self.value)
        self._form = form_of(self.value, self._form)
        try:
            rgba = self._rgba = _BLACK if is_empty else color_of(self, self.value)
            self.report(None, "value")
        except ValueError as error:  # an unknown token
            rgba = self._rgba
            self.report(str(error), "value")
        self._was_open |= self.open
        if not self._was_open:  # nobody has seen that hue, and it may be another record's
            self._hsv = 0.0, 0.0, 0.0
        if max(abs(a - b) for a, b in zip(hsv_to_rgb(*self._hsv), rgba, strict=False)) > 0.6 / 255:
            hue, saturation, brightness = rgb_to_hsv(*rgba[:3])
            hue, saturation = hue if saturation else self._hsv[0], saturation if brightness else 0
            self._hsv = hue, saturation, brightness
        super().sync()
        self.set_state("empty", is_empty)
        self.publish(shown=(0, 0, 0, 0) if is_empty else rgba, has_alpha=self._has_alpha)
        if self.open:
            self._publish_picker()
            self.request_refresh()

    def _publish_picker(self) -> None:
        (hue, saturation, brightness), rgba = self._hsv, self._rgba
        matches = (at for at, each in enumerate(self.choices) if self._is_shown(each.value))
        self.publish(
            opaque=rgba[:3], pure=hsv_to_rgb(hue, 1, 1), hue=360.0 * hue, saturation=saturation,
            brightness=brightness, cover=100.0 * rgba[3], swatch=next(matches, None),
            channels=tuple(round(255 * each) for each in rgba[:3]),
        )  # fmt: skip

    def _is_shown(self, swatch: Any) -> bool:
        with suppress(ValueError):
            return hex_color(color_of(self, swatch)) == hex_color(self._rgba)
        return False

    def restyled(self) -> None:
        self.publish(toward="left" if self.is_rtl else "right")
        if isinstance(self.value, str) and self.value.startswith("$"):  # the theme may be new
            self.sync()

    def spell(self) -> str:
        if self.value is None or isinstance(self.value, str):
            return str(self.value or "")
        return hex_color(self._rgba)

    def understand(self, text: str) -> Any:
        text = text.strip()
        if len(text) in (3, 4, 6, 8) and not text.strip("0123456789abcdefABCDEF"):
            text = f"#{text}"
        if text.startswith("$") and any(str(each.value)[:1] == "$" for each in self.choices):
            return self._in_form(text)
        return self._in_form(kinds.to_color(text))

    def _in_form(self, raw: Any) -> Any:
        """A colour in the form of `value`. Text stays as written, unless its alpha must go."""
        rgba = color_of(self, raw)
        if isinstance(raw, str) and not self._form.channels and (self.alpha or rgba[3] == 1):
            return raw
        return self._form.spell(rgba if self._has_alpha else (*rgba[:3], self._rgba[3]))

    def name_assigned(self, name: str, value: Any) -> None:
        if name == "hue":
            self._pick((value / 360, *self._hsv[1:]), self._rgba[3])
        elif name == "cover":
            self._pick(self._hsv, value / 100)
        elif name == "channels":
            red, green, blue = (each / 255 for each in value)
            self.choose(self._form.spell((red, green, blue, self._rgba[3])))
        elif name == "swatch":
            self.commit(self._in_form(self.choices[value].value))
        else:
            super().name_assigned(name, value)

    def _pick(self, hsv: tuple[float, float, float], alpha: float) -> None:
        self._hsv, rgba = hsv, (*hsv_to_rgb(*hsv), alpha)
        if self.value is None or self._form.spell(rgba) != self._form.spell(self._rgba):
            self.commit(self._form.spell(rgba))
        if self.is_mounted:
            self.sync()

    def describe(self, widget: Widget) -> Mapping[str, Any]:
        name = part_name(widget)
        if name == "square":
            return {"value": f"{self._hsv[1]:.0%}, {self._hsv[2]:.0%}"}
        return {"expanded": self.open} if name == "button" else {}

    # The picker lies in a modal, whose events do not bubble out.

    def refresh(self) -> None:
        if square := self.part("square"):
            listeners = {
                "press": self._press, "pointer_move": self._follow, "release": self._let_go,
                "cancel": self._let_go, "navigate": self._navigate, "accept": self._engage,
                "back": self._disengage, "blur": self._disengage,
            }  # fmt: skip
            for name, function in listeners.items():
                self.listen(square, name, function)
        for slider in (*self.parts("hue"), *self.parts("cover")):
            # The look paints a gradient behind these, which a theme's colours would hide.
            for part in filter(None, (slider.part("track"), slider.part("fill"))):
                set_style(part, important=True, background="none")

    def _press(self, event: Event) -> None:
        if event.button == "left":
            self.check_subject()
            self._is_dragging = True
            self._follow(event)

    def _follow(self, event: Event) -> None:
        if self._is_dragging:
            event.stop()
            x, y = local_point(event.current, event.x, event.y)
            _, _, width, height = layout_box(event.current)
            across = x / (width or 1)
            self._move_to(1 - across if self.is_rtl else across, 1 - y / (height or 1))

    def _let_go(self, event: Event) -> None:
        self._is_dragging = False

    def subject_changed(self) -> None:
        super().subject_changed()
        self._is_dragging = False  # the rest of a drag must not change the next record

    def _move_to(self, saturation: float, brightness: float) -> None:
        hsv = self._hsv[0], clamp(saturation, 0.0, 1.0), clamp(brightness, 0.0, 1.0)
        self._pick(hsv, self._rgba[3])

    def _navigate(self, event: Event) -> None:
        """A pad has no Tab to leave by, so it passes through until A is pressed."""
        if event.device != "pad" or has_state(event.current, "engaged"):
            event.stop()
            across = _ARROW_STEP * self.step_of(event, False)
            self._move_to(self._hsv[1] + across, self._hsv[2] - _ARROW_STEP * event.dy)

    def _engage(self, event: Event) -> None:
        event.stop()
        if event.device == "pad":
            event.current.set_state("engaged", not has_state(event.current, "engaged"))
        else:
            self.close()

    def _disengage(self, event: Event) -> None:
        if has_state(event.current, "engaged") and event.name == "back":
            event.stop()
        event.current.set_state("engaged", False)
