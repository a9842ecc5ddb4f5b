"""Reads Parquet, as the data sets of Hugging Face's hub come."""

from collections.abc import Iterator

from tfs2s.corpus.files import TextFile
from tfs2s.corpus.records import Record, flattened, read_records
from tfs2s.corpus.source import CorpusSource, Reading
from tfs2s.errors import InputError

_BATCH_ROWS = 2048


def read_parquet(file: TextFile, source: CorpusSource) -> Reading:
    return read_records(_records(file), source, file, "Parquet")


def _records(file: TextFile) -> Iterator[Record]:
    try:
        from pyarrow import ArrowException, parquet
    except ImportError as error:
        raise InputError(f"{file} is a Parquet file, which needs: pip install pyarrow") from error

    with file.open() as stream:
        try:
            batches = parquet.ParquetFile(stream).iter_batches(_BATCH_ROWS, use_threads=False)
            rows = (row for batch in batches for row in batch.to_pylist(maps_as_pydicts="strict"))
            for number, row in enumerate(rows, 1):
                yield f"{file}, row {number}", dict(flattened(row))
        except (ArrowException, UnicodeError, KeyError) as error:
            raise InputError(f"{file} cannot be read as Parquet: {error}") from error
