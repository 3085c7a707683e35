"""The standings, and the reports on them."""

import hashlib
import itertools
import os
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, TypeAlias, overload

from podium import _core, display
from podium.cells import Role, Value, cells_of, columns_of, values_of
from podium.destination import Destination, deliver, format_of
from podium.errors import DataError, DataWarning, RequestError, TieError, warn
from podium.job import Job
from podium.options import DETAILS, KEEPS_ALL, Setting
from podium.sources import KEEP, Source, changed, need
from podium.waiting import interruptibly

Row: TypeAlias = dict[str, Value]
Again: TypeAlias = Callable[[list[Setting]], _core.Standings]
"""Tallies the same rows once more, with further settings."""

STANDINGS, EXPLANATION, AUDIT = range(3)  # podium_report
ROWS_AT_ONCE = 4096


class Report(str):
    """A text that shows at a prompt as it prints."""

    def __repr__(self) -> str:
        return self.rstrip("\n")


class Audit(Report):
    prize_findings: int
    """The number of faults that could change a prize."""


def output_of(standings: _core.Standings, report: int, to: str, switches: list[str], *names: Any) -> tuple[bytes, int]:
    return interruptibly(lambda: standings.write(report, to, switches, *names))


def digest_of(standings: _core.Standings) -> bytes:
    return hashlib.sha256(output_of(standings, STANDINGS, "csv", ["why"])[0]).digest()


class Stream:
    """The standings for another library to take."""

    def __init__(self, standings: _core.Standings, why: bool) -> None:
        self.standings = standings
        self.why = why

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return interruptibly(lambda: self.standings.arrow(bool(self.why)))


