// What is ranked, and the name that readers see.
import type { JSX } from "preact";
import { changeEntry, changeMatches, kindOf, turnSheet, turnSheetBack } from "../rules/changes";
import { HEADING_PARTS, type Entry, type HeadingPart } from "../rules/forms";
import type { Sides } from "../rules/matches";
import { headingOf } from "../rules/reader";
import { ColumnSelect, ColumnTicks, Select, Tick, UnlessByHand } from "./controls";
import { holdsMarks, listOf, type ColumnChoice, type Form } from "./form";

const LABEL = "What is ranked?";

function examplesOf(choice: ColumnChoice | undefined): string | undefined {
  const examples = [...new Set(choice?.samples)].filter(Boolean).slice(0, 3);
  return examples.length > 0 ? `Such as ${examples.join(", ")}` : undefined;
}

/** Several columns that make one name, such as a first name and a surname, are offered as one choice. */
function joined(columns: string[]): ColumnChoice[] {
  const label = columns.map(headingOf).join(" and ");
  return columns.length > 1 ? [{ value: columns.join(), label, isNumeric: false, samples: [] }] : [];
}

function InColumns({ form, columns }: { form: Form; columns: string[] }): JSX.Element {
  const [display = []] = form.answers.display.values;
  const chosen = form.columns.find(({ value }) => value === columns.join());
  const asksName = form.answers.display.items.length > 0 || chosen?.isNumeric || form.listed.length > 0;
  return (
    <>
      <ColumnSelect
        label={LABEL}
        hint={examplesOf(chosen)}
        value={columns.join()}
        columns={[...joined(columns), ...form.columns]}
        onChange={(column) => form.change(changeEntry(form.answers, { from: "columns", columns: [column] }))}
      />
      {asksName && (
        <UnlessByHand form={form} topics={["display"]} label="Show each by the name in">
          <ColumnSelect
            label="Show each by the name in"
            none="The same column"
            value={display.join()}
            columns={[...joined(display), ...form.columns, ...form.listed]}
            onChange={(column) => form.change({ display: column ? [[column]] : [] })}
          />
        </UnlessByHand>
      )}
    </>
  );
}

function InSides({ form, sides }: { form: Form; sides: Sides }): JSX.Element {
  const [result] = form.answers.scored.values;
  const change = (next: Sides) =>
    form.change(result ? changeMatches(form.answers, next, result) : { entry: [{ from: "sides", ...next }] });
  return (
    <div class="question-pair">
      <ColumnSelect
        label="Home or first side"
        value={sides.home}
        columns={form.columns}
        onChange={(home) => change({ ...sides, home })}
      />
      <ColumnSelect
        label="Away or second side"
        value={sides.away}
        columns={form.columns}
        onChange={(away) => change({ ...sides, away })}
      />
    </div>
  );
}

/** Each way to take a name from the headings is shown by the names that it gives. */
function partsOf(headings: string[], current: HeadingPart): { value: HeadingPart; label: string }[] {
  const patterns = Object.entries({ ...HEADING_PARTS, whole: "(.*)" }) as [HeadingPart, string][];
  return patterns.flatMap(([value, pattern]) => {
    const names = new Set(headings.map((heading) => new RegExp(pattern).exec(heading)?.[1]));
    if (names.has(undefined) && value !== current) return [];
    return [{ value, label: [...names].filter(Boolean).slice(0, 3).join(", ") + (names.size > 3 ? ", …" : "") }];
  });
}

function InStack({ form, entry }: { form: Form; entry: Entry }): JSX.Element {
  const [stacked = []] = form.answers.stack.values;
  const isHeadings = entry.from === "headings";
  const parts = isHeadings ? partsOf(stacked.map(headingOf), entry.part) : [];
  const legend = isHeadings ? "Which columns stand for the entries?" : "Which columns hold the votes?";
  return (
    <UnlessByHand form={form} topics={["stack"]} label={legend}>
      {isHeadings && (
        <Select
          label={LABEL}
          hint="The names come from the sheet's headings."
          value={entry.part}
          choices={parts}
          onChange={(part) => form.change({ entry: [{ from: "headings", part }] })}
        />
      )}
      {form.answers.position.items.length === 0 && (
        <ColumnTicks
          legend={legend}
          columns={form.columns}
          chosen={stacked}
          needsOne
          onChange={(columns) => form.change({ stack: [columns] })}
        />
      )}
      {!isHeadings && form.answers.position.items.length === 0 && form.answers.split.handWritten.length === 0 && (
        <Select
          label="How many names can one answer hold?"
          value={form.answers.split.values[0] ?? ""}
          choices={[
            { value: "", label: "One" },
            { value: ",", label: "Several, with commas between" },
            { value: ";", label: "Several, with semicolons between" },
          ]}
          onChange={(separator) => form.change({ split: listOf(separator) })}
        />
      )}
    </UnlessByHand>
  );
}

/** For a sheet that has a column for each entry, and a row for each round. */
function Turned({ form, entry }: { form: Form; entry: Entry }): JSX.Element | null {
  const { answers } = form;
  const kind = kindOf(answers);
  const isTurned = entry.from === "headings" && entry.part === "whole";
  const [first, ...rest] = form.columns;
  const columns = rest.filter((choice) => holdsMarks(form, choice) && !/^(total|sum|average)$/i.test(choice.label));
  const mayTurn = entry.from === "columns" && answers.judge.items.length === 0 && answers.stack.items.length === 0;
  if (!first || !kind || columns.length < 2 || !(isTurned ? kind === "totals" : mayTurn && kind !== "race"))
    return null;
  const turn = () =>
    turnSheet(
      answers,
      columns.map(({ value }) => value),
    );
  return (
    <Tick
      label="The entries' names are across the top"
      isOn={isTurned}
      onChange={(isOn) => form.change(isOn ? turn() : turnSheetBack(answers, first.value))}
    />
  );
}

export function Entries({ form }: { form: Form }): JSX.Element {
  const [entry = { from: "columns", columns: [] }] = form.answers.entry.values;
  return (
    <UnlessByHand form={form} topics={["entry"]} label={LABEL}>
      <Turned form={form} entry={entry} />
      {entry.from === "columns" && <InColumns form={form} columns={entry.columns} />}
      {entry.from === "sides" && <InSides form={form} sides={entry} />}
      {(entry.from === "headings" || entry.from === "answers") && <InStack form={form} entry={entry} />}
    </UnlessByHand>
  );
}
