import bz2
import gzip
import io
import lzma
import subprocess
import sys
import zipfile

import numpy as np
import pytest

from tfs2s.corpus import CorpusSource, languages, read_examples, read_pairs, read_test_set
from tfs2s.errors import ConfigError, InputError

PAIRS = [("one", "un"), ("summer", "été")]
TSV = "one\tun\nsummer\tété\n"


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return content.getvalue()


def test_only_a_line_feed_ends_a_line(write):
    paths = write("a.en", "\ufeffa\u2028b\r\nc\rd\n\ne\x85f\n\n\n"), write("a.fr", "1\n2\n\n3")
    assert list(read_pairs(CorpusSource(paths))) == [
        ("a\u2028b", "1"),
        ("c d", "2"),
        ("e\x85f", "3"),
    ]


@pytest.mark.parametrize(
    ("first", "second", "message"),
    [
        ("a\nb\nc\n\nd\n", "1\n2\n", r"a\.en has 5 and .*a\.fr has 2"),
        ("a\n", "1\n2\n", r"a\.fr has 2 and .*a\.en has 1"),
        ("a\n", "", r"a\.fr is empty"),
        ("", "\n", "is empty"),
    ],
)
def test_files_that_do_not_line_up_are_refused(write, first, second, message):
    with pytest.raises(InputError, match=message):
        list(read_pairs(CorpusSource((write("a.en", first), write("a.fr", second)))))


@pytest.mark.parametrize(
    ("names", "tags"),
    [
        (("train.zh", "train.en.gz"), ("zh", "en")),
        (("news.pt_BR.txt", "german.txt"), ("pt-BR", "de")),
        (("train.src", "train.tgt"), ("", "")),
    ],
)
def test_file_names_state_the_languages(write, names, tags):
    assert languages(CorpusSource([write(name, "") for name in names])) == tags


def test_further_files_are_further_references(write):
    paths = write("a.en", "one\ntwo\n"), write("a.fr", "un\ndeux\n")
    source = CorpusSource(paths, references=(write("b.fr", "une\n\n"),))
    assert list(read_examples(source)) == [("one", ("un", "une")), ("two", ("deux",))]


def test_a_test_set_merges_rows_with_one_source_on_request():
    rows = [("read", "R IY D"), ("a", "AH"), ("read", "R EH D"), ("b", "")]
    assert read_test_set(rows, True) == ([("read", ("R IY D", "R EH D")), ("a", ("AH",))], 1)
    assert len(read_test_set(rows, False)[0]) == 3


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_compressed_files_whole_and_cut_short(write, suffix, module):
    content = module.compress(TSV.replace("\t", ",").encode())
    assert list(read_pairs(write(f"a.CSV.{suffix}", content))) == PAIRS
    with pytest.raises(InputError, match="cannot be read"):
        list(read_pairs(write(f"a.csv.{suffix}", content[:-9])))


def test_an_anki_archive_is_english_first_packed_or_not(write):
    packed = write("fra-eng.zip", zipped({"_about.txt": "Info", "fra.txt": TSV}))
    write("_about.txt", "Info")
    for path in packed, write("fra.txt", TSV):
        assert list(read_pairs(path)) == PAIRS
        assert languages(path) == ("en", "fr")
        assert languages(CorpusSource((path,), swap=True)) == ("fr", "en")


def test_an_opus_archive_holds_two_aligned_files(write):
    members = {"README": "", "x.en-fr.en": "one\nsummer", "x.en-fr.fr": "un\nété", "x.xml": ""}
    path = write("en-fr.txt.zip", zipped(members))
    assert list(read_pairs(path)) == PAIRS
    backwards = CorpusSource((path,), columns=("fr", "en"))
    assert list(read_pairs(backwards)) == [pair[::-1] for pair in PAIRS]
    assert languages(backwards) == ("fr", "en")


@pytest.mark.parametrize(
    ("first", "second", "tags"),
    [("en", "quy", ("en", "quy")), ("mig", "es", ("mig", "es")), ("en", "zh_CN", ("en", "zh-CN"))],
)
def test_an_opus_archive_may_hold_more_and_name_any_language(write, first, second, tags):
    stem = f"NLLB.{first}-{second}"
    members = {f"{stem}.{suffix}": "1.2\n1.1" for suffix in ("scores", "ids", "xml", "domain")}
    members |= {f"{stem}.{first}": "one\nsummer", f"{stem}.{second}": "un\nété", "LICENSE": ""}
    path = write("download.zip", zipped(members))
    assert (list(read_pairs(path)), languages(path)) == (PAIRS, tags)


