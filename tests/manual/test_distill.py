"""`tfs2s distill` as a user runs it, with a real teacher from the hub."""

import json

import pytest

import tfs2s
from tests.models import run, write_pairs

DEV = [
    ("The house is red.", "Das Haus ist rot."),
    ("The dog sees the cat.", "Der Hund sieht die Katze."),
    ("I have two children.", "Ich habe zwei Kinder."),
]


def test_from_a_hub_model_and_a_text_to_a_student_with_its_card(tmp_path):
    sentences = [source for source, _ in tfs2s.toy.pairs(200, most_clauses=1)]
    (tmp_path / "english.txt").write_text(" ".join(sentences))
    status, _, said = run(
        *("distill", "google-t5/t5-small", "--prompt", "translate English to German: "),
        *("--text", tmp_path / "english.txt", "--dev", write_pairs(tmp_path / "dev.tsv", DEV)),
        *("--out", tmp_path / "out", "--set", "model.units=32", "model.encoder_layers=1"),
        *("training.epochs=60", "training.learning_rate=0.01", "data.augment=false"),
        "data.subword_sampling=false",
    )
    if "the hub did not give it" in said:
        pytest.skip("the hub cannot be reached")
    assert status == 0, said

    student = tfs2s.load(tmp_path / "out")
    assert (student.description.source_language, student.description.target_language) == (
        "en",
        "de",
    )
    assert "Hund sieht" in student.translate("The dog sees the house.")
    comparison = json.loads((tmp_path / "out/model.json").read_text())["results"]["teacher"]
    assert comparison["teacher"]["bleu"] > 80 > comparison["student"]["bleu"] > 0
    assert comparison["student"]["bytes"] == (tmp_path / "out/model.tflite").stat().st_size
    for report in (said, (tmp_path / "out/README.md").read_text()):
        assert all(word in report for word in ("t5-small", "apache-2.0", "chrF", "61.0 MB", " ms"))
    kept = b"".join(path.read_bytes() for path in (tmp_path / "out").rglob("*") if path.is_file())
    assert sentences[0].encode() not in kept and str(tmp_path).encode() not in kept
