"""How often the audit cries wolf, how often it catches a mistyped mark, and how long it takes.

python3 bench/audit.py PODIUM [CONTESTS [FIRST_SEED]]    30 simulated contests of each shape, from seed 1
python3 bench/audit.py PODIUM --time                     times the audits of very many judges
"""

import json
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

Table = list[list[Any]]


@dataclass(frozen=True)
class Shape:
    """A kind of contest. Each track has its own judges, and each entry draws `panel` of them."""

    name: str
    rules: str
    entries: int
    judges: int
    panel: int
    criteria: int = 1
    tracks: int = 1
    top_mark: int = 10
    overlapping: bool = False  # Panels are runs of judges, and not drawn at random.
    judges_are_columns: bool = False


LOT = 'then lowest lot("bench")\n'
SUMMED = "rank by sum(m1 + m2 + m3)\n"
WEIGHTED = "rank by mean(0.5 * m1 + 0.3 * m2 + 0.15 * m3 + 0.05 * m4)\n"
SHAPES = [
    Shape("Random panels of 3, mean", "rank by mean(m1)\n", 45, 12, 3),
    Shape("Random panels of 2, sum", "rank by sum(m1)\n", 30, 6, 2),
    Shape("Overlapping panels of 4, top 8", SUMMED + LOT + "top 8\n", 60, 15, 4, 3, overlapping=True),
    Shape("Weighted criteria, paid prizes", WEIGHTED + 'prize "Jury" pays 500, 300, 100\n', 45, 10, 3, 4),
    Shape(
        "Tracks with their own panels",
        "rank by mean(m1) + mean(m2)\n" + LOT + 'prize "Track" per track\n',
        48,
        4,
        3,
        2,
        tracks=4,
    ),
    Shape("Six entries, marks to 5", "rank by sum(m1)\n", 6, 3, 3, top_mark=5),
    Shape("Marks to 100, calibrated", "rank by mean(calibrate(m1))\n", 40, 10, 4, top_mark=100),
    Shape("A column for each judge", "rank by mean(trim(J1..J5, 1))\n", 20, 5, 5, judges_are_columns=True),
]


def simulate(shape: Shape, chance: random.Random) -> Table:
    """A mark is the entry's merit, plus the judge's harshness and some noise, rounded onto the scale."""
    harshness = [chance.gauss(0, 0.1) for _ in range(shape.judges * shape.tracks)]
    noise = chance.uniform(0.06, 0.15)
    rows: Table = []
    for entry in range(shape.entries):
        track = entry % shape.tracks
        merit = chance.gauss(0.62, 0.14)
        merits = [merit + chance.gauss(0, 0.06) for _ in range(shape.criteria)]
        if shape.overlapping:
            panel = [(entry + i) % shape.judges for i in range(shape.panel)]
        else:
            panel = sorted(chance.sample(range(shape.judges), shape.panel))
        for judge in (track * shape.judges + seat for seat in panel):
            shares = [value + harshness[judge] + chance.gauss(0, noise) for value in merits]
            marks = [min(max(round(share * shape.top_mark), 1), shape.top_mark) for share in shares]
            rows.append([f"Team {entry + 1}", f"Track {track + 1}", f"Judge {judge + 1}", *marks])
    if not shape.judges_are_columns:
        return [["entry", "track", "judge", *(f"m{i + 1}" for i in range(shape.criteria))], *rows]
    panels = [rows[at : at + shape.panel] for at in range(0, len(rows), shape.panel)]
    header = ["entry", "track", "room", *(f"J{i + 1}" for i in range(shape.judges))]
    return [header, *([*panel[0][:2], "Hall", *(row[3] for row in panel)] for panel in panels)]


@dataclass(frozen=True)
class Contest:
    """Whole rules, and a way to make sheets for them. The cells from column `first_mark` on may be mistyped."""

    name: str
    rules: str
    make: Callable[[random.Random], Table]
    first_mark: int | None = 3


def judged(shape: Shape) -> Contest:
    rules = "entry entry\n" + ("" if shape.judges_are_columns else "judge judge\n") + shape.rules
    return Contest(shape.name, rules, partial(simulate, shape))


def quiz(chance: random.Random) -> Table:
    """Fourteen teams play for eight weeks, and each misses about one week in seven."""
    merits = [chance.gauss(30, 5) for _ in range(14)]
    table: Table = [["week", "team", "points"]]
    for week in range(8):
        for team, merit in enumerate(merits):
            if chance.random() < 0.85:
                table.append([week + 1, f"Team {team + 1}", min(max(round(chance.gauss(merit, 5)), 1), 50)])
    return table


def league(chance: random.Random) -> Table:
    """Eight teams meet in turn, until about the end of their second cycle. No column says when a match was played."""
    teams = [f"Team {team + 1}" for team in range(8)]
    table: Table = [["home", "away", "h", "a"]]
    for week in range(chance.randint(12, 16)):
        for i in range(4):
            sides = [teams[7 - i], teams[i]] if week % 2 else [teams[i], teams[7 - i]]
            table.append([*sides, chance.randint(0, 4), chance.randint(0, 3)])
        teams = [teams[0], teams[-1], *teams[1:-1]]
    return table


def races(chance: random.Random) -> Table:
    """Eight drivers run six races for points that go down to tenth place. One start in ten ends early."""
    table: Table = [["race", "driver", "pos"]]
    for race in range(6):
        finishers = 0
        for driver in chance.sample(range(8), 8):
            finishes = chance.random() < 0.9
            finishers += finishes
            table.append([race + 1, f"Driver {driver + 1}", finishers if finishes else "DNF"])
    return table


