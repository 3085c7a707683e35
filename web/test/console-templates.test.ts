// Each template's rules, on what the server exports, under names and marks that would raise doubts in a typed sheet.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { rulesFor } from "../src/console/setup/renaming";
import { TEMPLATES } from "../src/console/templates";
import { readAnswers } from "../src/rules/answers";
import { podium } from "./browser";
import { makeEvent } from "./event-api";
import { host, served } from "./served";

const NAMES = [
  ...["Total", "Bye", "N/A", "7", "07", "=1+1", "Team 1.", "Team 1", "-", "1.23457E+11", "The Owls", "Owls"],
  ...["Par", "null", "7.0", 'A "b", c', "Max", "Average"],
];
const REMARKS = ['"', "a,b\nc,d,1,2,3\n", "=SUM(A1)", "N/A", "Total", "", "1,250"];

function file(name, text) {
  writeFileSync(join(host.folder, name), text);
  return join(host.folder, name);
}

function rank(...words) {
  const lines = podium("rank", ...words, "--to", "jsonl").split("\n");
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

async function standings(event) {
  const { rules, sheet, roster } = await event.exported();
  file("entries.csv", roster);
  return rank("-r", file("rules.podium", rules), file("marks.csv", sheet));
}

const placed = (rows, label) => rows.filter(({ place }) => place).map((row) => `${row.place} ${row[label]}`);
const inOrder = (names) => names.map((name, at) => `${at + 1} ${name}`);

/** It allows marks such as 1.125, which could be read as thousands. */
function inEighths(event) {
  const fields = event.setup.fields.map((field) => (field.step ? { ...field, step: 0.125 } : field));
  return event.set([["setup", event.id, { ...event.setup, fields }]]);
}

served("a hackathon gives its places and prizes to the right teams", async () => {
  const event = await makeEvent(host.address, "Hackathon");
  await inEighths(event);
  const tracks = { 0: "Climate", 1: "climate", 5: "Health", 6: "Health", 17: "Space" };
  const entries = await event.addEntries(NAMES.map((name, at) => ({ name, details: [tracks[at] ?? "", ""] })));
  const judges = await event.addJudges(["Average", "7", "07", "N/A"]);
  assert.deepEqual(placed(await standings(event), "Team"), []);
  const cards = judges.flatMap((judge) =>
    entries.map((entry, at) => ({ judge, entry, cells: [9.125 - at / 4, 1.125, 2.125, REMARKS[at % 7]] })),
  );
  const prizes = (rows) => rows.filter(({ prize }) => prize).map(({ Team, prize }) => `${Team}: ${prize}`);
  await event.addCards(cards.slice(0, 2));
  const early = await standings(event);
  assert.deepEqual(placed(early, "Team"), inOrder(NAMES.slice(0, 2)));
  assert.deepEqual(prizes(early), ["Total: Overall; Best in track: Climate", "Bye: Overall"]);
  await event.addCards(cards.slice(2));
  const rows = await standings(event);
  assert.deepEqual(placed(rows, "Team"), inOrder(NAMES));
  assert.equal(rows[0].score, 12.375);
  assert.deepEqual(prizes(rows), [
    ...["Total: Overall; Best in track: Climate", "Bye: Overall", "N/A: Overall"],
    ...["=1+1: Best in track: Health", "Average: Best in track: Space"],
  ]);
});

served("a quiz places only the teams that have points", async () => {
  const event = await makeEvent(host.address, "Pub quiz");
  await inEighths(event);
  const entries = await event.addEntries(NAMES);
  assert.deepEqual(placed(await standings(event), "Team"), []);
  const cards = event.setup.rounds.flatMap(({ id }) =>
    entries.map((entry, at) => ({ entry, round: id, cells: [19.125 - at] })),
  );
  await event.addCards(cards.slice(0, 1));
  assert.deepEqual(placed(await standings(event), "Team"), ["1 Total"]);
  await event.addCards(cards.slice(1));
  const rows = await standings(event);
  assert.deepEqual(placed(rows, "Team"), inOrder(NAMES));
  assert.equal(rows[0].total, 114.75);
});

served("a league goes by points, and then head to head", async () => {
  const event = await makeEvent(host.address, "League");
  const entries = await event.addEntries(NAMES);
  const match = (home, away, ...cells) => ({
    entry: entries[home],
    opponent: entries[away],
    round: "2026-04-04",
    cells,
  });
  assert.ok((await standings(event)).every(({ points }) => points === 0));
  await event.addCards([match(0, 1, 1, 0), match(1, 2, 9, 0)]);
  assert.deepEqual(placed(await standings(event), "Team").slice(0, 2), ["1 Total", "2 Bye"]);
  const rest = entries.flatMap((_, home) =>
    entries.flatMap((_, away) => (away > home && (home > 1 || away > home + 1) ? [match(home, away, 2, 1)] : [])),
  );
  await event.addCards(rest);
  assert.deepEqual(placed(await standings(event), "Team"), inOrder(NAMES));
});

served("the chocolate contest has the places that the built-in rules give", async () => {
  const event = await makeEvent(host.address, "Chocolate contest");
  let seed = 7;
  const upTo = (most) => (seed = (seed * 48271) % 2147483647) % (most + 1);
  const judges = await event.addJudges(["Ivo", "Jun"]);
  const weeks = [];
  for (const contest of ["1", "2", "3"]) weeks.push(await event.addEntries(NAMES.map((name) => ({ name, contest }))));
  assert.deepEqual(placed(await standings(event), "Chocolate"), []);
  let blocks = "";
  for (const entries of weeks.slice(0, 2)) {
    const cards = entries.map((entry) => judges.map((judge) => ({ judge, entry, cells: [1, 2, 3].map(upTo) })));
    await event.addCards(cards.flat());
    const lines = cards.flatMap((own, at) => [`c${at}`, ...own.map(({ cells }) => `J ${cells.join(" ")}`)]);
    blocks += [entries.length, ...lines, "*\n"].join("\n");
  }
  const builtIn = rank("-r", "chocolate", file("blocks.txt", blocks));
  const rows = (await standings(event)).filter(({ place }) => place);
  assert.deepEqual(
    rows.map((row) => `${row.Week} ${row.place} ${row.Chocolate}`).sort(),
    builtIn.map((row) => `${row.competition} ${row.place} ${NAMES[row.chocolate.slice(1)]}`).sort(),
  );
});

served("a chocolate loses nothing by a judge's abstention", async () => {
  const event = await makeEvent(host.address, "Chocolate contest");
  const [noir, milk] = await event.addEntries(["Noir", "Milk"].map((name) => ({ name, contest: "1" })));
  const [ivo, jun] = await event.addJudges(["Ivo", "Jun"]);
  await event.addCards([
    { judge: ivo, entry: noir, cells: [1, 2, 3] },
    { judge: jun, entry: noir, isAbstention: true },
    { judge: ivo, entry: milk, cells: [1, 1, 2] },
    { judge: jun, entry: milk, cells: [1, 1, 1] },
  ]);
  assert.deepEqual(placed(await standings(event), "Chocolate"), inOrder(["Noir", "Milk"]));
});

for (const { name, setup, rules } of TEMPLATES) {
  test(`the questions can edit how a ${name} is decided`, () => {
    const labels = setup().fields.map(({ label }) => label);
    const answers = readAnswers(rules, labels);
    for (const topic of ["entry", "method", "tieBreak", "prize"]) assert.deepEqual(answers[topic].handWritten, []);
  });

  served(`a ${name} keeps its places under new labels, and with contests put in or taken out`, async () => {
    const event = await makeEvent(host.address, name);
    const [low, high] = await event.addEntries(["Low", "High"].map((name) => ({ name, contest: "A" })));
    const [judge] = await event.addJudges(["Ivo"]);
    const round = event.setup.rounds[0]?.id ?? "";
    const cells = (first) => event.setup.fields.map((field, at) => (field.min ?? 0) + (at === 0 ? first : 0));
    await event.addCards(
      name === "League"
        ? [{ entry: high, opponent: low, round: "2026-04-04", cells: cells(1) }]
        : [low, high].map((entry, at) => ({ judge, entry, round, cells: cells(at) })),
    );
    const { fields, details, contestLabel } = event.setup;
    const relabel = (list, labels) => list.map((item, at) => ({ ...item, label: labels[at] }));
    for (const changes of [
      { fields: relabel(fields, fields.map(({ label }) => label).reverse()), contestLabel: contestLabel ? "" : "Pool" },
      { entryLabel: "Our side", fields: relabel(fields, ["top", "a `b`", "entries", "by"]), contestLabel: "Age group" },
      { entryLabel: "Club", fields, details: relabel(details, [fields[0].label, "Track"]), contestLabel },
    ]) {
      const now = await event.state();
      const next = { ...now.setup, ...changes };
      const text = rulesFor(now.get("rules").text, now.setup, next);
      await event.set([
        ["setup", event.id, next],
        ["rules", event.id, { text }],
      ]);
      const rows = await standings(event);
      assert.deepEqual(placed(rows, next.entryLabel), ["1 High", "2 Low"], text);
      assert.equal(rows[0][next.contestLabel], next.contestLabel ? "A" : undefined, text);
    }
  });
}
