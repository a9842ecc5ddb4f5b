"""Attention as a heat map: a row for each word of the output, a column for each of the source."""

from collections.abc import Mapping
from math import ceil, sqrt
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colorbar import Colorbar
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.image import AxesImage

from tfs2s.document.results import Sentence, Translation
from tfs2s.document.word_alignment import by_words
from tfs2s.errors import InputError
from tfs2s.hypotheses import Alignment
from tfs2s.plots.figure import ACCENT, INK, MUTED, PAPER, Plot
from tfs2s.plots.lettering import Lettering, piece_label

Aligned = Translation | Sentence | Alignment

_SHADES = LinearSegmentedColormap.from_list("attention", ["#f4f7fb", "#7fb0ea", ACCENT, "#0b2550"])
_CELL, _LONGEST_SIDE, _MARGIN, _SCALE_HEIGHT = 0.3, 50, 0.15, 1.5  # inches
_POINTS, _TITLE_POINTS = 10.5, 12
_MOST_MAPS = 12


def attention(results: Aligned | Mapping[str, Aligned], pieces: bool = False) -> Plot:
    """Draw a map of the attention in each sentence.

    Args:
        results: What `translator.results(text, alignments=True)` gave. A mapping from titles to
            results puts them side by side.
        pieces: Show the model's own pieces and weights, end tokens included, instead of words.
    """
    titled = results.items() if isinstance(results, Mapping) else [("", results)]
    maps = [(title, each) for title, result in titled for each in _alignments(result)]
    if not pieces:
        maps = [(title, by_words(each)) for title, each in maps]
        maps = [(title, each) for title, each in maps if each.source and each.target]
    if not 1 <= len(maps) <= _MOST_MAPS:
        raise InputError(f"a plot takes from 1 to {_MOST_MAPS} sentences, not {len(maps)}")
    titles = [title for title, _ in maps]
    sources = [piece_label(piece) for _, each in maps for piece in each.source]
    targets = [piece_label(piece) for _, each in maps for piece in each.target]
    lettering = Lettering([*titles, *sources, *targets])

    across = max(len(each.source) for _, each in maps)
    down = max(len(each.target) for _, each in maps)
    cell = min(_CELL, _LONGEST_SIDE / max(across, down))
    points = min(_POINTS, 50 * cell)
    slanted = lettering.inches(sources, points) * sqrt(0.5)  # both as high and as wide
    labels_above = slanted + 0.2
    above = _MARGIN + (0.3 if any(titles) else 0) + labels_above
    beside = _MARGIN + lettering.inches(targets, points) + 0.1
    width = beside + max(across * cell + slanted, lettering.inches(titles, _TITLE_POINTS))
    height = above + max(down * cell, _SCALE_HEIGHT) + _MARGIN

    columns = min(len(maps), 2)
    figure = Plot(columns * width + 0.95, ceil(len(maps) / columns) * height)
    for index, (title, each) in enumerate(maps):
        row, column = divmod(index, columns)
        size = len(each.source) * cell, len(each.target) * cell
        axes = figure.place(column * width + beside, row * height + above, *size)
        image = _draw(axes, each, lettering, points, pieces)
        style = lettering.style(_TITLE_POINTS)
        axes.set_title(
            lettering.drawable(title), loc="left", y=1, pad=72 * labels_above + 6, **style
        )
    _draw_scale(figure.place(columns * width, above, 0.12, _SCALE_HEIGHT), image, pieces)
    return figure


def _alignments(result: Aligned) -> list[Alignment]:
    if isinstance(result, Alignment):
        return [result]
    if not isinstance(result, Translation | Sentence):
        kind = type(result).__name__
        raise InputError(f"attention takes translator.results(text, alignments=True), not {kind}")
    sentences = result.sentences if isinstance(result, Translation) else [result]
    if found := [sentence.alignment for sentence in sentences if sentence.alignment]:
        return found
    raise InputError("there is no attention to draw: it needs words, and alignments=True")


def _draw(
    axes: Axes, alignment: Alignment, lettering: Lettering, points: float, pieces: bool
) -> AxesImage:
    image = axes.imshow(alignment.weights, cmap=_SHADES, vmin=0, vmax=1, interpolation="nearest")
    slanted: dict[str, Any] = {
        "rotation": 45,
        "rotation_mode": "anchor",
        "ha": "left",
        "va": "center",
    }
    axes.xaxis.tick_top()
    axes.tick_params(which="both", length=0)
    axes.tick_params(axis="x", pad=7)
    for axis, texts, placing in (
        (axes.xaxis, alignment.source, slanted),
        (axes.yaxis, alignment.target, {}),
    ):
        labels = [lettering.drawable(piece_label(piece)) for piece in texts]
        axis.set_ticks(range(len(texts)), labels, **lettering.style(points), **placing)
    rows, columns = len(alignment.target), len(alignment.source)
    gaps: dict[str, Any] = {"color": PAPER, "linewidth": points / 8}
    axes.hlines(np.arange(rows - 1) + 0.5, -0.5, columns - 0.5, **gaps)
    axes.vlines(np.arange(columns - 1) + 0.5, -0.5, rows - 0.5, **gaps)
    if not pieces:
        strongest = np.argmax(alignment.weights, axis=1)
        is_dark = np.max(alignment.weights, axis=1) > 0.45
        colors = np.where(is_dark, PAPER, INK)
        axes.scatter(strongest, range(rows), s=points, c=colors, linewidths=0)
    axes.grid(False)
    axes.spines[:].set_visible(False)
    return image


def _draw_scale(axes: Axes, image: AxesImage, pieces: bool) -> None:
    label = "attention" if pieces else "share of a row's attention\n• its largest"
    Colorbar(axes, image, ticks=[0, 0.5, 1]).set_label(label, color=MUTED, size=8)
    axes.tick_params(length=0, labelsize=9, labelcolor=MUTED)
    axes.spines[:].set_visible(False)
