// What the page and the engine's worker say to each other.

/** A request as JSON, with the files that it names. The worker is given one at a time. */
export interface Order {
  request: string;
  files: Map<string, Blob>;
}

export type ToWorker = Order | { drop: string };

/** An order has one answer. After "broken", the worker is of no more use. */
export type Answer =
  { kind: "json" | "file" | "failure"; bytes: Uint8Array<ArrayBuffer> } | { kind: "unreadable" } | { kind: "broken" };

export type FromWorker = Answer | { kind: "ready" } | { kind: "progress"; done: number; total: number };
