"""ImPlot through imgui-bundle, for `plot` alone: axes that fit the data, a grid and a legend."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import scenes as s
from everyday import inputs as e
from imgui_bundle import imgui, implot
from peers import imgui as peer


class Adapter(e.Inputs, peer.Adapter):
    def plot(self) -> Callable[[Any], None]:
        implot.create_context()
        self.xs = next(self.signals())

        def gui() -> None:
            imgui.set_next_window_pos((0, 0))
            imgui.set_next_window_size((s.WIDTH, s.HEIGHT))
            imgui.begin("plot", None, peer.BARE)
            if implot.begin_plot("##plot", (-1, -1)):
                # Its own fitting shows a frame late.
                limits = 0, self.xs.shape[1], float(self.xs.min()), float(self.xs.max())
                implot.setup_axes_limits(*limits, implot.Cond_.always)
                for index, values in enumerate(self.xs):
                    implot.plot_line(f"Signal {index}", values)
                implot.end_plot()
            imgui.end()

        self.gui = gui
        return lambda xs: setattr(self, "xs", xs)
