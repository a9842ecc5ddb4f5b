import json
import re
from random import Random
from unicodedata import normalize

from hypothesis import given, settings
from hypothesis import strategies as st

from tfs2s.hypotheses import Hypothesis, Status
from tfs2s.vocabulary.special_ids import SLOTS

FRAGMENTS = [
    *"\n\r\t\0\x85\u2028 .,;!?。，“”\"'()*-|<>{}%$…万月点İ",
    *SLOTS[:2],
    *("word ", "Dr. ", "汉字", "12", "3.5", "１", " million", "May ", "1. ", "😀", "{x}", "a@b.cn"),
]
TEXTS = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=4), max_size=40).map("".join)
PAIRS = st.sampled_from(["en-zh", "zh-en", "de-fr"])
seeded = settings(max_examples=300, derandomize=True, deadline=None, database=None)


def unreliable(source):
    """Drops, repeats, invents and gives up, the same way each time for the same source."""
    random = Random(source)
    return [
        Hypothesis(
            "".join(random.choices([*source, *FRAGMENTS], k=random.randint(0, 12))),
            -random.random(),
            random.choice([Status.DONE, Status.DONE, Status.OUTPUT_CAPPED]),
        )
        for _ in range(3)
    ]


@seeded
@given(TEXTS, PAIRS, st.sampled_from([8, 120]), st.integers(1, 3))
def test_any_text_keeps_its_lines_whatever_the_model_does(fake, text, pair, familiar, n_best):
    model = fake(unreliable, pair, {"word": "Wort"}, familiar_source_bytes=familiar)
    result = model(text, n_best=n_best)
    for source, output in zip(text.split("\n"), result.text.split("\n"), strict=True):
        assert bool(source.strip()) == bool(output.strip())
    assert all(result.text.count(slot) == text.count(slot) for slot in SLOTS)
    assert all(other.text.count("\n") == text.count("\n") for other in result.alternatives)
    assert 0 <= result.confidence <= 1
    json.dumps(result.to_dict(), allow_nan=False, ensure_ascii=False).encode()


@seeded
@given(TEXTS, st.sampled_from([8, 120]))
def test_a_model_that_copies_loses_no_letter_or_digit(fake, text, familiar):
    def content(text):
        return [normalize("NFKC", each).lower() for each in text if each.isalnum()]

    assert content(fake(pair="de-fr", familiar_source_bytes=familiar)(text).text) == content(text)


@seeded
@given(
    st.lists(
        st.sampled_from(["{x}", "%s", "😀", "www.a.org/b", "a@b.cn", "17", "3.14", "9:45", "so,"]),
        max_size=20,
    ),
    st.sampled_from(["en-zh", "en-de"]),
)
def test_spans_and_numbers_survive_whatever_the_model_does(fake, words, pair):
    output = fake(unreliable, pair)("Take " + " and ".join(words)).text
    for span in set(words) - {"so,"}:
        whole = rf"(?<![0-9]){re.escape(span)}(?![0-9])" if span[0].isdigit() else re.escape(span)
        assert len(re.findall(whole, output)) >= words.count(span)
