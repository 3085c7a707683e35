// The outbox, against a model of the server that can lose requests and answers.
import assert from "node:assert/strict";
import { test } from "node:test";
import { refusalOf } from "../src/engine/host";
import { blankCard } from "../src/guest/judge/marks";
import { Outbox } from "../src/guest/judge/outbox";
import { Store } from "../src/guest/judge/store";

const refusal = (code) => refusalOf(code, code, "");

function storageOf(items = {}) {
  return Object.defineProperties(items, {
    getItem: { value: (name) => items[name] ?? null },
    setItem: { value: (name, text) => (items[name] = text), writable: true },
    removeItem: { value: (name) => Reflect.deleteProperty(items, name) },
  });
}

/** It refuses the mark 13. `hop` is awaited before and after each request, and may throw. */
function worldOf(items) {
  const storage = storageOf(items);
  const cards = new Map();
  const taken = new Map();
  const view = () => ({
    id: "ivo",
    setup: { kind: "card", fields: [{ id: "f", label: "Idea" }], rounds: [] },
    entries: [],
    cards: [...cards.values()],
  });
  function take(step) {
    if (taken.has(step.id)) return assert.deepEqual(step, taken.get(step.id));
    const [{ id, base, value }] = step.changes;
    if (base !== (cards.get(id)?.base ?? "")) throw refusal("conflict");
    if ([...cards.values()].some((card) => card.id !== id && card.value.entry === value.entry)) throw refusal("twice");
    if (value.cells.f === "13") throw refusal("bad-mark");
    cards.set(id, { id, base: step.id, value });
    taken.set(step.id, step);
  }
  const across = async (act) => {
    await world.hop();
    const reply = act();
    await world.hop();
    return reply;
  };
  const server = { read: () => across(view), write: (step) => across(() => take(step)) };
  const world = {
    ...{ storage, cards, taken, hop: async () => undefined },
    marks: () => Object.fromEntries([...cards.values()].map(({ value }) => [value.entry, value.cells.f])),
    tab(store = new Store(() => storage)) {
      return new Outbox(store, server, () => undefined, store.get("podium.1.ivo.view") ?? view());
    },
  };
  return world;
}

function mark(outbox, entry, f) {
  const { id = entry, base = "" } = outbox.cards.findLast(({ value }) => value.entry === entry) ?? {};
  return outbox.put({ id, base, value: { ...blankCard("ivo", entry, ""), cells: { f } } });
}

const cardOf = (id, entry, f) => ({ id, base: "theirs", value: { ...blankCard("ivo", entry, ""), cells: { f } } });
const codes = (outbox) => outbox.letters.map((letter) => letter.refusal?.code);

test("a letter of version 1 is sent, and other items are left alone", async () => {
  const card = `{"judge":"ivo","entry":"a","opponent":"","round":"","cells":{"f":"7"},"isAbstention":false,"isRepeat":false}`;
  const step = `{"id":"s","note":"","undoes":"","changes":[{"kind":"card","id":"c","base":"","value":${card}}]}`;
  const others = { "podium.2.ivo.letter.t": "{}", "podium.1.jun.letter.u": "{}", "podium.1.ivo.letter.v": "{" };
  const letter = `{"step":${step},"order":1,"card":${card},"title":"Kites","lines":["Idea: 7"]}`;
  const world = worldOf({ ...others, "podium.1.ivo.letter.s": letter });
  await world.tab().flush();
  assert.deepEqual(world.marks(), { a: "7" });
  assert.deepEqual(Object.keys(world.storage), [...Object.keys(others), "podium.1.ivo.view"]);
});

test("a revision takes the place of a refused mark that it waited behind", async () => {
  const world = worldOf();
  const outbox = world.tab();
  for (const f of ["5", "13", "6"]) mark(outbox, "a", f);
  await outbox.flush();
  assert.deepEqual([world.marks(), codes(outbox)], [{ a: "6" }, []]);
});

test("a revision does not slip past the conflict of the mark before it", async () => {
  const world = worldOf();
  const outbox = world.tab();
  for (const f of ["5", "6"]) mark(outbox, "a", f);
  mark(outbox, "b", "1");
  world.cards.set("x", cardOf("x", "a", "9"));
  await outbox.flush();
  assert.deepEqual([world.marks(), codes(outbox)], [{ a: "9", b: "1" }, ["twice"]]);
  const [letter] = outbox.letters;
  outbox.overrule(letter, outbox.rivalOf(letter));
  await outbox.flush();
  assert.deepEqual([world.marks(), codes(outbox)], [{ a: "6", b: "1" }, []]);
});

test("the judge is not asked to choose between equal cards", async () => {
  const world = worldOf();
  const outbox = world.tab();
  mark(outbox, "a", "9");
  world.cards.set("x", cardOf("x", "a", "9"));
  await outbox.flush();
  assert.deepEqual(codes(outbox), []);
});

test("a view that was read before a mark was saved does not hide the mark", async () => {
  const world = worldOf();
  const [outbox, other] = [world.tab(), world.tab()];
  let release;
  const hops = [undefined, new Promise((resolve) => (release = resolve))];
  world.hop = () => hops.shift();
  const reading = other.refresh();
  await new Promise(setImmediate);
  const { step } = mark(outbox, "a", "5");
  await outbox.flush();
  release();
  await reading;
  assert.deepEqual(
    other.cards.map(({ base }) => base),
    [step.id],
  );
});

test("with full storage, a mark is kept in memory and sent", async () => {
  const world = worldOf();
  const store = new Store(() => world.storage);
  const outbox = world.tab(store);
  world.storage.setItem = () => assert.fail("full");
  mark(outbox, "a", "5");
  assert.ok(store.isRefused.value);
  await outbox.flush();
  assert.deepEqual([world.marks(), codes(outbox)], [{ a: "5" }, []]);
});

test("two tabs, reloads and a bad network lose no mark, and invent no conflict", async () => {
  for (let seed = 1; seed <= 100; seed++) {
    let state = seed;
    const random = (count) => (state = (state * 48271) % 2147483647) % count;
    const world = worldOf();
    world.hop = async () => {
      for (let turns = random(4); turns > 0; turns--) await new Promise(setImmediate);
      if (random(5) === 0) throw refusal("server-gone");
    };
    const tabs = [world.tab(), world.tab()];
    const last = {};
    const running = [];
    for (let turn = 0; turn < 60; turn++) {
      const [at, act, entry] = [random(2), random(7), "abc"[random(3)]];
      if (act < 2) mark(tabs[at], entry, (last[entry] = `${11 + random(5)}`));
      else if (act < 6)
        running.push(
          (act < 5 ? tabs[at].flush() : tabs[at].refresh()).catch((error) =>
            assert.equal(error.message, "server-gone"),
          ),
        );
      else tabs[at] = world.tab();
      await new Promise(setImmediate);
    }
    await Promise.all(running);
    world.hop = async () => undefined;
    await tabs[0].flush();
    const refused = Object.keys(last).filter((entry) => last[entry] === "13");
    assert.deepEqual(
      codes(tabs[1]),
      refused.map(() => "bad-mark"),
      `seed ${seed}`,
    );
    const typed = Object.fromEntries(refused.map((entry) => [entry, "13"]));
    assert.deepEqual({ ...world.marks(), ...typed }, last, `seed ${seed}`);
  }
});

test("removing a mark that was refused asks nothing of the server", async () => {
  const world = worldOf();
  const outbox = world.tab();
  mark(outbox, "a", "13");
  outbox.put(outbox.cards[0], true);
  await outbox.flush();
  assert.deepEqual([world.taken.size, outbox.cards], [0, []]);
});
