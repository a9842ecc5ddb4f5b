"""Pieces that negate, in languages with much parallel text. To lose one reverses a sentence."""

NEGATIONS = frozenset(
    """
    ▁not ▁Not ▁no ▁No ▁never ▁Never ▁nothing ▁nobody ▁without ▁cannot ▁neither ▁nor t
    ▁nicht ▁kein ▁keine ▁nie ▁pas ▁jamais ▁rien ▁sans ▁nunca ▁nada ▁sin ▁não ▁non ▁niet ▁geen
    ▁не ▁нет ない ません ▁않 ▁안 ▁못
    """.split()  # noqa: SIM905
)
CHINESE_NEGATIONS = "不没别勿无未"


def negates(piece: str) -> bool:
    return piece in NEGATIONS or any(word in piece for word in CHINESE_NEGATIONS)
