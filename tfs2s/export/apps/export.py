"""From models to an app."""

import os
from collections.abc import Sequence
from pathlib import Path

from tfs2s.document.glossary import GlossarySource
from tfs2s.errors import ConfigError
from tfs2s.export.apps.destination import write_app
from tfs2s.export.apps.models import add_glossary, read_models
from tfs2s.export.apps.native import android_app, ios_app
from tfs2s.export.apps.templates import template
from tfs2s.export.apps.web import web_app

DEFAULT_TITLE = "Translate"

_APPS = {"web": web_app, "android": android_app, "ios": ios_app}
_LONGEST_TITLE = 60


def export_app(
    models: Sequence[str | os.PathLike[str]],
    out: str | os.PathLike[str],
    kind: str = "web",
    title: str = DEFAULT_TITLE,
    glossary: GlossarySource | None = None,
) -> Path:
    """Write a site, or an Android or iOS project, around finished models.

    Args:
        models: Shipped names, model folders, folders of those, or `.tflite`s.
        out: A new or empty folder, or one that holds an earlier export.
        kind: "web", "android" or "ios".
        title: The app's name.
        glossary: Terms and exact phrases: a mapping, or a file of term, tab, translation. Each
            model gets it in its own direction.
    """
    title = " ".join(title.split())
    if kind not in _APPS or not models:
        raise ConfigError(f"an app needs a model, and a kind out of {', '.join(_APPS)}")
    if not 1 <= len(title) <= _LONGEST_TITLE or any(
        c < " " or "\ud800" <= c < "\ue000" for c in title
    ):
        raise ConfigError(f"a title has from 1 to {_LONGEST_TITLE} printable characters")
    found = read_models(models)
    if glossary is not None:
        found = add_glossary(found, glossary)
    write_app(_APPS[kind](template(kind), found, title), Path(out))
    return Path(out)
