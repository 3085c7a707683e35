"""A server on 127.0.0.1, and a client for web/src/event/protocol.ts. The tests and bench/event share them."""

import csv
import hashlib
import http.client
import io
import itertools
import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any, TypeVar

Json = Any
Table = list[list[str]]
Found = TypeVar("Found")

PATIENCE = 60  # In seconds, and ample for a sanitizer on a busy machine.
ID_NUMBERS = itertools.count()


class Fault(AssertionError):
    """The server broke its contract."""


def new_id() -> str:
    """A program makes the same ids on each run, in no order, and none that make_dump.py has made."""
    return hashlib.sha256(f"{Path(sys.argv[0]).name} {next(ID_NUMBERS)}".encode()).hexdigest()[:32]


def wait_for(look: Callable[[], Found | None], what: str) -> Found:
    end = time.monotonic() + PATIENCE
    while not (found := look()):
        if time.monotonic() > end:
            raise Fault(f"gave up waiting for {what}")
        time.sleep(0.005)
    return found


def rows_of(text: str) -> Table:
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff"), newline="")))


def integrity_of(data: Path) -> str:
    with closing(sqlite3.connect(data)) as database:
        return " ".join(row[0] for row in database.execute("PRAGMA integrity_check"))


@dataclass(frozen=True)
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self) -> Json:
        return json.loads(self.body.decode())

    @property
    def tag(self) -> str:
        return self.headers.get("ETag", "").strip('"')

    @property
    def outcome(self) -> str:
        """Such as "200" or "409 conflict"."""
        return f"{self.status} {self.json['diagnostics'][0]['code']}" if self.status >= 400 else str(self.status)

    def expect_success(self) -> "Reply":
        if self.status != 200:
            raise Fault(f"the server answered {self.status} {self.body.decode()}")
        return self


class Server:
    """`podium serve`. After its first start it keeps its port, so links outlast a restart."""

    def __init__(self, podium: str, data: Path) -> None:
        self.podium = os.path.abspath(shutil.which(podium) or podium)
        self.data = data
        self.printed = data.with_suffix(".printed")
        self.port = 0

    def start(self) -> None:
        command = [self.podium, "serve", "--port", str(self.port), "--data", str(self.data)]
        with self.printed.open("wb") as out:
            self.process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=out, stderr=out)
        try:
            match = wait_for(self.find_greeting, "the server to start")
        except BaseException:
            self.kill()
            raise
        self.greeting_size = match.end()
        self.port = int(match[1])
        self.organiser = Link(self, match[2])

    def find_greeting(self) -> re.Match[str] | None:
        if self.process.poll() is not None:
            raise Fault(f"the server did not start: {self.printed.read_text()}")
        return re.match(r".*\n +http://127\.0\.0\.1:(\d+)/#key=(\w+)\nPress .*\n", self.printed.read_text())

    def stop(self, may_complain: bool = False) -> None:
        """A sanitizer's finding shows here, and so does a link in a log."""
        self.process.terminate()
        try:
            status = self.process.wait(PATIENCE)
        finally:
            self.kill()
        printed = self.printed.read_text(errors="replace")[self.greeting_size :]
        if status != 0 or (printed and not may_complain) or re.search("[0-9a-f]{32}", printed):
            raise Fault(f"the server ended with {status}, having printed: {printed}")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def restart(self) -> None:
        self.stop()
        self.start()


@dataclass(frozen=True)
class Link:
    server: Server
    key: str | None

    def begin(self, method: str, path: str, body: Json = None, **headers: str) -> http.client.HTTPConnection:
        """Sends a request for `finish`. Bytes go as they are, and any other body as JSON.stringify writes it."""
        if body is not None and not isinstance(body, bytes):
            body = json.dumps(body, ensure_ascii=False, separators=(",", ":")).encode()
        if self.key is not None:
            headers["Authorization"] = f"Bearer {self.key}"
        connection = http.client.HTTPConnection("127.0.0.1", self.server.port, timeout=PATIENCE)
        try:
            connection.request(method, path, body, headers)
        except OSError:
            connection.close()
            raise
        return connection

    def send(self, method: str, path: str, body: Json = None, **headers: str) -> Reply:
        return finish(self.begin(method, path, body, **headers))

    def fetch(self, path: str) -> Reply:
        return self.send("GET", path).expect_success()

    def get(self, path: str) -> Json:
        return self.fetch(path).json


def finish(connection: http.client.HTTPConnection) -> Reply:
    with closing(connection):
        response = connection.getresponse()
        return Reply(response.status, response.headers, response.read())


def number_field(label: str, least: float = 0, most: float = 10, step: float = 0.5) -> Json:
    return {
        "id": new_id(),
        "label": label,
        "isRequired": True,
        "type": "number",
        "min": least,
        "max": most,
        "step": step,
    }


def text_field(label: str) -> Json:
    return {"id": new_id(), "label": label, "isRequired": False, "type": "text"}


def setup_of(kind: str, fields: list[Json], **others: Json) -> Json:
    usual = {"title": "Spring cup", "entryLabel": "Team", "contestLabel": "", "rounds": [], "details": []}
    return usual | {"kind": kind, "fields": fields} | others


def entry_of(name: str, **others: Json) -> Json:
    return {"name": name, "contest": "", "details": {}, "isWithdrawn": False} | others


def judge_of(name: str, **others: Json) -> Json:
    return {"name": name, "entries": None, "conflicts": [], "isSetAside": False} | others


