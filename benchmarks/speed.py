"""Every speed figure, beside its peer, as Markdown tables. Run it on an idle machine.

    python benchmarks/speed.py CORPORA [--joey PYTHON] [--summariser MODEL] [--only PART ...]

CORPORA holds tatoeba-zh/, multi30k-tok/ and scitldr/, and multi30k-raw/, kdconv/ and general-zh/
for text that nothing was tuned to. A part that needs an option is left out without it.
"""

import argparse
import functools
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import model_speed
import scaling
import training_speed
import translation_speed

import tfs2s


def script(name: str, *arguments: object) -> None:
    print(flush=True)
    command = [sys.executable, Path(__file__).with_name(name), *arguments]
    subprocess.run(list(map(str, command)), check=True)


def parts(arguments: argparse.Namespace, scratch: Path) -> dict[str, Callable[[], None] | None]:
    corpora, first = arguments.corpora, arguments.models[0]

    @functools.cache
    def races() -> list[translation_speed.Race]:
        return [translation_speed.Race(name, corpora, scratch) for name in arguments.models]

    def serving() -> None:
        saved = tfs2s.export_savedmodel(first, scratch / "served")
        sentences = corpora / f"tatoeba-zh/test.{tfs2s.load(first).description.source_language}"
        script("server_load.py", first, sentences, "--savedmodel", saved)

    def given(option: object, part: Callable, *others: object) -> Callable[[], None] | None:
        return functools.partial(part, option, *others) if option else None

    return {
        "sentence": lambda: translation_speed.one_sentence(races()),
        "beam": lambda: translation_speed.narrower_beam(races()),
        "peers": lambda: translation_speed.larger_peers(races()),
        "bulk": lambda: translation_speed.bulk(races()),
        "start": lambda: translation_speed.cold_start(races()),
        "other": lambda: translation_speed.other_work(races()),
        "files": lambda: scaling.files(corpora, scratch),
        "site": lambda: scaling.site(corpora, scratch),
        "lessons": lambda: scaling.lessons(corpora, scratch),
        "student": given(arguments.student, model_speed.student, first, corpora),
        "summaries": given(arguments.summariser, model_speed.long_sources, corpora),
        "serving": serving,
        "browser": lambda: script("browser.py", corpora / "tatoeba-zh"),
        "rates": given(arguments.joey, training_speed.rates, corpora, scratch),
        "training": given(
            arguments.joey, training_speed.time_to_score, corpora, scratch, arguments.joey_epochs
        ),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--models", nargs="+", default=["zh-en", "en-zh"], metavar="MODEL")
    parser.add_argument(
        "--student", default="zh-en-tiny", help="a smaller model to time beside the first"
    )
    parser.add_argument("--summariser", metavar="MODEL", help="trained by recipes/summary.toml")
    parser.add_argument("--joey", metavar="PYTHON", help="of an environment with JoeyNMT 2.3.0")
    parser.add_argument("--joey-epochs", type=int, default=training_speed.PEER_EPOCHS, metavar="N")
    parser.add_argument("--only", nargs="+", metavar="PART")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        ready = {name: part for name, part in parts(arguments, Path(scratch)).items() if part}
        if missing := set(arguments.only or ()) - ready.keys():
            parser.error(f"{min(missing)} is no part, or lacks its option: try {', '.join(ready)}")
        for name in arguments.only or ready:
            ready[name]()


if __name__ == "__main__":
    main()
