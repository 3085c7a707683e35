"""Dask and Spark against podium.rank, each on one cluster of two worker processes on 127.0.0.1."""

import json
import os
import random
import re
import signal
import warnings
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import dask.dataframe
import distributed
import pandas
import psutil
import pyarrow
import pyarrow.csv
import pyarrow.parquet
import pyspark
import pytest
from conftest import ROOT
from pyspark.sql import SparkSession
from pyspark.sql.types import ArrayType

import podium
import podium.dask
import podium.spark
from podium import cluster
from podium.job import Engine, Job, Sharing
from podium.sources import Held

pytestmark = pytest.mark.filterwarnings("ignore::podium.PlanWarning", "ignore::podium.DataWarning")

HEAD = 'entry team\njudge judge\ncontest heat\nlookup clubs = "clubs.csv" on team\nshow clubs.town\n'
WAYS = {
    Sharing.MERGE: HEAD + "rank by sum(score / 3)\nthen first(score)\nshow last(file())",
    Sharing.BY_ENTRY: HEAD + "rank by median(score / 3)\nthen last(score)",
    Sharing.BY_CONTEST: HEAD + "rank by mean(zscore(score))",
    Sharing.WHOLE: HEAD + "rank by median(score / 3)\nshow sum(score) per judge",
}
CLUBS = {"team": [f"Équipe {number}" for number in range(30)], "town": ["Ayr", "Bath", "Cork"] * 10}


