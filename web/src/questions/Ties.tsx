// What breaks ties, in order, and what becomes of a tie that remains.
import { Fragment, type JSX } from "preact";
import { FigureField, RemoveButton, Section, Select, TextField, UnlessByHand, Written } from "./controls";
import type { Form } from "./form";
import { describe, keyOf, tieBreaksFor } from "./tieBreaks";

function Remaining({ form }: { form: Form }): JSX.Element {
  const [seed] = form.answers.lot.values;
  const label = "If entries are still level";
  return (
    <UnlessByHand form={form} topics={["lot"]} label={label}>
      <Select
        label={label}
        value={seed === undefined ? "share" : "lot"}
        choices={[
          { value: "share", label: "They share the place" },
          { value: "lot", label: "Draw lots" },
        ]}
        onChange={(way) => form.change({ lot: way === "lot" ? [form.answers.title.values[0] ?? "draw"] : [] })}
      />
      {seed !== undefined && (
        <TextField
          label="Word for the draw"
          hint="The same word always gives the same draw. Announce it beforehand, and anyone can check."
          value={seed}
          tidy={(typed) => typed || undefined}
          onChange={(word) => form.change({ lot: [word] })}
        />
      )}
    </UnlessByHand>
  );
}

export function Ties({ form }: { form: Form }): JSX.Element {
  const { items, values } = form.answers.tieBreak;
  const offers = tieBreaksFor(form);
  const unused = offers.find((offer) => !values.some((value) => keyOf(value) === keyOf(offer.tieBreak)));
  const choices = offers.map(({ name, tieBreak }) => ({ value: keyOf(tieBreak), label: name }));
  return (
    <Section title="Ties">
      {items.map(({ statement, value }, at) => {
        if (!value) return <Written key={at} form={form} text={statement.text} line={statement.line} />;
        const key = keyOf(value);
        const index = values.indexOf(value);
        const choose = (chosen: string) => {
          const tieBreak = offers.find((offer) => keyOf(offer.tieBreak) === chosen)?.tieBreak ?? value;
          // Choosing one that stands elsewhere in the order makes the two change places.
          form.change({ tieBreak: values.map((old) => (keyOf(old) === chosen ? value : old)).with(index, tieBreak) });
        };
        return (
          <Fragment key={at}>
            <div class="question-step">
              <Select
                label={at === 0 ? "A tie goes first by" : "and then by"}
                value={key}
                choices={
                  choices.some((choice) => choice.value === key)
                    ? choices
                    : [{ value: key, label: describe(value) }, ...choices]
                }
                onChange={choose}
              />
              <RemoveButton
                what={`tie-break ${at + 1}`}
                onClick={() => form.change({ tieBreak: values.toSpliced(index, 1) })}
              />
            </div>
            {value.type === "nearest" && (
              <FigureField
                label="Nearest to"
                value={value.target}
                onChange={(target) => form.change({ tieBreak: values.with(index, { ...value, target }) })}
              />
            )}
          </Fragment>
        );
      })}
      {offers.length > 0 && (
        <button
          type="button"
          class="question-add"
          aria-disabled={!unused}
          onClick={() => unused && form.change({ tieBreak: [...values, unused.tieBreak] })}
        >
          Add a tie-break
        </button>
      )}
      <Remaining form={form} />
      <UnlessByHand form={form} topics={["ties"]} label="Shared places" />
    </Section>
  );
}
