import pytest

from tfs2s.corpus import CorpusSource, languages, read_examples, read_pairs
from tfs2s.errors import InputError


def tmx(*units, encoding="utf-8"):
    body = "".join(
        "<tu>"
        + "".join(
            f'<tuv xml:lang="{tag}"><note>a note</note><seg>{text}</seg></tuv>'
            for tag, text in (unit.items() if isinstance(unit, dict) else unit)
        )
        + "</tu>\n"
        for unit in units
    )
    return (
        f'<?xml version="1.0" encoding="{encoding}"?>\n<!DOCTYPE tmx SYSTEM "tmx14.dtd">\n'
        f'<tmx version="1.4"><header srclang="EN-US"/><body>\n{body}</body></tmx>'
    ).encode(encoding)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "iso-8859-1"])
def test_the_header_names_the_source_and_xml_names_the_encoding(write, encoding):
    units = {"fr": "Café &amp; thé", "en-US": "Coffee &amp; tea"}, {"en-us": "Alone"}
    path = write("a.tmx", tmx(*units, encoding=encoding))
    assert list(read_pairs(path)) == [("Coffee & tea", "Café & thé"), ("Alone", "")]
    assert languages(path) == ("en-US", "fr")


def test_formatting_codes_go_and_their_text_stays(write):
    marked = 'Press <bpt i="1">&lt;b></bpt><hi>Save</hi><ept i="1">&lt;/b></ept>\n  now<ph>x</ph>'
    path = write("a.tmx", tmx({"en-US": marked, "de": "Speichern"}))
    assert list(read_pairs(path)) == [("Press Save now", "Speichern")]


def test_more_than_two_languages_need_a_choice(write):
    path = write("a.tmx", tmx({"en-US": "Bus", "pt-BR": "Ônibus", "pt-PT": "Autocarro"}))
    with pytest.raises(InputError, match="has en-US, pt-BR, pt-PT: choose two"):
        list(read_pairs(path))
    with pytest.raises(InputError, match="no single column 'pt'"):
        list(read_pairs(CorpusSource((path,), columns=("en", "pt"))))
    assert list(read_pairs(CorpusSource((path,), columns=("pt_pt", "en")))) == [
        ("Autocarro", "Bus")
    ]


@pytest.mark.parametrize("encoding", ["GBK", "Shift_JIS", "Big5"])
def test_an_encoding_of_several_bytes_may_be_declared(write, encoding):
    path = write("a.tmx", tmx({"en-US": "Water", "zh": "水"}, encoding=encoding))
    assert list(read_pairs(path)) == [("Water", "水")]


@pytest.mark.parametrize("header", ["*all*", "EN-US"])
def test_the_units_own_source_language_outranks_the_headers(write, header):
    content = tmx({"en-US": "Yes", "fr": "Oui"}).replace(b"<tu>", b'<tu srclang="fr">')
    path = write("a.tmx", content.replace(b"EN-US", header.encode()))
    assert (list(read_pairs(path)), languages(path)) == ([("Oui", "Yes")], ("fr", "en-US"))


@pytest.mark.parametrize(
    ("marked", "text"),
    [
        ("Hello<ph>&lt;br/></ph>world<ph>&lt;img/></ph>.", "Hello world."),
        ("You have <ph>{0}</ph> new <ph>&lt;img/></ph> notes", "You have {0} new notes"),
        ("un<bpt>&lt;b></bpt>tie<ept>&lt;/b></ept>d", "untied"),
        ("<bpt>&lt;p></bpt>One.<ept>&lt;/p></ept><bpt>&lt;p></bpt>Two.", "One. Two."),
        ("你好<ph/>世界", "你好世界"),
        ("Salt <ph>&amp;amp;</ph> <!-- checked -->pepper", "Salt & pepper"),
    ],
)
def test_codes_neither_glue_nor_drop_words(write, marked, text):
    assert list(read_pairs(write("a.tmx", tmx({"en-US": marked, "de": "x"})))) == [(text, "x")]


def test_a_sub_flow_is_a_pair_of_its_own(write):
    image = '{}<ph>&lt;img alt="<sub>{}</sub>"></ph>{}'
    unit = {
        "en-US": image.format("See", "A cat", "here"),
        "fr": image.format("Vu", "Un chat", "là"),
    }
    assert list(read_pairs(write("a.tmx", tmx(unit)))) == [
        ("See here", "Vu là"),
        ("A cat", "Un chat"),
    ]


def test_no_variant_of_a_language_is_lost(write):
    unit = [("en-US", "Hi"), ("fr", "Salut"), ("fr", "Coucou"), ("en-US", "Hey")]
    references = ("Salut", "Coucou")
    assert list(read_examples(write("a.tmx", tmx(unit)))) == [
        ("Hi", references),
        ("Hey", references),
    ]


def test_varieties_are_one_language_unless_they_are_told_apart(write):
    units = {"en-US": "Color", "fr": "Couleur"}, {"en-GB": "Lift", "fr-FR": "Ascenseur"}
    path = write("a.tmx", tmx(*units))
    assert list(read_pairs(path)) == [("Color", "Couleur"), ("Lift", "Ascenseur")]
    assert languages(path) == ("en", "fr")
    british = CorpusSource((path,), columns=("en-GB", "fr"))
    assert list(read_pairs(british)) == [("", "Couleur"), ("Lift", "Ascenseur")]

    both = {"en-GB": "Colour", "en-US": "Color"}
    assert list(read_pairs(write("b.tmx", tmx(both)))) == [("Color", "Colour")]
    assert list(read_pairs(write("c.tmx", tmx(both | {"fr": "Couleur"})))) == [("Color", "Couleur")]
    with pytest.raises(InputError, match="has en-US, zh-CN, zh-TW"):
        list(
            read_pairs(write("d.tmx", tmx(*({"en-US": "a", t: "书"} for t in ("zh-CN", "zh-TW")))))
        )


def test_an_entity_reads_no_other_file(write):
    declared = f'<!DOCTYPE tmx [<!ENTITY e SYSTEM "{write("secret.txt", "secret")}">]>'
    content = tmx({"en-US": "&e;", "fr": "b"})
    content = content.replace(b'<!DOCTYPE tmx SYSTEM "tmx14.dtd">', declared.encode())
    with pytest.raises(InputError, match="not valid TMX"):
        list(read_pairs(write("a.tmx", content)))


def test_broken_xml_is_refused_with_its_line(write):
    with pytest.raises(InputError, match=r"a\.tmx is not valid TMX: .*line 4"):
        list(read_pairs(write("a.tmx", tmx({"en": "this & that", "fr": "ceci"}))))
