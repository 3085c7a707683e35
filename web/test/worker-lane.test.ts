// When a lane keeps its worker and when it takes another. The workers here only record what is done to them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { GRACE_MILLISECONDS, Lane } from "../src/engine/worker-lane";
import type { FromWorker, Order } from "../src/engine/worker-messages";

const DONE: FromWorker = { kind: "json", bytes: new Uint8Array() };

class RecordingWorker {
  requests: string[] = [];
  isEnded = false;
  onmessage?: (event: { data: FromWorker }) => void;

  postMessage(order: Order): void {
    this.requests.push(order.request);
  }

  terminate(): void {
    this.isEnded = true;
  }
}

function newLane() {
  const workers: RecordingWorker[] = [];
  const lane = new Lane(
    () => workers[workers.push(new RecordingWorker()) - 1] as unknown as Worker,
    (answer) => answer.kind === "broken",
  );
  return {
    run: (request: string, signal?: AbortSignal) => lane.run({ request, files: new Map() }, { signal }),
    hear: (data: FromWorker) => workers.at(-1)?.onmessage?.({ data }),
    history: () => workers.map(({ requests, isEnded }) => [...requests, ...(isEnded ? ["(ended)"] : [])]),
  };
}

test("a cancelled request that has not started is dropped, and one that ends soon keeps its worker", async (t) => {
  t.mock.timers.enable();
  const { run, hear, history } = newLane();
  const stale = new AbortController();
  const [first, second, third] = [run("first", stale.signal), run("second", stale.signal), run("third")];
  hear({ kind: "ready" });
  stale.abort();
  await Promise.all([first, second].map((request) => assert.rejects(request, { name: "AbortError" })));
  hear(DONE);
  t.mock.timers.tick(GRACE_MILLISECONDS);
  hear(DONE);
  assert.equal(await third, DONE);
  assert.deepEqual(history(), [["first", "third"]]);
});

test("a cancelled request that goes on loses its worker", async (t) => {
  t.mock.timers.enable();
  const { run, hear, history } = newLane();
  const stale = new AbortController();
  const [slow, next] = [run("slow", stale.signal), run("next")];
  hear({ kind: "ready" });
  stale.abort();
  await assert.rejects(slow, { name: "AbortError" });
  t.mock.timers.tick(GRACE_MILLISECONDS);
  hear({ kind: "ready" });
  hear(DONE);
  assert.equal(await next, DONE);
  assert.deepEqual(history(), [["slow", "(ended)"], ["next"]]);
});

test("a trap fails only its own request", async () => {
  const { run, hear, history } = newLane();
  const [trapped, next] = [run("trapped"), run("next")];
  for (const message of [{ kind: "ready" }, { kind: "broken" }, { kind: "ready" }, DONE] as const) hear(message);
  assert.deepEqual(await Promise.all([trapped, next]), [{ kind: "broken" }, DONE]);
  assert.deepEqual(history(), [["trapped", "(ended)"], ["next"]]);
});

test("an engine that cannot start is not tried again until the next request", async () => {
  const { run, hear, history } = newLane();
  const requests = [run("first"), run("second")];
  hear({ kind: "broken" });
  await Promise.all(requests.map((request) => assert.rejects(request, /could not start in this browser/)));
  assert.deepEqual(history(), [["(ended)"]]);
});
