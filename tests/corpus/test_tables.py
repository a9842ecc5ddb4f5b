import csv
import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tfs2s.corpus import CorpusSource, languages, read_examples, read_pairs
from tfs2s.errors import InputError

PAIRS = [
    ("Hello, my friend.", "Bonjour, mon ami."),
    ('"Why?" she asked.', "« Pourquoi ? » dit-elle."),
    ("Go; now.", "Va-t'en !"),
    ('"Fine."', "Très bien, très bien."),
]
TSV = "".join(f"{source}\t{target}\n" for source, target in PAIRS)


def written(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


NUMBERED = [(number, *pair) for number, pair in enumerate(PAIRS)]
SAME_PAIRS = {
    "plain.tsv": TSV,
    "plain.txt": TSV.rstrip(),
    "windows.tsv": "\ufeff" + TSV.replace("\n", "\r\n"),
    "old-mac.tsv": TSV.replace("\n", "\r"),
    "blank-rows.tsv": "\n\t\n" + TSV.replace("\n", "\n \n"),
    "credits.tsv": TSV.replace("\n", "\tCC-BY 2.0 (France)\n"),
    "indented.tsv": "".join(f"\t{source} \t {target}\n" for source, target in PAIRS),
    "header.tsv": "English\tFrench\n" + TSV,
    "title.tsv": "Phrases\n\nSource text\tTarget text\n" + TSV,
    "joined.tsv": "".join(f"\ufeffen\tfr\n{line}\n" for line in TSV.splitlines()),
    "pandas.tsv": written(PAIRS, delimiter="\t"),
    "all-quoted.tsv": written(PAIRS, delimiter="\t", quoting=csv.QUOTE_ALL),
    "excel.tsv": '"Hello, my friend."\t"Bonjour, mon ami."\n'
    '"""Why?"" she asked."\t« Pourquoi ? » dit-elle.\nGo; now.\tVa-t\'en !\n'
    '"""Fine."""\t"Très bien, très bien."\n',
    "plain.csv": written(PAIRS),
    "semicolons.csv": "sep=;\n" + written([("src", "tgt"), *PAIRS], delimiter=";"),
    "tabs.csv": written(PAIRS, delimiter="\t"),
    "title.csv": written([("Phrases", "March"), (), ("id", "en", "fr"), *NUMBERED]),
    "index.csv": written([("", "text_a", "text_b"), *NUMBERED]),
    "target-first.csv": written([("Reply", "Prompt"), *(pair[::-1] for pair in PAIRS)]),
}


@pytest.mark.parametrize("name", SAME_PAIRS)
def test_every_way_of_saving_a_table_gives_the_same_pairs(write, name):
    assert list(read_pairs(write(name, SAME_PAIRS[name]))) == PAIRS


@settings(derandomize=True, database=None, suppress_health_check=list(HealthCheck))
@given(
    st.lists(st.tuples(*[st.text("a\"';,|é 中\\", min_size=1).map("<{}>".format)] * 2), min_size=1),
    st.sampled_from(",;\t"),
)
def test_reads_back_what_the_csv_module_writes(write, pairs, delimiter):
    text = written([("en", "fr"), *pairs], delimiter=delimiter)
    assert list(read_pairs(write("any.csv", text))) == pairs


def test_an_unclosed_quote_in_tsv_swallows_no_line(write):
    path = write("subtitles.tsv", '"One\tUn\nTwo\tDeux\nThree"\tTrois\n')
    assert list(read_pairs(path)) == [('"One', "Un"), ("Two", "Deux"), ('Three"', "Trois")]


@pytest.mark.parametrize(("name", "delimiter"), [("a.csv", ","), ("a.tsv", "\t")])
def test_breaks_inside_a_quoted_cell_become_spaces(write, name, delimiter):
    text = written([("one\ntwo", "un\tdeux"), ("three", "trois")], delimiter=delimiter)
    assert list(read_pairs(write(name, text))) == [("one two", "un deux"), ("three", "trois")]


@pytest.mark.parametrize("columns", [("3", "2"), ("Their Text", "mine"), ("their_text", "2")])
def test_columns_are_chosen_by_name_or_number(write, columns):
    path = write("a.csv", written([("key", "Mine", "their_text"), *NUMBERED]))
    source = CorpusSource((path,), columns=columns, swap=True, header="yes")
    assert list(read_pairs(source)) == PAIRS


def test_naming_columns_finds_an_unfamiliar_header_under_a_title(write):
    path = write("a.csv", "Export\n" + written([("mine", "theirs"), *PAIRS]))
    assert list(read_pairs(CorpusSource((path,), columns=("mine", "theirs")))) == PAIRS


def test_further_columns_are_further_references(write):
    source = CorpusSource((write("a.tsv", "a\tb\tc\nd\t\te\n"),), columns=("1", "2", "3"))
    assert list(read_examples(source)) == [("a", ("b", "c")), ("d", ("e",))]


@pytest.mark.parametrize("first", [("question", "question"), ("Chinese", "中文"), ("Hi", "Salut")])
def test_a_short_first_pair_is_not_taken_for_a_header(write, first):
    assert list(read_pairs(write("a.tsv", "\t".join(first) + "\n" + TSV))) == [first, *PAIRS]


def test_header_no_keeps_a_first_row_that_looks_like_one(write):
    source = CorpusSource((write("a.tsv", "question\tanswer\n"),), header="no")
    assert list(read_pairs(source)) == [("question", "answer")]


def test_a_header_states_the_languages(write):
    path = write("a.csv", "id,English,zh_cn\n1,Hello.,你好。\n")
    assert languages(path) == ("en", "zh-CN")
    assert languages(CorpusSource((path,), columns=("zh", "en"))) == ("zh-CN", "en")
    assert languages(CorpusSource((path,), swap=True)) == ("zh-CN", "en")
    assert languages(write("b.tsv", "src\ttgt\n" + TSV)) == ("", "")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.tsv", "one\ntwo\n", "only one column"),
        ("a.tsv", "en\tfr\n", "is empty"),
        ("a.tsv", "en\tfr\tde\na\tb\tc\n", "has en, fr, de: choose two with --columns"),
        ("a.csv", "id,source\n1,a\n", "choose two"),
        ("a.csv", written(NUMBERED), "column 1 is not prose"),
        ("a.csv", written([("url", "headline", "body"), *NUMBERED]), "may be a header"),
        ("a.csv", "a,b;c\nd;e,f\n", "splits as well at ',' as at ';'"),
        ("a.csv", "en,fr\nYes,Oui\nNo, thanks,Non merci\n", "line 3: 3 cells, but line 1 has 2"),
        ("a.csv", 'en,fr\nYes,Oui\n"No,Non\nGo,Va\n', "line 3: the quoting is broken"),
    ],
)
def test_a_doubtful_table_is_refused_with_the_cause(write, name, text, message):
    with pytest.raises(InputError, match=message) as caught:
        list(read_pairs(write(name, text)))
    assert name in str(caught.value)


@pytest.mark.parametrize("column", ["de", "0", "3"])
def test_an_unknown_column_lists_the_known_ones(write, column):
    source = CorpusSource((write("a.tsv", "en\tfr\n" + TSV),), columns=("en", column))
    with pytest.raises(InputError, match=f"no single column '{column}'; it has en, fr"):
        list(read_pairs(source))
