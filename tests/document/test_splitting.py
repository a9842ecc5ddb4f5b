import pytest

from tfs2s.document.masked import Masked
from tfs2s.document.rules import Rules
from tfs2s.document.splitting import clause_cuts, sentence_cuts


def pieces(text, find_cuts, *sizes):
    cuts = find_cuts(text, Rules("en" if text.isascii() else "zh"), *sizes)
    return [piece.text for piece in Masked(text).cut(cuts)]


@pytest.mark.parametrize(
    "marked",
    [
        "Hello. |How are you? |Fine!",
        "hello. |how are you? |fine",
        "HELLO. |ASK DR. LEE.",
        "Dr. Lee and Mrs. Wu paid 3.14 for No. 5. |I said no. |It broke.",
        "J. K. Rowling met the U.S. Army. |I live in the U.S. |It is big.",
        "So do I. |Tom left at 5 p.m. |We stayed until 9 p.m. on Monday.",
        "Bring fruit, e.g. apples, pears etc. and a knife.",
        '"Why?" he asked. |"Go home." |"No!"',
        "Well... maybe. |Wait... |No way?! |Yes.",
        "I forgot.|Then I left.",
        "你好。|你好吗？|很好！|圆周率是3.14。",
        "他说：“走吧。”|我没动。|“为什么？”他问。",
        "你好.|你好吗?|很好",
        "今天天气很好 |我们去公园吧",
        "我 喜欢 你",
        "我想……还是算了。",
    ],
)
def test_sentences(marked):
    assert pieces(marked.replace("|", ""), sentence_cuts) == marked.split("|")


@pytest.mark.parametrize(
    "marked",
    [
        "It was late, cold and wet; |we stayed at home, as usual.",
        "We sold 1,000,000 of them by May 3, 2020, |and then we stopped.",
        "We waited for hours in the cold wet street |because nobody had thought to bring a key.",
        "他昨天很晚才回家，|所以今天没有来上课。",
        "A sentence of some length without a comma stays whole.",
    ],
)
def test_clauses(marked):
    assert pieces(marked.replace("|", ""), clause_cuts, 45, 70) == marked.split("|")


@pytest.mark.parametrize("unit", ["word ", "字", "é", "12 ", "a, "])
def test_every_piece_fits_even_without_a_boundary(unit):
    found = pieces(unit * 500, clause_cuts, 45, 70)
    assert "".join(found) == unit * 500
    assert max(len(piece.encode()) for piece in found) <= 70
