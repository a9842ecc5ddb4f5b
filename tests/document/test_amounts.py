"""Reading and writing numbers, against CLDR's own spellings and formats."""

from random import Random

import cn2an
import pytest
from babel.numbers import format_decimal
from unicode_rbnf import RbnfEngine

from tfs2s.document.amounts import read_amounts, write_number
from tfs2s.document.rules import Rules

_random = Random(1)
VALUES = [
    *range(2, 130),
    *(_random.randrange(10**digits) for digits in range(3, 13) for _ in range(20)),
    *(_random.randrange(1, 999) * 10**zeros for zeros in range(1, 10) for _ in range(20)),
]


def values(text, language):
    return [amount.value for amount in read_amounts(text, Rules(language))]


@pytest.mark.parametrize(("language", "most"), [("en", 1e12), ("zh", 1e12), ("de", 1e6)])
def test_numbers_in_words(language, most):
    speller = RbnfEngine.for_language(language)
    for value in VALUES:
        words = speller.format_number(value).text.replace("\xad", "")
        assert value >= most or values(words, language) == [value], words


@pytest.mark.parametrize("language", ["en", "zh", "de", "fr", "es", "ru", "hi", "pt"])
def test_numbers_in_digits(language):
    for value in VALUES[::5]:
        written = format_decimal(value + 0.25, locale=language)
        assert values(written, language) == [value + 0.25], written


@pytest.mark.parametrize("language", ["en", "zh", "de"])
def test_what_is_written_reads_back(language):
    for value in [*VALUES, 0.5, 1234.75]:
        assert values(write_number(value, Rules(language)), language) == [value]


def test_chinese_amounts_agree_with_cn2an():
    for text in [
        "一万五",
        "两千三",
        "一百二",
        "一千零二",
        "三点一四",
        "十二万三千",
        "1.5万",
        "两亿零五十万",
    ]:
        assert values(text, "zh") == [cn2an.cn2an(text, "smart")], text


def test_a_language_that_is_not_known_is_never_sent_a_number_in_a_slot(fake):
    model = fake(lambda _: "Venez à 8 h.", "en-fr")
    result = model("Come at 7 pm.")
    assert (result.text, result.flags) == ("Venez à 8 h.", ("numbers",))
    assert {text for sent in model.rounds for text in sent} == {"Come at 7 pm."}
