"""The `plot_layer` control, of which a plot's look is made."""

from grove_ui import Prop, kinds
from grove_ui.authoring import Control, Graphics, layout_box, owner_of, part_name
from grove_ui.controls.charts.plot import Plot


class PlotLayer(Control):
    """Paints one part of a plot in its own style, so that a change to one leaves the others."""

    type = "plot_layer"
    takes_focus = False

    entry = Prop(kinds.optional(kinds.MAPPING), None, "Makes it the swatch of a legend's entry.")

    def restyled(self) -> None:
        if not self.entry and isinstance(plot := owner_of(self), Plot):
            plot.restyled()

    def paint(self, graphics: Graphics) -> None:
        if self.entry:
            self._paint_swatch(graphics, self.entry["shape"], self.entry["marker"])
        elif isinstance(plot := owner_of(self), Plot):
            plot.paint_layer(part_name(self) or "", graphics)

    def _paint_swatch(self, graphics: Graphics, shape: str, marker: str | None) -> None:
        _, _, width, height = layout_box(self)
        middle = height / 2
        if shape in ("bars", "area"):
            side = min(width, height)
            graphics.box((width - side) / 2, 0, side, side, background="currentcolor")
        elif shape != "scatter":
            length = 0.4 * width if shape == "dashed" else width
            for start in {0, width - length}:
                graphics.box(start, middle - 1, length, 2, background="currentcolor")
        if marker:
            graphics.markers([(width / 2, middle)], 0.8 * height, shape=marker)