@pytest.mark.parametrize("named", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("saved", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_byte_order_mark_outranks_the_named_encoding(write, saved, named):
    path = write("a.txt", f"\ufeff{TSV}".replace("\n", "\r\n").encode(saved))
    assert list(read_pairs(CorpusSource((path,), encoding=named))) == PAIRS


def test_a_mark_that_the_text_belies_is_named(write):
    path = write("a.tsv", "\ufeff".encode() + TSV.encode("cp1252"))
    with pytest.raises(InputError, match=r"line 2: not utf-8 text; its byte-order mark"):
        list(read_pairs(CorpusSource((path,), encoding="cp1252")))


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_lines_and_characters_survive_the_ends_of_blocks(write, ending):
    pairs = [(f"{n}{'é' * (n % 7)}", "夏天" * (n % 5 + 1)) for n in range(60_000)]
    path = write("a.tsv", "".join(f"{source}\t{target}{ending}" for source, target in pairs))
    assert list(read_pairs(path)) == pairs


def test_an_archive_of_several_files_needs_one_named(write):
    path = write("a.zip", zipped({"d/dev.tsv": "a\tb", "d/train.tsv": TSV, "__MACOSX/._d": ""}))
    assert list(read_pairs(f"{path}/d/train.tsv")) == PAIRS
    with pytest.raises(InputError, match=r"holds d/dev\.tsv, d/train\.tsv: name a file"):
        list(read_pairs(path))
    with pytest.raises(InputError, match=r"holds no test\.tsv"):
        list(read_pairs(f"{path}/test.tsv"))


@pytest.mark.parametrize(
    ("encoding", "line"), [("cp1252", 5002), ("gb18030", 5002), ("utf-16-le", 1)]
)
def test_another_encoding_is_refused_until_it_is_named(write, encoding, line):
    path = write("a.tsv", ("one\tun\n" * 5000 + TSV).encode(encoding))
    with pytest.raises(InputError, match=rf"a\.tsv, line {line}: not utf-8 .* --encoding"):
        list(read_pairs(path))
    assert list(read_pairs(CorpusSource((path,), encoding=encoding)))[-2:] == PAIRS


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.xlsx", "PK", "cannot be read as a spreadsheet"),
        ("a.parquet", "PAR1", "cannot be read as Parquet"),
        ("a.tar.gz", "", "unpack it first"),
        ("a.zip", "text", "not a zip file"),
        ("a.tsv", "x" * 1_000_001, "line 1: over 1,000,000 characters"),
    ],
    ids=range(5),
)
def test_other_files_are_refused_with_advice(write, name, content, message):
    with pytest.raises(InputError, match=message):
        list(read_pairs(write(name, content)))


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(InputError, match=r"absent\.tsv cannot be read: No such file"):
        list(read_pairs(tmp_path / "absent.tsv"))
    with pytest.raises(InputError, match="Is a directory"):
        list(read_pairs(tmp_path))


def test_two_tables_are_not_read_as_aligned_files(write):
    with pytest.raises(InputError, match=r"a\.tsv is a table"):
        list(read_pairs(CorpusSource((write("a.tsv", TSV), write("b.tsv", TSV)))))


@pytest.mark.parametrize(
    "settings",
    [
        {"paths": ()},
        {"paths": ("a", "b", "c")},
        {"weight": 0},
        {"weight": float("nan")},
        {"columns": ("en",)},
        {"encoding": "base64"},
        {"header": "maybe"},
        {"references": ("b",)},
    ],
)
def test_bad_settings_are_refused(settings):
    with pytest.raises(ConfigError):
        CorpusSource(**{"paths": ("a",), **settings})


class Dataset:
    """Gives its elements as `tf.data` does: bytes, in tuples or object arrays."""

    def __init__(self, elements, cardinality=-2):
        self.as_numpy_iterator = lambda: iter(elements)
        self.cardinality = lambda: cardinality


def test_pairs_come_from_any_iterable_or_dataset():
    table = np.array([[text.encode() for text in pair] for pair in PAIRS], object)
    datasets = map(Dataset, (list(map(tuple, table)), list(table), [tuple(table.T)], [table]))
    for corpus in PAIRS, iter(PAIRS), dict(PAIRS).items(), *datasets:
        assert list(read_pairs(corpus)) == PAIRS


def test_an_endless_dataset_is_refused():
    with pytest.raises(InputError, match="never ends"):
        list(read_pairs(Dataset(PAIRS, cardinality=-1)))


@pytest.mark.parametrize("item", ["ab", ("a",), ("a", None), {"a": 1, "b": 2}, ("a", b"\xff"), 7])
def test_an_item_that_is_not_a_pair_is_named(item):
    with pytest.raises(InputError, match="pair 3 is not two texts"):
        list(read_pairs([*PAIRS, item]))


def test_reading_and_scoring_load_no_heavy_library():
    code = "import sys, tfs2s.corpus, tfs2s.metrics; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"tensorflow", "keras", "pydantic", "nltk", "babel", "pyarrow"} & set(loaded)
