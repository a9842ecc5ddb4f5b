"""The built app in Chromium at a phone's size. Its server is gone after the first load."""

import io
import os
import re
import shutil
import subprocess
import threading
import time
from pathlib import Path

import pytest

pytest.importorskip("playwright")
from PIL import Image, ImageChops
from playwright.sync_api import expect

import tfs2s
from benchmarks import web_app
from tfs2s.document.rules import RULES

pytestmark = pytest.mark.skipif(bool(web_app.missing_tool()), reason=str(web_app.missing_tool()))
expect.set_options(timeout=30_000)
HAN = re.compile("[一-鿿]")
_REACHES = """async (state) => {
  while (![state, "redundant"].includes(serviceWorker.state)) {
    await new Promise((resume) => serviceWorker.addEventListener("statechange", resume));
  }
}"""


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
    page.get_by_role("button", name="Models").click()
    with page.expect_file_chooser() as chooser:
        page.get_by_text("Open your own .tflite").click()
    chooser.value.set_files({"name": name, "mimeType": "", "buffer": content})


def swap(page) -> None:
    page.get_by_role("button", name="Swap languages").click()


def clipboard(page) -> str:
    return page.evaluate("navigator.clipboard.readText()")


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
    assert clipboard(page) == chinese
    swap(page)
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
    clauses = [segment for segment in segments if not segment["isLayout"]]
    assert len(clauses) > 1 and " ".join(clause["source"] for clause in clauses) == sentence
    assert all(HAN.search(clause["text"]) for clause in clauses)
    assert translate(page, sentence) == "".join(segment["text"] for segment in segments)


def test_what_was_typed_outlasts_swap_clear_and_reload(page):
    source, typed = page.locator("#source"), "good morning, my friends"
    chinese = translate(page, typed)
    swap(page)
    page.reload()
    expect(source).to_have_value(chinese)
    translation(page)
    swap(page)
    expect(source).to_have_value(typed)
    expect(page.locator("#from")).to_have_text("English")

    translation(page)
    swap(page)
    translate(page, "谢谢。")
    page.get_by_role("button", name=f"Restore {typed}").click()
    expect(source).to_have_value(typed)
    page.get_by_role("button", name="Clear").click()
    page.get_by_role("button", name=f"Restore {typed}").click()
    assert translation(page) == chinese


def test_part_of_a_long_text_cannot_be_copied_and_new_text_takes_over(page):
    short = translate(page, "Good morning.")
    page.fill("#source", " ".join(f"I have {number} books." for number in range(10_000)))
    expect(page.get_by_role("button", name=re.compile(r"Translating… \d+%"))).to_be_disabled()
    expect(page.locator("#target")).to_contain_text("书")
    assert translate(page, "Good morning.") == short
    page.get_by_role("button", name="Copy").click()
    assert clipboard(page) == short


def test_sideways_the_result_is_on_screen_and_clear_of_the_notch(page):
    session, notch = page.context.new_cdp_session(page), 47
    session.send("Emulation.setSafeAreaInsetsOverride", {"insets": {"left": notch, "right": notch}})
    page.set_viewport_size({"width": 667, "height": 320})
    try:
        translate(page, "Where is the train station?")
        expect(page.locator("#target")).to_be_in_viewport(ratio=1)
        for part in ("header", "nav", "#entry", "#result"):
            box = page.locator(part).bounding_box()
            assert notch <= box["x"] <= 667 - notch - box["width"]
    finally:
        session.send("Emulation.setSafeAreaInsetsOverride", {"insets": {}})
        page.set_viewport_size(web_app.PHONE["viewport"])


