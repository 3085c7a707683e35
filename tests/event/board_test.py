"""What the public and the entrants are shown, and when."""

import gzip
import os
import signal
import unittest
from pathlib import Path

from client import Json, entry_of, finish, new_id
from fixture import RULES, SLIDE, Cup, CupTest, totals_of


class Boards(CupTest):
    def test_a_live_board_follows_the_marks(self) -> None:
        cup, link = self.cup, self.cup.links[self.cup.id]
        self.assertEqual(cup.board().json, {"title": "Spring cup", "shows": "nothing"})
        cup.put("board", shows="live")
        empty = cup.board()
        self.assertRegex(empty.headers["ETag"], '^"[0-9a-f]{32}"$')
        state = {"isJudgingOpen": True, "isBehind": False, "awaited": {"cards": 6, "entries": 3}, "result": None}
        self.assertEqual(empty.json, {"title": "Spring cup", "shows": "live"} | state)
        waiting = link.begin("GET", f"/api/board?after={empty.tag}", **{"Accept-Encoding": "gzip"})
        cup.mark(cup.ada, cup.berry, "5")
        packed = finish(waiting)
        plain = link.fetch(f"/api/board?after={empty.tag}")
        self.assertEqual((packed.headers["Content-Encoding"], plain.headers["Content-Encoding"]), ("gzip", None))
        self.assertEqual((gzip.decompress(packed.body), packed.tag), (plain.body, plain.tag))
        self.assertEqual(totals_of(plain.json), [("Berry", "5"), ("Apple", "0"), ("Cherry", "0")])
        self.assertEqual(plain.json["awaited"], {"cards": 5, "entries": 2})

    def test_the_server_ends_cleanly_while_boards_wait(self) -> None:
        cup = self.cup
        tag = cup.board().tag
        for _ in range(50):
            self.addCleanup(cup.links[cup.id].begin("GET", f"/api/board?after={tag}").close)
        cup.links[cup.id].begin("GET", f"/api/board?after={tag}").close()
        cup.mark(cup.ada, cup.apple, "5")
        self.server.stop()

    def test_a_frozen_board_tells_nothing_of_what_follows(self) -> None:
        cup, link = self.cup, self.cup.links[self.cup.id]
        card = cup.mark(cup.ada, cup.apple, "5")
        cup.mark(cup.ada, cup.berry, "3")
        moment = cup.export()["last"]
        cup.mark(cup.ben, cup.berry, "9")
        cup.put("board", shows="live")
        cup.board_with(Berry="12", Apple="5", Cherry="0")
        cup.put("board", shows="frozen", at=moment)
        frozen = link.fetch("/api/board")
        self.assertEqual(totals_of(frozen.json), [("Apple", "5"), ("Berry", "3"), ("Cherry", "0")])
        self.assertEqual(frozen.json["awaited"], {"cards": 4, "entries": 1})
        waiting = link.begin("GET", f"/api/board?after={frozen.tag}")
        for change in [
            cup.card(cup.ben, cup.cherry, "10"),
            cup.card(cup.ada, cup.apple, "1", id=card),
            cup.amendment("entry", cup.apple, name="Quince"),
            cup.amendment("entry", cup.berry, isWithdrawn=True),
            cup.change("entry", new_id(), entry_of("Damson")),
            cup.amendment("judge", cup.ada, isSetAside=True),
            cup.amendment("setup", cup.id, fields=[cup.taste | {"label": "Flavour"}]),
            cup.change("rules", cup.id, {"text": "entry Team\nrank by lowest sum(Flavour)\n"}),
            cup.change("judging", cup.id, {"isOpen": False}),
        ]:
            cup.take(change)
            later = link.fetch("/api/board")
            self.assertEqual((later.body, later.tag), (frozen.body, frozen.tag))
        # Freezing again has the board made afresh. Had that or any step woken the watcher, it would not see the slide.
        cup.put("board", shows="frozen", at=moment)
        self.assertEqual(link.fetch("/api/board").body, frozen.body)
        cup.put("board", shows="reveal", slide=SLIDE, number=0)
        self.assertEqual(finish(waiting).json["shows"], "reveal")
        cup.put("board", shows="frozen", at=moment)
        self.server.restart()
        later = link.fetch("/api/board")
        self.assertEqual((later.body, later.tag), (frozen.body, frozen.tag))

    def test_a_board_frozen_where_the_rules_stop_does_not_fall_back_on_later_marks(self) -> None:
        cup = self.cup
        cup.put("rules", text=RULES + "check count() != 1\n")
        cup.mark(cup.ada, cup.apple, "5")
        moment = cup.export()["last"]
        cup.mark(cup.ben, cup.apple, "4")
        cup.put("board", shows="live")
        cup.board_with(Apple="9", Berry="0", Cherry="0")
        cup.put("board", shows="frozen", at=moment)
        view = cup.board().json
        self.assertEqual((view["shows"], view["isBehind"], view["result"]), ("frozen", True, None))

    def test_the_standings_are_gone_as_soon_as_the_step_is_acknowledged(self) -> None:
        cup, link = self.cup, self.cup.links[self.cup.id]
        hidings: list[Json] = [{"shows": "nothing"}, {"shows": "reveal", "slide": SLIDE, "number": 1}, None]
        for hiding, entry in zip(hidings, [cup.apple, cup.berry, cup.cherry]):
            cup.put("board", shows="live")
            self.assertEqual(link.get("/api/board")["shows"], "live")
            cup.mark(cup.ada, entry, "5")  # An edition with standings is now on its way.
            cup.take(cup.change("board", cup.id, hiding))
            expected = {"title": "Spring cup", "shows": "nothing"} | (hiding or {})
            expected.pop("number", None)
            self.assertEqual(link.get("/api/board"), expected)

    def test_each_board_shows_its_own_event(self) -> None:
        cup, other = self.cup, Cup(self.server)
        other.mark(other.ada, other.cherry, "9")
        other.put("board", shows="live")
        other.board_with(Cherry="9", Apple="0", Berry="0")
        self.assertEqual(cup.board().json["shows"], "nothing")


