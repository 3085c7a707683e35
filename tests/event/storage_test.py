"""The data file: its backups, a full disk, SIGKILL, and a file of each version."""

import resource
import shlex
import sqlite3
import subprocess
import sys
import unittest
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from threading import Event as Flag

from client import Event, Server, integrity_of, rows_of, step_of, wait_for
from fixture import Cup, CupTest, ServerTest, totals_of

HERE = Path(__file__).resolve().parent
SPOILER = """\
import sqlite3, sys
with sqlite3.connect(sys.argv[1]) as database:
    database.execute("UPDATE change SET value = replace(value, 'Thought', 'Lost')"
                     "  WHERE number = (SELECT min(number) FROM change WHERE kind = 'card')")
database.close()
"""


class Backups(CupTest):
    def test_one_taken_while_marks_are_sent_opens_elsewhere(self) -> None:
        cup = self.cup
        cup.put("board", shows="live")
        cup.mark(cup.ben, cup.berry, "9")
        card = cup.mark(cup.ada, cup.apple, "0")
        acknowledged: list[str] = []
        is_over = Flag()

        def revise() -> None:
            while not is_over.is_set() and len(acknowledged) < 150:
                cup.mark(cup.ada, cup.apple, str(len(acknowledged) % 7), id=card)
                acknowledged.append(cup.bases["card", card])

        with ThreadPoolExecutor() as pool:
            revising = pool.submit(revise)
            try:
                wait_for(lambda: len(acknowledged) > 5 or revising.done(), "some marks")
                earlier = list(acknowledged)
                backup = self.server.organiser.fetch("/api/backup").body
            finally:
                is_over.set()
            revising.result()

        data = self.folder / "elsewhere" / "copy.db"
        data.parent.mkdir()
        data.write_bytes(backup)
        self.assertEqual(integrity_of(data), "ok")
        copy = Event(self.serve(data), cup.id)
        self.assertEqual((copy.server.organiser.key, copy.keys()), (self.server.organiser.key, cup.keys()))
        log = copy.log()
        self.assertEqual(log, cup.log()[: len(log)])
        self.assertLessEqual(set(earlier), {step["id"] for step in log})
        value = log[-1]["changes"][0]["value"]
        cup.take(cup.change("card", card, value))
        self.assertEqual(copy.board().json, cup.board_of_export().json)
        copy.send(step_of(cup.card(cup.ada, cup.berry, "1")), copy.link(cup.ada)).expect_success()


class FullDisk(CupTest):
    may_complain = True

    def leave_room(self, size: int) -> None:
        """The limit is on how far into a file the server may write. A step's own bytes must still fit."""
        most = resource.getrlimit(resource.RLIMIT_FSIZE)[1]
        resource.prlimit(self.server.process.pid, resource.RLIMIT_FSIZE, (size, most))

    def test_it_refuses_a_mark_until_there_is_room(self) -> None:
        cup = self.cup
        cup.put("board", shows="live")
        cup.mark(cup.ada, cup.apple, "5")
        cup.board_with(Apple="5", Berry="0", Cherry="0")
        marking = step_of(cup.card(cup.ada, cup.berry, "6"))
        revoking = step_of(cup.change("link", cup.ada, {}))
        size = Path(f"{self.server.data}-wal").stat().st_size
        for room in 0, 100, 10_000:
            self.leave_room(size + room)
            self.refuse("503 not-saved", marking, cup.ada)
            self.refuse("503 not-saved", revoking)
            self.assertEqual(self.server.organiser.send("DELETE", cup.path).outcome, "503 not-saved")
            self.assertEqual(len(cup.links[cup.ada].get("/api/judge")["cards"]), 1)
        self.leave_room(resource.getrlimit(resource.RLIMIT_FSIZE)[0])
        cup.send(marking, cup.links[cup.ada]).expect_success()
        self.server.kill()
        self.server.start()
        cup.board_with(Berry="6", Apple="5", Cherry="0")
        self.assertEqual([step["id"] for step in cup.log()].count(marking["id"]), 1)
        self.server.stop()
        self.assertEqual(integrity_of(self.server.data), "ok")


