"""Tells whether the quotation marks in tab-separated text are a spreadsheet's or the author's."""

import re
from collections.abc import Iterator, Sequence

Line = tuple[int, str]  # its number, and its text

_ENOUGH_QUOTED_LINES = 200
_MOST_CHARACTERS = 4_000_000
_QUOTED = r'"(?:[^"]|"")*+"'
_CELL = re.compile(rf'{_QUOTED}|[^"\t\n]++')
_ROW = re.compile(rf'(?:(?:{_QUOTED}|[^"\t\n]*+)\t)*+(?:{_QUOTED} *|[^"\t\n]*+)\n')


def look_ahead(lines: Iterator[Line]) -> list[Line]:
    """Enough lines to judge by, ending between rows if that can be done."""
    taken, quoted_lines, marks, size = [], 0, 0, 0
    for line in lines:
        taken.append(line)
        count = line[1].count('"')
        quoted_lines, marks, size = quoted_lines + bool(count), marks + count, size + len(line[1])
        is_enough = quoted_lines >= _ENOUGH_QUOTED_LINES or size > _MOST_CHARACTERS / 2
        if (is_enough and marks % 2 == 0) or size > _MOST_CHARACTERS:
            break
    return taken


def is_quoted(lines: Sequence[str], usual_tabs: int, before: str) -> bool:
    """Whether every mark is where a CSV writer puts one, and the writer had a reason for them.

    `before` is an earlier line with a comma, if the file has one.
    """
    text, position = "\n".join(lines) + "\n", 0
    cells: list[str] = []
    while position < len(text):
        if not (row := _ROW.match(text, position)):
            return False
        position, found = row.end(), _CELL.findall(row[0])
        is_whole = (line.count("\t") == usual_tabs for line in row[0].split("\n") if line)
        if any("\t" in cell or "\n" in cell for cell in found) and all(is_whole):
            return False  # a quotation that runs on over several pairs, as in subtitles
        cells += found
    quoted = [cell[1:-1] for cell in cells if cell[0] == '"']
    bare = before + "".join(cell for cell in cells if cell[0] != '"')
    if any(re.search('["\t\n]', cell) for cell in quoted):
        return True
    if not any(map(str.isalpha, bare.removeprefix(before))) and len(quoted) > 2:
        return True  # all text is quoted, though a header may not be
    # Excel also quotes each cell that holds its list separator, even between tabs.
    return any(mark not in bare and all(mark in cell for cell in quoted) for mark in ",;")


def unquoted(cell: str) -> str:
    """Doubled marks inside a quoted cell are a CSV writer's, whatever the rest of the file is."""
    is_escaped = re.fullmatch(_QUOTED, cell) and '""' in cell[1:-1]
    return cell[1:-1].replace('""', '"') if is_escaped else cell
