"""The organiser changes their mind and no mark is lost, and the export gives the board's standings."""

import random
import unittest

from client import (
    Event,
    Json,
    card_of,
    column_of,
    entry_of,
    judge_of,
    new_id,
    number_field,
    rows_of,
    setup_of,
    shows_table,
    step_of,
    text_field,
)
from fixture import CupTest, ServerTest

ADA, BEN = "Ada Okafor", "Ben Lindqvist"
NAMES = ["Total", '"Quoted", Ltd', "=1+1", "-7", "+44", "@home", "a;b|c", "O'Neil", "007", "#1", "فريق", "😀"]
REMARKS = ['She said "no", twice', "One\nTwo,3,4\r\n", "=SUM(A1)", "Total", '"', "\tTabbed", "", "-", "1.2.3"]
CARD_RULES = """\
contest Week
entry   Team
judge   Judge
roster  teams = "entries.csv" on Week, Team
rank by sum(Taste) as "total"
then    mean(calibrate(Taste)) as "adjusted"
prize   "Cup" pays 10, 5
"""
ROUND_RULES = """\
entry   Team
roster  teams = "entries.csv" on Team
rank by sum(Points) as "total"
"""
MATCH_RULES = """\
entry   Team = Home vs Away
roster  teams = "entries.csv" on Team
rank by sum(`Home goals` vs `Away goals`) as "total"
show    count() as "played"
"""


class SecondThoughts(CupTest):
    def setUp(self) -> None:
        super().setUp()
        cup = self.cup
        self.card = cup.mark(cup.ada, cup.apple, "5", "Crisp")
        cup.mark(cup.ben, cup.apple, "4")
        cup.mark(cup.ada, cup.berry, "6")
        self.rows = [["Apple", ADA, "5", "Crisp"], ["Apple", BEN, "4", ""], ["Berry", ADA, "6", ""]]
        self.check(self.rows, cards=3, entries=1)

    def check(self, rows: list[list[str]], **awaited: int) -> None:
        self.assertEqual((self.cup.sheet(), self.cup.export()["awaited"]), (rows, awaited))

    def check_and_go_back(self, change: Json, rows: list[list[str]], **awaited: int) -> None:
        cup = self.cup
        before = cup.export()
        earlier = cup.values[change["kind"], change["id"]]
        cup.take(change)
        self.check(rows, **awaited)
        cup.take(cup.change(change["kind"], change["id"], earlier))
        self.assertEqual(cup.export() | {"last": 0}, before | {"last": 0})

    def test_renaming(self) -> None:
        cup = self.cup
        cup.take(cup.amendment("entry", cup.apple, name="Quince"), cup.amendment("judge", cup.ada, name="Ada"))
        self.check(
            [["Quince", "Ada", "5", "Crisp"], ["Quince", BEN, "4", ""], ["Berry", "Ada", "6", ""]], cards=3, entries=1
        )
        cup.put("board", shows="live")
        cup.board_with(Quince="9", Berry="6", Cherry="0")

    def test_a_late_entry(self) -> None:
        cup = self.cup
        cup.amend("judge", cup.ben, entries=[cup.apple, cup.berry, cup.cherry])
        damson = cup.add("entry", entry_of("Damson"))
        self.check(self.rows, cards=4, entries=2)
        cup.mark(cup.ada, damson, "10")
        self.check([*self.rows, ["Damson", ADA, "10", ""]], cards=3, entries=1)

    def test_a_withdrawal(self) -> None:
        cup = self.cup
        self.check_and_go_back(cup.amendment("entry", cup.apple, isWithdrawn=True), self.rows[2:], cards=3, entries=1)
        cup.amend("entry", cup.cherry, isWithdrawn=True)
        self.check(self.rows, cards=1, entries=0)
        details = ["By the door", "01632 960 001"]
        roster = [["Team", "Table", "Telephone"], ["Apple", *details], ["Berry", *details]]
        self.assertEqual(rows_of(cup.export()["roster"]), roster)

    def test_a_mark_that_crosses_with_a_withdrawal_is_kept(self) -> None:
        cup = self.cup
        cup.amend("entry", cup.cherry, isWithdrawn=True)
        cup.mark(cup.ada, cup.cherry, "2")
        cup.amend("entry", cup.cherry, isWithdrawn=False)
        self.check([*self.rows, ["Cherry", ADA, "2", ""]], cards=2, entries=0)

    def test_a_judge_set_aside(self) -> None:
        change = self.cup.amendment("judge", self.cup.ada, isSetAside=True)
        self.check_and_go_back(change, self.rows[1:2], cards=2, entries=2)

    def test_a_conflict_declared_late(self) -> None:
        cup = self.cup
        change = cup.amendment("judge", cup.ada, conflicts=[cup.apple, cup.cherry])
        self.check_and_go_back(change, self.rows[1:], cards=2, entries=1)

    def test_reassigning_keeps_the_cards_that_were_sent(self) -> None:
        self.check_and_go_back(self.cup.amendment("judge", self.cup.ada, entries=[]), self.rows, cards=2, entries=1)

    def test_an_abstention(self) -> None:
        cup = self.cup
        change = cup.card(cup.ada, cup.apple, "5", "Crisp", id=self.card, isAbstention=True)
        self.check_and_go_back(change, self.rows[1:], cards=3, entries=1)
        cup.offer(cup.ada, cup.change("card", new_id(), card_of(cup.ada, cup.cherry, {}, isAbstention=True)))
        self.check(self.rows, cards=2, entries=1)

    def test_a_form_changed_and_changed_back(self) -> None:
        cup = self.cup
        change = cup.amendment("setup", cup.id, fields=[cup.remark, number_field("Looks")])
        self.check_and_go_back(change, [[*row[:2], row[3], ""] for row in self.rows], cards=6, entries=1)
        change = cup.amendment("setup", cup.id, fields=[cup.taste | {"label": "Flavour", "max": 3}, cup.remark])
        self.check_and_go_back(change, self.rows, cards=3, entries=1)


