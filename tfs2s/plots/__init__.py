"""Pictures of attention, training and search. Nothing here imports TensorFlow or pyplot."""

from tfs2s.plots.curves import training_curves
from tfs2s.plots.figure import COLORS, Plot
from tfs2s.plots.heat_map import attention
from tfs2s.plots.lettering import MissingFontWarning
from tfs2s.plots.tree import search_tree

__all__ = ["COLORS", "MissingFontWarning", "Plot", "attention", "search_tree", "training_curves"]
