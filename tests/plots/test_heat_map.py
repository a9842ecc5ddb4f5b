import numpy as np
import pytest

from tfs2s import plots
from tfs2s.document.results import Sentence, Translation
from tfs2s.errors import InputError
from tfs2s.hypotheses import Alignment

ALIGNMENT = Alignment(
    ["▁red", "▁", "dish", "</s>"], ["▁roja", "</s>"], [[0.7, 0.1, 0.2, 0], [0, 0, 0.1, 0.9]]
)
SENTENCE = Sentence("red", "roja", -0.1, alignment=ALIGNMENT)


def maps(figure):
    return [axes for axes in figure.axes if axes.images]


def test_rows_are_outputs_and_columns_are_sources():
    (axes,) = maps(plots.attention(ALIGNMENT, pieces=True))
    assert [x.get_text() for x in axes.get_xticklabels()] == ["red", "␣", "dish", "⟨end⟩"]
    assert [y.get_text() for y in axes.get_yticklabels()] == ["roja", "⟨end⟩"]
    np.testing.assert_array_equal(axes.images[0].get_array(), ALIGNMENT.weights)
    assert axes.images[0].get_clim() == (0, 1)


def test_by_default_a_map_is_of_words_with_the_strongest_marked():
    (axes,) = maps(plots.attention(ALIGNMENT))
    assert [x.get_text() for x in axes.get_xticklabels()] == ["red", "dish"]
    assert [y.get_text() for y in axes.get_yticklabels()] == ["roja"]
    np.testing.assert_allclose(axes.images[0].get_array(), [[0.7, 0.3]])
    assert axes.collections[-1].get_offsets().tolist() == [[0, 0]]


def test_each_translated_sentence_gets_a_titled_map():
    two = Translation("red 42 red", [SENTENCE, " ", Sentence("42", "42", 0.0), " ", SENTENCE])
    figure = plots.attention({"first": two, "second": SENTENCE})
    assert [axes.get_title("left") for axes in maps(figure)] == ["first", "first", "second"]


@pytest.mark.parametrize(("across", "down"), [(1, 1), (2, 25), (25, 2), (300, 10)])
@pytest.mark.filterwarnings("error")
def test_every_label_is_inside_the_picture(across, down):
    word = "▁Donaudampfschiff"
    figure = plots.attention(Alignment([word] * across, [word] * down, [[0.5] * across] * down))
    drawn, page = figure.get_tightbbox(), figure.bbox_inches
    assert page.contains(*drawn.min) and page.contains(*drawn.max)


@pytest.mark.parametrize(
    ("results", "message"),
    [
        ("roja", "not str"),
        (Sentence("red", "roja", -0.1), "alignments=True"),
        (Translation("", [SENTENCE] * 13), "12 sentences, not 13"),
        ({}, "not 0"),
    ],
)
def test_refusals(results, message):
    with pytest.raises(InputError, match=message):
        plots.attention(results)
