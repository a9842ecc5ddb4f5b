import io

import pytest
from matplotlib import font_manager
from matplotlib.text import Text

from tfs2s import plots
from tfs2s.hypotheses import Alignment, SearchStep
from tfs2s.plots import lettering

pytestmark = pytest.mark.filterwarnings("error")  # matplotlib warns of each glyph that it lacks

needs_cjk = pytest.mark.skipif(
    not any("NotoSansCJK" in path for path in font_manager.findSystemFonts()),
    reason="needs Noto Sans CJK",
)


@pytest.fixture(params=["attention", "tree", "curves"])
def draw(request, run_folder):
    def texts_after_drawing(text):
        figure = {
            "attention": lambda: plots.attention({text: Alignment([text], [text], [[1.0]])}),
            "tree": lambda: plots.search_tree([[SearchStep(0, 0, text, -1.0)]], title=text),
            "curves": lambda: plots.training_curves({text: run_folder}),
        }[request.param]()
        figure.savefig(io.BytesIO(), dpi=20)
        return {each.get_text() for each in figure.findobj(Text)}

    return texts_after_drawing


def test_text_is_never_read_as_mathematics(draw):
    assert r"_$\nosuch{$ x" in draw("_$\\nosuch{$\x1bx")


@needs_cjk
def test_chinese_has_glyphs(draw):
    assert "图书馆" in draw("图书馆")


@needs_cjk
def test_a_font_installed_after_matplotlib_is_found(monkeypatch):
    fonts = font_manager.fontManager
    monkeypatch.setattr(fonts, "ttflist", [f for f in fonts.ttflist if "DejaVu" in f.name])
    assert lettering.Lettering(["书"]).drawable("书") == "书"


def test_without_a_font_one_warning_names_it(draw, monkeypatch):
    monkeypatch.setattr(lettering, "_installed_families", list)
    with pytest.warns(plots.MissingFontWarning, match="fonts-noto-cjk") as caught:
        assert "a □□" in draw("a 图书")
    assert len(caught) == 1
