"""Which steps are taken, and which are refused."""

import json
import sqlite3
import unittest
from collections.abc import Iterator
from contextlib import closing

from client import (
    Event,
    Json,
    Link,
    card_of,
    entry_of,
    finish,
    judge_of,
    new_id,
    number_field,
    setup_of,
    step_of,
    text_field,
)
from fixture import RULES, CupTest


class Refusals(CupTest):
    def test_not_found(self) -> None:
        nowhere = Event(self.server, new_id())
        step = step_of(nowhere.change("entry", new_id(), entry_of("Apple")))
        self.assertEqual(nowhere.send(step).outcome, "404 not-found")
        for ending in "", "/links", "/export":
            self.assertEqual(self.server.organiser.send("GET", nowhere.path + ending).outcome, "404 not-found")
        self.assertEqual([event["id"] for event in self.server.organiser.get("/api/events")["events"]], [self.cup.id])

    def test_conflict(self) -> None:
        cup = self.cup
        card = cup.mark(cup.ada, cup.apple, "5")
        stale = cup.card(cup.ada, cup.apple, "6", id=card)
        cup.take(cup.card(cup.ada, cup.apple, "4", id=card))
        for change in stale, stale | {"base": ""}, stale | {"value": None}, stale | {"id": new_id(), "value": None}:
            self.refuse("409 conflict", step_of(change))
        self.refuse("409 conflict", step_of(stale), cup.ada)
        [seen] = cup.links[cup.ada].get("/api/judge")["cards"]
        cup.offer(cup.ada, stale | {"base": seen["base"]}).expect_success()
        self.assertEqual(cup.sheet(), [["Apple", "Ada Okafor", "6", ""]])
        late = cup.card(cup.ada, cup.apple, "8", id=card)
        cup.take(cup.change("card", card, None))
        self.refuse("409 conflict", step_of(late), cup.ada)

    def test_of_editors_at_one_moment_just_one_gets_through(self) -> None:
        cup = self.cup
        card = cup.mark(cup.ada, cup.apple, "5")
        editors = [(cup.links[cup.ada], "/api/judge"), (self.server.organiser, cup.path)] * 3
        sent = [
            link.begin("POST", path, step_of(cup.card(cup.ada, cup.apple, str(taste), id=card)))
            for taste, (link, path) in enumerate(editors)
        ]
        outcomes = [finish(connection).outcome for connection in sent]
        self.assertCountEqual(outcomes, ["200"] + ["409 conflict"] * 5)
        self.assertEqual(cup.sheet(), [["Apple", "Ada Okafor", str(outcomes.index("200")), ""]])

    def test_a_card_that_waited_while_the_form_gained_a_field_is_kept(self) -> None:
        cup = self.cup
        cup.take(cup.amendment("setup", cup.id, fields=[cup.taste, cup.remark, number_field("Looks")]))
        awaited = cup.export()["awaited"]["cards"]
        cup.mark(cup.ada, cup.apple, "5")
        self.assertEqual(cup.sheet(), [["Apple", "Ada Okafor", "5", "", ""]])
        self.assertEqual(cup.export()["awaited"]["cards"], awaited)
        self.refuse("422 bad-mark", step_of(cup.card(cup.ada, cup.berry, "")), cup.ada)
        self.refuse("422 bad-mark", step_of(cup.card(cup.ada, cup.berry, "5")))
        late = new_id()
        cup.take(cup.change("judge", late, judge_of("Cleo Marsh")))
        cup.links[late] = Link(self.server, cup.keys()[late])
        self.refuse("422 bad-mark", step_of(cup.card(late, cup.berry, "5")), late)

    def test_twice(self) -> None:
        cup = self.cup
        cup.mark(cup.ada, cup.apple, "5")
        other = cup.mark(cup.ada, cup.berry, "5")
        self.refuse("409 twice", step_of(cup.card(cup.ada, cup.apple, "6")), cup.ada)
        self.refuse("409 twice", step_of(cup.card(cup.ada, cup.apple, "", isAbstention=True)), cup.ada)
        self.refuse("409 twice", step_of(cup.card(cup.ada, cup.apple, "6", id=other)))
        self.refuse("409 twice", step_of(cup.card(cup.ben, cup.apple, "1"), cup.card(cup.ben, cup.apple, "2")))
        self.refuse("409 twice", step_of(cup.change("entry", new_id(), entry_of("Apple"))))
        self.refuse("409 twice", step_of(cup.amendment("entry", cup.berry, name="Apple")))
        self.refuse("409 twice", step_of(cup.change("judge", new_id(), judge_of("Ada Okafor"))))
        cup.take(cup.amendment("entry", cup.apple, name="Berry"), cup.amendment("entry", cup.berry, name="Apple"))

    def test_names_that_podium_rank_cannot_tell_apart_are_twice(self) -> None:
        """Otherwise two judges would be taken for one, and two entries would stop the standings."""
        cup = self.cup
        for kind, value_of in ("entry", entry_of), ("judge", judge_of):
            for name, namesake in ("Zoe", "ZOE"), ("Émile", "émile"), ("Жюри", "ЖЮРИ"), ("O'Neil", "O’Neil"):
                with self.subTest(kind=kind, name=name):
                    cup.add(kind, value_of(name))
                    self.refuse("409 twice", step_of(cup.change(kind, new_id(), value_of(namesake))))

    def test_judging_closed(self) -> None:
        cup = self.cup
        card = cup.mark(cup.ada, cup.apple, "5")
        cup.put("judging", isOpen=False)
        self.assertFalse(cup.links[cup.ada].get("/api/judge")["isOpen"])
        late = step_of(cup.card(cup.ada, cup.berry, "6"))
        for step in late, step_of(cup.card(cup.ada, cup.apple, "6", id=card)), step_of(cup.change("card", card, None)):
            self.refuse("409 judging-closed", step, cup.ada)
        cup.take(cup.card(cup.ada, cup.apple, "4", id=card))
        cup.put("judging", isOpen=True)
        cup.send(late, cup.links[cup.ada]).expect_success()
        self.assertEqual([row[2] for row in cup.sheet()], ["4", "6"])

    def test_not_yours(self) -> None:
        cup = self.cup
        cy = cup.add("judge", judge_of("Cy", entries=[cup.apple, cup.berry], conflicts=[cup.berry]))
        cup.links[cy] = cup.link(cy)
        self.refuse("409 not-yours", step_of(cup.card(cy, cup.berry, "5")), cy)
        self.refuse("409 not-yours", step_of(cup.card(cy, cup.cherry, "5")), cy)
        cup.amend("judge", cy, isSetAside=True)
        self.refuse("409 not-yours", step_of(cup.card(cy, cup.apple, "5")), cy)
        # The entry was once given, so a phone that was out of reach may still send its card.
        cup.amend("judge", cy, isSetAside=False, entries=[])
        cup.mark(cy, cup.apple, "5")

    def test_has_cards(self) -> None:
        cup = self.cup
        card = cup.mark(cup.ada, cup.apple, "5")
        changes = [
            cup.change("entry", cup.apple, None),
            cup.change("judge", cup.ada, None),
            cup.amendment("setup", cup.id, kind="round"),
        ]
        for change in changes:
            self.refuse("409 has-cards", step_of(change))
        cup.take(*changes, cup.change("card", card, None))

    def test_bad_mark_by_the_form(self) -> None:
        cup = self.cup
        for taste in "", " ", "10.5", "-0.5", "5.25", "5,5", "five", "1e1", "0x5", "5.", "--5", "5 5", "NaN", "٥":
            with self.subTest(taste):
                reply = self.refuse("422 bad-mark", step_of(cup.card(cup.ada, cup.apple, taste)), cup.ada)
                self.assertEqual(reply.json["diagnostics"][0]["facts"], {"field": cup.taste["id"]})
        self.refuse("422 bad-mark", step_of(cup.card(cup.ada, cup.apple, "11")))
        self.refuse("422 bad-mark", step_of(cup.card(cup.ada, new_id(), "5")))
        self.refuse("422 bad-mark", step_of(cup.card(new_id(), cup.apple, "5")))
        cup.mark(cup.ada, cup.apple, "0")
        cup.mark(cup.ada, cup.berry, "10")

    def test_a_choice_and_a_step_that_is_not_exact_in_binary(self) -> None:
        cup = self.cup
        style = text_field("Style") | {"type": "choice", "choices": ["Dark", "Milk"]}
        cup.amend("setup", cup.id, fields=[cup.taste | {"min": -1, "step": 0.1}, style])
        card = new_id()
        for taste, choice, outcome in [
            *((taste, "Dark", "200") for taste in ("0.3", "0.7", "-0.1", "0", "9.9", "5.10")),
            ("5", "", "200"),
            ("0.35", "Dark", "422 bad-mark"),
            ("5", "White", "422 bad-mark"),
        ]:
            value = card_of(cup.ada, cup.apple, {cup.taste["id"]: taste, style["id"]: choice})
            self.assertEqual(cup.offer(cup.ada, cup.change("card", card, value)).outcome, outcome, taste)

    def test_bad_mark_by_the_rules(self) -> None:
        cup = self.cup
        reply = self.refuse("422 bad-mark", step_of(cup.card(cup.ada, cup.apple, "7")), cup.ada)
        self.assertIn("Taste != 7", reply.json["diagnostics"][0]["message"])
        self.refuse("422 bad-mark", step_of(cup.card(cup.ada, cup.apple, "5"), cup.card(cup.ben, cup.apple, "7")))

    def test_a_check_that_needs_more_marks_refuses_none(self) -> None:
        cup = self.cup
        cup.put("rules", text=RULES + "check count() = 2\n")
        cup.mark(cup.ada, cup.apple, "5")
        self.refuse("422 bad-mark", step_of(cup.card(cup.ada, cup.berry, "7")), cup.ada)

    def test_a_check_that_compares_marks_refuses_no_good_one(self) -> None:
        cup = self.cup
        cup.mark(cup.ada, cup.apple, "9")
        cup.put("rules", text=RULES + "check Taste <= sum(Taste) - 1\n")
        cup.mark(cup.ben, cup.apple, "5")

    def test_an_undoing_is_not_held_to_the_form_or_the_rules(self) -> None:
        cup = self.cup
        card = cup.mark(cup.ada, cup.apple, "9")
        removal = step_of(cup.change("card", card, None))
        cup.send(removal).expect_success()
        cup.amend("setup", cup.id, fields=[cup.taste | {"max": 5}, cup.remark])
        cup.put("rules", text=RULES + "check Taste <= 5\n")
        cup.send(step_of(cup.card(cup.ada, cup.apple, "9", id=card), undoes=removal["id"])).expect_success()
        self.assertEqual(cup.sheet(), [["Apple", "Ada Okafor", "9", ""]])


