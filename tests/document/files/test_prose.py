from collections import Counter

import lxml.html
import pytest
from markdown_it import MarkdownIt

from tests.models import ROOT

MARKDOWN = """---
title: Stay here
---
# The title

A paragraph that is
wrapped, with `some code` and a [link label](http://a.b/c_(d) "A title").

> [!NOTE]
> Quoted *words* that
> go on.\\
> After a break.

1. An item with <https://a.b> and <kbd>Ctrl</kbd>
   - [x] See [the guide] and ![a cat](cat.png)[^1]

```python
print("Stay here.")
```

    indented code

| Name | Notes |
|---|---|
| a \\| b | Some \\* star |

<p align="center">Raw text</p>
<!-- A comment. -->

[the guide]: http://a.b/guide
[^1]: A footnote.
"""
SHOUTED = """---
title: Stay here
---
# THE TITLE

A PARAGRAPH THAT IS WRAPPED, WITH `some code` AND A [LINK LABEL](http://a.b/c_(d) "A title").

> [!NOTE]
> QUOTED *WORDS* THAT GO ON.\\
> AFTER A BREAK.

1. AN ITEM WITH <https://a.b> AND <kbd>Ctrl</kbd>
   - [x] SEE [THE GUIDE][the guide] AND ![a cat](cat.png)[^1]

```python
print("Stay here.")
```

    indented code

| NAME | NOTES |
|---|---|
| A \\| B | SOME \\* STAR |

<p align="center">RAW TEXT</p>
<!-- A comment. -->

[the guide]: http://a.b/guide
[^1]: A FOOTNOTE.
"""


def test_markdown(translated):
    assert translated("a.md", MARKDOWN) == SHOUTED
    assert translated.report.doubts == []


def test_emphasis_still_renders_in_chinese(translated):
    replies = {"I like cats a lot.": "我很喜欢猫啊。", "cats": "猫"}
    written = translated("a.md", "I like _cats_ a lot.", replies, "en-zh")
    assert "<em>猫</em>" in MarkdownIt().render(written)


@pytest.mark.parametrize("reply", ["- Hi", "# Hi", "> Hi", "*Hi*", "<b>Hi</b>", "[Hi](x)"])
def test_a_translation_adds_no_markdown(translated, reply):
    written = MarkdownIt().render(translated("a.md", "Hello", {"Hello": reply}))
    assert [element.tag for element in lxml.html.fromstring(written).iter()] == ["p"]


@pytest.mark.parametrize("page", ["README.md", "docs/tflite.md", "docs/python.md"])
def test_our_own_docs_keep_their_structure(translated, page):
    def structure(text):
        tokens = MarkdownIt().enable("table").parse(text)
        kept = ("code_inline", "fence")
        return [
            Counter(
                (each.type, str(each.attrs), each.content if each.type in kept else "")
                for each in token.children or [token]
                if each.type not in ("text", "softbreak")
            )
            for token in tokens
        ]

    source = (ROOT / page).read_text()
    written = translated("page.md", source)
    assert structure(written) == structure(source) and " THE " in written


def test_html(translated):
    page = """<!DOCTYPE html>
<html lang=en><head><title>{}</title><style>p {{ content: "Stay" }}</style></head>
<body onload='go("now")'>
  <!-- A comment. -->
  <nav><a href="/">{}</a> <a href="/b">{}</a></nav>
  <p title="Stay here">
    {}
  </p>
  <pre>Stay <b>here</b></pre><div translate="no"><div>Stay</div> here</div>
  <script>if (a < b) say("<p>Stay</p>")</script>
</body></html>"""
    source = (
        'I don&#39;t like\n    <a href="?a=1&amp;b">red cats</a> &lt;3<br>Run <code>ls it</code>.'
    )
    target = 'I DON\'T LIKE <a href="?a=1&amp;b">RED CATS</a> &lt;3<br>RUN <code>ls it</code>.'
    written = translated("a.html", page.format("Hi", "Home", "About", source))
    assert written == page.format("HI", "HOME", "ABOUT", target)
    assert {"Home", "About"} <= translated.sent


def test_a_translation_stays_text_in_html(translated):
    written = translated("a.html", "<p>Hi</p>", {"Hi": "<script>a & b"})
    assert written == "<p>&lt;script&gt;a &amp; b</p>"


def test_html_in_another_encoding_gets_references(translated):
    written = translated("a.html", '<meta charset="latin1"><p>Hi', {"Hi": "嗨"}, "en-zh")
    assert written == '<meta charset="latin1"><p>&#21992;'


def test_plain_text_joins_only_wrapped_lines(translated):
    text = "Title\n=====\n\n  It was a long and rainy day in the north of old\n"
    text += "England, so we\nstayed.\n"
    text += "Bring:\n- one thing\n- another\n\nmilk\neggs\n"
    assert translated("a.txt", text) == text.upper().replace("OLD\n", "OLD ").replace("WE\n", "WE ")


def test_wrapped_chinese_is_joined_without_a_space(translated):
    translated("a.md", "我们明天\n去公园。", pair="zh-en")
    assert translated.sent == {"我们明天去公园。"}
