import io
from itertools import chain

import pytest

from tfs2s.document import lines, read_lines
from tfs2s.errors import InputError


class Pipe:
    def __init__(self, *blocks):
        self.blocks = list(blocks)

    def read1(self, size):
        return self.blocks.pop(0) if self.blocks else b""


def test_only_a_line_feed_ends_a_line():
    data = "\ufeffa\r\n\nb\u2028c\x85d\re\nlast".encode()
    assert list(chain(*read_lines(io.BytesIO(data), "f"))) == ["a", "", "b\u2028c\x85d\re", "last"]


def test_no_input_gives_no_lines():
    assert list(read_lines(io.BytesIO(), "f")) == []


def test_a_line_is_given_before_more_is_read():
    pipe = Pipe(b"one\n\xe4\xbd", b"\xa0\r", b"\n")
    groups = read_lines(pipe, "pipe")
    assert next(groups) == ["one"]
    assert len(pipe.blocks) == 2
    assert list(groups) == [["你"]]


def test_groups_stay_small_in_a_large_file():
    sizes = [len(group) for group in read_lines(io.BytesIO(b"a sentence\n" * 50_000), "f")]
    assert sum(sizes) == 50_000
    assert 100 < max(sizes) < 5_000


def test_bad_bytes_are_reported_after_the_lines_before_them():
    groups = read_lines(io.BytesIO(b"one\ntwo\ncaf\xe9\nfour\n"), "notes.txt")
    assert next(groups) == ["one", "two"]
    with pytest.raises(InputError, match=r"notes\.txt, line 3: not UTF-8"):
        next(groups)


def test_an_endless_line_is_refused_without_reading_it_all(monkeypatch):
    monkeypatch.setattr(lines, "MAX_LINE_BYTES", 10)
    pipe = Pipe(b"ok\n", *[b"xxxx"] * 100)
    with pytest.raises(InputError, match="line 2: longer than"):
        list(read_lines(pipe, "pipe"))
    assert len(pipe.blocks) > 90
