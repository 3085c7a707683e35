// Reaching `podium serve` with a link's key.
import { Refusal, refusalOf } from "./host";
import type { Failure } from "./protocol";

const PATIENCE_MILLISECONDS = 15_000;

/** The key in the address, where it stands after the #, so that no request and no Referer has it. */
export function keyInAddress(): string | undefined {
  return /^#key=([\w-]+)/.exec(location.hash)?.[1];
}

/** Something between here and the server may have answered in its place. */
export function refusalIn(body: string): Refusal {
  try {
    const failure = JSON.parse(body) as Failure;
    if (failure.diagnostics.length > 0) return new Refusal(failure);
  } catch {
    // It is not podium's answer.
  }
  return refusalOf(
    "server-gone",
    "podium's server does not answer",
    "Your work is kept. Start the server again, and then try again.",
  );
}

/** Whether the same request may succeed later. */
export function mayPassLater(refusal: Refusal): boolean {
  const code = refusal.failure.diagnostics[0]?.code ?? "";
  return ["server-gone", "busy", "too-many-requests", "not-saved", "no-memory"].includes(code);
}

/** `path` follows api/. Anything but a success is rejected with a Refusal, and so is an abort. */
export async function send(key: string, method: string, path: string, options: RequestInit = {}): Promise<Response> {
  const headers = { Authorization: `Bearer ${key}` };
  const response = await fetch(`api/${path}`, { method, headers, ...options }).catch(() => undefined);
  if (!response?.ok) throw refusalIn((await response?.text().catch(() => "")) ?? "");
  return response;
}

/** The same for JSON both ways. A request that hangs, as one does on bad Wi-Fi, is given up. */
export async function sendJson<Reply>(key: string, method: string, path: string, body?: unknown): Promise<Reply> {
  const signal = AbortSignal.timeout(PATIENCE_MILLISECONDS);
  const response = await send(key, method, path, { body: JSON.stringify(body), signal });
  return response.json().catch(() => Promise.reject(refusalIn(""))) as Promise<Reply>;
}
