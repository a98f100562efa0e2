"""The props of a `plot`, apart so that its presenter can read them."""

from grove_ui import Prop, kinds
from grove_ui.authoring import IDENTITY, Control
from grove_ui.controls.charts.axis import FORMAT, RANGE, SCALE
from grove_ui.controls.charts.series import SERIES


class PlotProps(Control):
    series = Prop(SERIES, (), "What to draw: a mapping for each, with at least a `y`.", IDENTITY)
    x_label = Prop(kinds.TEXT, "", "The title under the x axis.")
    y_label = Prop(kinds.TEXT, "", "The title beside the y axis.")
    y2_label = Prop(kinds.TEXT, "", "The title beside the second y axis, at the right.")
    x_range = Prop(RANGE, None, "What the x axis shows. Null fits the data, at either end too.")
    y_range = Prop(RANGE, None, "The same for the y axis.")
    y2_range = Prop(RANGE, None, "The same for the second y axis.")
    x_scale = Prop(SCALE, None, "Null is `time` for dates, and otherwise `linear`.")
    y_scale = Prop(SCALE, None, "The same for the y axis.")
    y2_scale = Prop(SCALE, None, "The same for the second y axis.")
    x_format = Prop(FORMAT, "", "How values of x are written, such as `.0%`, or `%H:%M` for times.")
    y_format = Prop(FORMAT, "", "The same for the y axis.")
    y2_format = Prop(FORMAT, "", "The same for the second y axis.")
    x_link = Prop(kinds.TEXT, "", "Plots with the same name here share their x range and cursor.")
    y_link = Prop(kinds.TEXT, "", "Plots with the same name here share their y range.")
    legend = Prop(kinds.BOOLEAN, True, "Whether the series that have a `label` are listed.")
    axes = Prop(kinds.BOOLEAN, True, "False leaves out the axes and the grid, as for a sparkline.")
    interactive = Prop(kinds.BOOLEAN, True, "Whether the user may pan and zoom.")
