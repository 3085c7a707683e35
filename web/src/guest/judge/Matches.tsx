// A scorekeeper's page for matches: a new result, and those that were sent before.
import type { JSX } from "preact";
import { useId, useRef } from "preact/hooks";
import { today } from "../../event/cards";
import { blankCard, linesOf, titleOf } from "./marks";
import { type Editing, useEditing } from "./editing";
import { Editor } from "./Editor";
import { byContest, Tag, useSearch } from "./lists";
import type { Outbox, OwnCard } from "./outbox";
import { go, place } from "./place";

function Sides({ outbox, editing }: { outbox: Outbox; editing: Editing }): JSX.Element {
  const id = useId();
  const { card, change } = editing;
  const side = (label: string, part: "entry" | "opponent"): JSX.Element => (
    <div class="card-field">
      <label for={id + part}>{label}</label>
      <select id={id + part} value={card[part]} onChange={(event) => change({ [part]: event.currentTarget.value })}>
        <option value="">Choose…</option>
        {byContest(outbox.view.entries.filter((entry) => entry.isDue || entry.id === card[part])).map(
          ([contest, entries]) => {
            const options = entries.map((entry) => (
              <option key={entry.id} value={entry.id}>
                {entry.name}
              </option>
            ));
            return contest ? (
              <optgroup key={contest} label={contest}>
                {options}
              </optgroup>
            ) : (
              options
            );
          },
        )}
      </select>
    </div>
  );
  return (
    <div class="sides">
      <div class="card-field">
        <label for={id}>Date</label>
        <input
          id={id}
          type="date"
          value={card.round}
          onInput={(event) => change({ round: event.currentTarget.value })}
        />
      </div>
      {side("Home", "entry")}
      {side("Away", "opponent")}
    </div>
  );
}

function Match({ outbox, own }: { outbox: Outbox; own?: OwnCard }): JSX.Element {
  const editing = useEditing(outbox, own?.id ?? "match", own, blankCard(outbox.view.id, "", today()));
  // A new result becomes a card of its own as it is saved, and opens as that if the server refuses it.
  const onRefused = (match: string): void => go({ match });
  return (
    <Editor
      {...{ outbox, editing, own, onRefused }}
      onDone={() => own && go({})}
      actions={
        own && (
          <button type="button" class="quiet" onClick={() => editing.remove() && go({})}>
            Remove this result
          </button>
        )
      }
    >
      <Sides outbox={outbox} editing={editing} />
    </Editor>
  );
}

function Results({ outbox }: { outbox: Outbox }): JSX.Element {
  const { view } = outbox;
  const latestFirst = outbox.cards.reverse().sort((a, b) => b.value.round.localeCompare(a.value.round));
  const { box, found } = useSearch(latestFirst, ({ value }) => titleOf(view, value));
  if (latestFirst.length === 0) return <></>;
  return (
    <section aria-label="Your results">
      <h2>Your results</h2>
      {box}
      <ul class="items card">
        {found.map((own) => (
          <li key={own.id}>
            <button onClick={() => go({ match: own.id })}>
              <bdi>{titleOf(view, own.value)}</bdi>{" "}
              <Tag view={view} own={own} hasDraft={outbox.draft(own.id) !== undefined} />
              <small dir="auto">{(own.letter?.lines ?? linesOf(view, own.value)).join(" · ")}</small>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Matches({ outbox }: { outbox: Outbox }): JSX.Element {
  const id = place.value.match;
  // A result that is being corrected stays open, even if someone else removes it.
  const last = useRef<OwnCard>(undefined);
  const isKept = id !== undefined && last.current?.id === id && outbox.draft(id) !== undefined;
  const own = (last.current = outbox.cards.find((card) => card.id === id) ?? (isKept ? last.current : undefined));
  if (outbox.view.entries.length < 2) return <p class="nothing">There are no sides to choose from yet.</p>;
  return own ? (
    <>
      <div class="card-top row">
        <button class="quiet" onClick={() => go({})}>
          ‹ Back to the list
        </button>
      </div>
      <h2>Correct a result</h2>
      <Match key={own.id} outbox={outbox} own={own} />
    </>
  ) : (
    <>
      <h2>New result</h2>
      <Match key="new" outbox={outbox} />
      <Results outbox={outbox} />
    </>
  );
}
