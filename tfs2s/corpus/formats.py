"""What the end of a file's name says about it."""

DELIMITED = (".tsv", ".csv")
JSON_LINES = (".jsonl", ".ndjson", ".json")
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
PARQUET, TMX, ZIP = ".parquet", ".tmx", ".zip"
TABLES = (*DELIMITED, *JSON_LINES, *WORKBOOKS, PARQUET, TMX)
COMPRESSED = (".gz", ".bz2", ".xz")
REFUSED = {
    **dict.fromkeys((".tar", ".tgz", ".7z", ".rar", ".zst"), "is an archive: unpack it first"),
    ".apkg": "is a deck: export it from Anki as plain text",
    ".numbers": "is a Numbers document: export it as .xlsx",
}
KNOWN = (*TABLES, *COMPRESSED, *REFUSED, ZIP, ".txt")
