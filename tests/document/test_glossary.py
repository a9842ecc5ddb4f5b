import pytest

from tfs2s.document import Glossary
from tfs2s.errors import ConfigError, InputError
from tfs2s.vocabulary.special_ids import SLOTS

A, B = SLOTS[:2]


def found(glossary, text):
    return [(text[start:end], translation) for start, end, translation in glossary.find(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("New York is new.", [("New York", "纽约")]),
        ("York, not Yorkshire", [("York", "约克")]),
        ("NEW YORK", [("NEW YORK", "纽约")]),
        ("tell us about the US", [("US", "美国")]),
        ("Widget, widget, widgets", [("Widget", "部件"), ("widget", "部件")]),
        ("İ Ｙｏｒｋ New\u00a0York", [("Ｙｏｒｋ", "约克"), ("New\u00a0York", "纽约")]),
        ("小米粥和米，用C++写", [("小米", "Xiaomi"), ("米", "rice"), ("C++", "C++")]),
    ],
)
def test_matching(text, expected):
    terms = {"New York": "纽约", "York": "约克", "US": "美国", "widget": "部件", "C++": "C++"}
    assert found(Glossary(terms | {"小米": "Xiaomi", "米": "rice"}), text) == expected


def test_many_terms():
    glossary = Glossary({f"part {number}": f"Teil {number}" for number in range(100_000)})
    assert found(glossary, "Order part 99999 now") == [("part 99999", "Teil 99999")]


def test_a_file_as_a_spreadsheet_saves_it(tmp_path):
    path = tmp_path / "terms.tsv"
    path.write_bytes(
        '\ufeffTerm\tTranslation\r\n# names\r\n\t\r\n"Acme, Inc."\t"""顶点"""\r'
        " Tom \t\t汤姆\r\nTom\t汤姆\r\n#tag\t标签".encode()
    )
    assert found(Glossary.read(path), "Term Tom #tag Acme, Inc.") == [
        ("Tom", "汤姆"),
        ("#tag", "标签"),
        ("Acme, Inc.", '"顶点"'),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"a\tb\nc,d\n", "line 2: expected a term, a tab"),
        (b"a\tb\nc\t\n", "line 2: expected a term, a tab"),
        (b"a\tb\n\na\tc\n", "line 3: 'a' is already translated as 'b'"),
        (b"a\tb\tnote\nc\t\tnote\n", "line 2: expected a term, a tab"),
        ("a\tb\né\te".encode("cp1252"), "line 2: not utf-8 text; save it as UTF-8"),
        (b"it\tes\n", "line 1: it, es may be a header or a pair: start the glossary with"),
        (b"x" * 1001 + b"\tb", "line 1: a term or its translation has more than 1000"),
    ],
)
def test_errors_name_the_file_and_line(tmp_path, content, message):
    path = tmp_path / "terms.tsv"
    path.write_bytes(content)
    with pytest.raises(InputError, match=f"terms.tsv, {message}"):
        Glossary.read(path)


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("a.tsv", "English\tFrench\nSave\tEnregistrer\nkey\tclé\n", "utf-8"),
        ("a.tsv", "English\tQuechua\tWho\nSave\tEnregistrer\tAna\nkey\tclé\n", "utf-8"),
        ("a.tsv", "btn.save\tSave\tEnregistrer\nlbl.key\tkey\tclé\n", "utf-8"),
        ("a.tsv", "Save\tEnregistrer\nkey\t\t\tclé\n", "utf-8"),
        ("a.tsv", "Save\tEnregistrer\nkey\tclé\tnot on a keyboard\n", "utf-8"),
        ("a.txt", "Term\tTranslation\r\nSave\tEnregistrer\r\nkey\tclé\r\n", "utf-16"),
        ("a.csv", "#;Anglais;Français\n1;Save;Enregistrer\n2;key;clé\n", "utf-8"),
    ],
)
def test_a_glossary_is_read_as_any_table_is(tmp_path, name, text, encoding):
    (tmp_path / name).write_bytes(text.encode(encoding))
    glossary = Glossary.read(tmp_path / name)
    assert len(glossary) == 2
    assert found(glossary, "Save the key") == [("Save", "Enregistrer"), ("key", "clé")]


def test_a_missing_file(tmp_path):
    with pytest.raises(InputError, match=r"nowhere cannot be read"):
        Glossary.read(tmp_path / "nowhere")


@pytest.mark.parametrize("terms", [{"": "a"}, {"a": " "}, {"a": None}])
def test_unusable_entries(terms):
    with pytest.raises(InputError):
        Glossary(terms)


def test_terms_are_set_as_the_target_language_spaces_them(fake):
    model = fake({f"{A} likes {B}.": f"{A} 喜欢 {B}。"}, "en-zh", {"Bo": "小波", "tea": "茶"})
    assert model("Bo likes tea.").text == "小波喜欢茶。"
    model = fake({f"{A}喜欢{B}。": f"{A}likes{B}."}, "zh-en", {"小波": "Bo", "茶": "tea"})
    assert model("小波喜欢茶。").text == "Bo likes tea."


def test_a_term_alone_needs_no_model_and_links_are_left_alone(fake):
    model = fake(glossary={"tea": "Tee"})
    assert model("tea\nhttps://example.com/tea").text == "Tee\nhttps://example.com/tea"
    assert model.rounds == []


def test_other_tasks_refuse_a_glossary(fake):
    with pytest.raises(ConfigError, match="needs a translation model"):
        fake(glossary={"a": "b"}, task="summary")
