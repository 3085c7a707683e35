// Taking files in. A file joins the work only once podium has been able to read it, so a wrong one loses nothing.
import { signal } from "@preact/signals";
import { ask, askAbout, fileBytes, forgetFile } from "../engine/engine";
import { randomId, Refusal, refusalOf, type Watching } from "../engine/host";
import type { FileReference, Job, Preview } from "../engine/protocol";
import { Task } from "../engine/task";
import { proposeFor } from "./proposing";
import { change, filesOf, work } from "./work";

const MOST_RULES_BYTES = 1_000_000;

export type Use = "replace" | "more" | "table" | "since" | "new";

interface Taken extends FileReference {
  /** Undefined where podium must be told more before it can read the file. */
  preview?: Preview;
}

export const intake = new Task<void>();

/** Files that have been read, and wait to be told what they are for. */
export const waiting = signal<Taken[]>([]);

function megabytes(bytes: number): string {
  return `${Math.round(bytes / 2 ** 20).toLocaleString("en")} MB`;
}

/** A file on disk cannot be read once it has been saved again, so its bytes are copied. */
async function bytesOf(file: File, limit: number): Promise<ArrayBuffer> {
  if (file.size === 0) throw refusalOf("empty-file", `${file.name} is empty`, "Choose the file that has the scores.");
  if (file.size > limit)
    throw refusalOf(
      "too-large",
      `${file.name} has ${megabytes(file.size)}, and the limit is ${megabytes(limit)}`,
      "Zip it, or leave out the columns that do not count.",
    );
  return file.arrayBuffer().catch(() => {
    throw refusalOf("unreadable", `${file.name} cannot be opened`, "If it is a folder, choose the files inside it.");
  });
}

/** A stop that a rule can cure is no reason to refuse the file. */
async function look(file: FileReference, rules: string, watching: Watching): Promise<Preview | undefined> {
  try {
    return await ask("preview", { job: { rules, sheets: [file], tables: [] }, file, from: 0, count: 0 }, watching);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.failure.diagnostics.some((diagnostic) => diagnostic.cures.length > 0)) return undefined;
    if (rules === "") throw error;
    return look(file, "", watching);
  }
}

function bare({ id, name }: FileReference): FileReference {
  return { id, name };
}

function isNamedIn(rules: string, file: FileReference): boolean {
  const lookups = rules.match(/^(lookup|roster)\b.*/gim) ?? [];
  return lookups.some((line) =>
    ['"', "'"].some((quote) => [quote, "/"].some((lead) => line.includes(lead + file.name + quote))),
  );
}

/** The longest file has the scores, and so has any with its columns. The others are lists of the entries. */
function sortOut(files: Taken[], rules: string): Pick<Job, "sheets" | "tables"> {
  const unnamed = files.filter((file) => !isNamedIn(rules, file));
  const headings = (file?: Taken): string =>
    JSON.stringify(file?.preview?.columns.map((column) => column.name.toLowerCase()).sort());
  const longest = [...unnamed].sort((a, b) => (b.preview?.rowCount ?? 0) - (a.preview?.rowCount ?? 0))[0];
  const sheets = rules === "" ? unnamed.filter((file) => headings(file) === headings(longest)) : unnamed;
  return { sheets: sheets.map(bare), tables: files.filter((file) => !sheets.includes(file)).map(bare) };
}

async function begin(files: Taken[], rules: string, watching: Watching): Promise<void> {
  const job = { rules, ...sortOut(files, rules), since: undefined };
  change({ ...job, rules: rules === "" ? await proposeFor(job, watching) : rules });
}

function replacing(files: FileReference[], newer: FileReference[]): FileReference[] {
  return files.map((file) => bare(newer.find((other) => other.name === file.name) ?? file));
}

