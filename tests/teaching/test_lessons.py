import contextlib
import os
import threading
from types import SimpleNamespace

import pytest

from tests.models import write_pairs
from tfs2s import corpus
from tfs2s.config import Config
from tfs2s.errors import ConfigError, InputError, TrainingError
from tfs2s.teaching import lessons, texts, translating
from tfs2s.teaching.filters import Filter
from tfs2s.teaching.opening import open_teacher
from tfs2s.teaching.teacher import Facts, Output


@pytest.mark.parametrize(
    ("source", "output", "fault"),
    [
        ("Two dogs run 15 km.", "Zwei Hunde laufen 15 km.", None),
        ("Anna Lee is in Berlin.", "Anna Lee ist in Berlin.", None),
        ("It costs 1,500 euros.", "Es kostet 1.500 Euro.", None),
        ("A dog runs.", " ... ", "empty"),
        ("A dog runs.", "Ein Hund läuft und läuft und läuft und läuft und läuft.", "looping"),
        ("A big dog runs home.", "a big dog runs home", "copied"),
        ("A big brown dog runs to the house.", "Ein big brown dog runs to the house.", "copied"),
        ("Two dogs run 15 km.", "Zwei Hunde laufen 50 km.", "with wrong amounts"),
        ("Two dogs run.", "Drei Hunde laufen.", "with wrong amounts"),
    ],
)
def test_what_is_not_worth_learning_from(source, output, fault):
    assert Filter(("en", "de")).fault(source, Output(output, True)) == fault


class Backwards:
    """A teacher that spells each sentence backwards, and takes a second for each."""

    facts = Facts("owner/backwards", "mit", 1, "en", "fr")

    def __init__(self):
        self.seen, self.dies_after = [], None

    def translate(self, sentences, beam):
        if self.dies_after is not None and len(self.seen) >= self.dies_after:
            raise KeyboardInterrupt
        self.seen += sentences
        return [Output(sentence[::-1], True) for sentence in sentences]


def words(count, stem):
    return [f"{stem} word{chr(97 + n // 26)}{chr(97 + n % 26)} stands here." for n in range(count)]


@pytest.fixture
def teacher(monkeypatch, tmp_path):
    teacher = Backwards()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(lessons, "open_teacher", lambda *_: contextlib.nullcontext(teacher))
    monkeypatch.setattr(texts, "_SHARD_CHARACTERS", 250)  # ten sentences
    monkeypatch.setattr(translating, "time", SimpleNamespace(monotonic=lambda: len(teacher.seen)))
    (tmp_path / "small").write_text("\n".join(words(20, "Small")))
    (tmp_path / "large").write_text("\n".join(words(400, "Large")))
    return teacher


def make(settings=None, pairs=None, may_add=True, out="out"):
    own = {
        "training.teacher": "owner/backwards",
        "data.text": [{"paths": ["large"]}, {"paths": ["small"]}],
    }
    config = Config.load(None, own | (settings or {}))
    return lessons.make_lessons(config, pairs, None, lessons.Path(out), lambda _: None, may_add)


def pairs_of(made):
    return [list(map(tuple, each)) for each in made.corpora]


def test_a_killed_run_goes_on_without_translating_anything_again(teacher):
    teacher.dies_after = 150
    with pytest.raises(KeyboardInterrupt):
        make()
    teacher.dies_after = None
    resumed = make()
    assert sorted(teacher.seen) == words(400, "Large") + words(20, "Small")
    assert pairs_of(resumed) == pairs_of(make(out="unbroken"))
    assert (resumed.config.source_language, resumed.config.target_language) == ("en", "fr")
    assert "owner/backwards. Its licence: mit." in resumed.config.credit


