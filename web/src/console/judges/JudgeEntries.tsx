// One judge's list and conflicts, as a tick for each entry.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Judge } from "../../event/protocol";
import { Rows, Search, Tag, Tick } from "../lists/parts";
import type { EventState } from "../log";
import { foldKey, matcher } from "../names";
import { type EntryProgress, type JudgeProgress, progressOf } from "../progress";

interface Props {
  event: EventState;
  judge: JudgeProgress;
  draft: Judge;
  edit: (parts: Partial<Judge>) => void;
}

function toggled(ids: string[], id: string, isOn: boolean): string[] {
  return isOn ? [...ids, id] : ids.filter((other) => other !== id);
}

export function JudgeEntries({ event, judge, draft, edit }: Props): JSX.Element {
  const { entries } = progressOf(event);
  const [search, setSearch] = useState("");
  // The judge's own come first, and no row moves when it is ticked.
  const [first] = useState([...(draft.entries ?? []), ...draft.conflicts]);
  const active = [...new Set([...first, ...entries.keys()])]
    .flatMap((id) => entries.get(id) ?? [])
    .filter(({ value }) => !value.isWithdrawn);
  const list = draft.entries ?? active.map(({ id }) => id);
  const [listed, conflicts, matches] = [new Set(list), new Set(draft.conflicts), matcher(search)];

  const cells = ({ id, label }: EntryProgress): JSX.Element => (
    <>
      <td>
        <input
          type="checkbox"
          aria-label={`Marks ${label}`}
          checked={listed.has(id) && !conflicts.has(id)}
          disabled={conflicts.has(id)}
          onChange={({ currentTarget }) => edit({ entries: toggled(list, id, currentTarget.checked) })}
        />
      </td>
      <td>
        <input
          type="checkbox"
          aria-label={`Has a conflict with ${label}`}
          checked={conflicts.has(id)}
          onChange={({ currentTarget }) => edit({ conflicts: toggled(draft.conflicts, id, currentTarget.checked) })}
        />
      </td>
      <th scope="row">
        <bdi>{label}</bdi>
      </th>
      <td>
        {judge.abstained.has(id) && <Tag>Abstained</Tag>}
        {judge.marked.has(id) && (
          <Tag isCaution={conflicts.has(id)}>{conflicts.has(id) ? "Will not count" : "Marked"}</Tag>
        )}
      </td>
    </>
  );
  return (
    <>
      <div class="side-by-side">
        <Tick
          isOn={draft.entries === null}
          onChange={(isOn) => edit({ entries: isOn ? null : (judge.value.entries ?? []) })}
        >
          Marks every entry
        </Tick>
        <Search label="Find an entry" value={search} onChange={setSearch} />
      </div>
      <Rows
        class="judge-entries"
        label="The judge’s entries"
        rows={active.filter(({ label }) => search === "" || matches(foldKey(label)))}
        keyOf={({ id }) => id}
        headings={["Marks", "Conflict", event.setup.entryLabel, "Card"].map((heading, at) => (
          <th key={at} scope="col">
            {heading}
          </th>
        ))}
        cells={cells}
      />
    </>
  );
}
