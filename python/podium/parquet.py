"""Parquet, through pyarrow. Each file is an input of its own with its own types, so nothing is cast to fit another."""

from __future__ import annotations

import io
import itertools
import os
import re
import urllib.parse
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, Any

from podium.errors import DataError, DataWarning, Error, ResourceError
from podium.sources import Held, Source, Unused, changed, is_passed_over, need, none_unused, version_of

if TYPE_CHECKING:
    from podium._core import Content

SIGNATURE = b"PAR1\x15"
BATCH_ROWS, BATCHES_AHEAD = 1 << 17, 4
NO_PARTITION = "__HIVE_DEFAULT_PARTITION__"
# These keep files that no longer count beside those that do.
LOGS = {"_delta_log": "Delta Lake", ".hoodie": "Hudi"}


def is_parquet(path: str) -> bool:
    """A pipe is not looked into, which would take its first bytes."""
    if not os.path.isfile(path):
        return False
    try:
        with open(path, "rb") as file:
            return path.lower().endswith(".parquet") or file.read(len(SIGNATURE)) == SIGNATURE
    except OSError:
        return False


def natural_order(entry: os.DirEntry[str]) -> tuple[list[str | int], str]:
    parts = re.split("([0-9]+)", entry.name)
    return [int(part) if number % 2 else part for number, part in enumerate(parts)], entry.name


def entries_of(folder: str) -> list[os.DirEntry[str]]:
    """Writers mark their own files, such as _SUCCESS, by the first character."""
    shown = (entry for entry in os.scandir(folder) if entry.name[0] not in "._" or re.match("_[^.]*=", entry.name))
    return sorted((entry for entry in shown if not is_passed_over(entry.name)), key=natural_order)


def walk(folder: str) -> Iterator[str]:
    for log, kind in LOGS.items():
        if os.path.isdir(os.path.join(folder, log)):
            message = f"this is a {kind} table, of which only its log says which files count"
            raise DataError.of("unreadable-format", message, "read it with its own library, and rank that", folder)
    for entry in entries_of(folder):
        yield from walk(entry.path) if entry.is_dir() else [entry.path]


def files_in(folder: str) -> list[str]:
    """Every file under a folder of Parquet. There are none for a folder of other sheets, which the library reads."""
    try:
        entries = entries_of(folder)
        top = [entry.path for entry in entries if not entry.is_dir()]
        has_partitions = any(entry.is_dir() and "=" in entry.name for entry in entries)
        files = list(walk(folder)) if has_partitions or not top or any(map(is_parquet, top)) else []
    except OSError as error:
        message = f"cannot read this folder: {error.strerror}"
        raise ResourceError.of("system-error", message, "name one that can be read", error.filename) from None
    return files if any(map(is_parquet, files)) else []


def partitions_of(path: str) -> dict[str, str | None]:
    """The columns that folders such as heat=007 stand for. Their values stay text."""
    pairs = (folder.split("=", 1) for folder in os.path.dirname(path).split(os.sep) if "=" in folder[1:])
    unquote = urllib.parse.unquote
    return {unquote(key): None if value == NO_PARTITION else unquote(value) for key, value in pairs}


def repeated_texts(metadata: Any) -> list[str]:
    """The columns that are quicker to read as dictionaries, because they are stored so. Any other text takes four
    bytes for its length alone, and making a dictionary of it takes several times as long as reading it."""
    if metadata.num_row_groups == 0:
        return []
    chunks = map(metadata.row_group(0).column, range(metadata.num_columns))
    texts = (chunk for chunk in chunks if chunk.physical_type == "BYTE_ARRAY" and chunk.has_dictionary_page)
    paths = (chunk.path_in_schema for chunk in texts if chunk.total_uncompressed_size < 4 * chunk.num_values)
    return [path for path in paths if "." not in path]


def index_of(schema: Any) -> list[str]:
    """The columns that were a pandas index, and come first in that frame. pandas stores them last."""
    stored = (schema.pandas_metadata or {}).get("index_columns", [])
    names = [name for name in stored if isinstance(name, str) and schema.names.count(name) == 1]
    is_integer = need("pyarrow", "to read Parquet").types.is_integer
    return [name for name in names if not (name.startswith("__index_level_") and is_integer(schema.field(name).type))]


def read_ahead(batches: Iterator[Any]) -> Iterator[Any]:
    """So that pyarrow decodes while the library tallies."""
    with ThreadPoolExecutor(1) as pool:
        coming = deque(pool.submit(next, batches, None) for _ in range(BATCHES_AHEAD))
        while (batch := coming.popleft().result()) is not None:
            coming.append(pool.submit(next, batches, None))
            yield batch


