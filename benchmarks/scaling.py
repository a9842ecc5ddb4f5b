"""Whole files, the exported site and a teacher's lessons, at a usual size and at ten times that.

The text is Multi30k's English, to which nothing here was tuned. Each figure is the time for one
sentence, so a row that stays level grows no faster than its job.
"""

import html
import itertools
import json
from collections.abc import Callable
from pathlib import Path

import web_app
from corpora import captions
from echo import Echo
from timing import header, row, seconds

import tfs2s
from tfs2s.document import DocumentTranslator
from tfs2s.document.files.translation import translate_file
from tfs2s.teaching.lessons import make_lessons

MODEL = "en-zh"
FILE_SIZES, PAGE_SIZES, LESSON_SIZES = (10, 2_000, 20_000), (5, 50, 500), (50, 500, 5_000)


def _cue(number: int, text: str, mark: str) -> str:
    time = f"{number // 3600:02}:{number // 60 % 60:02}:{number % 60:02}{mark}"
    return f"{number + 1}\n{time}000 --> {time}900\n{text}\n\n"


# What goes before the entries, an entry from its number and text, and what follows them.
FORMATS: dict[str, tuple[str, Callable[[int, str], str], str]] = {
    "txt": ("", lambda _, text: f"{text}\n\n", ""),
    "md": ("", lambda n, text: f"- {text} [More](p{n}.md)\n", ""),
    "html": ("<ul>", lambda n, text: f"<li>{html.escape(text)} <a href={n}>More</a>\n", "</ul>"),
    "srt": ("", lambda n, text: _cue(n, text, ","), ""),
    "vtt": ("WEBVTT\n\n", lambda n, text: _cue(n, text, "."), ""),
    "po": ("", lambda n, text: f'msgctxt "{n}"\nmsgid {json.dumps(text)}\nmsgstr ""\n\n', ""),
    "json": ("{", lambda n, text: f'"k{n}": {json.dumps(text)},\n', '"end": "End"}'),
    "xml": (
        "<resources>",
        lambda n, text: f'<string name="k{n}">{html.escape(text, False)}</string>\n',
        "</resources>",
    ),
}


def _row(name: str, sizes: tuple[int, ...], taken: Callable[[int], float]) -> None:
    row(name, *(f"{1e3 * taken(size) / size:.2f}" for size in sizes))


def files(corpora: Path, scratch: Path) -> None:
    texts, model = captions(corpora, max(FILE_SIZES)), tfs2s.load(MODEL)
    echo, options = DocumentTranslator(Echo(), model.description, None, {}), model.options()

    def without_search(suffix: str, size: int) -> float:
        (start, entry, end), path = FORMATS[suffix], scratch / f"in.{suffix}"
        path.write_text(start + "".join(map(entry, range(size), texts, strict=False)) + end)
        out = path.with_stem("out")
        return seconds(translate_file, path, out, lambda some: echo.translate(some, options), "zh")

    header("A file without the search, ms a segment", *(f"{size:,}" for size in FILE_SIZES))
    for suffix in FORMATS:
        without_search(suffix, 1)  # imports its parser
        _row(suffix, FILE_SIZES, lambda size, suffix=suffix: without_search(suffix, size))


def site(corpora: Path, scratch: Path) -> None:
    texts = iter(captions(corpora, 1 + sum(PAGE_SIZES)))
    exporting = seconds(web_app.build, scratch / "site", MODEL)
    with web_app.chromium() as browser, web_app.serving(scratch / "site") as url:
        page = browser.new_page(**web_app.PHONE)
        page.set_default_timeout(300_000)
        page.goto(url)

        def paste(size: int) -> None:
            page.fill("#source", "")
            page.locator("#target:empty").wait_for(state="attached")
            page.fill("#source", "\n".join(itertools.islice(texts, size)))
            page.locator("#target:not(:empty)").wait_for()
            web_app.settle(page)

        paste(1)
        header("The site in Chromium, ms a sentence", *map(str, PAGE_SIZES))
        _row(f"Exported in {exporting:.1f} s", PAGE_SIZES, lambda size: seconds(paste, size))


def lessons(corpora: Path, scratch: Path) -> None:
    texts = captions(corpora, max(LESSON_SIZES))

    def teach(teacher: str, prompt: str, size: int) -> float:
        out = scratch / f"{Path(teacher).name}-{size}"
        (text := out.with_suffix(".txt")).write_text("\n".join(texts[:size]))
        settings = {"training.teacher": teacher, "training.teacher_prompt": prompt}
        config = tfs2s.Config.load(settings=settings | {"data.text": [{"paths": [str(text)]}]})
        return make_lessons(config, None, None, out, lambda _: None, True).seconds

    header("A teacher's translations, ms a sentence", *(f"{size:,}" for size in LESSON_SIZES))
    for teacher, prompt in ((MODEL, ""), ("google-t5/t5-small", "translate English to German: ")):
        _row(teacher, LESSON_SIZES, lambda size, t=teacher, p=prompt: teach(t, p, size))
