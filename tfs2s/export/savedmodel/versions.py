"""The layout that TF Serving reads: a folder of SavedModels, each named by its version."""

import re
from pathlib import Path

GRAPH = "saved_model.pb"
DESCRIPTION, PIECES = "assets/tfs2s.json", "assets/tfs2s.pieces.json"
GLOSSARY = "assets/tfs2s.glossary.json"


def version_of(path: Path) -> int | None:
    return int(path.name) if re.fullmatch("[0-9]{1,18}", path.name) else None


def version_folders(base: Path) -> dict[int, Path]:
    """From the highest version down."""
    found = {version_of(entry): entry for entry in base.iterdir() if entry.is_dir()}
    return {n: found[n] for n in sorted((n for n in found if n is not None), reverse=True)}
