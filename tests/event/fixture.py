"""What the tests of events start from. PODIUM in the environment is the command's path."""

import os
import tempfile
import unittest
from pathlib import Path

from client import (
    Event,
    Json,
    Link,
    Reply,
    Server,
    Table,
    card_of,
    column_of,
    entry_of,
    judge_of,
    new_id,
    number_field,
    rows_of,
    setup_of,
    step_of,
    text_field,
)

PODIUM = os.environ.get("PODIUM", "build-test/podium")
RULES = """\
entry   Team
judge   Judge
roster  teams = "entries.csv" on Team
check   Taste != 7
rank by sum(Taste) as "total"
show    count() as "marks"
"""
SLIDE = {"contest": "", "prize": "", "winners": [{"name": "Cherry", "rank": "3", "amount": ""}], "hasMore": True}


class Cup(Event):
    """Ada and Ben are to mark Apple, Berry and Cherry. Its rules refuse a 7."""

    def __init__(self, server: Server) -> None:
        super().__init__(server, new_id())
        self.taste, self.remark = number_field("Taste"), text_field("Remark")
        self.table = {"id": new_id(), "label": "Table", "isShown": True}
        self.phone = {"id": new_id(), "label": "Telephone", "isShown": False}
        self.apple, self.berry, self.cherry, self.ada, self.ben = (new_id() for _ in range(5))
        entries = {self.apple: "Apple", self.berry: "Berry", self.cherry: "Cherry"}
        details = {self.table["id"]: "By the door", self.phone["id"]: "01632 960 001"}
        self.take(
            self.change(
                "setup", self.id, setup_of("card", [self.taste, self.remark], details=[self.table, self.phone])
            ),
            self.change("rules", self.id, {"text": RULES}),
            *(self.change("entry", id, entry_of(name, details=details)) for id, name in entries.items()),
            self.change("judge", self.ada, judge_of("Ada Okafor")),
            self.change("judge", self.ben, judge_of("Ben Lindqvist")),
        )
        self.links = {holder: Link(server, key) for holder, key in self.keys().items()}

    def card(self, judge: str, entry: str, taste: str, remark: str = "", id: str = "", **others: Json) -> Json:
        """The change that makes a card, or with an `id` alters one."""
        cells = {self.taste["id"]: taste, self.remark["id"]: remark}
        return self.change("card", id or new_id(), card_of(judge, entry, cells, **others))

    def offer(self, judge: str, *changes: Json) -> Reply:
        return self.send(step_of(*changes), self.links[judge])

    def mark(self, judge: str, entry: str, taste: str, remark: str = "", id: str = "", **others: Json) -> str:
        """Sends a card by the judge's link, and gives its id."""
        change = self.card(judge, entry, taste, remark, id, **others)
        self.offer(judge, change).expect_success()
        return str(change["id"])

    def sheet(self) -> Table:
        return rows_of(self.export()["sheet"])[1:]

    def board_with(self, **totals: str) -> Reply:
        """Waits for these totals, in this order."""
        return self.board(lambda view: totals_of(view) == list(totals.items()))


def totals_of(view: Json) -> list[tuple[str, str]]:
    return list(zip(column_of(view, "Team"), column_of(view, "total")))


class ServerTest(unittest.TestCase):
    """Each test has a server of its own, which must end cleanly and in silence."""

    maxDiff = None
    may_complain = False

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.server = self.serve(self.folder / "podium.db")

    def serve(self, data: Path) -> Server:
        server = Server(PODIUM, data)
        server.start()
        self.addCleanup(lambda: server.stop(self.may_complain))
        return server


class CupTest(ServerTest):
    def setUp(self) -> None:
        super().setUp()
        self.cup = Cup(self.server)

    def refuse(self, outcome: str, step: Json, judge: str = "") -> Reply:
        """Sends a step or its bytes, as the judge or else the organiser. It must leave no trace."""
        cup = self.cup
        before = cup.log(), cup.export(), cup.keys()
        link, path = (cup.links[judge], "/api/judge") if judge else (self.server.organiser, cup.path)
        reply = link.send("POST", path, step)
        self.assertEqual(reply.outcome, outcome, reply.body)
        self.assertEqual((cup.log(), cup.export(), cup.keys()), before)
        return reply
