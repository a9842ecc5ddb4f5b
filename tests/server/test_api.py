import base64
import gzip
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import tfs2s

TEXTS = ["你好。", "我喜欢猫。", "- 我有37本书。请看 https://example.com/a?b=1 😀\n\n谢谢。", ""]


@pytest.fixture(scope="module")
def translator():
    return tfs2s.load("zh-en")


def b64(content):
    return {"b64": base64.b64encode(content).decode()}


@pytest.mark.parametrize(
    "form", [str, lambda text: {"source": text}, lambda text: b64(text.encode())]
)
def test_rows_are_translated_as_in_python(server, translator, form):
    assert server.predict(*map(form, TEXTS)) == [
        {"target": each.text, "score": each.score, "status": 0}
        for each in translator.results(TEXTS)
    ]


@pytest.mark.parametrize("inputs", [TEXTS, {"source": TEXTS}])
def test_columns_are_answered_in_columns(server, inputs):
    rows = server.predict(*TEXTS)
    columns = {name: [row[name] for row in rows] for name in ("target", "score", "status")}
    answer = server.post("/versions/1:predict", inputs=inputs, signature_name="")
    assert answer.json() == {"outputs": columns}


def test_a_document_keeps_its_layout_and_its_spans(server):
    first, blank, _ = server.predict(TEXTS[2])[0]["target"].split("\n")
    assert first.startswith("- ") and blank == ""
    assert all(span in first for span in ("37", "https://example.com/a?b=1", "😀"))


def test_a_bad_row_gets_its_own_status(server):
    body = '{"instances": ["你好。", {"b64": "/w=="}, "\\ud800", "?", "你好。"]}'.encode()
    answer = server.http.post(server.model + ":predict", content=body.replace(b"?", b"\xff"))
    first, *bad, last = answer.json()["predictions"]
    assert bad == [{"target": "", "score": 0, "status": 3}] * 3
    assert first == last == server.predict("你好。")[0]


def test_n_best_lists_have_the_shape_that_the_metadata_gives(server):
    metadata = server.http.get(server.model + "/metadata").json()
    assert metadata["model_spec"] == {"name": "zh-en", "signature_name": "", "version": "1"}
    signatures = metadata["metadata"]["signature_def"]["signature_def"]
    assert signatures["serving_default"]["inputs"]["source"]["dtype"] == "DT_STRING"
    shape = signatures["n_best"]["outputs"]["target"]["tensor_shape"]["dim"]
    assert [axis["size"] for axis in shape] == ["-1", "5"]

    listed, empty = server.predict(TEXTS[1], "", signature_name="n_best")
    assert listed["target"][0] == server.predict(TEXTS[1])[0]["target"]
    assert len(listed["target"]) == 5 and len(set(listed["target"])) > 2
    assert listed["score"] == sorted(listed["score"], reverse=True)
    assert empty["target"] == [""] * 5


def test_explain_gives_what_python_gives(server, translator):
    (explained,) = server.post(":explain", instances=[TEXTS[2]]).json()["explanations"]
    expected = translator.results(TEXTS[2], n_best=5, alignments=True).to_dict()
    words = [sentence.pop("words") for sentence in explained["sentences"]]
    doubts = [sentence.pop("doubtful") for sentence in explained["sentences"]]
    assert any(doubts) == translator.results(TEXTS[2], n_best=5).is_doubtful
    assert explained == expected | {"status": 0}
    assert "".join(words[0]["source"]) == "我有37本书。"


def test_status_has_the_shape_of_tf_servings(server):
    status = {"error_code": "OK", "error_message": ""}
    expected = {"model_version_status": [{"version": "1", "state": "AVAILABLE", "status": status}]}
    for path in ("", "/versions/1"):
        assert server.http.get(server.model + path).json() == expected


