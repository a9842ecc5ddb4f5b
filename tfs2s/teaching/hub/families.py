"""How each family of models is told which languages to translate."""

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from tfs2s.corpus.language_tags import (
    language_name,
    language_tag,
    stated_language,
    written_language,
)
from tfs2s.errors import ModelError
from tfs2s.teaching.teacher import Languages

_T5_PROMPT = re.compile(r"translate (.+) to (.+):\s*", re.IGNORECASE)
_NAME_THEM = "name its languages, as in --languages en,de"


class Steering(NamedTuple):
    languages: Languages
    prompt: str = ""  # goes before each source
    first_piece: str = ""  # each output is made to start with it


def _marian(tokenizer: Any, languages: Languages, prompt: str) -> Steering:
    source, target = (
        language_tag(code or "") for code in (tokenizer.source_lang, tokenizer.target_lang)
    )
    codes = [piece for piece in tokenizer.get_vocab() if re.fullmatch(">>.+<<", piece)]
    if codes and not prompt:  # it writes several languages
        prompt = _code_for(languages[1] or target, codes, "><")
    if prompt.strip() in codes:
        target = stated_language(prompt.strip(" ><"))
    return Steering((source, target), prompt)


def _t5(tokenizer: Any, languages: Languages, prompt: str) -> Steering:
    if not prompt and not all(map(language_name, languages)):
        raise ModelError('it needs a --prompt, such as "translate English to German: "')
    prompt = prompt or "translate {} to {}: ".format(*map(language_name, languages))
    named = _T5_PROMPT.fullmatch(prompt)
    return Steering((language_tag(named[1]), language_tag(named[2])) if named else ("", ""), prompt)


def _many_to_many(tokenizer: Any, languages: Languages, prompt: str) -> Steering:
    """M2M-100 writes German as __de__, and NLLB as deu_Latn."""
    pieces = [*tokenizer.get_vocab(), *getattr(tokenizer, "lang_token_to_id", ())]
    codes = [each for each in pieces if re.fullmatch("__[a-z]+__|[a-z]{3}_[A-Z][a-z]{3}", each)]
    source, target = (_code_for(tag, codes, "_") for tag in languages)
    tokenizer.src_lang = source.strip("_")
    return Steering(("", ""), prompt, target)


def _code_for(tag: str, codes: Iterable[str], marks: str) -> str:
    """The code of this language, in this script if there is a choice."""
    if not tag:
        raise ModelError(f"it knows many languages: {_NAME_THEM}")
    wanted = written_language(tag)
    offered = {code: written_language(stated_language(code.strip(marks))) for code in codes}
    same = [code for code, each in offered.items() if each.split("-")[0] == wanted.split("-")[0]]
    if not same:
        raise ModelError(f"it does not know {language_name(tag) or tag}")
    return min(same, key=lambda code: (offered[code] != wanted, code))


# By the `model_type` of a config.json.
FAMILIES: dict[str, Callable[[Any, Languages, str], Steering]] = {
    "marian": _marian,
    "t5": _t5,
    "mt5": _t5,
    "m2m_100": _many_to_many,
}
