// For the tests of the questions: runs the built command on sheets of the repository.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";

const PODIUM = resolve(process.env["PODIUM"] ?? "../build-test/podium");

export const SHEETS = ["../tests/data/exports", "../examples"].flatMap((folder) =>
  readdirSync(folder)
    .filter((name) => name.endsWith(".csv"))
    .map((name) => `${folder}/${name}`),
);

export const exported = (name: string): string => `../tests/data/exports/${name}.csv`;

export function run(sheet: string, rules: string, ...options: string[]) {
  const result = spawnSync(PODIUM, ["rank", sheet, ...(rules ? ["-e", rules] : []), ...options], { encoding: "utf8" });
  assert.ifError(result.error);
  return result;
}

/** What the command offers, as a shell would hand it over. */
export function proposalFor(sheet: string): string {
  const words = Array.from(run(sheet, "").stderr.matchAll(/^ {4}-e (.*?)( \\)?$/gm), (found) => found[1] ?? "");
  return words.map((word) => word.replace(/^'|'$/g, "").replaceAll("'\\''", "'") + "\n").join("");
}

/** No heading of these sheets has a comma in it. Where the header is lower down or has two rows, podium lists it. */
export function headingsOf(sheet: string): string[] {
  const listed = /^Its columns are (.*)\.$/m.exec(run(sheet, "").stderr)?.[1];
  assert.ok(listed, readFileSync(sheet, "utf8"));
  return listed.split(", ").map((name) => name.replace(/^`|`$/g, ""));
}

/** Each row's values in these columns. */
export function standings(sheet: string, rules: string, ...labels: string[]): string {
  const { status, stdout, stderr } = run(sheet, rules, "--to", "jsonl");
  assert.equal(status, 0, stderr + rules);
  const rows = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line) as Record<string, unknown>);
  return rows.map((row) => labels.map((label) => row[label] ?? "-").join(" ")).join(", ");
}
