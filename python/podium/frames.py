"""The frames of pandas and Polars. They go as Arrow, unless a used column has Python's objects that Arrow would alter."""

from __future__ import annotations

import datetime
from abc import abstractmethod
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from podium import dicts
from podium.errors import DataWarning, RequestError
from podium.sources import Held, Source, Unused, need, none_unused, read_again

if TYPE_CHECKING:
    from podium._core import Content


class Frame(Source):
    passed_over: frozenset[str] = frozenset()
    """The columns that a reading has left blank. An audit reads them too, and one of objects then goes as text, so that
    the used columns go the same way as before."""

    def content(self, unused: Unused = none_unused) -> Content:
        return self.held(unused).content()

    @abstractmethod
    def held(self, unused: Unused = none_unused) -> Held: ...


def texts_of(cells: Any) -> list[str | None]:
    return [None if text == "null" else text.strip('"') for text in map(dicts.json_of, cells)]


def heading_of(label: Any) -> str:
    return ".".join(str(part) for part in label if part != "") if isinstance(label, tuple) else str(label)


class PandasFrame(Frame):
    def __init__(self, name: str, frame: Any) -> None:
        import pandas

        self.name = name
        # Before pandas 3, a later change to the frame would show in a shallow copy.
        self.frame = frame.copy(deep=int(pandas.__version__.split(".")[0]) < 3)

    def columns(self) -> list[tuple[str, Any]]:
        """The index comes first, unless it only numbers the rows or repeats a column."""
        columns = [(heading_of(label), column) for label, column in self.frame.items()]
        taken = {heading for heading, _ in columns}
        index, levels = self.frame.index, []
        for number, label in enumerate(index.names):
            level = index.get_level_values(number)
            heading = heading_of(label) if label is not None else "index" if index.nlevels == 1 else f"level_{number}"
            if heading not in taken and (label is not None or level.dtype.kind not in "iu"):
                levels.append((heading, level))
        return levels + columns

    def check_first_column_is_entry(self) -> None:
        """For when the entries have been taken from a column of scores. An index of bibs would explain that."""
        import pandas

        index = self.frame.index
        if len(self.columns()) == self.frame.shape[1] and not index.equals(pandas.RangeIndex(len(index))):
            message = "the rules do not say what is ranked; the first column holds scores, and the index has no name"
            advice = 'to rank the index, give the frame\'s rename_axis("id"); or else name a column with entry='
            raise RequestError.of("default-entry", message, advice, self.name)

    def held(self, unused: Unused = none_unused) -> Held:
        pyarrow = need("pyarrow", "to read a pandas frame")
        columns = self.columns()
        headings = [heading for heading, _ in columns]
        try:
            blank = unused(Held(self.name, pyarrow.table([pyarrow.nulls(0)] * len(columns), headings)), headings)
        except RequestError:
            blank = set()  # The rules may name a key of a column of dicts. If not, the reading says what is wrong.
        count = len(self.frame)
        self.passed_over |= blank
        arrays = []
        for heading, column in columns:
            array = pyarrow.nulls(count) if heading in blank else array_of(column)
            if array is None and heading in self.passed_over:
                array = pyarrow.array(texts_of(column.array), pyarrow.large_string())
            arrays.append(array)
        if all(array is not None for array in arrays):
            return Held(self.name, pyarrow.table(arrays, headings))
        cells = [(heading, [None] * count if heading in blank else column.array) for heading, column in columns]
        return dicts.of_columns(self.name, cells)


def array_of(column: Any) -> Any:
    """None where Arrow cannot hold it. Left to guess, pyarrow would round an int among floats, or cut a time off."""
    import pandas
    import pyarrow

    if column.dtype == object:
        kinds = set(map(type, column.dropna().to_numpy()))
        if len(kinds) > 1 or not kinds <= {str, int, bool, float, Decimal, datetime.date}:
            return None
    elif isinstance(column.dtype, pandas.PeriodDtype | pandas.IntervalDtype):
        return None  # Arrow would have a period's number in place of its name.
    elif isinstance(column.dtype, pandas.CategoricalDtype):
        values = array_of(column.array.categories)
        codes = column.array.codes
        if isinstance(values, pyarrow.ChunkedArray):
            values = values.combine_chunks()
        return None if values is None else pyarrow.DictionaryArray.from_arrays(codes, values, mask=codes < 0)
    try:
        return pyarrow.array(column, from_pandas=True)
    except (pyarrow.ArrowException, ValueError, TypeError, OverflowError):
        return None


class PolarsFrame(Frame):
    """A DataFrame, or a LazyFrame, which is collected anew for each reading."""

    def __init__(self, name: str, frame: Any) -> None:
        self.name = name
        self.frame = frame.clone()

    def held(self, unused: Unused = none_unused) -> Held:
        import polars

        schema = self.frame.collect_schema()
        header = {heading: polars.Null if kind == polars.Object else kind for heading, kind in schema.items()}
        blank = unused(Held(self.name, polars.DataFrame(schema=header)), list(header))
        frame = self.frame.lazy().with_columns(polars.lit(None).alias(heading) for heading in blank).collect()
        self.passed_over |= blank
        odd = (column for column in frame if column.dtype == polars.Object and column.name in self.passed_over)
        frame = frame.with_columns(polars.Series(column.name, texts_of(column), polars.String) for column in odd)
        if polars.Object in frame.dtypes:
            return dicts.of_columns(self.name, ((column.name, cells_of(column)) for column in frame))
        return Held(self.name, frame)

    def check_again(self) -> DataWarning | None:
        return read_again(self.name) if hasattr(self.frame, "collect") else None


def cells_of(column: Any) -> Any:
    import polars

    # As a Python float, a 32-bit one would gain digits.
    is_short = column.dtype.is_float() and column.dtype != polars.Float64
    return (column.cast(polars.String).cast(polars.Float64) if is_short else column).to_list()
