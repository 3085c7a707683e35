// Which columns count, how much, and how an entry's marks combine.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ContestKind } from "../engine/protocol";
import type { Combine, Marks, Term } from "../rules/criteria";
import { ColumnSelect, CountField, FigureField, Select, Tick } from "./controls";
import { holdsMarks, including, type Choice, type Form } from "./form";

interface Props {
  form: Form;
  kind: ContestKind;
  marks: Marks;
  change: (marks: Marks) => void;
}

function Columns({ form, kind, marks, change }: Props): JSX.Element {
  const [showsAll, setShowsAll] = useState(false);
  const all = including(
    form.columns,
    marks.terms.map(({ column }) => column),
  );
  const termOf = (column: string) => marks.terms.find((term) => term.column === column);
  const likely = all.filter((choice) => termOf(choice.value) || holdsMarks(form, choice));
  const hasWeights = !marks.isPooled || kind === "totals" || marks.terms.some(({ weight }) => weight !== "1");
  const setTerms = (terms: Term[]) => {
    const startsPool = kind === "totals" && marks.terms.length < 2;
    change({ ...marks, terms, isPooled: marks.isPooled || startsPool });
  };
  const toggle = (column: string, isOn: boolean) =>
    setTerms(
      all.flatMap(({ value }) => (value !== column ? (termOf(value) ?? []) : isOn ? { column, weight: "1" } : [])),
    );
  return (
    <fieldset>
      <legend>Which columns count, and how much?</legend>
      {(showsAll ? all : likely).map(({ value, label }) => {
        const term = termOf(value);
        return (
          <div key={value} class="question-term">
            <Tick
              label={label}
              isOn={term !== undefined}
              isFixed={term && marks.terms.length === 1 && kind !== "formula"}
              onChange={(isOn) => toggle(value, isOn)}
            />
            {term && hasWeights && (
              <>
                <span aria-hidden="true">×</span>
                <FigureField
                  label={`Weight of ${label}`}
                  isLabelHidden
                  value={term.weight}
                  onChange={(weight) => setTerms(marks.terms.map((old) => (old === term ? { ...old, weight } : old)))}
                />
              </>
            )}
          </div>
        );
      })}
      {hasWeights && marks.terms.length > 1 && <p class="hint">2 counts a column twice, and -1 takes it away.</p>}
      {likely.length < all.length && (
        <button type="button" class="quiet" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? "Show only columns of numbers" : "Show the other columns"}
        </button>
      )}
    </fieldset>
  );
}

/** A race has one time as a rule, so choosing another takes one step. */
function Time(props: Props): JSX.Element {
  const { form, marks, change } = props;
  const [addsUp, setAddsUp] = useState(marks.terms.length > 1);
  const [term] = marks.terms;
  const isSeveral = marks.terms.length > 1 || term?.weight !== "1";
  return (
    <>
      {addsUp || isSeveral ? (
        <Columns {...props} />
      ) : (
        <ColumnSelect
          label="Which time counts?"
          value={term?.column}
          columns={form.columns.filter((choice) => holdsMarks(form, choice))}
          onChange={(column) => change({ ...marks, terms: [{ column, weight: "1" }] })}
        />
      )}
      <Tick label="Add up several columns" isOn={addsUp || isSeveral} isFixed={isSeveral} onChange={setAddsUp} />
    </>
  );
}

const HINTS: Partial<Record<Combine, string>> = {
  mean: "Fair where some entries have more marks than others.",
  sum: "Fair only where every entry had the same chances.",
  trimmed: "Each entry needs three marks at least.",
  calibrated: "It works where judges have some entries in common.",
};

function combinesFor({ form, kind, marks }: Props): Choice<Combine>[] {
  const labels: Record<Combine, string | false> = {
    single: !marks.isPooled && kind !== "panel" && "Each entry has one row",
    mean: "The average",
    sum: "The total",
    median: "The middle one (median)",
    trimmed: "The average, without the highest and lowest",
    calibrated: form.answers.judge.items.length > 0 && !marks.isPooled && "The average, allowing for harsh judges",
    max: !marks.isLowest && "The best one",
    min: marks.isLowest && "The best one",
    largest: !marks.isLowest && "The total of the best few",
    smallest: marks.isLowest && "The total of the best few",
    countback: false,
  };
  const choices = (Object.keys(labels) as Combine[]).filter((value) => labels[value] || value === marks.combine);
  return choices.map((value) => ({ value, label: labels[value] || `As the rules say (${value})` }));
}

const OPPOSITES: Partial<Record<Combine, Combine>> = {
  max: "min",
  min: "max",
  largest: "smallest",
  smallest: "largest",
};

export function MarksQuestions(props: Props): JSX.Element {
  const { form, kind, marks, change } = props;
  const isStacked = form.answers.stack.items.length > 0;
  const pool = (isPooled: boolean) => {
    const terms = isPooled && kind === "panel" ? marks.terms.map((term) => ({ ...term, weight: "1" })) : marks.terms;
    change({ ...marks, terms, isPooled });
  };
  return (
    <>
      {!isStacked && (kind === "race" ? <Time {...props} /> : <Columns {...props} />)}
      {marks.terms.length > 1 && marks.combine !== "single" && marks.combine !== "calibrated" && (
        <Select
          label="What are these columns?"
          value={marks.isPooled ? "pooled" : "parts"}
          choices={[
            { value: "parts", label: "Parts of one mark, which add up" },
            { value: "pooled", label: kind === "panel" ? "One for each judge" : "One for each round" },
          ]}
          onChange={(value) => pool(value === "pooled")}
        />
      )}
      {marks.terms.length > 0 && (
        <Select
          label={`How do an entry's ${kind === "race" ? "times" : kind === "panel" ? "marks" : "results"} combine?`}
          hint={kind === "panel" ? HINTS[marks.combine] : undefined}
          value={marks.combine}
          choices={combinesFor(props)}
          onChange={(combine) => change({ ...marks, combine, count: marks.count ?? 3 })}
        />
      )}
      {marks.count !== undefined && (
        <CountField label="How many count?" value={marks.count} onChange={(count) => change({ ...marks, count })} />
      )}
      {marks.terms.length > 0 && (
        <Select
          label="Who wins?"
          value={marks.isLowest ? "lowest" : "highest"}
          choices={[
            { value: "highest", label: "The highest" },
            { value: "lowest", label: "The lowest" },
          ]}
          onChange={(end) =>
            change({ ...marks, isLowest: end === "lowest", combine: OPPOSITES[marks.combine] ?? marks.combine })
          }
        />
      )}
    </>
  );
}