class BadRules(CupTest):
    def check_marks_are_taken_and_the_board_keeps_its_result(self, rules: str) -> None:
        cup = self.cup
        cup.mark(cup.ada, cup.apple, "5")
        cup.put("board", shows="live")
        good = cup.board_with(Apple="5", Berry="0", Cherry="0").json
        cup.put("rules", text=rules)
        cup.mark(cup.ada, cup.berry, "8")
        cup.links[cup.ada].fetch("/api/judge")
        behind = good | {"isBehind": True, "awaited": {"cards": 4, "entries": 1}}
        cup.board(lambda view: view == behind)
        self.server.restart()
        self.assertEqual(cup.board().json, behind)
        cup.put("rules", text=RULES)
        self.assertFalse(cup.board_with(Berry="8", Apple="5", Cherry="0").json["isBehind"])

    def test_rules_that_do_not_compile(self) -> None:
        self.check_marks_are_taken_and_the_board_keeps_its_result("rank by sum(")

    def test_rules_that_name_a_missing_column(self) -> None:
        self.check_marks_are_taken_and_the_board_keeps_its_result(RULES + "check Smell > 0\n")

    def test_rules_that_stop_until_all_marks_are_in(self) -> None:
        self.check_marks_are_taken_and_the_board_keeps_its_result(RULES + "check count() = 2\n")

    def test_the_last_good_result_is_never_one_that_the_public_has_not_seen(self) -> None:
        cup = self.cup
        cup.mark(cup.ada, cup.apple, "5")
        cup.board()
        cup.put("rules", text="rank by sum(")
        cup.put("board", shows="live")
        view = cup.board().json
        self.assertEqual((view["isBehind"], view["result"]), (True, None))

    def test_a_tally_that_runs_out_of_time_is_tried_again_with_no_further_step(self) -> None:
        cup = self.cup
        cup.mark(cup.ada, cup.apple, "5")
        cup.put("board", shows="live")
        cup.board_with(Apple="5", Berry="0", Cherry="0")
        for children in Path(f"/proc/{self.server.process.pid}/task").glob("*/children"):
            for worker in children.read_text().split():
                os.kill(int(worker), signal.SIGSTOP)
        cup.amend("entry", cup.apple, name="Quince")
        cup.board(lambda view: view["isBehind"])
        self.assertFalse(cup.board_with(Quince="5", Berry="0", Cherry="0").json["isBehind"])


