"""The cases that the web, Android and iOS apps run too."""

import json

import pytest

from tests.models import ROOT
from tfs2s.hypotheses import Hypothesis, Status

FILE = json.loads((ROOT / "mobile/conformance.json").read_text(encoding="utf-8"))
CASES = [case for group in FILE["cases"].values() for case in group]


def hypothesis(reply):
    reply = {"target": reply} if isinstance(reply, str) else reply
    score, status = reply.get("score", -0.25), Status(reply.get("status", 0))
    return Hypothesis(reply["target"], score, status, omission=reply.get("omission", 0))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["source"][:40])
def test_python_conforms(fake, case):
    def beam(text):
        replies = case.get("replies", {})
        reply = replies.get(text, replies.get("*", text))
        return list(map(hypothesis, reply if isinstance(reply, list) else [reply]))

    model = fake(
        beam, case["pair"], dict(case.get("glossary", [])), **FILE["model"] | case.get("model", {})
    )
    result = model(case["source"])
    assert {text for sent in model.rounds for text in sent} == set(case["sent"])
    assert (result.text, list(result.flags)) == (case["text"], case.get("flags", []))
    assert result.is_doubtful == case.get("doubtful", result.is_doubtful)
    if "confidence" in case:
        assert result.confidence == pytest.approx(case["confidence"], abs=0.001)
