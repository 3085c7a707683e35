"""Counts the bytes that a cluster's steps hand on, by taking them all in one process. Run it as
`scripts/python bench/cluster.py`."""

import argparse
import statistics
from pathlib import Path
from typing import Any

from frames import read_table
from jobs import SPEED
from run import HERE, make_input

import podium
from podium.cluster import FAN_IN, Piece, Steps, finish, name_of_partition
from podium.job import Engine, Job, Sharing
from podium.sources import Held

PANEL = next(job for job in SPEED if job.name == "panel")
MEDIAN = "median(packaging + flavour + ingredients)"
RULES: dict[str, podium.Options] = {
    "panel": {"by": PANEL.arguments[1::2]},
    "median": {"by": MEDIAN},
    "median, `show … per`": {"by": MEDIAN, "rule": "show count() per packaging"},
}


def size_of(pieces: list[Piece]) -> int:
    return sum(len(piece.saved) for piece in pieces)


def read(steps: Steps, table: Any, parts: int, index: int) -> list[Piece]:
    rows = table[len(table) * index // parts : len(table) * (index + 1) // parts]
    return steps.read(index + 1, lambda: [Held(name_of_partition(index), rows)])


def measure(name: str, table: Any, parts: int) -> None:
    job = Job.of(None, {**RULES[name], "quiet": True})
    sharing = Engine(job).plan(Held("<data>", table)).sharing
    steps = Steps(job, parts if sharing == Sharing.BY_ENTRY else 0)
    reads = [read(steps, table, parts, index) for index in range(parts)]
    pieces = [steps.score(shard)[0] for shard in zip(*reads, strict=True)] if steps.shards else [one for [one] in reads]
    while sharing == Sharing.MERGE and len(pieces) > FAN_IN:
        pieces = [steps.merge(pieces[at : at + FAN_IN])[0] for at in range(0, len(pieces), FAN_IN)]
    sizes = [statistics.mean(map(size_of, reads)), size_of(pieces)]
    finish(Engine(job), pieces, parts, steps.shards)
    cells = [
        name,
        sharing.name.replace("_", " ").capitalize(),
        f"{parts:,} × {len(table) // parts:,}",
        *(f"{size / 1e6:.2f} MB" for size in sizes),
    ]
    print(f"| {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=HERE.parent / "build-bench", help="where to keep the input")
    folder = parser.parse_args().data
    folder.mkdir(parents=True, exist_ok=True)
    table = read_table(PANEL, make_input(PANEL, PANEL.rows, folder))
    print(f"| Rules | Way | Parts × rows | From each part | To the client |\n{'|---' * 5}|")
    for name in RULES:
        for parts in [20, 1000]:
            measure(name, table, parts)


if __name__ == "__main__":
    main()
