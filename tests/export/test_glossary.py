"""Building a glossary into a finished model. `mobile/conformance.json` has what it matches."""

import pickle
import subprocess
import sys
from dataclasses import replace

import pytest

import tfs2s
from tests.models import FORMAT_1
from tfs2s.cli.main import main
from tfs2s.document import Glossary
from tfs2s.errors import ConfigError, InputError
from tfs2s.export.tflite import glossary as embedding
from tfs2s.litert.metadata import Metadata, read_tflite
from tfs2s.server.servable import Servable
from tfs2s.storage.folder import locate

BOOK = '救命！快叫医生。\tHELP! Get a "doctor"\n小咪\tWhiskers\n可以。\tFine.\n可以？\tMay I?\n'
PLAIN = Metadata(read_tflite(locate("zh-en-tiny")), "").description
WITHOUT_TENSORFLOW = (
    "import sys; sys.modules['tensorflow'] = sys.modules['keras'] = None; import tfs2s.__main__"
)


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    folder = tmp_path_factory.mktemp("book")
    (folder / "book.tsv").write_text(BOOK, "utf-8")
    arguments = ["export", locate("zh-en-tiny") / "model.tflite", "--glossary", "book.tsv"]
    command = [sys.executable, "-c", WITHOUT_TENSORFLOW, *arguments, "--out", "book.tflite"]
    subprocess.run(command, cwd=folder, check=True)
    return folder / "book.tflite"


def models(*pairs):
    sides = (pair.split("-") for pair in pairs)
    return [replace(PLAIN, source_language=a, target_language=b) for a, b in sides]


def test_the_file_keeps_its_model_and_brings_its_glossary(book):
    model, plain = tfs2s.load(book), tfs2s.load("zh-en-tiny")
    result = model.results("早上好。救命!快叫医生")
    assert result.text == plain.translate("早上好。") + ' HELP! Get a "doctor"'
    assert result.sentences[1].confidence == 1 and not result.sentences[1].is_doubtful
    assert "Whiskers" in pickle.loads(pickle.dumps(model)).translate("我喜欢小咪。")
    served = Servable(book, 1, None).signatures["serving_default"]
    assert served.run([("可以".encode(),)])[0]["target"] == "Fine."
    # Hosts that know no glossary refuse this version, and still open other files.
    assert (model.description.format_version, plain.description.format_version) == (2, 1)


def test_a_glossary_at_run_time_adds_and_overrides(book):
    model = tfs2s.load(book, glossary={"可以！": "Sure!", "再见": "Ciao"})
    assert model.translate(["可以。", "可以？", "再见", "小咪"]) == [
        "Sure!",
        "May I?",
        "Ciao",
        "Whiskers",
    ]


def test_info_prints_a_table_that_can_be_exported_again(book, tmp_path, capsys):
    assert main(["info", str(book)]) == 0
    assert "glossary entries       4\n" in capsys.readouterr().out
    assert main(["info", str(book), "--glossary"]) == 0
    (tmp_path / "again.tsv").write_text(capsys.readouterr().out, "utf-8")
    again = tfs2s.export_tflite(book, tmp_path / "a.tflite", glossary=tmp_path / "again.tsv")
    assert tfs2s.load(again).engine.glossary == dict(row.split("\t") for row in BOOK.splitlines())


def test_a_new_glossary_replaces_the_old_and_an_old_folder_takes_one(book, tmp_path):
    for model in (book, FORMAT_1):
        path = tfs2s.export_tflite(model, tmp_path / "new.tflite", glossary={"Hi.": "Yo"})
        assert tfs2s.load(path).translate("hi") == "Yo"
        assert b"Whiskers" not in path.read_bytes()


@pytest.mark.parametrize(
    ("text", "pairs", "expected"),
    [
        ("Hi.\t你好。\nHey.\t你好。\n", ["zh-en", "en-zh"], ["你好。", "Hi."]),
        (
            "# A, B\nGerman\tEnglish\nHallo.\tHi.\n",
            ["en-de", "de-en", "en-fr"],
            ["Hi.", "Hallo.", None],
        ),
        ("Hi.\t你好。\n", ["zh-en"], ["你好。"]),
        ("Hallo.\tHi.\n", ["de-en", "de-en"], ["Hallo.", "Hallo."]),
        ("German\tEnglish\nHallo.\tHi.\n", ["-"], ["Hallo."]),
    ],
)
def test_each_model_gets_it_in_its_own_direction(tmp_path, text, pairs, expected):
    (tmp_path / "book.tsv").write_text(text, "utf-8")
    found = embedding.glossaries_for(tmp_path / "book.tsv", models(*pairs))
    assert [each and next(iter(each.entries)) for each in found] == expected


def test_at_run_time_too_a_header_turns_it_round(tmp_path):
    (tmp_path / "book.tsv").write_text("English\tChinese\nHowdy!\t你好。\n", "utf-8")
    assert tfs2s.load("zh-en-tiny", glossary=tmp_path / "book.tsv").translate("你好") == "Howdy!"


@pytest.mark.parametrize(
    ("glossary", "pairs", "message"),
    [
        ({"Hallo.": "Hi."}, ["en-de", "de-en"], "does not say which way it runs"),
        ({"Hi.": "你好。", "再见。": "Bye."}, ["en-zh", "zh-en"], "does not say which way it runs"),
        (Glossary({"Hi.": "Salut."}, ("en", "fr")), ["en-de"], "languages en and fr"),
        ({}, ["en-de"], "has no entries"),
        (dict.fromkeys("abc", "x"), ["en-de"], "has 3 entries .* at most 2 "),
    ],
)
def test_a_refusal_names_its_cause(monkeypatch, glossary, pairs, message):
    monkeypatch.setattr(embedding, "MAX_ENTRIES", 2)
    with pytest.raises(InputError, match=message):
        embedding.glossaries_for(glossary, models(*pairs))


def test_other_tasks_and_other_options_are_refused(book, tmp_path):
    with pytest.raises(ConfigError, match="needs a translation model"):
        embedding.glossaries_for({"a": "b"}, [replace(PLAIN, task="summary")])
    with pytest.raises(ConfigError, match="keeps its weights and search"):
        tfs2s.export_tflite(book, tmp_path / "a.tflite", beam=2, glossary={"a": "b"})
