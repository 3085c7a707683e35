"""What Dask and Spark share: the steps of a tally that is spread over workers, and the client's side of it.

Each step makes pieces of pieces, and depends on nothing else, so a cluster may run it twice. A podium.Error travels
as a piece too. The cluster therefore neither retries nor wraps it, and the earliest one reaches the client."""

from __future__ import annotations

import dataclasses
import math
import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from podium import _core
from podium.errors import DataWarning, Error, PlanWarning, RequestError, ResourceError, warn
from podium.job import Engine, Job, Plan, Sharing
from podium.options import KEEPS_ALL, Setting
from podium.sources import Source
from podium.standings import Standings

FAN_IN = 8
PARTS_PER_SHARD = 4
# The scores of each shard list all the parts, and the client holds them all.
MOST_SHARDS = 1024


class Piece(NamedTuple):
    """One shard of some parts, as the library saved it, or else why it could not."""

    shard: int
    first_part: int
    part_count: int
    saved: bytes = b""
    error: Error | None = None
    is_unread: bool = False
    """The error is from the reading of a part. On one machine, it would come before any other."""


def earliest_failure(pieces: Iterable[Piece]) -> Piece | None:
    failed = (piece for piece in pieces if piece.error)
    return min(failed, key=lambda piece: (not piece.is_unread, piece.first_part, piece.shard), default=None)


def merge_all(engine: Engine, pieces: Iterable[Piece]) -> None:
    for piece in pieces:
        engine.merge(piece.saved)


@dataclasses.dataclass(frozen=True)
class Steps:
    """All that a worker needs. `shards` is 0 where the rows are not dealt out.

    A loop over shards or parts stands within one `Engine.call`, since each may start a thread."""

    job: Job
    shards: int = 0

    def engine(self, threads: int, *settings: Setting) -> Engine:
        return Engine(self.job, [("threads", str(threads)), *settings])

    def read(self, part: int, sources: Callable[[], Sequence[Source]], threads: int = 1) -> list[Piece]:
        """Gives a piece for each shard. Parts count from 1."""
        shards = range(self.shards or 1)
        try:
            engine = self.engine(threads, ("part", str(part)), *[("shards", str(self.shards))] * bool(self.shards))
            engine.feed(sources())
            return engine.call(lambda: [Piece(shard, part, 1, engine.save(shard)) for shard in shards])
        except Error as error:
            return [Piece(shard, part, 1, error=error, is_unread=True) for shard in shards]

    def unite(self, pieces: Sequence[Piece], threads: int, save: Callable[[Engine], bytes]) -> Piece:
        if failure := earliest_failure(pieces):
            return failure
        first_part = min(piece.first_part for piece in pieces)
        united = Piece(pieces[0].shard, first_part, sum(piece.part_count for piece in pieces))
        try:
            engine = self.engine(threads)
            engine.call(merge_all, engine, pieces)
            return united._replace(saved=save(engine))
        except Error as error:
            return united._replace(error=error)

    def merge(self, pieces: Sequence[Piece], threads: int = 1) -> list[Piece]:
        return [self.unite(pieces, threads, Engine.save)]

    def score(self, pieces: Sequence[Piece], threads: int = 1) -> list[Piece]:
        """They are one shard of every part."""
        return [self.unite(pieces, threads, Engine.save_scores)]


def finish(engine: Engine, pieces: list[Piece], part_count: int, shards: int) -> _core.Standings:
    """The library refuses a part or a shard that comes twice, so if the count is right then none is missing."""
    if (failure := earliest_failure(pieces)) and failure.error:
        raise failure.error
    if sum(piece.part_count for piece in pieces) != part_count * (shards or 1):
        message = f"the cluster did not give back each of the {part_count} parts once"
        raise ResourceError.of("lost-part", message, "see its logs, and rank again")
    while pieces:
        engine.merge(pieces.pop().saved)
    return engine.finish()


def name_of_partition(index: int) -> str:
    """`file()` drops the ending, and so gives what it does for the whole frame."""
    return f"<data>.partition-{index}"


class Outcome(NamedTuple):
    pieces: list[Piece]
    part_count: int
    shards: int


class Sheet(ABC):
    """Data that lies in parts, with the cluster that can read them."""

    sources: Sequence[Source]
    """All of it, as the client sees it."""
    shards: int | None = None
    """As many as the caller has asked for."""
    is_frame = True
    """A frame is. Files may each have a decimal mark of their own."""

    @abstractmethod
    def plan(self, engine: Engine) -> Plan:
        """By the first header. Afterwards the engine's job holds its lookups."""

    @abstractmethod
    def spread(self, engine: Engine, plan: Plan) -> Outcome:
        """Runs the steps of the engine's job on the cluster."""

    @abstractmethod
    def whole(self) -> Sequence[Source]:
        """What the client is to read for an audit."""

    def shard_count(self, plan: Plan, parts: int, cores: int) -> int:
        """One for each core, or more where they would be much larger than a part."""
        if plan.sharing not in (Sharing.BY_ENTRY, Sharing.BY_CONTEST):
            return 0
        return self.shards or max(1, min(parts, max(cores, math.ceil(parts / PARTS_PER_SHARD)), MOST_SHARDS))


def no_audit(collected: str) -> RequestError:
    message = "an audit needs every row in one process, and this frame is on a cluster"
    return RequestError.of("bad-request", message, f"if it fits here, audit podium.rank({collected}, ...)")


def rank(sheet: Sheet, job: Job, shards: int | None, doubts: Sequence[DataWarning] = ()) -> Standings:
    if shards is not None and operator.index(shards) < 1:
        raise RequestError.of("bad-request", f"there cannot be {shards} shards", "give 1 or more")
    sheet.shards = shards

    def tally(settings: list[Setting]) -> _core.Standings:
        engine = Engine(job, [*settings, ("frame", "yes" if sheet.is_frame else "no")])
        if KEEPS_ALL in engine.settings:
            engine.feed(sheet.whole())
            return engine.finish()
        # The copy shares the job's tables, which the plan fills.
        planner = Engine(dataclasses.replace(job, settings=engine.settings, since=None))
        plan = sheet.plan(planner)
        job.check_tables()
        if plan.reason and not job.is_quiet:
            warn(PlanWarning.of("one-process", plan.reason, "see that it has the memory for them"))
        return finish(engine, *sheet.spread(planner, plan))

    return Standings(tally([]), job, tally, sheet.sources, doubts)