class Kinds(ServerTest):
    """Each test works out the totals for itself, as the board and the command might share a fault."""

    def begin(self, kind: str, rules: str, fields: list[Json], contests: list[str], **others: Json) -> None:
        self.chance = random.Random(1)
        event = self.event = Event(self.server, new_id())
        self.remark = text_field('Remarks, "if any"')
        event.put("setup", **setup_of(kind, [*fields, self.remark], **others))
        event.put("rules", text=rules)
        self.entries = {
            event.add("entry", entry_of(name, contest=contest)): name for contest in contests for name in NAMES
        }
        self.totals = dict.fromkeys(self.entries, 0)
        self.judges = [event.add("judge", judge_of(name)) for name in NAMES[1:4]]
        self.links = {judge: event.link(judge) for judge in self.judges}

    def offer(self, judge: str, entry: str, cells: dict[str, str], **others: Json) -> str:
        card = card_of(judge, entry, cells | {self.remark["id"]: self.chance.choice(REMARKS)}, **others)
        return self.event.send(step_of(self.event.change("card", new_id(), card)), self.links.get(judge)).outcome

    def check(self, **awaited: int) -> None:
        self.event.put("board", shows="live")
        view = self.event.board().json
        table = self.event.ranked_export()
        self.assertTrue(shows_table(view, table), (view, table))
        self.assertFalse(shows_table(view, [table[0], table[2], table[1], *table[3:]]))
        self.assertCountEqual(
            zip(column_of(view, "Team"), column_of(view, "total")),
            [(self.entries[entry], str(total)) for entry, total in self.totals.items()],
        )
        self.assertEqual((view["awaited"], self.event.export()["awaited"]), (awaited, awaited))

    def test_cards_in_two_contests(self) -> None:
        taste = number_field("Taste", least=-10)
        self.begin("card", CARD_RULES, [taste], ["Week 1", 'Week "2", late'], contestLabel="Week")
        for entry in self.entries:
            for judge in self.chance.sample(self.judges, 2):
                mark = self.chance.randint(-10, 10)
                self.totals[entry] += mark
                self.assertEqual(self.offer(judge, entry, {taste["id"]: str(mark)}), "200")
        self.check(cards=2 * len(NAMES), entries=0)

    def test_an_entry_named_as_its_column_is_refused_or_ranked(self) -> None:
        event = Event(self.server, new_id())
        points, round = number_field("Points"), {"id": new_id(), "name": "First"}
        event.put("setup", **setup_of("round", [points], rounds=[round]))
        event.put("rules", text=ROUND_RULES)
        event.add("card", card_of("", event.add("entry", entry_of("Owls")), {points["id"]: "5"}, round=round["id"]))
        if event.send(step_of(event.change("entry", new_id(), entry_of("Team")))).status == 200:
            self.assertEqual(event.ranked_export()[1:], [["1", "Owls", "5"], ["2", "Team", "0"]])

    def test_rounds(self) -> None:
        points = number_field("Points")
        rounds = [{"id": new_id(), "name": name} for name in ("First", "=2", 'Music, "live"')]
        self.begin("round", ROUND_RULES, [points], [""], rounds=rounds)
        first, second = self.judges[:2]
        for entry in list(self.entries)[:-1]:
            for round, judge in zip(rounds, [first, ""]):
                mark = self.chance.randint(0, 10)
                self.totals[entry] += mark
                self.assertEqual(self.offer(judge, entry, {points["id"]: str(mark)}, round=round["id"]), "200")
        self.assertEqual(self.offer(second, entry, {points["id"]: "1"}, round=rounds[0]["id"]), "409 twice")
        self.assertEqual(self.offer(second, entry, {points["id"]: "1"}, round=new_id()), "422 bad-mark")
        self.assertCountEqual(
            self.links[first].get("/api/judge")["taken"],
            [{"entry": entry, "round": rounds[1]["id"]} for entry in list(self.entries)[:-1]],
        )
        self.event.amend("setup", self.event.id, rounds=rounds[1:])
        self.assertEqual(len(rows_of(self.event.export()["sheet"])), len(NAMES))
        self.event.amend("setup", self.event.id, rounds=rounds)
        self.check(cards=len(NAMES) + 2, entries=1)

    def test_matches(self) -> None:
        fields = [number_field("Home goals", step=1), number_field("Away goals", step=1)]
        self.begin("match", MATCH_RULES, fields, [""])
        sides = list(self.entries)[:-1]
        judge = self.judges[0]

        def play(home: str, away: str, day: str, **others: Json) -> str:
            goals = [self.chance.randint(0, 5) for _ in fields]
            cells = {field["id"]: str(count) for field, count in zip(fields, goals)}
            outcome = self.offer(judge, home, cells, opponent=away, round=day, **others)
            for side, count in zip([home, away], goals) if outcome == "200" else []:
                self.totals[side] += count
            return outcome

        for at, home in enumerate(sides):
            self.assertEqual(play(home, sides[at - 1], f"2026-04-{at + 1:02}"), "200")
        home, away = sides[1], sides[0]
        self.assertEqual([play(home, away, "2026-04-02"), play(away, home, "2026-04-02")], ["409 twice"] * 2)
        self.assertEqual(play(home, away, "2026-04-02", isRepeat=True), "200")
        for opponent, day in (
            (home, "2026-05-01"),
            ("", "2026-05-01"),
            (away, ""),
            (away, "2026-02-30"),
            (away, "1 May"),
        ):
            self.assertEqual(play(home, opponent, day), "422 bad-mark")
        self.event.amend("entry", away, isWithdrawn=True)
        self.assertEqual(len(rows_of(self.event.export()["sheet"])), 1 + len(sides) - 2)
        self.event.amend("entry", away, isWithdrawn=False)
        self.check(cards=0, entries=1)


if __name__ == "__main__":
    unittest.main()
