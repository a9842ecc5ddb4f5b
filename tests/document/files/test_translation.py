import pytest

from tfs2s.document.files import FORMATS, translate_file
from tfs2s.errors import ConfigError, InputError

CUE = "1\n00:00:01,000 --> 00:00:02,000\nHi.\n\n"


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.srt", CUE), ("a.md", "# Hi.\n\n`a`\n"), ("A.TXT", "Hi.\n"), ("a.json", '[\n"Hi."]')],
)
def test_a_file_from_windows_stays_one(translated, name, text):
    saved = "\ufeff" + text.replace("\n", "\r\n")
    assert translated(name, saved) == saved.replace("Hi.", "HI.")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", b"Hi.\ncaf\xe9", "line 2: not UTF-8"),
        ("a.txt", "Hi.".encode("utf-16-le"), "line 1: not UTF-8"),
        ("a.json", '{\n"a": "b",,}', "line 2: this is not JSON"),
        ("a.json", '[\n"a\\ud800"]', "line 2: a string has half"),
        ("a.xml", "<resources>\n<string>a & b</string>", "line 2: this is not XML"),
        ("a.xml", "<svg/>", "line 1: expected Android's <resources>"),
        ("a.po", 'msgid "a"\nmsgstr ""\nodd\n', "line 3: this is not gettext"),
        ("a.po", 'msgid "a"\nmsgstr ""\n\nmsgid "b"\n', "line 4: this entry is incomplete"),
        ("a.srt", "Hello there.\n", "line 1: expected a cue"),
        ("a.srt", CUE + "2\n00:03 --> 00:04\nGo.\n", "line 6: this cue's timings"),
        ("a.vtt", CUE, "line 1: this is not WebVTT"),
        ("a.vtt", "WEBVTT\n\n00:01,0 --> 00:02,0\nHi.\n", "line 3: this cue's timings"),
    ],
)
def test_bad_input_names_the_file_and_line(translated, tmp_path, name, content, message):
    with pytest.raises(InputError, match=f"{name}, {message}"):
        translated(name, content)
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_an_unknown_suffix_lists_the_formats(translated):
    with pytest.raises(ConfigError, match=", ".join(FORMATS)):
        translated("a.docx", "Hi.")


def test_doubts_give_their_lines(translated):
    translated("a.md", "Hi.\n\nPay *me* 5.\n\nGo.", {"Pay me 5.": "Pay me 6."})
    (doubt,) = translated.report.doubts
    assert (translated.report.segments, doubt.line, doubt.source) == (3, 3, "Pay me 5.")
    assert doubt.note.startswith("Check the numbers")


def test_nothing_is_lost_when_the_work_stops(tmp_path):
    def interrupted(texts):
        raise KeyboardInterrupt

    source, out = tmp_path / "a.txt", tmp_path / "b.txt"
    source.write_text("Hi.")
    out.write_text("Earlier work.")
    with pytest.raises(KeyboardInterrupt):
        translate_file(source, out, interrupted, "zh")
    with pytest.raises(ConfigError, match="is the file being translated"):
        translate_file(source, source, interrupted, "zh")
    with pytest.raises(ConfigError, match=r"cannot write .*nowhere"):
        translate_file(source, tmp_path / "nowhere/b.txt", interrupted, "zh")
    assert sorted(path.read_text() for path in tmp_path.iterdir()) == ["Earlier work.", "Hi."]
