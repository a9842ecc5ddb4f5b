"""The card of a model folder."""

import math
import re
from typing import Any

from tfs2s.export.teacher_table import teacher_table
from tfs2s.storage.bundle import Bundle


def model_card(bundle: Bundle) -> str:
    config, profile, shape = bundle.model.config, bundle.profile, bundle.model.config.model
    languages = " to ".join(filter(None, [config.source_language, config.target_language]))
    weights = sum(math.prod(weight.shape) for weight in bundle.model.named_weights().values())
    kind = "stacked Luong blocks" if shape.blocks else f"context: {shape.context}"
    facts = {
        "Model": f"{shape.encoder_layers}+{shape.decoder_layers} {shape.cell.upper()} layers "
        f"of {shape.width} units ({kind}), {weights:,} weights",
        "Vocabulary": f"{shape.source_vocabulary:,} source and {shape.target_vocabulary:,} "
        "target pieces",
        "Training pairs": f"{profile.training_pairs:,}",
        "Longest source": f"{profile.max_source_tokens} tokens, {profile.max_source_bytes} bytes; "
        f"nearly all training sources were under {profile.familiar_source_bytes} bytes",
    }
    if "dev_accuracy" in bundle.results:
        facts["Dev accuracy (greedy)"] = f"{bundle.results['dev_accuracy']:.1f}%"
    elif "dev_bleu" in bundle.results:
        facts["Dev BLEU (greedy)"] = f"{bundle.results['dev_bleu']:.1f}"
    sections = [
        f"# {_as_text(f'{languages} {config.task} model'.strip())}",
        _as_text(config.notes),
        _table([["", ""], *map(list, facts.items())]),
        "Use it with `tfs2s translate THIS_FOLDER TEXT`, or give `model.tflite` to an app. "
        "`model.json` holds every setting.",
        _beside_the_teacher(bundle.results["teacher"]) if "teacher" in bundle.results else "",
        config.credit and f"## Data\n\n{_as_text(config.credit)}",
    ]
    return "\n\n".join(filter(None, sections)) + "\n"


def _beside_the_teacher(comparison: dict[str, Any]) -> str:
    rows, caption = teacher_table(comparison)
    return f"## Beside its teacher\n\n{_table(rows)}\n\n{caption}"


def _table(rows: list[list[str]]) -> str:
    cells = ([" ".join(_as_text(cell).replace("|", "\\|").split()) for cell in row] for row in rows)
    header, *body = (f"| {' | '.join(row)} |".replace("  ", " ") for row in cells)
    return "\n".join([header, "|---" * len(rows[0]) + "|", *body])


def _as_text(text: str) -> str:
    """Keep a user's words from turning into Markdown links, images or HTML."""
    return re.sub(r"([\\`<\[])", r"\\\1", text.strip())
