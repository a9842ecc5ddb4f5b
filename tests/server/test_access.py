import pytest


@pytest.mark.parametrize(
    ("headers", "code"),
    [
        ({"host": "localhost:8501"}, 200),
        ({"host": "[::1]:8501"}, 200),
        ({"host": "localhost:8501", "origin": "http://localhost:8501"}, 200),
        ({"host": "rebound.example", "origin": "http://rebound.example"}, 403),
        ({"host": "127.0.0.1.example"}, 403),
        ({"host": "["}, 403),
        ({"origin": "https://other.example"}, 403),
        ({"host": "localhost:8501", "origin": "http://localhost:3000"}, 403),
        ({"origin": "null"}, 403),
    ],
)
def test_other_sites_are_kept_out(server, headers, code):
    answer = server.http.post(server.model + ":predict", json={"inputs": ["好"]}, headers=headers)
    assert answer.status_code == code
    assert "access-control-allow-origin" not in answer.headers


def test_a_proxy_and_a_site_can_be_let_in(serve):
    site = "https://app.example"
    server = serve("zh-en", "--allow-host", "Proxy.example", "--allow-origin", site + "/")
    assert server.http.get("/health", headers={"host": "proxy.example:443"}).status_code == 200
    assert server.http.get("/health", headers={"host": "other.example"}).status_code == 403
    asking = {"access-control-request-method": "POST", "origin": site}
    assert server.http.options(server.model + ":predict", headers=asking).status_code == 200
    answer = server.http.get("/health", headers={"origin": site})
    assert answer.status_code == 200 and answer.headers["access-control-allow-origin"] == site