class Steps(CupTest):
    def test_a_step_is_whole_or_nothing(self) -> None:
        cup = self.cup
        damson = new_id()
        good = [
            cup.change("entry", damson, entry_of("Damson")),
            cup.card(cup.ada, damson, "5"),
            cup.change("link", cup.ada, {}),
            cup.change("judge", cup.ben, None),
        ]
        for outcome, bad in {
            "409 conflict": cup.change("rules", cup.id, None) | {"base": ""},
            "409 twice": cup.change("entry", new_id(), entry_of("Apple")),
            "422 bad-mark": cup.card(cup.ada, cup.apple, "7"),
            "422 bad-step": cup.change("setup", cup.id, None),
        }.items():
            self.refuse(outcome, step_of(*good, bad))
        for judge in cup.ada, cup.ben:
            cup.links[judge].fetch("/api/judge")
        cup.take(*good)
        self.assertEqual(cup.sheet(), [["Damson", "Ada Okafor", "5", ""]])

    def test_sending_again_gets_the_same_answer_and_changes_nothing(self) -> None:
        cup, ada = self.cup, self.cup.links[self.cup.ada]
        step = step_of(cup.card(cup.ada, cup.apple, "5"))
        sent = [ada.begin("POST", "/api/judge", step) for _ in range(5)]
        self.assertEqual([finish(connection).outcome for connection in sent], ["200"] * 5)
        cup.send(step, ada).expect_success()
        cup.mark(cup.ada, cup.apple, "6", id=step["changes"][0]["id"])
        closing = step_of(cup.change("judging", cup.id, {"isOpen": False}))
        cup.send(closing).expect_success()
        self.refuse("200", step, cup.ada)
        cup.amend("judge", cup.ada, isSetAside=True)
        self.server.restart()
        self.refuse("200", step, cup.ada)
        self.refuse("200", closing)
        self.assertEqual([logged["id"] for logged in cup.log()].count(step["id"]), 1)

    def test_a_different_step_under_a_used_id_is_not_acknowledged(self) -> None:
        cup = self.cup
        step = step_of(cup.card(cup.ada, cup.apple, "5"))
        cup.send(step, cup.links[cup.ada]).expect_success()
        altered = cup.card(cup.ada, cup.apple, "6", id=step["changes"][0]["id"])
        self.refuse("422 bad-step", step | {"changes": [altered]}, cup.ada)
        self.refuse("422 bad-step", step | {"changes": [cup.card(cup.ben, cup.apple, "5")]}, cup.ben)

    def test_the_log_says_who_did_what(self) -> None:
        cup = self.cup
        marking = step_of(cup.card(cup.ada, cup.apple, "5", 'A "line"\nand \\u0000 😀'))
        cup.send(marking, cup.links[cup.ada]).expect_success()
        undoing = step_of(cup.change("card", marking["changes"][0]["id"], None), note="Undid it", undoes=marking["id"])
        cup.send(undoing).expect_success()
        first, *later = cup.log()
        self.assertEqual(self.server.organiser.get(f"{cup.path}?after={first['number']}")["steps"], later)
        self.assertEqual(cup.export()["last"], later[-1]["number"])
        self.assertEqual(len(later), 2)
        for logged, step, author in zip(later, [marking, undoing], [cup.ada, ""]):
            self.assertGreater(logged.pop("number"), first["number"])
            self.assertGreater(logged.pop("time"), 1.7e12)
            del step["changes"][0]["base"]
            self.assertEqual(logged, step | {"author": author})


