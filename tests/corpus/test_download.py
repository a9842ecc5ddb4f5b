import gzip
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tfs2s.corpus import read_pairs
from tfs2s.errors import InputError

BODY = gzip.compress(b"one,un\n")


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        self.send_response(404 if "absent" in self.path else 200)
        self.send_header("Content-Type", "text/html" if "page" in self.path else "application/gzip")
        self.send_header("Content-Length", str(len(BODY) + ("short" in self.path)))
        self.end_headers()
        self.wfile.write(BODY)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_each_url_is_fetched_once(server):
    for path in ("/a.csv.gz?v=1", "/a.csv.gz?v=2", "/a.csv.gz?v=1"):
        assert list(read_pairs(server.url + path)) == [("one", "un")]
    assert server.requests == ["/a.csv.gz?v=1", "/a.csv.gz?v=2"]


@pytest.mark.parametrize(
    ("name", "cause"), [("absent", "Not Found"), ("page", "web page"), ("short", "before the end")]
)
def test_a_failed_download_is_explained_and_not_kept(server, tmp_path, name, cause):
    with pytest.raises(InputError, match=f"could not be downloaded: .*{cause}"):
        list(read_pairs(f"{server.url}/{name}.csv.gz"))
    assert not any(path.is_file() for path in tmp_path.rglob("*"))
