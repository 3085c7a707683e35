// A hackathon from start to end: the organiser, three judges on phones, the board and an entrant, all at once.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { button, download, podium, see, tab } from "./browser";
import { eventAt, makeEvent } from "./event-api";
import { PHONE, wake, withGuest } from "./guest-event";
import { host, served } from "./served";

/** The mark that every judge gives a team, on each criterion. */
const WORTH = { Kites: 4, Moss: 9, Tides: 6, Owls: 2, Ferns: 8, Wrens: 7 };
const ORDER = ["Moss", "Ferns", "Wrens", "Tides", "Kites", "Owls"];

async function finish(page, name) {
  await page.getByRole("dialog").last().getByRole("button", { name, exact: true }).click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

async function act(page, name, answer) {
  await page.getByRole("button", { name, exact: true }).first().click();
  await finish(page, answer);
}

async function add(page, what, text, count) {
  await button(page, `Add ${what}`).first().click();
  await page.getByRole("dialog").getByRole("textbox").fill(text);
  await finish(page, `Add ${count} ${what}`);
}

async function prepare(desk) {
  await desk.getByRole("link", { name: "Run an event" }).click();
  await button(desk, "Hackathon").click();
  await button(desk, "Start the event").click();
  await tab(desk, "Entries");
  const teams = Object.keys(WORTH).map((team, at) => `${team}\t${at % 2 ? "Land" : "Sea"}`);
  await add(desk, "entries", ["Team\tTrack", ...teams].join("\n"), 6);
  await tab(desk, "Judges");
  await add(desk, "judges", "Ivo\nJun\nKai\nLou", 4);
  await button(desk, "Assign entries").click();
  await desk.getByLabel("Judges for each entry").fill("2");
  await finish(desk, "Assign");
  await tab(desk, "Board");
  await button(desk, "Show it live").click();
  return eventAt(host.address, new URL(desk.url()).searchParams.get("event"));
}

/** Marks the next so many teams on a judge's list, and goes back to it. */
async function markNext(phone, count) {
  for (let done = 0; done < count; done++) {
    if (done === 0) await button(phone, /^Next: /).click();
    const heading = phone.getByRole("heading", { name: new RegExp(`^(${ORDER.join("|")})$`) });
    const team = await heading.textContent();
    for (const radio of await phone.getByRole("radio", { name: `${WORTH[team]}`, exact: true }).all())
      await radio.check();
    await phone.getByLabel("Remark").fill(`Well done, ${team}`);
    await button(phone, /^Save$/).click();
    await phone.getByRole("heading", { name: team }).waitFor({ state: "detached" });
  }
}

/** The server takes the next mark, and the network goes before its answer comes. */
function cutDuringSave(phone) {
  let isCut = false;
  return phone.route("**/api/judge", async (route) => {
    if (route.request().method() !== "POST") return route.continue();
    // A fetch from here would pass the cut, and would fail while the server is down.
    if (isCut) return route.abort();
    isCut = true;
    await route.fetch();
    await phone.context().setOffline(true);
    await route.abort();
  });
}

const names = (board) => board.locator("tbody th bdi").allTextContents();

async function runDay(desk, event, [ivo, jun, kai, board, entrant]) {
  await cutDuringSave(jun);
  await Promise.all([ivo, jun, kai].map((phone) => markNext(phone, 3)));
  await see(jun, "3 marks are on this phone only");
  await see(board, "5 marks are still to come");

  await button(desk, "Freeze it").click();
  await see(board, "Frozen");
  const frozen = await event.board();
  await host.stopServer();
  await see(desk, "podium's server does not answer");
  await host.startServerAgain();
  await jun.unrouteAll({ behavior: "ignoreErrors" });
  await jun.context().setOffline(false);
  await see(jun, /^Saved: /);
  await jun.getByText("on this phone only").waitFor({ state: "detached" });

  await tab(desk, "Judges");
  await see(desk, "9 of 12 cards done");
  await act(desk, "Reassign the entries of Lou", "Reassign");
  await Promise.all(
    [ivo, jun, kai].map(async (phone) => {
      await wake(phone);
      await see(phone, "1 of 4 left");
      await markNext(phone, 1);
    }),
  );
  await see(desk, "12 of 12 cards done");
  assert.deepEqual(await event.board(), frozen);

  await tab(desk, "Board");
  await act(desk, "Release feedback", "Release it");
  await act(desk, "Begin the reveal", "Close judging and begin");
  await wake(ivo);
  await see(ivo, "Judging has closed");
  await entrant.reload();
  await see(entrant, "is not ready yet");
  const slides = Number((await desk.getByText(/^Slide 1 of/).textContent()).split(" ").at(-1));
  for (let slide = 2; slide <= slides; slide++) {
    await desk.locator("[aria-disabled=false]", { hasText: /^Next$/ }).click();
    await see(desk, `Slide ${slide} of`);
  }
  await see(board.locator(".slide"), "Moss");
  await button(desk, "Show the final standings").click();
  await see(board, /^Final$/);
  assert.deepEqual(await names(board), ORDER);
  await wake(entrant);
  await see(entrant.frameLocator("iframe"), "Well done, Ferns");

  const files = unzipSync((await download(desk, "Export this event")).bytes);
  const folder = join(host.folder, "export");
  mkdirSync(folder);
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder, name), bytes);
  const ranked = podium("rank", "-r", join(folder, "rules.podium"), join(folder, "marks.csv"));
  const column = (text, at) =>
    text
      .trim()
      .split(/\r?\n/)
      .slice(1)
      .map((line) => line.split(",")[at]);
  assert.deepEqual(column(ranked, 1), ORDER);
  const marked = column(Buffer.from(files["marks.csv"]).toString().replaceAll('"', ""), 0);
  assert.deepEqual(marked.sort(), [...ORDER, ...ORDER].sort());
}

/** Opens each link in a browser of its own. */
function withGuests([first, ...rest], use, pages = []) {
  if (!first) return use(pages);
  return withGuest(host, first, (page) => withGuests(rest, use, [...pages, page]), PHONE);
}

served("a day with a lost answer, a restart and a no-show ends with each mark once", () =>
  host.withPage(async (desk) => {
    const event = await prepare(desk);
    const state = await event.state();
    const idOf = (name) => [...state.all("judge"), ...state.all("entry")].find(({ value }) => value.name === name)?.id;
    const links = await Promise.all(["Ivo", "Jun", "Kai", "the board", "Ferns"].map((name) => event.link(idOf(name))));
    await withGuests(links, (pages) => runDay(desk, event, pages));
  }),
);

served("a console that is open when a backup is restored shows the backup's event", () =>
  host.withPage(async (desk) => {
    const event = await makeEvent(host.address, "Pub quiz");
    await event.addEntries(["Owls"]);
    await desk.goto(event.console("board"));
    const backup = join(host.folder, "backup.db");
    writeFileSync(backup, (await download(desk, "Download a backup")).bytes);
    await event.addEntries(["Foxes"]);
    await tab(desk, "Entries");
    await see(desk, "Foxes");

    await desk.context().setOffline(true);
    await host.stopServer();
    await host.startServerAgain(backup);
    await event.addEntries(["Wrens"]);
    await desk.context().setOffline(false);
    await see(desk, "Wrens");
    assert.equal(await desk.getByText("Foxes").count(), 0);
  }),
);
