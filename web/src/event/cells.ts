// Reading what was typed into a card, as the server will read it.
import type { Field } from "./protocol";

export type Cells = Record<string, string>;
export type NumberField = Extract<Field, { type: "number" }>;

const MOST_CHARACTERS = 2000;
const MOST_TAPPED = 12;

/** The zero of each script whose keypads have digits of their own. */
const ZEROS = [0x660, 0x6f0, 0x966, 0x9e6, 0xe50];

function withPlainDigits(text: string): string {
  return text.normalize("NFKC").replace(/\p{Nd}/gu, (digit) => {
    const values = ZEROS.map((zero) => digit.charCodeAt(0) - zero);
    return String(values.find((value) => value >= 0 && value <= 9) ?? digit);
  });
}

/** Undefined where it is no number, or is like "1,000" in a range that has room for both of its meanings. */
function plainNumber({ min, max }: NumberField, typed: string): string | undefined {
  const text = withPlainDigits(typed);
  const [, sign, whole = "", part = ""] = /^([-+−]?)(\d*)(?:[.,٫](\d*))?$/.exec(text) ?? [];
  const isAmbiguous = Math.max(max, -min) >= 1000 && /^\D?[1-9]\d{0,2},\d{3}$/.test(text);
  if (whole + part === "" || isAmbiguous) return undefined;
  const size = `${BigInt(whole)}.${part}`.replace(/\.?0*$/, "");
  return sign && sign !== "+" && size !== "0" ? `-${size}` : size;
}

/** A step such as 0.1 is not exact in binary, so numbers are compared by their first 15 digits. */
function tidy(value: number): number {
  return Number(value.toPrecision(15));
}

/** The values of a range that is short enough for buttons; otherwise none. */
export function tappedValues({ min, max, step }: NumberField): string[] {
  const first = Math.ceil(tidy(min / step));
  const length = Math.floor(tidy(max / step)) - first + 1;
  return length <= MOST_TAPPED ? Array.from({ length }, (_, at) => String(tidy((first + at) * step))) : [];
}

export function rangeOf({ min, max, step }: NumberField): string {
  return `${min} to ${max}${step === 1 ? "" : `, in steps of ${step}`}`;
}

function faultOf(field: Field, cell: string): string | undefined {
  if (cell === "") return field.isRequired ? "This needs an answer." : undefined;
  if (field.type === "choice") return field.choices.includes(cell) ? undefined : `“${cell}” is not one of the choices.`;
  if (field.type === "text")
    return [...cell].length > MOST_CHARACTERS ? "Shorten this to 2,000 characters or fewer." : undefined;
  const value = plainNumber(field, cell) === undefined ? NaN : Number(cell);
  if (value >= field.min && value <= field.max && Number.isInteger(tidy(value / field.step))) return undefined;
  if (/\d,\d{3}/.test(cell)) return "Write this without a comma.";
  return `Give a ${field.step === 1 ? "whole " : ""}number from ${rangeOf(field)}.`;
}

/**
 * The cells as they are sent, where " 7,50" has become "7.5", and what is wrong with them. The cells of a field that has
 * gone are kept.
 */
export function readCells(fields: Field[], typed: Cells): { cells: Cells; faults: Record<string, string> } {
  const cells = { ...typed };
  const faults: Record<string, string> = {};
  for (const field of fields) {
    const text = (typed[field.id] ?? "").trim();
    const cell = (field.type === "number" && plainNumber(field, text)) || text;
    const fault = faultOf(field, cell);
    if (fault) faults[field.id] = fault;
    cells[field.id] = cell;
  }
  return { cells: Object.fromEntries(Object.entries(cells).filter(([, cell]) => cell !== "")), faults };
}
