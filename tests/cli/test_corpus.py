from tfs2s.cli.main import main
from tfs2s.corpus import collect

PAIRS = [(f"I have {n} books.", f"J'ai {n} livres.") for n in range(40)]
FAULTS = [("Alone", ""), PAIRS[0], ("No.", "Non, " * 50), ("x" * 4001, "y"), ("\x1b[2J", "Vide.")]


def table(tmp_path, pairs):
    rows = "".join(f"{n}\t{source}\t{target}\n" for n, (source, target) in enumerate(pairs))
    (tmp_path / "a.tsv").write_text("id\tEnglish\tFrench\n" + rows, "utf-8")
    return str(tmp_path / "a.tsv")


def test_shows_what_training_would_read_and_drop(tmp_path, capsys):
    path = table(tmp_path, PAIRS + FAULTS)
    assert main(["corpus", path, "--swap"]) == 0
    shown, report = capsys.readouterr().out, collect([path], PAIRS, seed=0).report
    for line in (
        "Format     A table with tabs, with a header on line 1",
        "Column 1   not read   id",
        "Column 3   source     French",
        "Languages  French (fr) → English (en)",
        f"Pairs      {report.train} kept of {report.read}",
        "  J'ai 0 livres. → I have 0 books.",
        "Dropped 1 with an empty side\n  pair 41: (empty) → Alone",
        "Dropped 1 duplicate\n  pair 42: J'ai 0 livres. → I have 0 books.",
        "Dropped 1 mismatched in length",
        "Dropped 1 too long",
    ):
        assert f"{line}\n" in shown
    assert "\x1b" not in shown


def test_reads_only_the_start_unless_asked(tmp_path, capsys):
    path = table(tmp_path, [*((f"{n} cats", f"{n} chats") for n in range(10_100)), ("a\tb", "c")])
    assert main(["corpus", path]) == 0
    assert "10,000 kept of the first 10,000" in capsys.readouterr().out
    assert main(["corpus", path, "--all"]) == 1
    assert "line 10102: 4 cells" in capsys.readouterr().err
