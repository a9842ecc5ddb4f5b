import pytest

from tfs2s.cli.main import main
from tfs2s.plots import lettering
from tfs2s.translator.translator import Translator


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("name", "start"), [("a.PNG", b"\x89PNG"), ("b.svg", b"<?xml"), ("new/c.pdf", b"%PDF")]
)
def test_each_format_is_written_and_can_be_replaced(run_folder, tmp_path, name, start):
    for folders in (["model"], ["model", "./model"]):
        assert main(["plot", "curves", *folders, "--out", name]) == 0
    assert (tmp_path / name).read_bytes().startswith(start)


def test_attention_of_a_shipped_model_names_a_missing_font(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(lettering, "_installed_families", list)
    assert main(["plot", "attention", "zh-en", "我喜欢猫。"]) == 0
    advice, done = capsys.readouterr().err.splitlines()
    assert "fonts-noto-cjk" in advice and done == "Wrote attention.png"
    assert (tmp_path / "attention.png").exists()


def test_the_tree_ranks_by_the_alpha_of_the_search(steps, tmp_path, monkeypatch):
    calls = []
    monkeypatch.setattr(Translator, "trace", lambda _, *a, **k: calls.append((a, k)) or steps)
    assert main(["plot", "search", "en-zh", "no", "way", "--alpha", "1", "--out", "t.svg"]) == 0
    assert calls == [(("no way",), {"alpha": 1})]
    assert "−1.20 → −0.40" in (tmp_path / "t.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("curves model --out paper.pdf", "exists and is not a plot"),
        ("curves model --out model/run/history.csv", "must end in"),
        ("curves model --beam 2", "no search options"),
        ("curves nowhere", "is no folder"),
        ("attention zh-en", "needs some words"),
        ("attention zh-en 123", "needs some words"),
        ("search zh-en hi --search sample", "only a beam or greedy"),
        ("search zh-en hi --coverage-penalty 1", "cannot show"),
    ],
)
def test_a_refusal_is_one_line_and_writes_nothing(run_folder, tmp_path, capsys, arguments, message):
    def files():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    (tmp_path / "paper.pdf").write_bytes(b"%PDF-1.7 a thesis")
    before = files()
    assert main(["plot", *arguments.split()]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
    assert files() == before
