// Runs in a worker, and hands each order to the engine.
import startRuntime, { type Runtime } from "podium-runtime";
import packed from "podium-wasm";
import type { Answer, FromWorker, Order, ToWorker } from "./worker-messages";

/** In the order of ReplyKind in app/workbench.h. */
const KINDS = ["json", "file", "failure"] as const;
const PROGRESS_MILLISECONDS = 50;
/** The engine's sizes have 32 bits, and this is past its limit. */
const LARGEST_SIZE = 2 ** 31 - 1;

let engine: Runtime;
let onProgress: number;
let lastProgress = 0;
const held = new Set<string>();

function say(message: FromWorker): void {
  postMessage(message, { transfer: "bytes" in message ? [message.bytes.buffer] : [] });
}

function reportProgress(_context: number, done: bigint, total: bigint): void {
  if (performance.now() - lastProgress < PROGRESS_MILLISECONDS) return;
  lastProgress = performance.now();
  say({ kind: "progress", done: Number(done), total: Number(total) });
}

function reply(kind: 0 | 1 | 2): Answer {
  const start = engine._engine_reply();
  return { kind: KINDS[kind], bytes: engine.HEAPU8.slice(start, start + engine._engine_reply_size()) };
}

function drop(id: string): void {
  if (held.delete(id)) engine._engine_drop(engine.stringToNewUTF8(id));
}

/** Returns why the engine does not have it, if it does not. */
async function put(id: string, file: Blob): Promise<Answer | undefined> {
  const size = Math.min(file.size, LARGEST_SIZE);
  const room = engine._engine_room(size);
  const bytes = room ? await file.arrayBuffer().catch(() => undefined) : new ArrayBuffer(0);
  if (!bytes) return { kind: "unreadable" };
  engine.HEAPU8.set(new Uint8Array(bytes), room);
  const kind = engine._engine_put(engine.stringToNewUTF8(id), room, size);
  if (KINDS[kind] === "failure") return reply(kind);
  held.add(id);
}

async function answer({ request, files }: Order): Promise<Answer> {
  // The page keeps earlier sheets for undoing, but they need take no room here.
  if (files.size > 0) [...held].filter((id) => !files.has(id)).forEach(drop);
  for (const [id, file] of files) {
    const refusal = held.has(id) ? undefined : await put(id, file);
    if (refusal) return refusal;
  }
  return reply(engine._engine_ask(engine.stringToNewUTF8(request), onProgress));
}

async function start(): Promise<void> {
  const unpacked = new Response(packed).body?.pipeThrough(new DecompressionStream("gzip"));
  // Without locateFile, the runtime works out an address, though it fetches nothing.
  engine = await startRuntime({ wasmBinary: await new Response(unpacked).arrayBuffer(), locateFile: () => "" });
  engine._engine_start();
  onProgress = engine.addFunction(reportProgress, "vijj");
  say({ kind: "ready" });
}

let work = Promise.resolve();

function inTurn(step: () => Promise<void> | void): void {
  work = work.then(step).catch((error: unknown) => {
    console.error(error);
    say({ kind: "broken" });
  });
}

inTurn(start);
onmessage = ({ data }: MessageEvent<ToWorker>) =>
  inTurn("drop" in data ? () => drop(data.drop) : async () => say(await answer(data)));
