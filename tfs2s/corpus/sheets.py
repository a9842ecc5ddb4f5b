"""Reads a spreadsheet's cells as text."""

import io

from tfs2s.corpus.files import TextFile
from tfs2s.corpus.source import Grid
from tfs2s.errors import InputError


def sheet_rows(file: TextFile) -> Grid:
    """Those of the named sheet, or of the only one that has two columns."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with file.open() as stream:
        content = io.BytesIO(stream.read())
    try:
        book = CalamineWorkbook.from_filelike(content)
        shown = [
            sheet.name
            for sheet in book.sheets_metadata
            if (sheet.typ, sheet.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
        ]
        if file.sheet and file.sheet not in book.sheet_names:
            raise InputError(f"{file}: there is no such sheet, only {', '.join(shown)}")
        wanted = [file.sheet] if file.sheet else shown
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in wanted]
        sheets = [sheet for sheet in sheets if sheet.width > 1] or sheets[:1]
        if len(sheets) > 1:
            names = ", ".join(sheet.name for sheet in sheets[:8])
            raise InputError(
                f"{file} has the sheets {names}: name one, as in {file}/{sheets[0].name}"
            )
        values = sheets[0].to_python(skip_empty_area=False) if sheets else []
    except CalamineError as error:
        raise InputError(f"{file} cannot be read as a spreadsheet: {error}") from error
    rows = ((number, list(map(_text, row))) for number, row in enumerate(values, 1))
    return Grid(rows, "A spreadsheet")


def _text(value: object) -> str:
    """As a spreadsheet shows it: it keeps every number as a float."""
    if isinstance(value, bool):
        return str(value).upper()
    return f"{value:.15g}" if isinstance(value, float) else str(value)
