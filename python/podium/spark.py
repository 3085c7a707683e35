"""Ranking on a Spark cluster. mapInArrow reads the partitions, and an RDD's shuffles bring the pieces together."""

from __future__ import annotations

import functools
import itertools
import math
import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Unpack

import pyarrow
from pyspark import TaskContext
from pyspark.sql import DataFrame
from pyspark.sql.types import StructType

from podium import cluster
from podium.cluster import FAN_IN, Outcome, Piece, Sheet, Steps, name_of_partition
from podium.data import is_instance
from podium.errors import RequestError
from podium.job import Engine, Job, Plan, Sharing
from podium.options import Options
from podium.rules import Rules
from podium.sources import Held, Query, Reader, Source
from podium.standings import Standings

# The number of shards follows from that of the partitions, which Spark settles only after it has taken the function
# that reads them. So it reaches the tasks as a property of the job.
SHARDS = "podium.shards"


def rank(frame: Any, rules: Rules = None, *, shards: int | None = None, **options: Unpack[Options]) -> Standings:
    """Gives what `podium.rank` does for a Spark DataFrame, with the work done by the frame's cluster.

    `shards` is the number of pieces that the rows are dealt into, where the rules need that.
    """
    if is_instance(frame, "pyspark.sql.connect.dataframe", "DataFrame"):
        message = "Spark Connect does not say how many partitions a frame has, so a lost one would go unnoticed"
        raise RequestError.of("bad-request", message, "run this on the driver, in a classic session")
    if not isinstance(frame, DataFrame):
        raise TypeError(f"a {type(frame).__name__} is no Spark DataFrame; give it to podium.rank")
    return cluster.rank(SparkSheet(frame), Job.of(rules, options), shards)


def blank_type(kind: Any) -> Any:
    """An Arrow type that gives the same headings, and has no values."""
    if isinstance(kind, StructType):
        return pyarrow.struct([(field.name, blank_type(field.dataType)) for field in kind])
    return pyarrow.null()


# ---- What the workers run ----


def this_task() -> Any:
    return TaskContext.get()


def widened(batch: Any, header: Any, used: list[int]) -> Any:
    """The columns that were left out come back blank, since doubts and defaults go by the header."""
    sent = dict(zip(used, batch.columns, strict=True))
    columns = [sent[at] if at in sent else pyarrow.nulls(len(batch), field.type) for at, field in enumerate(header)]
    return pyarrow.record_batch(columns, header.names)


def read_partition(job: Job, header: Any, used: list[int], sent: Iterator[Any]) -> Iterator[Any]:
    task, sources = this_task(), []
    batches = (widened(batch, header, used) for batch in sent)
    if (first := next(batches, None)) is not None:
        stream = pyarrow.RecordBatchReader.from_batches(first.schema, itertools.chain([first], batches))
        sources.append(Reader(name_of_partition(task.partitionId()), stream))
    steps = Steps(job, int(task.getLocalProperty(SHARDS)))
    for piece in steps.read(task.partitionId() + 1, lambda: sources, task.cpus()):
        yield pyarrow.record_batch({"piece": [pickle.dumps(piece)]})


def unite(step: Callable[[list[Piece], int], list[Piece]], keyed: Iterable[tuple[int, Piece]]) -> list[Piece]:
    pieces = [piece for _, piece in keyed]
    return step(pieces, this_task().cpus()) if pieces else []


# ---- The job ----


def shuffled(pieces: Any, count: int, partition_of: Callable[[Piece], int], step: Any) -> Any:
    return pieces.keyBy(partition_of).partitionBy(count, int).mapPartitions(functools.partial(unite, step))


def tree(pieces: Any, steps: Steps, parts: int) -> Any:
    """A partition of each level has the pieces of `span` parts that lie together."""
    span = 1
    while math.ceil(parts / span) > FAN_IN:
        span *= FAN_IN
        pieces = shuffled(pieces, math.ceil(parts / span), functools.partial(run_of, span), steps.merge)
    return pieces


def run_of(span: int, piece: Piece) -> int:
    return (piece.first_part - 1) // span


class SparkSheet(Sheet):
    """Each partition is a part."""

    def __init__(self, frame: Any) -> None:
        self.frame = frame
        self.header = pyarrow.schema(blank_type(frame.schema))
        self.empty = Held("<data>", pyarrow.Table.from_batches([], self.header))
        self.sources = [Query("<data>", frame)]

    def plan(self, engine: Engine) -> Plan:
        return engine.plan(self.empty)

    def spread(self, engine: Engine, plan: Plan) -> Outcome:
        job, unused = engine.job, engine.unused(self.empty, self.header.names)
        # Columns go by their places, as names may repeat or have dots in them.
        places = [f"c{at}" for at in range(len(self.header))]
        used = [at for at, name in enumerate(self.header.names) if name not in unused]
        frame = self.frame.toDF(*places).select([places[at] for at in used])
        saved = frame.mapInArrow(functools.partial(read_partition, job, self.header, used), "piece binary").rdd
        parts, context = saved.getNumPartitions(), saved.context
        if parts == 0:
            return Outcome(Steps(job).read(1, list), 1, 0)
        steps = Steps(job, self.shard_count(plan, parts, context.defaultParallelism))
        pieces = saved.map(lambda row: pickle.loads(row.piece))
        if steps.shards:
            pieces = shuffled(pieces, steps.shards, lambda piece: piece.shard, steps.score)
        elif plan.sharing == Sharing.MERGE:
            pieces = tree(pieces, steps, parts)
        context.setLocalProperty(SHARDS, str(steps.shards))
        try:
            return Outcome(pieces.collect(), parts, steps.shards)
        finally:
            context.setLocalProperty(SHARDS, None)

    def whole(self) -> Sequence[Source]:
        raise cluster.no_audit("frame.toArrow()")
