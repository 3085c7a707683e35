// Assigning entries to judges, on events that are made up from seeds.
import assert from "node:assert/strict";
import { test } from "node:test";
import { seeded } from "../src/console/assigning/assign";
import { needsOf } from "../src/console/assigning/needs";
import { assigningNote, noShowNote, noShows } from "../src/console/assigning/notes";
import { hasAssignments, planAssigning, planNoShow } from "../src/console/assigning/plan";
import { EventState } from "../src/console/log";

const SETUP = {
  title: "T",
  kind: "card",
  entryLabel: "Team",
  contestLabel: "Week",
  fields: [],
  rounds: [],
  details: [],
};
const range = (length) => Array.from({ length }, (_, at) => at);
const entry = (id, contest = "1") => ({
  kind: "entry",
  id,
  value: { name: id, contest, details: {}, isWithdrawn: false },
});
const judge = (id, entries = null, conflicts = []) => ({
  kind: "judge",
  id,
  value: { name: id, entries, conflicts, isSetAside: false },
});
const card = (judge, entry, isAbstention = false) => ({
  ...{ kind: "card", id: `${judge} ${entry}` },
  value: { judge, entry, opponent: "", round: "", cells: {}, isAbstention, isRepeat: false },
});
const altered = (event, kind, id, parts) => ({ kind, id, value: { ...event.get(kind, id), ...parts } });

function after(event, changes, note = "", undoes = "") {
  const number = event.last + 1;
  return new EventState("event", [
    ...event.steps,
    { id: `${number}`, number, author: "", time: 0, note, undoes, changes },
  ]);
}

function eventOf(entries, judges, conflictsOf = () => []) {
  return after(new EventState("event", []), [
    { kind: "setup", id: "event", value: SETUP },
    ...range(entries).map((at) => entry(`e${at}`)),
    ...range(judges).map((at) => judge(`j${at}`, null, conflictsOf())),
  ]);
}

function assigned(event, times, wish = {}) {
  const plan = planAssigning(event, {
    times,
    isTopUp: false,
    absent: noShows(event),
    mayMove: false,
    seed: 1,
    ...wish,
  });
  return [after(event, plan.changes, assigningNote(wish.isTopUp, times, wish.contest)), plan];
}

const listOf = (event, id) => event.get("judge", id).entries;
const listsOf = (event) => event.all("judge").map(({ value }) => value.entries);
const panelOf = (event, id) => event.all("judge").flatMap((own) => (own.value.entries.includes(id) ? own.id : []));
const spread = (lists) => Math.max(...lists.map((list) => list.length)) - Math.min(...lists.map((list) => list.length));

/** How many judges away from the first the furthest is, by shared entries. */
function reach(lists) {
  const seen = new Set(lists[0]);
  let [rest, hops] = [lists.slice(1).filter((list) => list.length > 0), 0];
  for (; rest.length > 0; hops++) {
    const met = rest.filter((list) => list.some((id) => seen.has(id)));
    if (met.length === 0) return Infinity;
    met.flat().forEach((id) => seen.add(id));
    rest = rest.filter((list) => !met.includes(list));
  }
  return hops;
}

function forSeeds(count, check) {
  for (const seed of range(count)) {
    const random = seeded(seed);
    check((least, most) => least + Math.floor(random() * (most - least + 1)), seed);
  }
}

test("each entry is seen k times, loads differ by one at most, and panels join up wherever they can", () =>
  forSeeds(200, (pick, seed) => {
    const [entries, judges] = [pick(1, 40), pick(1, 25)];
    const times = pick(1, Math.min(judges, 5));
    const [event, plan] = assigned(eventOf(entries, judges), times, { seed });
    const lists = listsOf(event);
    for (const at of range(entries)) assert.equal(panelOf(event, `e${at}`).length, times);
    assert.equal(lists.flat().length, entries * times);
    assert.ok(spread(lists) <= 1, `seed ${seed}`);
    const working = lists.filter((list) => list.length > 0);
    const canJoin = entries * times >= entries + working.length - 1;
    assert.deepEqual([reach(working) < Infinity, !plan.isSplit, plan.short], [canJoin, canJoin, []], `seed ${seed}`);
  }));

