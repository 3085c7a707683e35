"""A job is all that a tally is made from, but for its rows. An engine is the library's tally for one."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from podium import _core, rules
from podium.data import held_of
from podium.errors import RequestError, ResourceError
from podium.options import KEEPS_ALL, Options, Setting, check_options, settings_of
from podium.sources import Held, Source
from podium.waiting import interruptibly

if TYPE_CHECKING:
    from podium._core import Content

T = TypeVar("T")


@dataclass
class Job:
    """It can be pickled. Once a tally of it has seen a header it holds every lookup too, and needs no file."""

    passages: list[rules.Passage]
    rules_file: str
    settings: list[Setting]
    since: Held | None
    is_quiet: bool
    given_tables: dict[str, Held]
    tables: dict[str, Held] = field(default_factory=dict)
    """Those that the rules have asked for. Like the given ones, they go by their names in lower case."""

    @classmethod
    def of(cls, given: rules.Rules, options: Options) -> Job:
        check_options(options)
        passages, path = rules.passages_of(options), ""
        if given is not None:
            passage, path = rules.find(given)
            passages.insert(0, passage)
        tables = {name.lower(): held_of(data, name) for name, data in (options.get("tables") or {}).items()}
        since = held_of(options["since"], "since") if options.get("since") is not None else None
        return cls(passages, path, settings_of(options), since, bool(options.get("quiet")), tables)

    def open_table(self, name: str, file: str) -> tuple[bytes, Content]:
        key = name.lower()
        if key not in self.tables:
            # Rules that came through a pipe have no folder.
            folder = os.path.dirname(self.rules_file) if os.path.isfile(self.rules_file) else ""
            path = os.path.join(folder, file)
            if key not in self.given_tables and not os.path.exists(path):
                advice = f'put it there, or give its rows with tables={{"{name}": ...}}'
                raise ResourceError.of("system-error", "there is no such file", advice, path)
            self.tables[key] = self.given_tables.get(key) or held_of(path, name)
        return os.fsencode(self.tables[key].name), self.tables[key].content()

    def check_tables(self) -> None:
        """A table that the rules never asked for was meant to replace one that they did."""
        for name in self.given_tables.keys() - self.tables.keys():
            message = f'tables has "{name}", but the rules have no such lookup or roster'
            raise RequestError.of("bad-request", message, f"they have {', '.join(self.tables) or 'none'}")


class Sharing(IntEnum):
    """podium_sharing"""

    MERGE = 0
    BY_ENTRY = 1
    BY_CONTEST = 2
    WHOLE = 3


class Plan(NamedTuple):
    columns: list[str]
    sharing: Sharing
    reason: str


def holders_of(headings: Iterable[str], names: Sequence[str]) -> set[str]:
    """The columns that have these headings. That of a struct's field is a.b. A heading that none has stays as it is."""
    holders = set()
    for heading in headings:
        holders |= {name for name in names if f"{heading}.".startswith(f"{name.strip()}.")} or {heading}
    return holders


class Engine:
    """Its calls release the GIL, and Ctrl-C cancels them."""

    def __init__(self, job: Job, settings: Iterable[Setting] = ()) -> None:
        """The settings are added to the job's."""
        self.job = job
        self.settings = [*job.settings, *settings]
        self.has_begun = False
        self.used: set[str] = set()
        """The columns of the first table that the rules read. It is empty where that is not known."""
        self.tally = _core.Tally(_core.Rules(list(job.passages)), job.open_table)
        for option, value in self.settings:
            self.tally.set(option, value)
        if job.since:
            self.tally.since(os.fsencode(job.since.name), job.since.content())

    def call(self, method: Callable[..., T], *arguments: object) -> T:
        return interruptibly(lambda: method(*arguments), self.tally.cancel)

    def plan(self, source: Source) -> Plan:
        """Only before the first row. It needs no more than a header."""
        columns, sharing, reason = self.call(self.tally.plan, os.fsencode(source.name), source.content())
        return Plan(columns, Sharing(sharing), reason)

    def unused(self, header: Held, names: Sequence[str]) -> set[str]:
        """The first header settles which columns are read. Where a later one spells them otherwise, all are."""
        if not self.has_begun and KEEPS_ALL not in self.settings:
            self.used = holders_of(self.plan(header).columns, names)
        return set(names) - self.used if self.used and self.used <= set(names) else set()

    def feed(self, sources: Sequence[Source]) -> None:
        try:
            for source in sources:
                content = source.content(self.unused)
                self.has_begun = True
                try:
                    self.call(self.tally.read, os.fsencode(source.name), content)
                finally:
                    source.check_read()
        except BaseException:
            self.tally.cancel()  # Nothing may be ranked that has only some of the rows.
            raise

    def merge(self, saved: bytes) -> None:
        self.call(self.tally.merge, saved)
        self.has_begun = True

    def save(self, shard: int = 0) -> bytes:
        return self.call(self.tally.save, shard)

    def save_scores(self) -> bytes:
        return self.call(self.tally.save_scores)

    def snapshot(self) -> _core.Standings:
        standings = self.call(self.tally.snapshot)
        self.job.check_tables()
        return standings

    def finish(self) -> _core.Standings:
        standings = self.call(self.tally.finish)
        self.job.check_tables()
        return standings
