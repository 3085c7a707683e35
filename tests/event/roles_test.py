"""Who may use which route, and what each is told."""

import re
import unittest
from pathlib import Path

from client import Json, Link, finish, judge_of, new_id, step_of
from fixture import RULES, Cup, CupTest

LINKS = {"organiser", "judge", "entrant", "board"}
ORGANISER = {"organiser"}

# Who is let in, and the answer that they get. The organiser tries each last.
ROUTES = {
    "GET /": (LINKS | {"stranger"}, "200"),
    "GET /go": (LINKS | {"stranger"}, "200"),
    "GET /api/link": (LINKS, "200"),
    "GET /api/backup": (ORGANISER, "200"),
    "PUT /api/files/ID": (ORGANISER, "200"),
    "DELETE /api/files/ID": (ORGANISER, "200"),
    "POST /api/ask/CALL": (ORGANISER, "200"),
    "GET /api/ask/CALL": (ORGANISER, "404 not-found"),
    "DELETE /api/ask/CALL": (ORGANISER, "200"),
    "GET /api/events": (ORGANISER, "200"),
    "GET /api/events/ID": (ORGANISER, "200"),
    "POST /api/events/ID": (ORGANISER, "200"),
    "GET /api/events/ID/links": (ORGANISER, "200"),
    "GET /api/events/ID/export": (ORGANISER, "200"),
    "GET /api/judge": ({"judge"}, "200"),
    "POST /api/judge": ({"judge"}, "200"),
    "GET /api/board": ({"board"}, "200"),
    "GET /api/feedback": ({"entrant"}, "200"),
    "POST /api/link": (ORGANISER, "200"),
    "DELETE /api/events/ID": (ORGANISER, "200"),
}


def guests_of(cup: Cup) -> dict[str, Link]:
    return {"judge": cup.link(cup.ada), "entrant": cup.link(cup.apple), "board": cup.link(cup.id)}


class Matrix(CupTest):
    def test_it_has_every_route_of_the_manual(self) -> None:
        manual = (Path(__file__).resolve().parents[2] / "docs" / "server.md").read_text()
        self.assertCountEqual(re.findall(r"^\| `([A-Z]+ /[^`?]*)", manual, re.MULTILINE), ROUTES)

    def make_strangers(self) -> dict[str, Link]:
        cup, server = self.cup, self.server
        strangers = {"no key": Link(server, None), "a wrong key": Link(server, new_id()), "a blank": Link(server, "")}
        strangers["a revoked organiser"] = server.organiser
        server.organiser = Link(server, server.organiser.send("POST", "/api/link").json["key"])
        strangers["most of a key"] = Link(server, str(server.organiser.key)[:-1])
        strangers["a key and more"] = Link(server, f"{server.organiser.key}0")
        strangers |= {f"a revoked {role}": link for role, link in guests_of(cup).items()}
        cup.take(*(cup.change("link", holder, {}) for holder in (cup.ada, cup.apple, cup.id)))
        strangers |= {"a removed judge": cup.links[cup.ben], "a removed entry": cup.links[cup.berry]}
        cup.take(cup.change("judge", cup.ben, None), cup.change("entry", cup.berry, None))
        deleted = Cup(server)
        strangers |= {f"a deleted event's {role}": link for role, link in guests_of(deleted).items()}
        server.organiser.send("DELETE", deleted.path).expect_success()
        return strangers

    def check_matrix(self, is_open: bool, restarts: bool) -> None:
        cup = self.cup
        people = [(who, "stranger", link) for who, link in self.make_strangers().items()]
        people += [(f"another event's {role}", role, link) for role, link in guests_of(Cup(self.server)).items()]
        people += [(role, role, link) for role, link in guests_of(cup).items()]
        cup.put("judging", isOpen=is_open)
        if restarts:
            self.server.restart()
        bodies: dict[str, Json] = {
            "PUT /api/files/ID": b"name,score\n",
            "POST /api/ask/CALL": {"ask": "about"},
            "POST /api/events/ID": step_of(cup.change("judge", new_id(), judge_of("Cy"))),
            "POST /api/judge": step_of(cup.card(cup.ada, cup.apple, "5")),
        }
        for route, (admitted, answer) in ROUTES.items():
            method, path = route.replace("ID", cup.id).replace("CALL", new_id()).split()
            for who, role, link in [*people, ("organiser", "organiser", self.server.organiser)]:
                expected = answer if role in admitted else "401 bad-link" if role == "stranger" else "403 not-allowed"
                if route == "POST /api/judge" and role == "judge" and (who != role or not is_open):
                    expected = "409 judging-closed" if who == role else "409 not-yours"
                with self.subTest(route=route, who=who):
                    reply = link.send(method, path, bodies.get(route))
                    self.assertEqual(reply.outcome, expected)
                    if route == "GET /api/link" and role != "stranger":
                        self.assertEqual(reply.json, {"role": role})
                    if route == "POST /api/link" and role == "organiser":
                        self.server.organiser = Link(self.server, reply.json["key"])

    def test_while_judging_is_open(self) -> None:
        self.check_matrix(is_open=True, restarts=False)

    def test_once_judging_has_closed_and_the_server_has_restarted(self) -> None:
        self.check_matrix(is_open=False, restarts=True)