def marks(count):
    """So many parts, of which the first is empty. One mark is blank."""
    chance = random.Random(4)
    spellings = [str, str.upper, str.lower, lambda name: name.replace(" ", "  ")]
    rows = [
        {
            "team": chance.choice(spellings)(team),
            "heat": heat,
            "judge": judge,
            "note": "-",
            "score": chance.randrange(9),
        }
        for team in CLUBS["team"]
        for heat in "ABC"
        for judge in ["Ines", "Karl", "Mei"]
    ]
    chance.shuffle(rows)
    rows[100]["score"] = None
    table = pyarrow.Table.from_pylist(rows)
    return [table[:0], *(table[run.start : run.stop] for run in podium.dask.runs_of(range(len(rows)), count - 1))]


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    # Without a dashboard, the scheduler would still listen on port 8787 of every address.
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    options["local_directory"] = str(tmp_path_factory.mktemp("dask"))
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, processes=True, **options) as workers,
        distributed.Client(workers) as client,
    ):
        yield client


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    """Workers write in Spark's home, so it gets one of its own."""
    home = tmp_path_factory.mktemp("spark")
    for name in ["bin", "jars", "python"]:
        (home / name).symlink_to(Path(pyspark.__file__).parent / name)
    (home / "RELEASE").touch()
    quick = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
    settings = {
        "spark.master": "local-cluster[2,1,1024]",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.driver.extraJavaOptions": quick,
        "spark.executor.extraJavaOptions": quick,
        "spark.locality.wait": "0",
        "spark.shuffle.io.maxRetries": "0",
        "spark.sql.session.timeZone": "Asia/Kolkata",
        "spark.sql.execution.arrow.maxRecordsPerBatch": "7",
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(home)
        patch.setenv("SPARK_HOME", str(home))
        patch.setenv("SPARK_LOCAL_DIRS", str(home))
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.setenv("SPARK_LOCAL_HOSTNAME", "127.0.0.1")
        patch.setenv("SPARK_SCALA_VERSION", "2.13")
        session = SparkSession.builder.config(map=settings).getOrCreate()
    with session:
        yield session


def dask_frame(parts):
    frames = [part if isinstance(part, pandas.DataFrame) else part.to_pandas() for part in parts]
    with dask.config.set({"dataframe.convert-string": False}):
        return dask.dataframe.from_map(lambda at: frames[at], range(len(frames)), enforce_metadata=False)


def spark_frame(spark, parts):
    schema = pyspark.sql.pandas.types.from_arrow_schema(parts[0].schema)
    rows = [part.to_pylist() for part in parts]
    numbers = spark.range(len(parts), numPartitions=len(parts))
    array = pyspark.sql.functions.from_json(pyspark.sql.functions.lit(json.dumps(rows)), ArrayType(ArrayType(schema)))
    return numbers.select(pyspark.sql.functions.inline(array[numbers.id]))


def files(parts):
    """They take turns at two formats."""
    paths = [Path(f"sheet {at}.{'csv' if at % 2 else 'parquet'}").absolute() for at in range(len(parts))]
    for part, path in zip(parts, paths):
        (pyarrow.csv.write_csv if path.suffix == ".csv" else pyarrow.parquet.write_table)(part, path)
    return paths


class Spread:
    """Some parts on a cluster, and the same on one machine."""

    def __init__(self, kind, request):
        self.kind = kind
        self.cluster = request.getfixturevalue("spark" if kind == "spark" else "client")

    def rank(self, parts, *rules, **options):
        if self.kind == "spark":
            return podium.spark.rank(spark_frame(self.cluster, parts), *rules, **options)
        return podium.dask.rank(files(parts) if self.kind == "files" else dask_frame(parts), *rules, **options)

    def alone(self, parts, *rules, **options):
        return podium.rank(files(parts) if self.kind == "files" else pyarrow.concat_tables(parts), *rules, **options)

    def place(self, parts, found):
        """Where a diagnostic of the cluster's would be on one machine."""
        if match := re.fullmatch(r"<data>\.partition-(\d+)", found.file):
            return "<data>", found.line and found.line + sum(map(len, parts[: int(match[1])]))
        return found.file, found.line


@pytest.fixture(params=["files", "dask", "spark"])
def spread(request):
    return Spread(request.param, request)


def table_of(standings):
    return standings.columns, list(standings), standings["why"]


def failure_of(rank, *arguments, **options):
    with pytest.raises(podium.Error) as caught:
        rank(*arguments, **options)
    return caught.value


@pytest.mark.parametrize("way", WAYS, ids=lambda way: way.name)
def test_each_way_gives_what_one_machine_does(spread, way):
    parts, rules = marks(cluster.FAN_IN + 1 if way == Sharing.MERGE else 3), Path("rules.podium")
    rules.write_text(WAYS[way])
    pandas.DataFrame(CLUBS).to_csv("clubs.csv", index=False)
    assert Engine(Job.of(rules, {})).plan(Held("marks", parts[0])).sharing == way
    with warnings.catch_warnings(record=True, action="always") as heard:
        standings = spread.rank(parts, rules)
    alone = spread.alone(parts, rules)
    assert len(standings) == 90 and table_of(standings) == table_of(alone)
    assert "blank-cells" in [warning.code for warning in alone.warnings]
    assert [(each.code, *spread.place(parts, each)) for each in standings.warnings] == [
        (each.code, each.file, each.line) for each in alone.warnings
    ]
    notes = [each.message.code for each in heard if each.category is podium.PlanWarning]
    assert notes == ["one-process"] * (way in (Sharing.BY_CONTEST, Sharing.WHOLE))


@pytest.mark.parametrize("by", ["sum(score)", "median(score)"])
def test_faults_in_cells_are_listed_together(spread, by):
    scores = [["1", "two"], ["3", "4"], ["5", "six", "seven"]]
    parts = [pyarrow.table({"team": list("abc")[: len(part)], "score": part}) for part in scores]
    error, alone = (failure_of(rank, parts, by=by) for rank in (spread.rank, spread.alone))
    assert type(error) is podium.DataError and len(error.diagnostics) == 3
    assert [(each.code, each.message, *spread.place(parts, each)) for each in error.diagnostics] == [
        (each.code, each.message, each.file, each.line) for each in alone.diagnostics
    ]


def test_an_explanation_tallies_again(spread):
    parts, rules = marks(3), "entry team\nrank by sum(score / 3)"
    explained, alone = (rank(parts, rules).explain("équipe 7") for rank in (spread.rank, spread.alone))
    if spread.kind == "files":
        assert explained == alone
    else:
        assert "partition-2" in explained and explained.split(" rows")[0] == alone.split(" rows")[0]


def test_of_several_failures_the_earliest_is_raised(spread):
    good, bad = {"team": ["a"], "score": [1]}, {"team": ["b"], "score": [[2]]}
    if spread.kind == "files":
        Path("later.parquet").write_text("no Parquet")
        data = [*files([pyarrow.table(good), pyarrow.table({"team": ["b"], "mark": [2]})]), "later.parquet"]
        error, alone = (failure_of(rank, data, by="median(score)") for rank in (podium.dask.rank, podium.rank))
        assert "sheet 1.csv" in str(error) and (type(error), error.args) == (type(alone), alone.args)
    else:
        parts = [pyarrow.table(bad)[:0], pyarrow.table(bad), pyarrow.table(bad)]
        error = failure_of(spread.rank, parts, by="median(score)")
        assert (type(error), error.file) == (podium.DataError, "<data>.partition-1")
        assert error.code == failure_of(podium.rank, bad if spread.kind == "dask" else parts, by="score").code


def test_a_mistake_in_the_rules_and_no_rows(spread):
    parts = marks(2)[:1]
    for by, code in [("sum(scores)", "unknown-column"), ("sum(score)", "nothing-to-rank")]:
        error, alone = (failure_of(rank, parts, by=by) for rank in (spread.rank, spread.alone))
        assert (type(error), error.code) == (type(alone), code)


def test_a_heading_that_is_not_read_still_counts(spread):
    parts = [pyarrow.table({"note": ["x", "y"], "name": ["Ada", "Ben"], "score": [at, 1]}) for at in (1, 2)]
    assert spread.rank(parts, by="sum(score)").winners == ["x"]


def test_an_audit_reads_files_on_the_client_and_refuses_a_frame(spread):
    parts, options = marks(3), {"by": "sum(score)", "audit": True}
    if spread.kind == "files":
        assert spread.rank(parts, by="sum(score)").audit() == spread.alone(parts, **options).audit()
    else:
        assert "podium.rank(frame." in str(failure_of(spread.rank, parts, **options))


def fatal_once(folder, worker_of):
    """Gives a function that notes each call, and kills the first worker that makes it for a third time."""
    tests = os.getpid()

    def note():
        worker = worker_of(psutil.Process())
        with open(folder / f"calls-{worker.pid}", "a") as calls:
            calls.write(".")
            if calls.tell() < 3:
                return
        assert tests in [parent.pid for parent in worker.parents()]
        try:
            os.symlink(str(worker.pid), folder / "killed")
        except FileExistsError:
            return
        os.kill(worker.pid, signal.SIGKILL)

    return note


def test_a_dask_worker_is_killed(client, folder):
    note, parts = fatal_once(folder, lambda process: process), marks(6)
    workers = client.run(os.getpid).values()
    frame = dask_frame(parts)
    frame = frame.map_partitions(lambda partition: note() or partition, meta=frame._meta, enforce_metadata=False)
    standings = podium.dask.rank(frame, by=["median(score)", "sum(score)"])
    assert int(os.readlink("killed")) in workers
    assert table_of(standings) == table_of(podium.rank(parts, by=["median(score)", "sum(score)"]))


def test_the_manuals_examples(client, spark, monkeypatch):
    monkeypatch.chdir(ROOT / "examples")
    page = (ROOT / "docs/clusters.md").read_text()
    blocks = re.findall(r"^```python\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    assert len(blocks) == 2
    for block in blocks:
        names = {"spark": spark, "folder": os.getcwd()}
        exec(block, names)  # noqa: S102
        assert table_of(names["standings"]) == table_of(podium.rank("diving.csv", "diving.podium"))


# ---- Dask ----


def test_a_folder_is_read_as_the_library_reads_it(client):
    Path("sheets/old").mkdir(parents=True)
    for number, name in enumerate(["a.csv", "B.csv", "10.csv", "9.csv", "plain", "é.csv"]):
        Path("sheets", name).write_text(f"team,score\n{name},{number}\nall,{number}\n")
    for name in [".hidden", "__MACOSX", "Icon\r", "THUMBS.db", "desktop.ini", "~$a", "a~", "#a#", "a.podium", "old/a"]:
        Path("sheets", name).write_text("team,score\nstray,100\n")
    for name in ["0.jsonl", "_SUCCESS"]:
        Path("sheets", name).touch()
    rules = "rank by sum(score)\nshow first(row), last(sheet())\nallow unequal-counts"
    standings = podium.dask.rank("sheets", rules)
    assert len(standings) == 7 and table_of(standings) == table_of(podium.rank("sheets", rules))


def test_options_reach_the_workers_and_the_finish(client):
    paths, options = files(marks(3)[1:]), {"tables": {"clubs": pandas.DataFrame(CLUBS)}, "top": 3}
    options["since"] = podium.rank(paths[:1], WAYS[Sharing.BY_ENTRY], **options)
    standings = podium.dask.rank([*paths, paths[0]], WAYS[Sharing.BY_ENTRY], client=client, **options)
    assert "move" in standings.columns and standings.warnings[0].code == "repeated-file"
    assert table_of(standings) == table_of(podium.rank([*paths, paths[0]], WAYS[Sharing.BY_ENTRY], **options))


def test_the_plans_warning_is_no_doubt(client, sheet):
    with pytest.warns(podium.PlanWarning, match="one worker"):
        standings = podium.dask.rank(sheet, by="mean(zscore(score))", judge="judge", strict=True)
    assert standings.warnings == []


def test_names_in_the_index_and_partitions_of_differing_types(client):
    index = pandas.Index(["Ada", "Ben"], name="runner")
    scores = [[1, 1], pandas.array([0.1, 0.3], "float32"), [Decimal("0.2"), None], ["1", 1]]
    frame = dask_frame([pandas.DataFrame({"note": [[], {}], "score": each}, index) for each in scores])
    for data in (frame, frame.persist(), frame["score"]):
        standings = podium.dask.rank(data, by="sum(score)")
        assert (standings.winners, standings["sum(score)"]) == (["Ada", "Ben"], [Fraction("2.3")] * 2)


def test_partitions_must_have_one_decimal_mark(client):
    rows = pandas.DataFrame({"n": list("abcd"), "s": ["1.250", "1.300", "2.5", "3.5"], "t": ["1,5", "2,5"] * 2})
    frame = dask.dataframe.from_pandas(rows, npartitions=2)
    assert failure_of(podium.dask.rank, frame, by=["s", "t"]).code == "decimal-mark"


def test_files_whose_columns_are_in_another_order(client):
    Path("a.csv").write_text("n,a,b,c\nAda,1,2,3\n")
    Path("b.csv").write_text("n,c,b,a\nBen,1,2,3\n")
    assert failure_of(podium.dask.rank, ["a.csv", "b.csv"], by="sum(a..c)").code == "other-plan"


def test_a_column_of_dicts(client):
    parts = [pandas.DataFrame({"team": list("ab"), "note": 0, "m": [{"x": 1}, {"x": 2}]})[:size] for size in (0, 2, 1)]
    assert podium.dask.rank(dask_frame(parts), by="mean(`m.x`)")["team"] == ["b", "a"]


def test_dask_reads_only_the_used_columns_and_keeps_its_partitions(client):
    Path("marks").mkdir()
    for at in range(4):
        table = pyarrow.table({"team": ["a"], "photo": ["PHOTO" * 99], "score": ["1" if at < 3 else "three"]})
        pyarrow.parquet.write_table(table, path := Path(f"marks/{at}.parquet"))
        start = pyarrow.parquet.read_metadata(path).row_group(0).column(1).dictionary_page_offset
        path.write_bytes(path.read_bytes()[:start] + b"\xff" * 20 + path.read_bytes()[start + 20 :])
    frame = dask.dataframe.read_parquet(Path("marks").absolute())
    error = failure_of(podium.dask.rank, frame, by="sum(score)")
    assert (error.code, error.file, error.line) == ("not-a-number", "<data>.partition-3", 1)


def test_a_shuffle_of_several_rounds(client, monkeypatch):
    monkeypatch.setattr(podium.dask, "FAN_OUT", 2)
    paths, by = files(marks(7)), ["median(score)", "sum(score)"]
    assert table_of(podium.dask.rank(paths, by=by, shards=5)) == table_of(podium.rank(paths, by=by))


def test_a_thousand_shards_of_four_thousand_parts_are_few_tasks():
    graph = podium.dask.Graph(cluster.Steps(Job.of(None, {"by": "median(score)"}), 1000))
    reads = [graph.add(podium.dask.read_files, graph.steps, part, "") for part in range(4000)]
    assert len(graph.last_tasks(reads, Sharing.BY_ENTRY)) == 1000 and len(graph.tasks) < 80_000


def test_a_part_that_is_lost_or_comes_twice_is_an_error():
    job = Job.of(None, {"by": "sum(score)"})
    one, two, _ = (cluster.Steps(job).read(at, lambda: [Held("marks", marks(2)[1])])[0] for at in (1, 2, 3))
    assert failure_of(cluster.finish, Engine(job), [one, two], 3, 0).code == "lost-part"
    assert failure_of(cluster.finish, Engine(job), [one, two, two], 3, 0).code == "same-part"


# ---- Spark ----


def test_sparks_types_come_through_exactly_after_a_shuffle(spark):
    frame = spark.sql("""
        SELECT concat('e', id % 2) AS `the.name`, array(id) AS twice, named_struct('y', id) AS twice,
            named_struct('big', CAST(concat('12345678901234567890.12345678901234567', 8 + id % 2) AS decimal(38, 18))) AS m,
            timestamp_micros(1700000000000001 + id) AS at, CAST(0.1 AS float) AS tenth, INTERVAL 1 YEAR AS odd,
            raise_error('a column that the rules do not use was worked out') AS unread
        FROM range(0, 4, 1, 2)""").repartition("`the.name`")
    standings = podium.spark.rank(frame, by=["median(`m.big`)", "max(date(at))", "sum(tenth)"])
    big, at = Fraction("12345678901234567890.123456789012345679"), Fraction("1700000000.000004")
    assert list(standings[0].values()) == [1, "e1", big, at, Fraction("0.2")]


def test_a_spark_frame_without_partitions(spark):
    frame = spark.range(0).selectExpr("id AS team", "id AS score")
    assert failure_of(podium.spark.rank, frame, by="median(score)").code == "nothing-to-rank"


def test_a_spark_executor_is_killed(spark, folder):
    def executor_of(process):
        return next(each for each in process.parents() if "CoarseGrainedExecutorBackend" in " ".join(each.cmdline()))

    note, parts = fatal_once(folder, executor_of), marks(5)
    frame = spark_frame(spark, parts)
    frame = frame.mapInArrow(lambda batches: note() or batches, frame.schema)
    standings = podium.spark.rank(frame, by=["median(score)", "sum(score)"])
    assert os.path.islink("killed")
    assert table_of(standings) == table_of(podium.rank(parts, by=["median(score)", "sum(score)"]))


def test_a_frame_of_a_cluster_is_not_taken_for_a_list_of_paths(spark):
    parts = marks(2)[1:]
    for frame, cure in [(dask_frame(parts), "podium.dask.rank"), (spark_frame(spark, parts), "podium.spark.rank")]:
        with pytest.raises(TypeError, match=cure):
            podium.rank(frame, by="sum(score)")


@pytest.mark.parametrize("by", ["sum(x)", "median(x)", "lowest sum(x)"])
def test_a_row_of_totals_stops_as_on_one_machine(client, by):
    parts = [pandas.DataFrame({"name": ["a", "b"], "x": [1, 2]}), pandas.DataFrame({"name": ["Total"], "x": [3]})]
    with pytest.raises(podium.DataError, match='partition-1, row 1: "Total" could be an entry'):
        podium.dask.rank(dask_frame(parts), by=by)
