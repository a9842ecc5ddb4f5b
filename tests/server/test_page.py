import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on PATH")
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def page(browser, server):
    with browser.new_context(viewport={"width": 390, "height": 800}) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(server.url)
        yield page
        assert not faults


def test_typing_shows_the_translation_alternatives_and_attention(page, server):
    text = "我今天下午想和我的朋友一起去图书馆看书。谢谢你。"
    (expected,) = server.post(":explain", inputs=[text]).json()["explanations"]
    page.get_by_label("Chinese").fill(text)
    expect(page.locator("#target")).to_have_text(expected["text"])
    expect(page.locator("details")).to_have_count(2)

    card, sentence = page.locator("details").first, expected["sentences"][0]
    expect(card.locator("li")).to_contain_text([each["text"] for each in sentence["alternatives"]])
    weights = [weight for row in sentence["alignment"]["weights"] for weight in row]
    cells = card.locator("td")
    expect(cells).to_have_count(len(weights))
    strong, weak = (cells.nth(weights.index(pick(weights))) for pick in (max, min))
    colour = "cell => getComputedStyle(cell).backgroundColor"
    assert strong.evaluate(colour) != weak.evaluate(colour)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_markup_stays_text(page):
    markup = '<img src="x" onerror="document.title = 1">'
    page.locator("#source").fill(f"你好 {markup} <b>朋友</b>")
    expect(page.locator("summary").first).to_contain_text(markup)
    expect(page.locator("#target")).to_contain_text(markup)
    expect(page.locator("img, b")).to_have_count(0)


def test_a_refusal_is_shown_and_then_cleared(page):
    page.locator("#source").fill("好" * 6000)
    expect(page.get_by_role("alert")).to_contain_text("over the limit")
    page.locator("#source").fill("42")
    expect(page.locator("#target")).to_have_text("42")
    expect(page.locator("#error")).to_be_empty()
