"""How a round is judged, which depends on the task."""

from collections.abc import Mapping, Sequence

from tfs2s import metrics

_UNUSABLE_BELOW = 3  # BLEU, or percent
_ADVICE = (
    "Check that the two sides match line for line and that the dev set is like the training "
    "pairs. Then train for longer, or with more pairs (20,000 make a phrasebook), or start from a "
    "trained model with --from or training.transfer_from"
)


def measure(
    task: str | None, outputs: Sequence[str], references: Sequence[str]
) -> dict[str, float]:
    """BLEU says nothing of outputs that are one word, so a transduction counts exact ones too."""
    scores = {"dev_bleu": metrics.bleu(outputs, references) if outputs else 0.0}
    if task == "transduction":
        right = sum(a.split() == b.split() for a, b in zip(outputs, references, strict=True))
        scores["dev_accuracy"] = 100 * right / max(len(outputs), 1)
    return scores


def dev_score(row: Mapping[str, float]) -> tuple[str, float]:
    """The name and value of the score that counts."""
    if "dev_accuracy" in row:
        return "dev accuracy", row["dev_accuracy"]
    return "dev BLEU", row["dev_bleu"]


def verdict(task: str | None, row: Mapping[str, float]) -> str | None:
    """A warning, if the model has not learned. Good summaries and replies score little BLEU."""
    name, score = dev_score(row)
    if task in ("summary", "dialogue") or score >= _UNUSABLE_BELOW:
        return None
    return f"Warning: at a {name} of {score:.1f}, this model is not usable. {_ADVICE}"
