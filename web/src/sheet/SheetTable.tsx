import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { pointedCell } from "../app/view";
import { ask } from "../engine/engine";
import type { Diagnostic, FileReference, Job, Preview } from "../engine/protocol";
import { useTask } from "../engine/task";
import { Problems } from "../problems/Problem";
import { LongTable } from "../ui/LongTable";
import { PagedRows } from "../ui/pages";
import { sentence } from "../ui/words";
import { ranking } from "../work/results";

/** The preview gives a few rows before the one that is asked for. */
const ROWS_AROUND = 50;

/** What the reading and the ranking have to say of each line of the file. */
function remarksOn(file: FileReference, preview: Preview): Map<number, Diagnostic[]> {
  const { value, failure } = ranking.state.value;
  const remarks = new Map<number, Diagnostic[]>();
  for (const diagnostic of [...(failure?.diagnostics ?? value?.warnings ?? []), ...preview.diagnostics]) {
    if (diagnostic.file !== file.name || diagnostic.tab !== preview.tab) continue;
    for (const line of new Set([diagnostic.line, ...diagnostic.lines])) {
      const known = remarks.get(line) ?? [];
      if (!known.some((other) => other.message === diagnostic.message)) remarks.set(line, [...known, diagnostic]);
    }
  }
  return remarks;
}

export function SheetTable({ job, file, preview }: { job: Job; file: FileReference; preview: Preview }): JSX.Element {
  const rows = useMemo(
    () => new PagedRows(preview.rows, async (from, count) => (await ask("preview", { job, file, from, count })).rows),
    [preview],
  );
  const pointed =
    pointedCell.value?.file === file.name && pointedCell.value.tab === preview.tab ? pointedCell.value : undefined;
  const seeking = useTask<{ index: number } | undefined>();
  useEffect(() => {
    if (!pointed) return seeking.clear();
    void seeking.start(async (watching) => {
      const near = await ask("preview", { job, file, from: 0, count: ROWS_AROUND, line: pointed.line }, watching);
      const at = near.rows.findIndex((row) => row.line >= pointed.line);
      return at < 0 ? undefined : { index: near.from + at };
    });
  }, [pointed, preview.headerLine]);
  const wanted = seeking.state.value.value;
  useEffect(
    () => document.querySelector(".pointed")?.scrollIntoView({ block: "nearest", inline: "nearest" }),
    [wanted, wanted && rows.at(wanted.index)?.line],
  );

  const remarks = remarksOn(file, preview);
  const row = (index: number, attributes: object): JSX.Element => {
    const data = rows.at(index);
    if (!data)
      return (
        <tr key={index} {...attributes}>
          <td colSpan={preview.columns.length + 1}>…</td>
        </tr>
      );
    const said = remarks.get(data.line) ?? [];
    const classOf = (c: number): string =>
      [
        preview.columns[c]?.isNumeric && "figure",
        said.some((diagnostic) => diagnostic.column === c + 1) && "doubted",
        pointed?.line === data.line && pointed.column === c + 1 && "pointed",
      ]
        .filter(Boolean)
        .join(" ");
    return (
      <tr key={index} {...attributes} class={pointed?.line === data.line || said.length > 0 ? "marked" : ""}>
        <th scope="row" class="figure">
          {data.line}
        </th>
        {data.cells.map((cell, c) => (
          <td key={c} class={classOf(c)} title={cell.length > 40 ? cell : undefined}>
            <bdi>{cell}</bdi>
          </td>
        ))}
        {remarks.size > 0 && <td class="said">{said.map((diagnostic) => sentence(diagnostic.message)).join(" ")}</td>}
      </tr>
    );
  };
  const headings = (
    <>
      <th scope="col" class="figure">
        row
      </th>
      {preview.columns.map(({ name, isNumeric }, c) => (
        <th key={c} scope="col" class={isNumeric ? "figure" : ""}>
          {name || "(no heading)"}
        </th>
      ))}
      {remarks.size > 0 && <th scope="col">podium says</th>}
    </>
  );
  return (
    <>
      {rows.failure.value && <Problems failure={rows.failure.value} onRetry={rows.retry} />}
      <LongTable
        label={`Cells of ${file.name}`}
        class="cells"
        count={preview.rowCount}
        headings={headings}
        row={row}
        onView={rows.want}
        wanted={wanted}
      />
    </>
  );
}