/** A file under a name that the work has already is a corrected one. */
function addKnown(files: Taken[], rules: string): void {
  const job = work.peek();
  const isNew = (file: FileReference): boolean => !filesOf(job).some((other) => other.name === file.name);
  const wanted = files.filter((file) => isNew(file) && isNamedIn(rules, file));
  const unknown = files.filter((file) => isNew(file) && !wanted.includes(file));
  waiting.value = unknown;
  if (unknown.length === files.length && rules === job.rules) return;
  const [sheets, tables] = [replacing(job.sheets, files), [...replacing(job.tables, files), ...wanted.map(bare)]];
  change({ rules, sheets, tables, since: job.since && replacing([job.since], files)[0] });
}

function forgetUnused(files: FileReference[]): void {
  const used = [...filesOf(work.peek()), ...waiting.peek()];
  for (const { id } of files) if (!used.some((file) => file.id === id)) forgetFile(id);
}

/** With `isNewContest`, nothing of the work so far goes with the files. */
export function takeFiles(files: File[], isNewContest = false): Promise<void> {
  dismissWaiting();
  return intake.start(async (watching) => {
    const rulesFile = files.find((file) => /\.podium(\.txt)?$/i.test(file.name));
    const rules = rulesFile ? await rulesIn(rulesFile) : isNewContest ? "" : work.peek().rules;
    const taken: Taken[] = [];
    try {
      for (const file of files.filter((other) => other !== rulesFile)) {
        const reference: Taken = { id: randomId(), name: file.name };
        fileBytes.set(reference.id, new Blob([await bytesOf(file, (await askAbout()).fileBytesLimit)]));
        taken.push(reference);
        reference.preview = await look(bare(reference), rules, watching);
      }
      watching.signal?.throwIfAborted();
      if (isNewContest || (work.peek().sheets.length === 0 && taken.length > 0))
        await begin([...(isNewContest ? [] : work.peek().tables), ...taken], rules, watching);
      else addKnown(taken, rules);
    } finally {
      forgetUnused(taken);
    }
  });
}

/** Notepad may have saved it as UTF-16, which a browser knows by its first bytes. */
async function rulesIn(file: File): Promise<string> {
  const reader = new FileReader();
  const bytes = await bytesOf(file, MOST_RULES_BYTES);
  await new Promise((resolve) => {
    reader.onloadend = resolve;
    reader.readAsText(new Blob([bytes]));
  });
  const text = reader.result as string;
  if (/[\0\uFFFD]/.test(text))
    throw refusalOf("bad-rules", `${file.name} is not text in UTF-8`, "Save it again as UTF-8.");
  return text.replace(/\r\n?/g, "\n");
}

export function putWaitingTo(use: Use): void {
  const [taken, job] = [waiting.peek(), work.peek()];
  const files = taken.map(bare);
  waiting.value = [];
  if (use === "replace") change({ sheets: files });
  if (use === "more") change({ sheets: [...job.sheets, ...files] });
  if (use === "table") change({ tables: [...job.tables, ...files] });
  if (use === "since") change({ since: files[0] });
  if (use === "new") void intake.start((watching) => begin(taken, "", watching).finally(() => forgetUnused(files)));
  else forgetUnused(files);
}

export function dismissWaiting(): void {
  const files = waiting.peek();
  waiting.value = [];
  forgetUnused(files);
}

/** For a table that the rules ask for, whatever the file is called. */
export function takeTable(file: File, path: string): Promise<void> {
  return takeFiles([new File([file], path.replace(/.*\//, ""))]);
}

export function removeFile(file: FileReference): void {
  const { sheets, tables, since } = work.peek();
  const others = (files: FileReference[]): FileReference[] => files.filter((other) => other.id !== file.id);
  change({ sheets: others(sheets), tables: others(tables), since: since?.id === file.id ? undefined : since });
}

/** Each paste has a name of its own, or it would be taken for a correction of the one before. */
export function takePasted(text: string): Promise<void> {
  const names = filesOf(work.peek()).map((file) => file.name);
  let name = "pasted cells";
  for (let number = 2; names.includes(name); number++) name = `pasted cells ${number}`;
  return takeFiles([new File([text.endsWith("\n") ? text : `${text}\n`], name)]);
}
