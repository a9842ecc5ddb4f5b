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
    "title-alone.tsv": "# Phrases\nMarch\n\n" + TSV,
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
    "numbered.csv": written(NUMBERED),
    "keys.csv": written((f"btn.{'abcd'[n]}", *pair) for n, *pair in NUMBERED),
    "constants.tsv": written(((f"MENU_{'ABCD'[n]}", *p) for n, *p in NUMBERED), delimiter="\t"),
    "tatoeba.tsv": "".join(f"{n}\t{a}\t{n + 9}\t{b}\n" for n, a, b in NUMBERED),
    "unfamiliar.csv": written([("nummer", "headline", "body"), *NUMBERED]),
    "notes.csv": written([("Notes", "English", "Mixtec"), *((p[1], *p) for p in PAIRS)]),
    "doubled-tab.tsv": TSV.replace("\t", "\t\t", 1),
    "leading-tab.tsv": TSV.replace("Go;", "\tGo;"),
    "trailing-tab.tsv": TSV.replace("!\n", "!\t\n"),
    "mixed-ends.tsv": TSV.replace("\n", "\r", 1).replace("!\n", "!\r\n"),
    "mixed-ends.csv": written(PAIRS, lineterminator="\n").replace("\n", "\r", 2),
    "stray-cr.tsv": TSV.replace("mon ami", "mon\rami"),
    "sep.csv": "sep=;\r\n" + written(PAIRS, delimiter=";"),
    "sep.txt": '"sep=|"\n' + written(PAIRS, delimiter="|"),
    "anki.txt": "#separator:tab\n#html:false\n" + written(PAIRS, delimiter="\t"),
    "anki-html.txt": "#separator:Semicolon\n#html:true\n#deck column:1\n#tags column:4\n"
    + written(
        (
            (f"Deck {n}", f"<b>{a}</b>[sound:a.mp3]", b.replace(" ", "<br>", 1), "some tags")
            for n, a, b in NUMBERED
        ),
        delimiter=";",
    ),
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


@pytest.mark.parametrize(
    ("saved", "text"),
    [('"Yes, sir."', "Yes, sir."), ('"Say ""hi""."', 'Say "hi".'), ('"Dear\nAnn"', "Dear Ann")],
)
def test_excel_may_quote_its_first_cell_anywhere(write, saved, text):
    plain = [(f"One {n}", f"Un {n}") for n in range(500)]
    content = "".join(f"{a}\t{b}\r\n" for a, b in plain) + f"{saved}\tOui\r\nNo\t{saved}\r\n"
    assert list(read_pairs(write("a.txt", content))) == [*plain, (text, "Oui"), ("No", text)]


@pytest.mark.parametrize("text", ['"Fine."', '"Yes, sir."'])
def test_marks_that_no_spreadsheet_needed_are_text(write, text):
    path = write("a.tsv", f"Well, no.\tNon.\n{text}\tOui\n")
    assert list(read_pairs(path)) == [("Well, no.", "Non."), (text, "Oui")]


@pytest.mark.parametrize(
    ("header", "tags"),
    [
        ("English\tQuechua", ("en", "qu")),
        ("Wolof\tTigrinya", ("wo", "ti")),
        ("English\tMixtec", ("en", "")),
        ("Mixteco\tEspañol", ("", "es")),
        ("Englisch\tFranzösisch", ("en", "fr")),
        ("英文\t中文", ("en", "zh")),
        ("en\tquy", ("en", "quy")),
        ("#en\tFrench:", ("en", "fr")),
        ("0\t1", ("", "")),
        ("de\tfr", ("de", "fr")),
        ("IT\tES", ("it", "es")),
        ("eng_Latn\tfra_Latn", ("en-Latn", "fr-Latn")),
        ("English (US)\tChinese (Simplified)", ("en-US", "zh-Hans")),
        ("Source (English)\ttarget_fr", ("en", "fr")),
        ("Phrase\tTranslation", ("", "")),
    ],
)
def test_languages_in_a_header_come_from_cldr(write, header, tags):
    path = write("a.tsv", f"{header}\n{TSV}")
    assert (list(read_pairs(path)), languages(path)) == (PAIRS, tags)


def test_a_code_is_no_word_if_much_text_lacks_it(write):
    path = write("a.tsv", "it\tes\n" + "".join(f"Ho {n} libri.\tTengo {n}.\n" for n in range(200)))
    assert languages(path) == ("it", "es")


def test_single_words_before_a_credit_are_no_keys(write):
    path = write("a.txt", "Go.\tVa !\tCC-BY 2.0 (France) #1\nHi.\tSalut !\tCC-BY 2.0 (France) #2\n")
    assert list(read_pairs(path)) == [("Go.", "Va !"), ("Hi.", "Salut !")]


def test_a_first_key_is_no_column_name(write):
    path = write("a.csv", "quiz.question,Question,Answer\nbtn.open,Open,Ouvrir\n")
    assert list(read_pairs(path)) == [("Question", "Answer"), ("Open", "Ouvrir")]


def test_notes_on_some_rows_need_the_users_word(write):
    path = write("a.tsv", TSV.replace("!\n", "!\tinformal\n"))
    with pytest.raises(InputError, match=r"line 3: .* give --columns 1,2"):
        list(read_pairs(path))
    assert list(read_pairs(CorpusSource((path,), columns=("1", "2")))) == PAIRS


def test_the_user_settles_a_doubtful_first_row(write):
    path = write("a.tsv", "it\tes\ndog\tHund\n")
    assert next(read_pairs(CorpusSource((path,), header="no"))) == ("it", "es")
    for settled in ({"header": "yes"}, {"columns": ("it", "es")}):
        assert next(read_pairs(CorpusSource((path,), **settled))) == ("dog", "Hund")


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
        ("a.csv", written((*row, row[1].upper()) for row in NUMBERED), "column 1 holds keys"),
        ("a.csv", "save,Save,Enregistrer\nopen,Open,Ouvrir\n", "column 1 may hold keys"),
        ("a.csv", written([("mine", "yours", "its"), *(p + p[:1] for p in PAIRS)]), "be a header"),
        ("a.csv", "English,Mixtec,Spanish\nwater,ndute,agua\n", "has English, Mixtec, Spanish"),
        ("a.tsv", "".join(f"Gen 1:{n}\t{a}\t{b}\n" for n, a, b in NUMBERED), "more like the next"),
        ("a.tsv", "in\ten\n" + TSV, "line 1: in, en may be a header or a pair"),
        ("a.tsv", "Source\tMixtec\n" + TSV, "may be a header or a pair"),
        ("a.tsv", "it\tes\ndog\tHund\n", "line 1: it, es may be a header or a pair"),
        ("a.tsv", "cat\tkat\ndog\thond\n", "line 1: cat, kat may be a header or a pair"),
        ("a.tsv", "English\tMixtec\nwater\tndute\n", "--header yes or --header no"),
        ("a.tsv", TSV + "Good\tnight.\tBonne nuit.\n", "line 5: 3 cells, .* stray tab"),
        ("a.tsv", "Good\tnight.\tBonne nuit.\n" + TSV, "line 1: 3 cells, .* stray tab"),
        ("a.tsv", TSV * 99 + "Good\tnight.\tBonne nuit.\n", "line 397: 3 cells"),
        ("a.csv", "No, thanks,Non merci\nYes,Oui\n", "line 1: 3 cells"),
        ("a.csv", "a,b;c\nd;e,f\n", "splits as well at ',' as at ';'"),
        ("a.csv", "en,fr\nYes,Oui\nNo, thanks,Non merci\n", "line 3: 3 cells, but the table has 2"),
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
