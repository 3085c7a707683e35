// Reading a list of entries or judges. The engine reads every table, and is never left to guess at a heading.
import { ask, askAbout, fileBytes, forgetFile } from "../../engine/engine";
import { randomId, Refusal, refusalOf, type Watching } from "../../engine/host";
import type { Preview } from "../../engine/protocol";
import { quoteText } from "../../rules/quoting";
import { bytesOf } from "../../work/intake";

const MOST_ROWS = 5000;

export interface Source {
  /** What was pasted, or a file. */
  given: string | File;
  /** Whether commas and semicolons part the columns of a text. Undefined until the organiser says. */
  isSplit?: boolean;
  /** Statements such as `read sheet "Teams"`. */
  reads: string[];
}

export interface List {
  /** With the headings, if there are any. */
  rows: string[][];
  /** Whether its commas were taken to part columns; undefined where that is no question. */
  isSplit?: boolean;
  /** A plain list has a name on each line, so only what the entries are called is taken for a heading. */
  shape: "plain" | "table" | "headed";
  tab: string;
  tabs: string[];
  warnings: string[];
}

async function preview(name: string, bytes: BlobPart, reads: string[], watching: Watching): Promise<Preview> {
  const file = { id: randomId(), name };
  fileBytes.set(file.id, new Blob([bytes]));
  const job = { rules: reads.join("\n"), sheets: [file], tables: [] };
  return ask("preview", { job, file, from: 0, count: MOST_ROWS }, watching).finally(() => forgetFile(file.id));
}

/** A row that could not be read is missing from a preview, so any error refuses the whole list. */
function listOf({ rows, rowCount, diagnostics, tab, tabs }: Preview, shape: List["shape"]): List {
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  if (errors.length > 0) throw new Refusal({ diagnostics: errors, unlisted: 0 });
  if (rowCount > MOST_ROWS)
    throw refusalOf("too-large", "the list has more than 5,000 rows", "Keep only the rows with names to add.");
  return {
    ...{ rows: rows.map(({ cells }) => cells), shape, tab, tabs: tabs.map(({ name }) => name) },
    warnings: diagnostics.filter(({ code }) => code !== "short-last-row").map(({ message }) => message),
  };
}

async function readPasted(text: string, { isSplit = false }: Source, watching: Watching): Promise<List> {
  const lines = text.split(/\r\n|[\n\r\u2028]/).filter((line) => line.trim() !== "");
  const hasCells = lines.some((line) => line.trim().includes("\t"));
  if (!hasCells && !isSplit) {
    const rows = lines.map((line) => [line]);
    return { rows, shape: "plain", isSplit: /[,;]/.test(text) ? false : undefined, tab: "", tabs: [], warnings: [] };
  }
  // Headings of our own, as wide as any row, let rows differ in length.
  const separator = hasCells ? "\t" : text.split(";").length > text.split(",").length ? ";" : ",";
  // A row may be a line, or go on past a line break in quotes.
  const rows = [...lines, ...text.replace(/"[^"]*"/g, "").split(/[\n\r]/)];
  const width = rows.reduce((most, row) => Math.max(most, row.split(separator).length), 0);
  const headings = Array.from({ length: width }, (_, at) => `pasted column ${at}`).join(separator);
  const read = `read header-row 1, separator ${hasCells ? "tab" : quoteText(separator)}`;
  const list = listOf(await preview("the pasted list", `${headings}\n${text}\n`, [read], watching), "table");
  return { ...list, isSplit: hasCells ? undefined : true };
}

async function readFile(file: File, source: Source, watching: Watching): Promise<List> {
  const bytes = await bytesOf(file, (await askAbout()).fileBytesLimit);
  const isSplit = source.isSplit ?? !/\.txt$/i.test(file.name);
  const reads = [`read no-header${isSplit ? "" : ", separator tab"}`, ...source.reads];
  const found = await preview(file.name, bytes, reads, watching);
  const names = found.columns.map(({ name }) => name);
  // Only some of the names in one column have commas.
  if (
    source.isSplit === undefined &&
    isSplit &&
    names.length === 1 &&
    found.diagnostics.some(({ code }) => code === "extra-cells")
  )
    return readFile(file, { ...source, isSplit: false }, watching);
  // The keys of JSON are headings, whatever was asked.
  const hasKeys = names[0] !== "A" || names.some((name) => !/^[A-Z]+$/.test(name));
  const list = listOf(found, hasKeys ? "headed" : "table");
  if (hasKeys) return { ...list, rows: [names, ...list.rows] };
  const isInDoubt = isSplit ? names.length > 1 : list.rows.some(([name = ""]) => /[,;|]/.test(name));
  return { ...list, isSplit: /\.(txt|csv)$/i.test(file.name) && isInDoubt ? isSplit : undefined };
}

export function readList(source: Source, watching: Watching): Promise<List> {
  const { given } = source;
  return typeof given === "string" ? readPasted(given, source, watching) : readFile(given, source, watching);
}
