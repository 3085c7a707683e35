// The event that the console has open. It follows the server's log, and every change goes through `take`.
import { signal } from "@preact/signals";
import { failureOf, randomId, Refusal } from "../engine/host";
import { mayPassLater, sendJson } from "../engine/http";
import type { Failure } from "../engine/protocol";
import { keepKey, key } from "../engine/server-host";
import type { Change, EventList, Export, Keys, Log, LoggedStep, Step } from "../event/protocol";
import { EventState } from "./log";

const POLL_MILLISECONDS = 1000;
const TRIES = 3;

/** Undefined until it has loaded. */
export const event = signal<EventState>();
export const keys = signal<Keys>({});

/** Why the log could not be read, the last time that it was tried. */
export const contactFault = signal<Failure>();

let openId = "";
let reading = Promise.resolve();

export function listEvents(): Promise<EventList> {
  return sendJson<EventList>(key, "GET", "events").then((list) => (keepKey(), list));
}

export function readExport(): Promise<Export> {
  return sendJson<Export>(key, "GET", `events/${openId}/export`);
}

async function readLog(): Promise<void> {
  const before = event.peek();
  const added: LoggedStep[] = [];
  for (let hasMore = true; hasMore;) {
    const known = added.at(-1) ?? before?.steps.at(-1);
    const log = await sendJson<Log>(key, "GET", `events/${openId}?after=${known?.number ?? 0}`);
    // The server has been started on a backup, so what this page knows of the event is no longer so.
    if (log.follows !== (known?.id ?? "")) return location.reload();
    added.push(...log.steps);
    hasMore = log.hasMore;
  }
  if (added.some((step) => step.changes.some(({ kind }) => kind !== "card")))
    keys.value = await sendJson<Keys>(key, "GET", `events/${openId}/links`);
  if (added.length > 0) event.value = new EventState(openId, [...(before?.steps ?? []), ...added]);
  keepKey();
}

/** Readings take turns, so no step is added twice. */
function catchUp(): Promise<void> {
  return (reading = reading.then(readLog).then(
    () => void (contactFault.value = undefined),
    (error: unknown) => void (contactFault.value = failureOf(error)),
  ));
}

/** A page opens one event at most. */
export function openEvent(id: string): void {
  openId = id;
  const poll = (): void => void catchUp().then(() => setTimeout(poll, POLL_MILLISECONDS));
  poll();
}

/** A step whose answer is lost is sent again under its id. It is rejected with a Refusal. */
export async function sendStep(id: string, step: Step): Promise<void> {
  for (let tries = 1; ; tries++) {
    try {
      return await sendJson(key, "POST", `events/${id}`, step);
    } catch (error) {
      if (tries === TRIES || !(error instanceof Refusal && mayPassLater(error))) throw error;
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    }
  }
}

/** When it settles, `event` has the step, or else whatever stood in its way. */
export async function take(note: string, changes: Change[], undoes = ""): Promise<void> {
  await sendStep(openId, { id: randomId(), note, undoes, changes }).finally(catchUp);
}
