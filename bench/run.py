#!/usr/bin/env python3
"""Makes the data, times podium beside the peers that it finds, checks that the outputs agree, and prints the ratios."""

import argparse
import csv
import itertools
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from chart import draw
from jobs import GROWTH, SPEED, Job

HERE = Path(__file__).resolve().parent
QUICK_SECONDS = 0.6
FLOOR = "wc -l"  # It only reads the bytes, so no program can be much quicker.
ADVICE = {
    "DuckDB": "install duckdb-cli from conda-forge, and put it on PATH or name it with --duckdb",
    "Polars": "install polars from conda-forge, and name that Python with --polars",
    "DataFusion": "install datafusion from conda-forge, in an environment of its own, and name its Python with --datafusion",
}


@dataclass(frozen=True)
class Figure:
    seconds: float
    mebibytes: float

    def __str__(self) -> str:
        duration = f"{self.seconds * 1000:.1f} ms" if self.seconds < 0.1 else f"{self.seconds:.2f} s"
        return f"{duration}, {self.mebibytes:.0f} MiB"


def make_input(job: Job, rows: int, folder: Path) -> Path:
    generator = folder / "generate"
    if not generator.exists() or generator.stat().st_mtime < (HERE / "generate.c").stat().st_mtime:
        subprocess.run(["cc", "-O2", "-o", generator, HERE / "generate.c"], check=True)
    ending = {"gzip": "csv.gz", "json": "jsonl"}.get(job.feed, "csv")
    path = folder / f"{job.shape}-{rows}.{ending}"
    if not path.exists():
        unfinished = folder / "unfinished"
        line = shlex.join([str(generator), job.shape, str(rows)]) + (" | gzip" if job.feed == "gzip" else "")
        with unfinished.open("wb") as file:
            subprocess.run(["bash", "-o", "pipefail", "-c", line], stdout=file, check=True)
        unfinished.rename(path)
    return path


def time_once(command: list[str], piped: Path | None) -> float:
    feeder = subprocess.Popen(["cat", piped], stdout=subprocess.PIPE) if piped else None
    start = time.perf_counter()
    source = feeder.stdout if feeder else None
    done = subprocess.run(command, stdin=source, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False)
    seconds = time.perf_counter() - start
    if feeder:
        feeder.communicate()
    if done.returncode != 0:
        sys.exit(f"{shlex.join(command)} failed:\n{done.stderr.decode()}")
    return seconds


def time_in_turns(commands: dict[str, list[str]], piped: Path | None, options: argparse.Namespace) -> dict[str, Figure]:
    """The first round warms the cache and measures memory. GNU time does that, since a child of this process
    would start out with this process's peak. A quick job gets more rounds."""
    report = options.data / "memory"
    memory = {}
    slowest = 0.0
    for name, command in commands.items():
        slowest = max(slowest, time_once(["time", "-f", "%M", "-o", str(report), *command], piped))
        memory[name] = int(report.read_text()) / 1024
    runs: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(options.runs * (5 if slowest < QUICK_SECONDS else 1)):
        for name, command in commands.items():
            output_of(name, options.data).unlink(missing_ok=True)
            runs[name].append(time_once(command, piped))
    return {name: Figure(statistics.median(runs[name]), memory[name]) for name in commands}


def output_of(name: str, folder: Path) -> Path:
    return folder / f"{name}.out.csv"


def duckdb_script(job: Job, source: str, output: Path) -> str:
    columns = "{" + ", ".join(f"'{name}': '{kind}'" for name, kind in job.types.items()) + "}"
    reading = (
        f"read_json('{source}', format = 'newline_delimited', columns = {columns})"
        if job.feed == "json"
        else f"read_csv('{source}', header = true, auto_detect = false, escape = '\"', columns = {columns})"
    )
    return f"COPY (WITH sheet AS (FROM {reading}) {job.sql}) TO '{output}' (HEADER)"


def find_peers(options: argparse.Namespace) -> dict[str, str]:
    probes = {
        "DuckDB": [options.duckdb, "--version"],
        "Polars": [options.polars, "-c", "import polars; print(polars.__version__)"],
        "DataFusion": [options.datafusion, "-c", "import datafusion; print(datafusion.__version__)"],
    }
    peers = {}
    for name, probe in probes.items():
        done = subprocess.run(probe, capture_output=True, text=True, check=False) if shutil.which(probe[0]) else None
        if done and done.returncode == 0:
            peers[name] = probe[0]
            print(f"{name} {done.stdout.split()[0]}")
        else:
            print(f"{name} was not found: {ADVICE[name]}")
    return peers


def read_rows(path: Path, with_place: bool) -> Iterator[list[str]]:
    with path.open(encoding="utf-8", newline="") as file:
        rows = csv.reader(file)
        header = next(rows)
        dropped = header.index("place") if "place" in header and not with_place else len(header)
        yield from (row[:dropped] + row[dropped + 1 :] for row in rows)


def same_cell(ours: str, theirs: str) -> bool:
    try:
        return ours == theirs or abs(float(ours) - float(theirs)) <= 1e-6
    except ValueError:
        return False


