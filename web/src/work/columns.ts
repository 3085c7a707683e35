// The columns of the work's files, for the questions and for the editor's completions.
import { computed, signal } from "@preact/signals";
import { ask } from "../engine/engine";
import type { Watching } from "../engine/host";
import type { FileReference, Job } from "../engine/protocol";
import { Task } from "../engine/task";
import { ranking } from "./results";
import { work } from "./work";

const ROWS_SAMPLED = 200;

export interface Column {
  name: string;
  isNumeric: boolean;
  /** Its different cells, from the top. */
  samples: string[];
}

export interface Columns {
  sheet: Column[];
  tables: { name: string; columns: Column[] }[];
}

export const columns = new Task<Columns>();

/** Columns that are known to be for numbers, though they may have none yet. */
export const numberColumns = signal<string[]>([]);

/** The statements that decide how a file is read. No other changes its columns. */
export function readingOf(rules: string): string {
  return rules.match(/^(read|layout)\b.*(\n[ \t].*)*/gim)?.join("\n") ?? "";
}

async function columnsOf(job: Job, file: FileReference, watching: Watching): Promise<Column[]> {
  const preview = await ask("preview", { job, file, from: 0, count: ROWS_SAMPLED }, watching);
  return preview.columns.map((column, index) => ({
    ...column,
    isNumeric: column.isNumeric || (job.sheets.includes(file) && numberColumns.peek().includes(column.name)),
    samples: [...new Set(preview.rows.map((row) => row.cells[index] ?? ""))].filter((cell) => cell !== ""),
  }));
}

export function findColumns(): void {
  const job = jobToPreview();
  const [first] = job.sheets;
  if (!first) return columns.clear();
  void columns.start(async (watching) => ({
    sheet: await columnsOf(job, first, watching),
    tables: await Promise.all(
      job.tables.map(async (file) => ({ name: file.name, columns: await columnsOf(job, file, watching) })),
    ),
  }));
}

const areRulesBroken = computed(() => ranking.state.value.failure?.diagnostics[0]?.code === "bad-rules");

/** Of rules that do not compile, the engine would use nothing at all. */
export function jobToPreview(): Job {
  const job = work.peek();
  return areRulesBroken.peek() ? { ...job, rules: readingOf(job.rules) } : job;
}

/** It changes whenever the files may be read otherwise. */
export const reading = computed(() =>
  JSON.stringify([{ ...work.value, rules: readingOf(work.value.rules) }, areRulesBroken.value, numberColumns.value]),
);
