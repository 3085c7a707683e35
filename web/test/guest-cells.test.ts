// Reading what a judge typed.
import assert from "node:assert/strict";
import { test } from "node:test";
import { readCells, tappedValues } from "../src/event/cells";

const field = (min, max, step) => ({ id: "f", label: "F", isRequired: true, type: "number", min, max, step });

test("a number is sent in its plain form", () => {
  const plain = {
    " 7,50": "7.5",
    "07": "7",
    "100": "100",
    "10.0": "10",
    ",3": "0.3",
    "−2": "-2",
    "-0": "0",
    "٧٫٥": "7.5",
    "８": "8",
  };
  for (const [typed, f] of Object.entries(plain))
    assert.deepEqual(readCells([field(-5, 100, 0.1)], { f: typed, gone: "x" }), {
      cells: { f, gone: "x" },
      faults: {},
    });
});

test("what is no mark is a fault", () => {
  for (const f of ["", " ", "-", ".", "1e1", "0x1", "7 5", "7.25", "10.5", "-0.5", "1,2,3"])
    assert.ok(readCells([field(0, 10, 0.5)], { f }).faults.f, f);
  assert.deepEqual(readCells([field(0, 5000, 1)], { f: "1,000" }).faults, { f: "Write this without a comma." });
  assert.equal(readCells([field(0, 10, 0.125)], { f: "1,125" }).cells.f, "1.125");
});

test("a short range has a button for each multiple of its step", () => {
  assert.deepEqual(tappedValues(field(0.1, 0.4, 0.1)), ["0.1", "0.2", "0.3", "0.4"]);
  assert.deepEqual(tappedValues(field(-3, 3, 2)), ["-2", "0", "2"]);
  assert.deepEqual(tappedValues(field(0, 100, 1)), []);
});
