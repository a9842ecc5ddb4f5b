import json
import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from babel.messages.pofile import read_po

from tfs2s.errors import InputError
from tfs2s.vocabulary.special_ids import SLOTS

A, B = SLOTS[:2]
PO = r"""# A header comment.
msgid ""
msgstr ""
"Project-Id-Version: demo\n"
"Content-Type: text/plain; charset=CHARSET\n"

#. A note that is long enough to be wrapped by a library that lays out the whole catalogue anew.
#: a.py:1 b.py:2
msgctxt "menu"
msgid "Open \"it\"\n"
msgstr ""

#, python-format
msgid "%(n)d file"
msgid_plural "%(n)d files"
msgstr[0] ""
msgstr[1] ""

#, c-format
msgid "%s met %d"
msgstr ""

#, python-format
msgid "%s met %d!"
msgstr ""

#, c-format
msgid "%d percent"
msgstr ""

msgid "Done"
msgstr "完成"

#~ msgid "Old"
#~ msgstr ""
"""
REPLIES = {f"{A} met {B}": f"{B}见{A}", f"{A} met {B}!": f"{B}见{A}！", f"{A} percent": f"{A}%"}


def test_gettext(translated):
    written = translated("a.pot", PO, REPLIES, "en-zh")
    with translated.out.open("rb") as stream:
        catalogue = read_po(stream, abort_invalid=True)
    assert [(each.string, each.fuzzy) for each in catalogue if each.id] == [
        ('OPEN "IT"\n', True),
        (("%(n)d FILES",), True),
        ("%2$d见%1$s", True),
        ("%s见%d！", True),
        ("%d%%", True),
        ("完成", False),
    ]
    assert (str(catalogue.locale), catalogue.num_plurals) == ("zh", 1)
    comments = [line for line in PO.splitlines() if line[:1] == "#" and line[:2] != "#,"]
    assert all(line in written.splitlines() for line in comments)
    assert [doubt.source for doubt in translated.report.doubts] == ["%s met %d!"]


@pytest.mark.skipif(not shutil.which("msgfmt"), reason="needs gettext")
@pytest.mark.parametrize("pair", ["en-zh", "en-pl"])
def test_msgfmt_accepts_the_fuzzy_messages_too(translated, pair):
    translated("a.po", PO, REPLIES, pair)
    check = ["msgfmt", "--check-format", "--use-fuzzy", "--statistics", "-o", "-", translated.out]
    done = subprocess.run(check, capture_output=True, env={"LC_ALL": "C", "PATH": "/usr/bin"})
    assert done.returncode == 0 and b"5 fuzzy" in done.stderr, done.stderr


def test_a_catalogue_of_another_language_is_refused(translated):
    german = PO.replace("Project-Id-Version: demo", "Language: de")
    with pytest.raises(InputError, match="line 2: this holds de translations"):
        translated("a.po", german, pair="en-zh")


def test_json(translated):
    layout = """{{
\t"@@locale": "en", "size": 1.50, "link": "https://a.b/c",
\t"menu": {{"open": {}, "items": [{}, null]}},
\t"hi": {{"message": {}, "description": "Stay here"}},
\t"files": {}, "@files": {{"description": "Stay here"}}
}}
"""
    plural = "{n, plural, =0 {%s} other {# %s {name}}}"
    source = ['Open "it"\nnow', "One {{x}}", "Hi $USER$ $t(a.b)", plural % ("None", "files of")]
    target = ['OPEN "IT"\nNOW', "ONE {{x}}", "HI $USER$ $t(a.b)", plural % ("NONE", "FILES OF")]
    written = translated("a.json", layout.format(*map(json.dumps, source)))
    assert written == layout.format(*map(json.dumps, target))


def test_android(translated):
    layout = """<?xml version="1.0" encoding="utf-8"?>
<resources xmlns:xliff="urn:oasis:names:tc:xliff:document:1.2">
    <!-- Stay hére. -->
    <string name="app" translatable="false">Stay here</string>
    <string name="link">@string/app</string><string name="none"/>
    <color name="red">red</color>
    <string name='a'>{}</string>
    <string name="b">{} <xliff:g id="n" example="a b">%1$s</xliff:g></string>
    <string name="c"><![CDATA[{}]]></string>
    <plurals name="d"><item quantity="one">"{} "</item></plurals>
    <string-array name="e"><item>{}</item></string-array>
</resources>
"""
    source = [r"Don\'t <b>go</b> &amp; stay.\nBye", "Hi", "A <i>b</i> c", "%d file", "Odd"]
    target = [
        r"DON\'T <b>GO</b> &amp; STAY.\nBYE",
        "HI",
        "A <i>B</i> C",
        "%d FILE",
        r"\@it\'s &lt;",
    ]
    written = translated("strings.xml", layout.format(*source), {"Odd": "@it's <"})
    assert written == layout.format(*target)
    assert ElementTree.fromstring(written).find("string-array/item").text == r"\@it\'s <"
