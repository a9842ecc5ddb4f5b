"""Every example of the how-to pages runs, in order, beside the files that it names.

What takes minutes is cut short: a run stops once its corpus is ready, `fit` takes one step, and
a stored toy model stands in for a conversion. The walk-through and the notebooks do those in full.
"""

import contextlib
import io
import json
import shutil
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import openpyxl
import pytest

import tfs2s
from tests.models import FORMAT_1, ROOT, command, write_pairs
from tfs2s.cli.main import main
from tfs2s.export import model_folder
from tfs2s.export.tflite import export
from tfs2s.teaching import lessons
from tfs2s.teaching.teacher import Facts, Output
from tfs2s.training import both_ways
from tfs2s.training import run as training

# The last two hold the commands of long measurements, on corpora that are not in the repository.
NOT_HOW_TO = ("api", "architecture", "walkthrough", "words", "quality", "speed")
PAGES = [
    f"docs/{page.name}" for page in sorted(ROOT.glob("docs/*.md")) if page.stem not in NOT_HOW_TO
]
PAIRS = tfs2s.toy.pairs(120, most_clauses=1)
CHINESE = [
    ("I like reading books.", "我喜欢看书。"),
    ("Where is the station?", "车站在哪里？"),
    ("She is my teacher.", "她是我的老师。"),
    ("It is raining today.", "今天下雨。"),
]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    english, spanish = ("\n".join(side) + "\n" for side in zip(*PAIRS, strict=True))
    rows = "".join(f"{source},{target}\n" for source, target in PAIRS)
    units = (
        f'<tu><tuv xml:lang="en"><seg>{a}</seg></tuv><tuv xml:lang="fr"><seg>{b}</seg></tuv></tu>'
        for a, b in PAIRS
    )
    contents = {
        **dict.fromkeys(("english.txt", "train.en", "letter.txt"), english),
        **dict.fromkeys(("spanish.txt", "train.fr"), spanish),
        **dict.fromkeys(("test.en", "test.de"), "\n".join(pair[0] for pair in CHINESE)),
        **dict.fromkeys(("terms.tsv", "book.tsv"), "English\tChinese\nticket\t门票\n"),
        "test.zh": "\n".join(pair[1] for pair in CHINESE),
        "phrases.csv": f"English,German\n{rows}",
        "memory.tmx": f'<tmx><header srclang="en"/><body>{"".join(units)}</body></tmx>',
        "film.srt": "1\n00:00:01,000 --> 00:00:02,000\nGood morning.\n",
        "guide.md": "# Start\n\nPress the **red** button.\n",
    }
    for name, content in contents.items():
        Path(name).write_text(content, "utf-8")
    for name in ("pairs.tsv", "test.tsv"):
        write_pairs(Path(name), PAIRS)
    write_pairs(Path("my-domain.tsv"), CHINESE)
    write_pairs(Path("crawled.tsv"), [pair[::-1] for pair in CHINESE])
    with zipfile.ZipFile("fra-eng.zip", "w") as archive:
        archive.write("pairs.tsv", "fra.txt")
    book = openpyxl.Workbook()
    for row in PAIRS:
        book.active.append(row)
    book.save("phrases.xlsx")


class Ready(Exception):
    pass


class Backwards:
    facts = Facts("teacher", "", 0, "", "")

    def translate(self, sentences, beam):
        return [Output(sentence[::-1], True) for sentence in sentences]


def stand_in(folder):
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(FORMAT_1, folder)
    Path(folder, "run").mkdir(exist_ok=True)
    Path(folder, "run/history.csv").write_text("epoch,loss,dev_bleu,learning_rate\n1,2,30,0.1\n")


@pytest.fixture(autouse=True)
def cut_short(monkeypatch):
    train, fit = training.train, tfs2s.Seq2Seq.fit

    def stop(*_):
        raise Ready

    def until_ready(*arguments, out, **options):
        with pytest.raises(Ready):
            train(*arguments, out=out, **options)
        stand_in(out)

    def one_step(model, data, **options):
        model.jit_compile, model.run_eagerly = False, True
        return fit(
            model, data, **options | {"epochs": 1, "steps_per_epoch": 1, "validation_steps": 1}
        )

    monkeypatch.setattr(training, "fit", stop)
    for module in (training, both_ways):
        monkeypatch.setattr(module, "train", until_ready)
    monkeypatch.setattr(lessons, "open_teacher", lambda *_: contextlib.nullcontext(Backwards()))
    monkeypatch.setattr(tfs2s.Seq2Seq, "fit", one_step)
    for module in (export, model_folder):
        monkeypatch.setattr(
            module, "tflite_of", lambda *_, **__: (FORMAT_1 / "model.tflite").read_bytes()
        )


def run_tfs2s(words, monkeypatch):
    """With its `<` and `>`. A model under runs/ that the page has not made is the toy one."""
    for place, word in enumerate(words):
        if word.startswith("runs/") and words[place - 1] != "--out" and not Path(word).exists():
            stand_in(word)
    with monkeypatch.context() as patch, contextlib.ExitStack() as stack:
        while words[-2] in ("<", ">"):
            *words, sign, name = words
            file = stack.enter_context(Path(name).open("rb" if sign == "<" else "wb"))
            stream = stack.enter_context(io.TextIOWrapper(file, "utf-8"))
            patch.setattr(sys, "stdin" if sign == "<" else "stdout", stream)
        assert main(words[1:]) == 0, words


@contextlib.contextmanager
def in_the_background(words):
    with subprocess.Popen(command(*words[1:-1])) as server:
        try:
            while subprocess.run(["curl", "-s", "http://127.0.0.1:8501/health"]).returncode:
                assert server.poll() is None
                time.sleep(0.2)
            yield
        finally:
            server.terminate()


@pytest.mark.parametrize("page", ["README.md", *PAGES])
def test_its_examples_run(page, examples_of, monkeypatch):
    examples, names = list(examples_of(page)), {"__name__": page}
    assert examples
    if page == "docs/tflite.md":  # it begins with a trained model
        stand_in("runs/mine")
        write_pairs(Path("book.tsv"), PAIRS[:3])
    with contextlib.ExitStack() as stack:
        for example in examples:
            if isinstance(example, str):
                exec(compile(example, page, "exec"), names)
            elif example[-1] == "&":
                stack.enter_context(in_the_background(example))
            elif example[0] == "curl":
                answer = json.loads(subprocess.run(example, capture_output=True).stdout)
                assert answer.keys() & {"predictions", "outputs"}, answer
            else:
                assert example[0] == "tfs2s", f"mark this as not run: {example}"
                run_tfs2s(example, monkeypatch)
