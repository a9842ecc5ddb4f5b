import pytest

from tfs2s.document.spans import protect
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
        "[docs](https://example.com)",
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
    assert [each.source for each in protect(frame.format(span), language, None).spans] == [span]


@pytest.mark.parametrize(
    "text", ["It is 50% off and/or free.", "On the 2nd at 7pm, in the 1990s.", "If a < b, b > a."]
)
def test_ordinary_text_is_left_to_the_model(text):
    assert protect(text, "en", None).spans == ()


def test_a_link_ends_where_chinese_goes_on():
    assert protect("打开https://example.com/a看看", "zh", None).text == f"打开{A}看看"


def test_words_in_another_script_are_kept(fake):
    model = fake({f"我用{A}买T恤。": f"I buy T-shirts with {A}."}, "zh-en")
    assert model("我用Apple Pay买T恤。").text == "I buy T-shirts with Apple Pay."
    assert model("This is English. So is this.").flags == ("copied",)
    assert fake({f"Say {A}.": f"说{A}。"}, "en-zh")("Say спасибо.").text == "说спасибо。"


def test_spans_follow_their_slots(fake):
    model = fake({f"Send {A} to {B}.": f"给{B}发{A}吧。"}, "en-zh")
    assert model("Send www.a.com/b to {name}.").text == "给{name}发www.a.com/b 吧。"


def test_quoted_and_tied_spans_share_a_slot(fake):
    model = fake({f"Set {A} in {B}.": f"在{B}中设置{A}。"}, "en-zh")
    assert model('Set "{key}" in {app}.{model}.').text == "在{app}.{model}中设置“{key}”。"


def test_a_lost_span_is_sought_in_the_beam(fake):
    result = fake({f"Hi, {A}.": ["Hallo.", f"{A}, {A}.", f"Hallo, {A}."]})("Hi, {name}.")
    assert (result.text, result.flags) == ("Hallo, {name}.", ())


def test_a_lost_span_is_added_and_flagged_as_a_last_resort(fake):
    result = fake(lambda _: "Hallo.")("Hi {name}.")
    assert (result.text, result.flags, result.confidence) == ("Hallo {name}.", ("span_lost",), 0)


def test_a_slot_that_was_not_asked_for_never_shows(fake):
    assert fake(lambda _: f"Hallo {B}")("Hello there").text == "Hallo"


def test_more_spans_than_slots(fake):
    text = " and ".join(f"{{v{index}}}" for index in range(30))
    model = fake()
    assert model(text).text == text
    assert len(model.rounds) == 1


def test_slot_characters_in_the_text_are_spans_like_any_other(fake):
    text = f"One {B} two {{x}} three {A}."
    assert fake()(text).text == text
