// What the console works out from the log: the history, and where a reveal stands.
import assert from "node:assert/strict";
import { test } from "node:test";
import { courseOf, openingOf, placeAmong, untrueIn } from "../src/console/board/slides";
import { canBeUndone, momentsOf } from "../src/console/history/moments";
import { Teller } from "../src/console/history/telling";
import { EventState } from "../src/console/log";
import { TEMPLATES } from "../src/console/templates";

const setup = { title: "Hack", ...TEMPLATES[0].setup() };
const entry = { name: "Moss", contest: "", details: {}, isWithdrawn: false };
const judge = { name: "Ivo", entries: null, conflicts: [], isSetAside: false };

function logOf(records) {
  return records.map(([kind, id, value, author = ""], at) => ({
    ...{ id: `${at}`, number: at + 1, author, note: "", undoes: "", time: 0 },
    changes: [{ kind, id, value }],
  }));
}

test("a history of 20,000 steps is told by the names that things have now", () => {
  const card = (mark) => ({ judge: "j", entry: "e", cells: { [setup.fields[0].id]: `${mark}` } });
  const steps = logOf([
    ["setup", "event", setup],
    ["entry", "e", entry],
    ["judge", "j", judge],
    ...Array.from({ length: 20_000 }, (_, at) => ["card", "c", card(at), "j"]),
    ["entry", "e", { ...entry, name: "Fern", isWithdrawn: true }],
    ["judge", "j", { ...judge, entries: ["e"] }],
    ["link", "j", {}],
    ["board", "event", { shows: "live" }],
  ]);
  const [teller, moments] = [new Teller(steps), momentsOf(steps)];
  const told = moments.map((moment) => teller.tell(moment));
  assert.deepEqual(told[3], { who: "Ivo", what: "Sent a card", lines: ["Ivo on Fern: added (Idea 0)"] });
  assert.deepEqual(
    told.slice(-5, -2).flatMap(({ lines }) => lines),
    ["Ivo on Fern: Idea 19998 → 19999", "Fern: name Moss → Fern, withdrawn no → yes", "Ivo: to mark all → Fern"],
  );
  assert.deepEqual([moments[0], ...moments.slice(-3)].map(canBeUndone), [false, true, false, false]);
});

test("a reveal keeps its place when a correction changes a prize that has been announced", () => {
  const slide = (prize, ...names) => ({
    ...{ contest: "", prize, hasMore: names.length === 0 },
    winners: names.map((name) => ({ name, rank: "", amount: "" })),
  });
  const slidesFor = (...prizes) => prizes.flatMap(([prize, name]) => [slide(prize), slide(prize, name)]);
  const before = slidesFor(["Maps", "Kites"], ["Track", "Moss"], ["Overall", "Tides"]);
  const frozen = { shows: "frozen", at: 1 };
  const showings = before.slice(0, 5).map((own, number) => ({ shows: "reveal", slide: own, number }));
  const course = courseOf(new EventState("event", logOf([frozen, ...showings].map((own) => ["board", "event", own]))));
  assert.deepEqual(course, { before: frozen, shown: showings });
  assert.deepEqual(untrueIn(showings, before), []);

  const now = slidesFor(["Track", "Fern"], ["Overall", "Tides"]);
  assert.equal(placeAmong(now, showings[4]), 2);
  assert.equal(placeAmong(now, showings[3]), -1);
  assert.equal(openingOf(now, before[5]), 2);
  assert.deepEqual(untrueIn(showings, now), [before[1], before[3]]);
});
