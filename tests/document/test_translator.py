import json
import math
import subprocess
import sys

import pytest

from tfs2s.errors import InputError
from tfs2s.hypotheses import Alignment, Hypothesis, Status
from tfs2s.options import SearchOptions
from tfs2s.vocabulary.special_ids import SLOTS

A = SLOTS[0]


def test_layout_is_kept_and_never_reaches_the_model(fake):
    text = "# One\n\n  - Two  \r\n\t3. Three\n> [x] Four\n| Five | Six |\n<p>Seven</p>\n(a) Eight\n"
    model = fake(lambda source: source.swapcase())
    expected = (
        "# oNE\n\n  - tWO  \r\n\t3. tHREE\n> [x] fOUR\n| fIVE | sIX |\n<p>sEVEN</p>\n(a) eIGHT\n"
    )
    assert model(text).text == expected
    assert model.rounds == [["One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight"]]


def test_sentences_are_joined_as_the_target_joins_them(fake):
    assert fake({"Hi.": "嗨。", "Go!": "走！"}, "en-zh")('Hi.  "Go! Hi."').text == "嗨。“走！嗨。”"
    assert fake({"嗨。": "Hi.", "走！": "Go!"}, "zh-en")("嗨。「走！嗨。」").text == 'Hi. "Go! Hi."'


@pytest.mark.parametrize(
    "text", ["", "  ", "42", "3.14", "?!", "...", "😀", "https://example.com", "{x}: %s", "１２"]
)
def test_text_with_nothing_to_translate_passes_through(fake, text):
    model = fake()
    assert model(text).text == text
    assert model.rounds == []


@pytest.mark.parametrize("frame", ["😀 {}", "{} 🎉 www.a.org", "<b>{}</b>", "**{}**", "({})"])
def test_what_surrounds_a_sentence_stays_there(fake, frame):
    result = fake({"Hi.": "Hallo."})(frame.format("Hi."))
    assert (result.text, result.flags) == (frame.format("Hallo."), ())


def test_all_texts_share_each_round(fake):
    model = fake({"It is 1.": "Es ist.", "It is 2.": "Es ist."})
    model.documents.translate(["Hi. It is 1.", "It is 2."], SearchOptions())
    assert model.rounds[0] == ["Hi.", "It is 1.", "It is 2."]
    assert len(model.rounds) == 2
    assert model.options[1] == SearchOptions(n_best=5)


def test_a_long_sentence_goes_in_clauses(fake):
    replies = {"他昨天很晚才回家": "He came home late.", "所以今天没来。": "So he is absent."}
    result = fake(replies, "zh-en", familiar_source_bytes=30)("他昨天很晚才回家，所以今天没来。")
    assert (result.text, result.flags) == ("He came home late, so he is absent.", ("split",))
    assert result.confidence == pytest.approx(math.exp(-0.25))


@pytest.mark.parametrize(
    "failure",
    [
        Hypothesis("", 0.0, Status.SOURCE_TOO_LONG),
        Hypothesis("Es war", -0.1, Status.OUTPUT_CAPPED),
        "Es war spät spät spät spät.",
        "",
        ".",
    ],
)
def test_a_failed_sentence_is_tried_in_halves(fake, failure):
    whole = "It was late and we left."
    model = fake({whole: failure, "It was late": "Es war spät.", "and we left.": "und wir gingen."})
    assert model(whole).text == "Es war spät und wir gingen."


@pytest.mark.parametrize(
    ("failure", "text", "flag"),
    [
        (Hypothesis("Hal", -0.1, Status.OUTPUT_CAPPED), "Hal", "capped"),
        ("Hallo du, du, du, du.", "Hallo du.", "looped"),
        ("你好你好你好你好", "你好", "looped"),
        ("", "Hello", "untranslated"),
    ],
)
def test_what_cannot_be_mended_is_flagged(fake, failure, text, flag):
    result = fake(lambda _: failure)("Hello")
    assert (result.text, result.flags, result.confidence) == (text, (flag,), 0)


def test_repeats_in_the_source_are_no_loop(fake):
    assert fake(lambda _: "Nein, nein, nein, nein!")("No, no, no, no!").flags == ()


def test_the_callers_own_cap_is_not_retried(fake):
    model = fake(lambda _: Hypothesis("Es", -0.1, Status.OUTPUT_CAPPED))
    assert model("It was late, and we left.", max_length=2).flags == ("capped",)
    assert len(model.rounds) == 1


@pytest.mark.parametrize(("task", "options"), [("summary", {}), ("translation", {"prefix": "K"})])
def test_other_tasks_and_a_prefix_send_lines_as_written(fake, task, options):
    model = fake(lambda _: "Kurz.", task=task)
    assert model("1. One. Two {x}.\n\n42", **options).text == "Kurz.\n\nKurz."
    assert model.rounds == [["1. One. Two {x}.", "42"]]
    with pytest.raises(InputError, match=r"line 2 is too long.* 512 bytes"):
        model("short\n" + "long " * 200, **options)


def test_a_lone_surrogate_is_refused(fake):
    with pytest.raises(InputError, match="line 2 is not valid Unicode"):
        fake()("fine\nbad \udc80")


def test_alternatives_are_the_best_combinations(fake):
    third = Hypothesis("Zwo.", -0.35, Status.DONE)
    model = fake({"One.": ["Eins.", "Ein.", "Eine."], "Two.": ["Zwei.", third]})
    result = model("- One. Two.", n_best=3)
    assert result.alternatives == (
        ("- Eins. Zwei.", -0.25),
        ("- Eins. Zwo.", pytest.approx(-0.3)),
        ("- Ein. Zwei.", -0.375),
    )
    assert model("One.").alternatives == ()


def test_an_alternative_with_a_wrong_number_is_left_out(fake):
    result = fake({"Take 5.": ["Nimm 5.", "Nimm 6.", "Hol 5."]})("Take 5.", n_best=3)
    assert [text for text, _ in result.alternatives] == ["Nimm 5.", "Hol 5."]


def test_an_alignment_shows_the_spans(fake):
    alignment = Alignment(["Hi", A], [A], [[0.1, 0.9]])
    model = fake(lambda _: Hypothesis(f"Hallo {A}", -0.1, Status.DONE, alignment))
    (sentence,) = model("Hi {x}", alignments=True).sentences
    assert sentence.alignment == Alignment(["Hi", "{x}"], ["{x}"], [[0.1, 0.9]])


@pytest.mark.parametrize("score", [-math.inf, math.nan, -0.5])
def test_json_holds_only_finite_numbers(fake, score):
    result = fake(lambda _: Hypothesis("Hallo.", score, Status.DONE))("Hi. Hello.", n_best=2)
    values = json.loads(json.dumps(result.to_dict(), allow_nan=False))
    assert values["text"] == str(result) == "Hallo. Hallo."
    assert [sentence["source"] for sentence in values["sentences"]] == ["Hi.", "Hello."]


def test_html_escapes_the_text(fake):
    html = fake()("Run <script>alert(1)</script> now")._repr_html_()
    assert "<script>" not in html
    assert "&lt;script&gt;" in html


def test_the_package_is_light_to_import():
    code = "import sys, tfs2s.document; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"numpy", "pydantic", "rich", "tensorflow"}.isdisjoint(modules)