def test_what_tf_serving_lets_pass(server):
    expected = server.predict("你好。")
    body = json.dumps({"instances": ["你好。"], "comment": 1}).encode("utf-8-sig")
    for path in ("/v1/models/zh-en:Predict", "/V1/Models/zh-en/Versions/1:PREDICT"):
        assert server.http.post(path, content=body).json() == {"predictions": expected}
    assert server.http.post("/v1/models/ZH-EN:predict", content=body).status_code == 404
    columns = server.post(inputs={"source": ["你好。"], "id": [7]}).json()["outputs"]
    assert columns["target"] == [expected[0]["target"]]
    assert server.predict({"b64": "NDI"}) == server.predict("42")


def test_a_body_may_be_gzipped(server):
    body = gzip.compress(json.dumps({"instances": TEXTS}).encode())
    headers = {"content-encoding": "gzip"}
    answer = server.http.post(server.model + ":predict", content=body, headers=headers)
    assert answer.json()["predictions"] == server.predict(*TEXTS)


@pytest.mark.parametrize(
    ("method", "path", "code", "message"),
    [
        ("POST", "half:predict", 404, "Servable not found for request: Latest(half)"),
        ("POST", "zh-en/versions/7:predict", 404, "Servable not found for request: Specific("),
        ("GET", "half/metadata", 404, "Servable not found"),
        ("GET", "half", 404, "Could not find any versions of model half"),
        ("GET", "zh-en/versions/7", 404, "Could not find version 7 of model zh-en"),
        ("POST", "zh-en:classify", 400, "Malformed request: POST /v1/models/zh-en:classify"),
    ],
)
def test_wrong_addresses(server, method, path, code, message):
    answer = server.http.request(method, f"/v1/models/{path}")
    assert answer.status_code == code and answer.json()["error"].startswith(message)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("", "JSON Parse error"),
        pytest.param("[" * 100_000, "JSON Parse error", id="deep"),
        ("[]", "either"),
        ('{"instances": ["a"], "inputs": ["a"]}', "either"),
        ('{"instances": []}', "No values"),
        ('{"instances": "a"}', "Expected a list"),
        ('{"instances": [1]}', "must be a string"),
        ('{"instances": [["a"]]}', "must be a string"),
        ('{"instances": [{"b64": "%"}]}', "base64"),
        ('{"instances": [{"source": "a", "id": 1}]}', "keys must be equal to: source"),
        ('{"instances": ["a", {"source": "a"}]}', "element: 1"),
        ('{"inputs": [{"b64": "YQ==", "id": 1}]}', "must be a string"),
        ('{"instances": ["a"], "signature_name": null}', "signature"),
        ('{"inputs": {"text": ["a"]}}', "Missing named input: source"),
        ('{"instances": ["a"], "signature_name": ["x"]}', "n_best, serving_default"),
    ],
)
def test_wrong_bodies(server, body, message):
    answer = server.http.post(server.model + ":predict", content=body)
    assert answer.status_code == 400 and list(answer.json()) == ["error"]
    assert message in answer.json()["error"]


def test_clients_at_once_each_get_their_own_answer(server, translator):
    requests = [[f"我有{n}本书。", f"{n}"][: 1 + n % 2] for n in range(100, 228)]
    with ThreadPoolExecutor(32) as pool:
        answers = list(pool.map(lambda texts: server.predict(*texts), requests))
    for texts, rows in zip(requests, answers, strict=True):
        assert [row["target"] for row in rows] == translator.translate(texts)


def test_metrics_count_and_hold_no_text(server):
    names = ['tfs2s_requests_total{code="200",route="predict"}', 'tfs2s_rows_total{status="done"}']
    requests, rows = map(server.metric, names)
    server.predict("secret 秘密", "好")
    server.http.get("/secret?text=secret")
    server.http.post(server.model + ":predict", content='{"instances": ["secret')
    assert list(map(server.metric, names)) == [requests + 1, rows + 2]
    assert "secret" not in server.log + server.http.get("/monitoring/prometheus/metrics").text
    assert server.http.get("/health").json()["target_language"] == "en"
