// A judge's entries: those to mark, those marked, and the card of one.
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { blankCard, isComplete, linesOf } from "./marks";
import { isLocked, useEditing } from "./editing";
import { Editor } from "./Editor";
import { byContest, detailsOf, type Entry, entryText, Progress, Tag, useSearch } from "./lists";
import type { Outbox, OwnCard } from "./outbox";
import { go, place } from "./place";

interface Work {
  outbox: Outbox;
  /** By the entry's id. */
  cards: Map<string, OwnCard>;
  /** In the order of the list. */
  entries: Entry[];
  left: Set<Entry>;
}

function workOf(outbox: Outbox): Work {
  const { view } = outbox;
  const cards = new Map(outbox.cards.map((card) => [card.value.entry, card]));
  const entries = byContest(view.entries).flatMap(([, own]) => own);
  const isDone = (own?: OwnCard): boolean => !!own && !own.letter?.refusal && isComplete(view, own.value);
  return { outbox, cards, entries, left: new Set(entries.filter(({ id, isDue }) => isDue && !isDone(cards.get(id)))) };
}

/** A judge who has skipped some goes on from here, and comes round to them at the end. */
function nextAfter({ entries, left }: Work, id: string): Entry | undefined {
  const at = entries.findIndex((entry) => entry.id === id);
  return [...entries.slice(at + 1), ...entries.slice(0, Math.max(at, 0))].find((entry) => left.has(entry));
}

function EntryCard({ work, entry }: { work: Work; entry: Entry }): JSX.Element {
  const { outbox, cards, left } = work;
  const { view } = outbox;
  const own = cards.get(entry.id);
  const editing = useEditing(outbox, entry.id, own, blankCard(view.id, entry.id, ""));
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => heading.current?.focus({ preventScroll: true }), []);
  const wasLeft = useRef(left.has(entry)).current;
  const onDone = (): void => go({ entry: wasLeft ? nextAfter(workOf(outbox), entry.id)?.id : undefined });
  const abstain = (): void => {
    const isBlank = Object.values(editing.card.cells).every((cell) => cell === "");
    if ((isBlank || confirm("Abstain, and drop your marks for this entry?")) && editing.save({ isAbstention: true }))
      editing.afterAnswer(onDone);
  };
  return (
    <>
      <div class="card-top row">
        <button class="quiet" onClick={() => go({})}>
          ‹ Back to the list
        </button>
        <Tag view={view} own={own} hasDraft={own !== undefined && editing.isChanged} />
        <span class="hint">{left.size} left</span>
      </div>
      <h2 ref={heading} class="entry-name" tabIndex={-1} dir="auto">
        {entry.name}
      </h2>
      {[entry.contest, ...detailsOf(view, entry)].filter(Boolean).map((line) => (
        <p key={line} class="detail" dir="auto">
          {line}
        </p>
      ))}
      {!view.entries.includes(entry) && <p class="notice">The organiser has taken this off your list.</p>}
      {editing.card.isAbstention && <p class="notice">You abstained. To mark it after all, fill this in and save.</p>}
      <Editor
        {...{ outbox, editing, own, onDone }}
        actions={
          !editing.card.isAbstention && (
            <button type="button" class="quiet" onClick={abstain}>
              Abstain
            </button>
          )
        }
      />
    </>
  );
}

function Entries({ work, title, entries }: { work: Work; title: string; entries: Entry[] }): JSX.Element | null {
  const { outbox, cards } = work;
  const { view } = outbox;
  if (entries.length === 0) return null;
  const item = (entry: Entry): JSX.Element => {
    const own = cards.get(entry.id);
    return (
      <li key={entry.id}>
        <button onClick={() => go({ entry: entry.id })}>
          <bdi>{entry.name}</bdi> <Tag view={view} own={own} hasDraft={outbox.draft(entry.id) !== undefined} />
          <small dir="auto">{(own ? linesOf(view, own.value) : detailsOf(view, entry)).join(" · ")}</small>
        </button>
      </li>
    );
  };
  return (
    <section aria-label={title}>
      <h2>{title}</h2>
      {byContest(entries, view.entries).map(([contest, own]) => (
        <div key={contest}>
          {contest && <h3 dir="auto">{contest}</h3>}
          <ul class="items card">{own.map(item)}</ul>
        </div>
      ))}
    </section>
  );
}

function List({ work }: { work: Work }): JSX.Element {
  const { outbox, entries, left } = work;
  const { box, found } = useSearch(entries, entryText);
  const [next] = left;
  if (entries.length === 0) return <p class="nothing">You have nothing to mark yet. It will appear here.</p>;
  return (
    <>
      <Progress done={entries.length - left.size} total={entries.length} />
      {next && !isLocked(outbox) && (
        <button class="primary next" onClick={() => go({ entry: next.id })}>
          <small>Next:</small> <bdi>{next.name}</bdi>
        </button>
      )}
      {!next && !isLocked(outbox) && <p>Thank you. You can change a mark until judging closes.</p>}
      {box}
      <Entries work={work} title="To mark" entries={found.filter((entry) => left.has(entry))} />
      <Entries work={work} title="Your marks" entries={found.filter((entry) => !left.has(entry))} />
    </>
  );
}

export function Cards({ outbox }: { outbox: Outbox }): JSX.Element {
  const work = workOf(outbox);
  const id = place.value.entry;
  // A card stays open under the judge's thumb, even if the organiser takes its entry away.
  const open = useRef<Entry>(undefined);
  open.current = [...work.entries, open.current].find((entry) => entry?.id === id);
  return open.current ? <EntryCard key={id} work={work} entry={open.current} /> : <List work={work} />;
}
