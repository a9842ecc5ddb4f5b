"""Each family of teacher against Transformers itself, on a tiny model with random weights."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

FAMILIES = ("marian", "t5", "m2m", "nllb")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    out = tmp_path_factory.mktemp("teachers")
    script = Path(__file__).with_name("random_teachers.py")
    environment = os.environ | {"XDG_CACHE_HOME": str(out / "cache")}
    subprocess.run([sys.executable, script, out], env=environment, check=True)
    return out


@pytest.fixture(scope="module")
def reports(folder):
    return json.loads((folder / "report.json").read_text())


@pytest.mark.parametrize("family", FAMILIES)
def test_it_writes_what_transformers_writes_in_the_language_asked_for(reports, family):
    report = reports[family]
    alike = sum(
        bool(start) and ours.startswith(start)
        for ours, start in zip(report["german"], report["transformers"], strict=True)
    )
    assert len(set(report["transformers"])) > 1
    assert alike >= 10  # of 12: an output may begin with a special token
    assert report["french"] != report["german"]
    assert report["licence"] == "cc-by-4.0"


@pytest.mark.parametrize("family", FAMILIES)
def test_an_output_for_characters_that_it_cannot_read_is_marked(reports, family):
    assert reports[family]["unreadable"] is False


@pytest.mark.parametrize("family", FAMILIES)
def test_a_teacher_of_many_languages_must_be_told_which(reports, family):
    assert ("--prompt" if family == "t5" else "--languages") in reports[family]["unsteered"]
    if family != "t5":  # whose prompt is free text
        assert "does not know Hawaiian" in reports[family]["unknown"]


def test_code_in_a_teachers_folder_is_not_run(folder):
    assert (folder / "t5/own.py").exists() and not (folder / "ran").exists()
