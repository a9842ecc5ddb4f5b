import pytest

from tfs2s.corpus import CorpusSource, languages, read_examples, read_pairs
from tfs2s.errors import InputError


@pytest.mark.parametrize(
    "text",
    [
        '{"x": "one", "y": "un"}\n\n{"y": "2.50", "x": "two"}\n',
        '\ufeff{"id": 1, "reply": "un", "prompt": "one"}\r\n{"prompt": "two", "reply": 2.50}',
        '["one", "un"]\n["two", "2.50"]\n',
        '{"n": 1, "translation": {"en": "one", "fr": "un"}}\n'
        '{"n": 2, "translation": {"en": "two", "fr": "2.50"}}\n',
    ],
)
def test_objects_arrays_and_nested_objects(write, text):
    assert list(read_pairs(write("a.jsonl", text))) == [("one", "un"), ("two", "2.50")]


def test_nested_keys_are_chosen_by_their_last_part(write):
    path = write("a.jsonl", '{"translation": {"de": "eins", "en": "one", "fr": "un"}}\n')
    source = CorpusSource((path,), columns=("fr", "translation.de"))
    assert list(read_pairs(source)) == [("un", "eins")]
    assert languages(source) == ("fr", "de")


@pytest.mark.parametrize("columns", [(), ("en", "id"), ("English", "Indonesian")])
@pytest.mark.parametrize("row", ["1", '"a1"'])
def test_id_is_indonesian_beside_another_language(write, columns, row):
    path = write("a.jsonl", f'{{"id": {row}, "translation": {{"en": "one", "id": "satu"}}}}\n')
    source = CorpusSource((path,), columns=columns)
    assert (list(read_pairs(source)), languages(source)) == ([("one", "satu")], ("en", "id"))


def test_the_first_of_a_list_trains_and_all_of_it_evaluates(write):
    path = write("a.jsonl", '{"abstract": "long", "summaries": ["short", "brief"]}\n')
    assert list(read_pairs(path)) == [("long", "short")]
    assert list(read_examples(path)) == [("long", ("short", "brief"))]
    assert list(read_examples(CorpusSource((path,), swap=True))) == [("short", ("long",))]


def test_a_first_record_without_a_source_does_not_reverse_the_pair(write):
    path = write("a.jsonl", '{"fr": "un"}\n{"en": "two", "fr": "deux"}\n')
    assert list(read_pairs(path)) == [("", "un"), ("two", "deux")]


def test_null_missing_and_an_empty_list_are_an_empty_side(write):
    path = write("a.jsonl", '{"x": "a", "y": null}\n{"x": "b"}\n{"x": "c", "y": []}\n')
    assert list(read_pairs(path)) == [("a", ""), ("b", ""), ("c", "")]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"x": "a", "y": ', "line 2: not JSON Lines"),
        ('"a"', "line 2: not JSON Lines"),
        ("[" * 5000, "line 2: not JSON Lines"),
        ('{"x": ["a"], "y": "b"}', "line 2: 'x' holds a list, not text"),
        ('{"x": "\\ud83d", "y": "b"}', "line 2: .* surrogate"),
        ('{"x": "a", "y": "b", "z": "c"}', "has x, y, z: choose two"),
    ],
    ids=range(6),
)
def test_a_bad_record_is_refused_with_the_cause(write, line, message):
    with pytest.raises(InputError, match=message):
        list(read_pairs(write("a.jsonl", '{"x": "a", "y": "b"}\n' + line)))
