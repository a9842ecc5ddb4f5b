SRT = """7
00:00:01,000 --> 00:00:02,500 X1:10
{}

8
00:00:03,000 --> 00:00:04,000
{}

9
00:00:05,000 --> 00:00:06,000

"""
VTT = """WEBVTT - A title

STYLE
::cue {{ color: red }}

NOTE Stay here.

intro
00:01.000 --> 00:02.000 align:start line:0
{}

00:03.000 --> 00:04.000
{}
"""


def test_srt(translated):
    source = SRT.format("{\\an8}<i>We should</i>\n<i>go home.</i>", "-Why?\n- It is late.")
    target = SRT.format("{\\an8}<i>WE SHOULD GO HOME.</i>", "-WHY?\n- IT IS LATE.")
    assert translated("a.srt", source) == target
    assert translated.sent == {"We should go home.", "Why?", "It is late."}


def test_a_long_cue_is_wrapped_again(translated):
    long = "Wir sollten jetzt alle zusammen ganz schnell nach Hause gehen."
    written = translated("a.srt", SRT.format("Go\nhome.", "Hi."), {"Go home.": long})
    lines = written.split("\n")[2:4]
    assert " ".join(lines) == long and max(map(len, lines)) <= 42


def test_vtt(translated):
    source = VTT.format("<v Bob>Fish &amp;\n<c.loud>chips</c> now.", "Hi.")
    target = VTT.format("<v Bob>FISH &amp; <c.loud>CHIPS</c> NOW.", "A --&gt; &lt;b")
    assert translated("a.vtt", source, {"Hi.": "A --> <b"}) == target
