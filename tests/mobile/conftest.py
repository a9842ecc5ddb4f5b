import json
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def mobile() -> Path:
    return ROOT / "mobile"


@pytest.fixture(scope="session")
def shipped():
    return lambda name: ROOT / "saved_models" / name / "model.tflite"


@pytest.fixture(scope="session")
def expected(mobile) -> dict:
    return json.loads((mobile / "expected-translations.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="session")
def check_translations(expected):
    """Checks what `run` gives for a list of sentences, allowing for another processor."""

    def check(name, run):
        rows = expected["models"][name]["translations"]
        pairs = list(zip(rows, run([row["source"] for row in rows]), strict=True))
        assert [got["status"] for _, got in pairs] == [row["status"] for row in rows]
        equal = [(row, got) for row, got in pairs if row["target"] == got["target"]]
        assert len(equal) >= expected["least_share_equal"] * len(rows), pairs
        for row, got in equal:
            assert got["score"] == pytest.approx(row["score"], abs=expected["score_tolerance"])

    return check
