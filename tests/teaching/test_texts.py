import gzip
import textwrap

import pytest

from tfs2s.corpus import CorpusSource
from tfs2s.errors import InputError
from tfs2s.teaching import texts
from tfs2s.teaching.texts import Text

SENTENCES = [
    "Dr. Lee opened the shop at nine and waited for the first of her customers.",
    "Nobody came before noon.",
    "Was it the rain that kept all of them away from the market square?",
    "She closed early.",
]
PARAGRAPHS = [" ".join(SENTENCES[:2]), " ".join(SENTENCES[2:])]
FORMS = {
    "lines.txt": "\n".join(SENTENCES),
    "windows.txt": "\ufeff" + "\r\n".join(SENTENCES) + "\r\n\r\n",
    "repeats.txt": "\n".join([*SENTENCES, "", "  ", "---", *reversed(SENTENCES)]),
    "paragraphs.txt": "\n".join(PARAGRAPHS),
    "indented.txt": "\n".join(f"\t{paragraph}" for paragraph in PARAGRAPHS),
    "wrapped.txt": "\n\n".join(textwrap.fill(paragraph, 50) for paragraph in PARAGRAPHS),
    "pairs.txt": "\n".join(f"{sentence}\tune phrase {n}" for n, sentence in enumerate(SENTENCES)),
    "pairs.csv": "en,fr\n" + "\n".join(f"{sentence},une phrase" for sentence in SENTENCES),
    "lines.txt.gz": "\n".join(SENTENCES),
}


def sentences_in(path):
    text = Text(CorpusSource((str(path),)))
    return [each for shard in range(text.shards) for each in text.sentences(shard, "en")]


@pytest.mark.parametrize("name", FORMS)
def test_every_form_of_a_text_gives_the_same_sentences(name, tmp_path):
    content = FORMS[name].encode()
    (tmp_path / name).write_bytes(gzip.compress(content) if name.endswith(".gz") else content)
    assert sorted(sentences_in(tmp_path / name)) == sorted(SENTENCES)


def test_lines_without_stops_are_not_taken_for_a_wrapped_paragraph(tmp_path):
    captions = [f"A man in a blue shirt is standing on ladder number {n}" for n in range(5)]
    (tmp_path / "captions").write_text("\n".join(captions) + "\n\n")
    assert sorted(sentences_in(tmp_path / "captions")) == captions


def test_shards_are_a_fair_draw_whatever_the_order_of_the_file(tmp_path, monkeypatch):
    monkeypatch.setattr(texts, "MOST_PASSAGES", 4000)
    lines = [f"This is sentence number {n:05} of a file that was sorted." for n in range(20_000)]
    (tmp_path / "sorted").write_text("\n".join(lines))
    (tmp_path / "reversed").write_text("\n".join(reversed(lines)))
    drawn = sentences_in(tmp_path / "sorted")
    assert drawn == sentences_in(tmp_path / "reversed") and len(set(drawn)) == 4000
    assert 0.4 < sum(line < lines[10_000] for line in drawn[:1000]) / 1000 < 0.6


@pytest.mark.parametrize(
    ("content", "cause"), [(b"\n12\n", "no text in"), (b"ok\ncaf\xe9\n", "line 2: not utf-8")]
)
def test_faults_name_the_file(content, cause, tmp_path):
    (tmp_path / "text").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        sentences_in(tmp_path / "text")
