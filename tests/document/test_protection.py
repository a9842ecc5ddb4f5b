import pytest

from tfs2s.document.protection import protect
from tfs2s.document.rules import Rules
from tfs2s.vocabulary.special_ids import SLOTS

A, B = SLOTS[:2]


@pytest.mark.parametrize(
    "span",
    [
        "https://example.com/a_(b)?x=1&y=2#top",
        "https://zh.wikipedia.org/wiki/北京",
        "www.example.org",
        "example.com/docs",
        "first.last+tag@mail.example.co.uk",
        "report_final.pdf",
        "/usr/local/bin",
        "docs/text.md",
        "C:\\Users\\me",
        "{name}",
        "{}",
        "{{ user.name }}",
        "${HOME}",
        "%s",
        "%1$s",
        "%(count)d",
        "%.2f",
        "`git status`",
        '<a href="x">',
        "@someone",
        "#topic",
        "👨‍👩‍👧",
        "👍🏽🎉",
        "🇨🇳",
        "1️⃣",
        "❤️",
        ":-)",
        "A100",
        "v1.2.3",
        "COVID-19",
        "5G",
        "user_id",
        "1" * 30,
        SLOTS,
    ],
)
@pytest.mark.parametrize(("language", "frame"), [("en", "See {}, then go."), ("zh", "请看 {}。")])
def test_a_span_is_taken_whole_and_alone(span, language, frame):
    assert [each.source for each in protect(frame.format(span), Rules(language), None).spans] == [
        span
    ]


@pytest.mark.parametrize(
    "text", ["It is 50% off and/or free.", "On the 2nd at 7pm, in the 1990s.", "Is it < or > that?"]
)
def test_ordinary_text_is_left_to_the_model(text):
    assert protect(text, Rules("en"), None).spans == ()


def test_a_link_ends_where_chinese_goes_on():
    assert protect("打开https://example.com/a看看", Rules("zh"), None).text == f"打开{A}看看"


def test_more_spans_than_slots(fake):
    text = " and ".join(f"{{v{index}}}" for index in range(30))
    model = fake()
    assert model(text).text == text
    assert len(model.rounds) == 1


def test_slot_characters_in_the_text_are_spans_like_any_other(fake):
    text = f"One {B} two {{x}} three {A}."
    assert fake()(text).text == text
