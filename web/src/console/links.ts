// The addresses that the organiser hands out.
import { signal } from "@preact/signals";
import { GUEST_PATH } from "../event/protocol";
import { keys, listEvents } from "./live";

const isLoopback = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);

/** Where phones can reach the server. It is empty where they cannot. */
export const origins = signal(isLoopback ? [] : [location.origin]);

/** The one that the links have. */
export const origin = signal(location.origin);

export async function findOrigins(): Promise<void> {
  origins.value = [...new Set([...origins.peek(), ...(await listEvents()).origins])];
  origin.value = origins.peek()[0] ?? location.origin;
}

/** For a judge or an entry, or by the event's id for the board. */
export function linkOf(id: string): string {
  return `${origin.value}/${GUEST_PATH}#key=${keys.value[id] ?? ""}`;
}
