// Following the board by long polls.
import { send } from "../../engine/http";
import type { BoardView } from "../../event/protocol";
import { type Contact, poll } from "../contact";

/** The server answers within about 20 seconds, even where nothing has changed. */
const PATIENCE_MILLISECONDS = 35_000;
const REST_MILLISECONDS = 200;

export function followBoard(key: string, onView: (view: BoardView) => void, onContact: (now: Contact) => void): void {
  let tag: string | undefined;
  const ask = async (): Promise<boolean> => {
    const request = new AbortController();
    const abort = (): void => request.abort();
    const timer = setTimeout(abort, PATIENCE_MILLISECONDS);
    // A browser has six connections to a host, and hidden tabs must not hold them.
    document.addEventListener("visibilitychange", abort, request);
    addEventListener("offline", abort, request);
    try {
      const response = await send(key, "GET", tag ? `board?after=${tag}` : "board", { signal: request.signal });
      if (response.status === 204) return true;
      onView((await response.json()) as BoardView);
      tag = /[\da-f]{32}/.exec(response.headers.get("ETag") ?? "")?.[0];
    } catch (error) {
      if (document.hidden) return true;
      // Without a tag the server answers at once, so the board knows as soon as contact is back.
      tag = undefined;
      throw error;
    } finally {
      clearTimeout(timer);
      abort();
    }
    return true;
  };
  void poll(ask, REST_MILLISECONDS, onContact);
}
