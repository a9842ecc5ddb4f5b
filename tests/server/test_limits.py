import functools
import gzip
import http.client
import json
import signal
import socket
import threading
from contextlib import ExitStack, closing

import pytest

from tfs2s.server.limits import MAX_EXPLAIN_BYTES, SPARE_CONNECTIONS, Limits, Refusal
from tfs2s.server.turns import SharedEngine
from tfs2s.server.work_queue import WorkQueue

TOO_MUCH = b" " * (Limits.max_body_bytes + 1)


def connect(server):
    return http.client.HTTPConnection("127.0.0.1", server.port, timeout=120)


def test_a_large_body_is_refused_before_it_is_sent(server):
    with closing(connect(server)) as connection:
        connection.request("POST", server.model + ":predict", headers={"content-length": 10**10})
        answer = connection.getresponse()
        assert answer.status == 413 and "1048576 bytes" in json.load(answer)["error"]


def test_idle_and_half_sent_connections_are_closed(serve):
    server = serve("zh-en-tiny", "--timeout-seconds", 1)
    post = f"POST {server.model}:predict HTTP/1.1\r\nHost: localhost\r\n"
    status_lines = {
        "": "",
        post: "",
        post + "Content-Length: 9\r\n\r\n{": "HTTP/1.1 408 Request Timeout",
        "GET /health HTTP/1.1\r\nHost: localhost\r\n\r\nGET /hea": "HTTP/1.1 200 OK",
        post + "Content-Length: 99999999\r\n\r\n{": "HTTP/1.1 413",
    }
    with ExitStack() as stack:
        address = ("127.0.0.1", server.port)
        clients = [
            stack.enter_context(socket.create_connection(address, 120)) for _ in status_lines
        ]
        for client, sent in zip(clients, status_lines, strict=True):
            client.sendall(sent.encode())
        for client, status_line in zip(clients, status_lines.values(), strict=True):
            with client.makefile("rb") as answer:
                assert answer.read().decode().startswith(status_line)  # reads until it is closed


@pytest.mark.parametrize("rows", [1024, 1], ids=["a batch", "one document"])
def test_a_short_request_passes_long_ones_whose_work_is_dropped_when_they_leave(serve, rows):
    server = serve("zh-en-tiny", "--threads", 1)
    # Far more than can be translated while this test runs.
    text = "".join(f"他们今天下午在图书馆看了{n}本书，然后回家。" for n in range(8192 // rows))
    body = json.dumps({"instances": [text] * rows}, ensure_ascii=False).encode()
    with ExitStack() as stack:
        for _ in range(3):
            client = stack.enter_context(closing(connect(server)))
            client.request("POST", server.model + ":predict", body)
        server.wait_until(lambda: server.metric("tfs2s_queue_length") == 1)
        assert server.predict("谢谢。")[0]["target"]
        assert server.metric('tfs2s_rows_total{status="done"}') == 1
    server.wait_until(lambda: server.metric("tfs2s_running") == 0)
    assert server.metric('tfs2s_requests_total{code="499",route="predict"}') == 3
    assert "failed" not in server.log


def test_abandoned_work_stops_within_a_few_turns():
    engine, queue = SharedEngine(None, threads=1, rows_a_turn=1), WorkQueue(1, Limits())
    started, go_on, done = threading.Event(), threading.Event(), []

    def work(rows):
        started.set()
        go_on.wait(120)
        done.extend(rows)
        return rows

    run = functools.partial(engine.in_turns, work)
    abandoned = queue.submit(run, [(b"a",)] * 100)
    started.wait(120)
    assert abandoned.cancel()
    go_on.set()
    assert queue.submit(run, [(b"b",)]).result(120) == [(b"b",)]
    assert done.count((b"a",)) <= 2


def test_a_large_body_is_refused_when_its_size_is_hidden(server):
    path, zipped = server.model + ":predict", {"content-encoding": "gzip"}
    assert server.http.post(path, content=iter([TOO_MUCH])).status_code == 413
    assert (
        server.http.post(path, content=gzip.compress(TOO_MUCH), headers=zipped).status_code == 413
    )
    assert server.http.post(path, content=b"{}", headers=zipped).status_code == 400
    assert server.post(":explain", instances=["a" * (MAX_EXPLAIN_BYTES + 1)]).status_code == 413


@pytest.mark.parametrize("form", ["instances", "inputs"])
def test_the_batch_limit(server, form):
    assert server.post(**{form: ["1"] * 1024}).status_code == 200
    answer = server.post(**{form: ["1"] * 1025})
    assert answer.status_code == 400 and "1024" in answer.json()["error"]


def test_a_full_queue_refuses_and_shutdown_finishes_the_rest(serve):
    server = serve("zh-en", "--threads", 1, "--max-queue", 1)
    body = json.dumps({"instances": [f"我今天买了{n}本书。" for n in range(150)]})
    connections = [connect(server) for _ in range(12)]
    for connection in connections:
        connection.request("POST", server.model + ":predict", body)
    server.http.get("/health")  # by its answer, those before it have been accepted
    server.process.send_signal(signal.SIGTERM)

    answers = [connection.getresponse() for connection in connections]
    assert {answer.status for answer in answers} == {200, 503}
    for answer in answers:
        if answer.status == 200:
            assert len(json.load(answer)["predictions"]) == 150
        else:
            assert answer.headers["retry-after"] and "queue" in json.load(answer)["error"]
    server.process.wait(120)
    assert "Traceback" not in server.log


def test_too_many_connections_are_refused_until_some_close(serve):
    server = serve("zh-en-tiny", "--max-queue", 1)
    with ExitStack() as idle:
        for _ in range(SPARE_CONNECTIONS + 1):
            idle.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        server.wait_until(lambda: server.http.get("/health").status_code == 503)
    server.wait_until(lambda: server.http.get("/health").status_code == 200)


def test_a_client_may_leave_in_the_middle(server):
    left = 'tfs2s_requests_total{code="499",route="predict"}'
    before = server.metric(left)
    with socket.create_connection(("127.0.0.1", server.port)) as client:
        head = f"POST {server.model}:predict HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n"
        client.sendall(head.encode() + b"\r\n{")
    server.wait_until(lambda: server.metric(left) > before)
    assert "failed" not in server.log


def test_waiting_requests_are_merged_limited_and_dropped_if_cancelled():
    queue = WorkQueue(1, Limits(max_body_bytes=10, max_queue=3))
    started, go_on, batches = threading.Event(), threading.Event(), []

    def run(rows):
        started.set()
        go_on.wait(120)
        batches.append([text for (text,) in rows])
        return [{"target": text.upper()} for (text,) in rows]

    queue.submit(run, [(b"first",)])
    started.wait(120)
    try:
        with pytest.raises(Refusal):
            queue.submit(run, [(b"x" * 41,)])
        a, gone, b = (queue.submit(run, [(text,)]) for text in (b"a", b"gone", b"b"))
        with pytest.raises(Refusal):
            queue.submit(run, [(b"c",)])
        gone.cancel()
        c = queue.submit(run, [(b"c",)])
    finally:
        go_on.set()
    assert [each.result(120)[0]["target"] for each in (a, b, c)] == [b"A", b"B", b"C"]
    assert batches == [[b"first"], [b"a", b"b", b"c"]]
