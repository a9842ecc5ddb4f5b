"""One of the three stages that train `en-zh` or `zh-en` on a GPU.

    python recipes/general_zh/stage.py {real,all,clean} FROM DATA OUT [KEY=VALUE ...]

FROM is the model to go on from, and DATA holds the tables that the other scripts wrote.
"""

import json
import sys
from pathlib import Path

import tfs2s
from tfs2s.config import parse_settings
from tfs2s.storage import folder

# How much a pair counts: in the first two stages, and in the last.
WEIGHTS = {
    "everyday": (2.5, 2),
    "tatoeba": (2, 1),
    "travel": (1.5, 0.5),
    "requests": (0.7, 0.1),
    "xpersona": (1, 0.2),
    "storybooks": (2, 0.5),
    "examples": (2, 0.7),
    "gpt4_wordbook": (1.5, 0.5),
    "deepseek_wordbook": (1.5, 0.4),
    "hanzigraph_gpt": (1, 0.15),
    "definitions": (0.7, 0.1),
    "encyclopedia": (2.5, 1.2),
    "xquad": (3, 1.5),
    "pud": (3, 2),
    "mgsm": (2, 0.5),
    "captions": (1, 0.1),
    "law": (0.25, 0),
    "python-docs": (0.3, 0),
    "office-help": (0.4, 0.05),
    "study-notes": (0.7, 0.05),
    "game": (0.6, 0.05),
    "titles": (0.8, 0.1),
    "words.{source}-{target}": (2.5, 0.7),
    "locale-names": (3, 0.6),
    "osm_tags": (3, 1),
    "dishes": (2, 0.7),
    "recipes": (0.5, 0.1),
    "amounts": (0.8, 0.2),
}
BACK_TRANSLATED = {"from-{target}": (1, 0.08)}
GLOSSED = {"glossed-names": (0.3, 0.1)}  # only Chinese gives a name twice
STAGES = {
    "real": {"minutes": 6, "learning_rate": 0.003, "final_rate": 0.1, "batch_size": 1536},
    "all": {"minutes": 14, "learning_rate": 0.0025, "batch_size": 1536},
    "clean": {"epochs": 3, "learning_rate": 0.0005, "batch_size": 768},
}


def main(stage: str, start: str, data: str, out: str, *changes: str) -> None:
    base = json.loads((folder.locate(start) / folder.MANIFEST).read_bytes())["config"]
    source, target = base["source_language"], base["target_language"]
    swap, weights = source == "zh", dict(WEIGHTS)
    if stage != "real":
        weights |= BACK_TRANSLATED | (GLOSSED if swap else {})

    def table(name: str, weight: float = 1) -> dict:
        path = Path(data, name.format(source=source, target=target) + ".tsv")
        return {"paths": [str(path)], "weight": weight, "swap": swap, "header": "no"}

    chosen = {name: both[stage == "clean"] for name, both in weights.items()}
    training = STAGES[stage] | {"optimizer": "muon", "patience": 100, "start_from": start}
    settings = {
        "data.train": [table(name, weight) for name, weight in chosen.items() if weight],
        "data.dev": table("dev"),
        "data.max_tokens": 80,
        "model.dropout": 0.05,
        **{f"training.{name}": value for name, value in training.items()},
    }
    tfs2s.train(settings=settings | parse_settings(changes), out=out)


if __name__ == "__main__":
    main(*sys.argv[1:])
