// Staying in touch with the server over a network that comes and goes.
import { failureOf } from "../engine/host";

const FIRST_WAIT_MILLISECONDS = 1000;
const LONGEST_WAIT_MILLISECONDS = 15_000;

/** "lost" may mend by itself. "ended" never does: the link was revoked, or its event has gone. */
export type Contact = "good" | "lost" | "ended";

export function contactAfter(error: unknown): Contact {
  return ["bad-link", "not-found"].includes(failureOf(error).diagnostics[0]?.code ?? "") ? "ended" : "lost";
}

/** Its length is partly chance, so that a room of phones does not come back at one moment. */
export function waitAfter(failures: number): number {
  return Math.min(FIRST_WAIT_MILLISECONDS * 2 ** (failures - 1), LONGEST_WAIT_MILLISECONDS) * (0.5 + Math.random() / 2);
}

/** It ends early when the network comes back, or the tab is shown or hidden. */
export function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => {
    const listening = new AbortController();
    const end = (): void => (clearTimeout(timer), listening.abort(), resolve());
    const timer = setTimeout(end, milliseconds);
    addEventListener("online", end, listening);
    document.addEventListener("visibilitychange", end, listening);
  });
}

/** Asks again and again while the tab is in view, until `ask` gives false or the link has ended. */
export async function poll(
  ask: () => Promise<boolean>,
  milliseconds: number,
  onContact: (contact: Contact) => void,
): Promise<void> {
  for (let failures = 0; ;) {
    while (document.hidden) await pause(LONGEST_WAIT_MILLISECONDS);
    try {
      const goesOn = await ask();
      failures = 0;
      onContact("good");
      if (!goesOn) return;
    } catch (error) {
      failures++;
      onContact(contactAfter(error));
      if (contactAfter(error) === "ended") return;
    }
    await pause(failures > 0 ? waitAfter(failures) : milliseconds);
  }
}
