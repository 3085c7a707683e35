// Where a match's result is, and the points that it gives.
import type { JSX } from "preact";
import { changeMatches, changePoints } from "../rules/changes";
import type { Points } from "../rules/criteria";
import type { Result } from "../rules/matches";
import { ColumnSelect, FigureField, Select, UnlessByHand } from "./controls";
import type { Choice, Form } from "./form";

const FORMS: Choice<Result["form"]>[] = [
  { value: "two", label: "A column for each side's score" },
  { value: "pair", label: "One column, such as 2-1" },
  { value: "share", label: "1, 0.5 or 0 for the first side" },
  { value: "winner", label: "The winner's name" },
  { value: "heading", label: "The heading of the winner's column" },
  { value: "first", label: "The first side is the winner" },
];

function Results({ form }: { form: Form }): JSX.Element | null {
  const [sides] = form.answers.entry.values;
  const [result] = form.answers.scored.values;
  if (sides?.from !== "sides" || !result) return null;
  const others = form.columns.filter(({ value }) => value !== sides.home && value !== sides.away);
  const [first = others[0]?.value ?? sides.home, second = first] = result.columns;
  const change = (next: Result["form"], columns: string[]) =>
    form.change(
      changeMatches(form.answers, sides, { form: next, columns: next === "two" ? columns : columns.slice(0, 1) }),
    );
  return (
    <>
      <Select
        label="How is a result written?"
        value={result.form}
        choices={FORMS}
        onChange={(next) => change(next, [first, second])}
      />
      {result.form !== "first" && (
        <div class="question-pair">
          <ColumnSelect
            label={result.form === "two" ? "First side's score" : "In the column"}
            value={first}
            columns={others}
            onChange={(column) => change(result.form, [column, second])}
          />
          {result.form === "two" && (
            <ColumnSelect
              label="Second side's score"
              value={second}
              columns={others}
              onChange={(column) => change("two", [first, column])}
            />
          )}
        </div>
      )}
    </>
  );
}

export function League({ form, points }: { form: Form; points: Points }): JSX.Element {
  const field = (outcome: "win" | "draw" | "loss") => (
    <FigureField
      label={`A ${outcome}`}
      value={points[outcome]}
      onChange={(value) => form.change(changePoints(form.answers, { ...points, [outcome]: value }))}
    />
  );
  return (
    <>
      <UnlessByHand form={form} topics={["scored", "conceded"]} label="How is a result written?">
        <Results form={form} />
      </UnlessByHand>
      <fieldset>
        <legend>How many points for</legend>
        <div class="question-figures">
          {field("win")}
          {field("draw")}
          {field("loss")}
        </div>
      </fieldset>
    </>
  );
}
