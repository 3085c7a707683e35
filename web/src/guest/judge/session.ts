// The one judge whom this tab serves: it keeps the view fresh, and the outbox moving.
import { signal } from "@preact/signals";
import { keyInAddress, sendJson } from "../../engine/http";
import type { JudgeView } from "../../event/protocol";
import { type Contact, contactAfter, pause, poll, waitAfter } from "../contact";
import { type Letter, Outbox, PREFIX, type Server } from "./outbox";
import { Store } from "./store";

const POLL_MILLISECONDS = 10_000;

export const store = new Store(() => localStorage);
export const contact = signal<Contact>("good");

/** Undefined until there is a view. */
export const session = signal<Outbox>();
export const lastSaved = signal<Letter>();

let failures = 0;
let isRetryDue = false;

function linkName(key: string): string {
  return `${PREFIX}.link.${key.slice(0, 8)}`;
}

/** The last view that this link had in this browser. */
export function judgeOfLink(key: string): JudgeView | undefined {
  return store.get(`${PREFIX}.${store.get<string>(linkName(key))}.view`);
}

function setContact(now: Contact): void {
  if (contact.peek() !== "ended") contact.value = now;
}

/** It settles when nothing waits, or a try has failed. It then goes on trying, even in a hidden tab. */
export async function deliver(): Promise<void> {
  const outbox = session.peek();
  if (contact.peek() === "ended" || !outbox?.letters.some(({ refusal }) => !refusal)) return;
  try {
    await outbox.flush();
    failures = 0;
    setContact("good");
  } catch (error) {
    setContact(contactAfter(error));
    if (isRetryDue) return;
    isRetryDue = true;
    void pause(waitAfter(++failures)).then(() => ((isRetryDue = false), deliver()));
  }
}

export function startSession(key: string): void {
  const server: Server = {
    read: () => sendJson(key, "GET", "judge"),
    write: (step) => sendJson(key, "POST", "judge", step),
  };
  const open = (view: JudgeView): void => {
    store.set(linkName(key), view.id);
    session.value = new Outbox(store, server, (letter) => (lastSaved.value = letter), view);
  };
  const ask = async (): Promise<boolean> => {
    await (session.peek()?.refresh() ?? server.read().then(open));
    void deliver();
    return true;
  };
  const known = judgeOfLink(key);
  if (known) open(known);
  void deliver();
  void poll(ask, POLL_MILLISECONDS, setContact);
  addEventListener("storage", (event) => store.touch(event.key));
  addEventListener("beforeunload", (event) => {
    // Going to a new link is how stored marks get sent, so it needs no warning.
    const isNewLink = keyInAddress() !== key && !store.isRefused.peek();
    if (session.peek()?.letters.length && !isNewLink) event.preventDefault();
  });
}