class Feedback(CupTest):
    def release(self) -> None:
        self.cup.put("judging", isOpen=False)
        self.cup.put("feedback", isReleased=True)

    def pages(self, entry: str) -> list[str]:
        return list(self.cup.link(entry).get("/api/feedback")["pages"])

    def test_it_is_given_only_when_released_closed_and_not_ahead_of_the_board(self) -> None:
        cup = self.cup
        cup.mark(cup.ada, cup.apple, "5")
        held = {"title": "Spring cup", "name": "Apple", "isReleased": False, "pages": []}
        self.assertEqual(cup.links[cup.apple].get("/api/feedback"), held)
        boards: list[Json] = [None, {"shows": "nothing"}, {"shows": "live"}]
        boards += [{"shows": "frozen", "at": cup.export()["last"]}, {"shows": "reveal", "slide": SLIDE, "number": 0}]
        for board in boards:
            for judging in {"isOpen": False}, {"isOpen": True}, None:
                for feedback in {"isReleased": True}, {"isReleased": False}, None:
                    records = {"board": board, "judging": judging, "feedback": feedback}
                    cup.take(*(cup.change(kind, cup.id, value) for kind, value in records.items()))
                    view = cup.links[cup.apple].get("/api/feedback")
                    if board in boards[:3] and judging == {"isOpen": False} and feedback == {"isReleased": True}:
                        self.assertEqual((view["isReleased"], len(view["pages"])), (True, 1), records)
                    else:
                        self.assertEqual(view, held, records)

    def test_each_entrant_gets_their_own_page_and_then_the_corrected_one(self) -> None:
        cup = self.cup
        cup.put("rules", text=RULES + "comments Remark\n")
        card = cup.mark(cup.ada, cup.apple, "5", "Crisp <script>alert(1)</script>")
        cup.mark(cup.ada, cup.berry, "6", "Juicy")
        cup.mark(cup.ada, cup.cherry, "4", "Stony")
        cup.amend("entry", cup.cherry, isWithdrawn=True)
        self.release()
        [apple], [berry] = self.pages(cup.apple), self.pages(cup.berry)
        self.assertEqual(["Crisp" in apple, "Juicy" in apple, "<script" in apple], [True, False, False])
        self.assertEqual(["Crisp" in berry, "Juicy" in berry], [False, True])
        self.assertEqual(self.pages(cup.cherry), [])
        cup.take(cup.card(cup.ada, cup.apple, "9", "Splendid", id=card))
        [apple] = self.pages(cup.apple)
        self.assertEqual(["Crisp" in apple, "Splendid" in apple], [False, True])
        cup.take(cup.amendment("entry", cup.apple, name="Berry"), cup.amendment("entry", cup.berry, name="Apple"))
        self.assertIn("Splendid", self.pages(cup.apple)[0])

    def check_own_pages(self, rules: str, entries: list[tuple[str, str]]) -> None:
        cup = self.cup
        cup.take(*(cup.change("entry", entry, None) for entry in (cup.apple, cup.berry, cup.cherry)))
        cup.amend("setup", cup.id, contestLabel="Week")
        cup.put("rules", text=rules + "comments Remark\n")
        ids = [cup.add("entry", entry_of(name, contest=contest)) for contest, name in entries]
        for id in ids:
            cup.mark(cup.ada, id, "5", f"Remark {id}")
        self.release()
        for id, entry in zip(ids, entries):
            with self.subTest(entry):
                self.assertEqual([[other for other in ids if other in page] for page in self.pages(id)], [[id]])

    def test_namesakes_in_different_contests(self) -> None:
        contests = ["1", "2", "Apple", "=3", "Été", "Hiver"]
        rules = "contest Week\n" + RULES.replace("on Team", "on Week, Team")
        self.check_own_pages(rules, [(contest, "Apple") for contest in contests])

    def test_a_contest_that_is_spelt_in_two_ways(self) -> None:
        rules = "contest Week\n" + RULES.replace("on Team", "on Week, Team")
        self.check_own_pages(rules, [("Été", "Apple"), ("été", "Berry"), ("Spring", "Apple"), ("spring", "Berry")])

    def test_namesakes_where_the_rules_have_the_contest_as_part_of_the_entry(self) -> None:
        rules = "entry Team, Week\njudge Judge\nrank by sum(Taste)\n"
        self.check_own_pages(rules, [("1", "Apple"), ("2", "Apple"), ("1", "2"), ("2", "1")])

    def test_untidy_names(self) -> None:
        names = ["=A1", "-5", "007", 'The "A", team', "Total", "O’Neil", "<b>", "فريق", "😀"]
        self.check_own_pages(RULES, [("1", name) for name in names])

    def test_entrants_of_two_events_at_once(self) -> None:
        cups = [self.cup, Cup(self.server)]
        for cup in cups:
            cup.put("rules", text=RULES + "comments Remark\n")
            cup.mark(cup.ada, cup.apple, "5", f"Remark {cup.id}")
            cup.take(
                cup.change("judging", cup.id, {"isOpen": False}), cup.change("feedback", cup.id, {"isReleased": True})
            )
        asked = [(cup, cup.links[cup.apple].begin("GET", "/api/feedback")) for cup in cups * 4]
        for cup, connection in asked:
            [page] = finish(connection).json["pages"]
            self.assertEqual([other for other in cups if other.id in page], [cup])


if __name__ == "__main__":
    unittest.main()
