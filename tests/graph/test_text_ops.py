"""The graph's tokenizer against SentencePiece, and its UTF-8 against Python's."""

import unicodedata

import numpy as np
import pytest
import tensorflow as tf
from ai_edge_litert.interpreter import Interpreter
from hypothesis import example, given, settings
from hypothesis import strategies as st

import tfs2s
from tfs2s.config import VocabularyConfig
from tfs2s.graph.composer import Composer
from tfs2s.graph.detokenizer import Detokenizer
from tfs2s.graph.tokenizer import Tokenizer
from tfs2s.vocabulary.learning import learn_vocabulary
from tfs2s.vocabulary.normalization import compose

ROWS = tf.TensorSpec([None, None], tf.int32)
FRAGMENTS = ["the", " cat", "The", "CAT", " ", "  ", "我喜欢", "電影", "汤姆", "Ａ１", "42", "<s>"]
FRAGMENTS += ["e\u0301", "E\u0323\u0302", "\u0301", "\u1112\u1161", "\u11ab", "か\u3099"]
FRAGMENTS += "\t\u3000\u00a0▁\u200b。，’İß😀\ue000\uffff"
TEXTS = st.lists(
    st.sampled_from(FRAGMENTS) | st.text(st.characters(min_codepoint=1, codec="utf-8"), max_size=3),
    max_size=12,
).map("".join)


def rows(texts, width=None):
    array = np.zeros((len(texts), width or max(map(len, texts)) + 1), "int32")
    for row, text in zip(array, texts, strict=True):
        row[: len(text)] = list(text)
    return array


@pytest.fixture(scope="module", params=["shipped", "word", "character"])
def vocabulary(request):
    if request.param == "shipped":
        return tfs2s.load_model("zh-en").vocabulary
    units = {"source_unit": request.param, "target_unit": request.param}
    return learn_vocabulary(
        tfs2s.toy.pairs(100), VocabularyConfig(normalize=request.param == "word", **units)
    )


@pytest.fixture(scope="module")
def tokenize(vocabulary):
    tokenizer = Tokenizer(vocabulary.source_model, vocabulary.folds_capitals, vocabulary.composes)
    return tf.function(lambda text: tokenizer(text, 200), input_signature=[ROWS])


@pytest.fixture(scope="module")
def on_litert(tokenize):
    static = tf.function(lambda text: tokenize.python_function(text).ids)
    traced = static.get_concrete_function(tf.TensorSpec([1, 160], tf.int32))
    interpreter = Interpreter(
        model_content=tf.lite.TFLiteConverter.from_concrete_functions([traced], static).convert()
    )
    interpreter.allocate_tensors()

    def invoke(text):
        interpreter.set_tensor(interpreter.get_input_details()[0]["index"], rows([text], 160))
        interpreter.invoke()
        return interpreter.get_tensor(interpreter.get_output_details()[0]["index"])[0]

    return invoke


@given(texts=st.lists(TEXTS, min_size=1, max_size=6))
@example(texts=["", " ", "  THE   CAT ", "a\u200b b", "\u200b \u200b"])
@settings(max_examples=150)
def test_the_tokenizer_gives_sentencepieces_ids_or_an_equal_score(
    vocabulary, tokenize, on_litert, texts
):
    tokens, pieces = tokenize(rows([text.encode() for text in texts])), vocabulary.source
    assert tokens.is_utf8.numpy().all()
    for text, row, length, expected in zip(
        texts, tokens.ids.numpy(), tokens.lengths, vocabulary.source_ids(texts), strict=True
    ):
        ids = row[:length].tolist()
        assert not row[length:].any()
        assert pieces.decode(ids) == pieces.decode(expected)
        assert sum(pieces.get_score(ids)) == pytest.approx(
            sum(pieces.get_score(expected)), abs=1e-3
        )
        np.testing.assert_array_equal(on_litert(text.encode()), row)


EDGES = list(bytes.fromhex("20 41 7f 80 8f 90 9f a0 bf c0 c2 e0 ed ef f0 f4 f5"))


def test_validity_and_repair_agree_with_python(vocabulary, tokenize):
    random = np.random.default_rng(0)
    texts = [bytes(random.choice(EDGES, random.integers(1, 6)).tolist()) for _ in range(20_000)]
    valid = [text.decode(errors="ignore").encode() == text for text in texts]
    assert tokenize(rows(texts)).is_utf8.numpy().tolist() == valid
    assert 200 < sum(valid) < 19_000

    byte_pieces = rows(texts) + 4 * (rows(texts) > 0)
    repaired = [
        bytes(row[row > 0].tolist()) for row in Detokenizer(vocabulary)(byte_pieces, 8).numpy()
    ]
    assert repaired == [text.decode(errors="ignore").lstrip(" ").encode() for text in texts]


def test_the_detokenizer_agrees_with_sentencepiece_and_cuts_between_characters(vocabulary):
    ids = np.random.default_rng(0).integers(260, len(vocabulary.target), (300, 9), "int32")
    ids[::2, 5:] = 3
    for width in (400, 7):
        for row, text in zip(
            Detokenizer(vocabulary)(ids, width).numpy(),
            vocabulary.target.decode(ids.tolist()),
            strict=True,
        ):
            written = bytes(row[row > 0].tolist()).decode()
            assert (
                written == text.lstrip(" ")
                if width == 400
                else text.lstrip(" ").startswith(written)
            )


def test_every_decomposed_letter_is_composed_as_unicode_says():
    letters = [c for c in map(chr, range(0xC0, 0xD7A4)) if unicodedata.is_normalized("NFC", c)]
    loose = [unicodedata.normalize("NFD", f"a{letter}b") for letter in letters]
    codes = Composer()(tf.constant(rows([list(map(ord, text)) for text in loose]))).numpy()
    expected = [unicodedata.normalize("NFC", text) for text in loose]
    assert ["".join(map(chr, row[row > 0])) for row in codes] == expected
    assert list(map(compose, loose)) == expected
