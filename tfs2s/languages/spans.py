"""Rules for what must reach the output as it is, whatever the language."""

from html.entities import name2codepoint
from typing import Any

from tfs2s.languages.patterns import (
    BLANK,
    CLOSE,
    FOREIGN,
    LETTER,
    OPEN,
    ORNAMENT,
    SLOT,
    SPACE,
    SPAN,
    any_case,
    either,
)
from tfs2s.languages.scripts import HAN_RANGES, LATIN_RANGES

_WORD_START, _WORD_END = "(?<![A-Za-z0-9_])", "(?![A-Za-z0-9_])"
TAG_END = r"""(?:[ \t](?:[^<>"']|"[^"]{0,2000}"|'[^']{0,2000}'){0,400}|/)?>"""

_IN_LINK = rf"""[^{BLANK}<>"`()\[\]\u2010-\u2bff\u2e80-\ua4cf\ue000-\uffff🀀-🫿]"""
# Han is part of a link where a part begins or more of the link follows; else it is the next word.
_LINK_REST = (
    rf"(?:{_IN_LINK}|(?<=[/=#_:(-])[{HAN_RANGES}]{{1,100}}"
    r"|(?<=[/=])<(?!/)[^ <>]{1,100}>"  # a part to fill in: /users/<id>
    rf"|[{HAN_RANGES}]{{1,100}}(?=[/_=&]|\.[a-z]{{2}})"
    rf"|\([^{BLANK}()]{{0,80}}\)|\[[0-9a-f:]{{0,40}}\]){{1,900}}(?<![.,;:!?*'])"
)
# Two letters are a country's domain, unless they are a word after a stop that lacks its space.
_SHORT_WORD = either(
    "am an as at be by do go he hi if in is it me my no of ok on or so to up us we"
)
_DOMAIN = f"(?!{_SHORT_WORD}(?!/))[a-z]{{2}}|" + either(
    "com org net edu gov mil int info biz app dev xyz top site online shop store tech blog cloud"
)
_FILE_TYPE = (
    "txt|pdf|docx?|xlsx?|pptx?|[ct]sv|json|ya?ml|toml|xml|html?|css|zip|tar|png|jpe?g|gif|svg"
    "|mp[34]|exe|apk|log|ini|cfg|conf|srt|vtt|java|cpp|tflite"
)
_EMOJI = (
    "(?:[©®™‼⁉ℹ←-⇿⌀-⏿①-➿⤴⤵⬀-⯿〰〽㊗㊙🀀-🫿]|[0-9#*]\ufe0f?\u20e3)"
    "[©®™‼⁉ℹ←-⇿⌀-⏿①-➿⤴⤵⬀-⯿〰〽㊗㊙🀀-🫿\ufe0e\ufe0f\u200d\U000e0020-\U000e007f]*"
)
_EMOTICON = r"[;:]-?[()DP]|<3|\^_\^"
_CONVERSION = r"[-+#,]?[0-9]{0,3}(?:\.[0-9*]{1,2})?(?:ll?|hh?|[zjL])?[sdifxXeEgGcurop@]"
_LINK_TARGET = r"\](?:\((?:[^()]|\([^()]{0,100}\)){1,900}\)|\[[^\[\]]{0,100}\])"
_BBCODE = either("b i u s url color size quote code")
_LITERALS = (
    r"<!--[\s\S]{0,2000}?-->|<![A-Za-z\[][^<>]{0,500}>|<\?[^<>]{0,500}\?>",
    rf"<(?:code|kbd|samp|script|style){TAG_END}[^<]{{0,2000}}</(?:code|kbd|samp|script|style)>",
    rf"<[a-z]{{2,12}}://[^{BLANK}<>]{{1,2000}}>|</?[A-Za-z][A-Za-z0-9:_-]{{0,30}}{TAG_END}",
    rf"</?[0-9]{{1,2}}/?>|\[/?{_BBCODE}(?:=[^\[\]]{{1,500}})?\](?![(\[][^/])",
    rf"{_WORD_START}(?:[A-Za-z]{{2,12}}://|[Ww]{{3}}\.|mailto:){_LINK_REST}",
    rf"(?<![{LETTER}0-9_+%-])[{LETTER}0-9_][{LETTER}0-9_.+%'’-]{{0,63}}"
    rf"@[{LETTER}0-9-]{{1,63}}(?:\.[{LETTER}0-9-]{{1,63}}){{1,8}}",
    rf"(?<![{LATIN_RANGES}0-9_./-])(?:[{LATIN_RANGES}0-9_-]{{1,63}}[./]){{1,8}}(?<=\.)"
    rf"(?:{_FILE_TYPE}|{_DOMAIN}|рф)(?![A-Za-z0-9])(?::[0-9]{{2,5}})?(?:/(?:{_LINK_REST})?)?",
    rf"(?<![{LETTER}0-9_/.~])(?:[A-Z]:\\|(?:~|\.\.?)?/(?=[A-Za-z_.])){_LINK_REST}",  # paths
    rf"(?<![A-Za-z0-9_.+-])[A-Za-z0-9_.+-]{{0,64}}"
    rf"@[{HAN_RANGES}]{{1,20}}\.(?:{_DOMAIN}|中国)(?![a-z])",
    r"```[a-z]*|``[^`]{1,300}``|`[^`]{1,300}`",
    rf"!?\[(?=[^\[\]]{{0,300}}{_LINK_TARGET})|{_LINK_TARGET}",
    rf"\*{{2,}}|~~+|(?<![A-Za-z0-9*])\*(?!{SPACE})|(?<!{SPACE})\*(?![A-Za-z0-9])",
    rf"(?<![A-Za-z0-9_])_+(?!{SPACE})|(?<![{BLANK}_])_+(?![A-Za-z0-9_])",
    r"\$?\{\{[^{}]{0,100}\}\}|[$%#]?\{[^{}]{0,100}\}|\$[A-Za-z_][A-Za-z0-9_]*",
    rf"(?<![0-9])%(?:[0-9]{{1,9}}\$|\([A-Za-z0-9_]{{1,50}}\)){_CONVERSION}",
    rf"(?<![0-9])%{_CONVERSION}(?![A-Za-z])|%%",
    r"\x1b\[[0-9;]{0,20}m|\\u[0-9A-Fa-f]{4}",
    rf"(?<![A-Za-z0-9_&])(?:@[A-Za-z_]|#[A-Za-z0-9_])[{LATIN_RANGES}0-9_]*",
    _EMOJI,
    rf"(?<![^{BLANK}])(?:{_EMOTICON})(?![A-Za-z0-9])",
    f"[{SLOT}]+",
)