class Links(CupTest):
    def test_revoking_changes_one_key_and_the_judge_keeps_the_cards(self) -> None:
        cup = self.cup
        card = cup.mark(cup.ada, cup.apple, "5")
        before = cup.keys()
        self.assertCountEqual(before, [cup.id, cup.apple, cup.berry, cup.cherry, cup.ada, cup.ben])
        self.assertEqual(len(set(before.values())), 6)
        step = step_of(cup.change("link", cup.ada, {}))
        cup.send(step).expect_success()
        after = cup.keys()
        self.assertEqual([holder for holder in before if before[holder] != after[holder]], [cup.ada])
        cup.send(step).expect_success()
        cup.amend("judge", cup.ada, name="Ada King")
        self.assertEqual(cup.keys(), after)
        view = cup.link(cup.ada).get("/api/judge")
        self.assertEqual((view["id"], [own["id"] for own in view["cards"]]), (cup.ada, [card]))

    def test_a_revoked_link_stays_so_when_its_judge_is_removed_and_brought_back(self) -> None:
        cup = self.cup
        judge = cup.values["judge", cup.ada]
        cup.take(cup.change("link", cup.ada, {}))
        cup.take(cup.change("judge", cup.ada, None))
        cup.take(cup.change("judge", cup.ada, judge))
        self.assertEqual(cup.links[cup.ada].send("GET", "/api/judge").outcome, "401 bad-link")
        self.assertEqual(cup.link(cup.ada).get("/api/judge")["name"], "Ada Okafor")

    def test_a_waiting_board_gets_no_news_once_it_is_revoked(self) -> None:
        cup = self.cup
        waiting = cup.links[cup.id].begin("GET", f"/api/board?after={cup.board().tag}")
        cup.take(cup.change("link", cup.id, {}), cup.change("board", cup.id, {"shows": "live"}))
        self.assertEqual(finish(waiting).outcome, "401 bad-link")

    def test_a_waiting_board_hears_that_its_event_is_deleted(self) -> None:
        cup = self.cup
        waiting = cup.links[cup.id].begin("GET", f"/api/board?after={cup.board().tag}")
        self.server.organiser.send("DELETE", cup.path).expect_success()
        self.assertEqual(finish(waiting).outcome, "401 bad-link")


