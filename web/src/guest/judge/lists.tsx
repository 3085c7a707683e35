// What the lists of entries and of results have in common.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { JudgeView } from "../../event/protocol";
import { isComplete } from "./marks";
import type { OwnCard } from "./outbox";

const MOST_WITHOUT_SEARCH = 10;

export type Entry = JudgeView["entries"][number];

/** The contest that was added last comes first. */
export function byContest(entries: Entry[], all = entries): [string, Entry[]][] {
  const groups = new Map(all.map(({ contest }) => [contest, [] as Entry[]]));
  for (const entry of entries) groups.get(entry.contest)?.push(entry);
  return [...groups].filter(([, own]) => own.length > 0).reverse();
}

export function detailsOf({ setup }: JudgeView, entry: Entry): string[] {
  return setup.details.flatMap(({ id, label }) => (entry.details[id] ? [`${label}: ${entry.details[id]}`] : []));
}

function folded(text: string): string {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();
}

/** A short list has no box. */
export function useSearch<Item>(items: Item[], textOf: (item: Item) => string): { box: JSX.Element; found: Item[] } {
  const [text, setText] = useState("");
  const found = text ? items.filter((item) => folded(textOf(item)).includes(folded(text))) : items;
  const box = (
    <>
      {(items.length > MOST_WITHOUT_SEARCH || text) && (
        <input
          type="search"
          aria-label="Find"
          placeholder="Find"
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      )}
      {text && found.length === 0 && <p role="status">Nothing here fits that.</p>}
    </>
  );
  return { box, found };
}

export function entryText({ name, contest, details }: Entry): string {
  return [name, contest, ...Object.values(details)].join(" ");
}

/** It says "Saved" only of what the server has acknowledged. */
export function Tag({
  view,
  own,
  hasDraft,
}: {
  view: JudgeView;
  own?: OwnCard;
  hasDraft: boolean;
}): JSX.Element | null {
  if (own?.letter?.refusal) return <span class="tag is-alert">Not accepted</span>;
  if (hasDraft) return <span class="tag is-caution">Not saved</span>;
  if (!own) return null;
  if (own.letter) return <span class="tag is-caution">On this phone only</span>;
  const isDue = view.entries.some(({ id, isDue }) => isDue && id === own.value.entry);
  if (isDue && !isComplete(view, own.value)) return <span class="tag is-caution">Needs a new answer</span>;
  return <span class="tag is-good">Saved</span>;
}

export function Progress({ done, total }: { done: number; total: number }): JSX.Element {
  return (
    <p class="progress">
      <progress value={done} max={total || 1} aria-label="Done so far" />
      {done === total ? `All ${total} done` : `${total - done} of ${total} left`}
    </p>
  );
}