POINTS: Table = [["pos", "pts"], *([at + 1, pts] for at, pts in enumerate([25, 18, 15, 12, 10, 8, 6, 4, 2, 1]))]
SPONSORS = "".join(f'prize "Sponsor {i}" by mean(m{i})\n' for i in (1, 2, 3))
CONTESTS = [
    *map(judged, SHAPES),
    judged(Shape("Unpaid sponsor prizes, no tie-break", WEIGHTED + 'prize "Grand"\n' + SPONSORS, 45, 12, 3, 4)),
    Contest("A weekly quiz, with weeks missed", "entry team\nrank by sum(points)\n", quiz, 2),
    Contest(
        "A league of matches, with no dates",
        "entry team = home vs away\nlet lead = (h vs a) - (a vs h)\n"
        "rank by sum(if(lead > 0, 3, lead = 0, 1, 0))\nthen sum(lead)\n",
        league,
        2,
    ),
    Contest(
        "Races with a points table",
        'entry driver\nlookup table = "points.csv" on pos\nrank by sum(default(table.pts, 0))\n',
        races,
        None,
    ),
]


def write(table: Table, path: Path) -> str:
    path.write_text("".join(",".join(map(str, row)) + "\n" for row in table))
    return str(path)


def audit(podium: str, contest: Contest, table: Table, folder: Path) -> list[dict[str, Any]]:
    rules = folder / "rules.podium"
    rules.write_text(contest.rules)
    command = [podium, "audit", "--to", "json", "-r", str(rules), write(table, folder / "marks.csv")]
    report = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    findings: list[dict[str, Any]] = report["findings"]
    return findings


def try_contest(podium: str, contest: Contest, seed: int, folder: Path) -> tuple[bool, bool]:
    """Whether the clean sheet raises a fault that could change a prize, and whether a slip in it is found."""
    chance = random.Random(f"{contest.name} {seed}")
    table = contest.make(chance)
    cries_wolf = any(finding["could_change_prize"] for finding in audit(podium, contest, table, folder))
    if contest.first_mark is None:
        return cries_wolf, False
    while True:
        row = chance.randrange(1, len(table))
        column = chance.randrange(contest.first_mark, len(table[row]))
        if table[row][column] != 0:
            break
    table[row][column] *= 10
    is_caught = any(
        finding["code"] == "outlying-mark" and finding["lines"][0]["line"] == row + 1
        for finding in audit(podium, contest, table, folder)
    )
    return cries_wolf, is_caught


def compare(podium: str, seeds: range, folder: Path) -> None:
    print("| Contest | Clean, with a fault that could change a prize | Mistyped mark found |\n|---|---|---|")
    write(POINTS, folder / "points.csv")
    wolves = caught = slips = 0
    for contest in CONTESTS:
        results = [try_contest(podium, contest, seed, folder) for seed in seeds]
        own_wolves, own_caught = (sum(column) for column in zip(*results, strict=True))
        own_slips = 0 if contest.first_mark is None else len(seeds)
        found = f"{own_caught} of {own_slips}" if own_slips else "Not tried"
        print(f"| {contest.name} | {own_wolves} of {len(seeds)} | {found} |")
        wolves += own_wolves
        caught += own_caught
        slips += own_slips
    print(f"{wolves} of {len(seeds) * len(CONTESTS)} clean contests raised a fault that could change a prize; ", end="")
    print(f"{caught} of {slips} mistyped marks were found")


def judge_columns(chance: random.Random) -> Table:
    header = ["entry", *(f"J{judge + 1}" for judge in range(3000))]
    return [header, *([f"Team {entry}", *(chance.randint(1, 10) for _ in range(3000))] for entry in range(100))]


def voters(chance: random.Random) -> Table:
    table: Table = [["song", "voter", "score", "position"]]
    for voter in range(4000):
        order = chance.sample(range(25), 25)
        table += ([f"Song {song}", f"v{voter}", chance.randint(1, 10), at + 1] for at, song in enumerate(order))
    return table


def timed_jobs() -> Iterator[tuple[str, Callable[[random.Random], Table], list[str]]]:
    for criterion in ["mean(J1..J3000)", "mean(trim(J1..J3000, 1))"]:
        yield "3,000 judge columns, 100 entries", judge_columns, ["--by", criterion]
    for criterion in ["sum(score)", "median(score)", "schulze(lowest position)", "runoff(lowest position)"]:
        yield "4,000 voters, 25 songs", voters, ["--by", criterion, "--by", 'lowest lot("bench")', "--judge", "voter"]


def time_audits(podium: str, folder: Path) -> None:
    """Every entry is as good as every other, which is the hardest case: many judges are decisive."""
    print("| Sheet | First criterion | Wall time | Processor time |\n|---|---|---|---|")
    for name, make, options in timed_jobs():
        sheet = write(make(random.Random(1)), folder / "large.csv")
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        start = time.perf_counter()
        result = subprocess.run([podium, "audit", "--to", "json", *options, sheet], capture_output=True, check=True)
        wall = time.perf_counter() - start
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        used = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
        skips = any(finding["code"] == "reruns-skipped" for finding in json.loads(result.stdout)["findings"])
        note = ", with trials left out" if skips else ""
        print(f"| {name} | `{options[1]}` | {wall:.1f} s{note} | {used:.1f} s |", flush=True)


def main(arguments: list[str]) -> None:
    if not 1 <= len(arguments) <= 3:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        if arguments[1:] == ["--time"]:
            time_audits(arguments[0], Path(folder))
        else:
            count = int(arguments[1]) if len(arguments) > 1 else 30
            first = int(arguments[2]) if len(arguments) > 2 else 1
            compare(arguments[0], range(first, first + count), Path(folder))


if __name__ == "__main__":
    main(sys.argv[1:])