class Kills(ServerTest):
    def bench(self, podium: str, kills: int) -> subprocess.CompletedProcess[str]:
        sizes = ["--seconds", "0", "--entries", "20", "--judges", "8", "--kills", str(kills)]
        command = [sys.executable, "-B", str(HERE.parents[1] / "bench" / "event"), podium, *sizes]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    def test_no_acknowledged_mark_is_lost(self) -> None:
        run = self.bench(self.server.podium, kills=6)
        self.assertEqual((run.returncode, run.stderr), (0, ""), run.stdout)
        self.assertRegex(run.stdout, r"\n6 kills, 0 of [1-9]\d* marks lost\n$")

    def test_the_benchmark_notices_a_mark_that_is_altered(self) -> None:
        """This command spoils the oldest mark before it serves."""
        forgetful = self.folder / "forgetful"
        forgetful.write_text(
            f'#!/bin/sh\n[ "$1" = serve ] && [ -e "$5" ] && {shlex.join([sys.executable, "-c", SPOILER])} "$5"\n'
            f'exec {shlex.quote(self.server.podium)} "$@"\n'
        )
        forgetful.chmod(0o700)
        run = self.bench(str(forgetful), kills=1)
        self.assertEqual(run.returncode, 1, run.stderr)
        self.assertIn("FAILED: the log lacks 1 ", run.stdout)


class Versions(ServerTest):
    def open_version(self, version: int) -> tuple[Server, dict[str, str]]:
        """Gives a server on that version's file, and the role of each key that the file had."""
        data = self.folder / "old.db"
        with closing(sqlite3.connect(data)) as database:
            database.executescript((HERE / f"version-{version}.sql").read_text(encoding="utf-8"))
            roles = dict(database.execute("SELECT key, role FROM link"))
        server = self.serve(data)
        self.assertEqual(roles[server.organiser.key], "organiser")
        return server, roles

    def test_each_version_has_a_file(self) -> None:
        self.server.stop()
        with closing(sqlite3.connect(self.server.data)) as database:
            [[newest]] = database.execute("PRAGMA user_version")
        versions = range(1, newest + 1)
        self.assertCountEqual([path.stem for path in HERE.glob("*.sql")], [f"version-{one}" for one in versions])
        self.assertTrue(all(hasattr(self, f"test_version_{one}") for one in versions))

    def test_version_1(self) -> None:
        server, _ = self.open_version(1)
        self.assertEqual(server.organiser.get("/api/events")["events"], [])
        cup = Cup(server)
        cup.mark(cup.ada, cup.berry, "5")
        cup.put("board", shows="live")
        server.restart()
        self.assertEqual(server.organiser.key, "0f6c1d5e8a9b4c7d2e3f405162738495")
        cup.board_with(Berry="5", Apple="0", Cherry="0")

    def test_version_2(self) -> None:
        server, roles = self.open_version(2)
        [listed] = server.organiser.get("/api/events")["events"]
        event = Event(server, listed["id"])
        log = event.log()
        for step in log:
            event.note(step)
        kinds = ["board", "card", "entry", "feedback", "judge", "judging", "link", "rules", "setup"]
        self.assertEqual((len(log), sorted({kind for kind, _ in event.values})), (16, kinds))
        ids = {value["name"]: id for (_, id), value in event.values.items() if value and "name" in value}
        self.assertEqual(len(ids), 5)
        for holder in event.id, *ids.values():
            link = event.link(holder)
            self.assertEqual(link.get("/api/link")["role"], roles[str(link.key)])
        self.assertEqual(totals_of(event.board().json), [("Apple", "9"), ("Berry", "6")])
        self.assertEqual(event.ranked_export()[1:], [["1", "Berry", "14", "2"], ["2", "Apple", "9", "2"]])
        self.assertIn(["Apple", "Ada Okafor", "5", 'Crisp, "très" bon'], rows_of(event.export()["sheet"]))
        ada = event.link(ids["Ada Okafor"]).get("/api/judge")
        self.assertEqual((ada["isOpen"], len(ada["cards"])), (False, 3))
        event.put("board", shows="live")
        event.board_of_export()
        self.assertEqual(len(event.link(ids["Apple"]).get("/api/feedback")["pages"]), 1)


if __name__ == "__main__":
    unittest.main()