def periods_of(schema: Any) -> dict[str, str]:
    """The columns of pandas' periods, with their types. The month 2026-01 is stored as the number 672."""
    columns = (schema.pandas_metadata or {}).get("columns", [])
    kinds = {column.get("field_name"): str(column.get("numpy_type")) for column in columns}
    return {name: kinds[name] for name in schema.names if kinds.get(name, "").startswith("period[")}


def with_texts(schema: Any, names: list[str]) -> Any:
    import pyarrow

    for name in names:
        schema = schema.set(schema.names.index(name), pyarrow.field(name, pyarrow.string()))
    return schema


def names_of_periods(array: Any, kind: str) -> Any:
    import pyarrow

    pandas = need("pandas", "to read its periods")
    numbers = getattr(array, "storage", array).dictionary_encode()
    periods = pandas.arrays.PeriodArray(numbers.dictionary.to_numpy(), dtype=pandas.PeriodDtype(kind))
    return pyarrow.array(map(str, periods), pyarrow.string()).take(numbers.indices)


class Parquet(Source):
    def __init__(self, name: str, data: bytes | None = None) -> None:
        """Without its bytes, it is the file of that name."""
        self.name = name
        self.data = data
        self.paths = [] if data else [name]
        self.version = None if data else version_of(name)
        self.failure: Error | None = None
        self.periods: dict[str, str] = {}

    def unreadable(self, error: Exception) -> Error:
        kind = ResourceError if isinstance(error, OSError) and error.errno else DataError
        message = f"pyarrow cannot read this Parquet file: {str(error).strip().rstrip('.')}"
        return kind.of("bad-parquet", message, "write or copy it again", self.name)

    def open(self, unused: Unused) -> Any:
        pyarrow = need("pyarrow", "to read Parquet")
        parquet = need("pyarrow.parquet", "to read Parquet")
        try:
            bytes_ = io.BytesIO(self.data) if self.data else pyarrow.OSFile(os.fsencode(self.name))
            metadata = parquet.read_metadata(bytes_)
            texts = repeated_texts(metadata)
            file = parquet.ParquetFile(
                bytes_, metadata=metadata, read_dictionary=texts, page_checksum_verification=True, pre_buffer=False
            )
        except (OSError, pyarrow.ArrowException) as error:
            raise self.unreadable(error) from None
        self.periods = periods_of(file.schema_arrow)
        stored = with_texts(file.schema_arrow, list(self.periods))
        partitions = {key: value for key, value in partitions_of(self.name).items() if key not in stored.names}
        constant = pyarrow.dictionary(pyarrow.int8(), pyarrow.string())
        index = index_of(stored)
        fields = [*map(stored.field, index), *(field for field in stored if field.name not in index)]
        whole = pyarrow.schema([*fields, *((key, constant) for key in partitions)])
        blank = unused(Held(self.name, pyarrow.Table.from_batches([], whole)), whole.names)
        schema = pyarrow.schema((field.name, pyarrow.null()) if field.name in blank else field for field in whole)
        return pyarrow.RecordBatchReader.from_batches(schema, self.batches(file, schema, blank, partitions))

    def batches(self, file: Any, schema: Any, blank: set[str], partitions: dict[str, str | None]) -> Iterator[Any]:
        import pyarrow

        names = [name for name in schema.names if name not in blank and name not in partitions]
        picks = names != file.schema_arrow.names
        # pyarrow cannot make a batch of two row groups where a struct has a dictionary.
        groups = (file.iter_batches(BATCH_ROWS, [n], names if picks else None) for n in range(file.num_row_groups))
        try:
            for batch in read_ahead(itertools.chain.from_iterable(groups)):
                stored, arrays = iter(batch.select(names).columns if picks else batch.columns), []
                for field in schema:
                    if field.name in blank:
                        arrays.append(pyarrow.nulls(len(batch)))
                    elif field.name in partitions:
                        arrays.append(pyarrow.repeat(pyarrow.scalar(partitions[field.name], field.type), len(batch)))
                    elif field.name in self.periods:
                        arrays.append(names_of_periods(next(stored), self.periods[field.name]))
                    else:
                        arrays.append(next(stored))
                yield pyarrow.record_batch(arrays, schema=schema)
        except (OSError, pyarrow.ArrowException) as error:
            self.failure = self.unreadable(error)
            raise

    def content(self, unused: Unused = none_unused) -> Content:
        capsule: Content = self.open(unused).__arrow_c_stream__()
        return capsule

    def held(self) -> Held:
        try:
            return Held(self.name, self.open(none_unused).read_all())
        finally:
            self.check_read()

    def check_read(self) -> None:
        if not self.data and version_of(self.name) != self.version:
            message = "this file changed while it was being read"
            raise ResourceError.of("system-error", message, "run again once it is saved, or use a copy", self.name)
        if self.failure:
            raise self.failure from None

    def check_again(self) -> DataWarning | None:
        if not self.data and version_of(self.name) != self.version:
            raise changed(self.name)
        return None