def card_of(judge: str, entry: str, cells: dict[str, str], **others: Json) -> Json:
    usual = {"opponent": "", "round": "", "isAbstention": False, "isRepeat": False}
    return usual | {"judge": judge, "entry": entry, "cells": cells} | others


def step_of(*changes: Json, **others: Json) -> Json:
    return {"id": new_id(), "note": "", "undoes": "", "changes": list(changes)} | others


class Event:
    """An event, with each record's value and base as of the steps that were taken through this."""

    def __init__(self, server: Server, id: str) -> None:
        self.server = server
        self.id = id
        self.path = f"/api/events/{id}"
        self.values: dict[tuple[str, str], Json] = {}
        self.bases: dict[tuple[str, str], str] = {}

    def change(self, kind: str, id: str, value: Json) -> Json:
        return {"kind": kind, "id": id, "base": self.bases.get((kind, id), ""), "value": value}

    def amendment(self, kind: str, id: str, /, **members: Json) -> Json:
        return self.change(kind, id, self.values[kind, id] | members)

    def send(self, step: Json, judge: Link | None = None) -> Reply:
        reply = judge.send("POST", "/api/judge", step) if judge else self.server.organiser.send("POST", self.path, step)
        if reply.status == 200:
            self.note(step)
        return reply

    def note(self, step: Json) -> None:
        for change in step["changes"]:
            self.values[change["kind"], change["id"]] = change["value"]
            self.bases[change["kind"], change["id"]] = step["id"]

    def take(self, *changes: Json) -> None:
        self.send(step_of(*changes)).expect_success()

    def add(self, kind: str, value: Json) -> str:
        id = new_id()
        self.take(self.change(kind, id, value))
        return id

    def put(self, kind: str, /, **members: Json) -> None:
        """Sets a record that an event has one of."""
        self.take(self.change(kind, self.id, members))

    def amend(self, kind: str, id: str, /, **members: Json) -> None:
        self.take(self.amendment(kind, id, **members))

    def keys(self) -> dict[str, str]:
        return dict(self.server.organiser.get(f"{self.path}/links"))

    def link(self, holder: str) -> Link:
        return Link(self.server, self.keys()[holder])

    def export(self) -> Json:
        return self.server.organiser.get(f"{self.path}/export")

    def log(self) -> list[Json]:
        steps: list[Json] = []
        while True:
            page = self.server.organiser.get(f"{self.path}?after={steps[-1]['number'] if steps else 0}")
            steps += page["steps"]
            if not page["hasMore"]:
                return steps

    def board(self, is_ready: Callable[[Json], object] = lambda view: True) -> Reply:
        """Watches the board until it shows what is expected."""
        link = self.link(self.id)
        reply = link.fetch("/api/board")
        end = time.monotonic() + PATIENCE
        while not is_ready(reply.json):
            later = link.send("GET", f"/api/board?after={reply.tag}")
            if later.status != 200 or time.monotonic() > end:
                raise Fault(f"the board stays at {reply.body[:2000].decode(errors='replace')}")
            reply = later
        return reply

    def ranked_export(self) -> Table:
        """What `podium rank` prints for the export."""
        export = self.export()
        with tempfile.TemporaryDirectory() as folder:
            for name, member in ("rules.podium", "rules"), ("marks.csv", "sheet"), ("entries.csv", "roster"):
                Path(folder, name).write_bytes(export[member].encode())
            command = [self.server.podium, "rank", "--rules", "rules.podium", "--raw-text", "marks.csv"]
            run = subprocess.run(command, cwd=folder, capture_output=True, timeout=PATIENCE, check=False)
        if run.returncode != 0:
            raise Fault(f"podium rank stops on the export: {run.stderr.decode()}")
        return rows_of(run.stdout.decode())

    def board_of_export(self) -> Reply:
        """Watches the board until it has the standings that `podium rank` gives on the export."""
        table = self.ranked_export()
        try:
            return self.board(lambda view: shows_table(view, table))
        except Fault as fault:
            raise Fault(f"podium rank gives {table[:8]}, but {fault}") from None


def column_of(view: Json, label: str) -> list[str]:
    """A column of a BoardView's standings, or none where it has none."""
    if not (result := view.get("result")):
        return []
    labels = [column["label"] for column in result["board"]["columns"]]
    return [row["cells"][labels.index(label)] for row in result["rows"]] if label in labels else []


def is_same_cell(column: Json, shown: str, printed: str) -> bool:
    """A board marks a shared place and a missing one, rounds its figures, and cuts a lot short."""
    if column["role"] == "place":
        return shown.lstrip("=-") == printed
    if column["isFigure"] and shown.endswith("…"):
        return printed.startswith(shown[:-1])
    if column["isFigure"] and "." in shown and printed:
        return abs(Decimal(shown) - Decimal(printed)).scaleb(len(shown.partition(".")[2])) * 2 <= 1
    return shown == printed


def shows_table(view: Json, table: Table) -> bool:
    """Whether a BoardView has the standings that `podium rank` printed. Those begin with the contest, if any."""
    if not view.get("result") or view["isBehind"]:
        return False
    board, rows = view["result"]["board"], view["result"]["rows"]
    first = table[0].index("place")
    return (
        [column["label"] for column in board["columns"]] == table[0][first:]
        and len(rows) == len(table) - 1
        and all(
            board["contests"][row["contest"]]["name"].removeprefix(f"{table[0][0]}: ") == "".join(printed[:first])
            and all(map(is_same_cell, board["columns"], row["cells"], printed[first:]))
            for row, printed in zip(rows, table[1:])
        )
    )
