"""The figure and the colours that all plots share."""

import io

from matplotlib.axes import Axes
from matplotlib.figure import Figure

INK, MUTED, FAINT, PAPER = "#1f2933", "#66727f", "#dde2e8", "#ffffff"
ACCENT, TINT = "#1d5fb8", "#e3edfa"
COLORS = (ACCENT, "#e07b1a", "#12936f", "#b8438b", "#6b57c7", "#66727f")  # of runs, in order


class Plot(Figure):
    """A matplotlib figure that pyplot does not track, so Jupyter shows it once, as a value."""

    def __init__(self, width: float, height: float) -> None:
        super().__init__((width, height), dpi=110, facecolor=PAPER)
        self.set_layout_engine("none")

    def place(self, left: float, top: float, width: float, height: float) -> Axes:
        """Add axes, measured in inches from the top left corner."""
        across, down = self.get_size_inches()
        return self.add_axes(
            (left / across, 1 - (top + height) / down, width / across, height / down)
        )

    def _repr_png_(self) -> bytes:
        picture = io.BytesIO()
        self.savefig(picture, format="png")
        return picture.getvalue()
