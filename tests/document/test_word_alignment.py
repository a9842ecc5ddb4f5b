import numpy as np
import pytest

from tfs2s.document.word_alignment import by_words
from tfs2s.hypotheses import Alignment


@pytest.mark.parametrize(
    ("pieces", "words"),
    [
        ("▁Tom ' s ▁did n 't ▁un for t un ate ly ,", "Tom's didn't unfortunately ,"),
        ('▁ 3 . 5 0 . ▁ " Hi " ▁well - known', '3.50 . " Hi " well-known'),
        ("▁她把 钥匙 <0xE9> <0xBE> <0x98> 3 7 本 。", "她把 钥匙 龘 37 本 。"),
        ("▁caf <0xC3> <0xA9> ▁ https://a.com , ▁न म स ्ते", "café https://a.com , नमस्ते"),
    ],
)
def test_pieces_are_joined_into_words(pieces, words):
    pieces = [*pieces.split(), "</s>"]
    joined = by_words(Alignment(pieces, pieces, np.eye(len(pieces)).tolist()))
    assert joined.source == joined.target == words.split()
    np.testing.assert_array_equal(joined.weights, np.eye(len(joined.source)))


def test_a_word_gets_its_pieces_weight_and_the_end_gets_none():
    weights = [[0.1, 0.3, 0.1, 0.5], [0.2, 0.2, 0.1, 0.5], [0, 0, 0, 1]]
    joined = by_words(Alignment(["▁r", "ed", "▁car", "</s>"], ["▁ro", "jo", "</s>"], weights))
    assert joined == (["red", "car"], ["rojo"], [[0.8, 0.2]])


def test_the_spelling_of_one_word_keeps_its_pieces():
    spelt = Alignment(["▁c", "at", "</s>"], ["▁K", "▁AE", "▁T"], np.eye(3).tolist())
    assert by_words(spelt).source == ["c", "at"]