/** The least sum of squared loads, by trying every panel for every entry. */
function bestCost(allowed, times, loads) {
  if (allowed.length === 0) return loads.reduce((sum, load) => sum + load * load, 0);
  const panels = range(2 ** loads.length)
    .map((bits) => allowed[0].filter((at) => bits & (1 << at)))
    .filter((panel) => panel.length === Math.min(times, allowed[0].length));
  const costs = [...new Map(panels.map((panel) => [`${panel}`, panel])).values()].map((panel) =>
    bestCost(
      allowed.slice(1),
      times,
      loads.map((load, at) => load + panel.includes(at)),
    ),
  );
  return Math.min(...costs);
}

test("with conflicts, none is assigned, loads are as even as any could be, and what is short is named", () =>
  forSeeds(300, (pick, seed) => {
    const [entries, judges, times] = [pick(2, 6), pick(2, 4), pick(1, 3)];
    const ids = range(entries).map((at) => `e${at}`);
    const [event, plan] = assigned(
      eventOf(entries, judges, () => ids.filter(() => pick(0, 2) === 0)),
      times,
      { seed },
    );
    const allowed = ids.map((id) => range(judges).filter((at) => !event.get("judge", `j${at}`).conflicts.includes(id)));
    for (const { value } of event.all("judge")) assert.ok(!value.entries.some((id) => value.conflicts.includes(id)));
    assert.deepEqual(
      ids.map((id) => panelOf(event, id).length),
      allowed.map(({ length }) => Math.min(times, length)),
    );
    assert.deepEqual(
      plan.short,
      ids.filter((_, at) => allowed[at].length < times),
    );
    assert.equal(
      bestCost([], 0, plan.loads),
      bestCost(
        allowed,
        times,
        plan.loads.map(() => 0),
      ),
      `seed ${seed}`,
    );
  }));

test("a hackathon's panels are well mixed, and its judges begin at different tables", () =>
  forSeeds(30, (_, seed) => {
    const lists = listsOf(assigned(eventOf(60, 20), 4, { seed })[0]);
    const shared = lists.flatMap((a, at) => lists.slice(0, at).map((b) => a.filter((id) => b.includes(id)).length));
    assert.ok(Math.max(...shared) <= 4 && reach(lists) <= 2, `seed ${seed}: ${Math.max(...shared)}`);
    assert.equal(new Set(lists.map(([first]) => first)).size, 20);
    assert.equal(new Set(listsOf(assigned(eventOf(9, 8), 8, { seed })[0]).map(([first]) => first)).size, 8);
  }));

test("a seed always gives the same lists, and another gives others", () => {
  const [a, b, c] = [1, 1, 2].map((seed) => listsOf(assigned(eventOf(30, 10), 3, { seed })[0]));
  assert.deepEqual(a, b);
  assert.notDeepEqual(a, c);
});

/** Each judge has marked the first few of their list. */
function underWay(pick, seed) {
  const [event] = assigned(eventOf(pick(20, 40), pick(6, 12)), 3, { seed });
  return after(
    event,
    event.all("judge").flatMap(({ id, value }) => value.entries.slice(0, pick(0, 3)).map((own) => card(id, own))),
  );
}

function assertCardsKept(event) {
  for (const { value } of event.all("card")) assert.ok(listOf(event, value.judge).includes(value.entry));
}

test("starting afresh keeps every card", () =>
  forSeeds(50, (pick, seed) => {
    const [event] = assigned(underWay(pick, seed), 4, { seed: seed + 1 });
    assertCardsKept(event);
    for (const { id } of event.all("entry")) assert.equal(panelOf(event, id).length, 4);
    assert.ok(spread(listsOf(event)) <= 1);
  }));

test("a top-up adds only what a late entry, an abstention, a conflict or a judge set aside calls for", () =>
  forSeeds(50, (pick, seed) => {
    const start = underWay(pick, seed);
    const [first, last] = [listOf(start, "j0")[0], listOf(start, "j0").at(-1)];
    for (const [change, short, added] of [
      [entry("late"), ["late"], 3],
      [card("j0", last, true), [last], 1],
      [altered(start, "judge", "j0", { conflicts: [first] }), [first], 1],
      [altered(start, "judge", "j0", { isSetAside: true }), listOf(start, "j0"), listOf(start, "j0").length],
      [altered(start, "entry", last, { isWithdrawn: true }), [], 0],
    ]) {
      const before = after(start, [change]);
      assert.deepEqual(
        needsOf(before)
          .short.map(({ id }) => id)
          .sort(),
        [...short].sort(),
      );
      const [event, plan] = assigned(before, 3, { isTopUp: true, seed });
      assert.deepEqual([plan.added, plan.dropped, needsOf(event).short], [added, 0, []]);
      for (const { id, value } of before.all("judge").slice(1))
        assert.deepEqual(listOf(event, id).slice(0, value.entries.length), value.entries);
      assert.deepEqual(assigned(event, 3, { isTopUp: true })[1].changes, []);
    }
  }));

