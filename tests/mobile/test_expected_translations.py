import pytest

from tfs2s.hypotheses import Status
from tfs2s.litert.metadata import CHECKSUM, entry_places
from tfs2s.litert.session import Session, unpadded

pytestmark = pytest.mark.parametrize("name", ["en-zh", "zh-en"])


def test_they_come_from_the_shipped_file(name, expected, shipped):
    content = shipped(name).read_bytes()
    checksum = content[entry_places(content)[CHECKSUM]].hex()
    assert expected["models"][name]["checksum"] == checksum, "run mobile/write_expected.py"
    statuses = {row["status"] for row in expected["models"][name]["translations"]}
    assert {Status.DONE, Status.SOURCE_TOO_LONG} <= statuses


def test_python_gives_them(name, check_translations, shipped):
    session = Session(shipped(name).read_bytes())

    def translate(sentence):
        out = session.run("translate", sentence.encode())
        target = unpadded(out["target"]).decode()
        return {"target": target, "score": out["score"][0], "status": out["status"][0]}

    check_translations(name, lambda sentences: map(translate, sentences))
