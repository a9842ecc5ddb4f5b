"""The rules that every host shares. They are written in `tfs2s.languages`."""

import json
import os
import re
from functools import cache
from typing import Any

# This is on the way to the first translation, and pathlib is slow to import.
_FILE = os.path.join(os.path.dirname(__file__), os.pardir, "languages", "rules.json")  # noqa: PTH118, PTH120
with open(_FILE, "rb") as _stream:  # noqa: PTH123
    RULES: dict[str, Any] = json.load(_stream)

pattern = cache(re.compile)  # each is compiled when a text first needs it


def language_of(tag: str) -> str:
    return tag.replace("_", "-").partition("-")[0].lower()


class Rules:
    """The rules of one language, by name."""

    def __init__(self, tag: str = "", *more: dict[str, Any]) -> None:
        self.values: dict[str, Any] = RULES["common"] | RULES["languages"].get(language_of(tag), {})
        for each in more:
            self.values |= each

    def __getitem__(self, name: str) -> Any:
        return self.values[name]

    def pattern(self, name: str) -> re.Pattern[str]:
        return pattern(self.values[name])

    def has(self, name: str, text: str) -> bool:
        return pattern(self.values[name]).search(text) is not None

    def rewrite(self, name: str, text: str) -> str:
        for old, new in self.values[name]:
            text = pattern(old).sub(new.replace("$", "\\"), text)
        return text


COMMON = Rules()
