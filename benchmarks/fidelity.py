"""How often amounts and markup come out right, flagged, or wrong without a flag."""

import argparse
import sys
import tempfile
from collections import Counter
from pathlib import Path

from fidelity_sets import Case, sets
from timing import header, row

import tfs2s
from tfs2s.document.results import HARMLESS

Output = tuple[str, list[str]]  # the text and its flags

_TRANSLATE = """async ([index, texts]) => {
  const { models, translator } = await import("./app.js");
  const outputs = [];
  for (const text of texts) {
    const segments = await translator.translate(models[index].url, text);
    outputs.push([segments.map((s) => s.text).join(""), segments.flatMap((s) => s.flags)]);
  }
  return outputs;
}"""


def in_python(models: list[str], sources: list[list[str]]) -> list[list[Output]]:
    return [
        [(each.text, list(each.flags)) for each in tfs2s.load(model).results(texts)]
        for model, texts in zip(models, sources, strict=True)
    ]


def in_browser(models: list[str], sources: list[list[str]]) -> list[list[Output]]:
    import web_app

    if reason := web_app.missing_tool():
        sys.exit(reason)
    with tempfile.TemporaryDirectory() as folder, web_app.chromium() as browser:
        web_app.build(Path(folder), *models)
        with web_app.serving(Path(folder)) as url:
            page = browser.new_page(**web_app.PHONE)
            page.goto(url)
            page.get_by_text("Works offline").wait_for(timeout=300_000)
            return [page.evaluate(_TRANSLATE, [index, each]) for index, each in enumerate(sources)]


def verdict(case: Case, output: Output) -> str:
    """A low confidence is not counted as a flag."""
    is_flagged = not HARMLESS.issuperset(output[1])
    if case.is_right(output[0]):
        return "right, but flagged" if is_flagged else "right"
    return "wrong, flagged" if is_flagged else "wrong, no flag"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--en-zh", default="en-zh", metavar="MODEL")
    parser.add_argument("--zh-en", default="zh-en", metavar="MODEL")
    parser.add_argument("--browser", action="store_true", help="in the web app as well")
    parser.add_argument("--count", type=int, default=500, help="sentences in each set")
    parser.add_argument("--seed", type=int, default=1, help="use another while changing rules")
    parser.add_argument("--show", action="store_true", help="print all that is not right")
    args = parser.parse_args()

    named = sets(args.count, args.seed)
    cases = [case for each in named.values() for case in each]
    sources = [[case.source for case in cases if case.language == tag] for tag in ("en", "zh")]
    hosts = {"Python": in_python} | ({"Chromium": in_browser} if args.browser else {})
    outputs = {}
    for host, translate in hosts.items():
        english, chinese = translate([args.en_zh, args.zh_en], sources)
        outputs[host] = dict(zip(sources[0] + sources[1], english + chinese, strict=True))

    header("Set", "Host", "Right", "Wrong, flagged", "Wrong, no flag", "Right, but flagged")
    for name, members in named.items():
        for host, got in outputs.items():
            counts = Counter(verdict(case, got[case.source]) for case in members)
            counts["right"] += counts["right, but flagged"]
            columns = ("right", "wrong, flagged", "wrong, no flag", "right, but flagged")
            row(name, host, *(f"{counts[each] / len(members):.1%}" for each in columns))
    if args.browser:
        equal = sum(
            outputs["Python"][c.source] == tuple(outputs["Chromium"][c.source]) for c in cases
        )
        print(f"\nThe hosts gave the same text and flags for {equal} of {len(cases)}.")
    for case in cases if args.show else ():
        if (found := verdict(case, output := outputs["Python"][case.source])) != "right":
            print(f"{found}: {case.source} -> {output[0]}")


if __name__ == "__main__":
    main()
