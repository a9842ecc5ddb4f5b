"""The speed of other models than the shipped translators: a student, and a summariser."""

import statistics
from pathlib import Path

from corpora import tatoeba
from matrix_floor import floor_seconds
from timing import header, row

import tfs2s
from tfs2s.corpus import CorpusSource, read_pairs
from tfs2s.metrics import bleu
from tfs2s.storage.folder import TFLITE, locate
from tfs2s.timing import medians


def student(name: str, teacher: str, corpora: Path) -> None:
    models = {each: tfs2s.load(each, threads=1) for each in (teacher, name)}
    sources, references = zip(*tatoeba(corpora, "test", models[name].description), strict=True)
    times = medians({each: model.translate for each, model in models.items()}, list(sources))
    header("Through Python", "File, MB", "ms a sentence", "×", "BLEU")
    for each, model in models.items():
        row(
            locate(each).name,
            f"{(locate(each) / TFLITE).stat().st_size / 1e6:.2f}",
            f"{1e3 * times[each]:.2f}",
            f"{times[teacher] / times[each]:.2f}",
            f"{bleu(model.translate(sources), references):.1f}",
        )


def long_sources(name: str, corpora: Path) -> None:
    model, vocabulary = tfs2s.load(name, threads=1), tfs2s.load_model(name).vocabulary
    corpus = CorpusSource((str(corpora / "scitldr/test.jsonl"),), columns=("abstract", "summaries"))
    abstracts = vocabulary.source.encode(list(dict(read_pairs(corpus))))
    header("Source tokens", "Output tokens", "ms", "Matrix products alone")
    for tokens in (50, 100, 200, 400):
        texts = [vocabulary.source.decode(ids[:tokens]) for ids in abstracts if len(ids) >= tokens]
        texts = texts[:60]
        written = statistics.median(map(len, vocabulary.target_ids(model.translate(texts))))
        times = medians({"ours": model.translate}, texts)["ours"]
        floor = floor_seconds(locate(name), tokens + 1, written)
        row(tokens, f"{written:.0f}", f"{1e3 * times:.1f}", f"{1e3 * floor:.1f}")
