// Who gets what once the standings are settled.
import type { JSX } from "preact";
import type { ContestKind } from "../engine/protocol";
import { newPrizeName } from "../rules/changes";
import { marksOf } from "../rules/criteria";
import type { Prize } from "../rules/prizes";
import { headingOf } from "../rules/reader";
import {
  ColumnSelect,
  CountField,
  FigureField,
  RemoveButton,
  Section,
  Select,
  TextField,
  Tick,
  Written,
} from "./controls";
import { holdsMarks, including, type Form } from "./form";

const MOST_AMOUNTS = 10;

interface Props {
  form: Form;
  prize: Prize;
  change: (prize: Prize) => void;
}

function Amounts({ prize, change }: Props): JSX.Element {
  const count = Math.max(Math.min(prize.count, MOST_AMOUNTS), prize.amounts.length);
  const typed = Array.from({ length: count }, (_, index) => prize.amounts[index] ?? "");
  const setAmount = (index: number, amount: string) => {
    const all = typed.with(index, amount);
    change({ ...prize, amounts: all.slice(0, all.findLastIndex(Boolean) + 1).map((each) => each || "0") });
  };
  return (
    <fieldset>
      <legend>Money, if any</legend>
      <div class="question-figures">
        {typed.map((amount, index) => (
          <FigureField
            key={index}
            label={`Winner ${index + 1}`}
            mayBeEmpty
            value={amount}
            onChange={(next) => setAmount(index, next)}
          />
        ))}
      </div>
    </fieldset>
  );
}

function Eligible({ form, prize, change }: Props): JSX.Element {
  const columns = [...form.listed, ...form.columns];
  const { only } = prize;
  const samplesOf = (column: string) => columns.find(({ value }) => value === column)?.samples.filter(Boolean) ?? [];
  return (
    <>
      <ColumnSelect
        label="One for each"
        none="No, just one"
        value={prize.per}
        columns={columns}
        onChange={(per) => change({ ...prize, per: per || undefined })}
      />
      <div class="question-pair">
        <ColumnSelect
          label="Only where"
          none="Anyone can win"
          value={only?.column}
          columns={columns}
          onChange={(column) =>
            change({ ...prize, only: column ? { column, value: samplesOf(column)[0] ?? "" } : undefined })
          }
        />
        {only && (
          <TextField
            label="is"
            value={only.value}
            suggestions={samplesOf(only.column)}
            onChange={(value) => change({ ...prize, only: { ...only, value } })}
          />
        )}
      </div>
    </>
  );
}

function Decider({ form, prize, change, kind }: Props & { kind: ContestKind | undefined }): JSX.Element | null {
  const { by } = prize;
  const column = by?.terms[0]?.column;
  if (!by && (form.answers.stack.items.length > 0 || kind === "league")) return null;
  const choose = (next: string) =>
    change({
      ...prize,
      by: next ? marksOf(next, kind === "totals" ? "sum" : "mean", by?.isLowest ?? kind === "race") : undefined,
    });
  return (
    <div class="question-pair">
      <ColumnSelect
        label="Decided by"
        none="The standings"
        value={column}
        columns={including(
          form.columns.filter((choice) => holdsMarks(form, choice)),
          [column],
        )}
        onChange={choose}
      />
      {by && (
        <Select
          label="Won by"
          value={by.isLowest ? "lowest" : "highest"}
          choices={[
            { value: "highest", label: "The highest" },
            { value: "lowest", label: "The lowest" },
          ]}
          onChange={(end) => change({ ...prize, by: { ...by, isLowest: end === "lowest" } })}
        />
      )}
    </div>
  );
}

function summaryOf({ per, only, by }: Prize): string {
  const column = by?.terms[0]?.column;
  const parts = [
    per && `for each ${headingOf(per)}`,
    only && `only ${only.value}`,
    column && `by ${headingOf(column)}`,
  ];
  return `Who can win: ${parts.filter(Boolean).join(", ") || "anyone"}`;
}

export function Prizes({ form, kind }: { form: Form; kind: ContestKind | undefined }): JSX.Element {
  const { items, values } = form.answers.prize;
  const add = () => {
    const [name, count] = items.length === 0 ? ["Overall", 3] : ["Special prize", 1];
    form.change({ prize: [...values, { name: newPrizeName(form.answers, name), count, amounts: [] }] });
  };
  const remove = (index: number) =>
    form.change({ prize: values.toSpliced(index, 1), ...(items.length === 1 && { onePrize: [] }) });
  return (
    <Section title="Prizes">
      {items.length === 0 && <p class="hint">With no prizes, the first three places are honoured.</p>}
      {items.map(({ statement, value: prize }, at) => {
        if (!prize) return <Written key={at} form={form} text={statement.text} line={statement.line} />;
        const index = values.indexOf(prize);
        const props = { form, prize, change: (next: Prize) => form.change({ prize: values.with(index, next) }) };
        return (
          <div key={at} class="question-prize" role="group" aria-label={`Prize ${at + 1}`}>
            <div class="question-step">
              <TextField
                label="Name of the prize"
                value={prize.name}
                tidy={(name) => name.trim() || undefined}
                onChange={(name) => props.change({ ...prize, name })}
              />
              <CountField
                label="Winners"
                value={prize.count}
                onChange={(count) => props.change({ ...prize, count, amounts: prize.amounts.slice(0, count) })}
              />
            </div>
            <Amounts {...props} />
            <details>
              <summary>{summaryOf(prize)}</summary>
              <Eligible {...props} />
              <Decider {...props} kind={kind} />
            </details>
            <RemoveButton what={`the prize ${prize.name}`} onClick={() => remove(index)} />
          </div>
        );
      })}
      <button type="button" class="question-add" onClick={add}>
        Add a prize
      </button>
      {(items.length > 1 || form.answers.onePrize.items.length > 0) && (
        <Tick
          label="One prize each: a winner is passed over for those further down"
          isOn={form.answers.onePrize.items.length > 0}
          onChange={(isOn) => form.change({ onePrize: isOn ? [true] : [] })}
        />
      )}
    </Section>
  );
}