class Privacy(CupTest):
    def test_a_judge_cannot_touch_the_card_of_another(self) -> None:
        cup = self.cup
        bens = cup.mark(cup.ben, cup.apple, "5")
        adas = cup.mark(cup.ada, cup.berry, "4")
        changes = {
            "altered": cup.card(cup.ben, cup.apple, "1", id=bens),
            "taken over": cup.card(cup.ada, cup.apple, "1", id=bens),
            "with no base": cup.card(cup.ada, cup.apple, "1", id=bens) | {"base": ""},
            "removed": cup.change("card", bens, None),
            "made in his name": cup.card(cup.ben, cup.cherry, "1"),
            "made twice in his name": cup.card(cup.ben, cup.apple, "1"),
            "given to him": cup.card(cup.ben, cup.berry, "4", id=adas),
            "made in no name": cup.card("", cup.cherry, "1"),
        }
        for what, change in changes.items():
            with self.subTest(what):
                self.refuse("409 not-yours", step_of(change), cup.ada)
        with self.subTest("behind a card of her own"):
            self.refuse("409 not-yours", step_of(cup.card(cup.ada, cup.cherry, "1"), changes["altered"]), cup.ada)
        with self.subTest("once it is removed"):
            cup.take(changes["removed"])
            self.refuse("409 not-yours", step_of(cup.card(cup.ada, cup.apple, "1", id=bens)), cup.ada)

    def test_a_judge_cannot_pass_the_form_by_claiming_to_undo(self) -> None:
        cup = self.cup
        step = step_of(cup.card(cup.ada, cup.apple, "1000"), undoes=cup.log()[0]["id"])
        self.refuse("409 not-yours", step, cup.ada)

    def test_a_judge_can_change_no_other_record(self) -> None:
        cup = self.cup
        for change in [
            cup.amendment("setup", cup.id, title="Mine"),
            cup.amendment("entry", cup.apple, isWithdrawn=True),
            cup.amendment("judge", cup.ada, name="Queen"),
            cup.change("judge", cup.ben, None),
            cup.change("rules", cup.id, {"text": ""}),
            cup.change("judging", cup.id, {"isOpen": False}),
            cup.change("board", cup.id, {"shows": "live"}),
            cup.change("feedback", cup.id, {"isReleased": True}),
            cup.change("link", cup.ben, {}),
        ]:
            with self.subTest(change["kind"]):
                self.refuse("409 not-yours", step_of(change), cup.ada)

    def test_events_are_kept_apart(self) -> None:
        cup, other = self.cup, Cup(self.server)
        theirs = other.mark(other.ada, other.apple, "9")
        before = other.log(), other.export(), other.keys()
        self.refuse("422 bad-mark", step_of(cup.card(cup.ada, other.apple, "5")), cup.ada)
        self.refuse("422 bad-step", step_of(cup.change("link", other.ada, {})))
        self.refuse("422 bad-step", step_of(cup.change("judging", other.id, {"isOpen": False})))
        cup.mark(cup.ada, cup.apple, "1", id=theirs)
        self.server.organiser.send("DELETE", cup.path).expect_success()
        self.assertEqual((other.log(), other.export(), other.keys()), before)
        self.assertEqual([card["id"] for card in other.links[other.ada].get("/api/judge")["cards"]], [theirs])

    def test_a_judge_is_told_of_just_her_own(self) -> None:
        cup = self.cup
        cup.mark(cup.ben, cup.apple, "5")
        card = cup.mark(cup.ada, cup.berry, "4")
        cup.amend("judge", cup.ada, entries=[cup.cherry, cup.apple])
        shown = {"contest": "", "details": {cup.table["id"]: "By the door"}}
        self.assertEqual(
            cup.links[cup.ada].get("/api/judge"),
            {
                "id": cup.ada,
                "name": "Ada Okafor",
                "isOpen": True,
                "isSetAside": False,
                "setup": cup.values["setup", cup.id] | {"details": [cup.table]},
                "entries": [
                    shown | {"id": cup.cherry, "name": "Cherry", "isDue": True},
                    shown | {"id": cup.apple, "name": "Apple", "isDue": True},
                    shown | {"id": cup.berry, "name": "Berry", "isDue": False},
                ],
                "cards": [{"id": card, "base": cup.bases["card", card], "value": cup.values["card", card]}],
                "taken": [],
            },
        )

    def check_discreet(self, body: bytes) -> None:
        cup = self.cup
        keys = [str(link.key) for link in (self.server.organiser, *cup.links.values())]
        for secret in "Lindqvist", cup.ben, "Telephone", "01632", *keys:
            self.assertNotIn(secret.encode(), body)

    def test_no_guest_is_told_a_hidden_detail_or_another_judge(self) -> None:
        cup = self.cup
        cup.mark(cup.ben, cup.apple, "5", "Rather dry")
        cup.mark(cup.ada, cup.apple, "3")
        cup.mark(cup.ada, cup.berry, "4")
        cup.put("rules", text=RULES + 'prize "Cup"\n')
        cup.put("board", shows="live")
        cup.put("judging", isOpen=False)
        cup.put("feedback", isReleased=True)
        feedback = cup.links[cup.apple].fetch("/api/feedback")
        self.assertEqual(len(feedback.json["pages"]), 1)
        board = cup.board_with(Apple="8", Berry="4", Cherry="0")
        self.assertNotIn(b"Rather dry", board.body)
        for reply in cup.links[cup.ada].fetch("/api/judge"), board, feedback:
            self.check_discreet(reply.body)
        self.assertNotIn(b"Okafor", board.body + feedback.body)

    def test_a_check_that_refuses_a_mark_does_not_tell_a_hidden_detail(self) -> None:
        cup = self.cup
        cup.put("rules", text=RULES + 'check teams.Telephone != "" and Taste != 6\n')
        self.assertNotIn(b"01632", cup.offer(cup.ada, cup.card(cup.ada, cup.cherry, "6")).body)


if __name__ == "__main__":
    unittest.main()
