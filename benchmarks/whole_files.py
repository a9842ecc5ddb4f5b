"""Translates real files, and has each format's own checker look at the result."""

import argparse
import subprocess
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import lxml.html
from markdown_it import MarkdownIt
from timing import header, row

import tfs2s


def msgfmt_accepts(source: Path, out: Path) -> bool:
    """With --use-fuzzy, or it would skip every message that was filled."""
    check = ["msgfmt", "--check-format", "--use-fuzzy", "-o", "-", out]
    return subprocess.run(check, stdout=subprocess.DEVNULL).returncode == 0


def elements(html: str) -> Counter:
    """Each element with its ancestors, its attributes and, if it is code, its text."""
    return Counter(
        (
            tuple(parent.tag for parent in each.iterancestors()),
            str(each.tag),
            str(each.attrib),
            each.text_content() if each.tag in ("code", "pre", "script", "style") else "",
        )
        for each in lxml.html.document_fromstring(f"{html}<hr>").iter()
    )


def same_html(source: Path, out: Path) -> bool:
    return elements(source.read_text()) == elements(out.read_text())


def same_markdown(source: Path, out: Path) -> bool:
    render = MarkdownIt().enable(["table", "strikethrough"]).render
    return elements(render(source.read_text())) == elements(render(out.read_text()))


CHECKS = {".po": msgfmt_accepts, ".md": same_markdown, ".html": same_html}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("files", type=Path, nargs="+", help=", ".join(CHECKS))
    args = parser.parse_args()
    model = tfs2s.load(args.model)
    totals: dict[str, Counter] = defaultdict(Counter)
    with tempfile.TemporaryDirectory() as folder:
        for source in args.files:
            out = Path(folder) / source.name
            report = model.translate_file(source, out)
            if not (is_sound := CHECKS[source.suffix](source, out)):
                print(f"{source} did not pass")
            totals[source.suffix].update(
                files=1, passed=is_sound, segments=report.segments, doubtful=len(report.doubts)
            )
    header("Format", "Files", "Passed", "Segments", "Doubtful")
    for suffix, counts in totals.items():
        row(suffix, *(counts[name] for name in ("files", "passed", "segments", "doubtful")))


if __name__ == "__main__":
    main()