def test_the_budget_is_split_and_a_small_text_is_not_crowded_out(teacher):
    settings = {"training.minutes": 10, "training.teacher_time": 0.2}
    made = make(settings)
    large, small = pairs_of(made)
    assert len(small) == 20 and len(large) + 20 == pytest.approx(120, abs=10)
    assert made.config.training.minutes == pytest.approx(10 - len(teacher.seen) / 60 - 1)

    seen = len(teacher.seen)
    again = make(settings | {"training.teacher_time": 0.9}, may_add=False)
    assert len(teacher.seen) == seen and pairs_of(again) == [large, small]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"training.teacher": "owner/other"}, "teacher"),
        ({"training.teacher_prompt": "Backwards: "}, "prompt"),
        ({"data.text": [{"paths": ["small"]}]}, "text"),
    ],
)
def test_the_shards_of_another_run_are_not_mixed_in(teacher, settings, cause):
    make()
    with pytest.raises(TrainingError, match=f"unfinished run with another {cause}"):
        make(settings)


def test_back_translation_puts_the_real_text_on_the_target_side(teacher):
    settings = {"training.teacher": None, "data.text": [], "training.back_translator": "a/b"}
    made = make(settings | {"data.target_text": [{"paths": ["small"], "weight": 2}]})
    assert sorted(pairs_of(made)[0]) == sorted((w[::-1], w) for w in words(20, "Small"))
    assert (made.config.source_language, made.corpora[0].weight) == ("fr", 2)


def test_without_text_a_hub_teacher_translates_the_sources_of_the_pairs(teacher):
    make({"data.text": []}, pairs=[("One thing.", "Une chose."), ("More.", "Plus.")])
    assert sorted(teacher.seen) == ["More.", "One thing."]


def test_a_fault_in_the_pairs_is_found_before_the_teacher_starts(teacher, tmp_path):
    with pytest.raises(InputError, match="missing"):
        make({"data.dev": {"paths": ["missing.tsv"]}})
    assert not teacher.seen and not (tmp_path / "out").exists()


def test_text_that_the_teacher_only_copies_is_refused(teacher):
    teacher.translate = lambda sentences, beam: [Output(each, True) for each in sentences]
    with pytest.raises(TrainingError, match=r"420 copied.*language that the teacher reads"):
        make()


def test_dev_pairs_are_real_and_no_synthetic_pair_gives_them_away(tmp_path):
    real = [(source, source.upper()[::-1]) for source in words(200, "Real")]
    taught = [(source, "Taught " + source) for source in words(200, "Real") + words(600, "Made")]
    corpora = [
        write_pairs(tmp_path / "real.tsv", real),
        corpus.SyntheticPairs(lambda: iter(taught)),
    ]
    for given in (None, real[:10]):
        collected = corpus.collect(corpora[1:] if given else corpora, given, seed=1)
        assert len(collected.dev) == 10 and set(collected.dev) <= set(real)
        assert not {source for source, _ in collected.dev} & {s for s, _ in collected.train}
        assert len(collected.train) == (790 if given else 980) and collected.report.has_real_dev
    assert not corpus.collect(corpora[1:], seed=1).report.has_real_dev


def test_our_own_teacher_must_run_in_the_direction_that_is_needed():
    with pytest.raises(ConfigError, match="translates zh to en, but this needs en to zh"):
        open_teacher("zh-en-tiny", ("en", "zh")).__enter__()
    with open_teacher("zh-en-tiny", ("zh-TW", "")) as teacher:
        assert teacher.translate(["谢谢。"], 5) == [Output("Thank you.", True)]


@pytest.mark.parametrize("kind", ["generator", "pipe"])
def test_pairs_that_can_be_read_only_once_reach_teacher_and_student(teacher, kind, monkeypatch):
    from tfs2s.training import run

    def given(name, pairs):
        if kind == "generator":
            return iter(pairs)
        os.mkfifo(name)
        threading.Thread(target=write_pairs, args=(lessons.Path(name), pairs), daemon=True).start()
        return name

    def fit(data, *_):
        prepared.append(data)
        raise KeyboardInterrupt

    prepared, pairs = [], [(text, text.upper()[::-1]) for text in words(60, "Real")]
    monkeypatch.setattr(run, "fit", fit)
    settings = {"training.teacher": "owner/backwards", "vocabulary.size": 400}
    with pytest.raises(KeyboardInterrupt):
        run.train(given("a.tsv", pairs[:50]), None, settings, out="out", dev=given("b", pairs[50:]))
    assert sorted(teacher.seen) == words(50, "Real") and prepared[0].dev_pairs == pairs[50:]
    assert prepared[0].report[0].startswith("Read 100 pairs")
