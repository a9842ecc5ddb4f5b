"""A beam search as a tree: a column for each step, a box for each extension that was kept."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.patches import FancyBboxPatch, Patch, PathPatch
from matplotlib.path import Path

from tfs2s.errors import InputError
from tfs2s.hypotheses import SearchStep
from tfs2s.options import SearchOptions
from tfs2s.plots.figure import ACCENT, INK, MUTED, PAPER, TINT, Plot
from tfs2s.plots.lettering import END_PIECE, Lettering, piece_label

_ROW, _BOX_HEIGHT, _GAP, _PADDING, _MARGIN = 0.56, 0.44, 0.26, 0.08, 0.15  # inches
_PIECE_POINTS, _NUMBER_POINTS = 10.5, 8
_LEAST_WIDTH = 6.4  # inches, for the legend
_MOST_BOXES = 1000


class _Look(NamedTuple):
    meaning: str
    fill: str
    line: str
    ink: str


_BEST = _Look("best output", ACCENT, ACCENT, PAPER)
_FINISHED = _Look("other finished outputs", TINT, "#7fa8dd", INK)
_DROPPED = _Look("dropped", PAPER, "#c5ccd4", MUTED)


@dataclass(eq=False)
class _Node:
    step: SearchStep
    parent: _Node | None
    length: int
    y: float
    look: _Look = _DROPPED

    @property
    def is_finished(self) -> bool:
        return self.step.piece == END_PIECE

    def score(self, alpha: float) -> float:
        return self.step.log_probability / self.length**alpha

    def caption(self, alpha: float) -> str:
        so_far = f"{self.step.log_probability:.2f}"
        text = f"{so_far} → {self.score(alpha):.2f}" if self.is_finished else so_far
        return text.replace("-", "−")


def search_tree(
    steps: Sequence[Sequence[SearchStep]], alpha: float = SearchOptions.alpha, title: str = ""
) -> Plot:
    """Draw the hypotheses that a search kept.

    Args:
        steps: What `translator.trace(sentence)` gave.
        alpha: It ranks the finished outputs, so give the search's own.
        title: It stands above the tree.
    """
    SearchOptions(alpha=alpha)
    if not all(isinstance(each, SearchStep) for step in steps for each in step):
        raise InputError("search_tree takes the steps that translator.trace(sentence) returns")
    if not 1 <= (boxes := sum(map(len, steps))) <= _MOST_BOXES:
        raise InputError(
            f"a tree takes from 1 to {_MOST_BOXES:,} boxes, not {boxes:,}: "
            "try a shorter sentence or a narrower beam"
        )
    columns = _grow(steps)
    _mark_outputs(columns, alpha)
    lettering = Lettering([title, *(piece_label(each.piece) for step in steps for each in step)])

    widths = [_box_width(column, alpha, lettering) for column in columns]
    lefts = list(accumulate((width + _GAP for width in widths), initial=_GAP))
    reach = max(map(len, columns)) * _ROW / 2
    top, bottom = reach + (0.5 if title else _MARGIN), -reach - 0.65
    right = max(lefts[-1] - _GAP, _LEAST_WIDTH, lettering.inches([title], 12)) + _MARGIN
    figure = Plot(right + _MARGIN, top - bottom)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(-_MARGIN, right), ylim=(bottom, top))  # in inches
    axes.set_axis_off()

    axes.plot(0, 0, "o", color=ACCENT, markersize=6, zorder=4)
    for column, left, width in zip(columns, lefts, widths, strict=False):
        for node in column:
            _draw_branch(axes, node, left)
            _draw_box(axes, node, left, width, alpha, lettering)
    axes.text(0, reach + 0.15, lettering.drawable(title), **lettering.style(12))
    _draw_key(axes, bottom, alpha, lettering)
    return figure


def _grow(steps: Sequence[Sequence[SearchStep]]) -> list[list[_Node]]:
    """Each column keeps its parents' order, so that no branches cross."""
    columns: list[list[_Node]] = []
    before: dict[int, _Node] = {}
    for length, step in enumerate(filter(None, steps), start=1):
        ordered = sorted(step, key=lambda each: -before[each.parent].y if before else 0)
        column = [
            _Node(each, before.get(each.parent), length, ((len(step) - 1) / 2 - row) * _ROW)
            for row, each in enumerate(ordered)
        ]
        columns.append(column)
        before = {node.step.place: node for node in column}
    return columns


def _mark_outputs(columns: list[list[_Node]], alpha: float) -> None:
    finished = [node for column in columns for node in column if node.is_finished]
    best = max(finished or columns[-1], key=lambda node: node.score(alpha))
    for last, look in [*((node, _FINISHED) for node in finished), (best, _BEST)]:
        ancestor: _Node | None = last
        while ancestor:
            ancestor.look, ancestor = look, ancestor.parent


def _box_width(column: list[_Node], alpha: float, lettering: Lettering) -> float:
    pieces = lettering.inches([piece_label(node.step.piece) for node in column], _PIECE_POINTS)
    captions = lettering.inches([node.caption(alpha) for node in column], _NUMBER_POINTS)
    return max(pieces, captions) + 2 * _PADDING


def _draw_branch(axes: Axes, node: _Node, left: float) -> None:
    start, middle = node.parent.y if node.parent else 0, left - _GAP / 2
    points = [(left - _GAP, start), (middle, start), (middle, node.y), (left, node.y)]
    curve = Path(points, [Path.MOVETO, *[Path.CURVE4] * 3])
    weight = 2 if node.look is _BEST else 1
    axes.add_artist(
        PathPatch(curve, fill=False, color=node.look.line, linewidth=weight, zorder=weight)
    )


def _draw_box(
    axes: Axes, node: _Node, left: float, width: float, alpha: float, lettering: Lettering
) -> None:
    corner, look = (left, node.y - _BOX_HEIGHT / 2), node.look
    shape = "round,pad=0,rounding_size=0.07"
    axes.add_artist(
        FancyBboxPatch(corner, width, _BOX_HEIGHT, shape, fc=look.fill, ec=look.line, zorder=2.5)
    )
    for text, rise, points in (
        (lettering.drawable(piece_label(node.step.piece)), 0.02, _PIECE_POINTS),
        (node.caption(alpha), -0.15, _NUMBER_POINTS),
    ):
        style = lettering.style(points, look.ink)
        axes.text(left + width / 2, node.y + rise, text, ha="center", **style)


def _draw_key(axes: Axes, bottom: float, alpha: float, lettering: Lettering) -> None:
    axes.legend(
        handles=[
            Patch(fc=x.fill, ec=x.line, label=x.meaning) for x in (_BEST, _FINISHED, _DROPPED)
        ],
        loc="lower left",
        bbox_to_anchor=(0, bottom + 0.34),
        bbox_transform=axes.transData,
        ncols=3,
        frameon=False,
        borderpad=0,
        borderaxespad=0,
        fontsize=9,
        labelcolor=MUTED,
    )
    numbers = f"Numbers are log P so far. An arrow gives the score, log P / length^{alpha:g}."
    axes.text(0, bottom + _MARGIN, numbers, **lettering.style(9, MUTED))
