// The entries' feedback links as CSV, for a mail merge.
import type { Entry, Setup } from "../../event/protocol";

/** A spreadsheet would run a cell that begins like a formula, so an apostrophe goes first. */
function cellOf(text: string): string {
  const safe = /^\s*[=+\-@]/.test(text.normalize("NFKC")) || /^[\t\r]/.test(text) ? `'${text}` : text;
  return `"${safe.replaceAll('"', '""')}"`;
}

/** The byte-order mark tells Excel that it is UTF-8. */
export function linksFile({ contestLabel, entryLabel, details }: Setup, entries: (Entry & { link: string })[]): string {
  const rows = [
    [contestLabel, entryLabel, ...details.map(({ label }) => label), "Feedback link"],
    ...entries.map((entry) => [
      entry.contest,
      entry.name,
      ...details.map(({ id }) => entry.details[id] ?? ""),
      entry.link,
    ]),
  ];
  return `\uFEFF${rows
    .map(
      (cells) =>
        `${cells
          .slice(contestLabel ? 0 : 1)
          .map(cellOf)
          .join()}\r\n`,
    )
    .join("")}`;
}