class Standings:
    """A row for each entry, as a dict. A number is an exact Fraction, a whole place an int, and a blank None."""

    def __init__(
        self,
        inner: _core.Standings,
        job: Job,
        again: Again | None = None,
        sources: Sequence[Source] = (),
        doubts: Sequence[DataWarning] = (),
    ) -> None:
        """It issues the warnings, which are the library's and `doubts`. `sources` are what `again` reads."""
        self._inner = inner
        self._kept = job.settings
        self._again = again
        self._audited = inner if KEEPS_ALL in job.settings else None
        self._sources = sources
        paths = (path for source in sources for path in source.paths)
        inputs = [*paths, job.rules_file, *(table.name for table in job.tables.values())]
        self._inputs = [os.path.abspath(path) for path in inputs if os.path.exists(path)]
        self._columns = columns_of(inner)
        found = (DataWarning(text.replace("warning: ", "", 1), [diagnostic]) for text, diagnostic in inner.warnings())
        self.warnings: list[DataWarning] = [*doubts, *found]
        for warning in [] if job.is_quiet else self.warnings:
            warn(warning)

    @property
    def columns(self) -> list[str]:
        return [column.label for column in self._columns]

    def __len__(self) -> int:
        return len(self._inner)

    def _rows(self, rows: range) -> list[Row]:
        values = (values_of(self._inner, column, rows) for column in self._columns)
        labels = self.columns
        return [dict(zip(labels, row, strict=True)) for row in zip(*values, strict=True)]

    def __iter__(self) -> Iterator[Row]:
        for start in range(0, len(self), ROWS_AT_ONCE):
            yield from self[start : start + ROWS_AT_ONCE]

    @overload
    def __getitem__(self, key: int) -> Row: ...
    @overload
    def __getitem__(self, key: slice) -> list[Row]: ...
    @overload
    def __getitem__(self, key: str) -> list[Value]: ...
    def __getitem__(self, key: int | slice | str) -> Row | list[Row] | list[Value]:
        """A row by its number from 0, some rows, or a column by its label."""
        every_row = range(len(self))
        if isinstance(key, str):
            for column in columns_of(self._inner, why=True):
                if column.label == key:
                    return values_of(self._inner, column, every_row)
            raise KeyError(f"the standings have no column {key!r}; they have {', '.join(self.columns)}")
        if isinstance(key, slice):
            rows = every_row[key]
            return self._rows(rows) if rows.step == 1 else [self[row] for row in rows]
        if not -len(self) <= key < len(self):
            raise IndexError(f"the standings have {len(self)} rows")
        return self._rows(range(every_row[key], every_row[key] + 1))[0]

    def _texts(self, role: Role, rows: range) -> list[tuple[str, ...]]:
        columns = (cells_of(self._inner, column, rows) for column in self._columns if column.role == role)
        return [tuple(cell.text for cell in cells) for cells in zip(*columns, strict=True)]

    def _first_names(self, rows: range) -> Iterator[str]:
        """Of those that share the first place of a contest. That is not 1 where ties get the mean of their places."""
        is_displayed = any(column.role == Role.DISPLAY for column in self._columns)
        first = self._texts(Role.PLACE, rows[:1])
        for row in (range(number, number + 1) for number in rows):
            if first == [("",)] or self._texts(Role.PLACE, row) != first:
                return
            yield " ".join(filter(None, self._texts(Role.DISPLAY if is_displayed else Role.ENTRY, row)[0]))

    @property
    def winners_by_contest(self) -> dict[str | tuple[str, ...], list[str]]:
        """A contest that is named by several columns is a tuple. Without contests, the one key is ()."""
        contests = self._texts(Role.CONTEST, range(len(self)))
        sizes = [(key, sum(1 for _ in rows)) for key, rows in itertools.groupby(contests)] or [((), len(self))]
        winners: dict[str | tuple[str, ...], list[str]] = {}
        start = 0
        for key, size in sizes:
            winners[key[0] if len(key) == 1 else key] = list(self._first_names(range(start, start + size)))
            start += size
        return winners

    @property
    def winners(self) -> list[str]:
        """The names of all who have the first place, contest after contest."""
        return [name for names in self.winners_by_contest.values() for name in names]

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return Stream(self._inner, False).__arrow_c_stream__()

    def to_arrow(self, *, why: bool = False) -> Any:
        """A pyarrow.Table. A column of numbers is of integers or decimals where that is exact, and else of floats."""
        return need("pyarrow", "for to_arrow()").table(Stream(self._inner, why))

    def to_polars(self, *, why: bool = False) -> Any:
        """A polars.DataFrame, with the types of `to_arrow`."""
        return need("polars", "for to_polars()").DataFrame(Stream(self._inner, why))

    def to_pandas(self, *, why: bool = False) -> Any:
        """A pandas.DataFrame. Decimals become the nearest floats, as pandas has no type of its own for them."""
        pandas, pyarrow = need("pandas", "for to_pandas()"), need("pyarrow", "for to_pandas()")
        table = self.to_arrow(why=why)
        # By way of text, since a direct cast can miss the nearest float.
        columns = [
            each.cast("string").cast("float64") if pyarrow.types.is_decimal(each.type) else each for each in table
        ]
        types = {pyarrow.int64(): pandas.Int64Dtype()}
        return pyarrow.table(columns, table.column_names).to_pandas(types_mapper=types.get, date_as_object=False)

    @cached_property
    def _digest(self) -> bytes:
        return digest_of(self._inner)

    def _keeping(self, settings: list[Setting]) -> _core.Standings:
        """The same standings from a tally that had these settings."""
        if all(setting in self._kept for setting in settings):
            return self._inner
        if not self._again:
            raise RequestError.of("read-once", "the rows were not kept", KEEP.replace("`rank`", "the tally"))
        doubts = [source.check_again() for source in self._sources]
        try:
            standings = self._again([*settings, ("strict", "no")])
        except (DataError, TieError) as error:
            if any(doubts):
                raise changed() from error
            raise
        if digest_of(standings) != self._digest:
            raise changed()
        for doubt in filter(None, doubts):
            warn(doubt)
        return standings

    def explain(self, entry: object, vs: object = None, *, to: str = "table") -> Report:
        """Says why an entry placed where it did, beside its neighbours or beside `vs`. `to` may be "json"."""
        names = [str(name) for name in (entry, vs) if name is not None]
        standings = self._audited if self._audited is not None else self._keeping([("explain", name) for name in names])
        return Report(output_of(standings, EXPLANATION, to, [], *names)[0].decode())

    def audit(self, *, to: str = "table") -> Audit:
        """Says how far the result can be trusted. `to` may be "json" or "html"."""
        if self._audited is None:
            self._audited = self._keeping([KEEPS_ALL])
        output, findings = output_of(self._audited, AUDIT, to, [])
        audit = Audit(output.decode())
        audit.prize_findings = findings
        return audit

    def write(
        self,
        file: Destination,
        *,
        to: str | None = None,
        why: bool = False,
        details: bool = False,
        raw_text: bool = False,
    ) -> None:
        """Writes to a path or an open file, as the command does. Without `to`, the path's ending names the format."""
        to = to or format_of(file)
        if details and to != "html":
            raise RequestError.of("bad-request", "details are for the web page", 'write to .html, or give to="html"')
        if to == "html" and DETAILS in self._kept and not details:
            message = "these standings were ranked with details=True, so their page has judges' names and single marks"
            raise RequestError.of("bad-request", message, "write it with details=True, or rank without")
        standings = self._keeping([DETAILS]) if details else self._inner
        switches = [name for name, is_on in [("why", why), ("raw-text", raw_text)] if is_on]
        deliver(output_of(standings, STANDINGS, to, switches)[0], file, self._inputs)

    def __repr__(self) -> str:
        return display.as_text(self._inner, [warning.code for warning in self.warnings])

    def _repr_html_(self) -> str:
        return display.as_html(self._inner, [warning.code for warning in self.warnings])
