// The engine in `podium serve`, reached over HTTP.
import { type Ask, type Host, randomId, Refusal, type Watching } from "./host";
import { keyInAddress, refusalIn, send } from "./http";
import type { Asks } from "./protocol";

const KEY_ITEM = "podium-key";
const POLL_MILLISECONDS = 200;

/** A browser may refuse its storage. The key then stays in the address. */
export function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** The organiser's. */
export const key = keyInAddress() ?? withStorage((storage) => storage.getItem(KEY_ITEM)) ?? "";

/** A key that has worked is kept, and taken out of the address bar, which a projector would show to the room. */
export function keepKey(): void {
  if (!keyInAddress()) return;
  withStorage((storage) => {
    storage.setItem(KEY_ITEM, key);
    history.replaceState(null, "", location.pathname + location.search);
  });
}

/** Another of the organiser's pages. A key that could not be kept goes along. */
export function pageAddress(query: string): string {
  return `${location.pathname}${query && "?"}${query}${location.hash}`;
}

export function serverHost(): Host {
  // A new link differs only after the #, so the browser would not load the page again.
  addEventListener("hashchange", () => location.reload());

  // fetch() cannot tell how much it has sent.
  function putFile(id: string, bytes: Blob, { signal, onProgress }: Watching): Promise<void> {
    return new Promise((resolve, reject) => {
      const request = new XMLHttpRequest();
      request.open("PUT", `api/files/${id}`);
      request.setRequestHeader("Authorization", `Bearer ${key}`);
      request.upload.onprogress = (event) => onProgress?.(event.loaded, event.total);
      request.onloadend = () => {
        if (signal?.aborted) reject(signal.reason as Error);
        else if (request.status >= 200 && request.status < 300) resolve();
        else reject(refusalIn(request.responseText));
      };
      signal?.addEventListener("abort", () => request.abort());
      request.send(bytes);
    });
  }

  async function poll(path: string, onProgress: Watching["onProgress"]): Promise<void> {
    const response = await send(key, "GET", path);
    const { done, total } = (await response.json()) as { done: number; total: number };
    onProgress?.(done, total);
  }

  async function ask<A extends Ask>(
    what: A,
    request: Asks[A]["request"],
    { signal, onProgress }: Watching,
  ): Promise<Asks[A]["reply"]> {
    signal?.throwIfAborted();
    const path = `ask/${randomId()}`;
    const cancel = (): void => void send(key, "DELETE", path).catch(() => undefined);
    const timer =
      onProgress && setInterval(() => void poll(path, onProgress).catch(() => undefined), POLL_MILLISECONDS);
    signal?.addEventListener("abort", cancel);
    try {
      const response = await send(key, "POST", path, { body: JSON.stringify({ ask: what, ...request }), signal });
      keepKey();
      return (
        what === "download" ? new Uint8Array(await response.arrayBuffer()) : await response.json()
      ) as Asks[A]["reply"];
    } catch (error) {
      signal?.throwIfAborted();
      throw error instanceof Refusal ? error : refusalIn("");
    } finally {
      clearInterval(timer);
      signal?.removeEventListener("abort", cancel);
    }
  }

  const dropFile = (id: string): void => void send(key, "DELETE", `files/${id}`).catch(() => undefined);
  const forgetLink = (): void => withStorage((storage) => storage.removeItem(KEY_ITEM));
  return {
    isLocal: false,
    notices: "",
    putFile,
    dropFile,
    forgetLink,
    eventsAddress: () => pageAddress("events"),
    ask,
  };
}
