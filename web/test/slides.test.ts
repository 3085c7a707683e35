import assert from "node:assert/strict";
import { test } from "node:test";
import { slidesOf } from "../src/handouts/slides";

function honour(contest, prize, ...winners) {
  return { contest, prize, winners: winners.map(([name, rank]) => ({ name, rank, amount: "" })) };
}

function said(honours) {
  return slidesOf({ contests: [{ name: "Junior" }, { name: "Senior" }], honours }).map(
    ({ contest, prize, winners, hasMore }) =>
      `${contest} ${prize}: ${winners.map((winner) => winner.name).join("")}${hasMore ? "?" : ""}`,
  );
}

test("prizes go from the last to the first, and joint winners come together", () => {
  const honours = [honour(0, "Cup", ["A", "1"], ["B", "=2"], ["C", "=2"]), honour(0, "Merit", ["D", ""], ["E", ""])];
  assert.deepEqual(said(honours), [
    "Junior Merit: ?",
    "Junior Merit: DE",
    "Junior Cup: ?",
    "Junior Cup: BC?",
    "Junior Cup: ABC",
  ]);
});

test("each contest's podium is one prize", () => {
  const honours = [honour(0, "", ["A", "1"]), honour(0, "", ["B", "2"]), honour(1, "", ["C", "1"])];
  assert.deepEqual(said(honours), ["Junior : ?", "Junior : B?", "Junior : AB", "Senior : ?", "Senior : C"]);
});
