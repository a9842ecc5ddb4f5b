"""Spreadsheets and Parquet, written by other libraries than those that the readers use for text."""

import datetime

import openpyxl
import pyarrow
import pytest
from pyarrow import parquet

from tfs2s.corpus import CorpusSource, languages, read_pairs
from tfs2s.document import Glossary
from tfs2s.errors import InputError


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return str(path)


def test_a_sheet_is_read_as_it_shows(tmp_path):
    rows = [
        ["Phrases"],
        [],
        [None, "No.", "English", "French"],
        [None, 1, 'Say "hi",\nplease.', "Dis « salut »."],
        [None, 2, "Twelve", 12],
        [None, 3, "Today", datetime.date(2024, 3, 1)],
        [None, 4, "Alone"],
    ]
    path = workbook(tmp_path / "a.xlsx", Readme=[["About"]], Data=rows)
    assert list(read_pairs(path)) == [
        ('Say "hi", please.', "Dis « salut »."),
        ("Twelve", "12"),
        ("Today", "2024-03-01"),
        ("Alone", ""),
    ]
    assert languages(path) == ("en", "fr")


def test_one_of_several_sheets_is_named(tmp_path):
    path = workbook(tmp_path / "a.xlsx", train=[["one", "un"]], dev=[["two", "deux"]])
    with pytest.raises(InputError, match=r"has the sheets train, dev: .*a\.xlsx/train"):
        list(read_pairs(path))
    with pytest.raises(InputError, match="no such sheet"):
        list(read_pairs(f"{path}/test"))
    assert list(read_pairs(f"{path}/dev")) == [("two", "deux")]
    assert list(Glossary.read(f"{path}/dev").find("two")) == [(0, 3, "deux")]


@pytest.mark.parametrize("columns", [(), ("en", "id")])
def test_parquet_as_the_hub_has_it(tmp_path, columns):
    pairs = [(f"I have {n}.", f"Saya punya {n}.") for n in range(5000)] + [("Alone", None)]
    rows = [{"id": n, "translation": {"en": a, "id": b}} for n, (a, b) in enumerate(pairs)]
    parquet.write_table(pyarrow.Table.from_pylist(rows), tmp_path / "train-00000.parquet")
    source = CorpusSource((tmp_path / "train-00000.parquet",), columns=columns)
    assert list(read_pairs(source)) == [(a, b or "") for a, b in pairs]
    assert languages(source) == ("en", "id")