def spoilings_of(value: Json) -> Iterator[Json]:
    """The value with one part of it missing, or of another type. A member that may be null is not made so."""
    if isinstance(value, dict):
        for key, part in value.items():
            if len(key) < 32:
                yield {other: value[other] for other in value if other != key}
            yield from (value | {key: spoilt} for spoilt in spoilings_of(part))
            if key not in ("value", "entries"):
                yield value | {key: None}
    elif isinstance(value, list):
        for at, part in enumerate(value):
            yield from ([*value[:at], spoilt, *value[at + 1 :]] for spoilt in spoilings_of(part))
    yield 1 if isinstance(value, (str, bool)) else json.dumps(value)


class Malformed(CupTest):
    def refuse_all(self, steps: list[Json], judge: str = "") -> None:
        cup = self.cup
        before = cup.log(), cup.keys()
        link, path = (cup.links[judge], "/api/judge") if judge else (self.server.organiser, cup.path)
        for step in steps:
            with self.subTest(repr(step)[:1000]):
                self.assertEqual(link.send("POST", path, step).outcome, "422 bad-step")
        self.assertEqual((cup.log(), cup.keys()), before)

    def test_each_member_missing_or_of_another_type(self) -> None:
        cup = self.cup
        marking = step_of(cup.card(cup.ada, cup.apple, "5"))
        self.refuse_all(list(spoilings_of(marking)), cup.ada)
        cup.send(marking, cup.links[cup.ada]).expect_success()
        choice = text_field("Style") | {"type": "choice", "choices": ["Dark"]}
        for change in [
            cup.amendment("setup", cup.id, fields=[cup.taste, choice], rounds=[{"id": new_id(), "name": "First"}]),
            cup.amendment("entry", cup.apple),
            cup.amendment("judge", cup.ada, entries=[cup.apple], conflicts=[cup.berry]),
            cup.amendment("rules", cup.id),
            cup.change("judging", cup.id, {"isOpen": True}),
            cup.change("board", cup.id, {"shows": "frozen", "at": cup.export()["last"]}),
            cup.change("feedback", cup.id, {"isReleased": False}),
            cup.change("link", cup.ben, {}),
        ]:
            self.refuse_all([step_of(change | {"value": value}) for value in spoilings_of(change["value"])])
            cup.take(change)

    def test_bytes_that_are_not_a_step(self) -> None:
        cup = self.cup
        good = json.dumps(step_of(cup.card(cup.ada, cup.apple, "5", "REMARK"))).encode()
        remarks = [b"a\0b", rb"a\u0000b", rb"\\\u0000", rb"\ud83d", rb"\ude00x", rb"\ud83dx", rb"\ud83d\u0041"]
        remarks += [b"\xff", b"\xc3", b"\xc0\xaf", b"\xed\xa0\xbd", b"a\nb", rb"\x41"]
        bodies = [b"", b"null", b"[]", b"{}", good[:-1], good + b"x", good + b"\0", good + good, b"[" * 100_000]
        bodies += [good.replace(b"REMARK", remark) for remark in remarks]
        for member in b'"judge": "%s"' % cup.ben.encode(), rb'"judg\u0065": "%s"' % cup.ben.encode(), b'"more": 1':
            bodies.append(good.replace(b'"opponent"', member + b', "opponent"'))
            bodies.append(good.replace(b'"cells"', member + b', "cells"'))
        bodies.append(good.replace(b'"REMARK"', b'"", "%s": "1000"' % cup.taste["id"].encode()))
        bodies.append(good.replace(b'"note"', b'"changes": [], "note"'))
        self.refuse_all(bodies, cup.ada)
        self.refuse_all(bodies)
        cup.links[cup.ada].send("POST", "/api/judge", good.replace(b"REMARK", rb"\ud83d\ude00")).expect_success()
        self.assertEqual(cup.sheet(), [["Apple", "Ada Okafor", "5", "😀"]])

    def test_steps_that_make_no_sense(self) -> None:
        cup = self.cup
        renaming = cup.amendment("entry", cup.apple, name="Quince")
        changes = [
            renaming | {"kind": "prize"},
            renaming | {"id": "apple"},
            renaming | {"id": cup.ada, "base": ""},
            *(cup.amendment("entry", cup.apple, name=name) for name in ("", "  ")),
            cup.amendment("setup", cup.id, kind="race"),
            cup.amendment("setup", cup.id, fields=[cup.taste, cup.taste | {"label": "Again"}]),
            cup.amendment("setup", cup.id, fields=[cup.taste | {"step": 0}]),
            cup.amendment("setup", cup.id, fields=[cup.taste | {"min": 11}]),
            cup.amendment("setup", cup.id, details=[cup.table | {"label": "team"}]),
            *(
                cup.amendment("setup", cup.id, fields=[cup.taste, number_field(label)])
                for label in ("TASTE", "judge", "Team")
            ),
            cup.change("board", cup.id, {"shows": "frozen", "at": 10**6}),
            cup.change("board", cup.id, {"shows": "reveal", "number": 0}),
            cup.change("link", new_id(), {}),
        ]
        self.refuse_all([step_of(), step_of(renaming, renaming), step_of(renaming, id="1"), *map(step_of, changes)])

    def test_labels_that_differ_only_in_case_in_any_script(self) -> None:
        cup = self.cup
        fields = [number_field("Éclat"), number_field("éclat")]
        self.refuse("422 bad-step", step_of(cup.amendment("setup", cup.id, fields=fields)))

    def test_each_limit_is_reached_and_not_passed(self) -> None:
        cup = self.cup
        card = cup.mark(cup.ada, cup.apple, "5")

        def named(count: int, member: str, **others: Json) -> list[Json]:
            return [{"id": new_id(), member: f"No. {at}"} | others for at in range(count)]

        for more in 1, 0:
            amendments: list[tuple[str, str, Json]] = [
                ("card", card, {"cells": {cup.taste["id"]: "5", cup.remark["id"]: "😀" * (2000 + more)}}),
                ("entry", cup.apple, {"name": "é" * (200 + more)}),
                ("setup", cup.id, {"title": "x" * (200 + more)}),
                ("setup", cup.id, {"rounds": named(200 + more, "name")}),
                ("setup", cup.id, {"details": named(50 + more, "label", isShown=True)}),
                ("setup", cup.id, {"fields": named(50 + more, "label", type="text", isRequired=True)}),
            ]
            for kind, id, members in amendments:
                reply = cup.send(step_of(cup.amendment(kind, id, **members)))
                self.assertEqual(reply.outcome, "422 bad-step" if more else "200", list(members))

    def test_the_most_entries_and_judges(self) -> None:
        event = Event(self.server, new_id())
        event.put("setup", **setup_of("card", [self.cup.taste]))
        for kind, value_of, most in ("entry", entry_of, 2000), ("judge", judge_of, 1000):
            event.take(*(event.change(kind, new_id(), value_of(f"No. {at}")) for at in range(most)))
            step = step_of(event.change(kind, new_id(), value_of("One more")))
            self.assertEqual(event.send(step).outcome, "422 bad-step")
        self.assertEqual(event.export()["awaited"], {"cards": 2_000_000, "entries": 2000})

    def fill_data_file(self, script: str) -> None:
        """Sending that many steps would take minutes."""
        self.server.stop()
        with closing(sqlite3.connect(self.folder / "podium.db")) as data:
            data.executescript(script)
        self.server.start()

    def test_the_most_steps_from_one_link(self) -> None:
        cup = self.cup
        self.fill_data_file(f"""
            WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 19999)
            INSERT INTO step (id, event, author, time, note, undoes)
            SELECT format('%032x', i), '{cup.id}', '{cup.ada}', 0, '', '' FROM n""")
        cup.mark(cup.ada, cup.apple, "5")
        reply = cup.offer(cup.ada, cup.card(cup.ada, cup.berry, "5"))
        self.assertEqual(reply.outcome, "422 bad-step")
        self.assertIn(b"20,000 times", reply.body)
        cup.mark(cup.ben, cup.berry, "5")

    def test_the_most_cards(self) -> None:
        cup = self.cup
        cup.mark(cup.ada, cup.apple, "", isAbstention=True)
        self.fill_data_file("""
            WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 99998)
            INSERT INTO change (event, kind, record, step, first, value)
            SELECT event, kind, format('%032x', i), step, first, value FROM change, n WHERE kind = 'card'""")
        last = cup.mark(cup.ben, cup.berry, "5")
        reply = cup.offer(cup.ben, cup.card(cup.ben, cup.cherry, "5"))
        self.assertEqual(reply.outcome, "422 bad-step")
        self.assertIn(b"100,000 cards", reply.body)
        cup.mark(cup.ben, cup.berry, "6", id=last)

    def test_a_step_that_is_too_large_is_refused_before_it_is_read(self) -> None:
        cup = self.cup
        for link, path, most in (
            (cup.links[cup.ada], "/api/judge", 256 << 10),
            (self.server.organiser, cup.path, 2 << 20),
        ):
            reply = link.send("POST", path, b"", **{"Content-Length": str(most + 1)})
            self.assertEqual(reply.outcome, "413 request-too-large")
            step = json.dumps(step_of(cup.card(cup.ada, cup.apple, "7"))).encode()
            self.assertEqual(link.send("POST", path, step.ljust(most)).outcome, "422 bad-mark")


if __name__ == "__main__":
    unittest.main()
