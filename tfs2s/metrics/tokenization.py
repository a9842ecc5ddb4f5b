"""Splits text for scoring in the way that suits its script."""

import re
from collections.abc import Iterable
from functools import cache

from sacrebleu.metrics import BLEU

# sacreBLEU's others download a model or need MeCab.
TOKENIZERS = ("13a", "intl", "zh", "char", "none")

_HAN = re.compile("[\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af]")
# Thai, Lao, Tibetan, Burmese, Khmer and kana
_OTHER_UNSPACED = re.compile("[\u0e00-\u109f\u1780-\u17ff\u3041-\u30fa\uff66-\uff9d]")
_WORD = re.compile(r"[^\W\d_]+")


def choose_tokenizer(references: Iterable[str]) -> str:
    """`zh` for Chinese, `char` for other scripts written without spaces, else `13a`.

    Args:
        references: Some text in the target language.
    """
    text, han = _HAN.subn(" ", " ".join(references))
    text, others = _OTHER_UNSPACED.subn(" ", text)
    # Characters against words, so that a few Latin names do not outweigh a Chinese sentence.
    if han + others <= len(_WORD.findall(text)):
        return "13a"
    return "zh" if others < han / 10 else "char"


def split_words(text: str, tokenizer: str) -> list[str]:
    """Split at spaces, as error rates and TER expect, or into characters if there are none."""
    return (_bleu(tokenizer).tokenizer(text) if tokenizer in ("zh", "char") else text).split()


def split_tokens(text: str, tokenizer: str) -> list[str]:
    """Split as BLEU does."""
    return _bleu(tokenizer).tokenizer(text.rstrip()).split()


@cache
def _bleu(tokenizer: str) -> BLEU:
    return BLEU(tokenize=tokenizer)
