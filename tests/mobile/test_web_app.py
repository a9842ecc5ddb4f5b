"""The built app in Chromium at a phone's size. Its server is gone after the first load."""

import json
import re
import shutil
import subprocess

import pytest

pytest.importorskip("playwright")
from playwright.sync_api import expect

from benchmarks import web_app

pytestmark = pytest.mark.skipif(bool(web_app.missing_tool()), reason=str(web_app.missing_tool()))
expect.set_options(timeout=30_000)
HAN = re.compile("[一-鿿]")


@pytest.fixture(scope="module")
def browser():
    with web_app.chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def offline_page(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    web_app.build(folder / "under-a-path")
    page = browser.new_page(**web_app.PHONE, permissions=["clipboard-read", "clipboard-write"])
    with web_app.serving(folder) as url:
        page.goto(f"{url}under-a-path/")
        expect(page.locator("#state")).to_have_text("Works offline")
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.context.set_offline(True)
    page.reload()
    return page


@pytest.fixture
def page(offline_page):
    choose(offline_page, "en-zh")
    translate(offline_page, "")
    yield offline_page
    assert offline_page.page_errors() == []


def translation(page) -> str:
    expect(page.locator("#result")).to_have_attribute("aria-busy", "false")
    return page.locator("#target").text_content()


def translate(page, text: str) -> str:
    page.fill("#source", text)
    return translation(page)


def choose(page, name: str) -> None:
    page.get_by_role("button", name="Models").click()
    page.locator(".model", has_text=name).click()


def open_file(page, name: str, content: bytes) -> None:
    page.set_input_files("#own-model", {"name": name, "mimeType": "", "buffer": content})


def test_splitting_and_statuses():
    subprocess.run(["node", "--test"], cwd=web_app.WEB, check=True)


@pytest.mark.parametrize("name", ["en-zh", "zh-en"])
def test_gives_the_expected_translations(page, name, check_translations):
    check_translations(name, lambda sentences: web_app.run_sentences(page, name, sentences))


def test_translates_paragraphs_as_one_types_and_swaps(page):
    morning, thanks = translate(page, "Good morning."), translate(page, "Thank you!")
    assert HAN.search(morning) and morning != thanks
    page.get_by_role("button", name="Clear").click()
    page.locator("#source").press_sequentially("Good morning. Thank you!\n\n- 3.14")
    chinese = translation(page)
    assert chinese == f"{morning}{thanks}\n\n- 3.14"

    page.get_by_role("button", name="Copy").click()
    assert page.evaluate("navigator.clipboard.readText()") == chinese
    page.get_by_role("button", name="Swap languages").click()
    expect(page.locator("#from")).to_have_text("Chinese")
    expect(page.locator("#source")).to_have_value(chinese)
    assert re.fullmatch(r"Good morning\W Thank[ -~]+\n\n- 3\.14", translation(page))


def test_a_sentence_beyond_the_limit_reaches_the_model_in_clauses(page):
    sentence = "I like to drink tea after lunch, " * 20 + "and I love my dog."
    segments = page.evaluate(
        """async (text) => {
          const { models, translator } = await import("./app.js");
          return translator.translate(models.find(({ name }) => name === "en-zh").url, text);
        }""",
        sentence,
    )
    clauses = [segment for segment in segments if segment["source"]]
    assert len(clauses) > 1 and " ".join(clause["source"] for clause in clauses) == sentence
    assert all(clause["source"][-1] in ",." and HAN.search(clause["text"]) for clause in clauses)
    assert translate(page, sentence) == "".join(segment["text"] for segment in segments)


def test_new_text_takes_over_from_a_long_one(page):
    short = translate(page, "Good morning.")
    page.fill("#source", " ".join(f"I have {number} books." for number in range(20_000)))
    expect(page.locator("#target")).to_contain_text("书")
    assert translate(page, "Good morning.") == short


def test_text_stays_text_and_fits_the_screen(page):
    link = "https://example.com/<img/src=x/onerror=alert(1)>" + "a" * 300
    assert link in translate(page, f"Please read {link} today.")
    assert page.locator("#result img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_warns_of_a_doubtful_sentence(page, mobile):
    nonsense = "Obstreperous quarks notwithstanding the fiduciary isthmus perambulates thereof."
    translate(page, f"Good morning. {nonsense}")
    notes = json.loads((mobile / "rules.json").read_text(encoding="utf-8"))["notes"]
    expect(page.locator("#target mark")).to_have_count(1)
    expect(page.locator("#notes li")).to_have_text([nonsense + notes["doubtful"]])


def test_opens_keeps_and_removes_an_own_model(page, shipped):
    open_file(page, "<i>我的.tflite", shipped("zh-en").read_bytes())
    expect(page.locator("#target-label")).to_have_text("<i>我的.tflite")
    page.reload()
    expect(page.locator("#target-label")).to_have_text("<i>我的.tflite")
    assert "morning" in translate(page, "早上好。")
    page.get_by_role("button", name="Models").click()
    page.get_by_role("button", name="Remove").click()
    expect(page.locator(".model")).to_have_count(2)
    assert page.evaluate("caches.open('own models').then((cache) => cache.keys())") == []


def test_refuses_bad_files_and_goes_on(page, shipped):
    good = shipped("zh-en").read_bytes()
    flipped = bytearray(good)
    flipped[len(good) // 2] ^= 1
    for content, message in [
        (b"", "not a .tflite"),
        (good[:100], "cut short"),
        (bytes(flipped), "checksum"),
        (good.replace(b"tfs2s", b"other"), "not exported by tfs2s"),
    ]:
        open_file(page, "bad.tflite", content)
        expect(page.get_by_role("alert")).to_contain_text(message)
    assert HAN.search(translate(page, "Good morning."))


def test_is_installable_with_a_model_of_ones_choice(browser, shipped, tmp_path):
    web_app.build(tmp_path / "site", shipped("zh-en").parent)
    # Chromium installs nothing from a private window, which is what new_page opens.
    program = shutil.which("chromium")
    launch = browser.browser_type.launch_persistent_context
    with (
        web_app.serving(tmp_path / "site") as url,
        launch(tmp_path / "profile", executable_path=program) as profile,
    ):
        page = profile.new_page()
        page.goto(url)
        expect(page.locator("#from")).to_have_text("Chinese")
        expect(page.locator("#swap")).to_be_disabled()
        expect(page.locator("#state")).to_have_text("Works offline")
        errors = profile.new_cdp_session(page).send("Page.getInstallabilityErrors")
        assert errors == {"installabilityErrors": []}
