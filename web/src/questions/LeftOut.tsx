// Rows that do not count, such as a test or those of an entry that has withdrawn.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { headingOf } from "../rules/reader";
import { ColumnSelect, RemoveButton, Section, TextField, UnlessByHand } from "./controls";
import type { Form } from "./form";

export function LeftOut({ form }: { form: Form }): JSX.Element {
  const { values } = form.answers.leftOut;
  const [column, setColumn] = useState("");
  const [typed, setTyped] = useState("");
  const value = typed.trim();
  const add = (event: Event) => {
    event.preventDefault();
    if (!column || !value) return;
    form.change({ leftOut: [...values, { column, value }] });
    setTyped("");
  };
  return (
    <Section title="Rows that do not count">
      {values.map((rows, index) => {
        const where = `${headingOf(rows.column)} is “${rows.value}”`;
        return (
          <div key={index} class="question-written">
            <span>Rows are left out where {where}.</span>
            <RemoveButton what={where} onClick={() => form.change({ leftOut: values.toSpliced(index, 1) })} />
          </div>
        );
      })}
      <UnlessByHand form={form} topics={["leftOut"]} label="Rows that count" />
      <form onSubmit={add}>
        <div class="question-pair">
          <ColumnSelect label="Leave out rows where" value={column} columns={form.columns} onChange={setColumn} />
          <TextField
            label="has the value"
            placeholder="Such as test"
            value={typed}
            suggestions={form.columns.find((choice) => choice.value === column)?.samples ?? []}
            onChange={setTyped}
          />
        </div>
        <button class="question-add" aria-disabled={!column || !value}>
          Leave them out
        </button>
      </form>
    </Section>
  );
}
