import re

import pytest

from tfs2s.document.files import translate_file
from tfs2s.options import SearchOptions


@pytest.fixture
def translated(fake, tmp_path):
    """Translates a file's content. By default the model shouts, so that its work shows."""

    def translate(name, content, replies=None, pair="en-xx"):
        def reply(text):
            return (replies or {}).get(text, re.sub("[a-z]+", lambda word: word[0].upper(), text))

        model = fake(reply, pair)
        source, out = tmp_path / name, tmp_path / f"out-{name}"
        source.write_bytes(content.encode() if isinstance(content, str) else content)
        translate.report = translate_file(
            source,
            out,
            lambda texts: model.documents.translate(texts, SearchOptions()),
            model.description.target_language,
        )
        translate.sent = {text for round in model.rounds for text in round}
        translate.out = out
        return out.read_bytes().decode()

    return translate
