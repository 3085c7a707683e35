"""The contest of bench/event, its judges, and the check that none of their marks is lost."""

import http.client
import random
import signal
import threading
import time
from collections import Counter
from dataclasses import dataclass

from client import (
    Event,
    Fault,
    Json,
    Link,
    Server,
    card_of,
    entry_of,
    judge_of,
    new_id,
    number_field,
    rows_of,
    setup_of,
    step_of,
    text_field,
)

RULES = """\
entry   Team
judge   Judge
roster  teams = "entries.csv" on Team
check   Idea + Build + Pitch > 0
rank by mean(calibrate(30% * Idea + 50% * Build + 20% * Pitch)) as "score"
then    mean(Build) as "build"
then    lowest lot("bench")
show    count() as "marks"
prize   "Grand prize" pays 1000, 500, 250
prize   "Track" per teams.Track pays 100
"""
FIELDS = [number_field("Idea"), number_field("Build"), number_field("Pitch"), text_field("Remark")]
TRACKS = ["Climate", "Health", "Games", "Learning", "Maps"]


@dataclass
class Mark:
    step: Json
    due: float
    acknowledged: float = 0
    first_cut: float = 0  # When its first answer failed to come, by the clock of the log.


class Judge:
    """Like a phone, it sends one step at a time, and the same one again until it is answered."""

    def __init__(self, event: Event, id: str, link: Link, chance: random.Random) -> None:
        self.event = event
        self.id = id
        self.link = link
        self.chance = chance
        self.unmarked: list[str] = list(event.values["judge", id]["entries"])
        self.cards: list[Json] = []  # The last change of each.
        self.marks: list[Mark] = []

    def cells(self) -> dict[str, str]:
        """The remark tells every version of a card from the others."""
        figures = [f"{self.chance.randint(2, 20) / 2:g}" for _ in FIELDS[:-1]]
        remark = f"Thought {len(self.marks)}: a clear idea, and a demonstration that worked"
        return {field["id"]: cell for field, cell in zip(FIELDS, [*figures, remark])}

    def next_step(self, revises: bool) -> Json:
        if self.cards and (revises or not self.unmarked):
            change = self.cards.pop(self.chance.randrange(len(self.cards)))
            change = change | {"value": change["value"] | {"cells": self.cells()}}
        else:
            card = card_of(self.id, self.unmarked.pop(0), self.cells())
            change = {"kind": "card", "id": new_id(), "base": "", "value": card}
        step = step_of(change)
        self.cards.append(change | {"base": step["id"]})
        return step

    def send(self, mark: Mark, is_up: threading.Event) -> None:
        self.marks.append(mark)
        while is_up.wait():
            try:
                reply = self.link.send("POST", "/api/judge", mark.step)
            except (OSError, http.client.HTTPException):
                if (status := self.event.server.process.poll()) not in (None, -signal.SIGKILL):
                    raise Fault(f"the server ended by itself, with {status}") from None
                mark.first_cut = mark.first_cut or time.time() * 1000
                continue
            if reply.status != 429 and reply.status < 500:
                reply.expect_success()
                break
            time.sleep(0.05)
        mark.acknowledged = time.monotonic()


def make_contest(server: Server, entry_count: int, judge_count: int, load: int, seed: int) -> list[Judge]:
    """Each judge is given a run of `load` entries, and neighbours' runs overlap."""
    chance = random.Random(seed)
    event = Event(server, new_id())
    track = {"id": new_id(), "label": "Track", "isShown": True}
    event.put("setup", **setup_of("card", FIELDS, details=[track]))
    event.put("rules", text=RULES)
    entries = [new_id() for _ in range(entry_count)]
    event.take(
        *(
            event.change("entry", id, entry_of(f"Team {at + 1}", details={track["id"]: chance.choice(TRACKS)}))
            for at, id in enumerate(entries)
        )
    )
    judges = [new_id() for _ in range(judge_count)]
    for at, id in enumerate(judges):
        run = [entries[(at * entry_count // judge_count + step) % entry_count] for step in range(load)]
        event.take(event.change("judge", id, judge_of(f"Judge {at + 1}", entries=chance.sample(run, load))))
    event.put("board", shows="live")
    keys = event.keys()
    return [Judge(event, id, Link(server, keys[id]), random.Random(chance.random())) for id in judges]


def check_same(what: str, found: list[Json], expected: list[Json]) -> None:
    missing, extra = Counter(expected) - Counter(found), Counter(found) - Counter(expected)
    if missing or extra:
        example = next(iter(missing or extra))
        raise Fault(f"{what} lacks {missing.total()} and has {extra.total()} too many, such as {example}")


def check_no_loss(event: Event, judges: list[Judge]) -> None:
    """Every step that the judges sent must have been acknowledged by now."""

    def essence(author: str, step: Json) -> Json:
        return author, step["id"], *((change["id"], *change["value"]["cells"].items()) for change in step["changes"])

    def row_of(card: Json) -> Json:
        names = event.values["entry", card["entry"]]["name"], event.values["judge", card["judge"]]["name"]
        return *names, *card["cells"].values()

    check_same(
        "the log",
        [essence(step["author"], step) for step in event.log() if step["author"]],
        [essence(judge.id, mark.step) for judge in judges for mark in judge.marks],
    )
    check_same(
        "the export",
        [tuple(row) for row in rows_of(event.export()["sheet"])[1:]],
        [row_of(change["value"]) for judge in judges for change in judge.cards],
    )
