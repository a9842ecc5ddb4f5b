"""Outputs that go round in circles."""

import re

# A word or phrase three times running, or a single character four times. Numbers may repeat.
_LOOP = r"(?i)((?=[^\W\d])[^0-9]{2,40}?)(?:[\s,，、]{0,2}\1){2,}|([^\W\d])\2{3,}"


def is_looping(output: str, source: str) -> bool:
    units = output.split() if " " in output else output
    if len(set(units)) > len(units) - 2:  # most outputs end here, and skip the slow search
        return False
    return bool(re.search(_LOOP, output)) and not re.search(_LOOP, source)


def without_loops(output: str) -> str:
    return re.sub(_LOOP, r"\1\2", output)
