// Taking files in. A file joins the work only once podium has been able to read it, so a wrong one loses nothing.
import { computed, signal } from "@preact/signals";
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
const waiting = signal<Taken[]>([]);

/** Those of them that are asked about now: the first, and any with its columns. */
export const asked = computed(() => waiting.value.filter((file) => haveSameHeadings(file, waiting.value[0])));

let turn = Promise.resolve();

function megabytes(bytes: number): string {
  return `${Math.round(bytes / 2 ** 20).toLocaleString("en")} MB`;
}

/** A file on disk cannot be read once it has been saved again, so its bytes are copied. */
export async function bytesOf(file: File, limit: number): Promise<ArrayBuffer> {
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

function haveSameHeadings(a?: Taken, b?: Taken): boolean {
  const headings = (file?: Taken): string =>
    JSON.stringify(file?.preview?.columns.map((column) => column.name.toLowerCase()).sort());
  return headings(a) === headings(b);
}

/** Messages and corrections go by a file's name, so no two may share one. */
function addFiles(files: FileReference[], added: FileReference[], taken: FileReference[]): FileReference[] {
  const all = [...files];
  for (const { id, name } of added) {
    let own = name;
    for (let number = 2; [...all, ...taken].some((file) => file.name === own); number++)
      own = name.replace(/(\.\w+)?$/, ` (${number})$1`);
    all.push({ id, name: own });
  }
  return all;
}

/** With no rules to go by, the longest file has the scores, and so has any with its columns. The others wait. */
async function begin(files: Taken[], rules: string, watching: Watching): Promise<void> {
  const tables = files.filter((file) => isNamedIn(rules, file));
  const rest = files.filter((file) => !tables.includes(file));
  const longest = [...rest].sort((a, b) => (b.preview?.rowCount ?? 0) - (a.preview?.rowCount ?? 0))[0];
  const sheets = rest.filter((file) => rules !== "" || haveSameHeadings(file, longest));
  const job = { rules, sheets: addFiles([], sheets, tables), tables: tables.map(bare), since: undefined };
  change({ ...job, rules: rules === "" ? await proposeFor(job, watching) : rules });
  waiting.value = [...waiting.peek(), ...rest.filter((file) => !sheets.includes(file))];
}

/** A table goes by the name that the rules give it. What a sheet is for, only the user can say. */
function addTo(job: Job, files: Taken[]): void {
  const isTable = (file: FileReference): boolean =>
    isNamedIn(job.rules, file) || job.tables.some((table) => table.name === file.name);
  const tables = files.filter(isTable).map(bare);
  const kept = job.tables.filter((table) => !tables.some((file) => file.name === table.name));
  if (tables.length > 0 || job.rules !== work.peek().rules) change({ rules: job.rules, tables: [...kept, ...tables] });
  waiting.value = [...waiting.peek(), ...files.filter((file) => !isTable(file))];
}

function forgetUnused(files: FileReference[]): void {
  const used = [...filesOf(work.peek()), ...waiting.peek()];
  for (const { id } of files) if (!used.some((file) => file.id === id)) forgetFile(id);
}

/** Starts it once what was begun before has ended, so that a second drop does not cancel the first. */
export function inTurn(job: (watching: Watching) => Promise<void>): Promise<void> {
  return (turn = turn.then(() => intake.start(job)));
}

/** Rules that come with a sheet make a new contest. */
export function takeFiles(files: File[]): Promise<void> {
  return inTurn(async (watching) => {
    const rulesFile = files.find((file) => /\.podium(\.txt)?$/i.test(file.name));
    const newRules = rulesFile && (await rulesIn(rulesFile));
    const taken: Taken[] = [];
    try {
      for (const file of files.filter((other) => other !== rulesFile)) {
        const reference: Taken = { id: randomId(), name: file.name };
        fileBytes.set(reference.id, new Blob([await bytesOf(file, (await askAbout()).fileBytesLimit)]));
        taken.push(reference);
        reference.preview = await look(bare(reference), newRules ?? work.peek().rules, watching);
      }
      watching.signal?.throwIfAborted();
      const job = { ...work.peek(), rules: newRules ?? work.peek().rules };
      const hasSheet = taken.some((file) => !isNamedIn(job.rules, file));
      const tables = job.tables.filter(
        (table) => isNamedIn(job.rules, table) && !taken.some((file) => file.name === table.name),
      );
      if (hasSheet && (rulesFile || job.sheets.length === 0)) await begin([...tables, ...taken], job.rules, watching);
      else addTo(job, taken);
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

function takeAsked(): Taken[] {
  const files = asked.peek();
  waiting.value = waiting.peek().filter((file) => !files.includes(file));
  return files;
}

/** Without `replaced`, a correction takes the place of all the sheets. */
export function putAskedTo(use: Use, replaced?: FileReference): void {
  const [files, job] = [takeAsked(), work.peek()];
  const others = filesOf(job).filter(
    (file) => use !== "replace" || (replaced ? file !== replaced : !job.sheets.includes(file)),
  );
  const named = addFiles([], files, others);
  if (use === "replace")
    change({ sheets: replaced ? job.sheets.flatMap((file) => (file === replaced ? named : [file])) : named });
  if (use === "more") change({ sheets: [...job.sheets, ...named] });
  if (use === "table") change({ tables: [...job.tables, ...named] });
  if (use === "since") change({ since: named[0] });
  if (use === "new") void inTurn((watching) => begin(files, "", watching).finally(() => forgetUnused(files)));
  else forgetUnused(files);
}

export function dismissAsked(): void {
  forgetUnused(takeAsked());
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

export function takePasted(text: string): Promise<void> {
  return takeFiles([new File([text.endsWith("\n") ? text : `${text}\n`], "pasted cells")]);
}
