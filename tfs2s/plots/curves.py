"""Training curves: a panel for each measure, a colour for each run."""

from collections.abc import Mapping
from itertools import cycle
from math import ceil

from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from tfs2s.errors import InputError
from tfs2s.plots.figure import COLORS, FAINT, INK, MUTED, PAPER, Plot
from tfs2s.plots.history import Curve, Run, read_curves
from tfs2s.plots.lettering import Lettering

_VALIDATION = "val_"  # Keras's prefix
_TITLES = {"dev_bleu": "dev BLEU"}
_MOST_MARKERS = 30


def training_curves(runs: Run | Mapping[str, Run]) -> Plot:
    """Draw the loss and the other measures of one or more runs.

    Args:
        runs: A folder that `train` wrote or is writing, or the `History` that `fit` returns. A
            mapping from names to runs draws them together.
    """
    named = runs.items() if isinstance(runs, Mapping) else [("", runs)]
    curves = {name: read_curves(run) for name, run in named}
    if not curves:
        raise InputError("there are no runs to draw")
    logged = [key for run in curves.values() for key in run]
    measures = list(dict.fromkeys(key.removeprefix(_VALIDATION) for key in ["loss", *logged]))
    lettering = Lettering([*curves, *measures])
    colors = dict(zip(curves, cycle(COLORS)))

    columns = min(len(measures), 3)
    rows = ceil(len(measures) / columns)
    figure = Plot(max(3.3 * columns, 6), 3.2 * rows)
    figure.set_layout_engine("constrained", w_pad=0.12, h_pad=0.1)
    for number, measure in enumerate(measures, start=1):
        axes = figure.add_subplot(rows, columns, number)
        for name, run in curves.items():
            for key, dashes in ((measure, "-"), (_VALIDATION + measure, "--")):
                if key in run:
                    _draw(axes, run[key], colors[name], dashes)
        title = _TITLES.get(measure, measure.replace("_", " "))
        axes.set_title(lettering.drawable(title), loc="left", pad=10, **lettering.style(11))
        _tidy(axes)

    keys = {name: Line2D([], [], color=color) for name, color in colors.items() if name}
    if any(key.startswith(_VALIDATION) for key in logged):
        keys["training"] = Line2D([], [], color=INK)
        keys["validation"] = Line2D([], [], color=INK, linestyle="--")
    if keys:
        labels = list(map(lettering.drawable, keys))
        legend = figure.legend(
            keys.values(), labels, loc="outside lower center", ncols=4, frameon=False
        )
        for text in legend.get_texts():
            text.set(**lettering.style(9.5))
    return figure


def _draw(axes: Axes, curve: Curve, color: str, dashes: str) -> None:
    marker = "o" if len(curve.values) <= _MOST_MARKERS else ""
    axes.plot(*curve, color=color, linestyle=dashes, linewidth=1.8, marker=marker, markersize=3.5)


def _tidy(axes: Axes) -> None:
    axes.set_facecolor(PAPER)
    axes.set_xlabel("epoch", color=MUTED, size=9)
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 2.5, 5, 10]))
    axes.tick_params(length=0, labelsize=9, labelcolor=MUTED)
    axes.grid(axis="y", color=FAINT)
    axes.spines[:].set_visible(False)
