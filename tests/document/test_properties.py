import json
import re
from random import Random
from unicodedata import normalize
from xml.etree import ElementTree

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
    st.sampled_from(["en-zh", "en-xx"]),
)
def test_spans_survive_and_a_lost_number_is_flagged_whatever_the_model_does(fake, words, pair):
    result = fake(unreliable, pair)("Take " + " and ".join(words))
    for span in set(words) - {"so,"}:
        is_kept = re.sub(r"%[0-9]+\$", "%", result.text).count(span) >= words.count(span)
        assert is_kept or (span[0].isdigit() and "numbers" in result.flags)


NESTED = st.recursive(
    st.sampled_from(["cat", "big dog", "go.", "now,", "{x}"]),
    lambda inner: st.tuples(st.sampled_from("biu"), st.lists(inner, min_size=1, max_size=3)).map(
        lambda pair: f"<{pair[0]}>{' '.join(pair[1])}</{pair[0]}>"
    ),
    max_leaves=8,
)


@seeded
@given(st.lists(NESTED, min_size=1, max_size=3).map(" ".join), st.sampled_from([20, 120]))
def test_tags_come_out_nested_as_they_went_in_whatever_the_model_does(fake, text, familiar):
    def careless(source):
        return [
            each._replace(target=re.sub("[<>&]|[^ -\U0010ffff]", "", each.target))
            for each in unreliable(source)
        ]

    def shape(element):
        return element.tag, sorted(map(shape, element))

    output = fake(careless, "en-zh", familiar_source_bytes=familiar)(text).text
    trees = (ElementTree.fromstring(f"<p>{each}</p>") for each in (text, output))
    assert shape(next(trees)) == shape(next(trees))
