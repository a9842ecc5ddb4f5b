"""Write api.md from the docstrings: `python docs/write_api.py`. It imports nothing of tfs2s."""

import re
from collections.abc import Iterator
from pathlib import Path

import griffe

ROOT = Path(__file__).parents[1]
INTRODUCTION = """# API reference

This page lists every public name with its arguments. [The Python API](python.md) shows how they fit
together. It is written from the docstrings by `python docs/write_api.py`, so make any change there.
"""
# Under each title: the name that users write, where it is defined, and the members to show.
SECTIONS = {
    "Training": """
        tfs2s.train training.run.train
        tfs2s.train_both_ways training.both_ways.train_both_ways
        tfs2s.distill training.distill.distill
        tfs2s.prepare data.prepare.prepare
        TrainingData data.prepare.TrainingData train dev
        tfs2s.Config config.Config load updated flat
        tfs2s.toy.pairs toy.pairs""",
    "The model and its layers": """
        tfs2s.Seq2Seq model.seq2seq.Seq2Seq compile fit call encode step logits
        tfs2s.layers.Encoder layers.encoder.Encoder call
        tfs2s.layers.Attention layers.attention.Attention call scores keys_and_values attend
        tfs2s.layers.BahdanauAttention layers.bahdanau_attention.BahdanauAttention
        tfs2s.layers.LuongAttention layers.luong_attention.LuongAttention""",
    "Saving and exporting": """
        tfs2s.save export.model_folder.save
        tfs2s.load_model storage.bundle.load_model
        Bundle storage.bundle.Bundle
        tfs2s.export_tflite export.tflite.export.export_tflite
        tfs2s.export_savedmodel export.savedmodel.export.export_savedmodel
        tfs2s.export_app export.apps.export.export_app""",
    "Translating": """
        tfs2s.load translator.stored.load
        tfs2s.translator_for translator.live.translator_for
        tfs2s.Translator translator.translator.Translator translate results stream translate_file \
            score trace
        SearchOptions options.SearchOptions
        tfs2s.document.Glossary document.glossary.Glossary read
        Translation document.results.Translation text sentences score confidence flags \
            is_doubtful alternatives to_dict
        Sentence document.results.Sentence confidence is_doubtful to_dict
        Flag document.results.Flag
        Alternative document.results.Alternative
        Alignment hypotheses.Alignment
        PairScore hypotheses.PairScore
        SearchStep hypotheses.SearchStep
        FileReport document.files.translation.FileReport
        Doubt document.files.translation.Doubt""",
    "Corpora": """
        tfs2s.corpus.CorpusSource corpus.source.CorpusSource
        tfs2s.corpus.SyntheticPairs corpus.source.SyntheticPairs
        tfs2s.corpus.read_pairs corpus.reading.read_pairs
        tfs2s.corpus.read_examples corpus.reading.read_examples
        tfs2s.corpus.read_test_set corpus.references.read_test_set
        tfs2s.corpus.languages corpus.reading.languages
        tfs2s.corpus.collect corpus.cleaning.collect
        tfs2s.corpus.Collected corpus.cleaning.Collected
        tfs2s.corpus.Example corpus.source.Example
        tfs2s.corpus.PairStore corpus.store.PairStore
        tfs2s.corpus.Report corpus.report.Report lines""",
    "Metrics": """
        tfs2s.metrics.bleu metrics.evaluation.bleu
        tfs2s.metrics.evaluate metrics.evaluation.evaluate
        tfs2s.metrics.compare metrics.evaluation.compare
        tfs2s.metrics.choose_tokenizer metrics.tokenization.choose_tokenizer
        tfs2s.metrics.Evaluation metrics.evaluation.Evaluation to_dict
        tfs2s.metrics.Score metrics.evaluation.Score
        tfs2s.metrics.Difference metrics.evaluation.Difference""",
    "Plots": """
        tfs2s.plots.attention plots.heat_map.attention
        tfs2s.plots.search_tree plots.tree.search_tree
        tfs2s.plots.training_curves plots.curves.training_curves
        tfs2s.plots.Plot plots.figure.Plot
        tfs2s.plots.MissingFontWarning plots.lettering.MissingFontWarning""",
    "Errors": """
        tfs2s.Tfs2sError errors.Tfs2sError""",
}
_STARS = {griffe.ParameterKind.var_positional: "*", griffe.ParameterKind.var_keyword: "**"}


def reference() -> str:
    """Raises a ValueError for a missing docstring, or an argument that one does not explain."""
    package = griffe.load("tfs2s", search_paths=[ROOT], docstring_parser="google")
    parts = [INTRODUCTION.strip()]
    for title, entries in SECTIONS.items():
        parts.append(f"## {title}")
        for name, home, *members in map(str.split, entries.strip().splitlines()):
            parts += _entry("###", name, package[home])
            for member in members:
                parts += _entry("####", f"{package[home].name}.{member}", package[home][member])
    return "\n\n".join(parts) + "\n"


def _entry(level: str, name: str, thing: griffe.Object) -> Iterator[str]:
    if not thing.docstring:
        raise ValueError(f"{name} has no docstring")
    sections = {each.kind.value: each.value for each in thing.docstring.parse(warnings=False)}
    # A class whose docstring has no arguments is one that users are given, and do not make.
    is_called = thing.is_function or (thing.is_class and "parameters" in sections)
    parameters = [p for p in thing.parameters if p.name not in ("self", "cls")] if is_called else []
    explained = [each.name.lstrip("*") for each in sections.get("parameters", [])]
    if explained != [each.name for each in parameters]:
        raise ValueError(f"{name} explains {explained}, not {[each.name for each in parameters]}")

    yield f"{level} `{name}`"
    if is_called:
        yield f"```\n{thing.name}({', '.join(_signature(parameters))})\n```"
    yield re.sub(r"docs/(\w+\.md)", r"[\1](\1)", sections["text"])
    for kind, title in (("parameters", "Argument"), ("attributes", "Attribute")):
        if kind in sections:
            rows = (f"| `{each.name}` | {_line(each.description)} |" for each in sections[kind])
            yield "\n".join([f"| {title} | Meaning |", "|---|---|", *rows])
    for kind in ("returns", "yields"):
        if kind in sections:
            text = re.split(rf"{kind.title()}:\n", thing.docstring.value)[1]
            yield f"**{kind.title()}:** {_line(text)}"


def _signature(parameters: list[griffe.Parameter]) -> Iterator[str]:
    is_positional = True
    for each in parameters:
        if is_positional and each.kind is griffe.ParameterKind.keyword_only:
            is_positional = False
            yield "*"
        stars = _STARS.get(each.kind, "")
        yield stars + each.name + ("" if stars or each.default is None else f"={each.default}")


def _line(text: str) -> str:
    return " ".join(text.split())


if __name__ == "__main__":
    (ROOT / "docs/api.md").write_text(reference(), encoding="utf-8")
