// What a list would add, with a choice of what each column is for.
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { counted } from "../../ui/words";
import type { EventState } from "../log";
import { progressOf } from "../progress";
import { type Column, countedAs, guessColumns, guessHeadingRow, isNewDetail, type Layout } from "./adding";
import { type Listed, planAdding, ROWS_THAT_MAY_HEAD } from "./adding";
import { Choice, Rows, Tag, TextField, Tick } from "./parts";
import type { List } from "./read";
import { Refused, useSaving } from "./saving";

interface Props {
  kind: Listed;
  event: EventState;
  list: List;
  /** The list has been changed, and not yet read again. */
  isStale: boolean;
  onClose: () => void;
}

function usesFor(kind: Listed, { setup }: EventState): [string, string][] {
  const uses: [string, string][] = [["name", "Name"]];
  if (kind === "entry") {
    if (setup.contestLabel) uses.push(["contest", setup.contestLabel]);
    uses.push(...setup.details.map(({ id, label }): [string, string] => [id, label]));
    uses.push(["shown", "New: judges see it"], ["hidden", "New: private"]);
  }
  return [...uses, ["", "Leave out"]];
}

export function AddPreview({ kind, event, list, isStale, onClose }: Props): JSX.Element {
  const { setup } = event;
  const { contests } = progressOf(event);
  const [chosen, setChosen] = useState<Partial<Layout>>({});
  const [onlyLeftOut, setOnlyLeftOut] = useState(false);
  const saving = useSaving();
  const layout = useMemo(() => {
    const headingRow = chosen.headingRow ?? guessHeadingRow(kind, setup, list);
    const columns = chosen.columns ?? guessColumns(kind, setup, list, headingRow);
    return { headingRow, columns, contest: chosen.contest ?? contests.at(-1) ?? "" };
  }, [chosen, list, setup]);
  const { columns } = layout;
  const { rows, count, fault, note, changes } = useMemo(() => planAdding(kind, event, list, layout), [event, layout]);
  const leftOut = rows.filter(({ objection }) => objection);

  /** Only one column can have each use. */
  const setColumn = (at: number, column: Column): void => {
    const freed = (other: Column): Column =>
      other.use === column.use && !isNewDetail(other) ? { ...other, use: "" } : other;
    setChosen({ ...chosen, columns: columns.map((other, place) => (place === at ? column : freed(other))) });
  };
  const headings = columns.map((column, at) => (
    <th key={at} scope="col">
      <Choice
        label={`Column ${at + 1} is`}
        options={usesFor(kind, event)}
        value={column.use}
        onChange={(use) => setColumn(at, { ...column, use })}
      />
      {isNewDetail(column) && (
        <input
          aria-label={`Heading of column ${at + 1}`}
          value={column.label}
          onInput={({ currentTarget }) => setColumn(at, { ...column, label: currentTarget.value })}
        />
      )}
    </th>
  ));
  const tops = list.rows.slice(0, ROWS_THAT_MAY_HEAD).map((cells) => cells.filter(Boolean).join(", ").slice(0, 40));

  return (
    <>
      <div class="side-by-side">
        <Choice
          isLabelSeen
          label="Heading row"
          options={[
            ["0", "None: the names begin at once"],
            ...tops.map((top, at) => [`${at + 1}`, `Row ${at + 1}: ${top}`] as const),
          ]}
          value={`${layout.headingRow}`}
          onChange={(row) => setChosen({ contest: chosen.contest, headingRow: Number(row) })}
        />
        {kind === "entry" && setup.contestLabel && !columns.some(({ use }) => use === "contest") && (
          <TextField
            label={setup.contestLabel}
            value={layout.contest}
            suggestions={contests}
            onChange={(contest) => setChosen({ ...chosen, contest })}
          />
        )}
      </div>
      <Rows
        label="What will be added"
        rows={onlyLeftOut && leftOut.length > 0 ? leftOut : rows}
        headings={[
          <th key="what" scope="col">
            Will be
          </th>,
          ...headings,
        ]}
        cells={({ cells, objection }) => (
          <>
            <td>{objection ? <Tag isCaution>{objection}</Tag> : "Added"}</td>
            {columns.map(({ use }, at) => (
              <td key={at} class={objection || use === "" ? "remark" : ""}>
                <bdi>{cells[at]}</bdi>
              </td>
            ))}
          </>
        )}
      />
      {fault && (
        <p class="advice" role="status">
          {fault}
        </p>
      )}
      <Refused failure={saving.failure} />
      <div class="row">
        <button
          class="primary"
          disabled={count === 0 || !!fault || isStale || saving.isBusy}
          onClick={() => void saving.save(note, changes).then((isSaved) => isSaved && onClose())}
        >
          {saving.isBusy ? "Adding…" : `Add ${countedAs(kind, setup, count)}`}
        </button>
        {leftOut.length > 0 && (
          <Tick isOn={onlyLeftOut} onChange={setOnlyLeftOut}>
            Show only the {counted(leftOut.length, "row")} that will be left out
          </Tick>
        )}
      </div>
    </>
  );
}