_ENTITY = "&(?:([A-Za-z][A-Za-z0-9]{1,30})|#([0-9]{1,7})|#[xX]([0-9A-Fa-f]{1,6}));"
_NUMBER = r"[0-9]{1,20}(?:[.,][0-9]{1,20}){0,6}"
_RAISED = "²³¹⁰-₎"
_VARIABLE = f"(?!{_SHORT_WORD}|[IAOW][fnst])[A-Za-zα-ω]{{1,2}}(?![A-Za-z])"
_TERM = rf"\(?[-−√]?(?:{_NUMBER}[a-z]?|{_VARIABLE})[{_RAISED}%]{{0,4}}\)?"
_OPERATOR = "[+×÷=≠≈≡≤≥<>±^*·−∈]|[<>!=]="
_SYMBOLS = f"±×÷§¶µ¬¼-¾{_RAISED}℀-⅏⅐-⅟∀-⋿⟀-⟿⦀-⫿㎀-㏟"


def codes(sign_words: list[str], scale_words: list[str]) -> str:
    """What is looked for once links and terms are out. A number stays with its sign and scale."""
    unsigned = "".join(f"(?<!{word})" for word in sign_words)
    start = rf"{_WORD_START}(?<![0-9][.,:])"
    return "|".join(
        (
            rf"{start}(?:{_TERM} ?[-/] ?){{0,3}}{_TERM} ?(?:{_OPERATOR}) ?{_TERM}"
            rf"(?: ?(?:{_OPERATOR}|[-/]) ?{_TERM}){{0,30}}(?<!\))(?!['’][a-z])",
            rf"{start}{unsigned}(?<![-−])[-−+]?{_NUMBER} ?(?:[℃℉]|°[CFNSEW]?{_WORD_END})",
            # This sign is yuan or yen, so no word can stand for it.
            rf"[¥￥] ?{_NUMBER}(?![0-9]|[.,][0-9]|[A-Za-z]|{either(scale_words)})",
            rf"{_WORD_START}(?:[A-Za-z]{{1,7}}\+\+|[A-Z]#|[A-Z]{{1,4}}&[A-Z]{{1,4}}{_WORD_END})",
            rf"{start}(?:\+[0-9]{{1,3}} ?)?\([0-9]{{2,4}}\) ?[0-9]{{3,4}}[- ]?[0-9]{{4}}"
            rf"|{start}\+[0-9]{{1,3}}(?:[- ][0-9]{{2,5}}){{2,5}}",
            rf"{start}[0-9]['′][0-9]{{1,2}}[\x22″]",  # feet and inches
            rf"{start}(?:{_NUMBER} ?)?[A-Za-z]{{0,12}}[{_RAISED}][A-Za-z{_RAISED}]{{0,12}}",
            # Letters with digits or underscores (A100, v1.2, user_id, $5M, 3.5GB), but not 2nd.
            rf"{_WORD_START}(?!(?:USD|EUR|GBP|CNY|RMB|JPY)[0-9])"
            r"(?=[A-Za-z]+(?:[0-9]|_[A-Za-z0-9])|[A-Z]{2,8}-[0-9])"
            r"[A-Za-z0-9_]+(?:[.-][0-9][A-Za-z0-9_]*){0,12}",
            rf"{start}[$€£¥]?{_NUMBER}(?!(?:{any_case('st nd rd th s am pm a.m p.m')}){_WORD_END})"
            r"[A-Za-z][A-Za-z0-9_]*",
            # Digits that are no amount: dates, versions, telephone and account numbers.
            r"(?<![0-9])(?<![0-9][.,:])(?![0-9]{1,3}(?:\.[0-9]{3}){2,6}(?![.0-9][0-9]))"
            r"(?:\+?[0-9]{1,12}(?:[-./][0-9]{1,12}){2,12}|[0-9](?:[.,]?[0-9]){15,400}"
            r"|0[0-9]{2,14}|\+?[0-9]{9,15}(?<!0000)(?![0-9]))",
            r"[A-Za-z]{40,}",
            rf"(?<![0-9])(?<![0-9] )(?:[℃℉]|°[CF]{_WORD_END})|(?![℃℉])[{_SYMBOLS}]{{1,40}}",
        )
    )


