import pytest

from tfs2s import plots
from tfs2s.errors import InputError
from tfs2s.hypotheses import SearchStep
from tfs2s.plots.figure import PAPER


def highlighted(figure):
    return [text.get_text() for text in figure.axes[0].texts if text.get_color() == PAPER]


def test_alpha_decides_which_path_is_best(steps):
    assert highlighted(plots.search_tree(steps, alpha=0)) == [
        *("yes", "−0.50"),
        *("⟨end⟩", "−1.10 → −1.10"),
    ]
    assert highlighted(plots.search_tree(steps, alpha=1)) == [
        *("no", "−0.90"),
        *("way", "−1.00"),
        *("⟨end⟩", "−1.20 → −0.40"),
    ]


def test_with_nothing_finished_the_likeliest_is_best(steps):
    assert highlighted(plots.search_tree(steps[:1])) == ["yes", "−0.50"]


def test_children_keep_their_parents_order(steps):
    texts = plots.search_tree(steps[:2]).axes[0].texts
    height = {text.get_text(): text.get_position()[1] for text in texts}
    assert height["yes"] == height["⟨end⟩"] > height["no"] == height["way"]


@pytest.mark.parametrize(
    ("bad", "message"),
    [([], "not 0"), ("text", "translator.trace"), ([[SearchStep(0, 0, "a", 0)]] * 1001, "1,001")],
)
def test_refusals(bad, message):
    with pytest.raises(InputError, match=message):
        plots.search_tree(bad)
