// Categories, from the sheet or from a list of entries.
import type { JSX } from "preact";
import { changeCategoryPrize, changeContest, entryColumn, removeList } from "../rules/changes";
import type { List } from "../rules/forms";
import { foldName } from "../rules/quoting";
import { headingOf } from "../rules/reader";
import { ColumnSelect, Section, Select, Tick, UnlessByHand } from "./controls";
import { choicesOf, listedChoices, listOf, tableOf, type Form, type Table } from "./form";

/** It is matched by the column that is called like the entry's, or that holds the same names, or else by its first. */
function listFor(form: Form, table: Table): List | undefined {
  const [entry] = form.answers.entry.values;
  const ourKey = entryColumn(entry) ?? form.columns[0]?.value;
  const source = entry?.from === "columns" && entry.name ? entry.columns[0] : ourKey;
  const samples = form.columns.find(({ value }) => value === source)?.samples.filter(Boolean) ?? [];
  const theirs = choicesOf(table.columns);
  const theirKey =
    theirs.find(({ label }) => foldName(label) === foldName(headingOf(ourKey ?? ""))) ??
    theirs.find((choice) => choice.samples.some((sample) => samples.includes(sample))) ??
    theirs[0];
  const name = form.answers.list.values[0]?.name ?? "entries";
  return ourKey && theirKey ? { name, file: table.name, isRoster: false, ourKey, theirKey: theirKey.value } : undefined;
}

const CATEGORY = /\b(track|category|division|class|group|theme)\b/i;

/** A list that has been added does nothing until the rules name it. */
export function UnusedList({ form }: { form: Form }): JSX.Element | null {
  const table = form.tables.at(-1);
  const list = table && form.answers.list.items.length === 0 ? listFor(form, table) : undefined;
  if (!list) return null;
  const category = listedChoices(list, form.tables).find(({ value }) => CATEGORY.test(headingOf(value)));
  const shown = [...form.answers.shown.values, ...listOf(category && { column: category.value })];
  return (
    <div class="question-written">
      <span>{list.file} is not used yet. Once it is, its columns are offered under Categories.</span>
      <button type="button" class="primary" onClick={() => form.change({ list: [list], shown })}>
        Use this list
      </button>
    </div>
  );
}

function EntryList({ form }: { form: Form }): JSX.Element {
  const { answers, tables } = form;
  const [list, ...others] = answers.list.values;
  const entry = entryColumn(answers.entry.values[0]);
  const change = (next: List) =>
    form.change({ list: [{ ...next, isRoster: next.isRoster && next.ourKey === entry }, ...others] });
  const choose = (file: string) => {
    const table = tables.find(({ name }) => name === file);
    const next = table && listFor(form, table);
    form.change({ ...(list && removeList(answers, list)), list: [...listOf(next), ...others] });
  };
  const files = [...new Set([...tables.map(({ name }) => name), ...listOf(list?.file)])];
  if (files.length === 0)
    return <p class="hint">If the categories are in another file, add it as a list of entries.</p>;
  return (
    <>
      <Select
        label="Take more about each entry from"
        value={list?.file ?? ""}
        choices={[{ value: "", label: "No other file" }, ...files.map((file) => ({ value: file, label: file }))]}
        onChange={choose}
      />
      {list && (
        <div class="question-pair">
          <ColumnSelect
            label="Match the sheet's"
            value={list.ourKey}
            columns={form.columns}
            onChange={(ourKey) => change({ ...list, ourKey })}
          />
          <ColumnSelect
            label="with the list's"
            value={list.theirKey}
            columns={choicesOf(tableOf(list, tables)?.columns ?? [])}
            onChange={(theirKey) => change({ ...list, theirKey })}
          />
        </div>
      )}
      {list && list.ourKey === entry && (
        <Tick
          label="The list has everyone who takes part, and nobody else may"
          isOn={list.isRoster}
          onChange={(isRoster) => change({ ...list, isRoster })}
        />
      )}
    </>
  );
}

export function Categories({ form }: { form: Form }): JSX.Element {
  const { answers } = form;
  const columns = [...form.listed, ...form.columns];
  const question = { value: "question", label: "Each question", isNumeric: false, samples: [] };
  return (
    <Section title="Categories">
      <UnlessByHand form={form} topics={["list"]} label="Lists of entries">
        <EntryList form={form} />
      </UnlessByHand>
      <UnlessByHand form={form} topics={["contest"]} label="Separate standings for each">
        <ColumnSelect
          label="Separate standings for each"
          none="No, rank all together"
          value={answers.contest.values[0]}
          columns={answers.entry.values[0]?.from === "answers" ? [question, ...columns] : columns}
          onChange={(column) => form.change(changeContest(answers, column || undefined))}
        />
      </UnlessByHand>
      <ColumnSelect
        label="A prize for the best in each"
        none="No such prize"
        value={answers.prize.values.find(({ per }) => per)?.per}
        columns={columns}
        onChange={(column) => form.change(changeCategoryPrize(answers, column || undefined))}
      />
    </Section>
  );
}