def check_agreement(job: Job, peer: str, folder: Path) -> None:
    with_place = " AS place" in job.sql
    ours, theirs = (read_rows(output_of(name, folder), with_place) for name in ("podium", peer))
    if not job.same_order:
        ours, theirs = iter(sorted(ours)), iter(sorted(theirs))
    for a, b in itertools.zip_longest(ours, theirs, fillvalue=["nothing"]):
        if a != b and (len(a) != len(b) or not all(map(same_cell, a, b))):
            sys.exit(f"{job.name}: podium has {a} where {peer} has {b}")


def podium_command(job: Job, source: str, name: str, options: argparse.Namespace) -> list[str]:
    return [options.podium, "rank", *job.arguments, source, "-o", str(output_of(name, options.data))]


def run_speed(job: Job, peers: dict[str, str], options: argparse.Namespace) -> dict[str, Figure]:
    path = make_input(job, max(job.rows // options.shrink, 10), options.data)
    source = "/dev/stdin" if job.feed == "pipe" else str(path)
    commands = {"podium": podium_command(job, source, "podium", options)}
    for peer, program in peers.items():
        output = output_of(peer, options.data)
        if peer == "DuckDB":
            commands[peer] = [program, "-c", duckdb_script(job, source, output)]
        elif job.all_peers:
            commands[peer] = [program, str(HERE / "peer.py"), peer.lower(), job.name, source, str(output)]
    floor = {FLOOR: ["wc", "-l", source]}
    figures = time_in_turns(commands | floor, path if job.feed == "pipe" else None, options)
    for peer in list(commands)[1:]:
        check_agreement(job, peer, options.data)
    return figures


def report_speed(jobs: list[Job], options: argparse.Namespace) -> None:
    peers = find_peers(options)
    print(f"\n| Job | {FLOOR} | podium | {' | '.join(ADVICE)} | Times the fastest | Target |\n{'|---' * 8}|")
    times = {}
    for job in jobs:
        figures = run_speed(job, peers, options)
        floor = str(figures.pop(FLOOR)).split(",")[0]
        fastest = min((figure.seconds for name, figure in figures.items() if name != "podium"), default=None)
        ratio = f"{fastest / figures['podium'].seconds:.1f}" if fastest else ""
        shown = [str(figures.get(name, "")) for name in ["podium", *ADVICE]]
        cells = [job.name, floor, *shown, ratio, str(job.target or "")]
        print(f"| {' | '.join(cells)} |", flush=True)
        if job.all_peers and job.rows > 10:
            times[job.name] = {name: figure.seconds for name, figure in figures.items()}
    if options.chart and times:
        options.chart.write_text(draw(times), encoding="utf-8")


def report_growth(jobs: list[Job], options: argparse.Namespace) -> None:
    print(f"\n| Job | Rows | A tenth of them | All of them | Times as long |\n{'|---' * 5}|")
    for job in jobs:
        rows = job.rows // options.shrink
        sizes = {"tenth": rows // 10, "all": rows}
        commands = {
            name: podium_command(job, str(make_input(job, size, options.data)), name, options)
            for name, size in sizes.items()
        }
        tenth, whole = time_in_turns(commands, None, options).values()
        print(f"| {job.name} | {rows:,} | {tenth} | {whole} | {whole.seconds / tenth.seconds:.1f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="*", help="names from jobs.py (default: all)")
    parser.add_argument("--podium", help="the program to time (default: build it with scripts/run)")
    parser.add_argument("--duckdb", default="duckdb")
    parser.add_argument("--polars", default=sys.executable, help="a Python that has Polars")
    parser.add_argument("--datafusion", default=sys.executable, help="a Python that has DataFusion")
    parser.add_argument("--data", type=Path, default=HERE.parent / "build-bench", help="where to keep 5 GB of inputs")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--shrink", type=int, default=1, help="use this many times fewer rows")
    parser.add_argument("--growth", action="store_true", help="time each job beside a tenth of itself, and no peer")
    parser.add_argument("--chart", type=Path, help="write an SVG of the four main jobs here")
    options = parser.parse_args()
    unknown = set(options.jobs) - {job.name for job in SPEED + GROWTH}
    if unknown:
        parser.error(f"there is no job {min(unknown)}; see jobs.py")
    if not shutil.which("time"):
        parser.error("GNU time is needed; Debian's package is called time")
    options.podium = options.podium or build()
    options.data.mkdir(parents=True, exist_ok=True)
    print(f"{len(os.sched_getaffinity(0))} cores; the median of at least {options.runs} runs, taken in turns")
    for report, jobs in (report_growth if options.growth else report_speed, SPEED), (report_growth, GROWTH):
        chosen = [job for job in jobs if not options.jobs or job.name in options.jobs]
        if chosen:
            report(chosen, options)


def build() -> str:
    subprocess.run([HERE.parent / "scripts/run", "--version"], check=True)
    return str(HERE.parent / "build-release/podium")


if __name__ == "__main__":
    main()
