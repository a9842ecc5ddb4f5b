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
        if self.path == "/moved":
            self.send_response(302)
            self.send_header("Location", "/store/a.csv.gz?signature=1")
            return self.end_headers()
        self.send_response(404 if "absent" in self.path else 200)
        self.send_header("Content-Type", "text/html" if "page" in self.path else "application/gzip")
        self.send_header("Content-Length", str(len(BODY) + ("short" in self.path)))
        if self.path == "/named":
            self.send_header("Content-Disposition", "attachment; filename*=UTF-8''../%C3%A9.csv.gz")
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
    ("path", "asked"),
    [
        ("/get.php?f=moses/a.csv.gz", "/get.php?f=moses/a.csv.gz"),
        ("/moved", "/store/a.csv.gz?signature=1"),
        ("/named", "/named"),
        ("/my été.csv.gz?q=a b#top", "/my%20%C3%A9t%C3%A9.csv.gz?q=a%20b"),
        ("/my%20file.csv.gz", "/my%20file.csv.gz"),
    ],
)
def test_the_name_is_found_wherever_the_link_has_it(server, tmp_path, path, asked):
    assert list(read_pairs(server.url + path)) == [("one", "un")]
    assert server.requests[-1] == asked
    assert len(list(tmp_path.glob("tfs2s/corpora/*/*.csv.gz"))) == 1


@pytest.mark.parametrize(
    ("name", "cause"), [("absent", "Not Found"), ("page", "web page"), ("short", "before the end")]
)
def test_a_failed_download_is_explained_and_not_kept(server, tmp_path, name, cause):
    with pytest.raises(InputError, match=f"could not be downloaded: .*{cause}"):
        list(read_pairs(f"{server.url}/{name}.csv.gz"))
    assert not any(path.is_file() for path in tmp_path.rglob("*"))
