// Where the engine runs: in the server, or as WebAssembly in a worker.
import type { Asks, Diagnostic, Failure } from "./protocol";

export type Ask = keyof Asks;

export interface Watching {
  /** Aborting it ends the work, and the promise is rejected with the signal's reason. */
  signal?: AbortSignal;
  /** Bytes of the current file, and of how many; `total` is 0 where that is not known. */
  onProgress?: (done: number, total: number) => void;
}

/** A request that cannot be met is rejected with a Refusal. */
export interface Host {
  /** Whether sheets stay on this device. */
  isLocal: boolean;
  /** The licences of the libraries in the engine, where the page carries them. */
  notices: string;
  /** The engine may forget a file at any time. A request that needs it then fails with the code missing-file. */
  putFile(id: string, bytes: Blob, watching: Watching): Promise<void>;
  dropFile(id: string): void;
  /** Where the host is reached by a link: the browser stops keeping it. */
  forgetLink?: () => void;
  /** Where the host runs events: the address of their list. */
  eventsAddress?: () => string;
  ask<A extends Ask>(ask: A, request: Asks[A]["request"], watching: Watching): Promise<Asks[A]["reply"]>;
}

export class Refusal extends Error {
  constructor(readonly failure: Failure) {
    super(failure.diagnostics[0]?.message);
  }
}

/** For what goes wrong outside the engine. */
export function refusalOf(code: string, message: string, advice: string): Refusal {
  const diagnostic: Diagnostic = {
    ...{ code, severity: "error", message, advice, details: "", cures: [], facts: {}, lines: [] },
    ...{ file: "", tab: "", line: 0, column: 0, endLine: 0, endColumn: 0 },
  };
  return new Refusal({ diagnostics: [diagnostic], unlisted: 0 });
}

/** 32 hex digits. A page on plain HTTP has no randomUUID. */
export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** A fault of the front end's own is told like any other, so that no screen is left waiting. */
export function failureOf(error: unknown): Failure {
  if (error instanceof Refusal) return error.failure;
  return refusalOf("system-error", `something went wrong: ${String(error)}`, "Your work is kept. Try again.").failure;
}
