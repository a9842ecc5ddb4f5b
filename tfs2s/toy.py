"""Generated sentence pairs, to try the toolkit with no download: `python -m tfs2s.toy > pairs.tsv`.

English to a small part of Spanish, where adjectives follow their noun and agree with it.
"""

import random
import sys

_PEOPLE = {"cat": "gato", "dog": "perro", "boy": "niño", "horse": "caballo", "bird": "pájaro"}
_PEOPLE |= {"girl": "niña", "cow": "vaca", "queen": "reina", "duck": "pato", "turtle": "tortuga"}
_THINGS = {"book": "libro", "hat": "sombrero", "cheese": "queso", "boat": "barco", "egg": "huevo"}
_THINGS |= {"house": "casa", "apple": "manzana", "table": "mesa", "ball": "pelota", "cup": "taza"}
_ADJECTIVES = {"red": "roj", "white": "blanc", "black": "negr", "small": "pequeñ", "old": "viej"}
_ADJECTIVES |= {"new": "nuev", "pretty": "bonit", "yellow": "amarill"}
_VERBS = {"sees": "ve", "wants": "quiere", "has": "tiene", "buys": "compra", "paints": "pinta"}
_VERBS |= {"finds": "encuentra", "sells": "vende", "washes": "lava"}
_JOINERS = {"and": "y", "but": "pero", "because": "porque", "when": "cuando"}


def pairs(count: int = 4000, seed: int = 0, most_clauses: int = 2) -> list[tuple[str, str]]:
    """Generate English sentences with their Spanish translations.

    Args:
        count: How many pairs. Some may be equal.
        seed: The same seed gives the same pairs.
        most_clauses: A sentence has from one to so many.
    """
    generator = random.Random(seed)

    def pick(words: dict[str, str]) -> tuple[str, str]:
        return generator.choice(list(words.items()))

    def phrase(nouns: dict[str, str]) -> tuple[str, str]:
        english, spanish = pick(nouns)
        article, ending = ("la", "a") if spanish.endswith("a") else ("el", "o")
        if generator.random() < 0.4:
            return f"the {english}", f"{article} {spanish}"
        adjective, stem = pick(_ADJECTIVES)
        return f"the {adjective} {english}", f"{article} {spanish} {stem}{ending}"

    def sentence() -> tuple[str, str]:
        parts = []
        for _ in range(generator.randint(1, most_clauses)):
            parts += [pick(_JOINERS), phrase(_PEOPLE), pick(_VERBS), phrase(_THINGS)]
        english, spanish = (
            " ".join(side).capitalize() + "." for side in zip(*parts[1:], strict=True)
        )
        return english, spanish

    return [sentence() for _ in range(count)]


if __name__ == "__main__":
    sys.stdout.buffer.write("".join(f"{source}\t{target}\n" for source, target in pairs()).encode())
