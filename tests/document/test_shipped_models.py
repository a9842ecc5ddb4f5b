"""What must hold for the shipped models however they were trained."""

import pytest

import tfs2s


@pytest.fixture(scope="module")
def models():
    glossary = {"Zork": "佐克", "佐克": "Zork"}
    return {name: tfs2s.load(name, threads=1, glossary=glossary) for name in ("en-zh", "zh-en")}


@pytest.mark.parametrize(
    ("name", "text", "spans"),
    [
        ("en-zh", "I gave {name} 37 books. 😀", ["{name}", "37", "😀"]),
        ("en-zh", "Please look at https://example.com/a?b=1 today.", ["https://example.com/a?b=1"]),
        ("en-zh", "The price is $1,299.50.", ["1,299.50"]),
        ("en-zh", "I like Zork.", ["佐克"]),
        ("zh-en", "我给了%s 37本书。", ["%s", "37"]),
        ("zh-en", "这里有2900万人。", ["29"]),
        ("zh-en", "我喜欢佐克。", ["Zork"]),
        ("en-zh", "This is my <b>teacher</b>.", ["师</b>"]),
        ("zh-en", "她是我的<b>老师</b>。", [" <b>teacher</b>"]),
        ("en-zh", "I don&#39;t eat pork.", ["不"]),
    ],
)
def test_the_model_finds_a_place_for_each_span(models, name, text, spans):
    result = models[name].results(text)
    assert [span for span in spans if span not in result.text] == []
    assert {"span_lost", "numbers"}.isdisjoint(result.flags)


@pytest.mark.parametrize(
    ("name", "clean", "sloppy"),
    [
        ("en-zh", "I don't know.", "I\u00a0don’t  ｋｎｏｗ."),
        ("en-zh", "where is the station?", "WHERE IS THE STATION?"),
        ("zh-en", "我们学习汉语。", "我們學習漢語。"),
    ],
)
def test_forms_of_the_same_text_translate_alike(models, name, clean, sloppy):
    assert models[name].translate(sloppy) == models[name].translate(clean)


def test_a_paragraph_is_its_sentences(models):
    sentences = ["我很累。", "你在哪里？", "我们回家吧！"]
    model = models["zh-en"]
    assert model.translate("  - " + "".join(sentences)) == "  - " + " ".join(
        model.translate(sentences)
    )


def test_nonsense_gets_less_confidence(models):
    everyday = ["I am tired.", "Where is the station?", "She likes apples.", "It is raining."]
    made_up = [
        "Quoth vexing of zygote brillig.",
        "Flarn the wibbet under grosk.",
        "Eigenvalue marzipan upon subpoena.",
        "Plinth quasar nor ombudsman.",
    ]
    plain, nonsense = (
        [result.confidence for result in models["en-zh"].results(texts)]
        for texts in (everyday, made_up)
    )
    assert max(nonsense) < min(plain)
    assert sum(nonsense) < sum(plain) / 2


def test_control_characters_cut_nothing_off(models):
    assert "42" in models["en-zh"].translate("I have\0 42\x07 books.")