_KEPT = f"[{SPAN}{FOREIGN}]"
_TIED = f"(?:[./:=-]?{_KEPT})"

RULES: dict[str, Any] = {
    "literal": "|".join(_LITERALS),
    # The first that fits a literal says what it does. Two marks pair if their first groups agree.
    "roles": [
        [r"^<[^<>]*/>$|^<[^/][\s\S]*</[a-z]+>$", SPAN],
        [r"^[<\[]/([A-Za-z0-9:_-]+)[>\]]$", CLOSE],
        [r"^<([A-Za-z0-9:_-]+)(?:[ \t][\s\S]*)?>$", OPEN],
        [r"^\[([a-z]+)(?:=[\s\S]*)?\]$", OPEN],
        [r"^!?\[()$", OPEN],
        [r"^\]()", CLOSE],
        [r"^(\*+|_+|~+)$", OPEN + CLOSE],
        [rf"^(?:<[!?]|\x1b|{_EMOJI}|{_EMOTICON})", ORNAMENT],
    ],
    "entity": _ENTITY,
    "entities": {
        name: code
        for name, code in (name2codepoint | {"apos": 39}).items()
        if code < 0x180 or 0x2000 <= code < 0x2030 or name == "euro"
    },
    # The entities that the model should read. The others are markup, such as &lt;, and are kept.
    "readable": rf"""^[{LETTER}{HAN_RANGES}0-9 \xa0"'.,;:!?()$%/‘’“”«»–—…€£¥°-]$""",
    "full_width": (
        "＄?[０-９Ａ-Ｚａ-ｚ]+"
        "|(?<=[0-9０-９])(?:[．：／－](?=[0-9０-９])|％|，(?=[０-９]{3}(?![０-９])))"
    ),
    # Spans that are quoted or tied together share a slot, so that the model cannot part them.
    "compound": (
        f'["“「《(（]{_KEPT}{_TIED}{{0,99}}["”」》)）]|{_KEPT}{_TIED}{{1,99}}|{OPEN}{CLOSE}'
    ),
    # Placeholders that are filled in order: how to number one, and how to find and drop a number.
    "placeholders": [
        {
            "sign": "%",
            "plain": f"^%{_CONVERSION}$",
            "numbered": r"%([0-9]{1,9})\$",
            "first": 1,
            "after": "$",
        },
        {
            "sign": "{",
            "plain": r"^\{(?:[!:][^{}]*)?\}$",
            "numbered": r"\{([0-9]{1,9})(?=[!:}])",
            "first": 0,
            "after": "",
        },
    ],
}
