// Makes and changes events through the server's routes, as the organiser.
import assert from "node:assert/strict";
import { EventState } from "../src/console/log";
import { firstStep, TEMPLATES } from "../src/console/templates";
import { randomId } from "../src/engine/host";

/** `address` is the link that the server printed. The event need not be there yet. */
export function eventAt(address, id = randomId()) {
  const { origin, hash } = new URL(address);

  async function call(method, path, body, key = hash.replace("#key=", "")) {
    const headers = { Authorization: `Bearer ${key}` };
    const response = await fetch(`${origin}/api/${path}`, { method, headers, body: JSON.stringify(body) });
    const reply = await response.json();
    assert.ok(response.ok, JSON.stringify(reply));
    return reply;
  }

  async function state() {
    const steps = [];
    for (let log = { hasMore: true }; log.hasMore; steps.push(...log.steps))
      log = await call("GET", `events/${id}?after=${steps.at(-1)?.number ?? 0}`);
    return new EventState(id, steps);
  }

  /** Sets these records, each of which is [kind, id, value], in one step. It gives their ids. */
  async function set(records, note = "") {
    const now = await state();
    const changes = records.map((record) => now.change(...record));
    await call("POST", `events/${id}`, { id: randomId(), note, undoes: "", changes });
    return changes.map((change) => change.id);
  }

  const keys = () => call("GET", `events/${id}/links`);
  return {
    ...{ id, call, state, set },
    console: (tab = "overview") => `${origin}/?event=${id}&tab=${tab}${hash}`,
    /** A judge's or an entry's, or else the board's. */
    link: async (holder = id) => `${origin}/go#key=${(await keys())[holder]}`,
    exported: () => call("GET", `events/${id}/export`),
    board: async () => call("GET", "board", undefined, (await keys())[id]),
  };
}

/** `template` is the name of one. */
export async function makeEvent(address, template, title = "Harbour Hack") {
  const event = eventAt(address);
  const { id, call, state, set } = event;
  const add = (kind, values) => set(values.map((value) => [kind, randomId(), value]));
  const byId = (list, values = []) => Object.fromEntries(values.map((value, at) => [list[at].id, `${value}`]));
  const chosen = TEMPLATES.find(({ name }) => name === template);
  await call("POST", `events/${id}`, firstStep(chosen, id, title));
  const { setup } = await state();

  /** Its `cells` are in the order of the fields. */
  const cardOf = (card) => ({
    ...{ judge: "", opponent: "", round: "", isAbstention: false, isRepeat: false },
    ...{ ...card, cells: byId(setup.fields, card.cells) },
  });

  return {
    ...{ ...event, setup, cardOf },
    /** Each is a name, or has a name and perhaps a contest and its details in order. */
    addEntries: (entries) =>
      add(
        "entry",
        entries.map((entry) => ({
          ...{ name: entry.name ?? entry, contest: entry.contest ?? "" },
          ...{ details: byId(setup.details, entry.details), isWithdrawn: false },
        })),
      ),
    addJudges: (names) =>
      add(
        "judge",
        names.map((name) => ({ name, entries: null, conflicts: [], isSetAside: false })),
      ),
    addCards: (cards) => add("card", cards.map(cardOf)),
  };
}
