// Small events for the guests' pages, made through the server's routes.
import { EventState } from "../src/console/log";
import { randomId } from "../src/engine/host";
import { eventAt } from "./event-api";

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export function numberField(label, max, step = 1) {
  return { id: randomId(), label, isRequired: true, type: "number", min: 0, max, step };
}

const KINDS = {
  card: {
    fields: [
      numberField("Idea", 10),
      numberField("Build", 20, 0.5),
      { id: randomId(), label: "Remark", isRequired: false, type: "text" },
    ],
    rules: 'entry Team\nonce per Judge\ncheck Build != 13\nrank by mean(Idea + Build) as "score"\n',
  },
  round: {
    fields: [numberField("Points", 20)],
    rounds: ["Music", "Maps"].map((name) => ({ id: randomId(), name })),
    rules: 'entry Team\nrank by sum(Points) as "total"\n',
  },
  match: {
    fields: [numberField("Home goals", 99), numberField("Away goals", 99)],
    rules: "entry Home\nrank by count()\n",
  },
};

/** Each entry is a name, or has a name and a contest. */
export async function eventOf(host, kind, entries, changed = {}) {
  const event = eventAt(host.address);
  const { id, call, state } = event;
  const { rules, ...form } = { rounds: [], contestLabel: "", ...KINDS[kind], ...changed };
  const table = { id: randomId(), label: "Table", isShown: true };
  const setup = { title: "Harbour <b>Hack</b>", kind, entryLabel: "Team", details: [table], ...form };
  const ids = { Ivo: randomId(), Jun: randomId() };
  const records = [
    ["setup", id, setup],
    ["rules", id, { text: rules }],
    ...Object.entries(ids).map(([name, own]) => [
      "judge",
      own,
      { name, entries: null, conflicts: [], isSetAside: false },
    ]),
    ...entries.map((entry, at) => {
      const { name = entry, contest = "" } = entry;
      const value = { name, contest, details: { [table.id]: `${at + 1}` }, isWithdrawn: false };
      return ["entry", (ids[name] = randomId()), value];
    }),
  ];
  const changes = records.map((own) => new EventState(id, []).change(...own));
  await call("POST", `events/${id}`, { id: randomId(), note: "", undoes: "", changes });

  const set = (...changed) => event.set(changed);
  return {
    ...{ id, ids, setup, state, set },
    /** Sets the record that has the event's id. */
    setOwn: (record, value) => set([record, id, value]),
    /** A record for `set`. */
    card: (judge, entry, marks, rest = {}) => [
      "card",
      randomId(),
      {
        ...{ judge: ids[judge], entry: ids[entry], opponent: "", round: "", isAbstention: false, isRepeat: false },
        ...{ cells: Object.fromEntries(marks.map((mark, at) => [setup.fields[at].id, `${mark}`])), ...rest },
      },
    ],
    /** Without a name, the board's. */
    link: (name) => event.link(ids[name]),
    rows: async () => (await event.exported()).sheet.replaceAll('"', "").trim().split(/\r?\n/).slice(1),
  };
}

export function withGuest(host, link, use, options = PHONE) {
  return host.withPage(async (page) => {
    page.on("dialog", (dialog) => dialog.accept());
    await page.goto(link);
    await use(page);
  }, options);
}

/** A page that is back on the network does not wait for its next turn. */
export function wake(page) {
  return page.evaluate("dispatchEvent(new Event('online'))");
}
