import ctypes
import ctypes.util
import json
import re

import pytest

from tests.models import ROOT
from tfs2s.document import Flag
from tfs2s.document.results import HARMLESS
from tfs2s.document.rules import RULES
from tfs2s.languages import compiler

ICU = ctypes.util.find_library("icui18n")
NOT_PATTERNS = {"values", "scales", "units", "folds", "entities", "punctuation", "large", "point"}
NOT_PATTERNS |= {"unit_forms", "moment_forms", "field_names", "group", "readings", "after", "sign"}
NOT_PATTERNS |= {"entry_folds"}


def patterns(value):
    if isinstance(value, dict):
        value = [each for name, each in value.items() if name not in NOT_PATTERNS]
    if isinstance(value, list):
        return {pattern for each in value for pattern in patterns(each)}
    is_pattern = isinstance(value, str) and re.search(r"[\[(|]", value)
    return {value} if is_pattern else set()


PATTERNS = sorted(patterns([RULES["common"], RULES["spacing"], RULES["languages"]]))


def test_the_file_is_what_the_modules_say():
    message = "run `python -m tfs2s.languages.compiler`"
    assert compiler.FILE.read_text(encoding="utf-8") == compiler.compiled(), message


def test_every_fault_has_a_note():
    assert set(Flag) - HARMLESS <= RULES["notes"].keys()


def test_no_pattern_uses_what_the_hosts_read_differently():
    assert [p for p in PATTERNS if re.search(r"(?<!\\)\\[bBwWdDp]|\(\?[aiP]|&&|\[:", p)] == []


@pytest.mark.skipif(not ICU, reason="needs ICU, whose patterns Android and iOS use")
def test_icu_finds_what_python_finds():
    library, version = ctypes.CDLL(ICU), ICU.rpartition(".")[2]

    def call(name, *arguments, returns=ctypes.c_int32):
        function, status = getattr(library, f"uregex_{name}_{version}"), ctypes.c_int(0)
        function.restype = returns
        value = function(*arguments, ctypes.byref(status))
        assert status.value <= 0, (name, status.value, pattern)
        return value

    cases = json.loads((ROOT / "mobile/conformance.json").read_text(encoding="utf-8"))["cases"]
    rows = [row for group in cases.values() for row in group]
    text = " ".join(re.sub("[0-9]+", "⟦\\g<0>⟧", row["text"]) + row["source"] for row in rows)
    text = re.sub("[\r\n]", " ", text)
    units = text.encode("utf-16-le")
    for pattern in PATTERNS:
        wide = pattern.encode("utf-16-le")
        opened = call("open", wide, len(wide) // 2, 0, None, returns=ctypes.c_void_p)
        expression = ctypes.c_void_p(opened)
        if pattern.startswith("^"):  # these are for short windows
            continue
        call("setText", expression, units, len(units) // 2)
        found = []
        while call("findNext", expression, returns=ctypes.c_int8):
            start, end = call("start", expression, 0), call("end", expression, 0)
            found.append(units[2 * start : 2 * end].decode("utf-16-le"))
        expected = [match[0] for match in re.finditer(pattern, text)]
        assert list(filter(None, found)) == list(filter(None, expected)), pattern
