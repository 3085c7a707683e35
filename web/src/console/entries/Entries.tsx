import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { saveFile } from "../../ui/saving";
import { counted } from "../../ui/words";
import { Shortage } from "../assigning/Shortage";
import { linkOf } from "../links";
import { AddDialog } from "../lists/AddDialog";
import { CopyLink } from "../lists/Link";
import { Choice, Rows, Search, Tag } from "../lists/parts";
import { QrCards } from "../lists/QrCards";
import type { EventState } from "../log";
import { foldKey, matcher } from "../names";
import { contestName, type EntryProgress, progressOf } from "../progress";
import { EntryDialog } from "./EntryDialog";
import { linksFile } from "./links-file";

export function Entries({ event }: { event: EventState }): JSX.Element {
  const { setup } = event;
  const { entries, contests } = progressOf(event);
  const [search, setSearch] = useState("");
  const [filter, setFilter] = useState("");
  const [isAdding, setAdding] = useState(false);
  const [openId, setOpenId] = useState("");
  const [printed, setPrinted] = useState<EntryProgress[]>();
  const opened = entries.get(openId);

  const filters: [string, string, (entry: EntryProgress) => boolean][] = [
    ["", "All entries", () => true],
    ["fewer", "With fewer marks", (entry) => entry.hasFewer],
    ["withdrawn", "Withdrawn", (entry) => entry.value.isWithdrawn],
  ];
  for (const contest of setup.contestLabel ? contests : [])
    filters.push([`in ${contest}`, contestName(setup, contest), (entry) => entry.contest === contest]);
  const shown = useMemo(() => {
    const [matches, passes] = [matcher(search), filters.find(([id]) => id === filter)?.[2] ?? (() => true)];
    const textOf = ({ label, value }: EntryProgress): string =>
      [label, ...setup.details.map(({ id }) => value.details[id])].join(" ");
    return [...entries.values()].filter((entry) => passes(entry) && (search === "" || matches(foldKey(textOf(entry)))));
  }, [event, search, filter]);
  const taking = shown.filter(({ value }) => !value.isWithdrawn);
  const withdrawn = shown.length - taking.length;
  const download = (): void =>
    void saveFile(
      setup.title,
      "feedback-links.csv",
      linksFile(
        setup,
        taking.map(({ id, value }) => ({ ...value, link: linkOf(id) })),
      ),
    );

  const headings = (
    <>
      <th scope="col">{setup.entryLabel}</th>
      {setup.contestLabel && <th scope="col">{setup.contestLabel}</th>}
      {setup.details.map(({ id, label }) => (
        <th key={id} scope="col">
          {label}
        </th>
      ))}
      <th scope="col">{setup.kind === "match" ? "Matches" : "Marks"}</th>
      <th scope="col">Feedback</th>
    </>
  );
  const cells = ({ id, value, label, marks, awaited, hasFewer }: EntryProgress): JSX.Element => (
    <>
      <th scope="row">
        <button class="quiet" onClick={() => setOpenId(id)}>
          <bdi>{value.name}</bdi>
        </button>
      </th>
      {setup.contestLabel && (
        <td>
          <bdi>{value.contest}</bdi>
        </td>
      )}
      {setup.details.map((detail) => (
        <td key={detail.id}>
          <bdi>{value.details[detail.id]}</bdi>
        </td>
      ))}
      <td>
        {value.isWithdrawn ? <Tag>Withdrawn</Tag> : `${marks}${awaited > 0 ? ` of ${marks + awaited}` : ""} `}
        {hasFewer && <Tag isCaution>Fewer than most</Tag>}
      </td>
      <td>
        <CopyLink id={id} name={label} isQuiet />
      </td>
    </>
  );

  return (
    <>
      {entries.size === 0 ? (
        <div class="list-empty">
          <h3>No entries yet</h3>
          <p>Type their names, paste cells from a spreadsheet, or choose a file. You can add more at any time.</p>
          <button class="primary" onClick={() => setAdding(true)}>
            Add entries
          </button>
        </div>
      ) : (
        <>
          <div class="list-bar row">
            <button class="primary" onClick={() => setAdding(true)}>
              Add entries
            </button>
            <button disabled={taking.length === 0} onClick={() => setPrinted(taking)}>
              Print feedback cards
            </button>
            <button disabled={taking.length === 0} onClick={download}>
              Download links
            </button>
          </div>
          <Shortage event={event} />
          <div class="list-bar row">
            <Search label="Find an entry" value={search} onChange={setSearch} />
            <Choice
              label="Show"
              options={filters.map(([id, words]) => [id, words])}
              value={filter}
              onChange={setFilter}
            />
            <p class="summary" role="status">
              {counted(taking.length, "entry", "entries")}
              {withdrawn > 0 && `, and ${withdrawn} withdrawn`}
            </p>
          </div>
          <Rows label="The entries" rows={shown} keyOf={({ id }) => id} headings={headings} cells={cells} />
        </>
      )}
      {isAdding && <AddDialog kind="entry" event={event} onClose={() => setAdding(false)} />}
      {opened && (
        <EntryDialog event={event} entry={opened} onPrint={() => setPrinted([opened])} onClose={() => setOpenId("")} />
      )}
      {printed && (
        <QrCards
          title={setup.title}
          invitation="Scan this for your feedback, once the results are out."
          holders={printed.map(({ id, label }) => ({ id, name: label }))}
          onClose={() => setPrinted(undefined)}
        />
      )}
    </>
  );
}
