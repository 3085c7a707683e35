// The engine as WebAssembly, in workers of this page.
import { type Ask, type Host, Refusal, refusalOf, type Watching } from "./host";
import type { Asks, Failure } from "./protocol";
import { Lane } from "./worker-lane";
import type { Answer } from "./worker-messages";

function parse(bytes: Uint8Array): unknown {
  return JSON.parse(new TextDecoder().decode(bytes));
}

/** A worker never hands memory back, so one that has run out is ended too. */
function spoils(answer: Answer): boolean {
  if (!("bytes" in answer)) return true;
  return (
    answer.kind === "failure" && (parse(answer.bytes) as Failure).diagnostics.some(({ code }) => /memory/.test(code))
  );
}

function replyIn(answer: Answer): unknown {
  switch (answer.kind) {
    case "json":
      return parse(answer.bytes);
    case "file":
      return answer.bytes;
    case "failure":
      throw new Refusal(parse(answer.bytes) as Failure);
    case "unreadable":
      throw refusalOf("unreadable-file", "a file has changed or moved since it was added", "Add it again.");
    case "broken":
      throw refusalOf(
        "engine-stopped",
        "podium stopped short, most likely because this browser has too little memory for the sheet",
        "Your work is kept. Close some tabs and try again, or use a smaller sheet.",
      );
  }
}

export function workerHost(workerSource: string, notices: string): Host {
  const address = URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));
  const newLane = (): Lane => new Lane(() => new Worker(address), spoils);
  // What can be slow holds up neither the standings nor what the user has just clicked on.
  const [standings, audits, clicks] = [newLane(), newLane(), newLane()];
  const lanes: Partial<Record<Ask, Lane>> = { audit: audits, explain: clicks, download: clicks };
  // A Blob is only a handle, so each worker reads a file when it first needs it.
  const given = new Map<string, Blob>();

  async function ask<A extends Ask>(
    what: A,
    details: Asks[A]["request"],
    watching: Watching,
  ): Promise<Asks[A]["reply"]> {
    const request = JSON.stringify({ ask: what, ...details });
    const files = new Map([...given].filter(([id]) => request.includes(id)));
    return replyIn(await (lanes[what] ?? standings).run({ request, files }, watching)) as Asks[A]["reply"];
  }

  function putFile(id: string, bytes: Blob): Promise<void> {
    given.set(id, bytes);
    return Promise.resolve();
  }

  function dropFile(id: string): void {
    given.delete(id);
    for (const lane of [standings, audits, clicks]) lane.drop(id);
  }

  return { isLocal: true, notices, putFile, dropFile, ask };
}
