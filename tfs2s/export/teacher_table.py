"""The table that sets a student beside its teacher, on the card and at the end of a run."""

from typing import Any


def teacher_table(comparison: dict[str, Any]) -> tuple[list[list[str]], str]:
    """Rows of three cells, the first of them the header, and a sentence on how to read them."""
    both = comparison["teacher"], comparison["student"]
    scores = [
        [title, *(f"{each[key]:.1f}" if key in each else "-" for each in both)]
        for key, title in (("bleu", "BLEU"), ("chrf", "chrF"))
    ]
    rows = [
        ["", comparison["name"], "This model"],
        *scores,
        ["Size in int8", *(f"{each['bytes'] / 1e6:.1f} MB" for each in both)],
        ["A sentence", *(f"{each['milliseconds']:.1f} ms" for each in both)],
        ["Licence", comparison["licence"] or "not stated", ""],
    ]
    count = f"{comparison['pairs']:,}"
    basis = (
        f"Scores are on {count} dev pairs."
        if "bleu" in both[0]
        else f"There were no real pairs, so scores are against {count} of the teacher's outputs."
    )
    place = "" if both[0]["device"] == "cpu" else ", but the teacher's are on a GPU"
    return rows, f"{basis} Times are medians for beam 5 on one thread{place}."
