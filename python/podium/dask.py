"""Ranking on a Dask cluster, as one graph of tasks. Each task gives a list of pieces."""

from __future__ import annotations

import itertools
import math
import os
import uuid
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, Unpack

import distributed
from dask.task_spec import DataNode, List, Task, TaskRef

from podium import cluster
from podium.cluster import FAN_IN, Outcome, Piece, Sheet, Steps, name_of_partition
from podium.data import is_instance, is_path, of_paths, sources_of
from podium.errors import DataError, RequestError
from podium.frames import PandasFrame, heading_of
from podium.job import Engine, Job, Plan, Sharing
from podium.options import Options
from podium.rules import Rules
from podium.sources import Query, Source, is_passed_over, version_of
from podium.standings import Standings
from podium.tally import repeats_among

FAN_OUT = 32


def rank(
    data: Any, rules: Rules = None, *, client: Any = None, shards: int | None = None, **options: Unpack[Options]
) -> Standings:
    """Gives what `podium.rank` does, with the work done by the cluster of `client`, or of the current client.

    `data` is a Dask frame, or the paths of files and folders that the client and all the workers can read. `shards`
    is the number of pieces that the rows are dealt into, where the rules need that.
    """
    job = Job.of(rules, options)
    client = client or distributed.get_client()
    if is_instance(data, "dask.dataframe", "DataFrame", "Series"):
        return cluster.rank(FrameSheet(client, data), job, shards)
    paths = [data] if is_path(data) else list(data) if isinstance(data, Sequence | Iterator) else [data]
    for path in paths:
        if not is_path(path):
            raise TypeError(f"a {type(path).__name__} is no Dask frame and no path; give it to podium.rank")
    sheet = FileSheet(client, paths)
    repeats = repeats_among([path for source in sheet.sources for path in source.paths])
    if repeats and options.get("strict"):
        raise DataError(repeats[0].text, repeats[0].diagnostics)
    return cluster.rank(sheet, job, shards, repeats)


# ---- What the workers run ----


def read_files(steps: Steps, part: int, *paths: str) -> list[Piece]:
    return steps.read(part, lambda: list(of_paths(paths)))


def read_partition(steps: Steps, part: int, partition: Any, labels: list[Any] | None) -> list[Piece]:
    """Those of the labels that it lacks come back as blank columns, since doubts and defaults go by the header."""
    import pandas

    if len(partition) == 0:
        return steps.read(part, list)
    if labels is not None:
        blank = pandas.Series(float("nan"), partition.index, "float32")
        partition = pandas.DataFrame({label: partition.get(label, blank) for label in labels}, copy=False)
    return steps.read(part, lambda: [PandasFrame(name_of_partition(part - 1), partition)])


def joined(bundles: list[list[Piece]]) -> list[Piece]:
    return list(itertools.chain.from_iterable(bundles))


def picked(pieces: list[Piece], shards: range) -> list[Piece]:
    return [piece for piece in pieces if piece.shard in shards]


def merge(steps: Steps, bundles: list[list[Piece]]) -> list[Piece]:
    return steps.merge(joined(bundles))


def score(steps: Steps, bundles: list[list[Piece]]) -> list[Piece]:
    return steps.score(joined(bundles))


# ---- The graph ----


