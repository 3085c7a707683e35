"""Prints a new data file as SQL, with an event that has every kind of record.

PODIUM=build-test/podium python3 tests/event/make_dump.py > tests/event/version-N.sql
"""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from client import Server, judge_of, step_of
from fixture import PODIUM, Cup


def hold_the_cup(cup: Cup) -> None:
    """It ends with the board frozen at Apple 9 and Berry 6. Berry has since got 8 more, and Cherry is withdrawn."""
    card = cup.mark(cup.ada, cup.apple, "2")
    cup.mark(cup.ada, cup.apple, "5", 'Crisp, "très" bon', id=card)
    cup.mark(cup.ben, cup.apple, "4")
    cup.mark(cup.ada, cup.berry, "6")
    cup.mark(cup.ada, cup.cherry, "", isAbstention=True)
    removal = step_of(cup.change("card", card, None), note="Removed a card")
    earlier = cup.values["card", card]
    cup.send(removal).expect_success()
    cup.send(step_of(cup.change("card", card, earlier), undoes=removal["id"])).expect_success()
    cup.take(cup.change("judge", cup.add("judge", judge_of("Cy")), None))
    cup.amend("entry", cup.cherry, isWithdrawn=True)
    cup.put("board", shows="frozen", at=cup.export()["last"])
    cup.mark(cup.ben, cup.berry, "8")
    cup.take(cup.change("link", cup.ben, {}))
    cup.put("judging", isOpen=False)
    cup.put("feedback", isReleased=True)
    cup.board_with(Apple="9", Berry="6")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        server = Server(PODIUM, Path(folder, "podium.db"))
        server.start()
        try:
            hold_the_cup(Cup(server))
        finally:
            server.stop()
        with closing(sqlite3.connect(server.data)) as database:
            print("-- Made by make_dump.py. Once its version has been released, it never changes.")
            for name in "application_id", "user_version":
                print(f"PRAGMA {name} = {database.execute(f'PRAGMA {name}').fetchone()[0]};")
            print(*database.iterdump(), sep="\n")


if __name__ == "__main__":
    main()
