import pytest

from tfs2s.corpus import CorpusSource, languages, read_pairs
from tfs2s.errors import InputError


def tmx(*units, encoding="utf-8"):
    body = "".join(
        "<tu>"
        + "".join(
            f'<tuv xml:lang="{tag}"><note>a note</note><seg>{text}</seg></tuv>'
            for tag, text in unit.items()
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


def test_broken_xml_is_refused_with_its_line(write):
    with pytest.raises(InputError, match=r"a\.tmx is not valid TMX: .*line 4"):
        list(read_pairs(write("a.tmx", tmx({"en": "this & that", "fr": "ceci"}))))