def runs_of(items: Any, most: int) -> list[Any]:
    """Cuts a list or a range into runs of much the same length."""
    count = min(most, len(items))
    return [items[len(items) * run // count : len(items) * (run + 1) // count] for run in range(count)]


class Graph:
    def __init__(self, steps: Steps) -> None:
        self.token = uuid.uuid4().hex
        self.shards = steps.shards
        self.steps = TaskRef(f"podium-job-{self.token}")
        self.tasks: dict[Any, Any] = {self.steps.key: DataNode(self.steps.key, steps)}

    def add(self, function: Callable[..., list[Piece]], *arguments: Any) -> Any:
        key = (f"podium-{function.__name__}-{self.token}", len(self.tasks))
        self.tasks[key] = Task(key, function, *arguments)
        return TaskRef(key)

    def tree(self, bundles: list[Any]) -> list[Any]:
        while len(bundles) > FAN_IN:
            runs = runs_of(bundles, math.ceil(len(bundles) / FAN_IN))
            bundles = [self.add(merge, self.steps, List(*run)) for run in runs]
        return bundles

    def shuffle(self, bundles: list[Any], shards: range) -> list[Any]:
        """The bundles hold these shards of every part. A task for each shard of each part would be too many, so they
        are joined into no more than there are shards, and cut up in rounds. A round has FAN_OUT tasks for a shard."""
        if len(shards) == 1:
            return [self.add(score, self.steps, List(*bundles))]
        bundles = [self.add(joined, List(*run)) if len(run) > 1 else run[0] for run in runs_of(bundles, len(shards))]
        return [
            scores
            for some in runs_of(shards, FAN_OUT)
            for scores in self.shuffle([self.add(picked, bundle, some) for bundle in bundles], some)
        ]

    def last_tasks(self, reads: list[Any], sharing: Sharing) -> list[Any]:
        if self.shards:
            return self.shuffle(reads, range(self.shards))
        return self.tree(reads) if sharing == Sharing.MERGE else reads


class DaskSheet(Sheet):
    client: Any

    def graph_for(self, job: Job, plan: Plan, parts: int) -> Graph:
        return Graph(Steps(job, self.shard_count(plan, parts, sum(self.client.nthreads().values()))))

    def run(self, graph: Graph, plan: Plan, reads: list[Any]) -> Outcome:
        keys = [task.key for task in graph.last_tasks(reads, plan.sharing)]
        return Outcome(joined(self.client.get(graph.tasks, keys)), len(reads), graph.shards)


# ---- Files ----


def is_sheet(entry: os.DirEntry[str]) -> bool:
    """An empty file without an ending is a marker, such as _SUCCESS."""
    if is_passed_over(entry.name):
        return False
    return ("." in entry.name or entry.stat().st_size > 0) if entry.is_file() else not os.path.exists(entry)


def parts_of(path: str) -> list[str]:
    """A folder that has no sheets, or cannot be listed, is left for the library to speak of."""
    if not os.path.isdir(path):
        if os.path.exists(path) and version_of(path) is None:
            raise RequestError.of("bad-request", "workers cannot read this, as it is no file", "save it first", path)
        return [path]
    try:
        return sorted((entry.path for entry in os.scandir(path) if is_sheet(entry)), key=os.fsencode) or [path]
    except OSError:
        return [path]


class FileSheet(DaskSheet):
    """Each file is a part. The paths are made absolute, since a worker has a working directory of its own."""

    is_frame = False

    def __init__(self, client: Any, paths: list[Any]) -> None:
        self.client = client
        self.sources = sources_of([Path(os.path.expanduser(os.fsdecode(path))).absolute() for path in paths])
        self.paths = [part for source in self.sources for path in source.paths for part in parts_of(path)]

    def plan(self, engine: Engine) -> Plan:
        """A log may be empty, and then has no header."""
        for path in self.paths:
            self.first, source = path, next(of_paths([path]))
            try:
                return engine.plan(source)
            except DataError as error:
                if error.code != "nothing-to-rank":
                    raise
            finally:
                source.check_read()
        raise DataError.of("nothing-to-rank", "no file has rows of scores", "see that the paths are right")

    def spread(self, engine: Engine, plan: Plan) -> Outcome:
        graph = self.graph_for(engine.job, plan, len(self.paths))
        reads = [graph.add(read_files, graph.steps, part, path) for part, path in enumerate(self.paths, 1)]
        outcome = self.run(graph, plan, reads)
        failure = cluster.earliest_failure(outcome.pieces)
        if failure and failure.is_unread and isinstance(failure.error, RequestError):
            # Alone, a file that lacks a column lays the blame on the rules. After the first, it takes it itself.
            path = self.paths[failure.first_part - 1]
            [again] = self.client.submit(read_files, Steps(engine.job), 1, self.first, path, pure=False).result()
            message = "this file's columns are in another order than the first's, and the rules go by that order"
            raise again.error or RequestError.of("other-plan", message, "give every file the same order", path)
        return outcome

    def whole(self) -> Sequence[Source]:
        return self.sources


# ---- Frames ----


class FrameSheet(DaskSheet):
    """Each partition is a part."""

    def __init__(self, client: Any, frame: Any) -> None:
        self.client = client
        self.frame = frame.copy() if frame.ndim == 2 else frame.to_frame("value" if frame.name is None else frame.name)
        self.header = PandasFrame("<data>", self.frame._meta)
        self.sources = [Query("<data>", self.frame)]

    def plan(self, engine: Engine) -> Plan:
        """Only its rows show the keys of a column of dicts."""
        try:
            return engine.plan(self.header)
        except RequestError:
            if not any(kind == object for kind in self.frame.dtypes):
                raise
        for partition in self.frame.partitions:
            if len(top := self.client.compute(partition.head(1000, compute=False)).result()):
                break
        self.header = PandasFrame("<data>", top)
        return engine.plan(self.header)

    def spread(self, engine: Engine, plan: Plan) -> Outcome:
        frame, labels = self.frame, None
        unused = engine.unused(self.header.held(), [heading for heading, _ in self.header.columns()])
        used = [label for label in frame.columns if heading_of(label) not in unused]
        if frame.columns.is_unique and frame.columns.nlevels == 1 and len(used) < len(frame.columns):
            frame, labels = frame[used], list(frame.columns)
        # This has a source read only those columns. Dask's full optimising would also join partitions, and a message
        # would then name one that the caller's frame does not have.
        partitions = frame.simplify().to_delayed(optimize_graph=False)
        graph = self.graph_for(engine.job, plan, len(partitions))
        graph.tasks.update(partitions[0].dask)
        reads = [
            graph.add(read_partition, graph.steps, part, TaskRef(partition.key), labels)
            for part, partition in enumerate(partitions, 1)
        ]
        return self.run(graph, plan, reads)

    def whole(self) -> Sequence[Source]:
        raise cluster.no_audit("frame.compute()")
