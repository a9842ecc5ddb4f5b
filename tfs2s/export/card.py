"""The card of a model folder."""

import math
import re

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
        "\n".join(
            ["| | |", "|---|---|", *(f"| {name} | {fact} |" for name, fact in facts.items())]
        ),
        "Use it with `tfs2s translate THIS_FOLDER TEXT`, or give `model.tflite` to an app. "
        "`model.json` holds every setting.",
        config.credit and f"## Data\n\n{_as_text(config.credit)}",
    ]
    return "\n\n".join(filter(None, sections)) + "\n"


def _as_text(text: str) -> str:
    """Keep a user's words from turning into Markdown links, images or HTML."""
    return re.sub(r"([\\`<\[])", r"\\\1", text.strip())
