// Asking the engine, which is given each file when it first needs it.
import { signal } from "@preact/signals";
import { type Ask, type Host, Refusal, type Watching } from "./host";
import type { About, Asks } from "./protocol";

interface Upload {
  done: Promise<void>;
  controller: AbortController;
  listeners: Set<Watching["onProgress"]>;
}

/** Each file may have to be given twice, if the engine starts again in between. */
const GIVINGS_OF_A_FILE = 2;

/** The bytes of each file that the work has, or had before a change that can be undone. */
export const fileBytes = new Map<string, Blob>();

/** Undefined until the engine has answered. */
export const about = signal<About>();

let current: Host;
const uploads = new Map<string, Upload>();

export function connect(host: Host): void {
  current = host;
}

export function host(): Host {
  return current;
}

/** An upload outlives the request that began it, since the next request needs the same file. */
async function give(id: string, bytes: Blob, watching: Watching): Promise<void> {
  let upload = uploads.get(id);
  if (!upload) {
    const controller = new AbortController();
    const listeners = new Set<Watching["onProgress"]>();
    const onProgress = (done: number, total: number): void => listeners.forEach((listener) => listener?.(done, total));
    const done = current
      .putFile(id, bytes, { signal: controller.signal, onProgress })
      .finally(() => uploads.delete(id));
    uploads.set(id, (upload = { done, controller, listeners }));
  }
  upload.listeners.add(watching.onProgress);
  await upload.done;
}

export function cancelUploads(): void {
  uploads.forEach((upload) => upload.controller.abort());
}

export async function ask<A extends Ask>(
  what: A,
  request: Asks[A]["request"],
  watching: Watching = {},
): Promise<Asks[A]["reply"]> {
  const givings = new Map<string, number>();
  for (;;) {
    try {
      return await current.ask(what, request, watching);
    } catch (error) {
      const first = error instanceof Refusal ? error.failure.diagnostics[0] : undefined;
      const id = first?.code === "missing-file" ? (first.facts.id ?? "") : "";
      const bytes = fileBytes.get(id);
      givings.set(id, (givings.get(id) ?? 0) + 1);
      if (!bytes || (givings.get(id) ?? 0) > GIVINGS_OF_A_FILE) throw error;
      await give(id, bytes, watching);
    }
  }
}

export async function askAbout(): Promise<About> {
  return (about.value ??= await ask("about", {}));
}

export function forgetFile(id: string): void {
  uploads.get(id)?.controller.abort();
  fileBytes.delete(id);
  current.dropFile(id);
}
