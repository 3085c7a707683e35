"""Times the Python package beside DuckDB and Polars, on an Arrow table in memory and on a Parquet file, and checks that
the answers agree. Run it as `scripts/python bench/frames.py`."""

import argparse
import os
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import duckdb
import polars
import pyarrow
import pyarrow.csv
import pyarrow.parquet
from jobs import SPEED, TEXT, WHOLE, Job
from peer import polars_query
from run import HERE, make_input

import podium

JOBS = [job for job in SPEED if job.all_peers and job.rows > 10]
PROGRAMS = ["podium", "DuckDB", "Polars"]


def read_table(job: Job, path: Path) -> Any:
    kinds = {TEXT: pyarrow.string(), WHOLE: pyarrow.int32()}
    types = {name: kinds.get(kind, pyarrow.decimal128(9, 2)) for name, kind in job.types.items()}
    table = pyarrow.csv.read_csv(path, convert_options=pyarrow.csv.ConvertOptions(column_types=types))
    return table.select(list(job.types))


def in_podium(job: Job, data: Any) -> Any:
    given: dict[str, Any] = {"--by": [], "-e": [], "-r": [], "--top": []}
    for flag, value in zip(job.arguments[::2], job.arguments[1::2], strict=True):
        given[flag].append(value)
    standings = podium.rank(data, *given["-r"], by=given["--by"], rule=given["-e"], top=given["--top"], quiet=True)
    return standings.to_arrow()


def in_duckdb(job: Job, data: Any) -> Any:
    with duckdb.connect() as connection:
        (connection.read_parquet(str(data)) if isinstance(data, Path) else connection.from_arrow(data)).to_view("sheet")
        return connection.sql(job.sql).to_arrow_table()


def check_agreement(job: Job, answers: dict[str, Any]) -> None:
    """Every cell must be the same, in the same order. A cast that would change a value fails."""
    ours = answers["podium"] if " AS place" in job.sql else answers["podium"].drop_columns("place")
    for peer in PROGRAMS[1:]:
        theirs = pyarrow.table(answers[peer])
        if theirs.shape != ours.shape or not theirs.rename_columns(ours.column_names).cast(ours.schema).equals(ours):
            sys.exit(f"{job.name}: podium has\n{ours}\nwhere {peer} has\n{theirs}")


def report(job: Job, source: str, calls: list[Callable[[], Any]], runs: int) -> None:
    """The first round warms the caches, and its answers are compared."""
    check_agreement(job, {name: call() for name, call in zip(PROGRAMS, calls, strict=True)})
    rounds = [[measure(call) for call in calls] for _ in range(runs)]
    figures = [[statistics.median(kind) for kind in zip(*each, strict=True)] for each in zip(*rounds, strict=True)]
    cells = [f"{wall:.2f} s ({processor:.2f})" for wall, processor in figures]
    ratio = min(wall for wall, _ in figures[1:]) / figures[0][0]
    print(f"| {job.name} | {source} | {' | '.join(cells)} | {ratio:.1f} |", flush=True)


def measure(call: Callable[[], Any]) -> tuple[float, float]:
    wall, processor = time.perf_counter(), time.process_time()
    call()
    return time.perf_counter() - wall, time.process_time() - processor


def run_job(job: Job, options: argparse.Namespace) -> None:
    sheet = make_input(job, job.rows // options.shrink, options.data)
    table = read_table(job, sheet)
    # Polars has its own layout for text, and is given that beforehand.
    frame = polars.DataFrame(table)
    in_memory = [
        lambda: in_podium(job, table),
        lambda: in_duckdb(job, table),
        lambda: polars_query(job, frame.lazy()).collect(engine="streaming"),
    ]
    report(job, "Arrow", in_memory, options.runs)
    path = sheet.with_suffix(".parquet")
    pyarrow.parquet.write_table(table, path)
    on_disk = [
        lambda: in_podium(job, path),
        lambda: in_duckdb(job, path),
        lambda: polars_query(job, polars.scan_parquet(path)).collect(engine="streaming"),
    ]
    report(job, "Parquet", on_disk, options.runs)


def main() -> None:
    names = [job.name for job in JOBS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="*", help=f"some of {', '.join(names)} (default: all)")
    parser.add_argument("--data", type=Path, default=HERE.parent / "build-bench", help="where to keep the inputs")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--shrink", type=int, default=1, help="use this many times fewer rows")
    options = parser.parse_args()
    if unknown := set(options.jobs) - set(names):
        parser.error(f"there is no job {min(unknown)}; there are {', '.join(names)}")
    options.data.mkdir(parents=True, exist_ok=True)
    print(", ".join(f"{module.__name__} {module.__version__}" for module in (podium, duckdb, polars, pyarrow)))
    print(f"{len(os.sched_getaffinity(0))} cores; the median of {options.runs} runs in turns, with processor seconds")
    print(f"\n| Job | From | {' | '.join(PROGRAMS)} | Times the fastest |\n{'|---' * 6}|")
    for job in JOBS:
        if not options.jobs or job.name in options.jobs:
            run_job(job, options)


if __name__ == "__main__":
    main()
