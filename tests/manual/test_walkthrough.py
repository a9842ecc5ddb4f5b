"""The walk-through's own commands, from a spreadsheet to a site that works without a network."""

import subprocess

import openpyxl
import pytest
from playwright.sync_api import expect

import tfs2s
from benchmarks import web_app
from tests.models import command

SMALL = ["--set", "model.units=32", "model.encoder_layers=1", "model.decoder_layers=1"]
BRIEF = ["training.epochs=8", "training.learning_rate=0.01", "data.augment=false"]


@pytest.mark.skipif(bool(web_app.missing_tool()), reason=str(web_app.missing_tool()))
def test_the_site_translates_both_ways_offline(examples_of, tmp_path):
    book = openpyxl.Workbook()
    for row in [("English", "Spanish"), *tfs2s.toy.pairs(1200, most_clauses=1)]:
        book.active.append(row)
    book.save(tmp_path / "pairs.xlsx")
    for _, name, *arguments in examples_of("docs/walkthrough.md"):
        more = SMALL + BRIEF if name == "train" else []
        subprocess.run(command(name, *arguments, *more), cwd=tmp_path, check=True)

    with web_app.chromium() as browser:
        page = browser.new_page(**web_app.PHONE)
        with web_app.serving(tmp_path / "site") as url:
            page.goto(url)
            expect(page.locator("#state")).to_have_text("Works offline", timeout=30_000)
        page.context.set_offline(True)
        page.reload()
        expect(page).to_have_title("Cats and dogs")
        page.fill("#source", "The dog has the small book.")
        expect(page.locator("#target")).to_have_text("El perro tiene el libro pequeño.")
        page.get_by_role("button", name="Swap languages").click()
        expect(page.locator("#from")).to_have_text("Spanish")
        page.fill("#source", "La niña compra la casa roja.")
        expect(page.locator("#target")).to_have_text("The girl buys the red house.")
