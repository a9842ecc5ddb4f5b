"""The web app in Chromium: its agreement with Python's LiteRT, its latency and its picture."""

import argparse
import statistics
import sys
import tempfile
import time
from pathlib import Path

import web_app
from agreement import baselines

PICTURED = """Good morning! Where is the train station? I'd like two tickets, please.

Is there a hospital near the hotel? Thank you for your help! 😀"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder with test.en and test.zh")
    parser.add_argument("--sentences", type=int, default=200)
    parser.add_argument("--screenshot", type=Path, help="where to save a picture of the app")
    args = parser.parse_args()
    if reason := web_app.missing_tool():
        sys.exit(reason)

    with tempfile.TemporaryDirectory() as folder, web_app.chromium() as browser:
        web_app.build(Path(folder))
        with web_app.serving(Path(folder)) as url:
            page = browser.new_page(**web_app.PHONE)
            page.goto(url)
            page.get_by_text("Works offline").wait_for()
        start = time.perf_counter()
        page.reload()
        page.fill("#source", PICTURED)
        page.locator("#target:not(:empty)").wait_for()
        web_app.settle(page)
        seconds = time.perf_counter() - start
        print(f"Chromium {browser.version}: {seconds:.1f} s from opening offline to a translation")
        if args.screenshot:
            page.locator("#source").blur()
            page.screenshot(path=args.screenshot, animations="disabled")

        for baseline in baselines(args.corpus, args.sentences):
            rows = web_app.run_sentences(page, baseline.name, baseline.sources)
            times = [row["ms"] for row in rows]
            print(
                f"{baseline.compare([row['target'] for row in rows])}; "
                f"{statistics.median(times):.1f} ms a sentence (median), "
                f"{statistics.quantiles(times, n=20)[-1]:.1f} ms (95th percentile)"
            )


if __name__ == "__main__":
    main()