test("a late judge takes a fair share of unmarked entries, and nothing else moves", () =>
  forSeeds(100, (pick, seed) => {
    const before = after(underWay(pick, seed), [judge("late", [])]);
    assert.deepEqual(
      needsOf(before).idle.map(({ id }) => id),
      ["late"],
    );
    const [event, plan] = assigned(before, 3, { isTopUp: true, mayMove: true, seed });
    assertCardsKept(event);
    assert.ok(spread(listsOf(event)) <= 1);
    assert.deepEqual(
      [plan.added, plan.dropped],
      [listOf(event, "late").length, listOf(event, "late").length],
      `seed ${seed}`,
    );
  }));

test("a no-show's unmarked entries go to the least loaded, and a top-up gives none back", () =>
  forSeeds(50, (pick, seed) => {
    const before = underWay(pick, seed);
    const marked = listOf(before, "j2").filter((id) => before.get("card", `j2 ${id}`));
    const plan = planNoShow(before, "j2", seed);
    const event = after(before, plan.changes, noShowNote("j2"));
    assert.deepEqual(listOf(event, "j2"), marked);
    assert.deepEqual([plan.added, plan.short], [listOf(before, "j2").length - marked.length, []]);
    assert.ok(Math.max(...plan.loads) - Math.min(...plan.loads) <= 2);
    assertCardsKept(event);
    for (const { id } of event.all("entry")) assert.equal(panelOf(event, id).length, 3);
    assert.deepEqual([needsOf(event).short, needsOf(event).idle], [[], []]);
    assert.deepEqual(
      listOf(assigned(after(event, [entry("late")]), 3, { isTopUp: true, mayMove: true })[0], "j2"),
      marked,
    );
    assert.equal(noShows(after(event, [altered(before, "judge", "j2", {})])).size, 0);
  }));

test("where everyone marks everything, a no-show changes nobody else", () => {
  const before = after(eventOf(3, 3), [card("j1", "e2")]);
  const plan = planNoShow(before, "j1", 0);
  const event = after(before, plan.changes, noShowNote("j1"));
  assert.deepEqual([listsOf(event), plan.short, hasAssignments(event)], [[null, ["e2"], null], ["e0", "e1"], false]);
});

test("one contest is assigned and the others are left, and each is connected by itself", () =>
  forSeeds(30, (pick, seed) => {
    const second = range(pick(8, 15)).map((at) => `w${at}`);
    const [before] = assigned(
      after(
        eventOf(12, 6),
        second.map((id) => entry(id, "2")),
      ),
      2,
      { seed },
    );
    const part = (event, letter) => listsOf(event).map((list) => list.filter((id) => id[0] === letter));
    assert.ok(spread(listsOf(before)) <= 1 && reach(part(before, "e")) + reach(part(before, "w")) < Infinity);
    const [event] = assigned(before, 4, { contest: "2", seed });
    assert.deepEqual(part(event, "e"), part(before, "e"));
    assert.deepEqual([part(event, "w").flat().length, needsOf(event).short], [4 * second.length, []]);
    const undone = after(
      event,
      before.all("judge").map(({ id, value }) => ({ kind: "judge", id, value })),
      "",
      `${event.last}`,
    );
    assert.deepEqual([needsOf(event).timesIn("2"), needsOf(undone).timesIn("2")], [4, 2]);
  }));

test("500 entries and 200 judges take well under a second", () => {
  const random = seeded(1);
  const event = eventOf(500, 200, () => range(10).map(() => `e${Math.floor(random() * 500)}`));
  for (const times of [2, 5, 20]) {
    const start = process.cpuUsage();
    const [result, plan] = assigned(event, times);
    const milliseconds = process.cpuUsage(start).user / 1000;
    assert.ok(milliseconds < 700, `${milliseconds} ms`);
    assert.deepEqual([spread(listsOf(result)), plan.isSplit], [Number(times === 5), false]);
  }
});
