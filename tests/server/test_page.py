import json
import os
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from tfs2s.document import Flag, Sentence, Translation
from tfs2s.storage.folder import locate

CHROMIUM = shutil.which("chromium")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on PATH")
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def page(browser, server):
    permissions = ["clipboard-read", "clipboard-write"]
    size = {"width": 390, "height": 600}
    with browser.new_context(viewport=size, permissions=permissions) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(server.url)
        yield page
        assert not faults


def test_typing_shows_the_translation_alternatives_and_attention(page, server):
    text = "我今天下午想和我的朋友一起去图书馆看书。谢谢你。"
    (expected,) = server.post(":explain", inputs=[text]).json()["explanations"]
    page.get_by_role("textbox", name="Chinese").fill(text)
    expect(page.locator("#target")).to_have_text(expected["text"])
    expect(page.locator("details")).to_have_count(2)

    card, sentence = page.locator("details").first, expected["sentences"][0]
    expect(card.locator("li")).to_contain_text([each["text"] for each in sentence["alternatives"]])
    weights = [weight for row in sentence["words"]["weights"] for weight in row]
    cells = card.locator("td")
    expect(cells).to_have_count(len(weights))
    expect(card.locator("th[scope=row] > bdi")).to_have_text(sentence["words"]["target"])
    expect(card).not_to_contain_text("</s>")
    expect(card.locator("figcaption")).to_contain_text("attention")
    strong, weak = (cells.nth(weights.index(pick(weights))) for pick in (max, min))
    colour = "cell => getComputedStyle(cell).backgroundColor"
    assert strong.evaluate(colour) != weak.evaluate(colour)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize("size", [(390, 480), (1280, 720)], ids=["phone", "laptop"])
def test_long_notes_leave_the_translation_on_screen(page, server, size):
    described = server.http.get("/health").json() | {"notes": "Not for law. " * 60}
    page.route("**/health", lambda route: route.fulfill(json=described))
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.reload()
    expect(page.locator("#notes")).to_contain_text("Not for law.")
    expect(page.locator("#target")).to_be_in_viewport(ratio=0.5)


def test_markup_stays_text(page):
    markup = '<img src="x" onerror="document.title = 1">'
    page.locator("#source").fill(f"你好 {markup} <b>朋友</b>")
    expect(page.locator("summary").first).to_contain_text(markup)
    expect(page.locator("#target")).to_contain_text(markup)
    expect(page.locator("img, b")).to_have_count(0)


def test_a_refusal_is_in_view_and_takes_the_old_translation_away(page):
    page.locator("#source").fill("42")
    expect(page.locator("#target")).to_have_text("42")
    page.locator("#source").fill(("好" * 200 + "\n") * 30)
    expect(page.get_by_role("alert")).to_contain_text("too long")
    expect(page.locator("#target")).to_be_empty()
    page.locator("footer").scroll_into_view_if_needed()
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    page.locator("#source").fill("43")
    expect(page.locator("#target")).to_have_text("43")
    expect(page.locator("#error")).to_be_empty()


def test_an_old_translation_does_not_stay_under_new_text(page):
    page.locator("#source").fill("42")
    expect(page.locator("#target")).to_have_text("42")
    page.route("**/*:explain", lambda route: None)  # the answer never comes
    page.locator("#source").fill("43")
    expect(page.locator("#target")).to_be_empty()
    expect(page.locator("details")).to_have_count(0)


@pytest.mark.parametrize("kind", ["curl", "Python"])
def test_the_requests_on_show_run_as_they_are(page, server, tmp_path, kind):
    if not shutil.which("curl") and kind == "curl":
        pytest.skip("there is no curl on PATH")
    text = """你好 'a' "b" \\n $(touch made) `touch made` !! 😀\n谢谢。"""
    page.locator("#source").fill(text)
    expect(page.locator(f"#{kind.lower()}")).to_contain_text("谢谢")
    page.get_by_role("button", name=f"Copy the {kind} request").click()
    code = page.evaluate("navigator.clipboard.readText()")
    command = ["sh" if kind == "curl" else sys.executable, "-c", code]
    direct = os.environ | {"no_proxy": "127.0.0.1", "PYTHONUTF8": "1"}
    printed = subprocess.check_output(command, cwd=tmp_path, env=direct).decode()
    (expected,) = server.predict(text)
    if kind == "curl":
        assert json.loads(printed) == {"predictions": [expected]}
    else:
        assert printed == expected["target"] + "\n"
    assert not any(tmp_path.iterdir())


def test_every_flag_is_explained_and_every_fault_is_warned_of(page):
    assert set(page.locator("#flags dt").all_text_contents()) >= set(Flag)
    answer = Translation("a", [Sentence("a", "b", 0.0, (flag,)) for flag in Flag]).to_dict()
    page.route("**/*:explain", lambda route: route.fulfill(json={"explanations": [answer]}))
    page.locator("#source").fill("a")
    expect(page.locator("details")).to_have_count(len(Flag))
    for flag, card in zip(Flag, page.locator("details").all(), strict=True):
        expect(card.locator(".warning")).to_have_count(int(flag not in (Flag.COPIED, Flag.SPLIT)))


def test_the_page_follows_the_server_as_it_changes_stops_and_returns(page, serve, tmp_path):
    shutil.copytree(locate("zh-en-tiny"), tmp_path / "1")
    server = serve(tmp_path)
    page.goto(server.url)
    page.get_by_role("textbox", name="Chinese").fill("Thank you.")
    shutil.copytree(locate("en-zh"), tmp_path / "2")
    expect(page.get_by_text("Now serving version 2")).to_be_visible()
    expect(page.locator("#source-language")).to_have_text("English")
    expect(page.locator("#target")).to_contain_text("谢")

    server.process.kill()
    server.process.wait()
    page.locator("#source").fill("42")
    expect(page.get_by_role("alert")).to_contain_text("The server is not answering")
    expect(page.locator("#target")).to_be_empty()
    serve("zh-en-tiny", "--port", server.port)
    expect(page.locator("#target")).to_have_text("42")
    expect(page.locator("#error")).to_be_empty()
