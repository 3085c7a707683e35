// Names, and the file of feedback links.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { linksFile } from "../src/console/entries/links-file";
import { merged } from "../src/console/lists/merging";
import { foldKey } from "../src/console/names";
import { podium } from "./browser";

test("names are one exactly where podium takes them for one", (context) => {
  const names = [
    ...[
      "Moss",
      "MOSS",
      "Ｍｏｓｓ",
      "Mo\u00ADss",
      "Mo\u200Bss",
      "Moß",
      "MOẞ",
      "Mo ss",
      "Mo \u00A0ss",
      "Mo-ss",
      "Mo–ss",
      "Mo_ss",
    ],
    ...["Jo's", "Jo’s", 'a "b"', "a “b”", "a «b»", "Café", "Cafe\u0301", "Cafe", "ΟΔΟΣ", "οδος", "οδοσ"],
    ...["Işık", "işik", "IŞIK", "İşik", "ﬁn", "fin", "x²", "x2", "ｶ", "カ"],
  ];
  const folder = mkdtempSync(join(tmpdir(), "podium-"));
  context.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "a.json"), JSON.stringify(names.map((name, at) => ({ name, bit: `${2 ** at}` }))));
  writeFileSync(join(folder, "a.podium"), "entry name\nrank by sum(bit)\nallow similar-keys");
  const rows = podium("rank", "--rules", join(folder, "a.podium"), join(folder, "a.json")).trim().split("\n").slice(1);
  const sums = new Map();
  names.forEach((name, at) => sums.set(foldKey(name), (sums.get(foldKey(name)) ?? 0) + 2 ** at));
  assert.deepEqual(
    [...sums.values()].sort((a, b) => b - a),
    rows.map((row) => Number(row.split(",").at(-1))),
  );
});

test("the file of links has no cell that a spreadsheet would run", () => {
  const setup = { entryLabel: "Team", contestLabel: "", details: [{ id: "d", label: "@home" }] };
  const entries = [
    { name: "=1+1", details: { d: ' -2,"x"' }, link: "a" },
    { name: "＋x", details: {}, link: "b" },
  ];
  assert.equal(
    linksFile(setup, entries),
    `\uFEFF"Team","'@home","Feedback link"\r\n"'=1+1","' -2,""x""","a"\r\n"'＋x","","b"\r\n`,
  );
});

test("two people's changes to one record are both kept", () => {
  const base = { name: "A", entries: ["a", "b"], details: { x: "1", y: "1" } };
  const mine = { name: "A", entries: ["b", "c"], details: { x: "2", y: "1" } };
  const theirs = { name: "B", entries: ["a", "d"], details: { x: "1", y: "3", z: "4" } };
  assert.deepEqual(merged(base, mine, theirs), { name: "B", entries: ["d", "c"], details: { x: "2", y: "3", z: "4" } });
});
