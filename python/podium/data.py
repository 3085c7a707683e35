"""From whatever a caller gives as data, to sources."""

import itertools
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from podium import dicts, parquet
from podium.errors import DataError
from podium.frames import PandasFrame, PolarsFrame
from podium.sources import Files, Held, Query, Reader, Source, need

KINDS = "a path, a data frame, an Arrow table or stream, a list of dicts, a dict of lists, or a list of paths or frames"


def is_instance(data: Any, module: str, *classes: str) -> bool:
    """There can be no object of a library that has not been imported."""
    loaded = sys.modules.get(module)
    return loaded is not None and isinstance(data, tuple(getattr(loaded, name) for name in classes))


def is_path(data: Any) -> bool:
    return isinstance(data, str | os.PathLike)


def of_paths(given: Iterable[Any]) -> Iterator[Source]:
    paths: list[str] = []
    for path in (os.path.expanduser(os.fsdecode(path)) for path in given):
        paths += (os.path.isdir(path) and parquet.files_in(path)) or [path]
    for is_parquet, run in itertools.groupby(paths, parquet.is_parquet):
        names = list(run)
        yield from map(parquet.Parquet, names) if is_parquet else [Files(names)]


def of_bytes(name: str, data: bytes) -> Source:
    return parquet.Parquet(name, data) if data.startswith(parquet.SIGNATURE) else Held(name, data)


def check_indexes(name: str, columns: Mapping[Any, Any]) -> None:
    """pandas pairs the cells of Series by their index, and a dict's columns are paired by position."""
    indexes = [(heading, cells.index) for heading, cells in columns.items() if is_instance(cells, "pandas", "Series")]
    for (before, expected), (heading, index) in itertools.pairwise(indexes):
        if not index.equals(expected):
            message = f'the Series "{before}" and "{heading}" have different indexes, so their rows may not match'
            advice = "give pandas.DataFrame(data) to pair them by index, or lists to pair them by position"
            raise DataError.of("bad-data", message, advice, name)


def of_one(name: str, data: Any) -> Source | None:
    """None for what may be a list of several."""
    if isinstance(data, Source):
        return data
    if is_instance(data, "pandas", "DataFrame"):
        return PandasFrame(name, data)
    if is_instance(data, "pandas", "Series"):
        return PandasFrame(name, data.to_frame("value" if data.name is None else data.name))
    if is_instance(data, "polars", "DataFrame", "LazyFrame"):
        return PolarsFrame(name, data)
    if is_instance(data, "pyarrow", "Table", "RecordBatch"):
        return Held(name, data)
    if is_instance(data, "pyarrow", "RecordBatchReader"):
        return Reader(name, data)
    if hasattr(type(data), "__arrow_c_stream__"):
        return Query(name, data)
    if isinstance(data, bytes | bytearray | memoryview):
        return of_bytes(name, bytes(data))
    if isinstance(data, Mapping):
        check_indexes(name, data)
        return dicts.of_columns(name, data.items())
    if hasattr(type(data), "read") or is_instance(data, "tempfile", "_TemporaryFileWrapper"):
        content = data.read()
        return of_bytes(name, content.encode() if isinstance(content, str) else content)
    return None


def sources_of(data: Any, name: str = "data") -> list[Source]:
    """Messages call what has no name of its own <data>, or <data 2> for the second of a list."""
    if is_path(data):
        return list(of_paths([data]))
    if source := of_one(f"<{name}>", data):
        return [source]
    if is_instance(data, "dask.dataframe", "DataFrame", "Series"):
        raise TypeError(f"{name} is a Dask frame; give its compute(), or as the data give it to podium.dask.rank")
    if is_instance(data, "pyspark.sql", "DataFrame"):
        raise TypeError(f"{name} is a Spark frame; give its toArrow(), or as the data give it to podium.spark.rank")
    if is_instance(data, "pyarrow.dataset", "Dataset"):
        raise TypeError(f"{name} is a pyarrow dataset; give its scanner().to_reader(), or its folder of Parquet")
    if is_instance(data, "duckdb", "DuckDBPyConnection"):
        raise TypeError(f"{name} is a DuckDB connection; give what its sql(QUERY) returns")
    if not isinstance(data, Iterable) or isinstance(data, set | frozenset):
        raise TypeError(f"{name} cannot be a {type(data).__name__}; give {KINDS}")
    rest = iter(data)
    first = list(itertools.islice(rest, 1))
    items = itertools.chain(first, rest)
    if first and isinstance(first[0], Mapping):
        return [dicts.of_rows(f"<{name}>", items)]
    sources: list[Source] = []
    for are_paths, run in itertools.groupby(enumerate(items, 1), lambda pair: is_path(pair[1])):
        if are_paths:
            sources += of_paths(path for _, path in run)
            continue
        for number, item in run:
            if not (source := of_one(f"<{name} {number}>", item)):
                raise TypeError(f"item {number} of {name} is a {type(item).__name__}; give {KINDS}")
            sources.append(source)
    return sources


def held_of(data: Any, name: str) -> Held:
    """One sheet in memory, such as a lookup. Tables with the same columns and types count as one."""
    sources = sources_of(data, name)
    is_several_files = any(len(source.paths) > 1 for source in sources)
    parts = [source.held() for source in sources]
    if len(parts) == 1 and not is_several_files:
        return parts[0]
    tables = [part.data for part in parts]
    if tables and all(is_instance(table, "pyarrow", "Table") and table.schema == tables[0].schema for table in tables):
        return Held(f"<{name}>", need("pyarrow", "to join tables").concat_tables(tables))
    message = "this has several sheets" if parts else "this is empty"
    raise DataError.of("bad-data", message, "give one sheet, with a row for each key", f"<{name}>")
