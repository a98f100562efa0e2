"""The `icon` widget."""

from grove_ui import Prop, kinds, limits
from grove_ui.authoring import ICON, Control, Graphics, Size, content_box, font_metrics

_USUAL_SIZE = 1.15  # of the font size: the drawings have a margin, and would look small at 1


class Icon(Control, reusable=True):
    """One of the bundled Lucide icons, in the text's colour."""

    type = "icon"
    aria_role = "image"
    takes_focus = False

    name = Prop(ICON, "", "Which icon, such as heart or arrow-left. With none, it stays blank.")
    size = Prop(
        kinds.optional(kinds.number(0, limits.FONT_SIZE)),
        None,
        "Its side. By default it follows `font_size`.",
    )

    def measure(self, width: float) -> Size:
        font = font_metrics(self)
        side = round(font.size * _USUAL_SIZE) if self.size is None else self.size
        return Size(side, side, (side + font.cap_height) / 2, keeps_ratio=True)

    def paint(self, graphics: Graphics) -> None:
        left, top, width, height = content_box(self)
        side = min(width, height)
        graphics.icon(self.name, left + (width - side) / 2, top + (height - side) / 2, side)
