import re
import shlex

import pytest

from tests.models import ROOT

_BLOCK = re.compile(r"(<!-- not run: .* -->\n)?```(\w*)\n((?s:.*?))```")


@pytest.fixture(scope="session")
def examples_of():
    """For a page: each Python block as a string, and each shell command as a list of words."""

    def read(page):
        for skipped, language, code in _BLOCK.findall((ROOT / page).read_text()):
            if language == "python" and not skipped:
                yield code
            elif language == "sh" and not skipped:
                lines = code.replace("\\\n", " ").splitlines()
                yield from filter(None, (shlex.split(line, comments=True) for line in lines))

    return read
