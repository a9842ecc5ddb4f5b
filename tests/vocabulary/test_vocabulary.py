import pytest

import tfs2s
from tfs2s.config import VocabularyConfig
from tfs2s.errors import ConfigError
from tfs2s.vocabulary.learning import learn_vocabulary
from tfs2s.vocabulary.special_ids import SLOT_IDS, SLOTS

PAIRS = tfs2s.toy.pairs(300) + [("我喜欢看 2024 年的电影，你呢？", "“Ｈola”，mundo")] * 100


@pytest.fixture(scope="module")
def vocabulary():
    return learn_vocabulary(PAIRS, VocabularyConfig())


def test_the_target_is_the_head_of_the_joint_vocabulary(vocabulary):
    source, target = vocabulary.pieces()
    assert source[: len(target)] == target
    assert len(target) < len(source) and len(target) % 64 == 0
    assert {
        piece
        for _, text in PAIRS
        for piece in vocabulary.source.encode(text.split("“")[0], out_type=str)
    } <= set(target)
    assert "".join(target[index] for index in SLOT_IDS) == SLOTS


@pytest.mark.parametrize(
    ("sloppy", "clean"),
    [
        ("THE CAT SEES 2 HATS.", "the cat sees 2 hats."),
        (" Ｔｈｅ\u00a0 cat’s\t“hat”\u200b ", 'The cat\'s "hat"'),
        ("我喜歡看電影，", "我喜欢看电影,"),
    ],
)
def test_sloppy_sources_get_the_clean_ids(vocabulary, sloppy, clean):
    assert vocabulary.source_ids([sloppy]) == vocabulary.source_ids([clean])


def test_case_is_kept_where_it_tells_something(vocabulary):
    assert [vocabulary.fold(text) for text in ("the US", "我的CD")] == ["the US", "我的CD"]


def test_targets_are_kept_as_written_and_digits_stand_alone(vocabulary):
    for text in ("“Ｈola”，mundo", "未见 😀 Ω\u00a0!"):
        assert vocabulary.target.decode(vocabulary.target_ids([text])) == [text]
    assert vocabulary.source.encode("2024", out_type=str)[-4:] == list("2024")


def test_the_common_words_of_a_small_corpus_stay_whole(vocabulary):
    assert vocabulary.source.encode("the small cat", out_type=str) == ["▁the", "▁small", "▁cat"]


def test_word_and_character_units():
    config = VocabularyConfig(joint=False, source_unit="character", target_unit="word")
    vocabulary = learn_vocabulary(PAIRS, config)
    assert vocabulary.source.encode("the cat", out_type=str) == list("▁the▁cat")
    assert vocabulary.target.encode("El gato ve", out_type=str) == ["▁El", "▁gato", "▁ve"]


def test_a_size_below_the_alphabet_is_refused():
    with pytest.raises(ConfigError, match=r"vocabulary\.size must be at least 3\d\d"):
        learn_vocabulary(PAIRS, VocabularyConfig(size=300))
