// Keeping the work in the browser, so that it survives a reload.
//
// This is a stored format. The record `work` has a version, the rules and the files' names, and the record `files` has
// their bytes. Work of a later version is left as it is.
import { effect, signal } from "@preact/signals";
import { createStore, promisifyRequest } from "idb-keyval";
import { fileBytes } from "../engine/engine";
import { randomId } from "../engine/host";
import type { Job } from "../engine/protocol";
import { filesOf, restore, work } from "./work";

const VERSION = 1;

interface Saved {
  version: number;
  job: Job;
  /** New for each save, so that a tab can tell when another has saved. */
  stamp?: string;
}

/** Why the work is not being kept; "" while it is. */
export const storageFault = signal("");

const store = createStore("podium", "workbench");

function idsOf(job: Job): string[] {
  return filesOf(job).map((file) => file.id);
}

/** The stamp of what this tab last loaded or saved. */
let stamp: string | undefined;
let isKept = false;

/** Another tab has changed the saved work, so this one has stopped saving. */
export const isOvertaken = signal(false);

/** It is one transaction, so another tab cannot leave this one's rules beside its own files. */
function save(job: Job, overrules: boolean): Promise<void> {
  const bytes = new Map(idsOf(job).map((id) => [id, fileBytes.get(id)]));
  const isEmpty = bytes.size === 0 && job.rules === "";
  return store("readwrite", (records) => {
    const before = records.get("work") as IDBRequest<Saved | undefined>;
    before.onsuccess = () => {
      isOvertaken.value = !overrules && before.result?.stamp !== stamp;
      if (isOvertaken.value) return;
      const old = stamp;
      records.transaction.addEventListener("abort", () => (stamp = old));
      stamp = isEmpty ? undefined : randomId();
      if (isEmpty) return void records.clear();
      records.put({ version: VERSION, job, stamp } satisfies Saved, "work");
      if (!before.result || idsOf(before.result.job).join() !== idsOf(job).join()) records.put(bytes, "files");
    };
    return promisifyRequest(records.transaction);
  });
}

/** With `overrules`, it replaces what another tab has saved. */
export function saveWork(overrules = false): void {
  if (isKept) save(work.peek(), overrules).then(() => (storageFault.value = ""), noteFault);
}

function load(): Promise<[Saved | undefined, Map<string, Blob> | undefined]> {
  return store("readonly", (records) =>
    Promise.all([
      promisifyRequest(records.get("work") as IDBRequest<Saved | undefined>),
      promisifyRequest(records.get("files") as IDBRequest<Map<string, Blob> | undefined>),
    ]),
  );
}

function noteFault(): void {
  storageFault.value = "This browser will not keep your work. Save the rules file before you close the page.";
}

/** Brings back what was saved, and from then on saves each change. */
export async function keepWork(): Promise<void> {
  try {
    const [saved, bytes] = await load();
    if (saved && saved.version > VERSION) {
      storageFault.value =
        "This browser has work from a later podium. It is left as it is, so what you do here is not kept.";
      return;
    }
    // A blob from the store may go when its record is replaced, and undoing a change needs it again.
    for (const [id, blob] of bytes ?? []) fileBytes.set(id, new Blob([await blob.arrayBuffer()]));
    if (saved) restore(saved.job);
    stamp = saved?.stamp;
  } catch {
    return noteFault();
  }
  isKept = true;
  const first = work.peek();
  let hasChanged = false;
  effect(() => {
    const job = work.value;
    hasChanged ||= job !== first;
    if (hasChanged) saveWork();
  });
}
