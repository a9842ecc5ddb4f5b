import json
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
import sacrebleu

import tfs2s
from tfs2s.cli.main import main
from tfs2s.hypotheses import Hypothesis, Status
from tfs2s.options import SearchOptions
from tfs2s.translator import stored
from tfs2s.translator.translator import Translator

SOURCES = [f"the cat number {n} sat down" for n in range(150)]
TARGETS = [source.upper() for source in SOURCES]


def shout(source, options=None):
    return source.upper()


def mumble(source, options=None):
    return shout(source).replace("DOWN", "UP") if "1" in source else shout(source)


def tell_beam(source, options):
    return f"beam is {options.beam} wide"


def as_translator(function):
    def decode(sources, options):
        statuses = (Status.SOURCE_TOO_LONG if text == "long" else Status.DONE for text in sources)
        pairs = zip(sources, statuses, strict=True)
        return [[Hypothesis(function(text, options), 0.0, status)] for text, status in pairs]

    shipped = tfs2s.load("en-zh").description
    description = replace(shipped, target_language="de-AT", task="transduction")
    engine = SimpleNamespace(
        decode=decode, description=description, defaults=SearchOptions(), glossary={}
    )
    return Translator(engine)


@pytest.fixture
def evaluate(tmp_path, monkeypatch, capsys):
    """Run the command on models that are the functions above, and return what it printed."""
    models = {each.__name__: as_translator(each) for each in (shout, mumble, tell_beam)}
    monkeypatch.setattr(stored, "load", lambda name, threads, runtime: models[name])
    monkeypatch.chdir(tmp_path)
    Path("test.en").write_text("\n".join(SOURCES))
    Path("test.de").write_text("\n".join(TARGETS))

    def run(command, status=0):
        assert main(["evaluate", *command.split()]) == status
        printed = capsys.readouterr()
        return json.loads(printed.out) if "--json" in command else printed

    return run


def test_json_has_sacrebleus_scores_and_signature(evaluate):
    result = evaluate("mumble test.en test.de --json --tokenize none")
    bleu = sacrebleu.BLEU(tokenize="none")
    assert result["bleu"] == pytest.approx(
        bleu.corpus_score(list(map(mumble, SOURCES)), [TARGETS]).score
    )
    assert result["chrf"] == pytest.approx(
        sacrebleu.corpus_chrf(list(map(mumble, SOURCES)), [TARGETS]).score
    )
    assert result["signature"] == str(bleu.get_signature())
    assert result["intervals"]["bleu"][0] < result["bleu"] < result["intervals"]["bleu"][1]
    assert "ter" not in result


def test_the_table_has_a_row_for_every_metric(evaluate):
    printed = evaluate("shout test.en test.de --metrics all")
    rows = [" ".join(line.split()) for line in printed.out.splitlines()]
    assert "BLEU 100.00 [100.00, 100.00]" in rows
    assert "Token error rate 0.00 [0.00, 0.00]" in rows
    assert "BLEU precisions 100.0/100.0/100.0/100.0, brevity penalty 1.000" in rows
    assert printed.err == ""


def test_a_comparison_is_the_first_model_minus_the_second(evaluate):
    result = evaluate("mumble test.en test.de --compare shout --json")
    assert result["compared"]["bleu"] == pytest.approx(100)
    assert result["differences"]["bleu"]["value"] == pytest.approx(result["bleu"] - 100)
    assert result["differences"]["bleu"]["p_value"] < 0.01
    heading, bleu = evaluate("mumble test.en test.de --compare shout").out.splitlines()[:2]
    assert heading.split() == ["mumble", "shout", "difference", "p"]
    assert bleu.endswith("0.001")


def test_a_further_file_of_references_counts(evaluate):
    Path("other.de").write_text("\n".join(map(mumble, SOURCES)))
    result = evaluate("mumble test.en test.de --reference other.de --json")
    assert (result["bleu"], result["references"]) == (pytest.approx(100), 300)


def test_rows_of_a_table_with_one_source_are_alternatives(evaluate):
    Path("words.tsv").write_text("read\tREED\nread\tREAD\ncat\tKAT\n")
    command = "shout words.tsv --metrics error-rates --json"
    assert evaluate(command)["sequence_error_rate"] == 50
    assert evaluate(f"{command} --no-merge")["sequence_error_rate"] == pytest.approx(200 / 3)


def test_search_options_reach_the_model(evaluate):
    Path("a.tsv").write_text("anything\tbeam is 3 wide\n")
    assert evaluate("tell_beam a.tsv --beam 3 --json")["bleu"] == pytest.approx(100)


def test_the_wrong_direction_and_empty_sides_draw_warnings(evaluate):
    assert "runs the other way" in evaluate("shout test.de test.en").err
    assert evaluate("shout test.de test.en --swap").err == ""
    Path("a.tsv").write_text("a\tA\nb\t\n")
    assert "empty side are left out: 1" in evaluate("shout a.tsv").err


def test_a_source_that_is_too_long_is_named_by_its_line(evaluate):
    Path("long.en").write_text("\n".join([*SOURCES[:-1], "long"]))
    assert evaluate("shout long.en test.de", status=1).err == (
        "tfs2s: error: line 150 is too long: the model takes at most 512 bytes and 128 tokens\n"
    )


def test_a_bad_corpus_or_metric_is_refused_before_any_model_loads(evaluate, capsys):
    Path("short.de").write_text("ONE\n")
    assert evaluate("absent test.en short.de", status=1).err == (
        "tfs2s: error: line counts differ: test.en has 150 and short.de has 1\n"
    )
    with pytest.raises(SystemExit):
        evaluate("absent test.en test.de --metrics wer")
    assert "no metric 'wer': choose from" in capsys.readouterr().err
