// What every question is given.
import type { Answers, Changes } from "../rules/answers";
import type { List } from "../rules/forms";
import { quoteName } from "../rules/quoting";
import { headingOf, type Column } from "../rules/reader";

export interface SheetColumn {
  name: string;
  isNumeric: boolean;
  samples: string[];
}

export interface Table {
  name: string;
  columns: SheetColumn[];
}

export interface Choice<T extends string = string> {
  value: T;
  label: string;
}

export interface ColumnChoice extends Choice<Column> {
  isNumeric: boolean;
  samples: string[];
}

export interface Form {
  answers: Answers;
  columns: ColumnChoice[];
  /** The columns of the lists of entries that the rules use. */
  listed: ColumnChoice[];
  tables: Table[];
  change: (changes: Changes) => void;
  showLine: (line: number) => void;
}

export function choicesOf(columns: SheetColumn[]): ColumnChoice[] {
  const usable = columns.filter(({ name }) => name && columns.filter((other) => other.name === name).length === 1);
  return usable.map(({ name, isNumeric, samples }) => ({ value: quoteName(name), label: name, isNumeric, samples }));
}

export function tableOf(list: List, tables: Table[]): Table | undefined {
  return tables.find(({ name }) => name === list.file.split("/").at(-1));
}

export function listedChoices(list: List, tables: Table[]): ColumnChoice[] {
  return choicesOf(tableOf(list, tables)?.columns ?? [])
    .filter(({ value }) => value !== list.theirKey)
    .map((choice) => ({
      ...choice,
      value: `${list.name}.${choice.value}`,
      label: `${choice.label} (in ${list.file})`,
    }));
}

/** The choices, and any of these columns that they lack, as when a new sheet has other headings. */
export function including(choices: ColumnChoice[], columns: (Column | undefined)[]): ColumnChoice[] {
  const lacking = [...new Set(columns)].filter((column) => column && !choices.some(({ value }) => value === column));
  const added = lacking.map((value = "") => ({ value, label: headingOf(value), isNumeric: false, samples: [] }));
  return [...choices, ...added];
}

/** Numbers, and words that the rules turn into numbers. */
export function holdsMarks({ answers }: Form, choice: ColumnChoice): boolean {
  const isTreated = answers.meaning.values.some(({ columns }) => columns.includes(choice.value));
  return choice.isNumeric || isTreated || choice.samples.some((sample) => /^[-+\d.,: ]+$/.test(sample));
}

export function listOf<T>(value: T | undefined): T[] {
  return value === undefined || value === "" ? [] : [value];
}