@pytest.mark.parametrize("size", [(390, 720), (1280, 720)], ids=["phone", "laptop"])
def test_the_result_and_its_warning_can_be_read_in_light_and_dark(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    try:
        translate(page, "Good morning. 早上好。")
        backgrounds = []
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            for part in ("#source", "#target", "#notes"):
                expect(page.locator(part)).to_be_in_viewport(ratio=1)
                picture = Image.open(io.BytesIO(page.locator(part).screenshot())).convert("L")
                darkest, lightest = picture.getextrema()
                assert lightest - darkest > 150, (scheme, part)
            backgrounds.append(page.evaluate("getComputedStyle(document.body).backgroundColor"))
        assert backgrounds[0] != backgrounds[1]
    finally:
        page.set_viewport_size(web_app.PHONE["viewport"])


def test_focus_shows_on_every_control(page):
    translate(page, "Good morning.")
    page.get_by_role("button", name="Models").focus()
    seen = []
    while "copy" not in seen:
        page.keyboard.press("Tab")
        seen.append(page.evaluate("document.activeElement.id"))
        box = page.locator("#entry" if seen[-1] == "source" else ":focus").bounding_box()
        left_edge = {"x": box["x"] - 6, "y": box["y"], "width": 7, "height": box["height"]}
        focused = Image.open(io.BytesIO(page.screenshot(clip=left_edge)))
        page.evaluate("document.activeElement.blur()")
        blurred = Image.open(io.BytesIO(page.screenshot(clip=left_edge)))
        assert ImageChops.difference(focused, blurred).convert("L").getextrema()[1] > 100, seen
        page.focus(f"#{seen[-1]}")
    assert {"swap", "clear", "source"} <= set(seen)


def test_says_what_each_model_is_and_done_closes_the_list(page):
    description = tfs2s.load("en-zh").description
    expect(page.locator("footer")).to_contain_text(description.notes or "Have a person check")
    page.get_by_role("button", name="Models").click()
    for control in (page.locator("#open"), *page.locator(".model").all()):
        expect(control).to_be_in_viewport(ratio=1)
    shown = page.locator("#model-list li", has_text="English → Chinese")
    shown.get_by_text("Limits and credit").click()
    for text in (description.credit, description.notes, str(description.familiar_source_bytes)):
        expect(shown.get_by_text(text)).to_be_visible()
    page.get_by_role("button", name="Done").click()
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_text_stays_text_and_fits_the_screen(page):
    link, markup = "https://example.com/" + "a" * 300, '<img src="x" onerror="alert(1)">'
    shown = translate(page, f"Please read {link} today. Look at {markup} now.")
    assert link in shown and markup in shown
    assert page.locator("#result img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_warns_of_a_doubtful_sentence(page):
    nonsense = "Obstreperous quarks notwithstanding the fiduciary isthmus perambulates thereof."
    translate(page, f"Good morning. {nonsense}")
    either = "|".join(re.escape(RULES["notes"][flag]) for flag in ("doubtful", "omitted"))
    expect(page.locator("#target mark")).to_have_count(1)
    expect(page.locator("#notes li")).to_have_text([re.compile(f"^{nonsense}({either})$")])


def test_text_in_the_other_language_is_warned_of_and_can_be_turned_round(page):
    translate(page, "早上好。")
    expect(page.locator("#notes")).to_contain_text("not in the model's source language")
    page.get_by_role("button", name="Translate from Chinese").click()
    expect(page.locator("#source")).to_have_value("早上好。")
    assert "morning" in translation(page)


def test_opens_keeps_and_removes_own_models_of_one_name(page, shipped):
    names = ["<i>我的.tflite", "<i>我的.tflite (2)"]
    for name, model in zip(names, ("zh-en-tiny", "en-zh"), strict=True):
        open_file(page, names[0], shipped(model).read_bytes())
        expect(page.locator("#target-label")).to_have_text(name)
    page.reload()
    expect(page.locator("#target-label")).to_have_text(names[1])
    assert HAN.search(translate(page, "Good morning."))
    choose(page, f"{names[0]} ·")
    assert "morning" in translate(page, "早上好。")
    for name in names:
        page.get_by_role("button", name="Models").click()
        page.get_by_role("button", name=f"Remove {name}", exact=True).click()
        expect(page.get_by_role("dialog")).to_be_hidden()
    expect(page.locator(".model")).to_have_count(2)
    assert page.evaluate("caches.open('own models').then((cache) => cache.keys())") == []


def test_ones_own_file_brings_its_glossary(page, tmp_path):
    book = {"Help! Call a doctor.": "<b>救命</b>!快叫医生", "Zork": "佐克"}
    path = tfs2s.export_tflite("en-zh", tmp_path / "book.tflite", glossary=book)
    open_file(page, path.name, path.read_bytes())
    expect(page.locator("#target-label")).to_have_text(path.name)
    shown = translate(page, "I like Zork. help! call a doctor")
    assert "佐克" in shown and shown.endswith("<b>救命</b>!快叫医生")
    expect(page.locator("#target b, #target mark")).to_have_count(0)
    page.get_by_role("button", name="Models").click()
    expect(page.locator(".model", has_text=path.name)).to_contain_text("in its glossary: 2")
    page.get_by_role("button", name=f"Remove {path.name}").click()
    expect(page.locator(".model")).to_have_count(2)


def test_a_phrasebook_works_both_ways(browser, tmp_path):
    book = {"I am allergic to nuts.": "本人对坚果过敏！"}
    tfs2s.export_app(["en-zh", "zh-en-tiny"], tmp_path, glossary=book)
    with web_app.serving(tmp_path) as url, browser.new_page(**web_app.PHONE) as page:
        page.goto(url)
        assert translate(page, "i am allergic to nuts") == "本人对坚果过敏！"
        swap(page)
        expect(page.locator("#target")).to_have_text("I am allergic to nuts.")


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
    title = '<b>Ann\'s & "Bo" $x'
    web_app.build(tmp_path / "site", shipped("zh-en-tiny").parent, title=title)
    # Chromium installs nothing from a private window, which is what new_page opens.
    program = shutil.which("chromium")
    launch = browser.browser_type.launch_persistent_context
    with (
        web_app.serving(tmp_path / "site") as url,
        launch(tmp_path / "profile", executable_path=program) as profile,
    ):
        page = profile.new_page()
        page.goto((tmp_path / "site/index.html").as_uri())
        expect(page.get_by_text("python3 -m http.server")).to_be_visible()
        expect(page.locator("#source")).to_be_hidden()

        page.goto(url)
        expect(page).to_have_title(title)
        expect(page.get_by_role("heading", level=1)).to_have_text(title)
        expect(page.get_by_text("python3 -m http.server")).to_be_hidden()
        expect(page.locator("#from")).to_have_text("Chinese")
        expect(page.locator("#swap")).to_be_disabled()
        expect(page.locator("#state")).to_have_text("Works offline")
        errors = profile.new_cdp_session(page).send("Page.getInstallabilityErrors")
        assert errors == {"installabilityErrors": []}


@pytest.mark.parametrize("takes_ranges", [True, False])
def test_downloads_show_progress_recover_and_come_in_order(browser, tmp_path, takes_ranges):
    asked, drop, go_on = [], threading.Event(), threading.Event()

    class Dropping(web_app.QuietHandler):
        """Drops each large file at its first megabyte, and holds the rest until `go_on`."""

        def do_GET(self):
            if not self.path.endswith((".tflite", ".wasm")):
                return super().do_GET()
            content = Path(self.translate_path(self.path)).read_bytes()
            is_first = all(path != self.path for path, _ in asked)
            asked.append((self.path, wanted := self.headers["range"]))
            start = int(wanted[6:-1]) if wanted and takes_ranges else 0
            if not is_first and not go_on.is_set():
                return self.send_error(503)
            self.send_response(206 if start else 200)
            self.send_header("Content-Length", str(len(content) - start))
            if start:
                self.send_header(
                    "Content-Range", f"bytes {start}-{len(content) - 1}/{len(content)}"
                )
            self.end_headers()
            self.wfile.write(content[:1_000_000] if is_first else content[start:])
            drop.wait(60)

    web_app.build(tmp_path, "zh-en-tiny", "en-zh")
    with web_app.serving(tmp_path, Dropping) as url, browser.new_page(**web_app.PHONE) as page:
        page.goto(url)
        page.fill("#source", "早上好。")
        expect(page.get_by_text("Downloading the translator: 2.0 of")).to_be_visible()
        drop.set()
        expect(page.get_by_text("The connection is lost")).to_be_visible()
        assert not any("en-zh" in path for path, _ in asked)
        go_on.set()
        assert "morning" in translation(page)
        expect(page.locator("#state")).to_have_text("Works offline")
        expect(page.get_by_role("progressbar")).to_be_hidden()
    assert any(wanted for _, wanted in asked)


def test_a_new_build_takes_over_whole_and_works_offline(browser, tmp_path):
    web_app.build(tmp_path, "zh-en-tiny")
    with browser.new_context(**web_app.PHONE) as context:
        with web_app.serving(tmp_path) as url:
            page = context.new_page()
            page.goto(url)
            expect(page.locator("#state")).to_have_text("Works offline")
            web_app.build(tmp_path, "en-zh", title="Second")
            os.utime(tmp_path / "service-worker.js", (time.time() + 5,) * 2)
            with context.expect_event("serviceworker") as started:
                page.reload()
                page.evaluate("navigator.serviceWorker.ready.then((each) => each.update())")
            started.value.evaluate(_REACHES, "installed")
            assert "morning" in translate(page, "早上好。")
        page.close()
        started.value.evaluate(_REACHES, "activated")
        page = context.new_page()
        page.goto(url)
        expect(page).to_have_title("Second")
        assert HAN.search(translate(page, "Good morning."))
